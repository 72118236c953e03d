package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/show/layout"
)

// quietPeriod is how long a command works before it shows bars.
const quietPeriod = time.Second

// bars draws a job's progress on stderr, if that is a terminal.
type bars struct {
	stderr io.Writer

	mu        sync.Mutex
	container *mpb.Progress // nil while nothing is drawn
	tasks     map[int64]*barTask
	stopped   bool
}

type barTask struct {
	assay.Progress
	bar *mpb.Bar // nil until it is shown
}

// callback is nil if there is nowhere to draw.
func (b *bars) callback() func(assay.Progress) {
	if _, ok := terminal(b.stderr); !ok || os.Getenv("TERM") == "dumb" {
		return nil
	}
	showFrom := time.Now().Add(quietPeriod)
	b.tasks = map[int64]*barTask{}
	return func(p assay.Progress) { b.update(p, showFrom) }
}

func (b *bars) update(p assay.Progress, showFrom time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tasks[p.ID]
	switch {
	case b.stopped:
	case t == nil:
		b.tasks[p.ID] = &barTask{Progress: p}
		time.AfterFunc(max(time.Until(showFrom), quietPeriod/10), func() { b.show(p.ID) })
	case p.Finished:
		t.clear()
		delete(b.tasks, p.ID)
	case t.bar != nil:
		t.bar.SetCurrent(p.Done)
	default:
		t.Progress = p
	}
}

func (b *bars) show(id int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	t := b.tasks[id]
	if t == nil {
		return
	}
	if b.container == nil {
		b.container = mpb.New(mpb.WithOutput(b.stderr), mpb.WithWidth(30))
	}
	style, measure := mpb.BarFillerBuilder(mpb.BarStyle()), decor.Percentage()
	if t.Total == 0 {
		style, measure = mpb.SpinnerStyle().PositionLeft(), decor.Elapsed(decor.ET_STYLE_GO)
	}
	t.bar = b.container.New(t.Total, style, mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(layout.Escape(t.Name))), mpb.AppendDecorators(measure))
	t.bar.SetCurrent(t.Done)
}

func (t *barTask) clear() {
	if t.bar != nil {
		t.bar.Abort(true)
	}
}

func (b *bars) printAbove(line string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.container != nil {
		_, _ = io.WriteString(b.container, line)
	} else {
		_, _ = io.WriteString(b.stderr, line)
	}
}

// stop clears the bars for good.
func (b *bars) stop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, t := range b.tasks {
		t.clear()
	}
	if b.container != nil {
		b.container.Wait()
	}
	b.container, b.tasks, b.stopped = nil, nil, true
}
