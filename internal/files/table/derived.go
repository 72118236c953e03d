package table

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// This file makes the cells that no source has: those that a path finds in the
// JSON of another column, and missing values that metadata tells of.

// A derived column is what a path leads to in the cells of a stored one.
type derived struct {
	base int
	path []string
}

// stored is the number of columns that the source has. The derived ones follow.
func (t *Table) stored() int { return len(t.Columns) - len(t.derived) }

// derive adds the column that a name such as choices.0.message.content stands
// for, if that leads to a value in any of the first rows.
func (t *Table) derive(name string) (column int, ok bool) {
	for at := strings.LastIndexByte(name, '.'); at > 0 && t.HasHeader; at = strings.LastIndexByte(name[:at], '.') {
		d := derived{slices.Index(t.Columns[:t.stored()], name[:at]), strings.Split(name[at+1:], ".")}
		if d.base < 0 || !slices.ContainsFunc(t.Sample, func(row []string) bool { return d.find([]byte(row[d.base])) != nil }) {
			continue
		}
		for i, row := range t.Sample {
			t.Sample[i] = append(slices.Clip(row), string(appendCell(nil, d.find([]byte(row[d.base])))))
		}
		t.Columns, t.derived = append(slices.Clip(t.Columns), name), append(t.derived, d)
		return len(t.Columns) - 1, true
	}
	return 0, false
}

// find returns the JSON at the end of the path, or nil.
func (d derived) find(cell []byte) []byte {
	cell = bytes.TrimSpace(cell)
	if len(cell) == 0 || cell[0] != '[' && cell[0] != '{' || checkJSON(cell) != nil {
		return nil
	}
	return follow(cell, d.path)
}

// follow takes a step for each key or index. A key applies to every object of a list.
func follow(value []byte, path []string) []byte {
	if len(path) == 0 {
		return value
	}
	if value[0] == '{' {
		for key, member := range members(value) {
			if string(jsonString(key)) == path[0] {
				return follow(member, path[1:])
			}
		}
	}
	items := elements(value)
	if i, err := strconv.Atoi(path[0]); err == nil {
		if i < 0 || i >= len(items) {
			return nil
		}
		return follow(items[i], path[1:])
	}
	if value[0] == '[' && !holdsRows(value) && slices.Equal(path, []string{"values"}) { // of a Spark vector, which is a list here
		return value
	}
	if value[0] != '[' || nestsTooDeep(value) {
		return nil
	}
	for i := range items {
		items[i] = follow(items[i], path)
		if items[i] == nil {
			return nil
		}
	}
	return joinList(items)
}

func joinList(items [][]byte) []byte {
	return slices.Concat([]byte("["), bytes.Join(items, []byte(",")), []byte("]"))
}

// pieces is those of the source, with every column made.
func (t *Table) pieces(columns []int) iter.Seq2[piece, error] {
	if len(t.derived) == 0 && len(t.classLists) == 0 {
		return t.source.pieces(columns)
	}
	bases := slices.Clone(columns)
	for k, at := range columns {
		if at >= t.stored() {
			bases[k] = t.derived[at-t.stored()].base
		}
	}
	return func(yield func(piece, error) bool) {
		for fill, err := range t.source.pieces(bases) {
			if !yield(func(b *Block) { fill(b); t.finish(b, columns) }, err) {
				return
			}
		}
	}
}

func (t *Table) finish(b *Block, columns []int) {
	for k, at := range columns {
		if at >= t.stored() {
			cells, made := b.Column(k), column{data: []byte{}}
			for row := range cells.spans {
				start := len(made.data)
				made.data = appendCell(made.data, t.derived[at-t.stored()].find(cells.Bytes(row)))
				made.endCell(start)
			}
			b.columns[k] = made
		}
		if t.classLists[t.Columns[at]].minusOneIsMissing {
			cells := b.Column(k)
			for row := range cells.spans {
				if string(cells.Bytes(row)) == "-1" {
					cells.spans[row] = span{}
				}
			}
		}
	}
}

// appendCell writes a JSON value as a cell: a string as its text, null as
// nothing, a Spark vector as a list, and anything else as written.
func appendCell(text, value []byte) []byte {
	switch {
	case value == nil || string(value) == "null":
		return text
	case value[0] == '"':
		return append(text, jsonString(value)...)
	case isSparkVector(value):
		return appendVector(text, value)
	}
	return append(text, value...)
}

func isSparkVector(value []byte) bool {
	return bytes.HasPrefix(value, []byte(`{"type":1,"values":[`)) || bytes.HasPrefix(value, []byte(`{"type":1,"size":null,"indices":`)) ||
		bytes.HasPrefix(value, []byte(`{"type":0,"size":`)) && bytes.Contains(value, []byte(`,"indices":[`))
}

// appendVector writes out a vector of Spark ML. One that makes no sense, or is
// sparse and very wide, as features are, stays as it is.
func appendVector(text, vector []byte) []byte {
	values := follow(vector, []string{"values"})
	if values == nil {
		return append(text, vector...)
	}
	if bytes.HasPrefix(vector, []byte(`{"type":1`)) {
		return append(text, values...)
	}
	size, err := strconv.Atoi(string(follow(vector, []string{"size"})))
	indices, items := follow(vector, []string{"indices"}), elements(values)
	const widest = 4096
	if err != nil || size < 0 || size > widest || indices == nil || len(elements(indices)) != len(items) {
		return append(text, vector...)
	}
	dense := slices.Repeat([][]byte{[]byte("0")}, size)
	for k, index := range elements(indices) {
		i, err := strconv.Atoi(string(index))
		if err != nil || i < 0 || i >= size {
			return append(text, vector...)
		}
		dense[i] = items[k]
	}
	return append(text, joinList(dense)...)
}
