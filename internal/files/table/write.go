package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/assay/assay/internal/files/typed"
)

// cellEnd parts the cells in the record of a sheet's row. No text holds it.
const cellEnd = "\xff"

// IsRewritten reports whether Write gives the rows as JSON Lines, for want of a
// format of their own that one file could have. Then Scan must be given
// RecordColumns after any others.
func (t *Table) IsRewritten() bool {
	_, isFolder := t.source.(*parts)
	return isFolder || t.Format == Memory || t.Format == Arrow
}

// RecordColumns are those that Records needs at the end of a block.
func (t *Table) RecordColumns() (columns []int) {
	if !t.IsRewritten() {
		return nil
	}
	for column := range t.stored() {
		columns = append(columns, column)
		if column == len(t.literal) {
			isJSON := func(row []string) bool {
				return row[column] == "" || row[column][0] != '"' && json.Valid([]byte(row[column]))
			}
			t.literal = append(t.literal, all(t.Sample, isJSON))
		}
	}
	return columns
}

func (b *Block) object(row int) []byte {
	t, object := b.table, []byte{'{'}
	for column := range t.stored() {
		object = append(typed.AppendString(object, cmp.Or(t.Columns[column], "index")), ':')
		switch cell := b.Column(len(b.columns) - t.stored() + column).Bytes(row); {
		case t.literal[column] && len(cell) == 0:
			object = append(object, "null"...)
		case t.literal[column] && cell[0] != '"' && json.Valid(cell):
			object = append(object, bytes.ReplaceAll(cell, newline, []byte(" "))...)
		default:
			object = typed.AppendString(object, cell)
		}
		object = append(object, ',')
	}
	return append(object[:len(object)-1], '}')
}

// Records returns the rows that were not rejected, with all their columns, in
// the form that Write takes. They are valid as long as the block is.
func (b *Block) Records() [][]byte {
	records := make([][]byte, 0, b.Len())
	for row := range b.Len() {
		switch {
		case b.rejected != nil && b.rejected[row]:
		case b.table.IsRewritten():
			records = append(records, b.object(row))
		case b.table.Format == Parquet:
			records = append(records, strconv.AppendInt(nil, int64(b.Line(row)), 10))
		case b.table.Format == Workbook:
			records = append(records, []byte(strings.Join(b.cells[row], cellEnd)))
		default:
			records = append(records, b.Raw(row))
		}
	}
	return records
}

// Extension is the usual ending of the name of a file like t.
func (t *Table) Extension() string {
	switch {
	case t.IsRewritten():
		return ".jsonl"
	case t.Format != Text:
		return map[Format]string{JSONLines: ".jsonl", JSON: ".json", Parquet: ".parquet", Workbook: ".xlsx"}[t.Format]
	case t.Separator == '\t' && t.HasHeader:
		return ".tsv"
	case t.Separator == ',' || t.Separator == ';':
		return ".csv"
	}
	return ".txt"
}

// Like reports whether the rows of t and other can be written to one file.
func (t *Table) Like(other *Table) bool {
	if t.IsRewritten() != other.IsRewritten() || t.Format != other.Format || t.Separator != other.Separator {
		return false
	}
	if p, ok := t.source.(*parquetRows); ok {
		return p.file.Schema().String() == other.source.(*parquetRows).file.Schema().String()
	}
	return slices.Equal(t.Columns, other.Columns)
}

// A Selection is some of a table's records, in the table's order. A record need
// only be valid until the next.
type Selection struct {
	Table   *Table
	Records iter.Seq2[[]byte, error]
}

// Write writes the rows of tables that are alike, and whose files are still
// open, as one file of their format. Text is written in UTF-8 with line feeds.
func Write(w io.Writer, selections []Selection) error {
	t := selections[0].Table
	if t.IsRewritten() {
		return writeText(w, selections, "", "\n", "\n")
	}
	switch t.Format {
	case Parquet:
		return writeParquet(w, selections)
	case Workbook:
		return writeWorkbook(w, selections)
	case JSON:
		return writeText(w, selections, "[\n", ",\n", "\n]\n")
	default:
		header := ""
		if t.RawHeader != nil {
			header = string(t.RawHeader) + "\n"
		}
		return writeText(w, selections, header, "\n", "\n")
	}
}

func allRecords(selections []Selection) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for _, s := range selections {
			for record, err := range s.Records {
				if !yield(record, err) {
					return
				}
			}
		}
	}
}

func writeText(w io.Writer, selections []Selection, before, between, after string) error {
	var line []byte
	for record, err := range allRecords(selections) {
		if err != nil {
			return err
		}
		line, before = append(append(line[:0], before...), record...), between
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, after)
	return err
}

// writeParquet copies rows by their numbers, with the schema and the metadata of the first file.
func writeParquet(w io.Writer, selections []Selection) (err error) {
	const groupRows = 50_000
	defer recoverAs(&err, damagedParquet)
	first := selections[0].Table.source.(*parquetRows).file
	options := []parquet.WriterOption{first.Schema(), parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(groupRows)}
	for _, pair := range first.Metadata().KeyValueMetadata {
		options = append(options, parquet.KeyValueMetadata(pair.Key, pair.Value))
	}
	writer := parquet.NewGenericWriter[any](w, options...)
	for _, s := range selections {
		if err := copyParquetRows(writer, s); err != nil {
			return err
		}
	}
	return writer.Close()
}

func copyParquetRows(writer *parquet.GenericWriter[any], s Selection) error {
	reader := parquet.NewGenericReader[any](s.Table.source.(*parquetRows).file)
	defer reader.Close()
	row, read := make([]parquet.Row, 1), 0
	for record, err := range s.Records {
		if err != nil {
			return err
		}
		for number, _ := strconv.Atoi(string(record)); read < number; read++ {
			if n, err := reader.ReadRows(row); n == 0 {
				return s.Table.At(read+1, damagedParquet.Err(err))
			}
		}
		if _, err := writer.WriteRows(row); err != nil {
			return err
		}
	}
	return nil
}

// writeWorkbook writes one sheet of values, without styles or formulas.
func writeWorkbook(w io.Writer, selections []Selection) error {
	first := selections[0].Table.source.(*sheet)
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), first.name); err != nil {
		return err
	}
	stream, err := book.NewStreamWriter(first.name)
	if err != nil {
		return err
	}
	rows := 0
	add := func(cells []string) error {
		rows++
		return stream.SetRow(fmt.Sprint("A", rows), cellValues(cells))
	}
	if first.header != nil {
		err = add(first.header)
	}
	for record, fault := range allRecords(selections) {
		if err = errors.Join(err, fault); err != nil {
			return err
		}
		err = add(strings.Split(string(record), cellEnd))
	}
	if err = errors.Join(err, stream.Flush()); err != nil {
		return err
	}
	return book.Write(w)
}

// cellValues makes numbers and booleans of the cells that read back the same as those.
func cellValues(cells []string) []any {
	const exactDigits = 15
	values := make([]any, len(cells))
	for i, cell := range cells {
		v, err := strconv.ParseFloat(cell, 64)
		switch {
		case cell == "":
		case cell == "TRUE" || cell == "FALSE":
			values[i] = cell == "TRUE"
		case err == nil && isNumber(cell) && len(cell) <= exactDigits && strconv.FormatFloat(v, 'f', -1, 64) == cell:
			values[i] = v
		default:
			values[i] = cell
		}
	}
	return values
}
