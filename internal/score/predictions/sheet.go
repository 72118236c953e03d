package predictions

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/notice"
)

// A sheet is a table and the fields that are read from it.
type sheet struct {
	*table.Table
	spec   *Spec
	fields map[role]*field
	extras []extra
	blank  []role // which an earlier file has, and this one lacks
	close  func()

	counted int // the rows so far, for countColumn

	isFastText  bool // a row is a line, in which words that start with __label__ are labels
	isPipeline  bool // a column such as "label" holds the prediction, and the score goes with it
	byClassName bool // the score columns were found by the classes of the first rows
}

func (s *sheet) use(r role, columns []int, classes []string) error {
	if len(columns) == 0 {
		return nil
	}
	f, err := s.newField(r, columns, classes)
	if err == nil {
		s.fields[r] = f
	}
	return err
}

func (s *sheet) saidMultiLabel() bool { return s.spec.MultiLabel != nil && *s.spec.MultiLabel }

func (s *sheet) saidSingleLabel() bool { return s.spec.MultiLabel != nil && !*s.spec.MultiLabel }

func (s *sheet) sample(column int) sample { return sampleOf(s.Table, column) }

func (s *sheet) indicators(column int) table.Indicators {
	return table.FindIndicators(s.sample(column).cells, s.saidSingleLabel())
}

func (s *sheet) hasFractions(column int) bool { return s.sample(column).hasFractions() }

func (s *sheet) isNumeric(column int) bool { return s.sample(column).isNumeric() }

func anyColumn(int) bool { return true }

// free returns the columns that no field has taken and that pass the test.
func (s *sheet) free(test func(column int) bool) []int {
	taken := make([]bool, len(s.Columns))
	for _, f := range s.fields {
		if s.isShared(f) {
			continue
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

// isShared reports whether a field leaves its column to others: rows may be
// sliced by their class, and grouped by their id or text.
func (s *sheet) isShared(f *field) bool {
	name := s.Columns[f.columns[0]]
	switch f.role {
	case slice:
		return slices.Contains(slices.Concat(usualNames[truth][0], usualNames[pred][0]), table.Key(name))
	case group:
		return isUsual(name, id, text)
	}
	return false
}

// called returns the free columns that have one of some names.
func (s *sheet) called(names []string) []int {
	usual := s.Usual(names...)
	return s.free(func(column int) bool { return slices.Contains(usual, column) })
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
		found := slices.DeleteFunc(s.called(names), func(column int) bool { return !isUsual(s.Columns[column], r) })
		if len(found) > 0 {
			return s.useOnly(r, found)
		}
	}
	return nil
}

// useOnly takes the one column that was found, if any, and refuses to choose among several.
func (s *sheet) useOnly(r role, found []int) error {
	changesNumbers := r != id && r != text && r != abstained
	if len(found) > 1 && changesNumbers {
		return s.Fault(twoCandidates.Err(s.Named(found[0]), s.Named(found[1]), r.noun(), string(r), s.Listed()))
	}
	return s.use(r, found[:min(len(found), 1)], nil)
}

// sampled returns the labels that the first rows have in a role, or that its places are named after.
func (s *sheet) sampled(r role) []string {
	f := s.fields[r]
	switch {
	case f == nil, f.form == freeText:
		return nil
	case f.hasPlaces():
		return f.classes
	case f.form == oneValue && !s.saidMultiLabel():
		return s.sample(f.columns[0]).labels()
	}
	return sample{s.Table, slices.Concat(f.sampledSets(s.Table)...)}.labels()
}

// hasOnlyJoinedLabels reports whether the truth and the prediction are without brackets, and are the only columns.
// A row in which both are empty sets may then look like no row.
func (s *sheet) hasOnlyJoinedLabels() bool {
	isJoined := func(f *field) bool { return f != nil && f.form == oneValue }
	return len(s.Columns) == 2 && isJoined(s.fields[truth]) && isJoined(s.fields[pred])
}

// classes lists the known classes and those of the first rows.
func (s *sheet) classes(known []string) []string {
	return slices.Concat(known, s.sampled(truth), s.sampled(pred))
}

// announce tells how the sheet is read.
func (s *sheet) announce() {
	s.spec.Notify.Tell(s.Notices...)
	s.Notices = nil
	var choices []notice.Notice
	for _, r := range roles {
		if f := s.fields[r]; f != nil && r != abstained {
			choices = append(choices, roleIs.With(r.noun(), f.describe(s.Table)))
		}
	}
	if len(choices) == 0 {
		return
	}
	all := choices[0]
	for _, choice := range choices[1:] {
		all = andAlso.With(all, choice)
	}
	s.spec.Notify.Tell(all.About(s.Name))
}
