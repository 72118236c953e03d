package linear

import (
	"slices"
	"sync"

	"github.com/assay/assay/tokenize"
)

// A Model classifies texts. It comes from [Train] or [Load], never changes,
// and is safe for concurrent use.
type Model struct {
	outcome
	tokenizer *tokenize.Tokenizer
	ngrams    int
	index     *index
	weights   []int16   // the columns of a feature are together
	scales    []float64 // from a column's weights to log odds
	biases    []float64
}

// A Prediction is a model's answer for one text.
type Prediction struct {
	// Label is the likeliest class, and Probability is its probability.
	Label       string  `json:"label"`
	Probability float64 `json:"probability"`
	// Labels holds the classes to which a multi-label model gives a probability
	// of 0.5 or more, which may be none. It is nil for other models.
	Labels []string `json:"labels,omitzero"`
	// Probabilities are in the order of [Model.Classes]. They sum to 1 unless
	// the model is multi-label.
	Probabilities []float64 `json:"probabilities"`
}

// Classes returns the labels that m knows: by value if all are numbers, else by code point.
func (m *Model) Classes() []string { return slices.Clone(m.classes) }

// Multilabel reports whether m was trained on sets of labels.
func (m *Model) Multilabel() bool { return m.multilabel }

// Tokenizer describes how m splits a text.
func (m *Model) Tokenizer() tokenize.Config { return m.tokenizer.Config() }

// Features is the number of hashed n-grams that m has weights for.
func (m *Model) Features() int { return m.index.size }

var extractors = sync.Pool{New: func() any { return new(extractor) }}

// Predict classifies a text. One that is empty, or has no n-gram that m knows,
// gets the answer of the model's biases alone.
func (m *Model) Predict(text string) Prediction {
	e := extractors.Get().(*extractor)
	defer extractors.Put(e)
	keys := e.extract(m.tokenizer, m.ngrams, text)
	value := float64(valueOf(len(keys)))

	p := Prediction{Probabilities: make([]float64, len(m.classes))}
	odds := p.Probabilities[m.classOf(0):]
	for _, feature := range m.index.features(keys) {
		for column, weight := range m.weights[int(feature)*len(odds):][:len(odds)] {
			odds[column] += float64(weight)
		}
	}
	for column, sum := range odds {
		odds[column] = float64(sum*value*m.scales[column]) + m.biases[column]
	}
	if m.binary() {
		softmax(p.Probabilities) // against 0 for the first class
	} else {
		m.toProbabilities(odds)
	}

	best := argmax(p.Probabilities)
	p.Label, p.Probability = m.classes[best], p.Probabilities[best]
	if m.multilabel {
		p.Labels = []string{}
		for class, probability := range p.Probabilities {
			if probability >= 0.5 {
				p.Labels = append(p.Labels, m.classes[class])
			}
		}
	}
	return p
}
