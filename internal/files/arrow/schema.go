package arrow

import (
	"time"

	"github.com/assay/assay/internal/files/typed"
)

// A kind is a member of the union Type in Schema.fbs.
type kind int

const (
	null kind = iota + 1
	integer
	float
	bytesKind
	textKind
	boolean
	decimal
	date
	timeOfDay
	timestamp
	interval
	list
	structure
	union
	fixedBytes
	fixedList
	mapping
	duration
	largeBytes
	largeText
	largeList
	runEnds
	bytesView
	textView
	listView
	largeListView
)

// Limits on a schema, whose tables may refer to one another in circles.
const (
	maxDepth       = 64
	maxSchemaBytes = 64 << 20
	fieldBytes     = 256
)

// A field describes a column, or a part of one.
type field struct {
	name     string
	kind     kind
	children []*field
	size     int // bytes of a value, or of an offset; items of a fixed list
	unsigned bool
	scale    int
	clock    typed.Clock
	uuid     bool
	dense    bool // of a union

	// A field that is encoded by a dictionary is an integer, and these describe its values.
	dictionary int64
	values     *field
}

type schemaReader struct {
	bytes        int
	dictionaries map[int64]*field
}

func (s *schemaReader) spend(bytes int) {
	s.bytes += bytes
	if s.bytes > maxSchemaBytes {
		panic(largeSchema.Err(maxDepth, maxSchemaBytes>>20))
	}
}

func (s *schemaReader) metadata(pairs []flat) map[string]string {
	metadata := map[string]string{}
	for _, pair := range pairs {
		key, value := pair.text(0), pair.text(1)
		s.spend(fieldBytes + len(key) + len(value))
		metadata[key] = value
	}
	return metadata
}

func (s *schemaReader) fields(tables []flat, depth int) []*field {
	if depth > maxDepth {
		panic(largeSchema.Err(maxDepth, maxSchemaBytes>>20))
	}
	s.spend(fieldBytes * len(tables))
	fields := make([]*field, len(tables))
	for i, table := range tables {
		f := &field{name: table.text(0), kind: kind(table.integer(2, 1, 0)), children: s.fields(table.tables(5), depth+1)}
		s.spend(len(f.name))
		f.setType(table.table(3))
		f.uuid = s.metadata(table.tables(6))["ARROW:extension:name"] == "arrow.uuid"
		if encoding := table.table(4); encoding.buffer != nil {
			f = &field{name: f.name, kind: integer, size: 4, dictionary: encoding.integer(0, 8, 0), values: f}
			if index := encoding.table(1); index.buffer != nil {
				f.setType(index)
			}
			s.dictionaries[f.dictionary] = f.values
		}
		fields[i] = f
	}
	return fields
}

func (f *field) setType(t flat) {
	units := []time.Duration{time.Second, time.Millisecond, time.Microsecond, time.Nanosecond}
	switch f.kind {
	case integer:
		f.size, f.unsigned = int(t.integer(0, 4, 0)/8), t.integer(1, 1, 0) == 0
	case float:
		f.size = []int{2, 4, 8}[t.integer(0, 2, 0)]
	case decimal:
		f.scale, f.size = int(t.integer(1, 4, 0)), min(int(t.integer(2, 4, 128)/8), 32)
	case date:
		f.size, f.clock = 8, typed.Clock{Unit: time.Millisecond, Layout: typed.Date}
		if t.integer(0, 2, 1) == 0 {
			f.size, f.clock.Unit = 4, typed.Day
		}
	case timeOfDay:
		f.size, f.clock = int(t.integer(1, 4, 32)/8), typed.Clock{Unit: units[t.integer(0, 2, 1)], Layout: typed.TimeOfDay}
	case timestamp:
		f.size, f.clock = 8, typed.Clock{Unit: units[t.integer(0, 2, 0)], Layout: typed.LocalStamp}
		if len(t.vector(1, 1)) > 0 {
			f.clock.Layout = typed.UTCStamp
		}
	case fixedBytes, fixedList:
		f.size = int(t.integer(0, 4, 0))
	case bytesKind, textKind, list, mapping:
		f.size = 4
	case largeBytes, largeText, largeList, duration:
		f.size = 8
	case union:
		f.dense = t.integer(0, 2, 0) == 1
	}
}

// buffers is how many the field has in a batch, without its children's and those that views add.
func (f *field) buffers() int {
	switch f.kind {
	case null, runEnds:
		return 0
	case structure, fixedList:
		return 1
	case union:
		if f.dense {
			return 2
		}
		return 1
	case bytesKind, textKind, largeBytes, largeText, listView, largeListView:
		return 3
	}
	return 2
}

func (f *field) isReadable() bool {
	if f.values != nil {
		return f.values.isReadable()
	}
	for _, child := range f.children {
		if !child.isReadable() {
			return false
		}
	}
	return f.kind >= null && f.kind < listView && f.kind != interval && f.kind != union && f.kind != runEnds
}

func (f *field) isString() bool {
	if f.values != nil {
		return f.values.isString()
	}
	switch f.kind {
	case bytesKind, textKind, largeBytes, largeText, bytesView, textView, fixedBytes, date, timeOfDay, timestamp:
		return true
	}
	return false
}

// A Column is a field that is not a struct. Those inside structs are named outer.inner.
type Column struct {
	Name     string
	IsString bool // its text is not JSON
	IsFloat  bool
	path     []int
}

func (r *Reader) addColumns(fields []*field, prefix string, path []int) {
	for i, f := range fields {
		name, inner := prefix+f.name, append(path[:len(path):len(path)], i)
		r.schema.spend(len(name) + 8*len(inner))
		switch {
		case f.kind == structure:
			r.addColumns(f.children, name+".", inner)
		case f.isReadable():
			r.Columns = append(r.Columns, Column{Name: name, IsString: f.isString(), IsFloat: f.kind == float, path: inner})
		default:
			r.Unread = append(r.Unread, name)
		}
	}
}
