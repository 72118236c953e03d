package arrays

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
)

const spoolMemory = 1 << 20

// A spool keeps numbers for later: the last megabyte in memory, the rest in a
// temporary file. Its first failure stays in err.
type spool struct {
	tail   []byte
	file   *os.File
	size   int64 // of file
	reader *bufio.Reader
	err    error
}

func (s *spool) put(values ...int32) {
	for _, v := range values {
		s.tail = binary.AppendVarint(s.tail, int64(v))
	}
	if len(s.tail) >= spoolMemory {
		s.spill()
	}
}

func (s *spool) spill() {
	if s.file == nil && s.err == nil {
		if s.file, s.err = os.CreateTemp("", "assay-"); s.err == nil {
			_ = os.Remove(s.file.Name()) // at once where the system allows it, so that nothing outlives a kill
		}
	}
	if s.err == nil {
		_, s.err = s.file.Write(s.tail)
		s.size += int64(len(s.tail))
	}
	s.tail = s.tail[:0]
}

// next returns the numbers that were put, in order.
func (s *spool) next() int32 {
	if s.reader == nil {
		s.reader = bufio.NewReaderSize(io.MultiReader(io.NewSectionReader(s.file, 0, s.size), bytes.NewReader(s.tail)), 64<<10)
	}
	v, err := binary.ReadVarint(s.reader)
	if err != nil && s.err == nil {
		s.err = err
	}
	return int32(v)
}

// take returns the next n numbers in the memory of dst.
func (s *spool) take(dst []int32, n int32) []int32 {
	dst = dst[:0]
	for range n {
		dst = append(dst, s.next())
	}
	return dst
}

func (s *spool) failure() error {
	if s.err == nil {
		return nil
	}
	return fmt.Errorf("a temporary file failed (TMPDIR chooses its place): %s", s.err.Error())
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
