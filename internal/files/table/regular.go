package table

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// parseRegular is parse's fast path, for short cells without quotes. Unless
// every line is an ordinary row of the right width, it declines and adds nothing.
func (d *delimited) parseRegular(b *Block, line int, columns []int) bool {
	const longCell = 48 // from here on, searching for each separator is faster
	text, width := b.data, d.width
	rows := bytes.Count(text, newline)
	if len(text) > longCell*rows*width || len(text) < rows*width || wholeLines(text) < len(text) ||
		d.quoting && bytes.IndexByte(text, '"') >= 0 {
		return false
	}
	separator := d.separator
	if separator == 0 {
		separator = '\n'
	}
	// starts[i] is where cell i starts, and so one past where cell i-1 ends.
	b.scratch = appendCellStarts(append(b.scratch[:0], 0), text, separator)
	starts := b.scratch
	if len(starts) != rows*width+1 {
		return false
	}

	raw := slices.Grow(b.raw, rows)[:rows]
	for i := range raw {
		start, end := starts[i*width], starts[(i+1)*width]-1
		if text[end] != '\n' {
			return false
		}
		end = uint32(trimCRs(text, int(start), int(end)))
		if first := text[start]; (first <= ' ' || first >= 0x80 || first == separator) && d.mayBeEmpty(text[start:end]) ||
			int(end-start) == len(d.header) && bytes.Equal(text[start:end], d.header) {
			return false
		}
		raw[i] = span{start, end}
	}

	b.raw, b.lines = raw, slices.Grow(b.lines, rows)[:rows]
	for i := range b.lines {
		b.lines[i] = line + i
	}
	for k, column := range columns {
		spans := slices.Grow(b.columns[k].spans, rows)[:rows]
		for i := range spans {
			at := i*width + column
			spans[i] = span{starts[at], min(starts[at+1]-1, raw[i].end)}
		}
		b.columns[k].spans = spans
	}
	return true
}

// mayBeEmpty reports whether a row starts with a byte order mark or has only
// white space and separators.
func (d *delimited) mayBeEmpty(row []byte) bool {
	if len(row) > 0 && row[0] >= 0xe4 && row[0] < 0xef { // most of Chinese, and no white space
		return false
	}
	for cell := range bytes.SplitSeq(row, []byte{d.separator}) {
		if len(bytes.TrimSpace(cell)) > 0 {
			return bytes.HasPrefix(row, []byte(byteOrderMark))
		}
	}
	return true
}

// appendCellStarts appends the index after each separator and line feed.
func appendCellStarts(starts []uint32, text []byte, separator byte) []uint32 {
	separators := uint64(separator) * lowBits
	at := 0
	for ; at+64 <= len(text); at += 64 {
		block := (*[64]byte)(text[at:])
		var marks uint64 // a bit for each byte of the block
		for i := 0; i < 64; i += 8 {
			word := binary.LittleEndian.Uint64(block[i:])
			others := nonZeroBytes(word^separators) & nonZeroBytes(word^'\n'*lowBits)
			marks = marks>>8 | (^others&highBits)*0x0002040810204081&(0xff<<56)
		}
		// Four at a time, past the end if need be, so that the loop's length is predictable.
		n, end := len(starts), len(starts)+bits.OnesCount64(marks)
		starts = slices.Grow(starts, 64)
		for first := uint32(at + 1); n < end; n += 4 {
			next := (*[4]uint32)(starts[n : n+4])
			next[0], marks = first+uint32(bits.TrailingZeros64(marks)), marks&(marks-1)
			next[1], marks = first+uint32(bits.TrailingZeros64(marks)), marks&(marks-1)
			next[2], marks = first+uint32(bits.TrailingZeros64(marks)), marks&(marks-1)
			next[3], marks = first+uint32(bits.TrailingZeros64(marks)), marks&(marks-1)
		}
		starts = starts[:end]
	}
	for ; at < len(text); at++ {
		if text[at] == separator || text[at] == '\n' {
			starts = append(starts, uint32(at+1))
		}
	}
	return starts
}

// nonZeroBytes sets the high bit of each byte of word that is not zero.
func nonZeroBytes(word uint64) uint64 { return word&^highBits + 0x7f*lowBits | word }
