package parallel_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/assay/assay/internal/work/parallel"
)

func TestOrderedKeepsOrderAndReturnsTheFirstError(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	naturals := func(yield func(int, error) bool) {
		for i := 0; yield(i, nil); {
			i++
		}
	}
	next := 0
	err := parallel.Ordered(t.Context(), naturals, func(_, i int) (int, error) {
		if i >= 5000 {
			return 0, fmt.Errorf("item %d", i)
		}
		return i, nil
	}, func(i int) error {
		if i != next {
			t.Fatalf("got item %d, want %d", i, next)
		}
		next++
		return nil
	})
	if next != 5000 || fmt.Sprint(err) != "item 5000" {
		t.Errorf("%d items, then %v", next, err)
	}
}
