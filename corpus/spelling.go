package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

const (
	fastTextPrefix = "__label__"
	// indicatorEnd follows each of a row's indicator cells when they are joined. No text holds it.
	indicatorEnd = "\xff"
)

var errSeveralLabels = errors.New("this row has several labels, where the first rows have one each. Add --multilabel")

// labelParser returns the way to read the labels of these columns.
func (c columns) labelParser(t *table.Table) labelParser {
	switch {
	case c.fastText:
		return func(cell string) ([]string, error) {
			labels := fastTextLabels(cell)
			if len(labels) == 0 {
				return nil, errors.New("this line neither starts nor ends with a " + fastTextPrefix + " word")
			} else if len(labels) > 1 && !c.multilabel {
				return nil, errSeveralLabels
			}
			return labels, nil
		}
	case len(c.labels) > 1:
		return func(cells string) ([]string, error) { return c.indicated(t, strings.Split(cells, indicatorEnd)) }
	case c.multilabel:
		return table.List
	}
	return func(cell string) ([]string, error) {
		cell = t.Label(cell)
		if c.numbered && isNumberList(cell) {
			return nil, errSeveralLabels
		}
		return wholeCell(cell)
	}
}

// indicated names the indicator columns whose cells are set.
func (c columns) indicated(t *table.Table, cells []string) ([]string, error) {
	var labels []string
	for k, column := range c.labels {
		switch t.Label(cells[k]) {
		case "1", "true":
			labels = append(labels, t.Columns[column])
		case "0", "false":
		default:
			return nil, fmt.Errorf("%s is %q, not 0 or 1", t.Describe(column), label.List(cells[k:k+1]))
		}
	}
	return labels, nil
}

func isNumberList(cell string) bool {
	items, _ := table.List(cell)
	return len(items) > 1 && label.AllNumbers(items)
}

// holdsLists reports whether cells are lists of labels: all in brackets, or some
// that join ids or labels which also stand alone. Where semicolons part the
// cells, 4,5 is one number.
func holdsLists(cells []string, decimalCommas bool) bool {
	cells = slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
	if len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool { return !table.IsList(cell) }) {
		return true
	}
	someID := slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, "0123456789") == "" })
	return slices.ContainsFunc(cells, func(cell string) bool {
		items, _ := table.List(cell)
		if len(items) > 1 && label.AllNumbers(items) {
			isDecimal := decimalCommas && len(items) == 2 && strings.Contains(cell, ",")
			return someID && !isDecimal
		}
		return len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool { return !slices.Contains(cells, item) })
	})
}

// isFastText reports whether most rows start or end with a __label__ word that
// is not just a cell before a comma.
func isFastText(t *table.Table) bool {
	marked := 0
	for _, row := range t.Sample {
		labels, _ := cutFastText([]byte(strings.Join(row, string(t.Separator))))
		if len(labels) > 0 && (t.Separator <= ' ' || bytes.IndexByte(labels, t.Separator) < 0) {
			marked++
		}
	}
	return t.Format == table.Text && 2*marked > len(t.Sample)
}

// cutFastText parts a line into its __label__ words, which stand at its start
// or else at its end, and its text.
func cutFastText(line []byte) (labels, text []byte) {
	const blanks = " \t"
	text = bytes.TrimLeft(line, blanks)
	for bytes.HasPrefix(text, []byte(fastTextPrefix)) {
		end := bytes.IndexAny(text, blanks)
		if end < 0 {
			end = len(text)
		}
		text = bytes.TrimLeft(text[end:], blanks)
		labels = line[:len(line)-len(text)]
	}
	if labels != nil {
		return labels, text
	}
	for text = bytes.TrimRight(line, blanks); ; {
		start := bytes.LastIndexAny(text, blanks) + 1
		if !bytes.HasPrefix(text[start:], []byte(fastTextPrefix)) {
			return labels, text
		}
		labels, text = line[start:], bytes.TrimRight(text[:start], blanks)
	}
}

func fastTextLabels(words string) []string {
	labels := strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || r == '\t' })
	for i, word := range labels {
		labels[i] = strings.TrimPrefix(word, fastTextPrefix)
	}
	return labels
}
