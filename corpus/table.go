package corpus

import (
	"context"
	"errors"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// A tableStore reads a file that has a row for each text.
type tableStore struct {
	options  Options
	settings table.Options
	reopen   func(context.Context) (*input.File, error) // nil for a pipe
	release  func()

	file      *input.File // nil while closed
	scanned   bool
	extension string
	table     *table.Table
	columns   columns
}

func (s *Source) newTableStore(encoding input.Encoding, release func()) *tableStore {
	return &tableStore{options: s.options, release: release, settings: table.Options{
		Encoding: encoding, Header: table.Header(s.options.Header), Sheet: s.options.Sheet,
		Delimiter: s.options.Delimiter, Live: s.options.Live,
		IsColumnName: s.options.isColumnName, BadRows: s.skipped,
	}}
}

// open takes over f, and chooses its columns.
func (p *tableStore) open(ctx context.Context, f *input.File) (notes []string, err error) {
	if p.table, err = table.Open(ctx, f, p.settings); err == nil && p.table.Format == table.Arrays {
		err = input.At(f.Name, 0, ErrArrays)
	} else if err == nil {
		p.columns, err = chooseColumns(p.table, f.Extension(), p.options)
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	p.file, p.extension = f, f.Extension()
	return append(p.table.Notes, p.table.Name+": "+p.columns.describe(p.table)), nil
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

func (p *tableStore) labelled() bool   { return p.columns.fastText || len(p.columns.labels) > 0 }
func (p *tableStore) multilabel() bool { return p.columns.multilabel }

func (p *tableStore) sample() []string {
	texts := make([]string, len(p.table.Sample))
	for i, row := range p.table.Sample {
		if texts[i] = row[p.columns.text]; p.columns.fastText {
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
			return p.table.Errorf("a pipe can be read only once, and this needs it again. Save it to a file")
		}
		f, err := p.reopen(ctx)
		if err != nil {
			return err
		}
		if _, err := p.open(ctx, f); err != nil {
			return err
		}
	}
	if p.scanned = true; !r.records { // writing records may need the file
		defer p.closeFile()
	}
	wanted := append([]int{p.columns.text}, p.columns.labels...)
	if p.columns.id >= 0 {
		wanted = append(wanted, p.columns.id)
	}
	if p.columns.group >= 0 {
		wanted = append(wanted, p.columns.group)
	}
	if p.columns.pair >= 0 {
		wanted = append(wanted, p.columns.pair)
	}
	split := p.columns.labelParser(p.table)
	return table.Scan(ctx, p.table, wanted, func(worker int, b *table.Block) (func() error, error) {
		rows, err := p.rows(b, func(cell []byte) ([]string, error) { return r.labels.parse(worker, cell, split) })
		if err == nil && len(rows) > 0 && !p.labelled() && !p.options.LabelsOptional {
			err = p.table.Errorf("the first rows cannot be read, so no labels were found. Check --encoding")
		}
		if err != nil {
			return nil, err
		}
		read := batch{rows: rows, store: p}
		if r.records {
			read.records = b.Records()
		}
		return r.work(worker, read)
	}, call)
}

// rows copies the good rows out of a block whose columns are the text, the
// labels, and any id, group and pair. All their texts and ids share one allocation.
func (p *tableStore) rows(b *table.Block, classes func(cell []byte) ([]string, error)) ([]Row, error) {
	c := p.columns
	texts, labels := b.Column(0), make([]table.Cells, len(c.labels))
	for k := range labels {
		labels[k] = b.Column(1 + k)
	}
	var ids, groups, pairs table.Cells
	next := 1 + len(labels)
	if c.id >= 0 {
		ids, next = b.Column(next), next+1
	}
	if c.group >= 0 {
		groups, next = b.Column(next), next+1
	}
	if c.pair >= 0 {
		pairs = b.Column(next)
	}
	var kept strings.Builder
	kept.Grow(texts.Size() + ids.Size() + groups.Size() + pairs.Size())
	keep := func(cell []byte) string {
		kept.Write(cell)
		return kept.String()[kept.Len()-len(cell):]
	}

	rows, rejected := make([]Row, 0, b.Len()), b.Rejected()
	var joined []byte
	for i := range b.Len() {
		if rejected != nil && rejected[i] {
			continue
		}
		row, text := Row{File: p.table.Name, Line: b.Line(i)}, texts.Bytes(i)
		var err error
		switch {
		case c.fastText:
			joined, text = cutFastText(text)
			row.Labels, err = classes(joined)
		case len(labels) == 1:
			row.Labels, err = classes(labels[0].Bytes(i))
		case len(labels) > 1:
			joined = joined[:0]
			for _, cells := range labels {
				joined = append(append(joined, cells.Bytes(i)...), indicatorEnd...)
			}
			row.Labels, err = classes(joined)
		}
		if errors.Is(err, errTooManyClasses) {
			return nil, input.At(row.File, row.Line, err)
		} else if err != nil {
			b.Reject(i, err)
			continue
		}
		row.Text = keep(text)
		if c.id >= 0 {
			row.ID = keep(ids.Bytes(i))
		} else if p.table.Index != nil {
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
	return rows, nil
}
