package table

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/typed"
)

// memory is the source of a Memory table. A matrix has a column for each of its
// own, called NAME.0, NAME.1 and so on.
type memory struct {
	rows    int
	columns []memoryColumn
}

// A memoryColumn has the value of a row at row*width+place.
type memoryColumn struct {
	*input.Column
	place, width int
	dictionary   func() *column // the texts that Codes stand for
}

func (t *Table) openMemory(held *input.Table) error {
	rows, err := held.Rows()
	if err != nil {
		return err
	}
	m := &memory{rows: rows}
	t.Format, t.source, t.Index = Memory, m, held.Index
	for i := range held.Columns {
		c := &held.Columns[i]
		width, dictionary := max(1, c.Width), sync.OnceValue(func() *column { return newDictionary(c.Strings) })
		if len(t.Columns)+width > MaxColumns {
			return errTooWide
		}
		for place := range width {
			m.columns = append(m.columns, memoryColumn{c, place, width, dictionary})
			t.literal = append(t.literal, len(c.Strings) == 0)
		}
		t.Columns, t.HasHeader = appendMatrixNames(t.Columns, c.Name, width), t.HasHeader || c.Name != ""
	}
	if !t.HasHeader {
		t.Columns = numberedColumns(len(t.Columns))
	}
	t.Sample = t.sample(func(b *Block, columns []int) { m.fill(b, 0, min(rows, sampleRows), columns) })
	return nil
}

func appendMatrixNames(names []string, name string, width int) []string {
	if width == 1 {
		return append(names, name)
	}
	for place := range width {
		names = append(names, name+"."+strconv.Itoa(place))
	}
	return names
}

func newDictionary(texts []string) *column {
	d := &column{data: []byte{}, spans: make([]span, 0, len(texts))}
	for _, text := range texts {
		d.data = append(d.data, text...)
		d.endCell(len(d.data) - len(text))
	}
	d.checked = utf8.Valid(d.data)
	return d
}

var (
	booleans = newDictionary([]string{"false", "true"})
	// smallIntegers spares most class ids from being formatted.
	smallIntegers = sync.OnceValue(func() *column { return newDictionary(append([]string{"0"}, numberedColumns(1<<14)...)) })
)

func (m *memory) pieces(columns []int) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		most := max(sampleRows, chunkSize/8/max(1, len(columns)))
		for done := 0; done < m.rows; {
			first, rows := done, min(most, m.rows-done)
			for _, at := range columns {
				rows = m.columns[at].rowsInChunk(first, rows)
			}
			if !yield(func(b *Block) { m.fill(b, first, rows, columns) }, nil) {
				return
			}
			done += rows
		}
	}
}

// rowsInChunk lowers a number of rows where their texts are long.
func (c memoryColumn) rowsInChunk(first, rows int) int {
	if c.Codes != nil || len(c.Strings) == 0 {
		return rows
	}
	for row, size := 0, 0; row < rows; row++ {
		if size >= chunkSize {
			return row
		}
		size += len(c.Strings[(first+row)*c.width+c.place])
	}
	return rows
}

func (m *memory) fill(b *Block, first, rows int, columns []int) {
	b.number(first+1, rows)
	for k, at := range columns {
		m.columns[at].fill(b, &b.columns[k], first)
	}
	b.checkText()
}

// fill gives an empty column of b the values from the row first on.
func (c memoryColumn) fill(b *Block, to *column, first int) {
	rows, from := b.Len(), first*c.width+c.place
	switch {
	case rows == 0:
	case len(c.Floats) > 0 && c.width == 1 && c.Missing == nil:
		to.numbers = c.Floats[first : first+rows]
	case len(c.Floats) > 0:
		to.numbers = b.floats(rows)
		for row := range to.numbers {
			to.numbers[row] = c.Floats[from+row*c.width]
		}
	default:
		to.spans = slices.Grow(to.spans, rows)[:rows]
		c.fillTexts(b, to, from)
	}
	for row := 0; c.Missing != nil && row < rows; row++ {
		switch {
		case !c.Missing[from+row*c.width]:
		case to.numbers != nil:
			to.numbers[row] = math.NaN()
		default:
			to.spans[row] = span{}
		}
	}
}

func (c memoryColumn) fillTexts(b *Block, to *column, from int) {
	switch {
	case c.Codes != nil:
		d := to.share(c.dictionary())
		for row := range to.spans {
			code := c.Codes[from+row*c.width]
			to.spans[row] = span{}
			if uint(code) < uint(len(d)) {
				to.spans[row] = d[code]
			} else if code != -1 {
				b.Reject(row, badCode.Err(c.Name, code, len(d)))
			}
		}
	case len(c.Bools) > 0:
		d := to.share(booleans)
		for row := range to.spans {
			to.spans[row] = d[0]
			if c.Bools[from+row*c.width] {
				to.spans[row] = d[1]
			}
		}
	case len(c.Ints) > 0:
		to.setIntegers(c.Ints[from:], c.width)
	default:
		for row := range to.spans {
			start := len(to.data)
			if at := from + row*c.width; len(c.Strings) > 0 {
				to.data = append(to.data, c.Strings[at]...)
			} else {
				to.data = appendJSONList(to.data, c.Lists[at])
			}
			if len(to.data)-start > input.MaxLine {
				to.data = to.data[:start]
				b.Reject(row, errLongValue)
			}
			to.spans[row] = span{uint32(start), uint32(len(to.data))}
		}
	}
}

// share makes the texts of a dictionary those of c, and returns their spans.
func (c *column) share(dictionary *column) []span {
	c.data, c.checked = dictionary.data, dictionary.checked
	return dictionary.spans
}

// setIntegers sets each of the spans of c to the text of every stride-th value.
func (c *column) setIntegers(values []int64, stride int) {
	small, spans, row := c.share(smallIntegers()), c.spans, 0
	for ; row < len(spans) && uint64(values[row*stride]) < uint64(len(small)); row++ {
		spans[row] = small[values[row*stride]]
	}
	if row == len(spans) {
		return
	}
	c.data, c.spans = make([]byte, 0, 8*len(spans)), spans[:0]
	for row := range spans {
		start := len(c.data)
		c.data = strconv.AppendInt(c.data, values[row*stride], 10)
		c.endCell(start)
	}
}

func appendJSONList(text []byte, items []string) []byte {
	text = append(text, '[')
	for i, item := range items {
		if i > 0 {
			text = append(text, ',')
		}
		text = typed.AppendString(text, item)
	}
	return append(text, ']')
}
