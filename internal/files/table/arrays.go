package table

import (
	"encoding/json"
	"errors"
	"fmt"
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

func (t *Table) openArrays(f *input.File) error {
	s := &arrays{file: f.Name}
	t.Format, t.source = Arrays, s
	if f.Extension() == ".npz" {
		if err := t.addArchive(s, f); err != nil {
			return err
		}
	} else if reader, err := npy.NewReader(f); err != nil {
		return err
	} else if err := t.addArray(s, "", reader); err != nil {
		return err
	}
	rows := min(s.rows, sampleRows)
	for _, a := range s.members {
		rows = min(rows, a.held.Rows())
	}
	t.Sample = t.sample(func(b *Block, columns []int) { s.piece(1, rows, columns)(b) })
	return nil
}

func (t *Table) addArchive(s *arrays, f *input.File) error {
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	archive, err := npy.OpenArchive(whole, whole.Size())
	if err != nil {
		return err
	}
	t.HasHeader = true
	for _, name := range archive.Names() {
		if name == "classes" {
			classes, err := archive.Read(name)
			if err != nil {
				return err
			}
			t.Classes = classes.Strings
			continue
		}
		reader, err := archive.Open(name)
		if err != nil {
			return err
		}
		if err := t.addArray(s, name, reader); err != nil {
			return err
		}
	}
	if len(s.members) == 0 {
		return errors.New("this archive holds no array of rows")
	}
	return nil
}

func (t *Table) addArray(s *arrays, name string, reader *npy.Reader) (err error) {
	if len(s.members) > 0 && reader.Left() != s.rows {
		t.tell(otherRows.With(name, reader.Left(), s.rows))
		return nil
	}
	if len(reader.Shape) > 1 && len(t.Columns)+reader.Shape[1] > MaxColumns {
		return errTooWide
	}
	a := &array{reader: reader, first: len(t.Columns)}
	s.rows, s.members = reader.Left(), append(s.members, a)
	if a.held, err = reader.Next(sampleRows); err != nil {
		return err
	}
	switch width := a.held.Columns(); {
	case name == "":
		t.Columns = numberedColumns(width)
	case width == 1:
		t.Columns = append(t.Columns, name)
	default:
		for i := range width {
			t.Columns = append(t.Columns, fmt.Sprintf("%s.%d", name, i))
		}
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
