package learn

import (
	"math/rand/v2"
	"slices"
)

// An Outcome says what a model predicts.
type Outcome struct {
	Classes    int
	Multilabel bool
}

// binary reports whether one score, that of the second class, decides between two.
func (o Outcome) binary() bool { return !o.Multilabel && o.Classes == 2 }

// exclusive reports whether the probabilities of the columns sum to 1.
func (o Outcome) exclusive() bool { return !o.Multilabel && !o.binary() }

// columns is the number of scores that a text gets.
func (o Outcome) columns() int {
	if o.binary() {
		return 1
	}
	return o.Classes
}

// classOf returns the class whose score is in a column.
func (o Outcome) classOf(column int) int32 { return int32(o.Classes - o.columns() + column) }

// targets are the labels of the training rows.
type targets struct {
	Outcome
	rows     [][]int32
	members  [][]int32 // the rows of each class
	balanced bool
}

func newTargets(o Outcome, rows [][]int32, balanced bool) *targets {
	t := &targets{o, rows, make([][]int32, o.Classes), balanced}
	for row, classes := range rows {
		for _, class := range classes {
			t.members[class] = append(t.members[class], int32(row))
		}
	}
	return t
}

func (t *targets) has(row, class int32) bool { return slices.Contains(t.rows[row], class) }

// weightOf is the weight of a row in the task of telling class from the rest.
// Balanced weights make all classes count alike, and average 1.
func (t *targets) weightOf(row, class int32) float64 {
	rows := float64(len(t.rows))
	switch {
	case !t.balanced:
		return 1
	case !t.Multilabel:
		return rows / float64(t.Classes*len(t.members[t.rows[row][0]]))
	case t.has(row, class):
		return rows / float64(2*len(t.members[class]))
	}
	return rows / float64(2*(len(t.rows)-len(t.members[class])))
}

// shuffle depends only on PCG's output, which no release of Go may change.
func shuffle(random *rand.PCG, rows []int32) {
	for i := len(rows) - 1; i > 0; i-- {
		j := random.Uint64() >> 32 * uint64(i+1) >> 32
		rows[i], rows[j] = rows[j], rows[i]
	}
}
