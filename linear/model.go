package linear

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/text/learn"
	"github.com/assay/assay/rule"
	"github.com/assay/assay/tokenize"
)

// A Model classifies texts. It comes from [Train] or [Load], never changes,
// and is safe for concurrent use.
type Model struct {
	classes []string
	names   map[string]string
	cuts    []float64 // for each class of a multi-label model that has learnt them
	learnt  *learn.Model
	decider *rule.Decider
}

// A Prediction is a model's answer for one text.
type Prediction struct {
	// Label is the likeliest class, and Probability is its probability.
	Label       string  `json:"label"`
	Probability float64 `json:"probability"`
	// Labels holds the classes of a multi-label model whose probabilities reach
	// their cuts in [Model.Rule], which may be none. It is nil for other models.
	Labels []string `json:"labels,omitzero"`
	// Probabilities are in the order of [Model.Classes]. They sum to 1 unless
	// the model is multi-label.
	Probabilities []float64 `json:"probabilities"`
}

func newModel(classes []string, cuts []float64, learnt *learn.Model) (m *Model, err error) {
	m = &Model{classes: classes, cuts: cuts, learnt: learnt}
	if learnt.Multilabel {
		m.decider, err = m.Rule().Bind(classes)
	}
	return m, err
}

// Classes returns the labels that m knows: by value if all are numbers, else by code point.
func (m *Model) Classes() []string { return slices.Clone(m.classes) }

// Multilabel reports whether m was trained on sets of labels.
func (m *Model) Multilabel() bool { return m.learnt != nil && m.learnt.Multilabel }

// Tokenizer describes how m splits a text.
func (m *Model) Tokenizer() tokenize.Config {
	if m.learnt == nil {
		return tokenize.Config{}
	}
	return m.learnt.Tokenizer.Config()
}

func (m *Model) header() learn.Header {
	if m.learnt == nil {
		return learn.Header{}
	}
	return m.learnt.Header()
}

// Features is the number of hashed n-grams that m has weights for.
func (m *Model) Features() int { return m.header().Features }

// VectorWidth is the length of the vector that m needs with each text, or 0 if it needs none.
func (m *Model) VectorWidth() int { return m.header().VectorWidth }

// Rule says how m turns probabilities into labels. A multi-label model has a cut for each
// class, chosen for F1 on held-out rows. It keeps 0.5 for all if it is balanced, had
// only a few dozen rows, or is of format version 1.
func (m *Model) Rule() *rule.Rule {
	r := &rule.Rule{Classes: m.Classes(), Multilabel: m.Multilabel()}
	if m.cuts != nil {
		r.Cuts = make(map[string]float64, len(m.cuts))
		for class, cut := range m.cuts {
			r.Cuts[m.classes[class]] = cut
		}
	}
	return r
}

// Names returns what [Model.WithNames] gave m, or nil.
func (m *Model) Names() map[string]string { return maps.Clone(m.names) }

// WithNames returns a model that also carries the table by which the ids in its training corpus
// became its classes, so that a test corpus can be read alike. The predictions stay the same.
func (m *Model) WithNames(names map[string]string) *Model {
	named := *m
	named.names = maps.Clone(names)
	return &named
}

// Predict classifies a text. One that is empty, or has no n-gram that m knows,
// gets the answer of the model's biases alone. The zero Model predicts nothing.
// Predict panics if m needs vectors: see [Model.PredictWithVector].
func (m *Model) Predict(text string) Prediction {
	p, err := m.PredictWithVector(text, nil)
	if err != nil {
		panic("linear: this model needs a vector with each text: call PredictWithVector")
	}
	return p
}

// PredictWithVector classifies a text with its vector, which must be finite and
// have [Model.VectorWidth] numbers, from the embedding model that training used.
func (m *Model) PredictWithVector(text string, vector []float32) (Prediction, error) {
	if err := m.checkVector(vector); err != nil || m.learnt == nil {
		return Prediction{}, err
	}
	p := Prediction{Probabilities: m.learnt.Probabilities(text, vector)}
	best := rule.Argmax(p.Probabilities)
	p.Label, p.Probability = m.classes[best], p.Probabilities[best]
	if m.Multilabel() {
		p.Labels = []string{}
		for _, class := range m.decider.ApplyLabels(nil, p.Probabilities) {
			p.Labels = append(p.Labels, m.classes[class])
		}
	}
	return p, nil
}

// Remoteness is how far a vector lies from the centre of those that m was trained on, as a multiple
// of their own typical distance. Far from 1 on average, it tells of another embedding model or scaling.
// It is NaN for a vector that m does not take.
func (m *Model) Remoteness(vector []float32) float64 {
	if len(vector) == 0 || len(vector) != m.VectorWidth() {
		return math.NaN()
	}
	return m.learnt.Remoteness(vector)
}

func (m *Model) checkVector(vector []float32) error {
	switch width := m.VectorWidth(); {
	case len(vector) == width:
		return checkFinite(vector)
	case len(vector) == 0:
		return needsVectors.Err(width)
	case width == 0:
		return takesNoVectors.Err()
	default:
		return wrongWidth.Err(width, len(vector))
	}
}

func checkFinite(vector []float32) error {
	for i, x := range vector {
		if !(x >= -math.MaxFloat32 && x <= math.MaxFloat32) {
			return notFinite.Err(i+1, strconv.FormatFloat(float64(x), 'g', -1, 32))
		}
	}
	return nil
}
