package table

import (
	"bytes"
	"iter"
)

const byteOrderMark = "\uFEFF"

var (
	errOpenQuote  = openQuote.Err()
	errStrayQuote = strayQuote.Err()
)

// A dialect is a way to write rows as text. The zero value has a cell a line.
type dialect struct {
	separator string // empty for none
	quoting   bool
	escaping  bool // inside quotes, \" is a quote and \\ a backslash, as Spark writes them
}

// A record is a row as written: any number of cells, or a fault.
type record struct {
	line  int
	raw   span
	cells []span // reused by the next record
	err   error
	// end is the index of its line ending, and breaks the number of those inside it.
	end, breaks int
}

// records splits the data of b, which starts at the given line. The caller may
// replace a record by another that starts at the same place.
func (d dialect) records(b *Block, line int) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		text := b.data
		var r record
		for at := 0; at < len(text); at, line = r.end+1, line+1+r.breaks {
			// Files joined with cat keep their marks.
			if bytes.HasPrefix(text[at:], []byte(byteOrderMark)) {
				at += len(byteOrderMark)
			}
			d.read(b, text, at, line, &r)
			if !yield(&r) {
				return
			}
		}
	}
}

func (d dialect) read(b *Block, text []byte, at, line int, r *record) {
	*r = record{line: line, cells: r.cells[:0]}
	r.end, r.breaks = d.split(b, text, at, r)
	r.raw = span{uint32(at), uint32(trimCRs(text, at, r.end))}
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
			r.err = d.quoteFault(text, closing, next)
			if r.err != nil {
				return end, breaks
			}
			cell := span{uint32(open + 1), uint32(closing)}
			if doubled || closing > end {
				breaks += bytes.Count(text[open:closing], newline)
				cell = d.unquote(b, text[open+1:closing])
			}
			if closing > end {
				end = lineEnd(text, closing)
			}
			r.cells, at = append(r.cells, cell), next+len(d.separator)
			if next == end {
				return end, breaks
			}
			continue
		}
		n := d.findSeparator(text[at:end])
		if n < 0 {
			r.cells = append(r.cells, span{uint32(at), uint32(trimCRs(text, at, end))})
			return end, breaks
		}
		r.cells, at = append(r.cells, span{uint32(at), uint32(at + n)}), at+n+len(d.separator)
	}
	r.err = errTooWide
	return end, breaks
}

func (d dialect) findSeparator(text []byte) int {
	switch len(d.separator) {
	case 0:
		return -1
	case 1:
		return bytes.IndexByte(text, d.separator[0])
	}
	return bytes.Index(text, []byte(d.separator))
}

// separates reports whether text starts with the separator.
func (d dialect) separates(text []byte) bool {
	return d.separator != "" && len(text) >= len(d.separator) && string(text[:len(d.separator)]) == d.separator
}

// findQuote finds the next quote inside a quoted cell, or the next escape.
func (d dialect) findQuote(text []byte) int {
	if d.escaping {
		return bytes.IndexAny(text, `"\`)
	}
	return bytes.IndexByte(text, '"')
}

// skipPadding passes the spaces that people type around a quoted cell.
func (d dialect) skipPadding(text []byte, at int) int {
	for at < len(text) && text[at] == ' ' && d.separator != " " {
		at++
	}
	return at
}

// closeQuote finds the quote that closes the one at text[open], or -1, and the
// next byte after it that matters.
func (d dialect) closeQuote(text []byte, open int) (closing int, doubled bool, next int) {
	for at := open + 1; ; at += 2 {
		n := d.findQuote(text[min(at, len(text)):])
		if n < 0 {
			return -1, doubled, len(text)
		}
		at += n
		if text[at] == '"' && (at+1 == len(text) || text[at+1] != '"') {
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
	case next < len(text) && text[next] != '\n' && !d.separates(text[next:]):
		return errStrayQuote
	}
	return nil
}

// unquote stores a quoted cell with its quotes single and its line breaks as LF.
func (d dialect) unquote(b *Block, quoted []byte) span {
	start := len(b.data)
	for len(quoted) > 0 {
		n := d.findQuote(quoted)
		if n < 0 {
			b.data = append(b.data, quoted...)
			break
		}
		b.data = append(b.data, quoted[:n]...)
		if marked := quoted[n+1]; marked != '"' && marked != '\\' {
			b.data = append(b.data, '\\')
		}
		b.data, quoted = append(b.data, quoted[n+1]), quoted[n+2:]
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

// wholeRows is the length of the complete records that start text.
func (d dialect) wholeRows(text []byte) int {
	const tail = 4 << 10
	if !d.quoting {
		return wholeLines(text)
	}
	if len(text) > tail {
		if whole := d.wholeRowsFrom(text, d.outsideQuotes(text, len(text)-tail)); whole > 0 {
			return whole
		}
	}
	return d.wholeRowsFrom(text, 0)
}

// outsideQuotes finds, from text[at] on, a place outside quotes without reading
// what comes before: after a lone quote that ends a word and a cell. Whether it
// closes the cell or is text, no quote is open there. It returns 0 if there is none.
func (d dialect) outsideQuotes(text []byte, at int) int {
	for {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 || at+n+1 == len(text) {
			return 0
		}
		at += n + 1
		before, after := text[at-2], text[at]
		endsWord := before > ' ' && before != '"' && before != '\\' && !d.startsCell(text[:at-1])
		if endsWord && (after == '\n' || after == '\r' || d.separates(text[at:])) {
			return at
		}
	}
}

// wholeRowsFrom hops from quote to quote, and agrees with split on which of them
// open a cell. It starts at text[at], which is outside quotes.
func (d dialect) wholeRowsFrom(text []byte, at int) int {
	whole := 0
	for {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			n = len(text) - at
		}
		if i := bytes.LastIndexByte(text[at:at+n], '\n'); i >= 0 {
			whole = at + i + 1
		}
		open := at + n
		if open == len(text) {
			return whole
		}
		at = open + 1
		if !d.startsCell(text[:open]) {
			continue
		}
		closing, _, next := d.closeQuote(text, open)
		mayGoOn := len(text)-next < max(1, len(d.separator)) && bytes.IndexByte(text[next:], '\n') < 0
		if mayGoOn {
			return whole
		}
		at = next
		if d.quoteFault(text, closing, next) != nil {
			at = lineEnd(text, open)
		}
	}
}

// startsCell reports whether a cell starts after this text, if no quote is open.
func (d dialect) startsCell(before []byte) bool {
	for {
		if d.separator != "" && bytes.HasSuffix(before, []byte(d.separator)) {
			return true
		}
		if len(before) == 0 || before[len(before)-1] != ' ' {
			break
		}
		before = before[:len(before)-1]
	}
	before = bytes.TrimSuffix(before, []byte(byteOrderMark))
	return len(before) == 0 || before[len(before)-1] == '\n'
}
