package assay

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/assay/assay/internal/work/progress"
)

// Progress is the state of one piece of a job's work. It is reported when the
// piece starts, some ten times a second while it advances, and when it ends.
type Progress struct {
	ID       int64  `json:"id"` // tells pieces apart, since several may be under way
	Name     string `json:"name"`
	Done     int64  `json:"done"`
	Total    int64  `json:"total"` // 0 if it is unknown
	Finished bool   `json:"finished"`
}

const progressPeriod = 100 * time.Millisecond

func (j *job) withProgress(ctx context.Context) context.Context {
	if j.OnProgress == nil {
		return ctx
	}
	var started atomic.Int64
	return progress.WithDisplay(ctx, func(name string, total int64) progress.Task {
		t := &task{job: j, state: Progress{ID: started.Add(1), Name: name, Total: total}, start: time.Now()}
		t.report(false)
		return t
	})
}

type task struct {
	job     *job
	state   Progress // guarded by job.mu
	start   time.Time
	done    atomic.Int64
	periods atomic.Int64 // that had passed at the latest report
}

func (t *task) Add(n int64) {
	t.done.Add(n)
	periods := int64(time.Since(t.start) / progressPeriod)
	if t.periods.Swap(periods) != periods {
		t.report(false)
	}
}

func (t *task) Done() { t.report(true) }

func (t *task) report(finished bool) {
	t.job.mu.Lock()
	defer t.job.mu.Unlock()
	if !t.state.Finished {
		t.state.Done, t.state.Finished = t.done.Load(), finished
		t.job.OnProgress(t.state)
	}
}
