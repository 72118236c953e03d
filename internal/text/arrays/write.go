package arrays

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/text/label"
)

// CheckColumns refuses more classes than may each have a column.
func CheckColumns(classes int) error {
	const most = 1 << 15
	if classes > most {
		return tooManyColumns.Err(classes, most)
	}
	return nil
}

// A writer sends x straight to a .npz file if the length is known. Whatever
// must wait for the last row, as the classes' numbers do, waits in spools.
type writer struct {
	Scheme
	out        Output
	multilabel bool
	summary    Summary

	npz    *npy.Writer
	direct bool // x does not wait
	row    []int32

	ids          spool
	facts        spool // of each row: its extent, how many labels it has, and their numbers
	rowsOfLength map[int32]int64
	seen         map[string]int32 // labels, numbered as they came
	unlabelled   int64            // rows
	classOf      []int32          // by that number
}

func newWriter(out Output, s Scheme, multilabel bool) *writer {
	w := &writer{Scheme: s, out: out, multilabel: multilabel, rowsOfLength: map[int32]int64{}, seen: map[string]int32{}}
	if out.NPZ != nil {
		w.npz, w.direct = npy.NewWriter(out.NPZ), s.Shape.Length > 0
	}
	return w
}

func (w *writer) close() {
	w.ids.close()
	w.facts.close()
}

func (w *writer) spoolFailure() error { return cmp.Or(w.ids.failure(), w.facts.failure()) }

func (w *writer) add(b *block) error {
	s := &w.summary
	if w.direct && s.Rows == 0 && len(b.extents) > 0 {
		if err := w.npz.StartInt32("x", w.Shape.Length); err != nil {
			return err
		}
	}
	s.Rows, s.Tokens, s.Unknown = s.Rows+int64(len(b.extents)), s.Tokens+b.tokens, s.Unknown+b.unknown
	s.Empty.merge(b.empty)
	ids := b.ids
	for i, e := range b.extents {
		if e.kept < e.length {
			s.Cut++
		}
		if w.Shape.Length == 0 {
			w.rowsOfLength[e.kept]++
		}
		w.facts.put(e.length, e.kept, e.firstType, int32(len(b.labels[i])))
		w.putLabels(b.labels[i])
		switch {
		case !w.direct:
			w.ids.put(ids[:e.kept]...)
			ids = ids[e.kept:]
		case !b.padded:
			w.row, ids = w.Shape.Append(w.row[:0], ids[:e.kept]), ids[e.kept:]
			if err := w.npz.AppendInt32(w.row); err != nil {
				return err
			}
		}
	}
	if b.padded && len(ids) > 0 {
		if err := w.npz.AppendInt32(ids); err != nil {
			return err
		}
	}
	return w.spoolFailure()
}

func (w *writer) putLabels(labels []string) {
	if len(labels) == 0 {
		w.unlabelled++
	}
	for _, l := range labels {
		number, ok := w.seen[l]
		if !ok {
			number = int32(len(w.seen))
			w.seen[l] = number
		}
		w.facts.put(number)
	}
}

func (w *writer) finish(ctx context.Context) (*Summary, error) {
	s := &w.summary
	if err := cmp.Or(w.settleLength(), w.settleClasses()); err != nil {
		return nil, err
	}
	s.UnknownShare, s.CutShare = float64(s.Unknown)/float64(max(s.Tokens, 1)), float64(s.Cut)/float64(s.Rows)
	write := w.writeJSONL
	if w.npz != nil {
		write = w.writeNPZ
	} else if w.out.Parquet != nil {
		write = w.writeParquet
	}
	if err := cmp.Or(write(ctx), w.spoolFailure(), ctx.Err()); err != nil {
		return nil, err
	}
	return s, nil
}

func (w *writer) settleLength() error {
	shape, s := &w.Shape, &w.summary
	mayCut := s.Rows - int64(math.Ceil(cmp.Or(w.out.KeepWhole, 1)*float64(s.Rows)))
	for _, length := range slices.Backward(slices.Sorted(maps.Keys(w.rowsOfLength))) {
		rows := w.rowsOfLength[length]
		if rows > mayCut {
			shape.Length = max(int(length), 1)
			break
		}
		mayCut, s.Cut = mayCut-rows, s.Cut+rows
	}
	s.Length = shape.Length
	if s.Length > batch.MaxLength {
		return rowTooLong.Err(s.Length, batch.MaxLength)
	}
	return nil
}

// settleClasses keeps the numbers of the settings' classes, and puts any others after them.
func (w *writer) settleClasses() error {
	s := &w.summary
	s.Classes = []string{}
	if len(w.seen) == 0 && !w.multilabel {
		return nil
	}
	if w.unlabelled > 0 && !w.multilabel {
		return someUnlabelled.Err(w.unlabelled, s.Rows)
	}
	others := maps.Clone(w.seen)
	for _, class := range w.Classes {
		delete(others, class)
	}
	if len(w.Classes) == 0 {
		s.Classes = w.OrderClasses(slices.Collect(maps.Keys(others)))
	} else {
		s.NewClasses = slices.Collect(maps.Keys(others))
		label.Sort(s.NewClasses)
		s.Classes = slices.Concat(w.Classes, s.NewClasses)
	}
	w.classOf = make([]int32, len(w.seen))
	for i, class := range s.Classes {
		if number, ok := w.seen[class]; ok {
			w.classOf[number] = int32(i)
		}
	}
	return CheckColumns(w.yColumns())
}

func (w *writer) labelled() bool { return len(w.summary.Classes) > 0 }

// yColumns is 0 where y is a class number.
func (w *writer) yColumns() int {
	if w.OneHot || w.multilabel {
		return len(w.summary.Classes)
	}
	return 0
}

// A spooledRow is valid until the next is read.
type spooledRow struct {
	extent
	classes []int32
	ids     []int32 // not padded
}

// rows reads the spools from their start. It stops early if ctx is done.
func (w *writer) rows(ctx context.Context, withIDs bool) iter.Seq[*spooledRow] {
	return func(yield func(*spooledRow) bool) {
		w.facts.rewind()
		w.ids.rewind()
		var r spooledRow
		var facts []int32
		for range w.summary.Rows {
			facts = w.facts.take(facts, 4)
			r.extent, r.classes = extent{facts[0], facts[1], facts[2]}, w.facts.take(r.classes, int(facts[3]))
			for i, number := range r.classes {
				r.classes[i] = w.classOf[number]
			}
			if withIDs {
				r.ids = w.ids.take(r.ids, int(r.kept))
			}
			if ctx.Err() != nil || !yield(&r) {
				return
			}
		}
	}
}

// appendY appends a class number, or a column for each class.
func (w *writer) appendY(dst []int32, r *spooledRow) []int32 {
	if w.yColumns() == 0 {
		return append(dst, r.classes...)
	}
	start := len(dst)
	dst = append(dst, make([]int32, w.yColumns())...)
	for _, class := range r.classes {
		dst[start+int(class)] = 1
	}
	return dst
}

// A flagArray is 1 from some place in each row to the end of its ids, and 0 elsewhere.
type flagArray struct {
	name string
	from func(extent) int32
}

func (w *writer) flagArrays() (arrays []flagArray) {
	if w.masked {
		arrays = append(arrays, flagArray{maskName, func(extent) int32 { return 0 }})
	}
	if w.paired {
		arrays = append(arrays, flagArray{"token_type_ids", func(e extent) int32 { return e.firstType }})
	}
	return arrays
}

// appendFlags appends a row of a.
func (w *writer) appendFlags(dst []byte, a flagArray, e extent) []byte {
	start := len(dst)
	if w.Shape.Pad != batch.Post {
		start += w.Shape.Length - int(e.kept)
	}
	dst = append(dst, make([]byte, w.Shape.Length)...)
	ones := dst[start+int(a.from(e)) : start+int(e.kept)]
	for n := copy(ones, "\x01"); n < len(ones); n *= 2 {
		copy(ones[n:], ones[:n])
	}
	return dst
}
