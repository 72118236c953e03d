package linear

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/assay/assay/tokenize"
)

// A Model classifies texts. It comes from [Train] or [Load], never changes,
// and is safe for concurrent use.
type Model struct {
	outcome
	tokenizer   *tokenize.Tokenizer
	index       *index
	weights     []byte    // little-endian int16, as in the file; the columns of a feature are together
	scales      []float64 // from a column's weights to its score
	biases      []float64
	calibration calibration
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
func (m *Model) Tokenizer() tokenize.Config {
	if m.tokenizer == nil {
		return tokenize.Config{}
	}
	return m.tokenizer.Config()
}

// Features is the number of hashed n-grams that m has weights for.
func (m *Model) Features() int { return m.index.size }

// Predict classifies a text. One that is empty, or has no n-gram that m knows,
// gets the answer of the model's biases alone. The zero Model predicts nothing.
func (m *Model) Predict(text string) Prediction {
	if len(m.classes) == 0 {
		return Prediction{}
	}
	p := Prediction{Probabilities: make([]float64, len(m.classes))}
	odds := p.Probabilities[m.classOf(0):]
	m.score(odds, text)
	for column, score := range odds {
		odds[column] = m.calibration.logOdds(column, score)
	}
	if m.binary() {
		p.Probabilities[0] = sigmoid(-odds[0])
	}
	m.toProbabilities(odds)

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

func weightAt(weights []byte, i int) int16 {
	return int16(binary.LittleEndian.Uint16(weights[2*i : 2*i+2]))
}

var extractors = sync.Pool{New: func() any { return new(extractor) }}

// score fills scores with a value for each column.
func (m *Model) score(scores []float64, text string) {
	e := extractors.Get().(*extractor)
	defer extractors.Put(e)
	copy(scores, m.biases)
	for _, part := range e.extract(m.tokenizer, text) {
		features := m.index.features(part.features)
		for column := range scores { // outermost, so that the first column's cache misses overlap
			sum := int64(0)
			for _, feature := range features {
				sum += int64(weightAt(m.weights, int(feature)*len(scores)+column))
			}
			scores[column] += float64(float64(sum) * float64(part.value) * m.scales[column])
		}
	}
}
