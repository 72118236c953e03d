package arrays

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/parquet-go/parquet-go"
)

// A parquetColumn gives the values of a row, without their levels.
type parquetColumn struct {
	node      parquet.Node
	appendRow func([]parquet.Value, *spooledRow) []parquet.Value
}

// parquetColumns are exactly the arguments of a model of Transformers, so that rows can go to it as they are.
func (w *writer) parquetColumns() map[string]parquetColumn {
	var numbers []int32
	var flags []byte
	columns := map[string]parquetColumn{idsName: {parquet.List(parquet.Int(32)), func(dst []parquet.Value, r *spooledRow) []parquet.Value {
		numbers = w.Shape.Append(numbers[:0], r.ids)
		return appendMapped(dst, numbers, parquet.Int32Value)
	}}}
	for _, array := range w.flagArrays() {
		columns[array.name] = parquetColumn{parquet.List(parquet.Int(8)), func(dst []parquet.Value, r *spooledRow) []parquet.Value {
			flags = w.appendFlags(flags[:0], array, r.extent)
			return appendMapped(dst, flags, func(flag byte) parquet.Value { return parquet.Int32Value(int32(flag)) })
		}}
	}
	if !w.labelled() {
		return columns
	}
	// datasets takes a column for a ClassLabel only if it may be null, and the loss for several labels takes floats.
	node, value := parquet.Optional(parquet.Int(64)), func(y int32) parquet.Value { return parquet.Int64Value(int64(y)) }
	if w.yColumns() > 0 {
		node, value = parquet.List(parquet.Leaf(parquet.FloatType)), func(y int32) parquet.Value { return parquet.FloatValue(float32(y)) }
	}
	columns["labels"] = parquetColumn{node, func(dst []parquet.Value, r *spooledRow) []parquet.Value {
		numbers = w.appendY(numbers[:0], r)
		return appendMapped(dst, numbers, value)
	}}
	return columns
}

func appendMapped[T any](dst []parquet.Value, values []T, convert func(T) parquet.Value) []parquet.Value {
	for _, v := range values {
		dst = append(dst, convert(v))
	}
	return dst
}

// classMetadata names the classes: to datasets if labels holds their numbers, and else under a key of our own.
func (w *writer) classMetadata() parquet.WriterOption {
	names, _ := json.Marshal(w.summary.Classes) // strings have no error to give
	if !w.labelled() || w.yColumns() > 0 {
		return parquet.KeyValueMetadata("classes", string(names))
	}
	return parquet.KeyValueMetadata("huggingface", `{"info":{"features":{"labels":{"_type":"ClassLabel","names":`+string(names)+`}}}}`)
}

func (w *writer) writeParquet(ctx context.Context) error {
	const groupValues = 4 << 20 // a row group is held in memory
	byName, group := w.parquetColumns(), parquet.Group{}
	var columns []parquetColumn
	for _, name := range slices.Sorted(maps.Keys(byName)) { // as a Group orders them
		columns, group[name] = append(columns, byName[name]), byName[name].node
	}
	file := parquet.NewWriter(w.out.Parquet, parquet.NewSchema("rows", group), parquet.Compression(&parquet.Snappy), w.classMetadata())
	writers := file.ColumnWriters()
	var values []parquet.Value
	held := 0
	for row := range w.rows(ctx, true) {
		for i, column := range columns {
			values = column.appendRow(values[:0], row)
			for k := range values {
				values[k] = values[k].Level(min(k, 1), 1, i)
			}
			if _, err := writers[i].WriteRowValues(values); err != nil {
				return err
			}
			held += len(values)
		}
		if held >= groupValues {
			if err := file.Flush(); err != nil {
				return err
			}
			held = 0
		}
	}
	return file.Close()
}
