package linear

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/tokenize"
)

// Evidence is what one n-gram of a text says about a class.
type Evidence struct {
	// NGram is one to three tokens. In "not … good" any one token may stand between.
	NGram string `json:"ngram"`
	// Weight is what the n-gram adds to the log odds of the class: against the
	// likeliest other class or, in a multi-label model, against its absence.
	Weight float64 `json:"weight"`
}

// Explain returns the n-grams of text that m has weights for, from the one that
// speaks most for class to the one that speaks most against it. It returns nil
// for a class that m does not have.
func (m *Model) Explain(text, class string) []Evidence {
	chosen, rival := slices.Index(m.classes, class), -1
	if chosen < 0 {
		return nil
	}
	if !m.multilabel {
		others := m.Predict(text).Probabilities
		others[chosen] = -1
		rival = argmax(others)
	}
	scores := make([]float64, m.columns())
	m.score(scores, text)
	forChosen, forRival := m.shares(chosen, scores), m.shares(rival, scores)
	e := extractor{origins: map[uint32]origin{}}
	kind, places := m.Tokenizer().Kind, map[string]int{}
	var evidence []Evidence
	for _, part := range e.extract(m.tokenizer, text) {
		for _, key := range part.features {
			for _, feature := range m.index.features([]uint32{key}) {
				ngram := e.spell(e.origins[key], kind)
				if _, ok := places[ngram]; !ok {
					places[ngram], evidence = len(evidence), append(evidence, Evidence{NGram: ngram})
				}
				evidence[places[ngram]].Weight += float64(float64(part.value) * (forChosen(feature) - forRival(feature)))
			}
		}
	}
	slices.SortStableFunc(evidence, func(a, b Evidence) int { return cmp.Compare(b.Weight, a.Weight) })
	return evidence
}

// shares gives each feature's part in moving the log odds of a class, from where
// its bias alone puts them to where a text's scores do.
func (m *Model) shares(class int, scores []float64) func(feature uint32) float64 {
	column := class - int(m.classOf(0))
	if column < 0 || scores[column] == m.biases[column] {
		return func(uint32) float64 { return 0 }
	}
	from, to := m.biases[column], scores[column]
	scale := m.scales[column] * (m.calibration.logOdds(column, to) - m.calibration.logOdds(column, from)) / (to - from)
	return func(feature uint32) float64 {
		return scale * float64(weightAt(m.weights, int(feature)*len(scores)+column))
	}
}

// spell writes an n-gram, with spaces between words and none between characters.
func (e *extractor) spell(from origin, kind tokenize.Kind) string {
	var b strings.Builder
	for i := max(from.first, 1); i <= min(from.last, len(e.tokens)); i++ {
		token := e.tokens[i-1]
		if b.Len() > 0 && kind != tokenize.Chars && (kind != tokenize.Words || !isCharacter(token) && !isCharacter(e.tokens[i-2])) {
			b.WriteByte(' ')
		}
		if from.skip && i == from.first+1 {
			token = []byte("…")
		}
		b.Write(token)
	}
	return b.String()
}
