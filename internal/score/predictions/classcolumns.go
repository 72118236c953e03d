package predictions

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// A family is the columns that share an affix, as prob_ham and prob_spam do.
type family struct {
	affix   string // as [table.Key] spells it
	classes []string
	columns []int
}

// families groups the columns that have an affix of the role. An affix that
// leaves a known class goes before a longer one: prob_class_a may be the score of class_a.
func (s *sheet) families(r role, known label.Matcher) []*family {
	columns := s.free(func(column int) bool {
		if !s.HasHeader || len(cuts(s.Columns[column], r)) == 0 {
			return false
		}
		values := s.sample(column)
		return len(values.cells) > 0 && (r == score && values.isNumeric() || values.isIndicator())
	})
	chosen, proven := map[int]cut{}, map[string]bool{}
	for _, column := range columns {
		for _, c := range cuts(s.Columns[column], r) {
			if known.Has(cleanLabel(s.Table, c.class)) && (!proven[chosen[column].affix] || proven[c.affix]) {
				chosen[column] = c
			}
		}
		if c, found := chosen[column]; found {
			proven[c.affix] = true
		}
	}
	byAffix := map[string]*family{}
	for _, column := range columns {
		c, found := chosen[column]
		if !found {
			all := cuts(s.Columns[column], r)
			at := slices.IndexFunc(all, func(c cut) bool { return proven[c.affix] })
			if at < 0 && isUsual(s.Columns[column], truth, pred, score) {
				continue
			}
			c = all[max(at, 0)]
		}
		if byAffix[c.affix] == nil {
			byAffix[c.affix] = &family{affix: table.Key(c.affix)}
		}
		f := byAffix[c.affix]
		f.classes, f.columns = append(f.classes, cleanLabel(s.Table, c.class)), append(f.columns, column)
	}
	return slices.SortedFunc(maps.Values(byAffix), func(a, b *family) int { return a.columns[0] - b.columns[0] })
}

// useFamily takes the one family that passes a test.
func (s *sheet) useFamily(r role, families []*family, fits func(*family) bool) error {
	found := slices.DeleteFunc(slices.Clone(families), func(f *family) bool { return !fits(f) })
	switch len(found) {
	case 0:
		return nil
	case 1:
		return s.use(r, found[0].columns, found[0].classes)
	}
	return s.Fault(twoFamilies.Err(s.Named(found[0].columns[0]), s.Named(found[1].columns[0]), r.noun(), string(r), s.Listed()))
}

// useIndicators takes a 0/1 column for each class. Against one true class a
// row, predictions with several 1s are more likely those of several models.
func (s *sheet) useIndicators(r role) error {
	families := s.families(r, label.NewMatcher(s.classes(nil)))
	other := map[role]role{truth: pred, pred: truth}[r]
	err := s.useFamily(r, families, func(f *family) bool { return len(f.columns) > 1 && !s.isMatrixOf(other, f.columns[0]) })
	f, truths := s.fields[pred], s.fields[truth]
	hasOneTruth := truths != nil && truths.form == oneValue && !s.saidMultiLabel()
	if r == pred && f != nil && hasOneTruth && f.hasSeveralLabels(s.Table) {
		delete(s.fields, pred)
	}
	return err
}

// isMatrixOf reports whether a column, such as y_pred.0, is part of an array with a usual name for the role.
func (s *sheet) isMatrixOf(r role, column int) bool {
	array, _, isPart := strings.Cut(s.Columns[column], ".")
	return isPart && isUsual(array, r)
}

// useScores tries the signs of scores from the surest down.
func (s *sheet) useScores(classes []string) error {
	known := label.NewMatcher(classes)
	families := s.families(score, known)
	hasFractions := func(f *family) bool { return slices.ContainsFunc(f.columns, s.hasFractions) }
	namedAfterClasses := func(f *family) bool {
		saysScore := isUsual(f.affix, score) || strings.HasPrefix(f.affix, "prob") || hasFractions(f)
		isMatrix := len(f.columns) > 1 && (ArePlaces(f.classes) || hasFractions(f) && sumToOne(s.Table, f.columns))
		areClasses := !slices.ContainsFunc(f.columns, func(column int) bool { return !known.Has(s.Columns[column]) })
		return saysScore && !areClasses && (isMatrix || slices.ContainsFunc(f.classes, known.Has))
	}
	// The first rows may lack the class of prob_spam, but f1_score beside predictions is no score.
	namedAfterSomething := func(f *family) bool {
		saysProbability := strings.HasPrefix(f.affix, "prob") || f.affix == "p"
		return hasFractions(f) && (saysProbability || isUsual(f.affix, score) && s.fields[pred] == nil)
	}
	return s.tryInTurn(score,
		func() error { return s.useFamily(score, families, namedAfterClasses) },
		func() error { return s.useClassNamed(known) },
		func() error { return s.useUsual(score) },
		func() error { return s.useFamily(score, families, namedAfterSomething) })
}

// useClassNamed takes score columns that are called just as classes are. The
// first rows may not show every class, so other numbers count too: those with
// which the rows sum to 1, else all that have fractions, until more rows have
// shown which of them are classes.
func (s *sheet) useClassNamed(known label.Matcher) error {
	numeric := s.free(func(column int) bool { return s.HasHeader && s.isNumeric(column) })
	isNamed := func(column int) bool { return known.Has(cleanLabel(s.Table, s.Columns[column])) }
	with := func(fits func(column int) bool) []int {
		return slices.DeleteFunc(slices.Clone(numeric), func(column int) bool { return !isNamed(column) && !fits(column) })
	}
	named := with(func(int) bool { return false })
	if len(named) == 0 {
		return nil
	}
	s.byClassName = true
	for _, high := range []float64{1, math.Nextafter(1, 0)} {
		isProbability := func(column int) bool { return s.sample(column).isWithin(0, high) }
		for _, columns := range [][]int{with(isProbability), neighbourhood(named, with(isProbability))} {
			if sumToOne(s.Table, columns) {
				return s.use(score, columns, nil)
			}
		}
	}
	if sumToOne(s.Table, named) {
		return s.use(score, named, nil)
	}
	candidates := with(func(column int) bool { return s.hasFractions(column) && !isColumnName(s.Columns[column]) })
	if len(named) == 1 || s.fields[truth] == nil || s.fields[truth].form != oneValue || s.saidMultiLabel() {
		candidates = neighbourhood(named, candidates)
	}
	return s.use(score, candidates, nil)
}

// neighbourhood returns the candidates, which are in order, that lie among the named columns or next to them.
func neighbourhood(named, candidates []int) []int {
	first, _ := slices.BinarySearch(candidates, named[0])
	last, _ := slices.BinarySearch(candidates, named[len(named)-1])
	for first > 0 && candidates[first-1] == candidates[first]-1 {
		first--
	}
	for last+1 < len(candidates) && candidates[last+1] == candidates[last]+1 {
		last++
	}
	return candidates[first : last+1]
}
