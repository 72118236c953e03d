package scoring

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/rule"
)

// Settings are the user's word on how to score. A state carries them. Classes
// may go by their names.
type Settings struct {
	Labels       []string             `json:"labels"`
	Names        label.Names          `json:"names"`
	Positive     string               `json:"positive"`
	Threshold    *float64             `json:"threshold"`
	ZeroDivision metrics.ZeroDivision `json:"zero_division"`
	OneVsOne     bool                 `json:"one_vs_one"`
	Bins         int                  `json:"bins"`
	By           string               `json:"by"`

	Rule          *rule.Rule        `json:"rule,omitzero"`
	MinConfidence *float64          `json:"min_confidence,omitzero"`
	Unknown       string            `json:"unknown,omitzero"`
	Answers       bool              `json:"answers,omitzero"`
	Map           map[string]string `json:"map,omitzero"` // answers to their classes

	// KeepRows keeps every row in memory, for [Evaluation.Model].
	KeepRows bool `json:"-"`
	// ForIntervals keeps them only if intervals need them: those of weighted or
	// multi-label rows, or of a mean over score columns that are not too many to hold.
	ForIntervals bool `json:"-"`
	// Unsaved says that the state is for a report alone, so that slices may forget the scores that it does not need.
	Unsaved bool `json:"-"`
}

// differences lists the options whose values differ.
func (s Settings) differences(other Settings) (options []string) {
	for option, same := range map[string]bool{
		"labels": slices.Equal(s.Labels, other.Labels), "names": s.Names.Equal(other.Names),
		"positive": s.Positive == other.Positive, "threshold": sameNumber(s.Threshold, other.Threshold),
		"zero-division": s.ZeroDivision == other.ZeroDivision, "one-vs-one": s.OneVsOne == other.OneVsOne,
		"bins": s.Bins == other.Bins, "by": s.By == other.By,
		"rule": reflect.DeepEqual(s.Rule, other.Rule), "min-confidence": sameNumber(s.MinConfidence, other.MinConfidence),
		"unknown": s.Unknown == other.Unknown, "answers": s.Answers == other.Answers, "map": maps.Equal(s.Map, other.Map),
	} {
		if !same {
			options = append(options, option)
		}
	}
	slices.Sort(options)
	return options
}

func sameNumber(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

// ids turns the classes that a user wrote into labels. A name that is also an id stays that id.
func (s Settings) ids(classes ...string) (labels []string) {
	idOf := map[string]string{}
	for _, class := range classes {
		if !s.Names.Has(class) && class != "" {
			idOf[class] = ""
		}
	}
	if len(idOf) > 0 {
		for id, name := range s.Names.All() {
			if _, isWanted := idOf[name]; isWanted {
				idOf[name] = id
			}
		}
	}
	for _, class := range classes {
		labels = append(labels, cmp.Or(idOf[class], label.Canonical(class)))
	}
	return labels
}

func (s Settings) id(class string) string { return s.ids(class)[0] }

func (s Settings) name(class string) string { return s.Names.Of(class) }

func (s Settings) names(classes []string) []string { return mapped(classes, s.name) }

func mapped[T, U any](values []T, f func(T) U) []U {
	results := make([]U, len(values))
	for i, v := range values {
		results[i] = f(v)
	}
	return results
}

func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	label.Sort(all)
	return slices.Compact(all)
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, class := range slices.Concat(lists...) {
		set[class] = true
	}
	return set
}

// those returns the classes that pass a test.
func those(classes []string, test func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(classes), func(class string) bool { return !test(class) })
}

func without(classes []string, others ...string) []string {
	isOther := setOf(others)
	return those(classes, func(class string) bool { return !isOther[class] })
}
