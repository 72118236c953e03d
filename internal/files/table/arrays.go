package table

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
)

// arrays is the source of an Arrays table. A matrix has a column for each of
// its own, which in a .npz file are called NAME.0, NAME.1 and so on.
type arrays struct {
	file    string
	rows    int
	members []*array
}

type array struct {
	reader *npy.Reader
	held   *npy.Array // the rows last read
	used   int        // how many of those have been passed on
	first  int        // its first column in the table
}

func (t *Table) openArray(f *input.File) error {
	reader, err := npy.NewReader(f)
	if err != nil {
		return err
	}
	s := &arrays{file: f.Name, rows: reader.Left()}
	if err := t.addArray(s, "", reader); err != nil {
		return err
	}
	t.useArrays(s)
	return nil
}

func (t *Table) useArrays(s *arrays) {
	t.Format, t.source = Arrays, s
	rows := min(s.rows, sampleRows)
	t.Sample = t.sample(func(b *Block, columns []int) { s.piece(1, rows, columns)(b) })
}

// openArchive takes for columns the arrays that have the usual number of rows.
func (t *Table) openArchive(f *input.File) error {
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	archive, err := npy.OpenArchive(whole, whole.Size())
	if err != nil {
		return err
	}
	names, readers, err := t.openMembers(archive)
	if err != nil {
		return err
	}
	s := &arrays{file: f.Name, rows: t.usualRows(names, readers)}
	t.HasHeader = true
	for i, name := range names {
		if readers[i].Left() != s.rows {
			t.tell(otherRows.With(name, readers[i].Left(), s.rows))
		} else if err := t.addArray(s, name, readers[i]); err != nil && !t.passOver(name, err) {
			return npy.In(name, err)
		}
	}
	if len(s.members) == 0 {
		return noArrays.Err()
	}
	t.useArrays(s)
	return nil
}

func (t *Table) openMembers(archive *npy.Archive) (names []string, readers []*npy.Reader, err error) {
	const mostArrays = 4096 // each has buffers of its own
	for _, name := range archive.Names() {
		if len(names) == mostArrays {
			return nil, nil, manyArrays.Err(mostArrays)
		}
		if name == "classes" {
			classes, err := archive.Read(name)
			if err == nil {
				t.Classes = classes.Strings
			} else if !t.passOver(name, err) {
				return nil, nil, err
			}
		} else if reader, err := archive.Open(name); err == nil {
			names, readers = append(names, name), append(readers, reader)
		} else if !t.passOver(name, err) {
			return nil, nil, err
		}
	}
	return names, readers, nil
}

// passOver notes an array that is whole but makes no column, such as a single number.
func (t *Table) passOver(name string, cause error) bool {
	why := npy.OtherType(cause)
	if why != nil {
		t.tell(notColumn.With(name, why))
	}
	return why != nil
}

// usualRows is the length that most arrays have, those with known names above all.
func (t *Table) usualRows(names []string, readers []*npy.Reader) (rows int) {
	counts := map[int]int{}
	for i, name := range names {
		counts[readers[i].Left()]++
		if t.options.IsColumnName(name) {
			counts[readers[i].Left()] += len(names)
		}
	}
	most := 0
	for n, count := range counts {
		if count > most || count == most && n > rows {
			rows, most = n, count
		}
	}
	return rows
}

func (t *Table) addArray(s *arrays, name string, reader *npy.Reader) (err error) {
	if len(reader.Shape) > 1 && len(t.Columns)+reader.Shape[1] > MaxColumns {
		return errTooWide
	}
	a := &array{reader: reader, first: len(t.Columns)}
	if a.held, err = reader.Next(sampleRows); err != nil {
		return err
	}
	if len(t.Columns)+a.held.Columns() > MaxColumns {
		return errTooWide
	}
	s.members, t.Columns = append(s.members, a), appendMatrixNames(t.Columns, name, a.held.Columns())
	if name == "" {
		t.Columns = numberedColumns(len(t.Columns))
	}
	return nil
}

func (a *array) has(column int) bool { return column >= a.first && column < a.first+a.held.Columns() }

func (s *arrays) pieces(columns []int) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		s.members = slices.DeleteFunc(s.members, func(a *array) bool { return !slices.ContainsFunc(columns, a.has) })
		most := max(sampleRows, chunkSize/8/max(1, len(columns)))
		for done := 0; done < s.rows; {
			rows := min(most, s.rows-done)
			for _, a := range s.members {
				if a.used == a.held.Rows() {
					next, err := a.reader.Next(most)
					if err != nil {
						yield(nil, input.At(s.file, 0, err))
						return
					}
					a.held, a.used = next, 0
				}
				rows = min(rows, a.held.Rows()-a.used)
			}
			if !yield(s.piece(done+1, rows, columns), nil) {
				return
			}
			for _, a := range s.members {
				a.used += rows
			}
			done += rows
		}
	}
}

// piece takes the next rows of each array.
func (s *arrays) piece(line, rows int, wanted []int) piece {
	members := make([]array, len(s.members))
	for i, a := range s.members {
		members[i] = *a
	}
	return func(b *Block) {
		columns := make([]column, len(wanted))
		for _, a := range members {
			for k, at := range wanted {
				if a.has(at) {
					columns[k] = a.column(at-a.first, rows)
				}
			}
		}
		b.adopt(line, rows, columns)
	}
}

func (a *array) column(at, rows int) (c column) {
	held, width := a.held, a.held.Columns()
	if held.Kind == npy.Float {
		c.numbers = make([]float64, rows)
		for row := range c.numbers {
			c.numbers[row] = held.Floats[(a.used+row)*width+at]
		}
		return c
	}
	c.data = []byte{}
	for row := range rows {
		start, i := len(c.data), (a.used+row)*width+at
		switch held.Kind {
		case npy.Int:
			c.data = strconv.AppendInt(c.data, held.Ints[i], 10)
		case npy.Bool:
			c.data = strconv.AppendBool(c.data, held.Ints[i] != 0)
		case npy.String:
			c.data = append(c.data, held.Strings[i]...)
		default:
			list, _ := json.Marshal(append([]int64{}, held.Lists[i]...)) // integers cannot fail
			c.data = append(c.data, list...)
		}
		c.endCell(start)
	}
	return c
}
