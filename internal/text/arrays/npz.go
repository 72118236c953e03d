package arrays

import (
	"context"
	"iter"
	"slices"
)

// The names that Transformers gives its inputs.
const (
	idsName  = "input_ids"
	maskName = "attention_mask"
)

func (w *writer) writeNPZ(ctx context.Context) error {
	for _, array := range []struct {
		wanted    bool
		name      string
		columns   int
		appendRow func([]int32, *spooledRow) []int32
	}{
		{!w.direct, "x", w.Shape.Length, func(dst []int32, r *spooledRow) []int32 { return w.Shape.Append(dst, r.ids) }},
		{w.labelled(), "y", w.yColumns(), w.appendY},
		{true, "lengths", 0, func(dst []int32, r *spooledRow) []int32 { return append(dst, r.length) }},
	} {
		if !array.wanted {
			continue
		}
		if err := w.npz.StartInt32(array.name, array.columns); err != nil {
			return err
		}
		if err := writeRows(w.rows(ctx, array.name == "x"), array.appendRow, w.npz.AppendInt32); err != nil {
			return err
		}
	}
	for _, array := range w.flagArrays() {
		if err := w.npz.StartInt8(array.name, w.Shape.Length); err != nil {
			return err
		}
		appendRow := func(dst []byte, r *spooledRow) []byte { return w.appendFlags(dst, array, r.extent) }
		if err := writeRows(w.rows(ctx, false), appendRow, w.npz.AppendInt8); err != nil {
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

// writeRows gathers the values of many rows for each write.
func writeRows[T any](rows iter.Seq[*spooledRow], appendRow func([]T, *spooledRow) []T, write func([]T) error) error {
	const enough = 128 << 10
	var pending []T
	for row := range rows {
		pending = appendRow(pending, row)
		if len(pending) >= enough {
			if err := write(pending); err != nil {
				return err
			}
			pending = pending[:0]
		}
	}
	return write(pending)
}

// A Memory is a .npz file in memory.
type Memory []byte

func (m *Memory) Write(p []byte) (int, error) {
	if len(p) > cap(*m)-len(*m) { // append would copy a large file five times over
		*m = slices.Grow(*m, len(*m)+len(p))
	}
	*m = append(*m, p...)
	return len(p), nil
}

// WriteAt overwrites bytes that have been written.
func (m *Memory) WriteAt(p []byte, offset int64) (int, error) { return copy((*m)[offset:], p), nil }
