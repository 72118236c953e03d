// Package batch turns rows of ids into what a model trains on: rows of one
// length ([Pad]), one-hot labels ([OneHot]) and shuffled batches ([Plan]).
package batch

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxLength is the greatest [Shape.Length].
const MaxLength = 1 << 20

// An End is where a row is padded or cut. The zero value means [Pre].
type End string

// The ends of a row, under Keras's names.
const (
	Pre  End = "pre"
	Post End = "post"
)

// Middle cuts a row between its head and its tail, where a long text says least.
// The head is a quarter of what stays, rounded up: 128 of BERT's 510 tokens. It is no place to pad.
const Middle End = "middle"

// A Shape says how rows are brought to one length. The zero value has the
// defaults of Keras's pad_sequences.
type Shape struct {
	Length   int   `json:"length"` // 0 stands for the length of the longest row
	Pad      End   `json:"pad"`
	Truncate End   `json:"truncate"`
	Value    int32 `json:"-"` // what pads a row
}

// Check reports a length or an end that is not valid.
func (s Shape) Check() error {
	if s.Length < 0 || s.Length > MaxLength {
		return badLength.Err(s.Length, MaxLength)
	}
	if !slices.Contains([]End{"", Pre, Post}, s.Pad) {
		return badEnd.Err(fmt.Sprintf("%.40s", s.Pad))
	}
	if !slices.Contains([]End{"", Pre, Post, Middle}, s.Truncate) {
		return badCut.Err(fmt.Sprintf("%.40s", s.Truncate))
	}
	return nil
}

// Append appends one row, padded or cut, to dst. With a length of 0 it appends
// the row as it is.
func (s Shape) Append(dst, ids []int32) []int32 {
	missing := s.Length - len(ids)
	switch {
	case s.Length <= 0:
		return append(dst, ids...)
	case missing < 0 && s.Truncate == Post:
		return append(dst, ids[:s.Length]...)
	case missing < 0 && s.Truncate == Middle:
		head := (s.Length + 3) / 4
		return append(append(dst, ids[:head]...), ids[head-missing:]...)
	case missing < 0:
		return append(dst, ids[-missing:]...)
	case s.Pad == Post:
		return appendRepeated(append(dst, ids...), s.Value, missing)
	}
	return append(appendRepeated(dst, s.Value, missing), ids...)
}

func appendRepeated(dst []int32, value int32, n int) []int32 {
	dst = append(dst, make([]int32, n)...)
	if value != 0 {
		for i := len(dst) - n; i < len(dst); i++ {
			dst[i] = value
		}
	}
	return dst
}

// Pad returns the rows at one length, as Keras's pad_sequences does. They lie
// one after another in a single new array.
func Pad(rows [][]int32, s Shape) ([][]int32, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	longest := 0
	for _, row := range rows {
		longest = max(longest, len(row))
	}
	s.Length = cmp.Or(s.Length, longest)
	padded := matrix(len(rows), s.Length)
	for i, row := range rows {
		s.Append(padded[i][:0], row)
	}
	return padded, nil
}

// OneHot returns a row for each class number, with a 1 in that column, as
// Keras's to_categorical does. With 0 columns asked for, there are as many as
// the greatest number needs. A number without a column is an error.
func OneHot(classes []int32, columns int) ([][]int32, error) {
	if columns == 0 && len(classes) > 0 {
		columns = int(slices.Max(classes)) + 1
	}
	for i, class := range classes {
		if class < 0 || int(class) >= columns {
			return nil, noColumn.Err(i, class, max(columns, 0))
		}
	}
	rows := matrix(len(classes), columns)
	for i, class := range classes {
		rows[i][class] = 1
	}
	return rows, nil
}

func matrix(rows, columns int) [][]int32 {
	m, values := make([][]int32, rows), make([]int32, rows*columns)
	for i := range m {
		m[i] = values[i*columns:][:columns:columns]
	}
	return m
}
