package metrics

import "math"

// Scores accumulates one column of scores, grouped by the rows' true class, so
// that the positive class can be chosen once all rows are in.
//
// A row takes 8 bytes, or 16 with a weight, and as much again while it is being
// sorted. Scores that repeat a great deal take 16 bytes for each distinct one.
//
// The zero value is ready to use. Reading sorts the scores, so no two methods
// may run concurrently; the Rankings that it returns have no such limit.
type Scores[L Label] struct {
	// Binning is set before the first row is added, or not at all.
	Binning

	index  index[L]
	groups []group // by id
	rows   int64
}

// Add takes a batch of rows, which may be empty. Weights may be nil.
func (s *Scores[L]) Add(truth []L, scores, weights []float64) error {
	if err := checkRows(len(truth), len(scores), "scores", weights); err != nil {
		return err
	}
	if err := checkScores(scores); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	var buffer [blockRows]int32
	for start := 0; start < len(truth); start += blockRows {
		ids := s.index.encode(buffer[:], truth[start:min(start+blockRows, len(truth))])
		s.groups = extend(s.groups, len(s.index.labels))
		if weights == nil && s.Bins == 0 {
			for i, id := range ids {
				s.groups[id].pile.addUnit(keyOf(scores[start+i]))
			}
			continue
		}
		for i, id := range ids {
			s.groups[id].add(scores[start+i], weightAt(weights, start+i), s.Binning)
		}
	}
	s.rows += int64(len(truth))
	return nil
}

// Merge adds the rows of other, which must have the same Binning. It shares
// their memory instead of copying it; both remain usable, and independent.
func (s *Scores[L]) Merge(other *Scores[L]) error {
	if err := s.checkSame(other.Binning); err != nil {
		return err
	}
	mergeScores(s, other, func(label L) L { return label })
	return nil
}

// RelabelScores returns s with each label replaced by rename's result. Classes
// that get the same label become one.
func RelabelScores[L, M Label](s *Scores[L], rename func(L) M) *Scores[M] {
	renamed := &Scores[M]{Binning: s.Binning}
	mergeScores(renamed, s, rename)
	return renamed
}

func mergeScores[L, M Label](dst *Scores[M], src *Scores[L], rename func(L) M) {
	for i, label := range src.index.labels {
		id := dst.index.id(rename(label))
		dst.groups = extend(dst.groups, int(id)+1)
		dst.groups[id].merge(&src.groups[i], dst.Binning)
	}
	dst.rows += src.rows
}

// Labels lists the true classes, sorted.
func (s *Scores[L]) Labels() []L { return sortedLabels(s.index.labels) }

// Rows is the number of rows added, whatever their weights.
func (s *Scores[L]) Rows() int64 { return s.rows }

// Range returns the lowest and highest score of rows with weight, or +Inf and −Inf if there is none.
func (s *Scores[L]) Range() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range s.groups {
		l, h := s.groups[i].extremes(s.Binning)
		low, high = min(low, l), max(high, h)
	}
	return low, high
}

// Ranking sets one class against the rest. The class need not occur.
func (s *Scores[L]) Ranking(positive L) *Ranking {
	var pos, neg []*group
	for _, id := range s.index.order() {
		if s.index.labels[id] == positive {
			pos = append(pos, &s.groups[id])
		} else {
			neg = append(neg, &s.groups[id])
		}
	}
	r := rankGroups(pos, neg, s.Binning, s.rows)
	r.bothKinds = len(pos) > 0 && len(neg) > 0
	return r
}

// Binary is Ranking for a task with two classes. It refuses more, two of which
// neither is positive, and no rows.
func (s *Scores[L]) Binary(positive L) (*Ranking, error) {
	if err := checkBinary(s.Labels(), positive); err != nil {
		return nil, err
	}
	r := s.Ranking(positive)
	if r.total() == 0 {
		return nil, ErrEmpty
	}
	return r, nil
}

// Counts predicts positive for the scores at or above threshold and negative
// for the others, and counts the result.
func (s *Scores[L]) Counts(threshold float64, positive, negative L) *Counts[L] {
	c := new(Counts[L])
	for _, id := range s.index.order() {
		truth := c.id(s.index.labels[id])
		above, below := s.groups[id].split(threshold, s.Binning)
		if above > 0 {
			c.add(truth, c.id(positive), above)
		}
		if below > 0 {
			c.add(truth, c.id(negative), below)
		}
	}
	return c
}
