package predictions

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A form is the way that a field is written.
type form int

const (
	oneValue     form = iota
	freeText          // an answer, which may be blank
	labelList         // one cell that lists labels
	markedLine        // a line of fastText's
	classColumns      // a column for each class, of scores or of 0 and 1
	classList         // the same in one cell
	allPairs          // each row names every class beside its score
	likeliest         // each row names its likeliest classes beside their scores
)

// A field is the columns of a table that play one role.
type field struct {
	role    role
	form    form
	columns []int
	width   int      // scores in a row, or indicators
	classes []string // what each place is named after; nil if places have no names
	joiner  string   // between the labels of a cell, besides the usual ones
	pairs   *pairs   // of allPairs and likeliest
	written []string // the classes of allPairs, as the rows spell them

	unsorted   []string // classes, in the order of the file or the option
	indicators table.Indicators

	settled  bool // the classes are final
	isTop    bool // of allPairs: a row names one of two classes, and the other has the rest
	isBeside bool // of likeliest: the predictions are in the same table, and spelt alike
	numbered bool // the columns are named 0, 1, 2, which may be classes or places
}

// newField finds the form of some columns. classes may be nil, for their names to tell.
func (s *sheet) newField(r role, columns []int, classes []string) (*field, error) {
	f := &field{role: r, columns: columns, width: len(columns)}
	isLabel := r == truth || r == pred
	if len(columns) > 1 && (!isLabel && r != score || r == score && s.spec.Confidence != "") {
		return nil, s.Fault(takesOneColumn.Err(s.flagOf(r), len(columns)))
	}
	if paired := s.pairedField(r, columns); paired != nil {
		return paired, nil
	}
	if classes == nil && s.HasHeader {
		classes = classesOf(f.names(s.Table), r)
	}
	f.classes = cleanLabels(s.Table, classes)
	if r == score && len(columns) == 1 && s.isUnnamedSeries(columns[0]) {
		f.classes = nil
		s.Notices = append(s.Notices, zeroIsNoClass.With().About(s.Name))
	}
	first := s.sample(columns[0])
	switch lists := first.lists(); {
	case len(columns) > 1 && r == score: // their order waits for nameScores
		f.form = classColumns
	case len(columns) > 1:
		f.form = classColumns
		return f, f.sortClasses(s.Table)
	case r == score && first.isLists() && len(lists) > 0 && len(lists[0]) > 0:
		f.form, f.width, f.classes = classList, len(lists[0]), nil
		if names := s.ClassNames(columns[0]); len(names) == f.width {
			f.classes = cleanLabels(s.Table, names)
		}
	case !isLabel:
	case s.isFastText:
		f.form = markedLine
	case r == pred && s.spec.Answers:
		f.form = freeText
	default:
		if indicators := s.indicators(columns[0]); indicators.Width > 0 {
			f.form, f.width, f.classes, f.indicators = classList, indicators.Width, nil, indicators
		} else if first.isLists() && !s.saidSingleLabel() && !s.hasColumnFor(first.cells[0]) && !IsObject(first.cells[0]) {
			f.form = labelList
		}
	}
	return f, nil
}

// isUnnamedSeries reports whether a column has the header that pandas gives to
// values without a name. Beside a column 1, it is the first of a matrix.
func (s *sheet) isUnnamedSeries(column int) bool {
	return s.HasHeader && s.Columns[column] == "0" && !slices.Contains(s.Columns, "1") && s.isNumeric(column)
}

// shareJoiner finds what else than the usual signs joins the labels of multi-label rows, as in a#b.
func shareJoiner(fields map[role]*sheet) {
	var labels []string
	var joined []*field
	for _, r := range []role{truth, pred} {
		s := fields[r]
		if s != nil && s.saidMultiLabel() && s.fields[r].form == oneValue {
			labels, joined = append(labels, s.sampled(r)...), append(joined, s.fields[r])
		}
	}
	joiner, _ := label.Joiner(labels)
	for _, f := range joined {
		if !f.settled {
			f.joiner, f.settled = joiner, true
		}
	}
}

func (s *sheet) flagOf(r role) string {
	if r == score && s.spec.Confidence != "" {
		return "confidence"
	}
	return string(r)
}

// hasColumnFor reports whether a score column is named after a cell, whose brackets are then part of a class.
func (s *sheet) hasColumnFor(cell string) bool {
	return slices.ContainsFunc(s.Columns, func(name string) bool { return strings.HasSuffix(name, "_"+cell) })
}

func (f *field) names(t *table.Table) []string {
	names := make([]string, len(f.columns))
	for i, column := range f.columns {
		names[i] = t.Columns[column]
	}
	return names
}

// nameScores settles which class each score column is named after: it reads
// the names in the way that fits most of the known classes. Columns that name
// none are those of listed, in order.
func (f *field) nameScores(t *table.Table, known, listed []string) error {
	if f.classes == nil || f.form == classList {
		return nil
	}
	classes, found := bestNaming(t, append(namings(f.names(t)), f.classes), known)
	switch {
	case found:
		f.classes = classes
	case len(listed) == f.width && f.width > 1 && !label.AllNumbers(f.classes):
		f.classes = slices.Clone(listed)
	}
	if f.width == 1 {
		return nil
	}
	err := f.sortClasses(t)
	f.numbered = f.classes == nil && !strings.Contains(t.Columns[f.columns[0]], ".") // as the columns of a matrix are
	return err
}

// bestNaming returns the first of the namings with the most known classes, and whether it has any.
func bestNaming(t *table.Table, candidates [][]string, known []string) (best []string, found bool) {
	matcher, most := label.NewMatcher(known), 0
	for _, naming := range candidates {
		classes, fit := cleanLabels(t, naming), 0
		for _, class := range classes {
			if matcher.Has(class) {
				fit++
			}
		}
		if fit > most {
			best, most = classes, fit
		}
	}
	return best, most > 0
}

// sortClasses makes the order of named columns irrelevant. Columns named 0, 1,
// 2 and so on are a matrix, whose places have no names.
func (f *field) sortClasses(t *table.Table) error {
	if f.classes == nil {
		return nil
	}
	columnOf := make(map[string]int, len(f.classes))
	for i, class := range f.classes {
		if other, taken := columnOf[class]; taken {
			return t.Fault(classTwice.Err(other+1, f.columns[i]+1, string(f.role), class))
		}
		columnOf[class] = f.columns[i]
	}
	f.unsorted = slices.Clone(f.classes)
	label.Sort(f.classes)
	f.columns = make([]int, len(f.classes))
	for i, class := range f.classes {
		f.columns[i] = columnOf[class]
	}
	if slices.Equal(f.classes, label.Places(f.width)) {
		f.classes = nil
	}
	return nil
}

// ArePlaces reports whether the labels are 0, 1, 2 and so on, in any order.
func ArePlaces(labels []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(labels)), slices.Sorted(slices.Values(label.Places(len(labels)))))
}

func (f *field) hasPlaces() bool { return f.form == classColumns || f.form == classList }

// items splits a cell into its labels or values.
func (f *field) items(cell string) ([]string, error) {
	if f.form == markedLine {
		return markedLabels(cell), nil
	}
	items, err := table.List(strings.ReplaceAll(cell, " "+labelMark, ","))
	if f.joiner == "" {
		return items, err
	}
	var parts []string
	for _, item := range items {
		parts = append(parts, strings.Split(item, f.joiner)...)
	}
	return parts, err
}

// sampledSets returns the labels of each of the first rows.
func (f *field) sampledSets(t *table.Table) (sets [][]string) {
	for _, row := range t.Sample {
		var labels []string
		if f.pairs != nil {
			labels, _, _ = f.pairs.read(t, f.cells(row))
		} else {
			labels, _ = f.items(row[f.columns[0]])
		}
		sets = append(sets, labels)
	}
	return sets
}

// cells picks the field's cells from a row of the sample.
func (f *field) cells(row []string) []string {
	cells := make([]string, len(f.columns))
	for i, column := range f.columns {
		cells[i] = row[column]
	}
	return cells
}

// hasSeveralLabels reports whether the first rows show a multi-label field.
func (f *field) hasSeveralLabels(t *table.Table) bool {
	switch {
	case f.role != truth && f.role != pred:
		return false
	case f.form == markedLine:
		return slices.ContainsFunc(f.sampledSets(t), func(set []string) bool { return len(set) > 1 })
	case !f.hasPlaces():
		return f.form == labelList
	}
	return slices.ContainsFunc(t.Sample, func(row []string) bool {
		cells := f.cells(row)
		if f.form == classList {
			cells, _ = table.List(cells[0])
		}
		return len(slices.DeleteFunc(cells, func(cell string) bool { on, _ := f.indicator(t, []byte(cell)); return !on })) > 1
	})
}

// describe names the field's columns for a message.
func (f *field) describe(t *table.Table) notice.Notice {
	if len(f.columns) == 1 {
		return t.Named(f.columns[0])
	}
	if !t.HasHeader {
		return someColumns.With(len(f.columns))
	}
	var names []string
	for _, column := range slices.Sorted(slices.Values(f.columns)) {
		names = append(names, strconv.Quote(t.Columns[column]))
	}
	const mostListed = 6
	if len(names) > mostListed {
		return manyColumns.With(len(names), names[0], names[len(names)-1])
	}
	return namedColumns.With(names)
}

// cleanLabel undoes what programs add to a class's name when they write it.
func cleanLabel(t *table.Table, cell string) string {
	if t.Format == table.Text {
		cell = layout.FromSpreadsheetText(cell)
	}
	return t.Label(strings.TrimPrefix(strings.TrimSpace(cell), labelMark))
}

func cleanLabels(t *table.Table, cells []string) (labels []string) {
	for _, cell := range cells {
		labels = append(labels, cleanLabel(t, cell))
	}
	return labels
}

// indicator reads a cell that says whether a row has a class.
func (f *field) indicator(t *table.Table, cell []byte) (on, ok bool) {
	if len(cell) == 1 && cell[0]|1 == '1' {
		return cell[0] == '1', true
	}
	return f.indicators.Read(t.Label(string(cell)))
}
