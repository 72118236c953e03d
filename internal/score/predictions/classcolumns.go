package predictions

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// useMarked takes the columns that share an affix of the role, as prob_ham and
// prob_spam do, if they pass a test.
func (s *sheet) useMarked(r role, fits func(affix string, classes []string, columns []int) bool) error {
	groups, classes := map[string][]int{}, map[string][]string{}
	for _, column := range s.free(func(int) bool { return s.HasHeader }) {
		affix, class, marked := cutAffix(s.Columns[column], r)
		if !marked || isUsual(s.Columns[column], truth, pred, score) {
			continue
		}
		if values := sampleOf(s.Table, column); len(values.cells) > 0 && (r == score && values.isNumeric() || values.isIndicator()) {
			groups[affix], classes[affix] = append(groups[affix], column), append(classes[affix], class)
		}
	}
	maps.DeleteFunc(groups, func(affix string, columns []int) bool { return !fits(table.Key(affix), classes[affix], columns) })
	found := slices.SortedFunc(maps.Values(groups), func(a, b []int) int { return a[0] - b[0] })
	if len(found) > 1 {
		return s.Errorf("both %s and %s could hold the %s. Choose with --%s, in which * stands for the class. %s",
			s.Describe(found[0][0]), s.Describe(found[1][0]), r.noun(), r, s.Listing())
	}
	return s.use(r, slices.Concat(found...), nil)
}

// useIndicators takes a 0/1 column for each class. Against one true class a
// row, predictions with several 1s are more likely those of several models.
func (s *sheet) useIndicators(r role) error {
	err := s.useMarked(r, func(_ string, _ []string, columns []int) bool { return len(columns) > 1 })
	if f, truths := s.fields[pred], s.fields[truth]; r == pred && f != nil && truths != nil && truths.form == oneValue && f.hasSeveralLabels(s.Table) {
		delete(s.fields, pred)
	}
	return err
}

// useScores tries the signs of scores from the surest down.
func (s *sheet) useScores(known []string) error {
	namedAfterClasses := func(affix string, classes []string, columns []int) bool {
		saysScore := isUsual(affix, score) || strings.HasPrefix(affix, "prob") || slices.ContainsFunc(columns, s.hasFractions)
		return saysScore && (slices.ContainsFunc(classes, func(class string) bool { return namesClass(class, known) }) ||
			len(columns) > 1 && (ArePlaces(classes) || slices.ContainsFunc(columns, s.hasFractions) && sumToOne(s.Table, columns)))
	}
	// The first rows may lack the class of prob_spam, but f1_score beside predictions is no score.
	namedAfterSomething := func(affix string, _ []string, columns []int) bool {
		return slices.ContainsFunc(columns, s.hasFractions) && (strings.HasPrefix(affix, "prob") || affix == "p" || isUsual(affix, score) && s.fields[pred] == nil)
	}
	return s.tryInTurn(score,
		func() error { return s.useMarked(score, namedAfterClasses) },
		func() error { return s.useClassNamed(known) },
		func() error { return s.useUsual(score) },
		func() error { return s.useMarked(score, namedAfterSomething) })
}

// tryInTurn stops at the first step that finds the role, or fails.
func (s *sheet) tryInTurn(r role, steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil || s.fields[r] != nil {
			return err
		}
	}
	return nil
}

func namesClass(name string, classes []string) bool {
	_, found := label.Match(label.Canonical(name), classes)
	return found
}

// useClassNamed takes score columns that are called just as classes are. The
// first rows may not show every class, so numeric neighbours count too: those
// with which the rows sum to 1, else all that have fractions.
func (s *sheet) useClassNamed(classes []string) error {
	numeric := s.free(func(column int) bool { return s.HasHeader && sampleOf(s.Table, column).isNumeric() })
	named := slices.DeleteFunc(slices.Clone(numeric), func(column int) bool { return !namesClass(s.Columns[column], classes) })
	if len(named) == 0 {
		return nil
	}
	s.byClassName = true
	widen := func(fits func(column int) bool) []int {
		first, last := named[0], named[len(named)-1]
		for slices.Contains(numeric, first-1) && fits(first-1) {
			first--
		}
		for slices.Contains(numeric, last+1) && fits(last+1) {
			last++
		}
		return slices.DeleteFunc(slices.Clone(numeric), func(column int) bool { return column < first || column > last })
	}
	within := func(high float64) func(column int) bool {
		return func(column int) bool {
			return sampleOf(s.Table, column).all(func(cell string) bool { v, _ := s.Float(cell); return v >= 0 && v <= high })
		}
	}
	for _, columns := range [][]int{widen(within(1)), widen(within(math.Nextafter(1, 0))), named} {
		if sumToOne(s.Table, columns) {
			return s.use(score, columns, nil)
		}
	}
	return s.use(score, widen(func(column int) bool {
		return s.hasFractions(column) && !isColumnName(s.Columns[column])
	}), nil)
}
