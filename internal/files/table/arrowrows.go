package table

import (
	"errors"
	"io"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/arrow"
	"github.com/assay/assay/internal/files/input"
)

// arrowRows is the source of an Arrow table.
type arrowRows struct {
	name   string
	reader *arrow.Reader
	ahead  []*arrow.Batch // read for the sample
	ended  bool
}

func (t *Table) openArrow(f *input.File) (err error) {
	a := &arrowRows{name: f.Name}
	var count func() int64
	if a.reader, count, err = newArrowReader(f); err != nil {
		return err
	}
	if len(a.reader.Columns) > MaxColumns {
		return errTooWide
	}
	t.Format, t.HasHeader, t.source = Arrow, true, a
	for _, c := range a.reader.Columns {
		t.Columns, t.literal = append(t.Columns, unnameIndex(c.Name)), append(t.literal, !c.IsString)
	}
	if len(a.reader.Unread) > 0 {
		t.tell(unreadColumns.With(a.reader.Unread))
	}
	t.readMetadata(a.reader.Metadata)
	t.Index = reversedIndex(a.reader.Metadata, count)
	for len(t.Sample) < sampleRows {
		batch, err := a.reader.Next()
		a.ended = errors.Is(err, io.EOF)
		if a.ended {
			break
		} else if err != nil {
			return err
		}
		a.ahead = append(a.ahead, batch)
		t.Sample = append(t.Sample, t.sample(func(b *Block, columns []int) {
			var values []arrow.Values
			if values, _, err = a.load(batch, columns); err == nil {
				a.fill(b, 1, 0, min(batch.Rows, sampleRows-len(t.Sample)), values, columns)
				err = b.fault
			}
		})...)
		if err != nil {
			return err
		}
	}
	return nil
}

// newArrowReader also returns a way to count the rows, which gives 0 for a stream or a damaged file.
func newArrowReader(f *input.File) (_ *arrow.Reader, count func() int64, err error) {
	if !f.HasPrefix(arrow.FileMagic) {
		stream, err := arrow.NewStreamReader(f)
		return stream, func() int64 { return 0 }, err
	}
	whole, err := f.Whole()
	if err != nil {
		return nil, nil, err
	}
	file, err := arrow.NewFileReader(whole)
	return file, func() int64 { return arrow.CountRows(whole) }, err
}

func (a *arrowRows) load(batch *arrow.Batch, columns []int) (values []arrow.Values, size int, err error) {
	values = make([]arrow.Values, len(columns))
	for k, at := range columns {
		if values[k], err = batch.Load(a.reader.Columns[at]); err != nil {
			return nil, 0, inColumn.Err(a.reader.Columns[at].Name, err)
		}
		size += values[k].Size
	}
	return values, size, nil
}

func (a *arrowRows) next() (*arrow.Batch, error) {
	if len(a.ahead) > 0 {
		batch := a.ahead[0]
		a.ahead = slices.Delete(a.ahead, 0, 1)
		return batch, nil
	}
	if a.ended {
		return nil, io.EOF
	}
	return a.reader.Next()
}

func (a *arrowRows) pieces(columns []int) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		for done := 0; ; {
			batch, err := a.next()
			if errors.Is(err, io.EOF) {
				return
			}
			var values []arrow.Values
			size := 0
			if err == nil {
				values, size, err = a.load(batch, columns)
			}
			if err != nil {
				yield(nil, input.At(a.name, 0, err))
				return
			}
			most := max(1, chunkSize/max(32, size/batch.Rows))
			for first := 0; first < batch.Rows; first += most {
				line, rows := done+first+1, min(most, batch.Rows-first)
				if !yield(func(b *Block) { a.fill(b, line, first, rows, values, columns) }, nil) {
					return
				}
			}
			done += batch.Rows
		}
	}
}

func (a *arrowRows) fill(b *Block, line, first, rows int, values []arrow.Values, columns []int) {
	b.number(line, rows)
	for k, v := range values {
		c, described := &b.columns[k], a.reader.Columns[columns[k]]
		var err error
		if described.IsFloat {
			c.numbers = b.floats(rows)
			err = v.Floats(c.numbers, first)
		} else {
			start := uint32(0)
			c.data, err = v.Texts(make([]byte, 0, 4*rows), first, rows, MaxPage, func(end int) {
				c.spans, start = append(c.spans, span{start, uint32(end)}), uint32(end)
			})
		}
		if err != nil {
			b.reset()
			b.fault = inColumn.Err(described.Name, err)
			return
		}
	}
	b.checkText()
}
