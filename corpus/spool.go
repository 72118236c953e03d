package corpus

import (
	"bufio"
	"bytes"
	"io"
	"os"
)

const (
	spoolMemory = 128 << 20
	spoolChunk  = 1 << 20
)

// A spool keeps bytes that can be read only once, such as the members of a tar
// archive: in memory while there is room, then in a temporary file.
type spool struct {
	held    int64
	chunk   []byte // the unused end of the memory last taken
	disk    *os.File
	writer  *bufio.Writer
	written int64
}

// add keeps the size bytes of r. They can be read after flush.
func (s *spool) add(r io.Reader, size int64) (content, error) {
	if size <= spoolChunk/2 && s.held < spoolMemory {
		if int64(len(s.chunk)) < size {
			s.chunk = make([]byte, spoolChunk)
			s.held += spoolChunk
		}
		data := s.chunk[:size]
		s.chunk = s.chunk[size:]
		_, err := io.ReadFull(r, data)
		return heldFile(data), err
	}
	if s.disk == nil {
		disk, err := os.CreateTemp("", "assay-")
		if err != nil {
			return nil, noTemporary.Err(err.Error())
		}
		_ = os.Remove(disk.Name()) // at once where the system allows it, so that nothing outlives a kill
		s.disk, s.writer = disk, bufio.NewWriterSize(disk, spoolChunk)
	}
	n, err := io.Copy(s.writer, r)
	s.written += n
	return spooledFile{s.disk, s.written - n, n}, err
}

func (s *spool) flush() error {
	if s.disk == nil {
		return nil
	}
	return s.writer.Flush()
}

func (s *spool) close() {
	if s.disk != nil {
		s.disk.Close()
		_ = os.Remove(s.disk.Name())
		s.disk = nil
	}
}

type heldFile []byte

func (f heldFile) Open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f)), nil }

type spooledFile struct {
	disk         *os.File
	offset, size int64
}

func (f spooledFile) Open() (io.ReadCloser, error) {
	return io.NopCloser(io.NewSectionReader(f.disk, f.offset, f.size)), nil
}
