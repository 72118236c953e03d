package predictions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
)

// A form is the way that a field is written.
type form int

const (
	oneValue     form = iota
	labelList         // one cell that lists labels
	classColumns      // a column for each class, of scores or of 0 and 1
	classList         // the same in one cell
)

// A field is the columns of a table that play one role.
type field struct {
	role    role
	form    form
	columns []int
	width   int      // of classColumns and classList
	classes []string // what each place is named after; nil if places have no names
}

// newField finds the form of some columns. classes may be nil, for their names to tell.
func newField(t *table.Table, r role, columns []int, classes []string) (*field, error) {
	f := &field{role: r, columns: columns, width: len(columns)}
	if len(columns) > 1 && r != truth && r != pred && r != score {
		return nil, t.Errorf("--%s takes one column, and %d were named", r, len(columns))
	}
	if classes == nil && t.HasHeader {
		names := make([]string, len(columns))
		for i, column := range columns {
			names[i] = t.Columns[column]
		}
		classes = classesOf(names, r)
	}
	for _, class := range classes {
		f.classes = append(f.classes, cleanLabel(t, class))
	}
	first := sampleOf(t, columns[0])
	switch lists := first.lists(); {
	case len(columns) > 1:
		if f.form = classColumns; r != score { // scores wait for nameScores
			return f, f.sortClasses(t)
		}
	case r == score && first.isLists() && len(lists) > 0 && len(lists[0]) > 0:
		f.form, f.width, f.classes = classList, len(lists[0]), nil
	case (r == truth || r == pred) && first.isLists():
		if f.form, f.width, f.classes = classList, first.indicatorWidth(), nil; f.width == 0 {
			f.form = labelList
		}
	}
	return f, nil
}

// nameScores settles which class each score column is named after, once some
// classes are known. Columns that name none are those of listed, in order.
func (f *field) nameScores(t *table.Table, known, listed []string) error {
	if f.classes == nil || f.form == classList {
		return nil
	}
	names := make([]string, len(f.columns))
	for i, column := range f.columns {
		names[i] = cleanLabel(t, t.Columns[column])
	}
	isKnown := func(name string) bool { return namesClass(name, known) }
	switch {
	case slices.ContainsFunc(names, isKnown):
		f.classes = names
	case len(listed) == f.width && f.width > 1 && !slices.ContainsFunc(f.classes, isKnown) && !label.AllNumbers(f.classes):
		f.classes = slices.Clone(listed)
	}
	if f.width == 1 {
		return nil
	}
	return f.sortClasses(t)
}

// sortClasses makes the order of named columns irrelevant. Columns named 0, 1,
// 2 and so on are a matrix, whose places have no names.
func (f *field) sortClasses(t *table.Table) error {
	if f.classes == nil {
		return nil
	}
	columnOf := map[string]int{}
	for i, class := range f.classes {
		if other, taken := columnOf[class]; taken {
			return t.Errorf("columns %d and %d are both the --%s of the class %q", other+1, f.columns[i]+1, f.role, class)
		}
		columnOf[class] = f.columns[i]
	}
	label.Sort(f.classes)
	f.columns = make([]int, len(f.classes))
	for i, class := range f.classes {
		f.columns[i] = columnOf[class]
	}
	if slices.Equal(f.classes, Places(f.width)) {
		f.classes = nil
	}
	return nil
}

// ArePlaces reports whether the labels are 0, 1, 2 and so on, in any order.
func ArePlaces(labels []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(labels)), slices.Sorted(slices.Values(Places(len(labels)))))
}

// Places returns the labels 0, 1, 2 and so on.
func Places(n int) []string {
	places := make([]string, n)
	for i := range places {
		places[i] = strconv.Itoa(i)
	}
	return places
}

func (f *field) hasPlaces() bool { return f.form == classColumns || f.form == classList }

// hasSeveralLabels reports whether the first rows show a multi-label field.
func (f *field) hasSeveralLabels(t *table.Table) bool {
	if f.role != truth && f.role != pred || f.form == oneValue {
		return false
	}
	return f.form == labelList || slices.ContainsFunc(t.Sample, func(row []string) bool {
		var cells []string
		for _, column := range f.columns {
			cells = append(cells, row[column])
		}
		if f.form == classList {
			cells, _ = table.List(cells[0])
		}
		return len(slices.DeleteFunc(cells, func(cell string) bool { on, _ := indicator(t, []byte(cell)); return !on })) > 1
	})
}

// describe names the field's columns for a message.
func (f *field) describe(t *table.Table) string {
	if f.form != classColumns {
		return t.Describe(f.columns[0])
	}
	if !t.HasHeader {
		return layout.Count(f.width, "column")
	}
	names := make([]string, f.width)
	for i, column := range f.columns {
		names[i] = t.Describe(column)
	}
	return label.List(names)
}

// cleanLabel undoes what programs add to a class's name when they write it.
func cleanLabel(t *table.Table, cell string) string {
	if t.Format == table.Text {
		cell = layout.FromSpreadsheetText(cell)
	}
	return t.Label(strings.TrimPrefix(strings.TrimSpace(cell), "__label__"))
}

func indicator(t *table.Table, cell []byte) (bool, error) {
	if len(cell) == 1 && cell[0]|1 == '1' {
		return cell[0] == '1', nil
	}
	value := t.Label(string(cell))
	if !isIndicator(value) {
		return false, fmt.Errorf("is %q, where 0 or 1 must say whether the row has the class", label.List([]string{value}))
	}
	return value == "1" || value == "true", nil
}
