package metrics

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Multilabel accumulates rows that each have a set of true labels and a set of
// predicted ones. Its memory follows the number of labels, not of rows.
// The zero value is ready to use. Methods that only read may run concurrently.
type Multilabel[L Label] struct {
	// Only, unless empty, is the labels to score, in order, whether they occur
	// or not. Others are passed over. It is set before the first row is added.
	Only []L
	// ZeroDivision applies to values as they are read. It is not part of the state.
	ZeroDivision ZeroDivision

	index  index[L]
	labels []labelSums // by id
	shapes map[shape]float64
	total  float64
}

// labelSums is the weight of the rows where a label is true, predicted, and both.
type labelSums struct{ actual, predicted, hits float64 }

// A shape is how many of one row's labels were right, wrongly added and missed.
type shape struct{ tp, fp, fn int32 }

// TallySets counts multi-label rows, scoring only the given labels if there are
// any. Weights may be nil. It refuses slices that are empty or of unequal length.
func TallySets[L Label](truth, pred [][]L, weights []float64, only ...L) (*Multilabel[L], error) {
	m := &Multilabel[L]{Only: slices.Clone(only)}
	if err := m.Add(truth, pred, weights); err != nil {
		return nil, err
	}
	if m.total == 0 {
		return nil, ErrEmpty
	}
	return m, nil
}

// start numbers the labels of Only.
func (m *Multilabel[L]) start() (err error) {
	if m.shapes != nil {
		return nil
	}
	if m.index, err = newIndex(m.Only); err != nil {
		return err
	}
	m.labels, m.shapes = make([]labelSums, len(m.Only)), map[shape]float64{}
	return nil
}

// Add counts a batch of rows, which may be empty, as may a row's sets. A label
// that is in a set twice counts once. Weights may be nil.
func (m *Multilabel[L]) Add(truth, pred [][]L, weights []float64) error {
	if err := checkRows(len(truth), len(pred), "predictions", weights); err != nil {
		return err
	}
	if err := m.start(); err != nil {
		return err
	}
	var ts, ps []int32
	for i := range truth {
		ts, ps = m.encode(ts[:0], truth[i]), m.encode(ps[:0], pred[i])
		m.addRow(ts, ps, weightAt(weights, i))
	}
	return nil
}

// encode appends the ids of a set, sorted.
func (m *Multilabel[L]) encode(ids []int32, set []L) []int32 {
	for _, label := range set {
		if id, ok := m.index.ids[label]; ok {
			ids = append(ids, id)
		} else if len(m.Only) == 0 {
			ids = append(ids, m.id(label))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (m *Multilabel[L]) id(label L) int32 {
	id := m.index.id(label)
	m.labels = extend(m.labels, int(id)+1)
	return id
}

func (m *Multilabel[L]) addRow(truth, pred []int32, weight float64) {
	if weight == 0 {
		return
	}
	var hits int32
	rest := pred
	for _, id := range truth {
		m.labels[id].actual += weight
		for len(rest) > 0 && rest[0] < id {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0] == id {
			m.labels[id].hits += weight
			hits++
		}
	}
	for _, id := range pred {
		m.labels[id].predicted += weight
	}
	m.shapes[shape{hits, int32(len(pred)) - hits, int32(len(truth)) - hits}] += weight
	m.total += weight
}

// Merge adds the rows of other, which must have the same Only.
func (m *Multilabel[L]) Merge(other *Multilabel[L]) error {
	if !slices.Equal(m.Only, other.Only) {
		return fmt.Errorf("counts of the labels (%s) cannot be merged with counts of the labels (%s)", list(m.Only), list(other.Only))
	}
	return mergeMultilabel(m, other, func(label L) L { return label })
}

// RelabelMultilabel returns m with each label replaced by rename's result. It
// refuses to give two labels the same name, since their rows may overlap.
func RelabelMultilabel[L, M Label](m *Multilabel[L], rename func(L) M) (*Multilabel[M], error) {
	renamed := &Multilabel[M]{ZeroDivision: m.ZeroDivision}
	for _, label := range m.Only {
		renamed.Only = append(renamed.Only, rename(label))
	}
	if err := mergeMultilabel(renamed, m, rename); err != nil {
		return nil, err
	}
	if len(renamed.labels) < len(m.labels) {
		return nil, errors.New("two labels of multi-label rows cannot become one after they were counted")
	}
	return renamed, nil
}

func mergeMultilabel[L, M Label](dst *Multilabel[M], src *Multilabel[L], rename func(L) M) error {
	if err := dst.start(); err != nil {
		return err
	}
	for i, from := range src.labels {
		id := dst.id(rename(src.index.labels[i]))
		to := &dst.labels[id]
		*to = labelSums{to.actual + from.actual, to.predicted + from.predicted, to.hits + from.hits}
	}
	for s, weight := range src.shapes {
		dst.shapes[s] += weight
	}
	dst.total += src.total
	return nil
}

// Labels is Only, or else every label that occurs, sorted.
func (m *Multilabel[L]) Labels() []L {
	if len(m.Only) > 0 {
		return slices.Clone(m.Only)
	}
	return sortedLabels(m.index.labels)
}

// Total is the weight of all rows: without weights, their number.
func (m *Multilabel[L]) Total() float64 { return m.total }

// Class is the Outcomes of one label, which need not occur.
func (m *Multilabel[L]) Class(label L) Outcomes {
	var o Outcomes
	if id, ok := m.index.ids[label]; ok {
		sums := m.labels[id]
		o = Outcomes{TP: sums.hits, FP: sums.predicted - sums.hits, FN: sums.actual - sums.hits}
	}
	o.TN, o.ZeroDivision = m.total-o.TP-o.FP-o.FN, m.ZeroDivision
	if o.TN < m.total*0x1p-46 { // only the rounding of weights
		o.TN = 0
	}
	return o
}

// Classes breaks the counts down by the given labels, in that order, or by all
// Labels if none is given. The Samples average needs all of them.
func (m *Multilabel[L]) Classes(labels ...L) Breakdown[L] {
	b := Breakdown[L]{Labels: slices.Clone(labels), policy: m.ZeroDivision, multilabel: true}
	if len(labels) == 0 {
		b.Labels = m.Labels()
	}
	for _, label := range b.Labels {
		b.Outcomes = append(b.Outcomes, m.Class(label))
	}
	if b.complete = m.index.coveredBy(b.Labels); b.complete {
		for _, s := range m.sortedShapes() {
			o := Outcomes{TP: float64(s.tp), FP: float64(s.fp), FN: float64(s.fn), ZeroDivision: m.ZeroDivision}
			o.TN = float64(len(b.Labels)) - o.TP - o.FP - o.FN
			b.rows = append(b.rows, weightedOutcomes{o, m.shapes[s]})
		}
	}
	return b
}

func (m *Multilabel[L]) sortedShapes() []shape {
	return slices.SortedFunc(maps.Keys(m.shapes), func(a, b shape) int {
		return cmp.Or(cmp.Compare(a.tp, b.tp), cmp.Compare(a.fp, b.fp), cmp.Compare(a.fn, b.fn))
	})
}

// Correct is the weight of the rows whose predicted set equals the true one.
func (m *Multilabel[L]) Correct() float64 {
	correct := 0.0
	for _, s := range m.sortedShapes() {
		if s.fp+s.fn == 0 {
			correct += m.shapes[s]
		}
	}
	return min(correct, m.total)
}

// Accuracy is subset accuracy: the share of rows that are wholly right.
func (m *Multilabel[L]) Accuracy() float64 { return m.Correct() / m.total }

// Wrong is the weight of the rows with any label wrong.
func (m *Multilabel[L]) Wrong() float64 { return m.total - m.Correct() }

// ErrorRate is the zero-one loss: 1 − subset accuracy.
func (m *Multilabel[L]) ErrorRate() float64 { return m.Wrong() / m.total }

// HammingLoss is the share of wrong decisions, of which a row has one for each of Labels.
func (m *Multilabel[L]) HammingLoss() float64 {
	b := m.Classes()
	o := b.Pooled()
	return (o.FP + o.FN) / (m.total * float64(len(b.Labels)))
}

// LabelSets turns rows of indicators into sets of column numbers, from 0. If
// columns are given, the others are left out. It refuses rows of unequal length,
// and a column that they lack.
func LabelSets(indicators [][]bool, columns ...int) ([][]int, error) {
	if len(indicators) == 0 {
		return nil, nil
	}
	width := len(indicators[0])
	wanted := make([]bool, width)
	for _, column := range columns {
		if column < 0 || column >= width {
			return nil, fmt.Errorf("there is no column %d: the columns are 0 to %d", column, width-1)
		}
		wanted[column] = true
	}
	sets := make([][]int, len(indicators))
	for i, row := range indicators {
		if len(row) != width {
			return nil, fmt.Errorf("the row at index %d has %d indicators, and the first has %d", i, len(row), width)
		}
		for column, on := range row {
			if on && (wanted[column] || len(columns) == 0) {
				sets[i] = append(sets[i], column)
			}
		}
	}
	return sets, nil
}
