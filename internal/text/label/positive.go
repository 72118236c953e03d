package label

import (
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

// Match returns the label that a name stands for: itself, else the only one
// that differs just in letter case or between its words (R writes Sci/Tech as
// Sci.Tech in a header), else true for 1 and false for 0.
func Match(name string, labels []string) (string, bool) {
	if slices.Contains(labels, name) {
		return name, true
	}
	alike := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return !strings.EqualFold(l, name) })
	if len(alike) == 1 {
		return alike[0], true
	}
	if alike = slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return letters(l) != letters(name) }); len(alike) == 1 && letters(name) != "" {
		return alike[0], true
	}
	if twin := BooleanTwin(name); twin != name && slices.Contains(labels, twin) {
		return twin, true
	}
	return name, false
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
