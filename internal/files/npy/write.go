package npy

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"unicode/utf8"
	"unsafe"
)

// A File is an empty file that can be patched after it is written.
type File interface {
	io.Writer
	io.WriterAt
}

// A Writer writes an uncompressed .npz file in one pass, one array after
// another, without knowing beforehand how many rows an array has.
type Writer struct {
	file    countingFile
	zip     *zip.Writer
	current *member
}

type countingFile struct {
	File
	size int64
}

func (f *countingFile) Write(p []byte) (int, error) {
	n, err := f.File.Write(p)
	f.size += int64(n)
	return n, err
}

// member is the array being written. Its header is written last.
type member struct {
	entry    *zip.FileHeader
	body     io.Writer
	offset   int64
	descr    string
	itemSize int
	columns  int
	size     int64  // of the values so far
	crc      uint32 // likewise
}

// NewWriter returns a writer of a .npz file. The same arrays give the same bytes.
func NewWriter(f File) *Writer {
	w := &Writer{file: countingFile{File: f}}
	w.zip = zip.NewWriter(&w.file)
	return w
}

// StartInt32 starts an int32 array. With 0 columns it has one dimension.
func (w *Writer) StartInt32(name string, columns int) error {
	return w.start(name, "<i4", 4, columns)
}

// AppendInt32 adds values, in row-major order, to the array last started.
func (w *Writer) AppendInt32(values []int32) error {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 { // memory already has the file's layout
		_, err := w.current.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values)))
		return err
	}
	return binary.Write(w.current, binary.LittleEndian, values)
}

// WriteStrings writes a whole array of Unicode strings.
func (w *Writer) WriteStrings(name string, values []string) error {
	width := 1
	for _, s := range values {
		width = max(width, utf8.RuneCountInString(s))
	}
	if err := w.start(name, fmt.Sprintf("<U%d", width), 4*width, 0); err != nil {
		return err
	}
	item := make([]int32, width)
	for _, s := range values {
		clear(item[copy(item, []rune(s)):])
		if err := w.AppendInt32(item); err != nil {
			return err
		}
	}
	return nil
}

// Close finishes the archive. It does not close the file.
func (w *Writer) Close() error {
	if err := w.finish(); err != nil {
		return err
	}
	return w.zip.Close()
}

// headerSize leaves room for any shape, and aligns the values as NumPy does.
const headerSize = 128

func (w *Writer) start(name, descr string, itemSize, columns int) error {
	if err := w.finish(); err != nil {
		return err
	}
	const sizesFollowData, version20, january1980 = 0x8, 20, 0x21
	m := &member{descr: descr, itemSize: itemSize, columns: columns}
	m.entry = &zip.FileHeader{Name: name + ".npy", Flags: sizesFollowData, CreatorVersion: version20, ReaderVersion: version20, ModifiedDate: january1980}
	var err error
	if m.body, err = w.zip.CreateRaw(m.entry); err != nil {
		return err
	}
	if _, err := m.body.Write(make([]byte, headerSize)); err != nil {
		return err
	}
	if err := w.zip.Flush(); err != nil {
		return err
	}
	m.offset, w.current = w.file.size-headerSize, m
	return nil
}

func (m *member) Write(p []byte) (int, error) {
	m.size += int64(len(p))
	m.crc = crc32.Update(m.crc, crc32.IEEETable, p)
	return m.body.Write(p)
}

// finish writes the header of the current array and completes its entry,
// which the zip writer holds by reference and writes after the values.
func (w *Writer) finish() error {
	m := w.current
	if m == nil {
		return nil
	}
	w.current = nil
	shape := fmt.Sprintf("(%d,)", m.size/int64(m.itemSize))
	if m.columns > 0 {
		shape = fmt.Sprintf("(%d, %d)", m.size/int64(m.itemSize*m.columns), m.columns)
	}
	const textSize = headerSize - 10
	header := binary.LittleEndian.AppendUint16([]byte(Magic+"\x01\x00"), textSize)
	header = fmt.Appendf(header, "%-*s\n", textSize-1, fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }", m.descr, shape))

	size := uint64(headerSize + m.size)
	m.entry.CRC32 = joinCRC(crc32.ChecksumIEEE(header), m.crc, m.size)
	m.entry.CompressedSize64, m.entry.UncompressedSize64 = size, size
	short := uint32(min(size, math.MaxUint32))
	m.entry.CompressedSize, m.entry.UncompressedSize = short, short //nolint:staticcheck // a raw entry is written from these
	_, err := w.file.WriteAt(header, m.offset)
	return err
}

// joinCRC returns the CRC-32 of two pieces in a row from the CRC of each: the
// first, times x to the power of the second's length in bits, plus the second.
func joinCRC(first, second uint32, secondSize int64) uint32 {
	const x8 = 1 << (31 - 8) // coefficients run from the top bit down
	for power := uint32(x8); secondSize > 0; secondSize >>= 1 {
		if secondSize&1 == 1 {
			first = multiplyCRC(first, power)
		}
		power = multiplyCRC(power, power)
	}
	return first ^ second
}

// multiplyCRC multiplies two polynomials modulo that of CRC-32.
func multiplyCRC(a, b uint32) (product uint32) {
	for ; a != 0; a <<= 1 {
		product ^= b * (a >> 31)
		b = b>>1 ^ crc32.IEEE*(b&1)
	}
	return product
}
