package label

import (
	"cmp"
	"slices"
	"strings"
)

// customary are the pairs of classes of which everyone takes the second as positive.
var customary = [][2]string{{"0", "1"}, {"-1", "1"}, {"false", "true"}, {"no", "yes"}, {"neg", "pos"}, {"negative", "positive"}}

// Customary returns the pair that the labels belong to, spelled as they are.
// One label is enough.
func Customary(labels []string) (negative, positive string, ok bool) {
	for _, pair := range customary {
		found := 0
		for i, word := range pair {
			if at := slices.IndexFunc(labels, func(l string) bool { return strings.EqualFold(l, word) }); at >= 0 {
				pair[i], found = labels[at], found+1
			}
		}
		if found > 0 && found == len(labels) {
			return pair[0], pair[1], true
		}
	}
	return "", "", false
}

// Match is [Matcher.Match], for one name.
func Match(name string, labels []string) (string, bool) { return NewMatcher(labels).Match(name) }

// A Matcher finds the labels that names stand for, each in constant time.
type Matcher struct {
	exact map[string]bool
	// folded and worded hold the label of each key, or "" if there are several.
	folded, worded map[string]string
}

// NewMatcher indexes labels, which may repeat.
func NewMatcher(labels []string) Matcher {
	m := Matcher{map[string]bool{}, map[string]string{}, map[string]string{}}
	for _, l := range labels {
		if m.exact[l] {
			continue
		}
		m.exact[l] = true
		claim(m.folded, strings.ToLower(l), l)
		claim(m.worded, letters(l), l)
	}
	return m
}

func claim(labels map[string]string, key, l string) {
	if _, taken := labels[key]; taken || key == "" {
		l = ""
	}
	labels[key] = l
}

// Match returns the label that a name stands for: itself, else the only one
// that differs just in letter case or between its words (R writes Sci/Tech as
// Sci.Tech in a header), else true for 1 and false for 0.
func (m Matcher) Match(name string) (string, bool) {
	if m.exact[name] {
		return name, true
	}
	if alike := cmp.Or(m.folded[strings.ToLower(name)], m.worded[letters(name)]); alike != "" {
		return alike, true
	}
	if twin := BooleanTwin(name); m.exact[twin] {
		return twin, true
	}
	return name, false
}

// Has reports whether a name stands for any label.
func (m Matcher) Has(name string) bool {
	_, found := m.Match(name)
	return found
}

// letters is a label in lower case without what joins its words. It is empty for a number.
func letters(l string) string {
	if _, isNumber := Number(l); isNumber {
		return ""
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(l), func(r rune) bool { return strings.ContainsRune(" ./_-", r) }), " ")
}

// BooleanTwin swaps 1 with true and 0 with false, and leaves other labels.
func BooleanTwin(l string) string {
	twins := []string{"0", "false", "1", "true"}
	if at := slices.Index(twins, l); at >= 0 {
		return twins[at^1]
	}
	return l
}
