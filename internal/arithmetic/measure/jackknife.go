package measure

import (
	"context"
	"math"

	"github.com/assay/assay/stats"
)

// Draws are the parts of a sample that are independent of each other: its
// groups, or else its rows. The jackknife leaves out each in turn, and learns a
// metric's variance and bias from how far the metric shifts.
type Draws struct {
	*stats.Sample
	scope Scope
	count int
	// With groups, the rows of draw d are members[starts[d]:starts[d+1]], and groups numbers them without gaps.
	members, starts, groups []int
}

// NewDraws divides a sample, which must not change afterwards.
func NewDraws(s *stats.Sample, scope Scope) *Draws {
	d := &Draws{Sample: s, scope: scope, count: s.Len()}
	if s.Groups == nil {
		return d
	}
	d.scope.Repeats = false
	numbers, sizes := map[int]int{}, []int{}
	d.groups = make([]int, s.Len())
	for row, group := range s.Groups {
		number, isKnown := numbers[group]
		if !isKnown {
			number, numbers[group], sizes = len(sizes), len(sizes), append(sizes, 0)
		}
		d.groups[row] = number
		sizes[number]++
	}
	d.count, d.members, d.starts = len(sizes), make([]int, s.Len()), make([]int, len(sizes)+1)
	for number, size := range sizes {
		d.starts[number+1] = d.starts[number] + size
	}
	for row, number := range d.groups {
		d.members[d.starts[number+1]-sizes[number]] = row
		sizes[number]--
	}
	return d
}

// Count is the number of draws.
func (d *Draws) Count() int { return d.count }

func (d *Draws) drawOf(row int) int {
	if d.groups == nil {
		return row
	}
	return d.groups[row]
}

// taken is the weight that goes when a row's draw is left out.
func (d *Draws) taken(row int) float64 {
	if d.scope.Repeats {
		return min(1, Weight(d.Sample, row))
	}
	return Weight(d.Sample, row)
}

// repeats is the number of like draws that one stands for.
func (d *Draws) repeats(draw int) float64 {
	if d.scope.Repeats {
		return Weight(d.Sample, draw)
	}
	return 1
}

func (d *Draws) leaveOut(t *Table, draw int) {
	if d.groups == nil {
		t.addRow(d.Sample, draw, -d.taken(draw))
		return
	}
	for _, row := range d.members[d.starts[draw]:d.starts[draw+1]] {
		t.addRow(d.Sample, row, -d.taken(row))
	}
}

// isTimeToStop looks at the context now and then.
func isTimeToStop(ctx context.Context, step int) bool { return step%(1<<14) == 0 && ctx.Err() != nil }

// Spreads measures metrics of the predictions.
func (d *Draws) Spreads(ctx context.Context, all []Metric) ([]Spread, error) {
	t, spreads := TableOf(d.Sample, d.scope), make([]Spread, len(all))
	for i, m := range all {
		spreads[i] = d.Spread(Estimate{Value: t.Value(m)})
	}
	for draw := 0; draw < d.count && !isTimeToStop(ctx, draw); draw++ {
		d.leaveOut(t, draw)
		sums := t.current()
		for i, m := range all {
			spreads[i].add(shift(spreads[i].Value, t.value(m, &sums)), d.repeats(draw))
		}
		t.Undo()
	}
	return spreads, ctx.Err()
}

// shift is 0 where a draw's absence leaves the metric undefined, and where only rounding moved it.
func shift(whole, without float64) float64 {
	if math.Abs(without-whole) > 1e-14 {
		return without - whole
	}
	return 0
}

// An Estimate is a metric with its shift for each draw, which pairs it with another model's.
type Estimate struct {
	Value  float64
	Shifts []float64
}

// Estimate measures any metric. One of scores is the mean over those of the
// columns that have it, unless it names a class.
func (d *Draws) Estimate(ctx context.Context, m Metric, columns []string) (Estimate, error) {
	if m.Class != "" {
		columns = []string{m.Class}
	}
	switch {
	case m.kind == auc || m.kind == averagePrecision:
		means, err := d.Areas(ctx, columns, nil)
		return means[m.kind-auc], err
	case m.IsOfScores():
		return d.meanOverRows(m), nil
	}
	m = m.Among(d.Classes)
	t := TableOf(d.Sample, d.scope)
	e := Estimate{t.Value(m), make([]float64, d.count)}
	// Plain rows of one cell shift it alike.
	side := len(d.Classes) + 1
	var firstOfCell []int
	if d.Groups == nil && d.Weights == nil && d.TruthSets == nil && side*side <= d.count {
		firstOfCell = make([]int, side*side)
	}
	for draw := 0; draw < d.count && !isTimeToStop(ctx, draw); draw++ {
		if firstOfCell != nil {
			first := &firstOfCell[d.Truth[draw]*side+d.Pred[draw]+1]
			if *first > 0 {
				e.Shifts[draw] = e.Shifts[*first-1]
				continue
			}
			*first = draw + 1
		}
		d.leaveOut(t, draw)
		e.Shifts[draw] = shift(e.Value, t.Value(m))
		t.Undo()
	}
	return e, ctx.Err()
}

// Spread sums an estimate's shifts up.
func (d *Draws) Spread(e Estimate) Spread {
	s := Spread{Value: e.Value, isUneven: !d.scope.Repeats}
	for draw, shift := range e.Shifts {
		s.add(shift, d.repeats(draw))
	}
	return s
}

// ClassRates holds a class's precision, recall, F1 and specificity, each with the number of
// independent rows that it is worth. F1 is given as the Jaccard index, which is a share of rows.
type ClassRates [4]Share

// Rates measures each class.
func (d *Draws) Rates(ctx context.Context) ([]ClassRates, error) {
	t := TableOf(d.Sample, d.scope)
	total, draws := t.rows.total, float64(d.count)
	all := make([][4]shareSums, len(t.tallies))
	for class, c := range t.tallies {
		for rate := range all[class] {
			all[class][rate].part, all[class][rate].whole = c.share(rate, total)
		}
	}
	// A draw without a class has only true negatives of it. Those are added in one step, at the end.
	sizeSquares, touching := 0.0, make([]float64, len(t.tallies))
	for draw := 0; draw < d.count && !isTimeToStop(ctx, draw); draw++ {
		d.leaveOut(t, draw)
		size := total - t.rows.total
		sizeSquares += float64(size * size)
		for _, c := range t.changed {
			now := t.tallies[c.class]
			own := tally{c.was.actual - now.actual, c.was.predicted - now.predicted, c.was.hits - now.hits}
			touching[c.class] += float64(size * size)
			for rate := range all[c.class] {
				all[c.class][rate].add(own.share(rate, size))
			}
		}
		t.Undo()
	}
	rates := make([]ClassRates, len(d.Classes))
	for class := range rates {
		all[class][specificity].addAllRight(max(0, sizeSquares-touching[class]))
		for rate, sums := range all[class] {
			rates[class][rate] = sums.share(draws)
		}
	}
	return rates, ctx.Err()
}

// share is fraction, with the Jaccard index in place of F1.
func (c tally) share(rate int, total float64) (part, whole float64) {
	if rate == f1 {
		return c.hits, c.actual + c.predicted - c.hits
	}
	return c.fraction(rate, total)
}

// shareSums is the jackknife of a ratio of two sums.
type shareSums struct{ part, whole, shiftSquares, wholeSquares float64 }

func (s *shareSums) add(part, whole float64) {
	s.wholeSquares += float64(whole * whole)
	if rest := withoutDust(s.whole-whole, s.whole); rest > 0 {
		s.shiftSquares += square(shift(s.part/s.whole, (s.part-part)/rest))
	}
}

// addAllRight adds small draws whose part is their whole, by the sum of their squares.
func (s *shareSums) addAllRight(wholeSquares float64) {
	s.wholeSquares += wholeSquares
	s.shiftSquares += float64(wholeSquares * square((1-s.part/s.whole)/s.whole))
}

func (s shareSums) share(draws float64) Share {
	return newShare(s.part/s.whole, s.shiftSquares*(draws-1)/draws, square(s.whole)/s.wholeSquares, draws-1)
}

func square(x float64) float64 { return float64(x * x) }
