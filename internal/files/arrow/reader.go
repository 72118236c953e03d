// Package arrow reads Arrow's IPC format, as a stream or as a file (Feather 2),
// after https://arrow.apache.org/docs/format/Columnar.html.
//
// It stands in for apache/arrow-go, whose ipc package adds 8.8 MB to the binary.
// Inside, a damaged file shows as an index out of range; every exported function
// turns that into an error. Memory follows the bytes that are there, not those claimed.
package arrow

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math"
	"runtime"
	"slices"

	"github.com/assay/assay/internal/files/input"
)

// The first bytes of a file, and of a stream.
const (
	FileMagic   = "ARROW1"
	StreamMagic = "\xff\xff\xff\xff"
)

// The members of the union MessageHeader.
const (
	schemaMessage = iota + 1
	dictionaryMessage
	batchMessage
)

// A Reader reads batches of rows in order.
type Reader struct {
	Columns  []Column
	Unread   []string // columns of types that make no cell, such as unions
	Metadata map[string]string

	fields       []*field
	schema       schemaReader
	dictionaries map[int64][]*array // a dictionary and its deltas
	next         func() (message, error)
}

type message struct {
	kind   int64
	header flat
	body   *io.SectionReader
}

// guard turns a panic into an error. Those of this package carry one.
func guard(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = damaged.Err()
	case error:
		*err = cause
	default:
		panic(cause)
	}
}

// NewStreamReader reads the schema of a stream.
func NewStreamReader(stream io.Reader) (_ *Reader, err error) {
	defer guard(&err)
	r := &Reader{next: func() (message, error) {
		m, size, err := readMessage(stream)
		if err != nil {
			return m, err
		}
		body, err := readExactly(stream, size)
		m.body = io.NewSectionReader(bytes.NewReader(body), 0, size)
		return m, err
	}}
	first, err := r.next()
	if errors.Is(err, io.EOF) || err == nil && first.kind != schemaMessage {
		return nil, damaged.Err()
	} else if err != nil {
		return nil, err
	}
	return r, r.setSchema(first.header)
}

// NewFileReader reads the footer of a file.
func NewFileReader(file *io.SectionReader) (_ *Reader, err error) {
	defer guard(&err)
	const tailSize, blockSize = int64(4 + len(FileMagic)), 24
	tail := make([]byte, tailSize)
	if _, err := file.ReadAt(tail, file.Size()-tailSize); err != nil || string(tail[4:]) != FileMagic {
		return nil, input.CutShort.Err()
	}
	size := int64(le.Uint32(tail))
	content, err := readExactly(io.NewSectionReader(file, file.Size()-tailSize-size, size), size)
	if err != nil {
		return nil, damaged.Err()
	}
	footer := root(content)
	blocks := slices.Concat(footer.vector(2, blockSize), footer.vector(3, blockSize)) // dictionaries first
	r := &Reader{next: func() (message, error) {
		if len(blocks) == 0 {
			return message{}, io.EOF
		}
		at, headerSize := int64(le.Uint64(blocks)), int64(le.Uint32(blocks[8:]))
		blocks = blocks[blockSize:]
		m, size, err := readMessage(io.NewSectionReader(file, at, headerSize))
		if err != nil {
			return m, damaged.Err()
		}
		m.body = io.NewSectionReader(file, at+headerSize, size)
		return m, nil
	}}
	return r, r.setSchema(footer.table(1))
}

// CountRows adds up the rows of a file's batches, as far as their headers can be read.
func CountRows(file *io.SectionReader) (rows int64) {
	r, err := NewFileReader(file)
	for err == nil {
		var batch *Batch
		if batch, err = r.Next(); err == nil {
			rows += int64(batch.Rows)
		}
	}
	return rows
}

// readMessage reads up to a message's body, and returns the size of that.
// Only the mark that ends a stream gives io.EOF.
func readMessage(r io.Reader) (message, int64, error) {
	prefix, err := readExactly(r, 4)
	if err == nil && string(prefix) == StreamMagic {
		prefix, err = readExactly(r, 4)
	}
	if err != nil {
		return message{}, 0, err
	}
	if le.Uint32(prefix) == 0 {
		return message{}, 0, io.EOF
	}
	content, err := readExactly(r, int64(le.Uint32(prefix)))
	if err != nil {
		return message{}, 0, err
	}
	m := root(content)
	return message{kind: m.integer(1, 1, 0), header: m.table(2)}, m.integer(3, 8, 0), nil
}

func readExactly(r io.Reader, size int64) ([]byte, error) {
	const trusted = 1 << 20
	if size < 0 {
		return nil, damaged.Err()
	}
	var data []byte
	for int64(len(data)) < size {
		have := len(data)
		more := int(min(size-int64(have), int64(max(trusted, 3*have))))
		data = slices.Grow(data, more)[:have+more]
		if _, err := io.ReadFull(r, data[have:]); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, input.CutShort.Err()
		} else if err != nil {
			return nil, err
		}
	}
	return slices.Clip(data), nil
}

func (r *Reader) setSchema(schema flat) error {
	if schema.integer(0, 2, 0) != 0 {
		return bigEndian.Err()
	}
	r.schema.dictionaries, r.dictionaries = map[int64]*field{}, map[int64][]*array{}
	r.fields, r.Metadata = r.schema.fields(schema.tables(1), 0), r.schema.metadata(schema.tables(2))
	r.addColumns(r.fields, "", nil)
	if len(r.Columns) == 0 {
		return noColumns.Err()
	}
	return nil
}

// Next returns the next batch that has rows, or io.EOF.
func (r *Reader) Next() (_ *Batch, err error) {
	defer guard(&err)
	for {
		m, err := r.next()
		if err != nil {
			return nil, err
		}
		switch m.kind {
		case dictionaryMessage:
			r.addDictionary(m)
		case batchMessage:
			b := newBatch(m.header, m.body, r.fields, r.dictionaries)
			if b.Rows < 0 || b.Rows > math.MaxInt32 {
				return nil, damaged.Err()
			} else if b.Rows > 0 {
				return b, nil
			}
		default:
			return nil, damaged.Err()
		}
	}
}

func (r *Reader) addDictionary(m message) {
	id, isDelta := m.header.integer(0, 8, 0), m.header.integer(2, 1, 0) != 0
	b := newBatch(m.header.table(1), m.body, []*field{r.schema.dictionaries[id]}, r.dictionaries)
	b.load(b.arrays[0], true)
	r.dictionaries = maps.Clone(r.dictionaries) // earlier batches keep theirs
	if !isDelta {
		r.dictionaries[id] = nil
	}
	r.dictionaries[id] = append(slices.Clip(r.dictionaries[id]), b.arrays[0])
}
