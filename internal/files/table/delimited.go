package table

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

var errRepeatedHeader = repeatedHeader.Err()

// delimited is the source of a Text table.
type delimited struct {
	dialect
	stream        *stream
	encoding      input.Encoding
	width         int
	header        *headerMatcher
	suspectStarts [256]bool
	bodyAt        int          // offset of the first row below the header
	blankRows     *notice.Kind // what to tell of a row of empty cells; nil for nothing
	absorber      int          // the column, from 1, that takes a row's surplus separators; 0 for none
}

func (t *Table) openDelimited(s *stream) error {
	if len(s.head()) == 0 && !s.ended {
		return input.At(t.Name, 1, errTooLong)
	}
	head := firstLines(s.head(), 5*sampleRows)
	separator, start, err := t.chooseSeparator(head)
	if err != nil {
		return err
	}
	fromSpark := isSparkPart(t.Name)
	d := &delimited{dialect: quotedDialect(separator, head, fromSpark), stream: s, encoding: t.options.Encoding, bodyAt: start}
	rows := d.firstRows(head, start)
	if len(rows) > 0 && errors.Is(rows[0].err, errTooWide) {
		return input.At(t.Name, rows[0].line, errTooWide)
	}
	if err := t.checkTitle(rows); err != nil {
		return err
	}
	if header := t.findHeader(rows); header >= 0 {
		raw := rows[header].raw
		t.RawHeader, d.bodyAt = bytes.Clone(head[start:][raw.start:raw.end]), min(lineEnd(head, start+int(raw.end))+1, len(head))
		if err := cmp.Or(rows[header].err, t.options.Encoding.Check(t.RawHeader)); err != nil {
			return input.At(t.Name, rows[header].line, err)
		}
	} else {
		if title := t.bareTitle(rows); title > 0 {
			d.bodyAt += int(rows[title].raw.start)
		}
		if d.mayLackQuoting() && !fromSpark {
			d.quoting = allQuoted(dialect{separator: separator}.firstRows(head, d.bodyAt))
			t.Columns = numberedColumns(tabbedWidth(d.firstRows(head, d.bodyAt)))
		}
	}
	if like := t.options.like; like != nil && !t.HasHeader {
		t.Columns, d.quoting = numberedColumns(like.width), like.quoting
	}
	t.Separator, d.width = separatorByte(separator), len(t.Columns)
	t.useDelimited(d)
	return nil
}

var sparkPart = regexp.MustCompile(`^part-\d{5,}-[0-9a-f]{8}-`)

func isSparkPart(name string) bool { return sparkPart.MatchString(filepath.Base(name)) }

func (t *Table) useDelimited(d *delimited) {
	t.source, d.header = d, newHeaderMatcher(t)
	d.findSuspectStarts()
	t.Sample = t.sample(func(b *Block, columns []int) {
		body := d.stream.head()[d.bodyAt:]
		b.data = slices.Clip(body[:len(firstLines(body, 5*sampleRows))])
		d.parse(b, 1, columns)
	})
}

// AsLines turns a Text table into one column that holds each line as it is,
// from the file's first. It leaves other formats alone.
func (t *Table) AsLines() {
	if p, ok := t.source.(*parts); ok {
		p.change((*Table).AsLines)
	}
	if d, ok := t.source.(*delimited); ok {
		t.Columns, t.HasHeader, t.RawHeader, t.Separator, t.Notices = numberedColumns(1), false, nil, 0, nil
		t.useDelimited(&delimited{stream: d.stream, encoding: d.encoding, width: 1})
	}
}

// Absorb makes further tabs part of a column's text, in a table of two columns
// with tabs and no header. It leaves other tables alone.
func (t *Table) Absorb(column int) {
	if p, ok := t.source.(*parts); ok && !t.HasHeader && column < 2 {
		p.change(func(part *Table) { part.Absorb(column) })
	}
	if d, ok := t.source.(*delimited); ok && d.mayLackQuoting() && !d.quoting && d.width == 2 {
		d.absorber = column + 1
		t.useDelimited(d)
	}
}

// ExpectBlankRows says that a row of a Text table may be all empty cells. If other rows
// have empty cells, such rows are kept. Either way they are told of.
func (t *Table) ExpectBlankRows() {
	if p, ok := t.source.(*parts); ok {
		p.change((*Table).ExpectBlankRows)
	}
	if d, ok := t.source.(*delimited); ok && d.width > 1 {
		d.blankRows = blankRowsLeft
		if slices.ContainsFunc(t.Sample, func(row []string) bool { return slices.ContainsFunc(row, isBlank) }) {
			d.blankRows = blankRowsKept
		}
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
	if !valid || !d.parseRegular(b, line, columns) {
		d.parseRecords(b, line, columns, valid)
	}
}

// parseRecords takes any text, a record at a time. valid says that its encoding need not be checked.
func (d *delimited) parseRecords(b *Block, line int, columns []int, valid bool) {
	text := b.data
	for r := range d.records(b, line) {
		if d.quoting && (r.err != nil || r.breaks > 0 || len(r.cells) != d.width) {
			d.mend(b, text, r)
		}
		if !valid {
			if err := d.encoding.Check(b.text(r.raw)); err != nil {
				r.err = err
			}
		}
		if d.absorber > 0 && len(r.cells) > 2 {
			r.cells = d.absorb(b, r.cells)
		}
		isEmpty := r.err == nil && b.allBlank(r.cells)
		if isEmpty && d.blankRows != nil && len(r.cells) == d.width {
			b.remark(d.blankRows, r.line)
			isEmpty = d.blankRows != blankRowsKept
		}
		switch {
		case r.err != nil:
			b.fail(r.line, r.err)
		case isEmpty:
			if d.width == 1 {
				b.empty++
			}
		case len(r.cells) < d.width || !b.allBlank(r.cells[d.width:]):
			b.fail(r.line, d.widthFault(len(r.cells), b.part.HasHeader))
		case d.header.matches(len(r.cells), func(i int) []byte { return b.text(r.cells[i]) }):
			b.fail(r.line, errRepeatedHeader)
		default:
			b.add(r.line, r.raw, r.cells, columns)
		}
	}
}

func (d *delimited) widthFault(cells int, hasHeader bool) error {
	kind := unlikeRows
	if hasHeader {
		kind = unlikeHeader
	}
	switch fault := kind.Err(cells, d.width); {
	case cells == 1:
		return lacksSeparator.Err(fault, separatorName(d.separator))
	case cells > d.width && d.quoting:
		return needsQuotes.Err(fault, separatorName(d.separator))
	default:
		return fault
	}
}

func (b *Block) allBlank(cells []span) bool {
	for _, s := range cells {
		if len(bytes.TrimSpace(b.text(s))) > 0 {
			return false
		}
	}
	return true
}
