package table

import (
	"bytes"
	"slices"
	"strings"
)

// This file deals with quotes that do not follow the rules of CSV.

// quotedDialect decides from the first rows whether a quote inside quotes is
// doubled or follows a backslash. Where they do not tell, Spark has its way.
func quotedDialect(separator string, head []byte, fromSpark bool) dialect {
	doubling := dialect{separator: separator, quoting: true}
	escaping := dialect{separator: separator, quoting: true, escaping: true}
	if !bytes.Contains(head, []byte(`\"`)) {
		if fromSpark && !hasDoubledQuote(doubling.firstRows(head, 0)) {
			return escaping
		}
		return doubling
	}
	rows := doubling.firstRows(head, 0)
	_, fitDoubling := usualWidth(rows)
	_, fitEscaping := usualWidth(escaping.firstRows(head, 0))
	if fitEscaping > fitDoubling && fitDoubling < len(rows) || fitEscaping == fitDoubling && fromSpark {
		return escaping
	}
	return doubling
}

func hasDoubledQuote(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, `"`) })
	})
}

// mayLackQuoting reports whether programs write this separator without quoting any cell.
func (d dialect) mayLackQuoting() bool {
	return d.separator == "\t" || d.separator != "" && separatorNames[d.separator] == nil
}

// mend gives another reading to a record that has quotes, and that is faulty or
// takes several lines. text is all the rows of b.
func (d *delimited) mend(b *Block, text []byte, r *record) {
	start, fits := int(r.raw.start), r.err == nil && len(r.cells) == d.width
	firstLine := text[:lineEnd(text, start)]
	rereads := func(other dialect) bool {
		var again record
		other.read(b, firstLine, start, r.line, &again)
		if again.err != nil || len(again.cells) != d.width {
			return false
		}
		*r = again
		return true
	}
	plain, first, last := dialect{separator: d.separator}, r.line, r.line+r.breaks
	switch {
	case fits && !d.linesAreRows(b.text(r.raw)):
	case fits && d.mayLackQuoting() && r.breaks > 1 && rereads(plain):
		b.remark(quotesAsText, first, last)
	case fits:
		b.remark(swallowedRows, first, last)
	case bytes.Contains(firstLine[start:], []byte(`\"`)) && rereads(dialect{separator: d.separator, quoting: true, escaping: !d.escaping}):
	case d.mayLackQuoting() && bytes.IndexByte(firstLine[start:], '"') >= 0 && rereads(plain):
		b.remark(quoteAsText, first)
	}
}

// linesAreRows reports whether each line of a record would be a row by itself.
// Sentences have commas too, so with those the lines must share a class.
func (d *delimited) linesAreRows(raw []byte) bool {
	if d.width < 2 {
		return false
	}
	separator, lines, rows := []byte(d.separator), 0, 0
	for line := range bytes.Lines(raw) {
		if len(bytes.TrimSpace(line)) > 0 {
			lines++
		}
		if bytes.Count(line, separator) == d.width-1 {
			rows++
		}
	}
	if 10*rows < 9*lines {
		return false
	}
	if d.mayLackQuoting() {
		return true
	}
	firsts, lasts := map[string]bool{}, map[string]bool{}
	for line := range bytes.Lines(raw) {
		cells := bytes.Split(bytes.TrimSpace(line), separator)
		firsts[string(cells[0])], lasts[string(cells[len(cells)-1])] = true, true
	}
	return lines > 2 && 3*min(len(firsts), len(lasts)) <= 2*lines
}
