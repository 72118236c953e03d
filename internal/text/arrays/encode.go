// Package arrays writes a corpus as padded ids, in memory that does not grow
// with the rows, and reads such ids back.
package arrays

import (
	"context"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/vocab"
)

// An Output is where arrays go. One of its files is set.
type Output struct {
	NPZ            npy.File
	JSONL, Parquet io.Writer
	// KeepWhole is the share of rows to leave uncut when a vocabulary has no
	// length. The default is all.
	KeepWhole float64
}

// A block is consecutive rows, cut to length.
type block struct {
	ids             []int32
	padded          bool
	extents         []extent
	labels          [][]string
	tokens, unknown int64
	empty           Empty
}

var blocks = sync.Pool{New: func() any { return new(block) }}

func (b *block) reset() *block {
	*b = block{ids: b.ids[:0], extents: b.extents[:0], labels: b.labels[:0]}
	return b
}

// Encode writes the rows of source as the scheme says.
func Encode(ctx context.Context, out Output, source *corpus.Source, s Scheme) (*Summary, error) {
	const mostPadded = 1 << 20 // ids in a block, past which its rows are padded one at a time
	w := newWriter(out, s, source.Multilabel())
	defer w.close()
	workers := make([]struct {
		encode rowEncoder
		ids    []int32
	}, parallel.Workers())
	err := corpus.Scan(input.Borrowing(ctx), source, func(worker int, rows []corpus.Row) (*block, error) {
		own, b := workers[worker], blocks.Get().(*block).reset()
		if own.encode == nil {
			own.encode = s.newEncoder(s.cut())
		}
		var padding batch.Shape
		if w.direct && len(rows) <= mostPadded/s.Shape.Length {
			padding, b.padded, b.ids = s.Shape, true, slices.Grow(b.ids, len(rows)*s.Shape.Length)
		}
		for i := range rows {
			if s.Drops(rows[i].Text) {
				b.empty.add(rows[i])
				continue
			}
			var e extent
			own.ids, e = own.encode(own.ids[:0], &rows[i], b)
			b.ids, b.extents, b.labels = padding.Append(b.ids, own.ids), append(b.extents, e), append(b.labels, rows[i].Labels)
		}
		workers[worker] = own
		return b, nil
	}, func(b *block) error {
		defer blocks.Put(b)
		return w.add(b)
	})
	if err != nil {
		return nil, err
	}
	if w.summary.Rows == 0 {
		return nil, noText.Err(source.Name())
	}
	return w.finish(ctx)
}

// The ids that Keras's data sets reserve.
const (
	kerasUnknown  = 2
	kerasReserved = 4
)

// Limit returns a row of Keras's ids as load_data gives it with c.Size for
// num_words, appended to dst, and the number of ids that were too great.
func Limit(dst, row []int32, c *vocab.Config) (_ []int32, unknown int64) {
	for _, id := range row {
		if c.Size > 0 && int(id) >= max(c.Size, kerasReserved) {
			unknown++
			if c.DropUnknown {
				continue
			}
			id = kerasUnknown
		}
		dst = append(dst, id)
	}
	return dst, unknown
}

// EncodeKeras writes rows that have the ids of Keras's load_data. Class numbers
// stay as they are, and take their names from the settings if those have enough.
func EncodeKeras(ctx context.Context, out Output, rows [][]int32, classes []int32, c vocab.Config) (*Summary, error) {
	least, most := slices.Min(classes), int(slices.Max(classes))
	if least < 0 || most >= label.MaxClasses {
		return nil, badClassNumbers.Err(least, most, label.MaxClasses-1)
	}
	if len(c.Classes) == 0 {
		c.Classes = c.ClassOrder
	}
	if len(c.Classes) <= most {
		c.Classes = make([]string, most+1)
		for i := range c.Classes {
			c.Classes[i] = strconv.Itoa(i)
		}
	}
	w := newWriter(out, Scheme{Config: c}, false)
	defer w.close()
	var b block
	for i, row := range rows {
		b.reset()
		b.ids, b.unknown = Limit(b.ids, row, &c)
		b.tokens = int64(len(row) - 1) // the start is no token
		var e extent
		b.ids, e = cutRow(b.ids, 0, c.Shape)
		b.extents, b.labels = append(b.extents, e), append(b.labels, c.Classes[classes[i]:][:1])
		if err := w.add(&b); err != nil {
			return nil, err
		}
	}
	return w.finish(ctx)
}

// Count adds the rows of source to b, whose settings are c, and tells of those that c leaves out.
func Count(ctx context.Context, b *vocab.Builder, c vocab.Config, source *corpus.Source) (Empty, error) {
	type counted struct {
		receipt vocab.Receipt
		empty   Empty
	}
	var empty Empty
	err := corpus.Scan(input.Borrowing(ctx), source, func(worker int, rows []corpus.Row) (result counted, _ error) {
		result.receipt = b.Count(worker, func(yield func(string, []string) bool) {
			for _, row := range rows {
				if c.Drops(row.Text) {
					result.empty.add(row)
				} else if !yield(row.Text, row.Labels) {
					return
				}
			}
		})
		return result, nil
	}, func(result counted) error {
		b.Add(result.receipt)
		empty.merge(result.empty)
		return nil
	})
	return empty, err
}
