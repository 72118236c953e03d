package search

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/assay/assay/internal/arithmetic/measure"
)

// A cutter moves the cuts of multi-label rows over a grid of logits. A score's
// bin is the number of the grid's cuts that it reaches.
type cutter struct {
	Problem
	grid
	labels []int // of each column
	table  *measure.Table

	binOf  []uint16 // of each score
	isTrue []bool   // likewise
	shapes []shape  // of each row, if the metric needs them
}

type shape struct{ actual, predicted, hits int }

// Cuts returns a cut for each column of multi-label rows.
func (p Problem) Cuts(ctx context.Context) ([]float64, error) {
	c := &cutter{Problem: p, labels: p.classOfColumns(), isTrue: make([]bool, len(p.Scores))}
	logits := c.findTruths()
	if len(logits) == 0 {
		return slices.Repeat([]float64{c.scoreAt(0)}, len(p.Columns)), nil
	}
	deviation := priorDeviation(logits)
	low, high := slices.Min(logits)-deviation, slices.Max(logits)+deviation
	c.grid = grid{low, (high - low) / (gridSize - 1)}
	c.binScores()

	var items bins
	for item, bin := range c.binOf {
		items[bin] = append(items[bin], int32(item))
	}
	c.start(gridSize)
	shared := middleOfBest(c.sweep(&items))
	c.start(shared)

	cuts, rowsPerWeight := make([]float64, len(p.Columns)), p.rowsPerWeight()
	for column := 0; column < len(cuts) && ctx.Err() == nil; column++ {
		items.clear()
		for item := column; item < len(c.binOf); item += len(cuts) {
			items[c.binOf[item]] = append(items[c.binOf[item]], int32(item))
		}
		rows := c.table.RowsPerUnit(p.Metric, c.labels[column]) * rowsPerWeight
		c.flipAll(items[shared+1:], -1)
		logit := c.shrunk(c.sweep(&items), rows, c.at(shared), deviation)
		c.flipAll(items[1:shared+1], -1)
		c.table.Undo()
		cuts[column] = roundWithin(c.scoreAt(logit), (c.scoreAt(logit+c.step)-c.scoreAt(logit))/10)
	}
	return cuts, ctx.Err()
}

func (c *cutter) scoreAt(logit float64) float64 {
	if c.Probabilities {
		return Sigmoid(logit)
	}
	return logit
}

// findTruths marks the scores of true labels, and returns their logits.
func (c *cutter) findTruths() (logits []float64) {
	columnOf := slices.Repeat([]int{measure.None}, len(c.Classes))
	for column, label := range c.labels {
		columnOf[label] = column
	}
	for row, set := range c.TruthSets {
		for _, label := range set {
			if column := columnOf[label]; column != measure.None {
				c.isTrue[row*len(c.Columns)+column] = true
				logits = append(logits, Logit(c.score(row, column), c.Probabilities))
			}
		}
	}
	return logits
}

func (c *cutter) binScores() {
	cuts := make([]float64, gridSize)
	for i := range cuts {
		cuts[i] = c.scoreAt(c.at(i))
	}
	c.binOf = make([]uint16, len(c.Scores))
	for item, score := range c.Scores {
		c.binOf[item] = uint16(sort.Search(gridSize, func(i int) bool { return cuts[i] > score }))
	}
}

// start counts the rows with every cut at one place of the grid, or beyond it.
func (c *cutter) start(cut int) {
	c.table, c.shapes = measure.NewTable(c.Classes, c.Scope), nil
	for row, set := range c.TruthSets {
		weight := measure.Weight(c.Sample, row)
		for _, label := range set {
			c.table.AddTruth(label, weight)
		}
		c.table.AddShape(len(set), 0, 0, weight)
		if c.Metric.IsOfWholeRows() {
			c.shapes = append(c.shapes, shape{actual: len(set)})
		}
	}
	for item, bin := range c.binOf {
		if int(bin) > cut {
			c.flip(item, 1)
		}
	}
	c.table.Keep()
}

// flip predicts a score's label for its row, or with a sign of −1 no longer does.
func (c *cutter) flip(item, sign int) {
	row, column := item/len(c.labels), item%len(c.labels)
	weight := measure.Weight(c.Sample, row)
	c.table.AddLabel(c.labels[column], c.isTrue[item], float64(sign)*weight)
	if c.shapes == nil {
		return
	}
	s := &c.shapes[row]
	c.table.AddShape(s.actual, s.predicted, s.hits, -weight)
	s.predicted += sign
	if c.isTrue[item] {
		s.hits += sign
	}
	c.table.AddShape(s.actual, s.predicted, s.hits, weight)
}

func (c *cutter) flipAll(some [][]int32, sign int) {
	for _, items := range some {
		for _, item := range items {
			c.flip(int(item), sign)
		}
	}
}

// sweep lowers the cut of some scores, none of which is predicted, and returns the worth of each place.
func (c *cutter) sweep(items *bins) []float64 {
	worth := make([]float64, gridSize)
	for cut := range slices.Backward(worth) {
		c.flipAll(items[cut+1:cut+2], 1)
		worth[cut] = c.worth(c.table)
	}
	return worth
}

// middleOfBest is the middle of the places that are worth most.
func middleOfBest(worth []float64) int {
	most := slices.Max(worth)
	var best []int
	for i, w := range worth {
		if w >= most-1e-13 || math.IsInf(most, -1) {
			best = append(best, i)
		}
	}
	return best[len(best)/2]
}
