package worker

import (
	"slices"
	"sync"

	"github.com/assay/assay"
)

// tasks are the pieces of a job's work that are under way.
type tasks struct {
	mu      sync.Mutex
	running []assay.Progress
}

func (t *tasks) update(p assay.Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch i := slices.IndexFunc(t.running, func(q assay.Progress) bool { return q.ID == p.ID }); {
	case i >= 0 && p.Finished:
		t.running = slices.Delete(t.running, i, i+1)
	case i >= 0:
		t.running[i] = p
	case !p.Finished:
		t.running = append(t.running, p)
	}
}

func (t *tasks) open() []assay.Progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.running)
}
