package metrics

import (
	"errors"
	"fmt"
	"math"
)

// ClassScores accumulates rows with one true class and a score for each class.
// A score takes 8 bytes, as in [Scores], and no two methods may run concurrently.
//
// The exported fields are set before the first row is added. Only Classes is required.
type ClassScores[L Label] struct {
	// Classes names the columns, in order: two or more.
	Classes []L
	// OtherClasses accepts rows whose true class has no column. They are
	// negative in every column, and never among the top k.
	OtherClasses bool
	// OneVsOne keeps each column's scores apart by true class, which OneVsOneAUC
	// needs. That takes memory for each pair of classes, up to 2,048 classes.
	OneVsOne bool
	Binning

	columns  columns[L]
	places   []float64 // the weight of the rows by the truth's place among their scores, from 0
	unscored float64
	hinge    exactSum
	top      [2]group // each row's highest score, by whether its class is right (0) or not (1)
}

const maxOneVsOne = 1 << 11

func (s *ClassScores[L]) start() error {
	k := len(s.Classes)
	if k < 2 {
		return fmt.Errorf("a score for each class needs two classes or more, not %d", k)
	}
	if s.OneVsOne && k > maxOneVsOne {
		return fmt.Errorf("one-vs-one AUC is for up to %d classes, not %d", maxOneVsOne, k)
	}
	s.places = extend(s.places, k)
	return s.columns.start(s.Classes, s.groupsPerColumn(), s.Binning)
}

func (s *ClassScores[L]) groupsPerColumn() int {
	if s.OneVsOne {
		return len(s.Classes) + 1
	}
	return 2
}

// groupOf says where a column keeps the scores of a true class. Classes without a column come last.
func (s *ClassScores[L]) groupOf(column, truth int) int {
	if s.OneVsOne {
		return truth
	}
	return oneIf(column != truth)
}

// Add takes a batch of rows, which may be empty. Weights may be nil.
func (s *ClassScores[L]) Add(truth []L, scores [][]float64, weights []float64) error {
	if err := s.start(); err != nil {
		return err
	}
	if err := checkScoreRows(len(truth), len(s.Classes), scores, weights); err != nil {
		return err
	}
	ids := make([]int32, len(truth))
	for i, label := range truth {
		id, ok := s.columns.index.ids[label]
		if !ok && !s.OtherClasses {
			return s.columns.missingColumn(label, i)
		}
		if ids[i] = id; !ok {
			ids[i] = int32(len(s.Classes))
		}
	}
	const tile = 64 // rows that stay in cache while each column takes its scores
	for start := 0; start < len(ids); start += tile {
		end := min(start+tile, len(ids))
		for i := start; i < end; i++ {
			s.addRow(int(ids[i]), scores[i], weightAt(weights, i))
		}
		for column, groups := range s.columns.groups {
			for i := start; i < end; i++ {
				groups[s.groupOf(column, int(ids[i]))].add(scores[i][column], weightAt(weights, i), s.Binning)
			}
		}
	}
	s.columns.rows += int64(len(truth))
	return nil
}

// addRow keeps what depends on a row's scores together.
func (s *ClassScores[L]) addRow(truth int, row []float64, weight float64) {
	before, after := math.Inf(-1), math.Inf(-1) // the best scores on either side of the truth's
	if truth == len(row) {
		for _, score := range row {
			before = max(before, score)
		}
		s.unscored += weight
		s.top[1].add(before, weight, s.Binning)
		return
	}
	own, place := row[truth], 0
	for _, score := range row[:truth] {
		before, place = max(before, score), place+oneIf(score > own)
	}
	for _, score := range row[truth+1:] {
		after, place = max(after, score), place+oneIf(score >= own)
	}
	s.places[place] += weight
	s.hinge.add(max(0, 1-(own-max(before, after))), weight)
	s.top[oneIf(before >= own || after > own)].add(max(before, own, after), weight, s.Binning)
}

// Merge adds the rows of other, which must have the same Classes, OneVsOne and Binning.
func (s *ClassScores[L]) Merge(other *ClassScores[L]) error {
	if s.OneVsOne != other.OneVsOne {
		return errors.New("scores kept for one-vs-one AUC cannot be merged with scores that were not")
	}
	if err := errors.Join(checkSameColumns(s.Classes, other.Classes), s.checkSame(other.Binning)); err != nil {
		return err
	}
	if err := s.start(); err != nil {
		return err
	}
	s.columns.merge(&other.columns, s.Binning)
	for i, weight := range other.places {
		s.places[i] += weight
	}
	s.unscored += other.unscored
	s.hinge.merge(&other.hinge)
	for i := range s.top {
		s.top[i].merge(&other.top[i], s.Binning)
	}
	return nil
}

// Rows is the number of rows added, whatever their weights.
func (s *ClassScores[L]) Rows() int64 { return s.columns.rows }

// Rankings sets each class against the rest. It refuses no rows.
func (s *ClassScores[L]) Rankings() (Rankings[L], error) {
	rs, err := s.columns.rankings(func(column int) int { return s.groupOf(column, column) }, s.Binning)
	rs.unscored = s.unscored
	return rs, err
}

// OneVsOneAUC averages, over the pairs of classes that both occur, the mean of
// each one's AUC against the other (Hand and Till). The average is Macro, or
// Weighted by the rows of a pair. It is NaN if there is no such pair.
func (s *ClassScores[L]) OneVsOneAUC(average Average) (float64, error) {
	if !s.OneVsOne {
		return math.NaN(), errors.New("the scores were not kept for one-vs-one AUC")
	}
	if average != Macro && average != Weighted {
		return math.NaN(), fmt.Errorf("one-vs-one AUC has no %v average: use macro or weighted", average)
	}
	k := len(s.columns.groups)
	sums := make([]mean, k)
	forEach(s.columns.workers(), k, func(_, a int) {
		groups := s.columns.groups[a]
		for b := range k {
			if a == b {
				continue
			}
			r := rankGroups([]*group{&groups[a]}, []*group{&groups[b]}, s.Binning, 0)
			if r.Defined() && average == Macro {
				sums[a].add(r.AUC(), 1)
			} else if r.Defined() {
				sums[a].add(r.AUC(), r.total())
			}
		}
	})
	var all mean
	for _, m := range sums {
		all = mean{all.sum + m.sum, all.weight + m.weight}
	}
	return all.value(), nil
}

// CorrectInTop is the weight of the rows whose truth has one of their k highest
// scores. Among equal scores the later column comes first, as in scikit-learn.
func (s *ClassScores[L]) CorrectInTop(k int) float64 {
	sum := 0.0
	for _, weight := range s.places[:max(0, min(k, len(s.places)))] {
		sum += weight
	}
	return sum
}

func (s *ClassScores[L]) total() float64 { return s.CorrectInTop(len(s.places)) + s.unscored }

// TopK is top-k accuracy: CorrectInTop as a share of the rows. It refuses a k below 1, and no rows.
func (s *ClassScores[L]) TopK(k int) (float64, error) { return topK(k, s.CorrectInTop(k), s.total()) }

func topK(k int, correct, total float64) (float64, error) {
	if k < 1 {
		return math.NaN(), fmt.Errorf("top-k accuracy needs a k of 1 or more, not %d", k)
	}
	if total == 0 {
		return math.NaN(), ErrEmpty
	}
	return correct / total, nil
}

// Hinge is Crammer and Singer's hinge loss: the mean of max(0, 1 − margin), where
// the margin is the truth's score minus the best other. It is NaN if a truth has no column.
func (s *ClassScores[L]) Hinge() float64 {
	if s.unscored > 0 {
		return math.NaN()
	}
	return s.hinge.value() / s.total()
}

// Confidence ranks each row's highest score; a row is positive if that score,
// the first of equals, is its truth's. Its ECE is the top-label calibration error.
func (s *ClassScores[L]) Confidence() *Ranking {
	return rankGroups([]*group{&s.top[0]}, []*group{&s.top[1]}, s.Binning, s.columns.rows)
}
