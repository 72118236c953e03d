package metrics

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

// Counts accumulates a confusion matrix. Its memory follows the cells in use.
// The zero value is ready to use. Methods that only read may run concurrently.
type Counts[L Label] struct {
	// ZeroDivision applies to values as they are read. It is not part of the state.
	ZeroDivision ZeroDivision

	index   index[L]
	classes []class // by id
	total   float64
}

// A class is a row of the matrix, and the sums of that row and of its column.
// The row's first cells are an array, which grows once enough others are in use.
type class struct {
	actual, predicted float64
	dense             []float64
	sparse            map[int32]float64
	diagonal          float64 // while dense does not reach it
}

// A Cell is the weight of the rows of class Truth that were predicted as Pred.
type Cell[L Label] struct {
	Truth, Pred L
	Weight      float64
}

// AddCell adds weight to one cell. Both labels are known from then on, even with no weight.
func (c *Counts[L]) AddCell(truth, pred L, weight float64) error {
	if !validWeight(weight) {
		return fmt.Errorf("the weight is %v: weights are finite and not negative", weight)
	}
	c.add(c.id(truth), c.id(pred), weight)
	return nil
}

func (c *Counts[L]) id(label L) int32 {
	id := c.index.id(label)
	c.classes = extend(c.classes, int(id)+1)
	return id
}

func (c *Counts[L]) add(truth, pred int32, weight float64) {
	row := &c.classes[truth]
	c.total += weight
	row.actual += weight
	c.classes[pred].predicted += weight
	switch {
	case int(pred) < len(row.dense):
		row.dense[pred] += weight
	case weight != 0:
		row.addOutside(truth, pred, weight, len(c.classes))
	}
}

// addOutside adds to a cell beyond the array of the row with this id.
func (row *class) addOutside(id, pred int32, weight float64, classes int) {
	const cellsPerEntry = 16 // an array may be this much longer than the map that it replaces
	switch {
	case classes-len(row.dense) <= cellsPerEntry*(len(row.sparse)+2):
		if int(id) >= len(row.dense) {
			row.dense = extend(row.dense, classes)
			row.dense[id] = row.diagonal
		}
		row.dense = extend(row.dense, classes)
		for p, w := range row.sparse {
			row.dense[p] = w
		}
		row.sparse, row.diagonal = nil, 0
		row.dense[pred] += weight
	case pred == id:
		row.diagonal += weight
	case row.sparse == nil:
		row.sparse = map[int32]float64{pred: weight}
	default:
		row.sparse[pred] += weight
	}
}

func (c *Counts[L]) at(truth, pred int32) float64 {
	switch row := &c.classes[truth]; {
	case int(pred) < len(row.dense):
		return row.dense[pred]
	case truth == pred:
		return row.diagonal
	default:
		return row.sparse[pred]
	}
}

// An entry is a cell in use within a row.
type entry struct {
	pred   int32
	weight float64
}

// entries appends to dst the cells in use in a row, in order of id.
func (c *Counts[L]) entries(dst []entry, truth int32) []entry {
	row := &c.classes[truth]
	for p, w := range row.dense {
		if w != 0 {
			dst = append(dst, entry{int32(p), w})
		}
	}
	start := len(dst)
	if row.diagonal != 0 {
		dst = append(dst, entry{truth, row.diagonal})
	}
	for p, w := range row.sparse {
		dst = append(dst, entry{p, w})
	}
	slices.SortFunc(dst[start:], byPred)
	return dst
}

func byPred(a, b entry) int { return cmp.Compare(a.pred, b.pred) }

// sortedRows yields each row's position among the sorted labels, and its cells
// in use, by such positions. The slice is reused.
func (c *Counts[L]) sortedRows() iter.Seq2[int, []entry] {
	return func(yield func(int, []entry) bool) {
		order := c.index.order()
		position := make([]int32, len(order))
		for i, id := range order {
			position[id] = int32(i)
		}
		var row []entry
		for i, id := range order {
			row = c.entries(row[:0], id)
			for j := range row {
				row[j].pred = position[row[j].pred]
			}
			slices.SortFunc(row, byPred)
			if !yield(i, row) {
				return
			}
		}
	}
}

// Cells yields the cells that have weight, sorted by truth and then prediction.
func (c *Counts[L]) Cells() iter.Seq[Cell[L]] {
	return func(yield func(Cell[L]) bool) {
		labels := c.Labels()
		for i, row := range c.sortedRows() {
			for _, e := range row {
				if !yield(Cell[L]{labels[i], labels[e.pred], e.weight}) {
					return
				}
			}
		}
	}
}

// Merge adds the rows of other, which is left as it is.
func (c *Counts[L]) Merge(other *Counts[L]) {
	mergeCounts(c, other, func(label L) L { return label })
}

// Relabel returns c with each label replaced by rename's result. Classes that
// get the same label become one.
func Relabel[L, M Label](c *Counts[L], rename func(L) M) *Counts[M] {
	renamed := &Counts[M]{ZeroDivision: c.ZeroDivision}
	mergeCounts(renamed, c, rename)
	return renamed
}

func mergeCounts[L, M Label](dst *Counts[M], src *Counts[L], rename func(L) M) {
	ids := make([]int32, len(src.classes))
	for i, label := range src.index.labels {
		ids[i] = dst.id(rename(label))
	}
	var row []entry
	for truth := range ids {
		row = src.entries(row[:0], int32(truth))
		for _, e := range row {
			dst.add(ids[truth], ids[e.pred], e.weight)
		}
	}
}

// Reset forgets the rows. It keeps the labels, and the memory.
func (c *Counts[L]) Reset() {
	for i := range c.classes {
		row := &c.classes[i]
		clear(row.dense)
		clear(row.sparse)
		row.actual, row.predicted, row.diagonal = 0, 0, 0
	}
	c.total = 0
}

// Labels lists, sorted, every label that occurs as a truth or as a prediction.
func (c *Counts[L]) Labels() []L { return sortedLabels(c.index.labels) }

// Total is the weight of all rows: without weights, their number.
func (c *Counts[L]) Total() float64 { return c.total }

// At is the weight of one cell.
func (c *Counts[L]) At(truth, pred L) float64 {
	t, hasTruth := c.index.ids[truth]
	p, hasPred := c.index.ids[pred]
	if !hasTruth || !hasPred {
		return 0
	}
	return c.at(t, p)
}

// Class sets one class against the rest, in constant time. The class need not occur.
func (c *Counts[L]) Class(label L) Outcomes {
	id, ok := c.index.ids[label]
	if !ok {
		return Outcomes{TN: c.total, ZeroDivision: c.ZeroDivision}
	}
	row, hits := &c.classes[id], c.at(id, id)
	o := Outcomes{TP: hits, FP: row.predicted - hits, FN: row.actual - hits, ZeroDivision: c.ZeroDivision}
	if len(c.classes) > 4 {
		o.TN = max(0, c.total-row.actual-o.FP)
		return o
	}
	// With few classes there may well be no true negatives, and the rounding
	// of a difference of weights must not invent some.
	for t := range int32(len(c.classes)) {
		for p := range int32(len(c.classes)) {
			if t != id && p != id {
				o.TN += c.at(t, p)
			}
		}
	}
	return o
}

// Binary is Class for a task with two classes. It refuses more, and two of which neither is positive.
func (c *Counts[L]) Binary(positive L) (Outcomes, error) { return c.Classes().Binary(positive) }

// Classes breaks the counts down by the given classes, in that order, or by all
// Labels if none is given. Rows of other classes still count as errors of these.
func (c *Counts[L]) Classes(labels ...L) Breakdown[L] {
	b := Breakdown[L]{Labels: slices.Clone(labels), policy: c.ZeroDivision, complete: true, allWrong: true}
	for id := int32(0); int(id) < len(c.classes) && b.allWrong; id++ {
		b.allWrong = c.at(id, id) == 0
	}
	if len(labels) == 0 {
		b.Labels = c.Labels()
	} else {
		b.complete = c.index.coveredBy(labels)
	}
	b.Outcomes = make([]Outcomes, len(b.Labels))
	for i, label := range b.Labels {
		b.Outcomes[i] = c.Class(label)
	}
	return b
}

// Precision averages precision over all classes. It is NaN for Samples.
func (c *Counts[L]) Precision(average Average) float64 { return c.Classes().Precision(average) }

// Recall averages recall over all classes. It is NaN for Samples.
func (c *Counts[L]) Recall(average Average) float64 { return c.Classes().Recall(average) }

// F1 averages F1 over all classes. It is NaN for Samples.
func (c *Counts[L]) F1(average Average) float64 { return c.Classes().F1(average) }

// Undefined lists the classes for which rate is 0/0.
func (c *Counts[L]) Undefined(rate Rate) []L { return c.Classes().Undefined(rate) }
