package linear

import (
	"cmp"
	"slices"
)

// Evidence is what one n-gram of a text says about a class.
type Evidence struct {
	// NGram is one to three tokens. In "not … good" other tokens stand between. What a
	// word's letters say counts as the word's. The text's vector has the NGram "(vector)".
	NGram string `json:"ngram"`
	// Weight is what the n-gram adds to the log odds of the class: against the
	// likeliest other class or, in a multi-label model, against its absence.
	Weight float64 `json:"weight"`
}

// Explain returns the n-grams of text that m has weights for, from the one that
// speaks most for class to the one that speaks most against it. It returns nil
// for a class that m does not have, and panics if m needs vectors.
func (m *Model) Explain(text, class string) []Evidence {
	evidence, err := m.ExplainWithVector(text, nil, class)
	if err != nil {
		panic("linear: this model needs a vector with each text: call ExplainWithVector")
	}
	return evidence
}

// ExplainWithVector is [Model.Explain] for a text with its vector.
func (m *Model) ExplainWithVector(text string, vector []float32, class string) ([]Evidence, error) {
	chosen := slices.Index(m.classes, class)
	if err := m.checkVector(vector); err != nil || chosen < 0 {
		return nil, err
	}
	var evidence []Evidence
	places := map[string]int{}
	ofVector := m.learnt.Explain(text, vector, chosen, func(ngram string, weight float64) {
		if _, ok := places[ngram]; !ok {
			places[ngram], evidence = len(evidence), append(evidence, Evidence{NGram: ngram})
		}
		evidence[places[ngram]].Weight += weight
	})
	if len(vector) > 0 {
		evidence = append(evidence, Evidence{"(vector)", ofVector})
	}
	slices.SortStableFunc(evidence, func(a, b Evidence) int { return cmp.Compare(b.Weight, a.Weight) })
	return evidence, nil
}
