package corpus

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/prose"
)

// A look is what a column's first cells are like.
type look struct {
	column         int
	rows, distinct int
	words          float64 // in a cell, on average
	numbers        bool    // every cell is a number or a list of them
	blank          bool
	keywords       bool // most cells are a few words at a time, with bare commas between them
}

func lookAt(t *table.Table, column int) look {
	l := look{column: column, rows: len(t.Sample), numbers: true, blank: true}
	seen, lists, filled := map[string]bool{}, 0, 0
	for _, row := range t.Sample {
		cell := strings.TrimSpace(row[column])
		seen[cell] = true
		if cell == "" {
			continue
		}
		l.blank, filled = false, filled+1
		if isKeywords(cell) {
			lists++
		}
		_, isNumber := label.Number(cell)
		l.numbers = l.numbers && (isNumber || isNumberList(cell))
		l.words += countWords(cell) / float64(l.rows)
	}
	l.distinct, l.keywords = len(seen), 2*lists > filled
	return l
}

func isKeywords(cell string) bool {
	const wordsEach = 3
	commas := strings.Count(cell, ",")
	return commas > 0 && !strings.Contains(cell, ", ") && countWords(strings.ReplaceAll(cell, ",", " ")) <= float64(wordsEach*(commas+1))
}

// sameClasses reports whether the values of two columns go one to one, as codes and their names do.
func sameClasses(t *table.Table, a, b look) bool {
	pairs := map[[2]string]bool{}
	for _, row := range t.Sample {
		pairs[[2]string{strings.TrimSpace(row[a.column]), strings.TrimSpace(row[b.column])}] = true
	}
	return len(pairs) == a.distinct && len(pairs) == b.distinct
}

// countWords takes two characters for a word in scripts without spaces.
func countWords(cell string) float64 {
	const enough = 2000
	words, inWord := 0.0, false
	for _, r := range cell[:min(len(cell), enough)] {
		unspaced := r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		if unspaced {
			words += 0.5
		} else if !inWord && !unicode.IsSpace(r) {
			words++
		}
		inWord = !unspaced && !unicode.IsSpace(r)
	}
	return words
}

// repeats reports whether values come again, as classes do.
func (l look) repeats() bool { return 4*l.distinct <= 3*l.rows }

// unique reports whether these cannot be classes: many rows, or long phrases, that all differ.
func (l look) unique() bool { return (l.rows >= 50 || l.words > 5) && 20*l.distinct > 19*l.rows }

// labelIsLast decides between the two orders of a label and a text. The label
// comes first unless the rows speak against that.
func labelIsLast(first, last look) bool {
	switch {
	case first.numbers != last.numbers && !first.blank && !last.blank:
		return last.numbers
	case first.rows >= 10 && first.repeats() != last.repeats():
		return last.repeats()
	case last.distinct < first.distinct:
		return last.words <= first.words
	}
	return last.distinct == first.distinct && first.words >= 2 && first.words > 1.5*last.words
}

// free describes the columns that have no role yet, without an unnamed index.
func (c columns) free(t *table.Table) []look {
	var looks []look
	for column, name := range t.Columns {
		if c.uses(column) || column == 0 && len(t.Columns) > 1 && (name == "" || name == "Unnamed: 0") {
			continue
		}
		looks = append(looks, lookAt(t, column))
	}
	if filled := slices.DeleteFunc(slices.Clone(looks), func(l look) bool { return l.blank }); len(filled) >= 2 {
		return filled
	}
	return looks
}

// byLook finds the text and the label where names did not.
func (c *columns) byLook(t *table.Table, labelsOptional bool) error {
	if c.text >= 0 && (c.labels != nil || labelsOptional && t.HasHeader) {
		return nil
	}
	if len(t.Sample) == 0 {
		return t.Fault(noFittingRow.Err(t.Listed()))
	}
	if c.text < 0 {
		if err := c.textByLook(t); err != nil || c.labels != nil {
			return err
		}
	}
	free := c.free(t)
	candidates := slices.DeleteFunc(slices.Clone(free), func(l look) bool { return l.unique() || len(free) > 1 && !l.repeats() })
	codesAndNames := len(candidates) == 2 && candidates[0].numbers != candidates[1].numbers
	if !t.HasHeader && codesAndNames && sameClasses(t, candidates[0], candidates[1]) {
		candidates = slices.DeleteFunc(candidates, func(l look) bool { return l.numbers })
	}
	switch {
	case len(candidates) == 1:
		c.labels = []int{candidates[0].column}
	case labelsOptional:
		if len(free) == 1 && c.id < 0 {
			c.id = free[0].column
		}
	case len(candidates) > 1:
		err := ambiguous(t, whichLabel, columnsOf(candidates))
		if t.HasHeader && !slices.ContainsFunc(candidates, func(l look) bool { return !l.numbers || l.distinct > 2 }) {
			err = t.Fault(mayBeIndicators.Err(errors.Unwrap(err)))
		}
		return err
	case len(t.Columns) == 1 && !t.HasHeader:
		first := max(0, slices.IndexFunc(t.Sample, func(row []string) bool { return !strings.Contains(row[0], "\t") }))
		return t.Fault(unlabelledLines.Err(prose.List(t.Sample[first])))
	default:
		return t.Fault(noLabelColumn.Err(t.Listed()))
	}
	return nil
}

func (c *columns) textByLook(t *table.Table) error {
	free := c.free(t)
	if len(free) == 2 && c.labels == nil && (!free[0].unique() || !free[1].unique()) {
		c.text = free[1].column
		if labelIsLast(free[0], free[1]) {
			c.text = free[0].column
		}
		return nil
	}
	if len(free) > 1 {
		free = slices.DeleteFunc(free, func(l look) bool { return l.numbers })
	}
	if len(free) == 0 {
		return t.Fault(noTextColumn.Err(t.Listed()))
	}
	prose := slices.DeleteFunc(slices.Clone(free), func(l look) bool { return l.keywords })
	if slices.ContainsFunc(prose, func(l look) bool { return l.words > 2 && !l.repeats() }) {
		free = prose
	}
	most := slices.MaxFunc(free, func(a, b look) int { return cmp.Compare(a.words, b.words) }).words
	free = slices.DeleteFunc(free, func(l look) bool { return l.words < most && (l.words <= 1.25 || l.repeats()) })
	if len(free) > 1 {
		return ambiguous(t, whichText, columnsOf(free))
	}
	c.text = free[0].column
	return nil
}

// headerMayBeRow reports whether a name such as "question" stands above what
// look like labels, beside an unknown one above what look like texts.
func (c columns) headerMayBeRow(t *table.Table, o Options) bool {
	if !t.HasHeader || len(t.Columns) != 2 || t.Format != table.Text && t.Format != table.Workbook {
		return false
	}
	other := t.Columns[1-c.text]
	return !o.isColumnName(other) && countWords(other) >= 2 && lookAt(t, 1-c.text).words > 1.5*lookAt(t, c.text).words
}

func columnsOf(looks []look) []int {
	columns := make([]int, len(looks))
	for i, l := range looks {
		columns[i] = l.column
	}
	return columns
}

// isProse reports whether a file is plain lines of text, whose commas and quotes
// only look like those of a table.
func isProse(t *table.Table, extension string) bool {
	if t.Format != table.Text || t.Separator == '\t' || extension == ".csv" {
		return false
	}
	if len(t.Columns) == 1 {
		return true
	}
	isLabel := func(column int) bool {
		l := lookAt(t, column)
		return !l.blank && (l.numbers && l.rows > 1 || l.rows >= 10 && l.words <= 2 && 3*l.distinct <= l.rows)
	}
	return !isLabel(0) && !isLabel(len(t.Columns)-1)
}
