package scikit

import (
	"maps"
	"math"
	"slices"
	"strconv"
)

func (l Labels) multilabel() bool { return l.Width > 0 }

func (l Labels) rows() int { return len(l.Small) + len(l.Wide) + len(l.Sets) }

func widen(label uint8) int64 { return int64(label) }

func (l Labels) wide() []int64 {
	if l.Small != nil {
		return each(l.Small, widen)
	}
	return l.Wide
}

// classes lists the labels that occur, sorted, or all the columns of sets.
func (l Labels) classes() []int64 {
	if l.multilabel() {
		return upTo(l.Width)
	}
	var small [256]bool
	for _, label := range l.Small {
		small[label] = true
	}
	others := map[int64]bool{}
	for _, label := range l.Wide {
		if uint64(label) < uint64(len(small)) {
			small[label] = true
		} else {
			others[label] = true
		}
	}
	for label, occurs := range small {
		if occurs {
			others[int64(label)] = true
		}
	}
	return slices.Sorted(maps.Keys(others))
}

// sets gives rows with one label each the form of multi-label rows.
func (l Labels) sets() [][]int64 {
	if l.multilabel() {
		return l.Sets
	}
	return slices.Collect(slices.Chunk(l.wide(), 1))
}

func upTo(n int) []int64 {
	labels := make([]int64, n)
	for i := range labels {
		labels[i] = int64(i)
	}
	return labels
}

func distinct(labels []int64) []int64 { return slices.Compact(slices.Sorted(slices.Values(labels))) }

// missing lists the labels that sorted lacks.
func missing(labels, sorted []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(labels), func(label int64) bool {
		_, found := slices.BinarySearch(sorted, label)
		return found
	})
}

// spell writes labels as Python does.
func (w *work) spell(labels []int64, spelling Spelling) []string {
	return each(labels, func(label int64) string {
		switch {
		case uint64(label) < uint64(len(w.Texts)):
			return w.Texts[label]
		case spelling == AsFloat:
			return strconv.FormatInt(label, 10) + ".0"
		case spelling == AsBool && label == 0:
			return "False"
		case spelling == AsBool && label == 1:
			return "True"
		}
		return strconv.FormatInt(label, 10)
	})
}

// show writes labels for a message.
func (w *work) show(labels []int64) []string { return w.spell(labels, w.Spellings[0]) }

// positive is pos_label, which two classes must include.
func (w *work) positive(classes []int64) (int64, error) {
	positive := Positive{Label: math.MinInt64, Text: "None"}
	if w.Positive != nil {
		positive = *w.Positive
	}
	if len(classes) > 1 && !slices.Contains(classes, positive.Label) {
		return 0, unknownPositive.Err(positive.Text, w.show(classes))
	}
	return positive.Label, nil
}

// impliedPositive is pos_label, which need not occur, or else 1 where the only other class is 0 or −1.
func (w *work) impliedPositive(classes []int64) (int64, error) {
	switch {
	case w.Positive != nil:
		return w.Positive.Label, nil
	case w.Texts == nil && (within(classes, 0, 1) || within(classes, -1, 1)):
		return 1, nil
	}
	return 0, noPositive.Err(w.show(classes))
}

// within reports whether sorted has all the labels.
func within(labels []int64, sorted ...int64) bool { return len(missing(labels, sorted)) == 0 }
