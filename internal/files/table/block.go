package table

import (
	"math"
	"slices"
	"strconv"

	"github.com/segmentio/asm/utf8"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// A span is a range of bytes in a block or a column.
type span struct{ start, end uint32 }

// A Block is some consecutive rows of the columns that Scan was given. Methods
// number the columns by their place in that list.
type Block struct {
	table    *Table
	part     *Table // that the rows are from: table, or one of its folder's files
	fault    error  // ends the scan
	data     []byte // the text of the rows, then any cells that had to be rewritten
	lines    []int
	raw      []span
	columns  []column
	bad      []*input.Error
	remarks  []notice.Notice
	rejected []bool // nil while no row is
	// empty counts the empty lines of a one-column table since the last row, and inner those before it.
	empty, inner int
	index        index
	numbers      []float64  // what floats has given out
	cells        [][]string // of a sheet: every cell of each row
}

// A column holds spans of its own data, or of the block's if it has none. One
// from a typed file may hold numbers instead, with NaN for a missing value.
type column struct {
	data    []byte
	spans   []span
	numbers []float64
	checked bool // data is known to be UTF-8
}

// Cells are the texts of one column of a block.
type Cells struct {
	data  []byte
	spans []span
}

// Bytes is the text of a cell. A missing value is empty.
func (c Cells) Bytes(row int) []byte {
	s := c.spans[row]
	return c.data[s.start:s.end:s.end]
}

// LookUpBytes gives cells of one byte, from a row on, their entry in known less one.
// It stops at the first other cell, or entry of 0, and returns its row.
//
//go:noinline // a caller's other values would push the loop's out of the registers
func (c Cells) LookUpBytes(ids []int, known *[256]int, row int) (stop int) {
	data, spans := c.data, c.spans[:len(ids)]
	for ; uint(row) < uint(len(spans)); row++ {
		s := spans[row]
		if s.end != s.start+1 || known[data[s.start]] == 0 {
			break
		}
		ids[row] = known[data[s.start]] - 1
	}
	return row
}

// Size is the number of bytes in all the cells.
func (c Cells) Size() int {
	size := 0
	for _, s := range c.spans {
		size += int(s.end - s.start)
	}
	return size
}

func (b *Block) reset() {
	b.lines, b.raw, b.cells, b.bad, b.rejected = b.lines[:0], b.raw[:0], b.cells[:0], nil, nil
	b.part, b.fault = b.table, nil
	b.empty, b.inner, b.numbers, b.remarks = 0, 0, b.numbers[:0], nil
	for i := range b.columns {
		b.columns[i] = column{spans: b.columns[i].spans[:0]}
	}
}

// Len is the number of rows, rejected ones included.
func (b *Block) Len() int { return len(b.lines) }

// File is the name of the file that has the rows, which in a folder is one of its parts.
func (b *Block) File() string { return b.part.Name }

// Line is where a row starts in its file, from 1: a line of text, or else a row.
func (b *Block) Line(row int) int { return b.lines[row] }

// Lines is the Line of every row.
func (b *Block) Lines() []int { return b.lines }

// Raw is a row of a Text or JSON table as written, without its line ending.
func (b *Block) Raw(row int) []byte { return Cells{b.data, b.raw}.Bytes(row) }

// Column returns the cells of a column as text.
func (b *Block) Column(k int) Cells {
	c := &b.columns[k]
	for _, v := range c.numbers[min(len(c.spans), len(c.numbers)):] {
		start := len(c.data)
		if whole := int64(v); float64(whole) == v && whole > 0 && whole < 1<<53 || math.Float64bits(v) == 0 {
			c.data = strconv.AppendInt(c.data, whole, 10)
		} else if !math.IsNaN(v) {
			c.data = strconv.AppendFloat(c.data, v, 'f', -1, 64)
		}
		c.endCell(start)
	}
	if c.data == nil {
		return Cells{b.data, c.spans}
	}
	return Cells{c.data, c.spans}
}

func (c *column) endCell(start int) {
	c.spans = append(c.spans, span{uint32(start), uint32(len(c.data))})
}

// Numbers reads a column into every stride-th element of values, and rejects
// the rows that hold no finite number. what names the value in messages.
func (b *Block) Numbers(k int, what notice.Notice, values []float64, stride int) {
	if numbers := b.columns[k].numbers; numbers != nil {
		for row, v := range numbers {
			values[row*stride] = v
			if v-v != 0 {
				b.Reject(row, notFinite.Err(what, v))
			}
		}
		return
	}
	cells := b.Column(k)
	misses := 0 // of the vector code, since it last read a cell
	for row := 0; row < len(cells.spans); row++ {
		if misses < 64 {
			n := parseFractions(values[row*stride:], stride, Cells{cells.data, cells.spans[row:]})
			row, misses = row+n, misses+1
			if row == len(cells.spans) {
				break
			} else if n > 0 {
				misses = 0
			}
		}
		v, ok := parseDecimal(cells.Bytes(row))
		if !ok {
			cell := string(cells.Bytes(row))
			if v, ok = b.table.Number(cell); !ok {
				b.Reject(row, b.table.NumberFault(what, cell))
			}
		}
		values[row*stride] = v
	}
}

// Reject reports a row as bad, once. The caller must leave it out of its result.
func (b *Block) Reject(row int, cause error) {
	if b.rejected == nil {
		b.rejected = make([]bool, b.Len())
	}
	if !b.rejected[row] {
		b.rejected[row] = true
		b.fail(b.lines[row], cause)
	}
}

// Rejected marks the rejected rows. It is nil if there are none.
func (b *Block) Rejected() []bool { return b.rejected }

// fail reports a row that never became part of the block.
func (b *Block) fail(line int, cause error) {
	b.bad = append(b.bad, b.part.At(line, cause))
}

// remark keeps the block's first notice of a kind.
func (b *Block) remark(kind *notice.Kind, args ...any) {
	if !slices.ContainsFunc(b.remarks, func(n notice.Notice) bool { return n.Is(kind) }) {
		b.remarks = append(b.remarks, kind.With(args...).About(b.part.Name))
	}
}

// add appends a row of which cells holds every column.
func (b *Block) add(line int, raw span, cells []span, columns []int) {
	b.inner, b.empty = b.inner+b.empty, 0
	b.lines, b.raw = append(b.lines, line), append(b.raw, raw)
	for k, i := range columns {
		b.columns[k].spans = append(b.columns[k].spans, cells[i])
	}
}

// store adds a rewritten cell to the block's data.
func (b *Block) store(cell string) span {
	b.data = append(b.data, cell...)
	return span{uint32(len(b.data) - len(cell)), uint32(len(b.data))}
}

func (b *Block) text(s span) []byte { return b.data[s.start:s.end] }

func (b *Block) strings(cells []span) []string {
	texts := make([]string, len(cells))
	for i, s := range cells {
		texts[i] = string(b.text(s))
	}
	return texts
}

// sample returns the first rows that fill gives, in every column.
func (t *Table) sample(fill func(b *Block, columns []int)) [][]string {
	columns := make([]int, len(t.Columns))
	for i := range columns {
		columns[i] = i
	}
	b := &Block{table: t, part: t, columns: make([]column, len(columns))}
	fill(b, columns)
	rows := make([][]string, min(b.Len(), sampleRows))
	for k := range columns {
		cells := b.Column(k)
		for i := range rows {
			rows[i] = append(rows[i], string(cells.Bytes(i)))
		}
	}
	return rows
}

// adopt fills the block with columns from a typed file, whose rows are numbered from first.
func (b *Block) adopt(first, rows int, columns []column) {
	copy(b.columns, columns)
	b.number(first, rows)
	b.checkText()
}

// number gives the block rows that are numbered from first.
func (b *Block) number(first, rows int) {
	lines := slices.Grow(b.lines[:0], rows)[:rows]
	for i := range lines {
		lines[i] = first + i
	}
	b.lines = lines
}

// floats returns room for n numbers, which lasts until reset.
func (b *Block) floats(n int) []float64 {
	used := len(b.numbers)
	b.numbers = slices.Grow(b.numbers, n)[:used+n]
	return b.numbers[used:]
}

// checkText rejects the rows of a typed file that hold bytes other than UTF-8.
func (b *Block) checkText() {
	for _, c := range b.columns {
		if c.checked || utf8.Valid(c.data) {
			continue
		}
		for row := range c.spans {
			if !utf8.Valid(Cells{c.data, c.spans}.Bytes(row)) {
				b.Reject(row, notText.Err())
			}
		}
	}
}
