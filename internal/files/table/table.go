// Package table reads rows and columns from delimited text, JSON, Parquet, Arrow,
// workbooks, NumPy arrays and folders of parts, as people save them. It knows
// nothing of what the columns mean.
package table

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/notice"
)

const (
	// MaxColumns is the most columns in a table.
	MaxColumns = 100_000

	sampleRows = 200
)

var errTooWide = tooWide.Err(MaxColumns)

// A Format is a kind of file.
type Format int

// The formats. Text has a row a line, unless a quoted cell holds line breaks.
const (
	Text Format = iota
	JSONLines
	JSON
	Parquet
	Workbook
	Arrays // NumPy's .npy and .npz
	Memory // an [input.Table]
	Arrow  // a Feather file, or a stream
)

// Header says whether a text file or a sheet names its columns.
type Header string

// The zero Header is HeaderAuto.
const (
	HeaderAuto Header = "auto"
	HeaderYes  Header = "yes"
	HeaderNo   Header = "no"
)

// Options are the user's word on how to read.
type Options struct {
	Encoding input.Encoding
	Header   Header
	Sheet    string
	// Delimiter separates the cells of a Text table. It may have any length, and
	// escapes such as \t. If it is empty, the first rows decide.
	Delimiter string
	// Live passes on the rows of a pipe as they arrive. The first rows are then
	// those before the first pause, so what is decided from them depends on timing.
	Live bool
	// IsColumnName recognizes the cells that mark a row as a header.
	IsColumnName func(cell string) bool
	// BadRows receives the rows that Scan cannot use. If nil, the first is an error.
	BadRows *input.BadRows

	like *delimited // a part of the same folder
}

// A Table is an open file, of which the first rows have been looked at.
type Table struct {
	Name      string
	Format    Format
	Separator byte     // of a Text table; 0 if it has one column, and [LongSeparator] for several bytes
	Columns   []string // without a header, the numbers from 1
	HasHeader bool
	RawHeader []byte          // the header of a Text table, as written
	Sample    [][]string      // the first well-formed rows, which Scan yields again
	Classes   []string        // the array of that name in a .npz file
	Index     []string        // of a data frame that has it in no column: Index[line-1] names a row
	Notices   []notice.Notice // what was decided or passed over

	options      Options
	decimalComma bool
	unsplit      string // what may separate the cells, though it was not used
	source       source
	literal      []bool // of a typed table: which columns hold JSON, and not strings
	classLists   map[string]classList
	derived      []derived
	partitions   []string // the columns that a folder's paths name, even without a header
}

// A source cuts the rows into pieces, in order, to be parsed concurrently.
type source interface {
	pieces(columns []int) iter.Seq2[piece, error]
}

// A piece adds its rows to an empty block.
type piece func(*Block)

// Open finds the format, the header and the columns of f, which must stay open
// until Scan is done.
func Open(ctx context.Context, f *input.File, options Options) (*Table, error) {
	if options.BadRows == nil {
		options.BadRows = &input.BadRows{}
	}
	if options.IsColumnName == nil {
		options.IsColumnName = func(string) bool { return false }
	}
	t := &Table{Name: f.Name, options: options}
	err := t.open(ctx, f)
	if err == nil && len(t.Columns) > MaxColumns {
		err = errTooWide
	}
	if err != nil {
		return nil, input.At(f.Name, 0, err)
	}
	t.blankMissingLabels()
	t.decimalComma = t.Separator == ';' || hasDecimalCommas(t.Sample)
	return t, nil
}

// Scan passes the rows, in blocks that hold the given columns, through work on
// all cores, and hands the results to emit in order. A block is valid only
// during work. Empty rows are left out. A table can be scanned once.
func Scan[T any](ctx context.Context, t *Table, columns []int, work func(worker int, b *Block) (T, error), emit func(T) error) error {
	type result struct {
		value              T
		bad                []*input.Error
		remarks            []notice.Notice
		rows, inner, empty int
	}
	blocks, empty := make([]*Block, parallel.Workers()), 0
	return parallel.Ordered(ctx, t.pieces(columns), func(worker int, fill piece) (result, error) {
		if blocks[worker] == nil {
			blocks[worker] = &Block{table: t, columns: make([]column, len(columns))}
		}
		b := blocks[worker]
		b.reset()
		fill(b)
		if b.fault != nil {
			return result{}, input.At(b.File(), 0, b.fault)
		}
		value, err := work(worker, b)
		slices.SortStableFunc(b.bad, func(x, y *input.Error) int { return x.Line - y.Line })
		return result{value, b.bad, b.remarks, b.Len(), b.inner, b.empty}, err
	}, func(r result) error {
		if r.rows > 0 { // empty lines at the end shift nothing
			t.options.BadRows.Empty, empty = t.options.BadRows.Empty+empty+r.inner, 0
		}
		empty += r.empty
		t.options.BadRows.Remark(r.remarks...)
		if err := t.options.BadRows.Add(r.bad...); err != nil {
			return err
		}
		return emit(r.value)
	})
}

// Key is a column's name without letter case, spaces and punctuation, so that
// "True Label", "true_label" and "trueLabel" are one name.
func Key(name string) string {
	var buffer [64]byte
	return string(appendKey(buffer[:0], name))
}

func appendKey[T string | []byte](key []byte, name T) []byte {
	for _, r := range string(name) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			key = utf8.AppendRune(key, unicode.ToLower(r))
		}
	}
	return key
}

// Usual returns the columns of the header that have one of these names, by [Key].
func (t *Table) Usual(names ...string) []int {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Key(name)
	}
	return t.matching(func(column string) bool { return slices.Contains(keys, Key(column)) })
}

func (t *Table) matching(matches func(column string) bool) []int {
	var found []int
	for i, column := range t.Columns {
		if t.isNamed(i) && matches(column) {
			found = append(found, i)
		}
	}
	return found
}

func (t *Table) isNamed(column int) bool {
	return t.HasHeader || slices.Contains(t.partitions, t.Columns[column])
}

// Find returns the column that a user named, or numbered from 1. A name may go on
// into the JSON of a column, as choices.0.text does; that adds a column to t.
func (t *Table) Find(name string) (int, error) {
	found := t.matching(func(column string) bool { return column == strings.TrimSpace(name) })
	number, err := strconv.Atoi(name)
	if len(found) == 0 && err == nil && number >= 1 && number <= len(t.Columns) {
		return number - 1, nil
	}
	if len(found) == 0 && Key(name) != "" {
		found = t.Usual(name)
	}
	if len(found) == 0 {
		if column, ok := t.derive(name); ok {
			return column, nil
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return 0, t.Fault(twoColumns.Err(found[0]+1, found[1]+1, name))
	default:
		return 0, t.Fault(noColumn.Err(name, t.Listed()))
	}
}

// Listed is a sentence that tells the user which columns there are.
func (t *Table) Listed() notice.Notice {
	listing := listedNothing.With()
	if t.HasHeader {
		listing = listedColumns.With(slices.DeleteFunc(slices.Clone(t.Columns), isBlank))
	} else if len(t.Sample) > 0 {
		listing = listedRow.With(len(t.Columns), t.Sample[0])
	}
	return t.WithDelimiterHint(listing)
}

// WithDelimiterHint adds to n what may separate the cells, if anything does that was not used.
func (t *Table) WithDelimiterHint(n notice.Notice) notice.Notice {
	if t.unsplit == "" {
		return n
	}
	shown := showDelimiter(t.unsplit)
	hinted := listedUnsplit.With(n, shown, "'"+shown+"'")
	hinted.Level = n.Level
	return hinted
}

// Named names a column for a message.
func (t *Table) Named(column int) notice.Notice {
	if !t.isNamed(column) || t.Columns[column] == "" {
		return columnNumber.With(column + 1)
	}
	return columnName.With(t.Columns[column])
}

// Fault places a fault of the whole table.
func (t *Table) Fault(cause error) error { return &input.Error{File: t.Name, Err: cause} }

// At places a fault in a row, by its line or else its name in the Index.
func (t *Table) At(line int, cause error) *input.Error {
	placed := &input.Error{File: t.Name, Line: line, Err: cause}
	if line > 0 && line <= len(t.Index) {
		placed.Row = t.Index[line-1]
	}
	return placed
}

func (t *Table) tell(n notice.Notice) { t.Notices = append(t.Notices, n.About(t.Name)) }

func numberedColumns(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	return names
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }
