package input

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// maxWindow is the most memory that a zstd or xz file may ask for. zstd --long uses as much.
const maxWindow = 128 << 20

var compressedEndings = []string{".gz", ".zst", ".zstd", ".bz2", ".xz"}

// decompress makes f read what its bytes expand to, if they are compressed.
func (f *File) decompress() (err error) {
	const readAhead = 256 << 10
	if _, err := f.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var expanded io.Reader
	switch {
	case f.HasPrefix("\x1f\x8b"):
		expanded, err = gzip.NewReader(bufio.NewReaderSize(f.Reader, readAhead))
	case f.HasPrefix("\x28\xb5\x2f\xfd"):
		expanded, err = zstd.NewReader(bufio.NewReaderSize(f.Reader, readAhead),
			zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderConcurrency(1))
	case f.isBzip2():
		expanded = bzip2.NewReader(bufio.NewReaderSize(f.Reader, readAhead))
	case f.HasPrefix("\xfd7zXZ\x00"):
		expanded, err = newXZReader(bufio.NewReaderSize(f.Reader, readAhead))
	default:
		return nil
	}
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	f.Reader, f.compressed = bufio.NewReader(expanded), true
	return err
}

// isBzip2 looks past "BZh" and a digit, with which a text could start, to the mark of a block or of the end.
func (f *File) isBzip2() bool {
	if !f.HasPrefix("BZh") {
		return false
	}
	head, _ := f.Peek(10)
	return len(head) == 10 && (string(head[4:]) == "1AY&SY" || string(head[4:]) == "\x17\x72\x45\x38\x50\x90")
}

// An xzReader makes sure that the file ends in a footer. The library takes some cuts for the end.
type xzReader struct {
	*xz.Reader
	tail *tailReader
}

func newXZReader(r io.Reader) (io.Reader, error) {
	tail := &tailReader{r: r}
	expanded, err := xz.ReaderConfig{DictCap: maxWindow}.NewReader(bufio.NewReader(tail))
	return xzReader{expanded, tail}, err
}

func (r xzReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, io.EOF) && string(r.tail.last[:]) != "YZ" {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// A tailReader remembers the last two bytes that were not zero.
type tailReader struct {
	r    io.Reader
	last [2]byte
}

func (t *tailReader) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	for _, c := range p[:n] {
		if c != 0 {
			t.last = [2]byte{t.last[1], c}
		}
	}
	return n, err
}
