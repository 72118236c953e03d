package table

import (
	"bytes"
	"errors"
	"slices"
)

var separatorNames = map[byte]string{'\t': "tab", ';': "semicolon", ',': "comma", '|': "bar", ' ': "space"}

// declaredSeparator reads Excel's first line "sep=;", and tells where the next starts.
func declaredSeparator(head []byte) (separator byte, next int) {
	first := bytes.TrimRight(head[:lineEnd(head, 0)], "\r")
	if len(first) == len("sep=;") && bytes.EqualFold(first[:4], []byte("sep=")) && separatorNames[first[4]] != "" {
		return first[4], min(lineEnd(head, 0)+1, len(head))
	}
	return 0, 0
}

// findSeparator returns the separator under which head is most like a table, or
// 0 for one column. A header with known names decides; else the share of rows
// of equal width does. On a tie the comma yields, since it may mark decimals.
func (t *Table) findSeparator(head []byte) byte {
	var best byte
	var bestScore float64
	for _, separator := range []byte("\t;,| ") {
		if bytes.IndexByte(head, separator) < 0 || separator == ' ' && best != 0 {
			continue
		}
		rows := dialect{separator, true}.firstRows(head, 0)
		if separator != ' ' && len(rows) > 0 && errors.Is(rows[0].err, errTooWide) && best == 0 {
			return separator // for the caller to refuse
		}
		score := regularity(rows)
		if separator == '\t' {
			score = tabbedShare(dialect{separator: '\t'}.firstRows(head, 0))
		}
		header := t.namedHeader(rows)
		if separator == ' ' && !isSpaceTable(rows, header >= 0 && t.knownNames(rows[header]) > 1) {
			continue
		}
		if header >= 0 && len(rows[header].cells) > 1 {
			score += float64(t.knownNames(rows[header]))
		}
		if score > bestScore && score >= 0.5 {
			best, bestScore = separator, score
		}
	}
	if lines := (dialect{quoting: true}).firstRows(head, 0); bestScore < 1 && len(lines) > 0 &&
		t.knownNames(lines[0]) == 1 && best != 0 && !bytes.Contains(head[:lines[0].raw.end], []byte{best}) && t.isOneColumn(best, head) {
		return 0
	}
	return best
}

// isOneColumn tells a header of one name, above cells that happen to hold the
// separator, from a title of one word above a header.
func (t *Table) isOneColumn(separator byte, head []byte) bool {
	return t.contrastingHeader(dialect{separator, true}.firstRows(head, 0)) < 0
}

// regularity is the share of rows that have the usual width, if that is above 1.
func regularity(rows []row) float64 {
	width, count := usualWidth(rows)
	if width < 2 {
		return 0
	}
	return float64(count) / float64(len(rows))
}

// tabbedShare is the share of rows with a tab. Their widths may differ, since
// in label-tab-text files further tabs are text. A row with nothing after its
// tab counts half, beside others that have something there.
func tabbedShare(rows []row) float64 {
	var tabbed, trailing float64
	for _, r := range rows {
		if filledWidth(r.cells) > 1 {
			tabbed++
		} else if len(r.cells) > 1 {
			trailing++
		}
	}
	if tabbed == 0 {
		return 0
	}
	return (tabbed + trailing/2) / float64(len(rows))
}

// allQuoted reports whether every cell of several rows stands in quotes. Split
// without quoting, they show that a file's quotes are not text.
func allQuoted(rows []row) bool {
	return len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool {
			return len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"'
		})
	})
}

// tabbedWidth is the number of columns in a file with tabs and no header. Where
// many rows have two cells, the wider ones have tabs in their text.
func tabbedWidth(rows []row) int {
	pairs := 0
	for _, r := range rows {
		if len(r.cells) == 2 {
			pairs++
		}
	}
	if 4*pairs >= len(rows) {
		return 2
	}
	return usedWidth(rows)
}

// isSpaceTable accepts spaces as separators only where they cannot be those of
// sentences: in a perfect grid with rows under a header, or only numbers.
func isSpaceTable(rows []row, hasHeader bool) bool {
	return regularity(rows) == 1 && (hasHeader && len(rows) > 1 || !slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return !isNumber(cell) })
	}))
}
