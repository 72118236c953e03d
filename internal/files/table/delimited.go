package table

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/show/layout"
)

var errRepeatedHeader = errors.New("the header is here again. To read several files as one, give each as an argument")

// delimited is the source of a Text table.
type delimited struct {
	dialect
	stream   *stream
	encoding input.Encoding
	width    int
	header   []byte
	bodyAt   int // offset of the first row below the header
	absorber int // the column, from 1, that takes a row's surplus separators; 0 for none
}

func (t *Table) openDelimited(s *stream) error {
	if len(s.head()) == 0 && !s.ended {
		return input.At(t.Name, 1, errTooLong)
	}
	head := firstLines(s.head(), 5*sampleRows)
	separator, start := declaredSeparator(head)
	if separator == 0 {
		separator = t.findSeparator(head)
	}
	d := &delimited{dialect: dialect{separator, true}, stream: s, encoding: t.options.Encoding, bodyAt: start}
	rows := d.firstRows(head, start)
	if len(rows) > 0 && errors.Is(rows[0].err, errTooWide) {
		return input.At(t.Name, rows[0].line, errTooWide)
	}
	if header := t.findHeader(rows); header >= 0 {
		raw := rows[header].raw
		d.header, d.bodyAt = bytes.Clone(head[start:][raw.start:raw.end]), min(lineEnd(head, start+int(raw.end))+1, len(head))
		if err := errors.Join(rows[header].err, t.options.Encoding.Check(d.header)); err != nil {
			return input.At(t.Name, rows[header].line, err)
		}
	} else {
		if title := t.bareTitle(rows); title > 0 {
			d.bodyAt += int(rows[title].raw.start)
		}
		if separator == '\t' {
			d.quoting = allQuoted(dialect{separator: separator}.firstRows(head, d.bodyAt))
			t.Columns = numberedColumns(tabbedWidth(d.firstRows(head, d.bodyAt)))
		}
	}
	t.Separator, t.RawHeader, d.width = separator, d.header, len(t.Columns)
	t.useDelimited(d)
	return nil
}

func (t *Table) useDelimited(d *delimited) {
	t.source = d
	t.Sample = t.sample(func(b *Block, columns []int) {
		body := d.stream.head()[d.bodyAt:]
		b.data = slices.Clip(body[:len(firstLines(body, 5*sampleRows))])
		d.parse(b, 1, columns)
	})
}

// AsLines turns a Text table into one column that holds each line as it is,
// from the file's first. It leaves other formats alone.
func (t *Table) AsLines() {
	if d, ok := t.source.(*delimited); ok {
		t.Columns, t.HasHeader, t.RawHeader, t.Separator, t.Notes = numberedColumns(1), false, nil, 0, nil
		t.useDelimited(&delimited{stream: d.stream, encoding: d.encoding, width: 1})
	}
}

// Absorb makes further tabs part of a column's text, in a table of two columns
// with tabs and no header. It leaves other tables alone.
func (t *Table) Absorb(column int) {
	if d, ok := t.source.(*delimited); ok && d.separator == '\t' && !d.quoting && d.width == 2 {
		d.absorber = column + 1
		t.useDelimited(d)
	}
}

// absorb joins the surplus cells of a row, apart from empty ones at its end.
func (d *delimited) absorb(b *Block, cells []span) []span {
	last := len(cells) - 1
	for last > 1 && b.allBlank(cells[last:last+1]) {
		last--
	}
	if d.absorber == 1 {
		cells[0].end, cells[1] = cells[last-1].end, cells[last]
	} else {
		cells[1].end = cells[last].end
	}
	return cells[:2]
}

// firstRows splits the first rows that are not empty, from head[start].
func (d dialect) firstRows(head []byte, start int) []row {
	b := &Block{data: head[start:]}
	var rows []row
	for r := range d.records(b, 1+bytes.Count(head[:start], newline)) {
		if r.err != nil || !b.allBlank(r.cells) {
			rows = append(rows, row{r.line, r.raw, b.strings(r.cells), r.err})
		}
		if len(rows) == sampleRows {
			break
		}
	}
	return rows
}

func (d *delimited) pieces(columns []int) iter.Seq2[piece, error] {
	d.stream.take(d.bodyAt)
	return d.stream.pieces(d.wholeRows, func(b *Block, line int) { d.parse(b, line, columns) })
}

// parse adds the rows in the data of b, which starts at the given line.
func (d *delimited) parse(b *Block, line int, columns []int) {
	valid := d.encoding.Check(b.data) == nil
	if valid && d.parseRegular(b, line, columns) {
		return
	}
	for r := range d.records(b, line) {
		if !valid {
			if err := d.encoding.Check(b.text(r.raw)); err != nil {
				r.err = err
			}
		}
		if d.absorber > 0 && len(r.cells) > 2 {
			r.cells = d.absorb(b, r.cells)
		}
		switch {
		case r.err != nil:
			b.fail(r.line, r.err)
		case b.allBlank(r.cells):
			if d.width == 1 {
				b.empty++
			}
		case len(r.cells) < d.width || !b.allBlank(r.cells[d.width:]):
			b.fail(r.line, d.widthFault(len(r.cells)))
		case bytes.Equal(b.text(r.raw), d.header):
			b.fail(r.line, errRepeatedHeader)
		default:
			b.add(r.line, r.raw, r.cells, columns)
		}
	}
}

func (d *delimited) widthFault(cells int) error {
	others := "other rows have"
	if d.header != nil {
		others = "the header has"
	}
	hint := ""
	if cells == 1 {
		hint = fmt.Sprintf(": there is no %s in it", separatorNames[d.separator])
	} else if cells > d.width && d.quoting {
		hint = fmt.Sprintf(". A cell with a %s in it needs quotes", separatorNames[d.separator])
	}
	return fmt.Errorf("this row has %s where %s %d%s", layout.Count(cells, "cell"), others, d.width, hint)
}

func (b *Block) allBlank(cells []span) bool {
	for _, s := range cells {
		if len(bytes.TrimSpace(b.text(s))) > 0 {
			return false
		}
	}
	return true
}
