package table

import (
	"bytes"
	"math/bits"
	"slices"
)

// An index holds where the cells of a block's text start. It is kept for its memory.
type index struct {
	marks  []uint64
	ends   []uint64 // a bit for each separator and line feed outside quotes
	starts []uint32 // where each cell starts, and so one past where the one before it ends
	breaks []uint32 // the line feeds inside quotes
	rows   int
	quoted bool

	// Set if quoted:
	doubles []uint64 // a bit for the second quote of each pair inside a cell
	single  []byte   // the text without those, once a column has needed it
	dropped []uint32 // how many of those come before each 64 bytes
}

// build indexes whole lines. It fails unless each quote opens a cell, closes
// one, or is doubled inside one.
func (x *index) build(text []byte, separator byte, quoting bool) bool {
	words := (len(text) + 63) / 64
	x.marks, x.ends = slices.Grow(x.marks[:0], 3*words)[:3*words], slices.Grow(x.ends[:0], words)[:words]
	classify(x.marks, text, separator)
	if rest := text[len(text)&^63:]; len(rest) > 0 {
		last := x.marks[3*words-3:]
		var padded [64]byte
		copy(padded[:], rest)
		classify(last, padded[:], separator)
		last[0] &= 1<<len(rest) - 1
	}

	x.breaks, x.single, x.quoted = x.breaks[:0], x.single[:0], false
	x.doubles = slices.Grow(x.doubles[:0], words)[:words]
	clear(x.doubles)
	cells, rows := 0, 0
	var inside, closedLast uint64 // carried over from the word before: all bits, and the lowest
	mayOpen := uint64(1)
	for i := range x.ends {
		marks := x.marks[3*i : 3*i+3]
		ends, feeds, quotes := marks[0]|marks[1], marks[1], marks[2]
		if quoting && quotes|inside|closedLast != 0 {
			x.quoted = true
			inside ^= prefixXor(quotes)
			opening, closing, bounds := quotes&inside, quotes&^inside, ends|quotes
			if opening&^(bounds<<1|mayOpen) != 0 || !endLines(text, 64*i, (closing<<1|closedLast)&^bounds) {
				return false
			}
			for breaks := feeds & inside; breaks != 0; breaks &= breaks - 1 {
				x.breaks = append(x.breaks, uint32(64*i+bits.TrailingZeros64(breaks)))
			}
			x.doubles[i] = opening & (closing<<1 | closedLast)
			ends, feeds = ends&^inside, feeds&^inside
			closedLast, inside = closing>>63, uint64(int64(inside)>>63)
		}
		x.ends[i], mayOpen = ends, ends>>63|closedLast
		cells, rows = cells+bits.OnesCount64(ends), rows+bits.OnesCount64(feeds)
	}
	x.rows, x.starts = rows, slices.Grow(x.starts[:0], 1+cells+flattenSlack)[:1+cells+flattenSlack]
	x.starts[0] = 0
	flattenMarks(x.starts[1:], x.ends)
	x.starts = x.starts[:1+cells]
	return inside == 0
}

// prefixXor sets each bit that has an odd number of set bits at or below it.
func prefixXor(word uint64) uint64 {
	word ^= word << 1
	word ^= word << 2
	word ^= word << 4
	word ^= word << 8
	word ^= word << 16
	return word ^ word<<32
}

// endLines reports whether each marked byte from text[at] on starts a CRLF.
func endLines(text []byte, at int, marked uint64) bool {
	for ; marked != 0; marked &= marked - 1 {
		if i := at + bits.TrailingZeros64(marked); text[i] != '\r' || text[i+1] != '\n' {
			return false
		}
	}
	return true
}

// parseRegular is parse's fast path. Unless every line is an ordinary row of
// the right width, it declines and adds nothing.
func (d *delimited) parseRegular(b *Block, line int, columns []int) bool {
	text, x := b.data, &b.index
	if len(d.separator) > 1 || len(text) == 0 || text[len(text)-1] != '\n' {
		return false
	}
	separator := byte('\n')
	if d.separator != "" {
		separator = d.separator[0]
	}
	if d.escaping && bytes.IndexByte(text, '\\') >= 0 || !x.build(text, separator, d.quoting) || len(x.starts) != x.rows*d.width+1 {
		return false
	}
	raw, lines := slices.Grow(b.raw, x.rows)[:x.rows], slices.Grow(b.lines, x.rows)[:x.rows]
	if !d.findRows(raw, text, x.starts) || !d.numberRows(lines, line, raw, text, x.breaks) {
		return false
	}
	b.raw, b.lines = raw, lines
	for k, column := range columns {
		spans, starts := slices.Grow(b.columns[k].spans, x.rows)[:x.rows], x.starts[column:]
		if column == d.width-1 {
			for i, at := 0, 0; i < len(spans); i, at = i+1, at+d.width {
				spans[i] = span{starts[at], raw[i].end}
			}
		} else {
			for i, at := 0, 0; i < len(spans); i, at = i+1, at+d.width {
				spans[i] = span{starts[at], starts[at+1] - 1}
			}
		}
		b.columns[k].spans = spans
		if x.quoted {
			d.unquoteAll(b, text, &b.columns[k])
		}
	}
	return true
}

// findRows sets the span of each row, and fails if one may not be ordinary.
func (d *delimited) findRows(raw []span, text []byte, starts []uint32) bool {
	width, suspect := d.width, &d.suspectStarts
	for i, at := 0, 0; i < len(raw); i, at = i+1, at+width {
		start, end := starts[at], starts[at+width]-1
		if text[end] != '\n' {
			return false
		}
		for end > start && text[end-1] == '\r' {
			end--
		}
		if suspect[text[start]] && !d.isOrdinary(text, starts[at:at+width+1]) {
			return false
		}
		raw[i] = span{start, end}
	}
	return true
}

// findSuspectStarts marks the bytes that may start an empty row, a byte order mark or the header.
func (d *delimited) findSuspectStarts() {
	d.suspectStarts = d.header.starts
	for c := range d.suspectStarts {
		isChinese := c >= 0xe4 && c < 0xef // most of it, and no white space
		if c <= ' ' || c >= 0x80 && !isChinese || c == '"' || byte(c) == separatorByte(d.separator) {
			d.suspectStarts[c] = true
		}
	}
}

// isOrdinary reports whether a row is surely not empty, marked or the header.
func (d *delimited) isOrdinary(text []byte, starts []uint32) bool {
	if bytes.HasPrefix(text[starts[0]:], []byte(byteOrderMark)) {
		return false
	}
	cell := func(i int) []byte {
		cell := text[starts[i] : starts[i+1]-1]
		if d.quoting && len(cell) > 0 && cell[0] == '"' {
			return bytes.Trim(cell, "\"\r")
		}
		return cell
	}
	for i := range d.width {
		if filled := bytes.TrimSpace(cell(i)); len(filled) > 0 {
			return !d.header.mayStart(filled) || !d.header.matches(d.width, cell)
		}
	}
	return false
}

// numberRows sets the line of each row, and fails if one may have swallowed others.
func (d *delimited) numberRows(lines []int, line int, raw []span, text []byte, breaks []uint32) bool {
	if len(breaks) == 0 {
		for i := range lines {
			lines[i] = line + i
		}
		return true
	}
	for i, row := range raw {
		lines[i] = line + i
		n := 0
		for n < len(breaks) && breaks[n] < row.end {
			n++
		}
		if (n > 1 || n == 1 && d.mayLackQuoting()) && d.linesAreRows(text[row.start:row.end]) {
			return false
		}
		line, breaks = line+n, breaks[n:]
	}
	return true
}

// unquoteAll takes the quotes off the cells that have them.
func (d *delimited) unquoteAll(b *Block, text []byte, c *column) {
	x, cells := &b.index, c.spans
	if !slices.ContainsFunc(cells, func(s span) bool { return text[s.start] == '"' }) {
		return
	}
	if slices.ContainsFunc(x.breaks, func(at uint32) bool { return text[at-1] == '\r' }) {
		for i, s := range cells {
			if text[s.start] == '"' {
				cells[i] = d.unquote(b, text[s.start+1:s.end-1])
			}
		}
		return
	}
	if len(x.single) == 0 {
		x.dropDoubles(text)
	}
	c.data = x.single
	for i, s := range cells {
		if text[s.start] == '"' {
			s = span{s.start + 1, s.end - 1}
		}
		cells[i] = span{x.inSingle(s.start), x.inSingle(s.end)}
	}
}

// dropDoubles copies text to single. Copying too much, and writing over the
// excess, is faster than copying each piece's own length.
func (x *index) dropDoubles(text []byte) {
	single := slices.Grow(x.single, len(text)+128)[:len(text)+128]
	x.dropped = slices.Grow(x.dropped[:0], len(x.doubles))[:len(x.doubles)]
	var padded [128]byte
	dropped := 0
	for i, doubles := range x.doubles {
		from := &padded
		if 64*i+128 <= len(text) {
			from = (*[128]byte)(text[64*i:])
		} else {
			copy(padded[:], text[64*i:])
		}
		x.dropped[i] = uint32(dropped)
		copy64(single[64*i-dropped:], from[:])
		for ; doubles != 0; doubles &= doubles - 1 {
			next := bits.TrailingZeros64(doubles)&63 + 1
			dropped++
			copy64(single[64*i+next-dropped:], from[next:])
		}
	}
	x.single = single[:len(text)-dropped]
}

// copy64 goes through registers, where an assignment of arrays that may overlap would call memmove.
func copy64(to, from []byte) {
	t, f := (*[64]byte)(to), (*[64]byte)(from)
	*(*[16]byte)(t[0:]) = *(*[16]byte)(f[0:])
	*(*[16]byte)(t[16:]) = *(*[16]byte)(f[16:])
	*(*[16]byte)(t[32:]) = *(*[16]byte)(f[32:])
	*(*[16]byte)(t[48:]) = *(*[16]byte)(f[48:])
}

// inSingle is where a byte of the text stands in single.
func (x *index) inSingle(at uint32) uint32 {
	return at - x.dropped[at/64] - uint32(bits.OnesCount64(x.doubles[at/64]&(1<<(at%64)-1)))
}
