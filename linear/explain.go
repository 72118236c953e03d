package linear

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/tokenize"
)

// Evidence is what one n-gram of a text says about a class.
type Evidence struct {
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
	e := extractors.Get().(*extractor)
	defer extractors.Put(e)
	keys := e.extract(m.tokenizer, m.ngrams, text)
	value, kind := float64(valueOf(len(keys))), m.Tokenizer().Kind

	var evidence []Evidence
	for start := range e.hashes {
		var ngram uint64
		for end := start; end < min(start+m.ngrams, len(e.hashes)); end++ {
			// The keys are in this same order, without their repeats.
			if ngram = extend(ngram, e.hashes[end]); len(keys) == 0 || keyOf(ngram) != keys[0] {
				continue
			}
			for _, feature := range m.index.features(keys[:1]) {
				weight := value * (m.weight(feature, chosen) - m.weight(feature, rival))
				evidence = append(evidence, Evidence{join(e.tokens[start:end+1], kind), weight})
			}
			keys = keys[1:]
		}
	}
	slices.SortStableFunc(evidence, func(a, b Evidence) int { return cmp.Compare(b.Weight, a.Weight) })
	return evidence
}

// weight is a feature's weight for a class, and 0 for one without a column.
func (m *Model) weight(feature uint32, class int) float64 {
	column := class - int(m.classOf(0))
	if column < 0 {
		return 0
	}
	return float64(float64(m.weights[int(feature)*m.columns()+column]) * m.scales[column])
}

// join writes tokens with spaces between words, and none between characters.
func join(tokens [][]byte, kind tokenize.Kind) string {
	const firstCJK = 0x2e80
	var b strings.Builder
	for i, token := range tokens {
		if r, _ := utf8.DecodeRune(token); i > 0 && kind != tokenize.Chars && (r < firstCJK || kind != tokenize.Words) {
			b.WriteByte(' ')
		}
		b.Write(token)
	}
	return b.String()
}
