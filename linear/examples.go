package linear

import (
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/assay/assay/internal/text/deal"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/text/learn"
)

const maxClasses = 4096

// Label is what a text is labelled with: one class, or any number of them.
type Label interface{ string | []string }

// examples are checked rows to learn from. The corpus has no tokenizer yet.
type examples struct {
	learn.Corpus
	classes []string
}

func newExamples[L Label](texts []string, vectors [][]float32, labels []L) (*examples, error) {
	if len(texts) != len(labels) {
		return nil, unevenLabels.Err(len(texts), len(labels))
	}
	if len(texts) == 0 {
		return nil, noRows.Err()
	}
	if err := checkVectors(vectors, len(texts)); err != nil {
		return nil, err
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
	if err := checkClasses(classes, multilabel); err != nil {
		return nil, err
	}
	for id, class := range classes {
		if !utf8.ValidString(class) {
			return nil, labelNotUTF8.Err(strconv.Quote(class))
		}
		ids[class] = int32(id)
	}
	rows := make([][]int32, len(texts))
	for i, set := range sets {
		for _, class := range set {
			if !slices.Contains(rows[i], ids[class]) {
				rows[i] = append(rows[i], ids[class])
			}
		}
	}
	c := learn.Corpus{Texts: texts, Labels: rows, Classes: len(classes), Multilabel: multilabel, Vectors: vectors}
	return &examples{c, classes}, nil
}

func checkClasses(classes []string, multilabel bool) error {
	switch n := len(classes); {
	case n == 0:
		return noLabels.Err()
	case n == 1 && !multilabel:
		return oneClass.Err(classes[0])
	case n > maxClasses:
		return tooManyClasses.Err(n, maxClasses, classes)
	}
	return nil
}

func checkVectors(vectors [][]float32, texts int) error {
	switch {
	case vectors == nil:
		return nil
	case len(vectors) != texts:
		return unevenVectors.Err(texts, len(vectors))
	case len(vectors[0]) == 0:
		return emptyVectors.Err()
	}
	for i, vector := range vectors {
		if len(vector) != len(vectors[0]) {
			return raggedVectors.Err(i+1, len(vector), len(vectors[0]))
		}
		if err := checkFinite(vector); err != nil {
			return badVector.Err(i+1, err)
		}
	}
	return nil
}

// vector returns that of a row, or nil if there are none.
func (e *examples) vector(row int) []float32 {
	if e.Vectors == nil {
		return nil
	}
	return e.Vectors[row]
}

// deck readies the rows to be dealt into folds. Equal texts stay
// together, since a copy in training would make a held-out row look easy.
func (e *examples) deck() *deal.Rows {
	var deck deal.Rows
	var labels []string
	for row, text := range e.Texts {
		labels = labels[:0]
		for _, class := range e.Labels[row] {
			labels = append(labels, e.classes[class])
		}
		deck.Add(text, labels, "")
	}
	return &deck
}
