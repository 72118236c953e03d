package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
)

// fewRows is the size below which a slice's scores are mostly chance.
const fewRows = 5

// AddSlices reports on parts of the rows, and puts the worst first: by accuracy,
// or without predictions by AUC. Slices of fewer than five rows follow the
// others. Each is averaged over its own classes, and has intervals for accuracy
// and AUC, at DefaultLevel if the options give none.
func (r *Report) AddSlices(ctx context.Context, parts map[string]Evidence, options Options) error {
	values := slices.Sorted(maps.Keys(parts))
	added, errs := make([]Slice, len(values)), make([]error, len(values))
	options.Labels, options.Names, options.NamesByPlace, options.Level = nil, nil, nil, cmp.Or(options.Level, DefaultLevel)
	r.Level = ValueOf(options.Level)
	if r.Groups > 0 && slices.ContainsFunc(values, func(value string) bool { return parts[value].Sample == nil }) {
		options.Level = 0
		r.Tell(slicesWithoutIntervals.With())
	}
	parallel.For(len(values), func(_, i int) { added[i], errs[i] = sliceOf(ctx, values[i], parts[values[i]], options) })
	r.warnOfSlices(added)
	r.Slices = append(r.Slices, added...)
	slices.SortStableFunc(r.Slices, func(a, b Slice) int {
		bySize := cmp.Compare(min(b.Rows/fewRows, 1), min(a.Rows/fewRows, 1))
		return cmp.Or(bySize, cmp.Compare(a.goodness(), b.goodness()), strings.Compare(a.Value, b.Value))
	})
	return cmp.Or(errs...)
}

func sliceOf(ctx context.Context, value string, e Evidence, options Options) (Slice, error) {
	s := Slice{Value: value, Rows: e.Rows, Intervals: map[string]Interval{}}
	whole, err := build(ctx, e, options, true)
	if errors.Is(err, metrics.ErrEmpty) { // all its weights are 0
		return s, nil
	}
	if err != nil {
		return s, err
	}
	s.Rows, s.Accuracy, s.Macro, s.AUC = whole.Rows, whole.Accuracy, whole.Macro, whole.AUC
	for _, key := range []string{"accuracy", "auc"} {
		if interval, ok := whole.Intervals[key]; ok {
			s.Intervals[key] = interval
		}
	}
	return s, nil
}

func (r *Report) warnOfSlices(added []Slice) {
	const mostLines = 3
	var undefined []string
	for _, s := range added {
		if !s.AUC.IsZero() && !s.AUC.isDefined() {
			undefined = append(undefined, s.Value)
		}
	}
	if len(undefined) > mostLines {
		r.Tell(aucUndefinedInSlices.With(len(undefined), undefined[:mostLines]))
		return
	}
	for _, value := range undefined {
		r.Tell(aucUndefinedInSlice.With(value))
	}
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

func (r *Report) sliceTitle() string {
	if r.Slices[0].Rows >= fewRows && r.Slices[len(r.Slices)-1].Rows < fewRows {
		return fmt.Sprintf("Slices, the worst first, then those of fewer than %d rows", fewRows)
	}
	return "Slices, the worst first"
}

func (r *Report) sliceTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{cmp.Or(r.By, "slice"), "rows"}, Words: []int{0}}
	for _, s := range r.Slices {
		t.Add(cmp.Or(s.Value, "(empty)"), fmt.Sprint(s.Rows))
	}
	add := func(name, key string, value func(Slice) Value) {
		interval := func(row int) Interval { return r.Slices[row].Intervals[key] }
		if digits >= 0 {
			t.AddColumn(name, func(row int) string { return value(r.Slices[row]).Text(digits) })
			t.AddColumn(levelText(r.Level)+" interval", func(row int) string { return interval(row).text(digits) })
			return
		}
		t.AddColumn(key, func(row int) string { return value(r.Slices[row]).Text(digits) })
		t.AddColumn(key+"_low", func(row int) string { return interval(row).Low.Text(digits) })
		t.AddColumn(key+"_high", func(row int) string { return interval(row).High.Text(digits) })
	}
	add("accuracy", "accuracy", func(s Slice) Value { return s.Accuracy })
	add("macro F1", "macro.f1", func(s Slice) Value { return s.Macro.F1 })
	add("AUC", "auc", func(s Slice) Value { return s.AUC })
	t.DropEmptyColumns()
	return t
}

func (r *Report) weakSliceTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{"by", "value", "rows", "accuracy", "interval", "of the rest", "p"}, Words: []int{0, 1}}
	for _, s := range r.WeakSlices {
		t.Add(s.By, cmp.Or(s.Value, "(empty)"), fmt.Sprint(s.Rows),
			s.Accuracy.Text(digits), s.Interval.text(digits), s.RestAccuracy.Text(digits), pText(s.P, 2))
	}
	return t
}
