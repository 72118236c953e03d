package predictions

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/label"
	"github.com/assay/assay/internal/table"
)

// A sheet is a table and the fields that are read from it.
type sheet struct {
	*table.Table
	fields map[role]*field
	close  func()

	surelyBare bool // the user has said that there is no header
}

func (s *sheet) use(r role, columns []int, classes []string) (err error) {
	if len(columns) > 0 {
		s.fields[r], err = newField(s.Table, r, columns, classes)
	}
	return err
}

// free returns the columns that no field has taken and that pass the test.
func (s *sheet) free(test func(column int) bool) []int {
	taken := make([]bool, len(s.Columns))
	for _, f := range s.fields {
		for _, column := range f.columns {
			taken[column] = true
		}
	}
	var columns []int
	for column, name := range s.Columns {
		if !taken[column] && name != "" && test(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// useNamed takes the columns that a flag names: one, several joined by commas,
// or all that fit a pattern with one *, which then stands for the class.
func (s *sheet) useNamed(r role, value string) error {
	column, err := s.Find(value)
	if err == nil {
		return s.use(r, []int{column}, nil)
	}
	if names := strings.Split(value, ","); len(names) > 1 {
		columns := make([]int, len(names))
		for i, name := range names {
			if columns[i], err = s.Find(name); err != nil {
				return err
			}
		}
		return s.use(r, columns, nil)
	}
	prefix, suffix, isPattern := strings.Cut(value, "*")
	if !isPattern && !strings.ContainsAny(value[len(value)-1:], joiners) {
		prefix += "." // the members of a JSON object, or the columns of a matrix in a .npz file
	}
	var classes []string
	columns := s.free(func(column int) bool {
		rest, starts := strings.CutPrefix(s.Columns[column], prefix)
		class, ends := strings.CutSuffix(rest, suffix)
		fits := s.HasHeader && starts && ends && class != ""
		if fits {
			classes = append(classes, class)
		}
		return fits
	})
	if len(columns) == 0 {
		return err
	}
	return s.use(r, columns, classes)
}

// useUsual takes the column with a usual name for the role, if there is just one.
func (s *sheet) useUsual(r role) error {
	for _, names := range usualNames[r] {
		usual := s.Usual(names...)
		found := s.free(func(column int) bool { return slices.Contains(usual, column) })
		switch {
		case len(found) == 0:
			continue
		case len(found) == 1, r == id, r == text: // the last two change no number
			return s.use(r, found[:1], nil)
		}
		return s.Errorf("both %s and %s could be the %s. Choose one with --%s. %s",
			s.Describe(found[0]), s.Describe(found[1]), r.noun(), r, s.Listing())
	}
	return nil
}

// useMarked takes the columns that share an affix of the role, as prob_ham and
// prob_spam do. One score may stand alone if it names one of the classes.
func (s *sheet) useMarked(r role, classes []string) error {
	groups := map[string][]int{}
	for _, column := range s.free(func(int) bool { return s.HasHeader }) {
		affix, _, marked := cutAffix(s.Columns[column], r)
		if !marked || isUsual(s.Columns[column], truth, pred, score) {
			continue
		}
		if values := sampleOf(s.Table, column); r == score && values.isNumeric() || r != score && values.isIndicator() && len(values.cells) > 0 {
			groups[affix] = append(groups[affix], column)
		}
	}
	maps.DeleteFunc(groups, func(_ string, columns []int) bool {
		_, class, _ := cutAffix(s.Columns[columns[0]], r)
		return len(columns) == 1 && (r != score || !namesClass(class, classes) && !sampleOf(s.Table, columns[0]).hasFractions())
	})
	found := slices.SortedFunc(maps.Values(groups), func(a, b []int) int { return a[0] - b[0] })
	if len(found) > 1 {
		return s.Errorf("both %s and %s could hold the %s. Choose with --%s, in which * stands for the class. %s",
			s.Describe(found[0][0]), s.Describe(found[1][0]), r.noun(), r, s.Listing())
	}
	return s.use(r, slices.Concat(found...), nil)
}

func namesClass(name string, classes []string) bool {
	name = label.Canonical(name)
	return slices.ContainsFunc(classes, func(class string) bool { return strings.EqualFold(class, name) })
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
	for _, columns := range [][]int{widen(s.holdsShares), named} {
		if sumToOne(s.Table, columns) {
			return s.use(score, columns, nil)
		}
	}
	return s.use(score, widen(func(column int) bool {
		return sampleOf(s.Table, column).hasFractions() && !isColumnName(s.Columns[column])
	}), nil)
}

func (s *sheet) holdsShares(column int) bool {
	return sampleOf(s.Table, column).all(func(cell string) bool { v, _ := s.Float(cell); return v >= 0 && v < 1 })
}

// useByPlace reads a table without a header as truth, then prediction, with
// the columns that have fractions as scores.
func (s *sheet) useByPlace(wanted []role) error {
	hasFractions := func(column int) bool { return sampleOf(s.Table, column).hasFractions() }
	scores := s.free(hasFractions)
	others := s.free(func(column int) bool { return !hasFractions(column) })
	roles := slices.DeleteFunc(slices.Clone(wanted), func(r role) bool { return r != truth && r != pred })
	if len(others) > len(roles) || slices.ContainsFunc(others, func(column int) bool { return !sampleOf(s.Table, column).mayBeLabels() }) {
		return nil
	}
	if s.mayHaveHeader(others) && !s.surelyBare {
		return s.Errorf("is the first row (%s) a header? If so, name the columns with --truth and --pred; if not, add --header no", label.List(s.Sample[0]))
	}
	for i, column := range others {
		if err := s.use(roles[i], []int{column}, nil); err != nil {
			return err
		}
	}
	if !slices.Contains(wanted, score) {
		return nil
	}
	return s.use(score, scores, nil)
}

// mayHaveHeader reports whether the first row has words in these columns that no other cell has.
func (s *sheet) mayHaveHeader(columns []int) bool {
	cells := map[string]int{}
	for _, row := range s.Sample {
		for _, column := range columns {
			cells[cleanLabel(s.Table, row[column])]++
		}
	}
	return len(columns) > 1 && len(s.Sample) > 1 && s.Format != table.Arrays && !slices.ContainsFunc(columns, func(column int) bool {
		word := cleanLabel(s.Table, s.Sample[0][column])
		_, isNumber := label.Number(word)
		return isNumber || cells[word] > 1
	})
}

// useDefaults finds columns for the roles that no flag named. known lists
// classes that the first rows may not show.
func (s *sheet) useDefaults(wanted []role, known []string) error {
	if !s.HasHeader {
		return s.useByPlace(wanted)
	}
	for _, r := range wanted {
		var steps []func() error
		usual, marked := func() error { return s.useUsual(r) }, func() error { return s.useMarked(r, s.classes(known)) }
		switch r {
		case score:
			steps = append(steps, marked, func() error { return s.useClassNamed(s.classes(known)) }, usual)
		case truth, pred:
			steps = append(steps, usual, marked)
		default:
			steps = append(steps, usual)
		}
		for _, step := range steps {
			if s.fields[r] != nil {
				break
			}
			if err := step(); err != nil {
				return err
			}
		}
	}
	return nil
}

// classes lists the known classes and those of the first rows.
func (s *sheet) classes(known []string) []string {
	classes := slices.Clone(known)
	for _, f := range []*field{s.fields[truth], s.fields[pred]} {
		switch {
		case f == nil:
		case f.form == oneValue:
			classes = append(classes, sampleOf(s.Table, f.columns[0]).labels()...)
		case f.form == labelList:
			classes = append(classes, slices.Concat(sampleOf(s.Table, f.columns[0]).lists()...)...)
		default:
			classes = append(classes, f.classes...)
		}
	}
	return classes
}

// useWhole finds the role in a file that a flag gave for it alone.
func (s *sheet) useWhole(r role, multiLabel bool) error {
	if s.HasHeader {
		if err := s.useDefaults([]role{id, r}, nil); err != nil || s.fields[r] != nil {
			return err
		}
	}
	columns := s.free(func(int) bool { return true })
	all := func(test func(sample) bool) bool {
		return !slices.ContainsFunc(columns, func(column int) bool { return !test(sampleOf(s.Table, column)) })
	}
	isLabel := r == truth || r == pred
	bare := s.Format == table.Text && !s.HasHeader && s.Separator != '\t'
	switch {
	case isLabel && bare && (multiLabel && (len(columns) == 1 || !all(sample.isIndicator)) || startsLists(s.Table)):
		s.AsLines()
		return s.use(r, []int{0}, nil)
	case len(columns) == 1, isLabel && all(sample.isIndicator):
		return s.use(r, columns, nil)
	case r == score && s.Separator == ',' && len(columns) == 2 && all(func(v sample) bool { return v.isNumeric() && !v.hasFractions() }):
		return s.Errorf("its commas may mark decimals or separate two scores. Write the scores with a point")
	case r == score && len(columns) > 0 && all(sample.isNumeric) && (s.Format == table.Arrays || !s.startsWithIDs(columns[0])):
		return s.use(r, columns, nil)
	case isLabel && all(sample.hasFractions):
		return s.Errorf("these look like scores, not labels. Give the file with --score")
	}
	if labels := s.free(func(column int) bool { return sampleOf(s.Table, column).mayBeLabels() }); isLabel && len(labels) == 1 {
		return s.use(r, labels, nil)
	}
	return s.Errorf("which column holds the %s? Say --%s %s:COLUMN. %s", r.noun(), r, s.Name, s.Listing())
}

func startsLists(t *table.Table) bool {
	return len(t.Sample) > 0 && strings.HasPrefix(t.Sample[0][0], "[") && table.IsList(strings.Join(t.Sample[0], ","))
}

// startsWithIDs reports whether a matrix's first column is whole numbers, as ids and labels are.
func (s *sheet) startsWithIDs(column int) bool {
	first := sampleOf(s.Table, column)
	return !first.hasFractions() && first.all(func(cell string) bool { return !strings.ContainsAny(cell, ".eE") }) && len(first.cells) > 0
}

func (r role) noun() string {
	switch r {
	case pred:
		return "prediction"
	case slice:
		return "slice"
	}
	return string(r)
}

// choices is a note that tells which columns are read.
func (s *sheet) choices() string {
	var parts []string
	for _, r := range roles {
		if f := s.fields[r]; f != nil {
			parts = append(parts, fmt.Sprintf("%s is %s", r.noun(), f.describe(s.Table)))
		}
	}
	return s.Name + ": " + strings.Join(parts, "; ")
}
