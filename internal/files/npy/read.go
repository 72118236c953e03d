// Package npy reads and writes NumPy's .npy and .npz files.
//
// Memory follows the bytes that a file really holds, never the shape that its
// header claims.
package npy

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/internal/files/typed"
)

// Magic starts every .npy file.
const Magic = "\x93NUMPY"

// Limits on an array.
const (
	MaxElements   = 1 << 40
	MaxColumns    = 1 << 24
	maxItemSize   = 1 << 20
	maxHeaderSize = 1 << 16
)

// Kind says which field of an [Array] holds its values.
type Kind int

// The kinds of array.
const (
	Int    Kind = iota // any signed or unsigned integer type
	Bool               // in Ints, as 0 and 1
	Float              // float16, float32 or float64
	String             // Unicode or UTF-8 bytes
	List               // an object array whose rows are lists of integers
)

// An Array has one or two dimensions. Its values are in row-major order.
type Array struct {
	Kind    Kind
	Shape   []int
	Ints    []int64
	Floats  []float64
	Strings []string
	Lists   [][]int64
}

// Rows returns the size of the first dimension.
func (a *Array) Rows() int { return a.Shape[0] }

// Columns returns the size of the second dimension, or 1 if there is none.
func (a *Array) Columns() int { return columns(a.Shape) }

// IntRow returns row i of an Int, Bool or List array.
func (a *Array) IntRow(i int) []int64 {
	if a.Kind == List {
		return a.Lists[i]
	}
	return a.Ints[i*a.Columns():][:a.Columns()]
}

func columns(shape []int) int {
	if len(shape) == 2 {
		return shape[1]
	}
	return 1
}

// Read reads a whole .npy file.
func Read(r io.Reader) (*Array, error) {
	reader, err := NewReader(r)
	if err != nil {
		return nil, err
	}
	return reader.Next(reader.Shape[0])
}

// A Reader reads a .npy file some rows at a time.
type Reader struct {
	Shape []int

	r       *bufio.Reader
	dtype   dtype
	fortran bool
	left    int
}

// NewReader reads the header of a .npy file.
func NewReader(r io.Reader) (*Reader, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	header, err := readHeader(buffered)
	if err != nil {
		return nil, err
	}
	shape := header.shape
	if len(shape) != 1 && len(shape) != 2 {
		return nil, dimensions.Err(len(shape))
	}
	if n := columns(shape); n < 1 || n > MaxColumns || shape[0] < 0 || int64(shape[0]) > MaxElements/int64(n) {
		return nil, outsideLimits.Err(shape, MaxColumns, int64(MaxElements))
	}
	dtype, err := parseDtype(header.dtype)
	if err != nil {
		return nil, err
	}
	return &Reader{Shape: shape, r: buffered, dtype: dtype, fortran: header.fortran && len(shape) == 2, left: shape[0]}, nil
}

// Left returns the number of rows not yet read.
func (r *Reader) Left() int { return r.left }

// Next reads up to n rows. An array in Fortran order, or one of Python
// objects, comes whole, whatever n is. Objects that are equally long lists of
// floats come as a matrix.
func (r *Reader) Next(n int) (*Array, error) {
	if n > r.left || r.fortran || r.dtype.code == 'O' {
		n = r.left
	}
	r.left -= n
	a := &Array{Shape: slices.Concat([]int{n}, r.Shape[1:])}
	if r.dtype.code == 'O' {
		return a, readObjects(a, r.r)
	}
	a.Kind = r.dtype.kind()
	left := n * a.Columns()
	chunk := make([]byte, min(left, max(1, 1<<16/r.dtype.size))*r.dtype.size)
	for left > 0 {
		raw := chunk[:min(len(chunk), left*r.dtype.size)]
		if _, err := io.ReadFull(r.r, raw); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, cutArray.Err(r.Shape)
		} else if err != nil {
			return nil, err
		}
		if err := r.dtype.appendValues(a, raw); err != nil {
			return nil, err
		}
		left -= len(raw) / r.dtype.size
	}
	if r.fortran {
		a.Ints, a.Floats, a.Strings = rowMajor(a.Ints, n), rowMajor(a.Floats, n), rowMajor(a.Strings, n)
	}
	if r.left == 0 { // reading past the end makes a compressed source verify its checksum
		if _, err := r.r.Peek(1); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	return a, nil
}

func rowMajor[T any](values []T, rows int) []T {
	if len(values) == 0 {
		return values
	}
	ordered, cols := make([]T, len(values)), len(values)/rows
	for i, v := range values {
		ordered[i%rows*cols+i/rows] = v
	}
	return ordered
}

// dtype is a parsed type string, such as "<i4".
type dtype struct {
	order binary.ByteOrder
	code  byte
	size  int // bytes of one value
}

func parseDtype(name string) (dtype, error) {
	d := dtype{order: binary.LittleEndian}
	if strings.HasPrefix(name, ">") {
		d.order = binary.BigEndian
	}
	if rest := strings.TrimLeft(name, "<>|="); rest != "" {
		d.code = rest[0]
		d.size, _ = strconv.Atoi(rest[1:]) // a missing size is 0, which only objects accept
	}
	ok := false
	switch d.code {
	case 'O':
		ok = true
	case 'b':
		ok = d.size == 1
	case 'i', 'u':
		ok = slices.Contains([]int{1, 2, 4, 8}, d.size)
	case 'f':
		ok = slices.Contains([]int{2, 4, 8}, d.size)
	case 'S', 'U':
		if d.size > maxItemSize {
			return d, longStrings.Err(name[:min(len(name), 40)], maxItemSize)
		}
		ok = d.size > 0
		if d.code == 'U' {
			d.size *= 4
		}
	}
	if !ok {
		return d, otherType.Err(name[:min(len(name), 40)])
	}
	return d, nil
}

func (d dtype) kind() Kind {
	switch d.code {
	case 'b':
		return Bool
	case 'f':
		return Float
	case 'S', 'U':
		return String
	}
	return Int
}

// appendValues decodes the whole values in raw.
func (d dtype) appendValues(a *Array, raw []byte) error {
	for ; len(raw) >= d.size; raw = raw[d.size:] {
		switch d.code {
		case 'i':
			unused := 64 - 8*d.size
			a.Ints = append(a.Ints, int64(d.bits(raw)<<unused)>>unused)
		case 'u':
			v := d.bits(raw)
			if v > math.MaxInt64 {
				return largeValue.Err(strconv.FormatUint(v, 10))
			}
			a.Ints = append(a.Ints, int64(v))
		case 'b':
			a.Ints = append(a.Ints, int64(min(raw[0], 1)))
		case 'f':
			a.Floats = append(a.Floats, d.float(raw))
		default:
			s, err := d.text(raw[:d.size])
			if err != nil {
				return err
			}
			a.Strings = append(a.Strings, s)
		}
	}
	return nil
}

func (d dtype) bits(raw []byte) uint64 {
	switch d.size {
	case 1:
		return uint64(raw[0])
	case 2:
		return uint64(d.order.Uint16(raw))
	case 4:
		return uint64(d.order.Uint32(raw))
	}
	return d.order.Uint64(raw)
}

func (d dtype) float(raw []byte) float64 {
	switch d.size {
	case 2:
		return typed.Half(d.order.Uint16(raw))
	case 4:
		return float64(math.Float32frombits(d.order.Uint32(raw)))
	}
	return math.Float64frombits(d.order.Uint64(raw))
}

func (d dtype) text(raw []byte) (string, error) {
	if d.code == 'U' {
		var text []byte
		for unit := range slices.Chunk(raw, 4) {
			r := rune(d.order.Uint32(unit))
			if !utf8.ValidRune(r) {
				return "", notUnicode.Err()
			}
			text = utf8.AppendRune(text, r)
		}
		raw = text
	} else if !utf8.Valid(raw) {
		return "", notText.Err()
	}
	return string(bytes.TrimRight(raw, "\x00")), nil
}
