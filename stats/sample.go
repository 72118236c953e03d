package stats

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

// A Sample is a model's rows one by one. Accumulators forget which values were
// in one row, and which rows belong together; some intervals and all paired
// tests need to know. Lists that do not apply are nil.
type Sample struct {
	// Classes are what the numbers in Truth, Pred and the sets stand for. Some may be unused.
	Classes []string

	Truth, Pred         []int   // Pred is −1 where a row has no answer
	TruthSets, PredSets [][]int // in their place, for multi-label rows; no set has a label twice

	// Scores holds row after row, each with a score for each of Columns.
	Scores  []float64
	Columns []string

	Weights []float64
	// Groups numbers the rows' groups. Groups are independent, and rows within one need not be.
	Groups []int
}

// Len is the number of rows.
func (s *Sample) Len() int { return max(len(s.Truth), len(s.TruthSets)) }

// AreRepeats reports whether the rows are independent, and any weights are whole numbers, which count as repeats.
func (s *Sample) AreRepeats() bool {
	return s.Groups == nil && !slices.ContainsFunc(s.Weights, func(w float64) bool { return w != math.Trunc(w) })
}

// Check reports a sample without rows, with lists of unequal lengths, or with a number out of range.
func (s *Sample) Check() error {
	rows := s.Len()
	for _, length := range []int{len(s.Truth), len(s.Pred), len(s.TruthSets), len(s.PredSets), len(s.Weights), len(s.Groups)} {
		if length != 0 && length != rows {
			return unequalLists.Err(rows, length)
		}
	}
	isForeign := func(class int) bool { return class < 0 || class >= len(s.Classes) }
	hasForeign := func(set []int) bool { return slices.ContainsFunc(set, isForeign) }
	isForeignPred := func(class int) bool { return class != -1 && isForeign(class) }
	switch {
	case rows == 0:
		return metrics.ErrEmpty
	case len(s.Scores) != rows*len(s.Columns):
		return unequalLists.Err(rows*len(s.Columns), len(s.Scores))
	case s.TruthSets != nil && (s.Truth != nil || s.Pred != nil), s.TruthSets == nil && s.PredSets != nil:
		return mixedRows.Err()
	case hasForeign(s.Truth), slices.ContainsFunc(s.Pred, isForeignPred),
		slices.ContainsFunc(s.TruthSets, hasForeign), slices.ContainsFunc(s.PredSets, hasForeign):
		return foreignClass.Err(len(s.Classes))
	case slices.ContainsFunc(s.Scores, math.IsNaN),
		slices.ContainsFunc(s.Weights, func(w float64) bool { return !(w >= 0) || math.IsInf(w, 0) }):
		return badNumber.Err()
	}
	return nil
}
