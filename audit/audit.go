// Package audit looks for what makes a corpus misleading: near-copies within and
// between corpora, labels that are probably wrong, shortcuts that give a class
// away, and a shift from one corpus to the next.
//
// It needs no model and no settings. The same rows and seed give the same
// [Report] on any number of cores.
package audit

import (
	"cmp"
	"slices"
	"strings"
)

// Suspects returns the flagged rows, the most suspect first.
func (r *Report) Suspects() []Verdict {
	var flagged []Verdict
	for _, v := range r.Labels {
		if v.Flagged {
			flagged = append(flagged, v)
		}
	}
	slices.SortStableFunc(flagged, func(a, b Verdict) int { return cmp.Compare(b.Suspicion, a.Suspicion) })
	return flagged
}

// Copied returns the rows that have an earlier copy, in order.
func (r *Report) Copied() []Copy {
	var copied []Copy
	for _, group := range r.Copies {
		for _, c := range group.Rows {
			if c.Of != nil {
				copied = append(copied, c)
			}
		}
	}
	slices.SortFunc(copied, func(a, b Copy) int { return cmp.Or(a.Corpus-b.Corpus, a.Row-b.Row) })
	return copied
}

// opening copies up to so many characters from the start of a text.
func opening(text string, characters int) string {
	for at := range text {
		if characters == 0 {
			return text[:at] + "…"
		}
		characters--
	}
	return strings.Clone(text)
}
