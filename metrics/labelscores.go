package metrics

import (
	"errors"
	"math"
)

// LabelScores accumulates rows with a set of true labels and a score for each
// label. A score takes 8 bytes, as in [Scores], and no two methods may run concurrently.
//
// The exported fields are set before the first row is added. Only Labels is required.
type LabelScores[L Label] struct {
	// Labels names the columns, in order.
	Labels []L
	// OtherLabels passes over true labels that have no column, instead of refusing them.
	OtherLabels bool
	Binning

	columns columns[L] // each with its positive rows (0) and the others (1)
}

func (s *LabelScores[L]) start() error { return s.columns.start(s.Labels, 2, s.Binning) }

// Add takes a batch of rows, which may be empty. Weights may be nil.
func (s *LabelScores[L]) Add(truth [][]L, scores [][]float64, weights []float64) error {
	err := s.eachRow(truth, scores, weights, func(i int, isTrue []bool) {
		for column, groups := range s.columns.groups {
			groups[oneIf(!isTrue[column])].add(scores[i][column], weightAt(weights, i), s.Binning)
		}
	})
	if err == nil {
		s.columns.rows += int64(len(truth))
	}
	return err
}

// eachRow checks all rows, and then visits each with its truth as indicators.
func (s *LabelScores[L]) eachRow(truth [][]L, scores [][]float64, weights []float64, visit func(i int, isTrue []bool)) error {
	if err := s.start(); err != nil {
		return err
	}
	if err := checkScoreRows(len(truth), len(s.Labels), scores, weights); err != nil {
		return err
	}
	for i := 0; i < len(truth) && !s.OtherLabels; i++ {
		for _, label := range truth[i] {
			if _, ok := s.columns.index.ids[label]; !ok {
				return s.columns.missingColumn(label, i)
			}
		}
	}
	isTrue := make([]bool, len(s.Labels))
	for i, set := range truth {
		clear(isTrue)
		for _, label := range set {
			if id, ok := s.columns.index.ids[label]; ok {
				isTrue[id] = true
			}
		}
		visit(i, isTrue)
	}
	return nil
}

// Merge adds the rows of other, which must have the same Labels and Binning.
func (s *LabelScores[L]) Merge(other *LabelScores[L]) error {
	if err := errors.Join(checkSameColumns(s.Labels, other.Labels), s.checkSame(other.Binning)); err != nil {
		return err
	}
	if err := s.start(); err != nil {
		return err
	}
	s.columns.merge(&other.columns, s.Binning)
	return nil
}

// Rows is the number of rows added, whatever their weights.
func (s *LabelScores[L]) Rows() int64 { return s.columns.rows }

// Rankings ranks each label's rows against the others. It refuses no rows.
func (s *LabelScores[L]) Rankings() (Rankings[L], error) {
	return s.columns.rankings(func(int) int { return 0 }, s.Binning)
}

// SamplesAverage ranks, in each row, the true labels' scores against the others,
// and averages metric over the rows. Labels names the columns; weights may be nil.
func SamplesAverage[L Label](labels []L, truth [][]L, scores [][]float64, weights []float64, metric func(*Ranking) float64) (float64, error) {
	var sum, total exactSum
	var negative exactSum // the values below zero
	spoilt := false
	err := (&LabelScores[L]{Labels: labels}).eachRow(truth, scores, weights, func(i int, isTrue []bool) {
		weight := weightAt(weights, i)
		if weight == 0 {
			return
		}
		pos, neg, _ := splitKeys(isTrue, scores[i], true)
		v := metric(newRanking(pos.settle(), neg.settle(), int64(len(labels))))
		spoilt = spoilt || !finite(v)
		sum.add(max(0, v), weight)
		negative.add(max(0, -v), weight)
		total.add(1, weight)
	})
	if err == nil && total.value() == 0 {
		err = ErrEmpty
	}
	if err != nil || spoilt {
		return math.NaN(), err
	}
	return (sum.value() - negative.value()) / total.value(), nil
}
