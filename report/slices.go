package report

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
)

// AddSlices reports on parts of the rows, and puts the worst first: by accuracy,
// or without predictions by AUC. Each is averaged over its own classes, and
// has intervals for accuracy and AUC, at DefaultLevel if the options give none.
func (r *Report) AddSlices(ctx context.Context, parts map[string]Evidence, options Options) error {
	values := slices.Sorted(maps.Keys(parts))
	added, errs := make([]Slice, len(values)), make([]error, len(values))
	options.Labels, options.Names, options.Level = nil, nil, cmp.Or(options.Level, DefaultLevel)
	parallel.For(len(values), func(_, i int) {
		s := Slice{Value: values[i], Rows: parts[values[i]].Rows, Intervals: map[string]Interval{}}
		whole, err := build(ctx, parts[s.Value], options, false)
		if err == nil {
			s.Rows, s.Accuracy, s.Macro, s.AUC = whole.Rows, whole.Accuracy, whole.Macro, whole.AUC
			for _, key := range []string{"accuracy", "auc"} {
				if interval, ok := whole.Intervals[key]; ok {
					s.Intervals[key] = interval
				}
			}
		} else if !errors.Is(err, metrics.ErrEmpty) { // all its weights are 0
			errs[i] = err
		}
		added[i] = s
	})
	var undefined []string
	for _, s := range added {
		if !s.AUC.IsZero() && !s.AUC.isDefined() {
			undefined = append(undefined, s.Value)
		}
	}
	(&builder{Report: r}).warnOf(undefined, "AUC is undefined in the slice %s: it has only one class")
	r.Slices, r.Level = append(r.Slices, added...), ValueOf(options.Level)
	slices.SortStableFunc(r.Slices, func(a, b Slice) int {
		return cmp.Or(cmp.Compare(a.goodness(), b.goodness()), strings.Compare(a.Value, b.Value))
	})
	return cmp.Or(errs...)
}

// goodness puts a slice that cannot be judged last.
func (s Slice) goodness() float64 {
	for _, v := range []Value{s.Accuracy, s.AUC} {
		if v.isDefined() {
			return v.Float()
		}
	}
	return 2
}
