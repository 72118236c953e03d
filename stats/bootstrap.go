package stats

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
)

// Resampling sets up a bootstrap. The zero value is ready to use.
type Resampling struct {
	Resamples int     // 1,000 if zero
	Level     float64 // 0.95 if zero
	Seed      uint64
}

// Statistics computes some values from counts, always equally many. It is called
// from several goroutines, and must neither keep nor change the counts.
//
// A resample has the labels and the zero-division policy of the original, even
// if it drew no row of some class. Under [metrics.AsNaN] such a class is left out
// of averages, and the resample is left out of that class's own intervals.
type Statistics[L metrics.Label] func(*metrics.Counts[L]) []float64

// An Estimate is a value with its percentile bootstrap interval.
type Estimate struct {
	Value     float64 // from the rows as they are
	Interval          // NaN if the value was NaN in every resample
	Undefined int     // the resamples in which it was NaN, which are left out
}

// ErrFractionalWeights reports counts that cannot be resampled.
var ErrFractionalWeights = fractionalWeights.Err()

// Bootstrap returns an Estimate for each of the statistics, from one set of
// resamples. It draws the sizes of the cells, which is equivalent to drawing rows,
// so its cost follows the cells in use. The result depends only on the counts and r.
func Bootstrap[L metrics.Label](ctx context.Context, c *metrics.Counts[L], r Resampling, statistics Statistics[L]) ([]Estimate, error) {
	var truth, pred []L
	var sizes []float64
	for cell := range c.Cells() {
		if cell.Weight != math.Trunc(cell.Weight) {
			return nil, ErrFractionalWeights
		}
		truth, pred, sizes = append(truth, cell.Truth), append(pred, cell.Pred), append(sizes, cell.Weight)
	}
	return r.estimate(ctx, sizes, func() func([]float64) []float64 { return onCells(c, truth, pred, statistics) })
}

// BootstrapDifference is Bootstrap for B's statistics minus A's, with both
// models scored on the same resampled rows.
func BootstrapDifference[L metrics.Label](ctx context.Context, p *Paired[L], r Resampling, statistics Statistics[L]) ([]Estimate, error) {
	countsA, countsB := p.Counts()
	var truth, a, b []L
	var sizes []float64
	for _, cell := range p.sorted(countsA.Labels(), countsB.Labels()) {
		truth, a, b = append(truth, cell.truth), append(a, cell.a), append(b, cell.b)
		sizes = append(sizes, float64(p.cells[cell]))
	}
	return r.estimate(ctx, sizes, func() func([]float64) []float64 {
		ofA, ofB := onCells(countsA, truth, a, statistics), onCells(countsB, truth, b, statistics)
		return func(sizes []float64) []float64 {
			valuesA, differences := ofA(sizes), ofB(sizes)
			if len(valuesA) != len(differences) {
				return nil
			}
			for i, v := range valuesA {
				differences[i] -= v
			}
			return differences
		}
	})
}

// onCells returns statistics as a function of the sizes of some cells, for one goroutine.
func onCells[L metrics.Label](original *metrics.Counts[L], truth, pred []L, statistics Statistics[L]) func([]float64) []float64 {
	c := &metrics.Counts[L]{ZeroDivision: original.ZeroDivision}
	for _, label := range original.Labels() {
		_ = c.AddCell(label, label, 0) // zero is a valid weight
	}
	return func(sizes []float64) []float64 {
		c.Reset()
		_ = c.Add(truth, pred, sizes) // and so are sizes
		return slices.Clone(statistics(c))
	}
}

var errStatistics = badStatistics.Err()

// estimate resamples cells of these sizes. Each goroutine gets its statistics from newStatistics.
func (r Resampling) estimate(ctx context.Context, sizes []float64, newStatistics func() func([]float64) []float64) ([]Estimate, error) {
	const maxResamples = 10_000_000
	r.Resamples, r.Level = cmp.Or(r.Resamples, 1000), cmp.Or(r.Level, 0.95)
	if r.Resamples < 0 || r.Resamples > maxResamples {
		return nil, badResamples.Err(r.Resamples, maxResamples)
	}
	if err := checkLevel(r.Level); err != nil {
		return nil, err
	}
	cells, err := newUrn(sizes)
	if err != nil {
		return nil, err
	}
	observed := newStatistics()(sizes)
	if len(observed) == 0 {
		return nil, errStatistics
	}

	type worker struct {
		statistics func([]float64) []float64
		sizes      []float64
	}
	workers, resampled := make([]worker, parallel.Workers()), make([][]float64, r.Resamples)
	parallel.For(r.Resamples, func(id, i int) {
		if ctx.Err() != nil {
			return
		}
		w := &workers[id]
		if w.statistics == nil {
			*w = worker{newStatistics(), make([]float64, len(sizes))}
		}
		cells.draw(w.sizes, rand.New(rand.NewPCG(r.Seed, uint64(i+1)*0x9e3779b97f4a7c15)))
		resampled[i] = w.statistics(w.sizes)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(resampled, func(values []float64) bool { return len(values) != len(observed) }) {
		return nil, errStatistics
	}

	estimates := make([]Estimate, len(observed))
	parallel.For(len(observed), func(_, j int) {
		values := make([]float64, 0, r.Resamples)
		for _, row := range resampled {
			if !math.IsNaN(row[j]) {
				values = append(values, row[j])
			}
		}
		slices.Sort(values)
		interval := Interval{quantile(values, (1-r.Level)/2), quantile(values, (1+r.Level)/2)}
		estimates[j] = Estimate{observed[j], interval, r.Resamples - len(values)}
	})
	return estimates, nil
}

// quantile interpolates at place p(n+1) of the sorted values, below which a new draw falls with chance p.
func quantile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	n := float64(len(sorted))
	place, fraction := math.Modf(max(1, min(n, p*(n+1))))
	low := sorted[int(place)-1]
	if fraction == 0 || math.IsInf(low, 0) {
		return low
	}
	return low + float64(fraction*(sorted[int(place)]-low))
}
