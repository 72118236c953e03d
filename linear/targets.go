package linear

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/assay/assay/internal/text/label"
)

const maxClasses = 4096

// Label is what a text is labelled with: one class, or any number of them.
type Label interface{ string | []string }

// An outcome says what a model predicts.
type outcome struct {
	classes    []string
	multilabel bool
}

// binary reports whether one score, that of the second class, decides between two.
func (o outcome) binary() bool { return !o.multilabel && len(o.classes) == 2 }

// columns is the number of scores that a text gets.
func (o outcome) columns() int {
	if o.binary() {
		return 1
	}
	return len(o.classes)
}

// classOf returns the class whose score is in a column.
func (o outcome) classOf(column int) int32 { return int32(len(o.classes) - o.columns() + column) }

// targets are the labels of the training rows, as positions in classes.
type targets struct {
	outcome
	rows  [][]int32
	sizes []int // the rows of each class
}

func newTargets[L Label](texts int, labels []L) (*targets, error) {
	if texts != len(labels) {
		return nil, fmt.Errorf("there are %d texts and %d labels", texts, len(labels))
	}
	if texts == 0 {
		return nil, errors.New("there are no rows to train on")
	}
	sets, multilabel := any(labels).([][]string)
	if singles, ok := any(labels).([]string); ok {
		sets = make([][]string, len(singles))
		for i := range singles {
			sets[i] = singles[i : i+1]
		}
	}
	ids := map[string]int32{}
	for _, set := range sets {
		for _, class := range set {
			ids[class] = 0
		}
	}
	classes := slices.Collect(maps.Keys(ids))
	label.Sort(classes)
	if err := (outcome{classes, multilabel}).check(); err != nil {
		return nil, err
	}
	for id, class := range classes {
		if !utf8.ValidString(class) {
			return nil, fmt.Errorf("the label %q is not UTF-8", class)
		}
		ids[class] = int32(id)
	}
	t := &targets{outcome{classes, multilabel}, make([][]int32, texts), make([]int, len(classes))}
	for i, set := range sets {
		for _, class := range set {
			if id := ids[class]; !slices.Contains(t.rows[i], id) {
				t.rows[i] = append(t.rows[i], id)
				t.sizes[id]++
			}
		}
	}
	return t, nil
}

func (o outcome) check() error {
	switch n := len(o.classes); {
	case n == 0:
		return errors.New("no row has a label")
	case n == 1 && !o.multilabel:
		return fmt.Errorf("every row has the label %q, and a classifier needs at least two classes", o.classes[0])
	case n > maxClasses:
		return fmt.Errorf("there are %d classes, and the baseline takes up to %d. Are these the labels: %s", n, maxClasses, label.List(o.classes))
	}
	return nil
}

func (t *targets) has(row int, class int32) bool { return slices.Contains(t.rows[row], class) }

// balance is the weight of a row, in the task of telling class from the rest,
// that makes all classes count alike. The weights of the rows average 1.
func (t *targets) balance(row int, class int32) float64 {
	rows := float64(len(t.rows))
	switch {
	case !t.multilabel:
		return rows / float64(len(t.classes)*t.sizes[t.rows[row][0]])
	case t.has(row, class):
		return rows / float64(2*t.sizes[class])
	}
	return rows / float64(2*(len(t.rows)-t.sizes[class]))
}

// folds deals the rows into k folds, each class evenly. A row with several
// labels goes by its rarest. Rows with equal texts stay together, since a copy
// in training would make a held-out row look easy.
func (t *targets) folds(texts []string, k int, seed uint64) []int {
	strata := make([][]int, len(t.classes)+1) // the last is for rows without a label
	first, original := make(map[string]int, len(texts)), make([]int, len(texts))
	for i, text := range texts {
		if earlier, ok := first[text]; ok {
			original[i] = earlier
			continue
		}
		first[text], original[i] = i, i
		stratum := len(t.classes)
		if len(t.rows[i]) > 0 {
			stratum = int(slices.MinFunc(t.rows[i], func(a, b int32) int { return t.sizes[a] - t.sizes[b] }))
		}
		strata[stratum] = append(strata[stratum], i)
	}
	folds, dealt, random := make([]int, len(texts)), 0, rand.NewPCG(seed, 0)
	for _, rows := range strata {
		shuffle(random, rows)
		for _, row := range rows {
			folds[row] = dealt % k
			dealt++
		}
	}
	for i := range folds {
		folds[i] = folds[original[i]]
	}
	return folds
}

// shuffle depends only on PCG's output, which no release of Go may change.
func shuffle(random *rand.PCG, rows []int) {
	for i := len(rows) - 1; i > 0; i-- {
		j := random.Uint64() >> 32 * uint64(i+1) >> 32
		rows[i], rows[j] = rows[j], rows[i]
	}
}
