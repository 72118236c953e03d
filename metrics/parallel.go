package metrics

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// This package imports only the standard library, so it has its own small fan-out.

// workersFor is the number of goroutines worth starting for n rows.
func workersFor(n int) int { return max(1, min(runtime.GOMAXPROCS(0), n>>16)) }

// forEach calls do for each i in [0, n). No two calls in flight share a worker number.
func forEach(workers, n int, do func(worker, i int)) {
	if workers <= 1 || n <= 1 {
		for i := range n {
			do(0, i)
		}
		return
	}
	var next atomic.Int64
	var wg sync.WaitGroup
	for worker := range min(workers, n) {
		wg.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				do(worker, i)
			}
		})
	}
	wg.Wait()
}

// share returns the i-th of n nearly equal parts of s.
func share[E any](s []E, i, n int) []E {
	size := (len(s) + n - 1) / n
	return s[min(i*size, len(s)):min((i+1)*size, len(s))]
}
