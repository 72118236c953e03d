package table

import (
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/assay/assay/internal/files/typed"
)

// A shape is a part of a Parquet schema: a leaf, a list of one shape, or a struct.
type shape struct {
	name     string
	leaf     *parquet.Column
	spelling spelling // of a leaf
	isList   bool
	parts    []*shape
	// filledAt has, for each list around a leaf, the definition level from which it has an item.
	filledAt []int
}

// shapeOf leaves out the levels that only wrap the items of a list or a map.
func shapeOf(c *parquet.Column, defined int, filledAt []int, wrapsItem bool) *shape {
	if !c.Required() {
		defined++
	}
	if c.Repeated() {
		filledAt = append(slices.Clip(filledAt), defined)
	}
	s := &shape{name: c.Name()}
	if c.Leaf() {
		s.leaf, s.filledAt = c, filledAt
	}
	wraps := wrapsList(c)
	for _, child := range c.Columns() {
		s.parts = append(s.parts, shapeOf(child, defined, filledAt, wraps))
	}
	// The format's rules for old files: a repeated group that is called array or NAME_tuple is itself the item.
	if wraps || wrapsItem && len(s.parts) == 1 && s.name != "array" && !strings.HasSuffix(s.name, "_tuple") {
		s = s.parts[0]
	}
	if c.Repeated() {
		s = &shape{isList: true, parts: []*shape{s}}
	}
	s.name = c.Name()
	return s
}

func wrapsList(c *parquet.Column) bool {
	if c.Leaf() || len(c.Columns()) != 1 || !c.Columns()[0].Repeated() {
		return false
	}
	if logical := c.Type().LogicalType(); logical != nil {
		switch logical.Value.(type) {
		case *format.ListType, *format.MapType:
			return true
		}
	}
	return slices.Contains([]string{"list", "array", "bag", "key_value"}, c.Columns()[0].Name())
}

// spellLeaves tells each leaf its logical type. schema is the file's, in which the leaves come in order.
func spellLeaves(columns []*shape, schema []format.SchemaElement) {
	var declared []*format.LogicalType
	for i := range schema {
		if schema[i].Type.Valid {
			declared = append(declared, &schema[i].LogicalType)
		}
	}
	for _, c := range columns {
		for _, s := range c.leaves() {
			s.spelling = newSpelling(s.leaf, declared[s.leaf.Index()])
		}
	}
}

// isVector recognizes the struct in which Spark ML stores a vector.
func (s *shape) isVector() bool {
	isNamed := func(p *shape, name string) bool { return p.name == name }
	return slices.EqualFunc(s.parts, []string{"type", "size", "indices", "values"}, isNamed)
}

// appendColumns adds a column for s or, if it is a struct, for each of its parts.
func (s *shape) appendColumns(columns []*shape, prefix string) []*shape {
	s.name = prefix + s.name
	if s.leaf != nil || s.isList || s.isVector() {
		return append(columns, s)
	}
	for _, part := range s.parts {
		columns = part.appendColumns(columns, s.name+".")
	}
	return columns
}

func (s *shape) leaves() []*shape {
	if s.leaf != nil {
		return []*shape{s}
	}
	var all []*shape
	for _, part := range s.parts {
		all = append(all, part.leaves()...)
	}
	return all
}

// holdsStruct reports whether a cell must be assembled from those of the leaves.
func (s *shape) holdsStruct() bool { return s.leaf == nil && (!s.isList || s.parts[0].holdsStruct()) }

// assemble writes the JSON of a value from that of each of its leaves. It
// panics if their lists differ in length, as only a damaged file's do.
func (s *shape) assemble(text []byte, leaves [][]byte) []byte {
	switch {
	case !s.holdsStruct():
		return append(text, leaves[0]...)
	case s.isList && leaves[0][0] != '[':
		return append(text, "null"...)
	case s.isList:
		lists, item := make([][][]byte, len(leaves)), make([][]byte, len(leaves))
		for k, leaf := range leaves {
			lists[k] = elements(leaf)
		}
		text = append(text, '[')
		for i := range lists[0] {
			if i > 0 {
				text = append(text, ',')
			}
			for k := range item {
				item[k] = lists[k][i]
			}
			text = s.parts[0].assemble(text, item)
		}
		return append(text, ']')
	}
	text = append(text, '{')
	for i, part := range s.parts {
		if i > 0 {
			text = append(text, ',')
		}
		n := len(part.leaves())
		text, leaves = part.assemble(append(typed.AppendString(text, part.name), ':'), leaves[:n]), leaves[n:]
	}
	return append(text, '}')
}

// A shapeReader reads one column of a Parquet table.
type shapeReader struct {
	*shape
	readers []*leafReader
}

func newShapeReader(s *shape) shapeReader {
	r := shapeReader{shape: s}
	for _, leaf := range s.leaves() {
		r.readers = append(r.readers, newLeafReader(leaf, s.holdsStruct()))
	}
	return r
}

func (r shapeReader) close() {
	for _, leaf := range r.readers {
		leaf.close()
	}
}

func (r shapeReader) read(rows int) (c column, err error) {
	defer recoverAs(&err, damagedParquet)
	if !r.holdsStruct() {
		return r.readers[0].read(rows)
	}
	read := make([]column, len(r.readers))
	for k, leaf := range r.readers {
		if read[k], err = leaf.read(rows); err != nil {
			return c, err
		}
	}
	c.data = []byte{}
	var value []byte
	leaves := make([][]byte, len(read))
	for row := range rows {
		for k, leaf := range read {
			leaves[k] = Cells{leaf.data, leaf.spans}.Bytes(row)
		}
		start := len(c.data)
		if string(leaves[0]) != "null" {
			value = r.assemble(value[:0], leaves)
			c.data = appendCell(c.data, value)
		}
		if len(c.data) > MaxPage {
			return c, largeRows.Err(row+1, MaxPage>>20)
		}
		c.endCell(start)
	}
	return c, nil
}
