package input

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
)

// A Table is rows in memory. Its slices are not copied, and must not change while it is read.
type Table struct {
	Name    string
	Columns []Column
	// Index may name the rows, as a data frame's does. A name serves as its row's
	// id where no column does, and stands in messages in place of the line.
	Index []string
}

// A Column holds its values in one of Strings, Ints, Floats, Bools and Lists.
// A table whose columns all lack a name has no header.
type Column struct {
	Name    string
	Strings []string
	Codes   []int32 // if set, each value is Strings[code], and -1 is missing
	Ints    []int64
	Floats  []float64 // NaN is missing
	Bools   []bool
	Lists   [][]string
	Width   int    // values in a row, for a matrix in row-major order; 0 means 1
	Missing []bool // if set, one for each value
}

// Len is the number of values.
func (c *Column) Len() int {
	if c.Codes != nil {
		return len(c.Codes)
	}
	return len(c.Strings) + len(c.Ints) + len(c.Floats) + len(c.Bools) + len(c.Lists)
}

// Rows is the number of rows, or an error if the columns do not make a table.
func (t *Table) Rows() (int, error) {
	rows := len(t.Index)
	for i := range t.Columns {
		c := &t.Columns[i]
		if err := c.check(); err != nil {
			return 0, At(t.Name, 0, err)
		}
		n := c.Len() / max(1, c.Width)
		if i > 0 && n != rows {
			return 0, At(t.Name, 0, unequalColumns.Err(t.Columns[0].Name, rows, c.Name, n))
		}
		rows = n
	}
	if t.Index != nil && len(t.Index) != rows {
		return 0, At(t.Name, 0, unequalIndex.Err(len(t.Index), rows))
	}
	return rows, nil
}

func (c *Column) check() error {
	kinds := 0
	for _, n := range []int{len(c.Strings) + len(c.Codes), len(c.Ints), len(c.Floats), len(c.Bools), len(c.Lists)} {
		kinds += min(n, 1)
	}
	switch {
	case kinds > 1:
		return mixedColumn.Err(c.Name)
	case c.Width < 0 || c.Len()%max(1, c.Width) != 0:
		return raggedMatrix.Err(c.Name, c.Len(), c.Width)
	case c.Missing != nil && len(c.Missing) != c.Len():
		return unequalMissing.Err(c.Name, c.Len(), len(c.Missing))
	}
	return nil
}

type sources struct {
	stdin  io.Reader
	tables []Table
}

type (
	sourcesKey struct{}
	watcherKey struct{}
)

// WithSources returns a context under which "-" reads stdin, and the name of a
// table works wherever a path does, before any file of that name. Earlier
// tables remain, and so does the earlier stdin if this one is nil.
func WithSources(ctx context.Context, stdin io.Reader, tables []Table) context.Context {
	s := sourcesOf(ctx)
	if stdin != nil {
		s.stdin = stdin
	}
	s.tables = append(tables[:len(tables):len(tables)], s.tables...)
	return context.WithValue(ctx, sourcesKey{}, s)
}

func sourcesOf(ctx context.Context) sources {
	if s, ok := ctx.Value(sourcesKey{}).(sources); ok {
		return s
	}
	return sources{stdin: os.Stdin}
}

// Stdin is what "-" reads under ctx.
func Stdin(ctx context.Context) io.Reader { return sourcesOf(ctx).stdin }

// InMemory returns the table that path names under ctx, or nil.
func InMemory(ctx context.Context, path string) *Table {
	tables := sourcesOf(ctx).tables
	for i := range tables {
		if tables[i].Name == path {
			return &tables[i]
		}
	}
	return nil
}

// Exists reports whether path names a table in memory, or something on disk other than a folder.
func Exists(ctx context.Context, path string) bool { return InMemory(ctx, path) != nil || IsFile(path) }

func openMemory(t *Table) (*File, error) {
	if _, err := t.Rows(); err != nil {
		return nil, err
	}
	f := withoutBytes(t.Name, notBytes.Err())
	f.Table = t
	return f, nil
}

func withoutBytes(name string, why error) *File {
	return &File{Reader: bufio.NewReaderSize(failingReader{why}, 16), Name: name, stored: &meteredReader{}}
}

type failingReader struct{ err error }

func (r failingReader) Read([]byte) (int, error) { return 0, r.err }

// Watch returns a context under which opened is told of every file and folder
// that is read, by whatever name, stdin included. It may be called from any goroutine.
func Watch(ctx context.Context, opened func(fs.FileInfo)) context.Context {
	return context.WithValue(ctx, watcherKey{}, opened)
}

// Record tells the watcher of ctx of a file or folder that is read other than through [Open].
func Record(ctx context.Context, info fs.FileInfo) {
	if opened, ok := ctx.Value(watcherKey{}).(func(fs.FileInfo)); ok {
		opened(info)
	}
}
