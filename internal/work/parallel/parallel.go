// Package parallel spreads work over GOMAXPROCS goroutines without letting
// their number or timing show in the result.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that For and Ordered use. The worker
// index that they pass is below it, and no two calls in flight share one.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls do for every i in [0, n) and returns when all calls have.
func For(n int, do func(worker, i int)) {
	var next atomic.Int64
	var wg sync.WaitGroup
	for worker := range min(n, Workers()) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(worker, i)
			}
		})
	}
	wg.Wait()
}

// Ordered passes each item through work, concurrently, and hands the results
// to emit in the order of the items, on the caller's goroutine. A few items a
// worker are in flight at once. It returns the first error in item order.
// No call of work outlives it, but after an error a read of items may: a
// blocked pipe must not delay the error.
func Ordered[In, Out any](ctx context.Context, items iter.Seq2[In, error],
	work func(worker int, item In) (Out, error), emit func(Out) error,
) error {
	type job struct {
		item In
		out  Out
		err  error
		done chan struct{}
	}
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	defer wg.Wait()
	defer cancel()

	inOrder := make(chan *job, 2*Workers())
	todo := make(chan *job, cap(inOrder)+2) // room for every job in flight, so a send never blocks
	go func() {
		defer close(inOrder)
		for item, err := range items {
			j := &job{item: item, err: err, done: make(chan struct{})}
			select {
			case inOrder <- j:
			case <-ctx.Done():
				return
			}
			if err != nil {
				close(j.done)
				return
			}
			todo <- j
		}
	}()
	for worker := range Workers() {
		wg.Go(func() {
			for {
				select {
				case j := <-todo:
					j.out, j.err = work(worker, j.item)
					close(j.done)
				case <-ctx.Done():
					return
				}
			}
		})
	}

	for {
		var j *job
		select {
		case j = <-inOrder:
		case <-ctx.Done():
		}
		if j == nil {
			return ctx.Err()
		}
		select {
		case <-j.done:
		case <-ctx.Done():
			return ctx.Err()
		}
		if j.err != nil {
			return j.err
		}
		if err := emit(j.out); err != nil {
			return err
		}
	}
}
