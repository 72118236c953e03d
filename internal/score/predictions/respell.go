package predictions

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Respelling makes one class of labels that two programs wrote differently.
// The zero value changes nothing.
type Respelling struct {
	to map[string]string
	// Told says what is respelled, if anything is.
	Told []notice.Notice
}

// Of returns the class of a label.
func (r Respelling) Of(l string) string { return cmp.Or(r.to[l], l) }

// All returns the distinct classes of labels, in order.
func (r Respelling) All(labels []string) []string {
	classes := make([]string, len(labels))
	for i, l := range labels {
		classes[i] = r.Of(l)
	}
	label.Sort(classes)
	return slices.Compact(classes)
}

// IsEmpty reports whether every label stays as it is.
func (r Respelling) IsEmpty() bool { return len(r.to) == 0 }

// Respell finds the labels that must mean a true class, given the distinct labels
// of the rows: true and false beside 1 and 0; and, where no prediction is a
// true class as it stands, LABEL_1 for 1, or POSITIVE for positive.
func Respell(truths, preds []string) Respelling {
	if r := respellBooleans(truths, preds); !r.IsEmpty() {
		return r
	}
	isTruth := make(map[string]bool, len(truths))
	for _, class := range truths {
		isTruth[class] = true
	}
	if len(truths) == 0 || slices.ContainsFunc(preds, func(class string) bool { return isTruth[class] }) {
		return Respelling{}
	}
	to, taken := map[string]string{}, map[string]bool{}
	matcher, areIDs := label.NewMatcher(truths), label.AllNumbers(truths)
	for _, written := range preds {
		class, found := matcher.Match(written)
		if number, isUnnamed := strings.CutPrefix(written, "LABEL_"); isUnnamed && areIDs {
			class, found = number, label.AllNumbers([]string{number})
		} else if len(truths) < 2 {
			found = false
		}
		if found && taken[class] {
			return Respelling{} // one model does not spell a class in two ways
		}
		if found {
			to[written], taken[class] = class, true
		}
	}
	// A few predictions may be of classes that no row has.
	if len(to) == 0 || 2*len(to) <= len(preds) {
		return Respelling{}
	}
	first := preds[slices.IndexFunc(preds, func(written string) bool { return to[written] != "" })]
	return Respelling{to, []notice.Notice{respelled.With(first, to[first])}}
}

// respellBooleans writes them as the truth does, or as numbers if it has both kinds.
func respellBooleans(truths, preds []string) Respelling {
	isWord := func(l string) bool { return l == "true" || l == "false" }
	isDigit := func(l string) bool { return l == "0" || l == "1" }
	all := slices.Concat(truths, preds)
	hasOthers := slices.ContainsFunc(all, func(l string) bool { return !table.IsIndicator(l) })
	if hasOthers || !slices.ContainsFunc(all, isWord) || !slices.ContainsFunc(all, isDigit) {
		return Respelling{}
	}
	to := map[string]string{"0": "false", "1": "true"}
	if slices.ContainsFunc(truths, isDigit) {
		to = map[string]string{"false": "0", "true": "1"}
	}
	return Respelling{to, []notice.Notice{booleansJoined.With()}}
}
