package cli

import (
	"context"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/work/progress"
)

// quietPeriod is how long a command works before it shows bars.
const quietPeriod = time.Second

// bars draws tasks on stderr, if that is a terminal.
type bars struct {
	mu        sync.Mutex
	container *mpb.Progress // nil while nothing is drawn
	shown     map[*barTask]bool
	stopped   bool
}

func (b *bars) attach(ctx context.Context) context.Context {
	if !term.IsTerminal(int(os.Stderr.Fd())) || os.Getenv("TERM") == "dumb" {
		return ctx
	}
	showFrom := time.Now().Add(quietPeriod)
	return progress.WithDisplay(ctx, func(name string, total int64) progress.Task {
		t := &barTask{bars: b}
		time.AfterFunc(max(time.Until(showFrom), quietPeriod/10), func() { t.show(name, total) })
		return t
	})
}

func (b *bars) printAbove(line string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.container != nil {
		_, _ = b.container.Write([]byte(line))
	} else {
		_, _ = os.Stderr.WriteString(line)
	}
}

// stop clears the bars for good.
func (b *bars) stop() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for t := range b.shown {
		t.bar.Load().Abort(true)
	}
	if b.container != nil {
		b.container.Wait()
	}
	b.container, b.shown, b.stopped = nil, nil, true
}

type barTask struct {
	bars  *bars
	count atomic.Int64
	bar   atomic.Pointer[mpb.Bar]
	done  bool // guarded by bars.mu
}

func (t *barTask) show(name string, total int64) {
	b := t.bars
	b.mu.Lock()
	defer b.mu.Unlock()
	if t.done || b.stopped {
		return
	}
	if b.container == nil {
		b.container, b.shown = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(30)), map[*barTask]bool{}
	}
	style, measure := mpb.BarFillerBuilder(mpb.BarStyle()), decor.Percentage()
	if total == 0 {
		style, measure = mpb.SpinnerStyle().PositionLeft(), decor.Elapsed(decor.ET_STYLE_GO)
	}
	bar := b.container.New(total, style, mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(layout.Escape(name))), mpb.AppendDecorators(measure))
	bar.SetCurrent(t.count.Load())
	t.bar.Store(bar)
	b.shown[t] = true
}

func (t *barTask) Add(n int64) {
	count := t.count.Add(n)
	if bar := t.bar.Load(); bar != nil {
		bar.SetCurrent(count)
	}
}

func (t *barTask) Done() {
	t.bars.mu.Lock()
	defer t.bars.mu.Unlock()
	if t.done = true; t.bars.shown[t] {
		t.bar.Load().Abort(true)
		delete(t.bars.shown, t)
	}
}
