package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	leastPrecision = 0.9
	leastLift      = 10   // of a shortcut's rate in its class over its rate elsewhere
	mostChance     = 1e-9 // that so many rows taken at random are so pure
	leastRange     = 0.5  // of a class's rows, in a range of lengths or lines
)

func (a *auditor) findShortcuts(ctx context.Context) error {
	if len(a.classes) < 2 {
		return nil
	}
	originals := slices.DeleteFunc(slices.Clone(a.labelled), func(row int) bool { return !a.isOriginal(row) })
	found, err := a.phraseShortcuts(ctx, originals)
	if err != nil {
		return err
	}
	found = append(found, a.rangeShortcuts(Length, originals, func(row int) int { return utf8.RuneCountInString(a.texts[row]) })...)
	slices.SortStableFunc(found, func(s, t Shortcut) int { return cmp.Compare(t.Coverage, s.Coverage) })
	for i, c := range a.report.Corpora {
		found = append(found, a.positionShortcuts(c.Name, a.starts[i], a.starts[i+1])...)
	}
	a.report.Shortcuts = append([]Shortcut{}, found...)
	return nil
}

// byClass lists the rows of each class.
func (a *auditor) byClass(rows []int) [][]int {
	lists := make([][]int, len(a.classes))
	for _, row := range rows {
		for _, class := range a.labels[row] {
			lists[class] = append(lists[class], row)
		}
	}
	return lists
}

// An evidence counts the rows that have some mark, and those of a class.
type evidence struct{ both, marked, inClass, all int }

func (e evidence) precision() float64 { return float64(e.both) / float64(e.marked) }
func (e evidence) coverage() float64  { return float64(e.both) / float64(e.inClass) }

// givesAway reports whether the mark nearly settles the class, and not by chance.
func (e evidence) givesAway(leastCoverage float64) bool {
	if e.both == 0 || e.inClass == e.all {
		return false
	}
	elsewhere := float64(e.marked-e.both) / float64(e.all-e.inClass)
	isTelling := e.precision() >= leastPrecision && e.coverage() >= max(leastCoverage, leastLift*elsewhere)
	return isTelling && e.surprise() >= -math.Log(mostChance)
}

// surprise is half the G statistic of the marked and unmarked rows, which bounds the log of their chance.
func (e evidence) surprise() (sum float64) {
	cell := func(observed, row, column int) {
		if observed > 0 {
			sum += float64(observed) * math.Log(float64(observed)*float64(e.all)/float64(row)/float64(column))
		}
	}
	cell(e.both, e.marked, e.inClass)
	cell(e.marked-e.both, e.marked, e.all-e.inClass)
	cell(e.inClass-e.both, e.all-e.marked, e.inClass)
	cell(e.all-e.marked-e.inClass+e.both, e.all-e.marked, e.all-e.inClass)
	return sum
}

func (a *auditor) shortcut(kind ShortcutKind, class int, value string, e evidence, example int) Shortcut {
	return Shortcut{
		Kind: kind, Class: a.classes[class], Value: value, Rows: e.marked, Precision: e.precision(), Coverage: e.coverage(),
		File: a.rows[example].File, Line: a.rows[example].Line,
	}
}

// rangeShortcuts finds, for each class, the range of some measure that holds most of its rows and few others.
func (a *auditor) rangeShortcuts(kind ShortcutKind, rows []int, measure func(row int) int) (found []Shortcut) {
	all := sortedMeasures(rows, measure)
	for class, members := range a.byClass(rows) {
		if len(members) == 0 || len(members) == len(rows) {
			continue
		}
		own := sortedMeasures(members, measure)
		low, high := bestRange(own, all)
		e := evidence{countWithin(own, low, high), countWithin(all, low, high), len(members), len(rows)}
		if e.givesAway(leastRange) {
			first := slices.IndexFunc(members, func(row int) bool { return measure(row) >= low && measure(row) <= high })
			found = append(found, a.shortcut(kind, class, fmt.Sprintf("%d-%d", low, high), e, members[first]))
		}
	}
	return found
}

func sortedMeasures(rows []int, measure func(row int) int) []int {
	measures := make([]int, len(rows))
	for i, row := range rows {
		measures[i] = measure(row)
	}
	slices.Sort(measures)
	return measures
}

func countWithin(sorted []int, low, high int) int {
	from, _ := slices.BinarySearch(sorted, low)
	to, _ := slices.BinarySearch(sorted, high+1)
	return to - from
}

// bestRange maximizes the class's own rows in the range, less a few times the others.
func bestRange(own, all []int) (low, high int) {
	penalty := 4 * max(1, float64(len(own))/float64(len(all)-len(own)))
	best, run, start, previous := math.Inf(-1), 0.0, own[0], own[0]-1
	for _, value := range slices.Compact(slices.Clone(own)) {
		run -= penalty * float64(countWithin(all, previous+1, value-1))
		if run <= 0 {
			run, start = 0, value
		}
		here := countWithin(own, value, value)
		run += float64(here) - penalty*float64(countWithin(all, value, value)-here)
		if run > best {
			best, low, high = run, start, value
		}
		previous = value
	}
	return low, high
}

// positionShortcuts looks at the lines of a corpus that is one file. If they give away most classes, it says so once.
func (a *auditor) positionShortcuts(name string, from, to int) []Shortcut {
	rows := slices.DeleteFunc(slices.Clone(a.labelled), func(row int) bool { return row < from || row >= to })
	if len(rows) == 0 || a.rows[from].File != a.rows[to-1].File {
		return nil
	}
	line := func(row int) int { return cmp.Or(a.rows[row].Line, row-from+1) }
	found := a.rangeShortcuts(Position, rows, line)
	whole := Shortcut{Kind: Position, Corpus: name, File: a.rows[from].File, Line: line(from)}
	whole.Value = fmt.Sprintf("%d-%d", line(from), line(to-1))
	right := 0.0
	for i, s := range found {
		found[i].Corpus, whole.Rows, right = name, whole.Rows+s.Rows, right+math.Round(s.Precision*float64(s.Rows))
	}
	if len(found) < 2 || right < leastPrecision*float64(len(rows)) || a.multilabel {
		return found
	}
	whole.Precision, whole.Coverage = right/float64(whole.Rows), right/float64(len(rows))
	return []Shortcut{whole}
}
