package arrow

import (
	"bytes"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/typed"
)

// maxExpanded is the most bytes that the columns read from one compressed batch may expand to.
const maxExpanded = 1 << 30

// A Batch is consecutive rows. Its columns are read when they are asked for.
type Batch struct {
	Rows int

	arrays      []*array
	body        *io.SectionReader
	compression flat
	expanded    int64
}

// An array is a field's values in one batch.
type array struct {
	*field
	length     int
	places     []byte // an offset and a length in the body for each buffer
	data       [][]byte
	parts      []*array
	dictionary []*array
}

func newBatch(header flat, body *io.SectionReader, fields []*field, dictionaries map[int64][]*array) *Batch {
	const pair = 16
	nodes, places, counts := header.vector(1, pair), header.vector(2, pair), header.vector(4, 8)
	var lay func(fields []*field) []*array
	lay = func(fields []*field) []*array {
		arrays := make([]*array, len(fields))
		for i, f := range fields {
			buffers := f.buffers()
			if f.kind == bytesView || f.kind == textView {
				buffers, counts = buffers+int(le.Uint32(counts)), counts[8:]
			}
			a := &array{field: f, length: int(le.Uint64(nodes)), places: places[:pair*buffers]}
			nodes, places = nodes[pair:], places[pair*buffers:]
			if f.values != nil {
				a.dictionary = dictionaries[f.dictionary]
			}
			a.parts, arrays[i] = lay(f.children), a
		}
		return arrays
	}
	return &Batch{Rows: int(header.integer(0, 8, 0)), arrays: lay(fields), body: body, compression: header.table(3)}
}

// load reads an array's buffers, and returns their size.
func (b *Batch) load(a *array, withParts bool) (size int) {
	for i := range len(a.places) / 16 {
		if i == len(a.data) {
			a.data = append(a.data, b.buffer(int64(le.Uint64(a.places[16*i:])), int64(le.Uint64(a.places[16*i+8:]))))
		}
		size += len(a.data[i])
	}
	for i := 0; withParts && i < len(a.parts); i++ {
		size += b.load(a.parts[i], true)
	}
	return size
}

func (b *Batch) buffer(at, size int64) []byte {
	const sizeBytes, stored = 8, -1
	data := must(readExactly(io.NewSectionReader(b.body, at, size), size))
	b.spend(size)
	if b.compression.buffer == nil || len(data) == 0 {
		return data
	}
	size, data = int64(le.Uint64(data)), data[sizeBytes:]
	if size == stored {
		return data
	}
	b.spend(max(0, size))
	var expander io.Reader = lz4.NewReader(bytes.NewReader(data))
	if b.compression.integer(0, 1, 0) == 1 {
		decoder := must(zstd.NewReader(bytes.NewReader(data), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)))
		defer decoder.Close()
		expander = decoder
	}
	expanded, err := readExactly(expander, size)
	if err != nil {
		panic(damaged.Err())
	}
	return expanded
}

func (b *Batch) spend(size int64) {
	if size > maxExpanded+b.body.Size()-b.expanded {
		panic(largeBatch.Err(maxExpanded >> 20))
	}
	b.expanded += size
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Values are those of one column in a batch. They may be read concurrently.
type Values struct {
	Size   int // in bytes
	array  *array
	within []*array // the structs around it
}

// Load reads a column.
func (b *Batch) Load(c Column) (v Values, err error) {
	defer guard(&err)
	v.array = b.arrays[c.path[0]]
	for _, i := range c.path[1:] {
		b.load(v.array, false)
		v.within, v.array = append(v.within, v.array), v.array.parts[i]
	}
	v.Size = b.load(v.array, true)
	if v.array.length < b.Rows {
		return v, damaged.Err()
	}
	return v, nil
}

func (v Values) isNull(row int) bool {
	return v.array.isNull(row) || slices.ContainsFunc(v.within, func(a *array) bool { return a.isNull(row) })
}

// Floats reads a column that IsFloat, from the row first on. A null is NaN.
func (v Values) Floats(numbers []float64, first int) (err error) {
	defer guard(&err)
	for i := range numbers {
		numbers[i] = math.NaN()
		if !v.isNull(first + i) {
			numbers[i] = v.array.float(first + i)
		}
	}
	return nil
}

// Texts appends the text of some rows, and calls ended after each. A null is
// empty, and a list or a struct is JSON. It stops once the text is longer than most.
func (v Values) Texts(text []byte, first, rows, most int, ended func(end int)) (_ []byte, err error) {
	defer guard(&err)
	for row := first; row < first+rows; row++ {
		if !v.isNull(row) {
			text = v.array.append(text, row, false, min(most, len(text)+input.MaxLine))
		}
		ended(len(text))
	}
	return text, nil
}

func bit(bits []byte, i int) bool { return bits[i/8]>>(i%8)&1 != 0 }

func (a *array) isNull(i int) bool { return a.kind == null || len(a.data[0]) > 0 && !bit(a.data[0], i) }

func (a *array) fixed(i int) []byte { return a.data[1][i*a.size : (i+1)*a.size] }

func (a *array) float(i int) float64 {
	switch bits := unsigned(a.fixed(i)); a.size {
	case 2:
		return typed.Half(uint16(bits))
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	default:
		return math.Float64frombits(bits)
	}
}

func (a *array) offsets(i int) (start, end int) {
	return int(signed(a.fixed(i))), int(signed(a.fixed(i + 1)))
}

func (a *array) bytes(i int) []byte {
	const viewSize, inline = 16, 12
	switch a.kind {
	case fixedBytes:
		return a.fixed(i)
	case bytesView, textView:
		view := a.data[1][viewSize*i : viewSize*(i+1)]
		size := le.Uint32(view)
		if size <= inline {
			return view[4 : 4+size]
		}
		return a.data[2+int(le.Uint32(view[8:]))][le.Uint32(view[12:]):][:size]
	}
	start, end := a.offsets(i)
	return a.data[2][start:end]
}

// append writes a value, as JSON if it is nested in another.
func (a *array) append(text []byte, i int, nested bool, most int) []byte {
	switch {
	case i < 0 || i >= a.length:
		panic(damaged.Err())
	case a.isNull(i) && nested:
		text = append(text, "null"...)
	case a.isNull(i):
	case a.values != nil:
		return a.appendEntry(text, i, nested, most)
	case nested && a.isString():
		text = typed.AppendString(text, a.appendPlain(nil, i, most))
	default:
		text = a.appendPlain(text, i, most)
	}
	if len(text) > most {
		panic(longValue.Err(input.MaxLine >> 20))
	}
	return text
}

func (a *array) appendEntry(text []byte, i int, nested bool, most int) []byte {
	entry := int(unsigned(a.fixed(i)))
	for _, part := range a.dictionary {
		if entry < part.length {
			return part.append(text, entry, nested, most)
		}
		entry -= part.length
	}
	panic(damaged.Err())
}

func (a *array) appendPlain(text []byte, i, most int) []byte {
	switch a.kind {
	case boolean:
		return strconv.AppendBool(text, bit(a.data[1], i))
	case integer, duration:
		if a.unsigned {
			return strconv.AppendUint(text, unsigned(a.fixed(i)), 10)
		}
		return strconv.AppendInt(text, signed(a.fixed(i)), 10)
	case float:
		return typed.AppendFloat(text, a.float(i))
	case decimal:
		digits := slices.Clone(a.fixed(i))
		slices.Reverse(digits)
		return typed.AppendDecimal(text, typed.Signed(digits), a.scale)
	case date, timeOfDay, timestamp:
		return a.clock.Append(text, signed(a.fixed(i)))
	case list, largeList, mapping:
		start, end := a.offsets(i)
		return a.parts[0].appendList(text, start, end, most)
	case fixedList:
		return a.parts[0].appendList(text, i*a.size, (i+1)*a.size, most)
	case structure:
		text = append(text, '{')
		for k, part := range a.parts {
			if k > 0 {
				text = append(text, ',')
			}
			text = part.append(append(typed.AppendString(text, part.name), ':'), i, true, most)
		}
		return append(text, '}')
	}
	if a.uuid {
		return typed.AppendUUID(text, a.bytes(i))
	}
	return append(text, a.bytes(i)...)
}

func (a *array) appendList(text []byte, start, end, most int) []byte {
	text = append(text, '[')
	for i := start; i < end; i++ {
		if i > start {
			text = append(text, ',')
		}
		text = a.append(text, i, true, most)
	}
	return append(text, ']')
}
