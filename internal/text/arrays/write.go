package arrays

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/vocab"
)

// maxOneHot is the most classes that may each have a column.
const maxOneHot = 1 << 15

// A writer sends x straight to a .npz file if the length is known. Whatever
// must wait for the last row, as the classes' numbers do, waits in spools.
type writer struct {
	out        Output
	config     vocab.Config
	multilabel bool
	summary    Summary

	npz     *npy.Writer
	pending []int32 // values not yet given to npz
	direct  bool    // x does not wait

	ids, lengths, labels spool
	rowsOfLength         map[int32]int64
	seen                 map[string]int32 // labels, numbered as they came
	unlabelled           int64            // rows
	classOf              []int32          // by that number
	row                  []int32
}

func newWriter(out Output, c vocab.Config, multilabel bool) *writer {
	w := &writer{out: out, config: c, multilabel: multilabel, rowsOfLength: map[int32]int64{}, seen: map[string]int32{}}
	if out.NPZ != nil {
		w.npz, w.direct = npy.NewWriter(out.NPZ), c.Shape.Length > 0
	}
	return w
}

func (w *writer) close() {
	w.ids.close()
	w.lengths.close()
	w.labels.close()
}

func (w *writer) spoolFailure() error {
	return cmp.Or(w.ids.failure(), w.lengths.failure(), w.labels.failure())
}

func (w *writer) add(b *block) error {
	shape, s := w.config.Shape, &w.summary
	if w.direct && s.Rows == 0 && len(b.lengths) > 0 {
		if err := w.npz.StartInt32("x", shape.Length); err != nil {
			return err
		}
	}
	s.Rows, s.Tokens, s.Unknown = s.Rows+int64(len(b.lengths)), s.Tokens+b.tokens, s.Unknown+b.unknown
	s.Empty.merge(b.empty)
	w.lengths.put(b.lengths...)
	ids := b.ids
	for i, length := range b.lengths {
		w.rowsOfLength[length]++
		w.putLabels(b.labels[i])
		if shape.Length > 0 {
			length = min(length, int32(shape.Length))
		}
		if !w.direct {
			w.ids.put(length)
			w.ids.put(ids[:length]...)
		} else if err := w.push(shape.Append(w.pending, ids[:length])); err != nil {
			return err
		}
		ids = ids[length:]
	}
	return w.spoolFailure()
}

func (w *writer) putLabels(labels []string) {
	if w.labels.put(int32(len(labels))); len(labels) == 0 {
		w.unlabelled++
	}
	for _, l := range labels {
		number, ok := w.seen[l]
		if !ok {
			number = int32(len(w.seen))
			w.seen[l] = number
		}
		w.labels.put(number)
	}
}

// push takes w.pending with more values after it.
func (w *writer) push(pending []int32) error {
	const enough = 64 << 10
	if w.pending = pending; len(pending) < enough {
		return nil
	}
	return w.flush()
}

func (w *writer) flush() error {
	values := w.pending
	if w.pending = w.pending[:0]; len(values) == 0 {
		return nil
	}
	return w.npz.AppendInt32(values)
}

func (w *writer) finish() (*Summary, error) {
	s := &w.summary
	if err := cmp.Or(w.settleLength(), w.settleClasses()); err != nil {
		return nil, err
	}
	s.UnknownShare, s.CutShare = float64(s.Unknown)/float64(max(s.Tokens, 1)), float64(s.Cut)/float64(s.Rows)
	write := w.writeJSONL
	if w.npz != nil {
		write = w.writeNPZ
	}
	if err := cmp.Or(write(), w.spoolFailure()); err != nil {
		return nil, err
	}
	return s, nil
}

func (w *writer) settleLength() error {
	shape, s := &w.config.Shape, &w.summary
	mayCut := s.Rows - int64(math.Ceil(cmp.Or(w.out.KeepWhole, 1)*float64(s.Rows)))
	for _, length := range slices.Backward(slices.Sorted(maps.Keys(w.rowsOfLength))) {
		if shape.Length == 0 && s.Cut+w.rowsOfLength[length] > mayCut {
			shape.Length = max(int(length), 1)
		}
		if int(length) > shape.Length {
			s.Cut += w.rowsOfLength[length]
		}
	}
	if s.Length = shape.Length; s.Length > batch.MaxLength {
		return fmt.Errorf("a row has %d ids, and the limit is %d. Cut the rows with --length", s.Length, batch.MaxLength)
	}
	return nil
}

// settleClasses keeps the numbers of the settings' classes, and puts any others after them.
func (w *writer) settleClasses() error {
	c, s := &w.config, &w.summary
	if s.Classes = []string{}; len(w.seen) == 0 && !w.multilabel {
		return nil
	}
	if w.unlabelled > 0 && !w.multilabel {
		return fmt.Errorf("%d of the %d rows have no label. Encode those apart from the others", w.unlabelled, s.Rows)
	}
	others := maps.Clone(w.seen)
	for _, class := range c.Classes {
		delete(others, class)
	}
	if len(c.Classes) == 0 {
		s.Classes = c.OrderClasses(slices.Collect(maps.Keys(others)))
	} else {
		s.NewClasses = slices.Collect(maps.Keys(others))
		label.Sort(s.NewClasses)
		s.Classes = slices.Concat(c.Classes, s.NewClasses)
	}
	w.classOf = make([]int32, len(w.seen))
	for i, class := range s.Classes {
		if number, ok := w.seen[class]; ok {
			w.classOf[number] = int32(i)
		}
	}
	if w.yColumns() > maxOneHot {
		return fmt.Errorf("%d classes cannot each have a column: the limit is %d. Is --label the right column?", len(s.Classes), maxOneHot)
	}
	return nil
}

func (w *writer) labelled() bool { return len(w.summary.Classes) > 0 }

// yColumns is 0 where y is a class number.
func (w *writer) yColumns() int {
	if w.config.OneHot || w.multilabel {
		return len(w.summary.Classes)
	}
	return 0
}

// appendX, appendY and appendLength each append the next row of an array.
func (w *writer) appendX(dst []int32) []int32 {
	w.row = w.ids.take(w.row, w.ids.next())
	return w.config.Shape.Append(dst, w.row)
}

// appendY leaves the row's class numbers in w.row.
func (w *writer) appendY(dst []int32) []int32 {
	w.row = w.labels.take(w.row, w.labels.next())
	for i, number := range w.row {
		w.row[i] = w.classOf[number]
	}
	if w.yColumns() == 0 {
		return append(dst, w.row...)
	}
	start := len(dst)
	dst = append(dst, make([]int32, w.yColumns())...)
	for _, class := range w.row {
		dst[start+int(class)] = 1
	}
	return dst
}

func (w *writer) appendLength(dst []int32) []int32 { return append(dst, w.lengths.next()) }

func (w *writer) writeNPZ() error {
	if err := w.flush(); err != nil {
		return err
	}
	for _, array := range []struct {
		wanted    bool
		name      string
		columns   int
		appendRow func([]int32) []int32
	}{
		{!w.direct, "x", w.summary.Length, w.appendX},
		{w.labelled(), "y", w.yColumns(), w.appendY},
		{true, "lengths", 0, w.appendLength},
	} {
		if !array.wanted {
			continue
		}
		err := w.npz.StartInt32(array.name, array.columns)
		for i := int64(0); i < w.summary.Rows && err == nil; i++ {
			err = w.push(array.appendRow(w.pending))
		}
		if err := cmp.Or(err, w.flush()); err != nil {
			return err
		}
	}
	if w.labelled() {
		if err := w.npz.WriteStrings("classes", w.summary.Classes); err != nil {
			return err
		}
	}
	return w.npz.Close()
}

func (w *writer) writeJSONL() error {
	names := make([][]byte, len(w.summary.Classes))
	for i, class := range w.summary.Classes {
		names[i], _ = json.Marshal(class) // a string has no error to give
	}
	appendID := func(dst []byte, id int32) []byte { return strconv.AppendInt(dst, int64(id), 10) }
	appendName := func(dst []byte, class int32) []byte { return append(dst, names[class]...) }
	var line []byte
	var values []int32
	for range w.summary.Rows {
		values = w.appendX(values[:0])
		line = appendValues(append(line[:0], `{"x":`...), values, true, appendID)
		if w.labelled() {
			values = w.appendY(values[:0])
			line = appendValues(append(line, `,"y":`...), values, w.yColumns() > 0, appendID)
			line = appendValues(append(line, `,"label":`...), w.row, w.multilabel, appendName)
		}
		line = append(appendID(append(line, `,"length":`...), w.lengths.next()), "}\n"...)
		if _, err := w.out.JSONL.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// appendValues appends a JSON list, or else the one value that there is.
func appendValues(dst []byte, values []int32, list bool, appendValue func([]byte, int32) []byte) []byte {
	if list {
		dst = append(dst, '[')
	}
	for i, v := range values {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendValue(dst, v)
	}
	if list {
		dst = append(dst, ']')
	}
	return dst
}
