package corpus

import (
	"context"
	"slices"
	"strings"
	"unsafe"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A tableStore reads a file that has a row for each text.
type tableStore struct {
	options  Options
	settings table.Options
	reopen   func(context.Context) (*input.File, error) // nil for a pipe
	release  func()
	split    string // that a data set of a DatasetDict is

	file      *input.File // nil while closed
	scanned   bool
	extension string
	table     *table.Table
	columns   columns
	labelFile *labelFile // nil if any labels are in the table
}

func (s *Source) newTableStore(encoding input.Encoding, release func()) *tableStore {
	return &tableStore{options: s.options, release: release, settings: table.Options{
		Encoding: encoding, Header: table.Header(s.options.Header), Sheet: s.options.Sheet,
		Delimiter: s.options.Delimiter, Live: s.options.Live,
		IsColumnName: s.options.isColumnName, BadRows: s.skipped,
	}}
}

// open takes over f, and chooses its columns.
func (p *tableStore) open(ctx context.Context, f *input.File) (err error) {
	if err := p.openTable(ctx, f); err != nil {
		f.Close()
		return err
	}
	p.file = f
	if !p.table.IsRewritten() {
		p.extension = f.Extension()
	}
	return nil
}

func (p *tableStore) openTable(ctx context.Context, f *input.File) (err error) {
	if p.table, err = table.Open(ctx, f, p.settings); err != nil {
		return err
	}
	if p.table.Format == table.Arrays {
		return input.At(f.Name, 0, ErrArrays)
	}
	o := p.options
	if path, column := labelPath(ctx, o.Label); p.labelFile == nil && path != "" && len(p.table.Usual(o.Label)) == 0 {
		if p.labelFile, err = readLabelFile(ctx, path, column, o, p.settings); err != nil {
			return err
		}
	}
	if p.labelFile == nil {
		p.columns, err = chooseColumns(p.table, f.Extension(), o)
		return err
	}
	p.columns, err = chooseTexts(p.table, f.Extension(), o)
	return err
}

// notices tells what open chose.
func (p *tableStore) notices() []notice.Notice {
	choices := p.columns.describe(p.table)
	if l := p.labelFile; l != nil {
		how := labelsFromFile
		if p.joinsByID() {
			how = labelsByID
		}
		choices = slices.DeleteFunc(choices, func(n notice.Notice) bool { return n.Is(withoutLabels) || n.Is(plainLines) })
		choices = slices.Concat(choices, []notice.Notice{how.With(l.table.Name)}, l.columns.describeLists())
	}
	return append(slices.Clip(p.table.Notices), chosen.With(choices).About(p.table.Name))
}

func (p *tableStore) closeFile() {
	if p.file != nil {
		p.file.Close()
		p.file = nil
	}
}

func (p *tableStore) close() {
	p.closeFile()
	p.release()
}

func (p *tableStore) labelled() bool {
	return p.columns.fastText || len(p.columns.labels) > 0 || p.labelFile != nil
}

func (p *tableStore) multilabel() bool {
	return p.columns.multilabel || p.labelFile != nil && p.labelFile.columns.multilabel
}

func (p *tableStore) sample() []string {
	texts := make([]string, len(p.table.Sample))
	for i, row := range p.table.Sample {
		texts[i] = row[p.columns.text]
		if p.columns.fastText {
			_, text := cutFastText([]byte(texts[i]))
			texts[i] = string(text)
		}
	}
	return texts
}

func (p *tableStore) scan(ctx context.Context, r reading) error {
	if p.file == nil || p.scanned {
		p.closeFile()
		if p.reopen == nil {
			return p.table.Fault(pipeAgain.Err())
		}
		f, err := p.reopen(ctx)
		if err != nil {
			return err
		}
		if err := p.open(ctx, f); err != nil {
			return err
		}
	}
	p.scanned = true
	if !r.records { // writing records may need the file
		defer p.closeFile()
	}
	wanted := p.columns.wanted()
	if p.labelFile != nil {
		return p.scanPaired(ctx, r, wanted)
	}
	if r.records {
		wanted = append(wanted, p.table.RecordColumns()...)
	}
	split, borrow := p.columns.labelParser(p.table), input.IsBorrowing(ctx)
	return table.Scan(ctx, p.table, wanted, func(worker int, b *table.Block) (func() error, error) {
		rows := p.rows(b, borrow, func(cell []byte) ([]string, error) { return r.labels.parse(worker, cell, split) })
		if len(rows) > 0 && !p.labelled() && !p.options.LabelsOptional {
			return nil, p.table.Fault(unreadableStart.Err())
		}
		read := batch{rows: rows, store: p}
		if r.records {
			read.records = b.Records()
		}
		return r.work(worker, read)
	}, call)
}

// wanted lists the text, the labels, and then those of the id, the group and the pair that there are.
func (c columns) wanted() []int {
	others := slices.DeleteFunc([]int{c.id, c.group, c.pair}, func(column int) bool { return column < 0 })
	return slices.Concat([]int{c.text}, c.labels, others)
}

func columnsFrom(b *table.Block, first, n int) []table.Cells {
	cells := make([]table.Cells, n)
	for k := range cells {
		cells[k] = b.Column(first + k)
	}
	return cells
}

// labelCell is a row's cell of labels, or its indicator cells joined in buffer.
func labelCell(buffer []byte, labels []table.Cells, row int) []byte {
	if len(labels) == 1 {
		return labels[0].Bytes(row)
	}
	for _, cells := range labels {
		buffer = append(append(buffer, cells.Bytes(row)...), indicatorEnd...)
	}
	return buffer
}

// rows copies the good rows out of a block of the wanted columns.
// All their strings share one allocation, but for texts that are borrowed from the block.
func (p *tableStore) rows(b *table.Block, borrow bool, classes func(cell []byte) ([]string, error)) []Row {
	c := p.columns
	texts, labels := b.Column(0), columnsFrom(b, 1, len(c.labels))
	next := 1 + len(labels)
	optional := func(column int) (cells table.Cells) {
		if column >= 0 {
			cells, next = b.Column(next), next+1
		}
		return cells
	}
	ids, groups, pairs := optional(c.id), optional(c.group), optional(c.pair)
	var kept strings.Builder
	size := ids.Size() + groups.Size() + pairs.Size()
	if !borrow {
		size += texts.Size()
	}
	kept.Grow(size)
	keep := func(cell []byte) string {
		kept.Write(cell)
		return kept.String()[kept.Len()-len(cell):]
	}

	rows, rejected, buffer := make([]Row, 0, b.Len()), b.Rejected(), make([]byte, 0, 8*len(labels))
	for i := range b.Len() {
		if rejected != nil && rejected[i] {
			continue
		}
		row, text := Row{File: b.File(), Line: b.Line(i)}, texts.Bytes(i)
		var err error
		if c.fastText {
			var words []byte
			words, text = cutFastText(text)
			row.Labels, err = classes(words)
		} else if len(labels) > 0 {
			row.Labels, err = classes(labelCell(buffer, labels, i))
		}
		if err != nil {
			b.Reject(i, err)
			continue
		}
		if borrow {
			row.Text = unsafe.String(unsafe.SliceData(text), len(text)) //nolint:gosec // see input.Borrowing
		} else {
			row.Text = keep(text)
		}
		if c.id >= 0 {
			row.ID = keep(ids.Bytes(i))
		} else if row.Line <= len(p.table.Index) {
			row.ID = p.table.Index[row.Line-1]
		}
		if c.group >= 0 {
			row.Group = label.Canonical(keep(groups.Bytes(i)))
		}
		if c.pair >= 0 {
			row.Pair = keep(pairs.Bytes(i))
		}
		rows = append(rows, row)
	}
	return rows
}
