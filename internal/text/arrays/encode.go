// Package arrays writes a corpus as padded ids, in memory that does not grow
// with the rows, and reads such ids back.
package arrays

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/vocab"
)

// An Output is where arrays go: to NPZ if it is set, and else to JSONL.
type Output struct {
	NPZ   npy.File
	JSONL io.Writer
	// KeepWhole is the share of rows to leave uncut when the settings have no
	// length. The default is all.
	KeepWhole float64
}

// A block is consecutive rows, cut to length but not yet padded.
type block struct {
	ids             []int32
	lengths         []int32 // before cutting
	labels          [][]string
	tokens, unknown int64
	empty           Empty
}

var blocks = sync.Pool{New: func() any { return new(block) }}

// endRow makes a row of the ids from start on.
func (b *block) endRow(start int, shape batch.Shape, labels []string) {
	row := b.ids[start:]
	if len(row) > shape.Length {
		b.ids = shape.Append(b.ids[:start], row)
	}
	b.lengths, b.labels = append(b.lengths, int32(len(row))), append(b.labels, labels)
}

func (b *block) reset() *block {
	*b = block{ids: b.ids[:0], lengths: b.lengths[:0], labels: b.labels[:0]}
	return b
}

// Encode writes the rows of source as the settings of v say.
func Encode(ctx context.Context, out Output, source *corpus.Source, v *vocab.Vocabulary) (*Summary, error) {
	config := v.Config()
	w := newWriter(out, config, source.Multilabel())
	defer w.close()
	encoders := make([]*vocab.Encoder, parallel.Workers())
	err := corpus.Scan(ctx, source, func(worker int, rows []corpus.Row) (*block, error) {
		if encoders[worker] == nil {
			encoders[worker] = v.NewEncoder()
		}
		e, b := encoders[worker], blocks.Get().(*block).reset()
		e.Tokens, e.Unknown = 0, 0
		for _, row := range rows {
			if config.Drops(row.Text) {
				b.empty.add(row)
				continue
			}
			start := len(b.ids)
			b.ids = e.Append(b.ids, row.Text)
			b.endRow(start, config.Shape, row.Labels)
		}
		b.tokens, b.unknown = e.Tokens, e.Unknown
		return b, nil
	}, func(b *block) error {
		defer blocks.Put(b)
		return w.add(b)
	})
	if err != nil {
		return nil, err
	}
	if w.summary.Rows == 0 {
		return nil, fmt.Errorf("%s: no row has any text", source.Name())
	}
	return w.finish()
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
			if unknown++; c.DropUnknown {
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
func EncodeKeras(out Output, rows [][]int32, classes []int32, c vocab.Config) (*Summary, error) {
	least, most := slices.Min(classes), int(slices.Max(classes))
	if least < 0 || most >= label.MaxClasses {
		return nil, fmt.Errorf("the classes run from %d to %d, and must be between 0 and %d", least, most, label.MaxClasses-1)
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
	w := newWriter(out, c, false)
	defer w.close()
	var b block
	for i, row := range rows {
		b.reset()
		b.ids, b.unknown = Limit(b.ids, row, &c)
		b.tokens = int64(len(row) - 1) // the start is no token
		b.endRow(0, c.Shape, c.Classes[classes[i]:][:1])
		if err := w.add(&b); err != nil {
			return nil, err
		}
	}
	return w.finish()
}

// Count adds the rows of source to b, whose settings are c, and tells of those that c leaves out.
func Count(ctx context.Context, b *vocab.Builder, c vocab.Config, source *corpus.Source) (Empty, error) {
	type counted struct {
		receipt vocab.Receipt
		empty   Empty
	}
	var empty Empty
	err := corpus.Scan(ctx, source, func(worker int, rows []corpus.Row) (result counted, _ error) {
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
