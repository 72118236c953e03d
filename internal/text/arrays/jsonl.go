package arrays

import (
	"context"
	"encoding/json"
	"strconv"
)

func (w *writer) writeJSONL(ctx context.Context) error {
	names := make([][]byte, len(w.summary.Classes))
	for i, class := range w.summary.Classes {
		names[i], _ = json.Marshal(class) // a string has no error to give
	}
	appendName := func(dst []byte, class int32) []byte { return append(dst, names[class]...) }
	arrays := w.flagArrays()
	var line, flags []byte
	var values []int32
	for row := range w.rows(ctx, true) {
		values = w.Shape.Append(values[:0], row.ids)
		line = appendValues(append(line[:0], `{"x":`...), values, true, appendNumber)
		for _, array := range arrays {
			flags = w.appendFlags(flags[:0], array, row.extent)
			line = appendValues(append(line, `,"`+array.name+`":`...), flags, true, appendNumber)
		}
		if w.labelled() {
			values = w.appendY(values[:0], row)
			line = appendValues(append(line, `,"y":`...), values, w.yColumns() > 0, appendNumber)
			line = appendValues(append(line, `,"label":`...), row.classes, w.multilabel, appendName)
		}
		line = append(appendNumber(append(line, `,"length":`...), row.length), "}\n"...)
		if _, err := w.out.JSONL.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func appendNumber[T int32 | byte](dst []byte, n T) []byte {
	return strconv.AppendInt(dst, int64(n), 10)
}

// appendValues appends a JSON list, or else the one value that there is.
func appendValues[T any](dst []byte, values []T, list bool, appendValue func([]byte, T) []byte) []byte {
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
