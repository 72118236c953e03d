package arrays

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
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
		s.tail = binary.LittleEndian.AppendUint32(s.tail, uint32(v))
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

// rewind makes take start from the first number.
func (s *spool) rewind() {
	s.reader = bufio.NewReaderSize(io.MultiReader(io.NewSectionReader(s.file, 0, s.size), bytes.NewReader(s.tail)), 64<<10)
}

// take returns the next n numbers in the memory of dst. After a failure they are 0.
func (s *spool) take(dst []int32, n int) []int32 {
	dst = slices.Grow(dst[:0], n)[:n]
	rest := dst
	for len(rest) > 0 && s.err == nil {
		var stored []byte
		stored, s.err = s.reader.Peek(min(4*len(rest), s.reader.Size()))
		for i := range len(stored) / 4 {
			rest[i] = int32(binary.LittleEndian.Uint32(stored[4*i:]))
		}
		rest = rest[len(stored)/4:]
		_, _ = s.reader.Discard(len(stored)) // what was peeked at is there
	}
	clear(rest)
	return dst
}

func (s *spool) failure() error {
	if s.err == nil {
		return nil
	}
	return spoolFailed.Err(s.err.Error())
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
