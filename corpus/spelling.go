package corpus

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/prose"
)

const (
	fastTextPrefix = "__label__"
	// indicatorEnd follows each of a row's indicator cells when they are joined. No text holds it.
	indicatorEnd = "\xff"
)

var errSeveralLabels = severalLabels.Err()

// labelParser returns the way to read the labels of these columns.
func (c columns) labelParser(t *table.Table) labelParser {
	switch {
	case c.fastText:
		return func(cell string) ([]string, error) {
			labels := fastTextLabels(cell)
			if len(labels) == 0 {
				return nil, noLabelWord.Err()
			} else if len(labels) > 1 && !c.multilabel {
				return nil, errSeveralLabels
			}
			return labels, nil
		}
	case len(c.labels) > 1:
		return func(cells string) ([]string, error) { return c.indicated(t, strings.Split(cells, indicatorEnd)) }
	case c.indicators.Width > 0:
		return func(cell string) ([]string, error) {
			if cell == "" && !c.multilabel {
				return wholeCell(cell)
			}
			labels, err := c.places(cell)
			if err == nil && len(labels) != 1 && !c.multilabel {
				return nil, notOneHot.Err(len(labels))
			}
			return labels, err
		}
	case c.multilabel:
		return c.list
	}
	return func(cell string) ([]string, error) {
		cell = t.Label(cell)
		if c.numbered && isNumberList(cell) {
			return nil, errSeveralLabels
		}
		return wholeCell(cell)
	}
}

// list leaves whole a name that merely starts or ends with the joiner, as C# does.
func (c columns) list(cell string) ([]string, error) {
	items, err := table.List(cell)
	if c.joiner == "" {
		return items, err
	}
	var labels []string
	for _, item := range items {
		if parts := strings.Split(item, c.joiner); slices.Contains(parts, "") {
			labels = append(labels, item)
		} else {
			labels = append(labels, parts...)
		}
	}
	return labels, err
}

// findJoiner finds what joins labels in cells that have none of the marks of a
// list. Unless the user has said that there are lists, only a # or 、 counts, and
// only between labels that all occur alone too.
func findJoiner(cells []string, areLists bool) string {
	if slices.ContainsFunc(cells, func(cell string) bool { items, _ := table.List(cell); return len(items) > 1 || table.IsList(cell) }) {
		return ""
	}
	joiner, joined := label.Joiner(cells)
	switch {
	case areLists && joiner == "" && slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "、") }):
		return "、"
	case areLists:
		return cmp.Or(joiner, "#")
	case joiner != "#" && joiner != "、":
		return ""
	}
	neverAlone := func(part string) bool { return !slices.Contains(cells, strings.TrimSpace(part)) }
	for _, cell := range joined {
		if !slices.ContainsFunc(strings.Split(cell, joiner), neverAlone) {
			return joiner
		}
	}
	return ""
}

// indicated names the indicator columns whose cells are set.
func (c columns) indicated(t *table.Table, cells []string) ([]string, error) {
	var labels []string
	for k, column := range c.labels {
		on, ok := c.indicators.Read(t.Label(cells[k]))
		if !ok {
			return nil, notIndicator.Err(t.Named(column), prose.Brief(cells[k]))
		}
		if on {
			labels = append(labels, t.Columns[column])
		}
	}
	return labels, nil
}

// places numbers the indicators of a list that are set.
func (c columns) places(cell string) (labels []string, err error) {
	items, err := table.List(cell)
	if err != nil || cell == "" {
		return nil, err
	}
	for place, item := range items {
		on, ok := c.indicators.Read(label.Canonical(item))
		if !ok || len(items) != c.indicators.Width {
			return nil, notIndicators.Err(prose.Brief(cell), c.indicators.Width)
		}
		if on {
			labels = append(labels, strconv.Itoa(place))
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

// isFastText reports whether most rows have a __label__ word that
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

// cutFastText parts a line into its __label__ words, wherever they stand, and its text.
func cutFastText(line []byte) (labels, text []byte) {
	const blanks = " \t\v\f\r"
	rest := line
	for from := 0; ; {
		n := bytes.Index(rest[from:], []byte(fastTextPrefix))
		if n < 0 {
			break
		}
		start := from + n
		if start > 0 && strings.IndexByte(blanks, rest[start-1]) < 0 {
			from = start + 1
			continue
		}
		end := len(rest)
		if n := bytes.IndexAny(rest[start:], blanks); n >= 0 {
			end = start + n
		}
		if labels == nil {
			labels = rest[start:end:end]
		} else {
			labels = append(append(labels, ' '), rest[start:end]...)
		}
		text, rest, from = append(text, rest[:start]...), bytes.TrimLeft(rest[end:], blanks), 0
	}
	switch {
	case len(bytes.Trim(text, blanks)) == 0:
		return labels, rest
	case len(rest) == 0:
		return labels, bytes.TrimRight(text, blanks)
	}
	return labels, append(text, rest...)
}

func fastTextLabels(words string) (labels []string) {
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == ' ' || r == '\t' }) {
		if class, ok := strings.CutPrefix(word, fastTextPrefix); ok {
			labels = append(labels, class)
		}
	}
	return labels
}
