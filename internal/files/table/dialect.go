package table

import (
	"bytes"
	"errors"
	"iter"
)

const byteOrderMark = "\uFEFF"

var (
	errOpenQuote  = errors.New(`a quote opens a cell and is never closed`)
	errStrayQuote = errors.New(`a cell starts with a quote and goes on after the next one. Inside quotes, a quote is written twice ("")`)
)

// A dialect is a way to write rows as text. The zero value has a cell a line.
type dialect struct {
	separator byte // 0 for none
	quoting   bool
}

// A record is a row as written: any number of cells, or a fault.
type record struct {
	line  int
	raw   span
	cells []span // reused by the next record
	err   error
}

// records splits the data of b, which starts at the given line.
func (d dialect) records(b *Block, line int) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		text := b.data
		var r record
		for at := 0; at < len(text); {
			// Files joined with cat keep their marks.
			if bytes.HasPrefix(text[at:], []byte(byteOrderMark)) {
				at += len(byteOrderMark)
			}
			r = record{line: line, cells: r.cells[:0]}
			end, breaks := d.split(b, text, at, &r)
			r.raw = span{uint32(at), uint32(trimCRs(text, at, end))}
			if !yield(&r) {
				return
			}
			at, line = end+1, line+1+breaks
		}
	}
}

// split reads the cells of the record at text[at]. It returns the index of its
// line ending, and the number of line breaks inside it. A record with a faulty
// quote ends with that quote's line, so that one fault costs one row.
func (d dialect) split(b *Block, text []byte, at int, r *record) (end, breaks int) {
	end = lineEnd(text, at)
	for len(r.cells) <= MaxColumns {
		open := d.skipPadding(text, at)
		if d.quoting && open < end && text[open] == '"' {
			closing, doubled, next := d.closeQuote(text, open)
			if r.err = d.quoteFault(text, closing, next); r.err != nil {
				return end, breaks
			}
			cell := span{uint32(open + 1), uint32(closing)}
			if doubled || closing > end {
				breaks += bytes.Count(text[open:closing], newline)
				cell = unquote(b, text[open+1:closing])
			}
			if closing > end {
				end = lineEnd(text, closing)
			}
			r.cells, at = append(r.cells, cell), next+1
			if next == end {
				return end, breaks
			}
			continue
		}
		n := bytes.IndexByte(text[at:end], d.separator)
		if n < 0 || d.separator == 0 {
			r.cells = append(r.cells, span{uint32(at), uint32(trimCRs(text, at, end))})
			return end, breaks
		}
		r.cells, at = append(r.cells, span{uint32(at), uint32(at + n)}), at+n+1
	}
	r.err = errTooWide
	return end, breaks
}

// skipPadding passes the spaces that people type around a quoted cell.
func (d dialect) skipPadding(text []byte, at int) int {
	for at < len(text) && text[at] == ' ' && d.separator != ' ' {
		at++
	}
	return at
}

// closeQuote finds the quote that closes the one at text[open], or -1, and the
// next byte after it that matters.
func (d dialect) closeQuote(text []byte, open int) (closing int, doubled bool, next int) {
	for at := open + 1; ; at += 2 {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			return -1, doubled, len(text)
		}
		if at += n; at+1 == len(text) || text[at+1] != '"' {
			for next = d.skipPadding(text, at+1); next < len(text) && text[next] == '\r'; {
				next++
			}
			return at, doubled, next
		}
		doubled = true
	}
}

func (d dialect) quoteFault(text []byte, closing, next int) error {
	switch {
	case closing < 0:
		return errOpenQuote
	case next < len(text) && text[next] != '\n' && (text[next] != d.separator || d.separator == 0):
		return errStrayQuote
	}
	return nil
}

// unquote stores a quoted cell with its quotes single and its line breaks as LF.
func unquote(b *Block, quoted []byte) span {
	start := len(b.data)
	for len(quoted) > 0 {
		n := bytes.IndexByte(quoted, '"')
		if n < 0 {
			b.data = append(b.data, quoted...)
			break
		}
		b.data, quoted = append(b.data, quoted[:n+1]...), quoted[n+2:]
	}
	if crlf := []byte("\r\n"); bytes.Contains(b.data[start:], crlf) {
		b.data = append(b.data[:start], bytes.ReplaceAll(b.data[start:], crlf, newline)...)
	}
	return span{uint32(start), uint32(len(b.data))}
}

func trimCRs(text []byte, start, end int) int {
	for end > start && text[end-1] == '\r' {
		end--
	}
	return end
}

// wholeRows is the length of the complete records that start text. It hops
// from quote to quote, and agrees with split on which of them open a cell.
func (d dialect) wholeRows(text []byte) int {
	whole := 0
	for at := 0; ; {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 || !d.quoting {
			n = len(text) - at
		}
		if i := bytes.LastIndexByte(text[at:at+n], '\n'); i >= 0 {
			whole = at + i + 1
		}
		open := at + n
		if open == len(text) {
			return whole
		}
		if at = open + 1; !d.startsCell(text[whole:open]) {
			continue
		}
		closing, _, next := d.closeQuote(text, open)
		if at = next; next == len(text) {
			return whole
		}
		if d.quoteFault(text, closing, next) != nil {
			at = lineEnd(text, open)
		}
	}
}

// startsCell reports whether a cell starts after this beginning of a record.
func (d dialect) startsCell(before []byte) bool {
	end := len(before)
	for end > 0 && before[end-1] == ' ' && d.separator != ' ' {
		end--
	}
	return end == 0 || before[end-1] == d.separator && d.separator != 0 || string(before[:end]) == byteOrderMark
}
