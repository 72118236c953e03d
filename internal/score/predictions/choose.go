package predictions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// A sheet is a table and the fields that are read from it.
type sheet struct {
	*table.Table
	fields map[role]*field
	close  func()

	byClassName bool  // the score columns were found by the classes of the first rows
	multiLabel  *bool // the user's word, if any
	surelyBare  bool  // the user has said that there is no header
}

func (s *sheet) use(r role, columns []int, classes []string) (err error) {
	if len(columns) > 0 {
		s.fields[r], err = newField(s.Table, r, columns, classes)
	}
	if f := s.fields[r]; f != nil && f.form == labelList && s.multiLabel != nil && !*s.multiLabel {
		f.form = oneValue // the brackets are part of the label
	}
	return err
}

func (s *sheet) saidMultiLabel() bool { return s.multiLabel != nil && *s.multiLabel }

func (s *sheet) hasFractions(column int) bool { return sampleOf(s.Table, column).hasFractions() }

// free returns the columns that no field has taken and that pass the test.
func (s *sheet) free(test func(column int) bool) []int {
	taken := make([]bool, len(s.Columns))
	for _, f := range s.fields {
		if f.role == slice && slices.Contains(slices.Concat(usualNames[truth][0], usualNames[pred][0]), table.Key(s.Columns[f.columns[0]])) {
			continue // rows may be sliced by their class
		}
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
	if values := s.Usual(value + ".values"); len(values) == 1 { // a vector of Spark's
		return s.use(r, values, nil)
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
		found := s.free(func(column int) bool { return slices.Contains(usual, column) && isUsual(s.Columns[column], r) })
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

// useByPlace reads a table without a header as truth, then prediction, with
// the columns that have fractions as scores.
func (s *sheet) useByPlace(wanted []role) error {
	scores := s.free(s.hasFractions)
	others := s.free(func(column int) bool { return !s.hasFractions(column) })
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
		var err error
		switch r {
		case score:
			err = s.useScores(s.classes(known))
		case truth, pred:
			err = s.tryInTurn(r, func() error { return s.useUsual(r) }, func() error { return s.useIndicators(r) })
		default:
			err = s.useUsual(r)
		}
		if err != nil {
			return err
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
		case f.form == oneValue && !s.saidMultiLabel():
			classes = append(classes, sampleOf(s.Table, f.columns[0]).labels()...)
		case !f.hasPlaces():
			classes = append(classes, sample{s.Table, slices.Concat(sampleOf(s.Table, f.columns[0]).lists()...)}.labels()...)
		default:
			classes = append(classes, f.classes...)
		}
	}
	return classes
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
