// Package envelope is the container of assay's binary files: one line of text,
//
//	assay KIND VERSION LENGTH CRC
//
// and LENGTH bytes of payload, whose CRC-32C is CRC in hexadecimal.
package envelope

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

const headerFormat = "assay %s %d %d %08x\n"

// ErrForeign reports a file that assay did not write.
var ErrForeign = foreign.Err()

// A File is the content of an envelope.
type File struct {
	Kind    string // one word, such as "model"
	Version int
	Payload []byte
}

// Write writes f in an envelope.
func Write(w io.Writer, f File) error {
	if _, err := fmt.Fprintf(w, headerFormat, f.Kind, f.Version, len(f.Payload), checksum(f.Payload)); err != nil {
		return err
	}
	_, err := w.Write(f.Payload)
	return err
}

// Read reads an envelope of any kind, and refuses one that is cut, damaged or
// followed by more. Memory follows the bytes that arrive, not the length claimed.
func Read(r io.Reader) (File, error) {
	buffered := bufio.NewReader(r)
	header, err := buffered.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return File{}, err
	}
	var f File
	var length int64
	var sum uint32
	_, err = fmt.Sscanf(string(header), headerFormat, &f.Kind, &f.Version, &length, &sum)
	if err != nil || length < 0 {
		if f.Kind != "" {
			return File{}, damagedHeader.Err()
		}
		return File{}, ErrForeign
	}
	const trusted = 32 << 20 // of a length that no bytes have shown yet
	payload := bytes.NewBuffer(make([]byte, 0, min(length, trusted)+bytes.MinRead))
	if _, err := payload.ReadFrom(io.LimitReader(buffered, length)); err != nil {
		return File{}, err
	}
	f.Payload = payload.Bytes()
	if int64(len(f.Payload)) < length {
		return File{}, cutShort.Err(f.Kind, len(f.Payload), length)
	}
	if checksum(f.Payload) != sum {
		return File{}, wrongChecksum.Err(f.Kind)
	}
	if _, err := buffered.ReadByte(); err == nil {
		return File{}, moreFollows.Err(f.Kind)
	}
	return f, nil
}

// Expect refuses f unless it is of this kind, in a version from 1 to newest.
func (f File) Expect(kind string, newest int) error {
	if f.Kind != kind {
		return otherKind.Err(f.Kind, kind)
	}
	if f.Version < 1 || f.Version > newest {
		return newerVersion.Err(kind, f.Version, newest)
	}
	return nil
}

func checksum(payload []byte) uint32 {
	return crc32.Checksum(payload, crc32.MakeTable(crc32.Castagnoli))
}
