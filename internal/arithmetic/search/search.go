// Package search finds the threshold, the cuts or the offsets that make a metric best.
//
// A class's own best value is mostly noise where it has few rows. So each class
// gets the mean of the values that it could take, weighted by how well its rows
// do under each and by how near each is to a value that all classes share.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/stats"
)

// A Problem is rows with scores, and what to make best. Every column's class is among the sample's.
type Problem struct {
	*stats.Sample
	Scope         measure.Scope
	Metric        measure.Metric
	Probabilities bool // else the scores are margins
}

// worth is the metric, with more being better and undefined worst.
func (p Problem) worth(t *measure.Table) float64 {
	value := t.Value(p.Metric)
	if math.IsNaN(value) {
		return math.Inf(-1)
	}
	return p.Metric.Sign() * value
}

// classOfColumns returns each column's place among the classes.
func (p Problem) classOfColumns() []int {
	at := make(map[string]int, len(p.Classes))
	for i, class := range p.Classes {
		at[class] = i
	}
	classes := make([]int, len(p.Columns))
	for i, class := range p.Columns {
		classes[i] = at[class]
	}
	return classes
}

func (p Problem) score(row, column int) float64 { return p.Scores[row*len(p.Columns)+column] }

// Threshold returns the best threshold for one column, halfway between the two
// scores that it parts. Rows below it are predicted as the class negative.
func (p Problem) Threshold(ctx context.Context, column, negative int) (float64, error) {
	type scored struct {
		score float64
		row   int
	}
	t, positive := measure.NewTable(p.Classes, p.Scope), p.classOfColumns()[column]
	falling := make([]scored, p.Len())
	for row, truth := range p.Truth {
		falling[row] = scored{p.score(row, column), row}
		t.Add(truth, negative, measure.Weight(p.Sample, row))
	}
	slices.SortFunc(falling, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), a.row-b.row) })
	t.Keep()
	best, most := math.Nextafter(falling[0].score, math.Inf(1)), p.worth(t)
	for i, s := range falling {
		weight := measure.Weight(p.Sample, s.row)
		t.Add(p.Truth[s.row], negative, -weight)
		t.Add(p.Truth[s.row], positive, weight)
		next := falling[min(i+1, len(falling)-1)].score
		if next == s.score && i+1 < len(falling) {
			continue
		}
		if worth := p.worth(t); worth > most+1e-13 {
			best, most = Between(next, s.score), worth
		}
	}
	return best, ctx.Err()
}

// Between is a number with few digits near the middle, above low and up to high. If they are equal, it is that.
func Between(low, high float64) float64 {
	middle := low/2 + high/2
	for digits := 1; digits < 17; digits++ {
		if short := Round(middle, digits); short > low && math.Abs(short-middle) <= (high-low)/4 {
			return short
		}
	}
	return high
}

// A grid is equally spaced values that a cut or an offset may take.
type grid struct{ low, step float64 }

const gridSize = 401

func (g grid) at(i int) float64 { return g.low + float64(g.step*float64(i)) }

// shrunk is the mean of a grid's values, weighted by the worth of each for a class,
// and by a normal prior about the shared value. rows is [measure.Table.RowsPerUnit].
func (g grid) shrunk(worth []float64, rows, shared, deviation float64) float64 {
	// A right row more makes a value about twice as likely. On held-out rows, half or twice this did as well.
	const perRow = 0.7
	logs := make([]float64, len(worth))
	for i := range logs {
		distance := (g.at(i) - shared) / deviation
		logs[i] = float64(perRow*rows*worth[i]) - distance*distance/2
	}
	highest := slices.Max(logs)
	if rows == 0 || math.IsInf(highest, -1) {
		return shared
	}
	var sum, total float64
	for i, log := range logs {
		weight := math.Exp(log - highest)
		sum, total = sum+float64(weight*g.at(i)), total+weight
	}
	return sum / total
}

// priorDeviation is how far a class's value is expected to lie from the shared one: half the deviation of some logits.
func priorDeviation(logits []float64) float64 {
	var mean, squares float64
	for _, logit := range logits {
		mean += logit / float64(len(logits))
	}
	for _, logit := range logits {
		squares += float64((logit - mean) * (logit - mean))
	}
	if deviation := math.Sqrt(squares / float64(len(logits))); deviation > 1e-9*math.Abs(mean) && !math.IsInf(deviation, 0) {
		return deviation / 2
	}
	return 1
}

// rowsPerWeight turns weights into rows, since evidence does not grow with the unit of weight.
func (p Problem) rowsPerWeight() float64 {
	if p.Weights == nil {
		return 1
	}
	total := 0.0
	for _, weight := range p.Weights {
		total += weight
	}
	return float64(p.Len()) / total
}

// bins lists items by a number of each, from 0 to gridSize.
type bins [gridSize + 1][]int32

func (b *bins) clear() {
	for i := range b {
		b[i] = b[i][:0]
	}
}
