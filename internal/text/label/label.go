// Package label says when two spellings are one class, and how classes are ordered.
package label

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// MaxClasses is the most classes that a file may hold. More than this nearly
// always means that a column of ids or texts was taken for labels.
const MaxClasses = 1 << 18

// Canonical returns the one spelling of a label that files write in several
// ways: without white space around it, a whole number without its fraction
// (1.0 and 1e+00 are 1), and true and false in lower case. Other numbers stay
// as written, because 007 and 1.10 may be codes.
func Canonical(s string) string {
	s = strings.TrimSpace(s)
	switch {
	case strings.EqualFold(s, "true"):
		return "true"
	case strings.EqualFold(s, "false"):
		return "false"
	case strings.ContainsAny(s, ".+"):
		if v, ok := Number(s); ok && v == math.Trunc(v) && math.Abs(v) < 1<<53 {
			return strconv.FormatInt(int64(v), 10)
		}
	}
	return s
}

// Number returns the value of a label that is a finite decimal number.
func Number(s string) (float64, bool) {
	for _, c := range []byte(s) {
		if c-'0' > 9 && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
			return 0, false
		}
	}
	v, err := strconv.ParseFloat(s, 64)
	return v, err == nil
}

// AllNumbers reports whether every label is a number.
func AllNumbers(labels []string) bool {
	return !slices.ContainsFunc(labels, func(s string) bool { _, ok := Number(s); return !ok })
}

// Sort orders labels by value if all are numbers, else by code point.
func Sort(labels []string) {
	if !AllNumbers(labels) {
		slices.Sort(labels)
		return
	}
	type valued struct {
		value float64
		label string
	}
	numbers := make([]valued, len(labels))
	for i, l := range labels {
		numbers[i].value, _ = Number(l)
		numbers[i].label = l
	}
	slices.SortFunc(numbers, func(a, b valued) int {
		if a.value != b.value {
			return cmp.Compare(a.value, b.value)
		}
		return strings.Compare(a.label, b.label)
	})
	for i, n := range numbers {
		labels[i] = n.label
	}
}

// Twins returns the groups of labels that differ only in letter case, in Unicode
// form, in a full stop at the end or in how a number is written. They stay apart,
// but are usually a mistake.
func Twins(labels []string) [][]string {
	groups := map[string][]string{}
	var repeated []string
	for _, l := range labels {
		key := strings.TrimRight(strings.ToLower(norm.NFKC.String(l)), ".。")
		if v, ok := Number(l); ok && math.Abs(v) < 1<<53 {
			key = strconv.FormatFloat(v, 'g', -1, 64)
		}
		groups[key] = append(groups[key], l)
		if len(groups[key]) == 2 {
			repeated = append(repeated, key)
		}
	}
	twins := make([][]string, len(repeated))
	for i, key := range repeated {
		twins[i] = groups[key]
	}
	return twins
}
