package npy

import (
	"bufio"
	"encoding/binary"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// A header is the Python dictionary that starts a .npy file. It is read here
// because npyio, the library for it, links 3 MB of linear algebra.
type header struct {
	dtype   string
	fortran bool
	shape   []int
}

var (
	descrEntry = regexp.MustCompile(`['"]descr['"]\s*:\s*(?:['"]([^'"]*)['"]|(\[.*\]))`)
	orderEntry = regexp.MustCompile(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeEntry = regexp.MustCompile(`['"]shape['"]\s*:\s*\(([\d\sL,]*)\)`)
)

// readHeader reads formats 1.0 to 3.0. The later two have four bytes for the header's length.
func readHeader(r *bufio.Reader) (header, error) {
	start, _ := r.Peek(12)
	if len(start) < 12 || string(start[:len(Magic)]) != Magic {
		return header{}, notNPY.Err()
	}
	at, size := 12, binary.LittleEndian.Uint32(start[8:])
	switch version := start[len(Magic)]; {
	case version == 1:
		at, size = 10, size&0xffff
	case version != 2 && version != 3:
		return header{}, damagedHeader.Err()
	case size > maxHeaderSize:
		return header{}, longHeader.Err(maxHeaderSize)
	}
	content := make([]byte, at+int(size))
	if _, err := io.ReadFull(r, content); err != nil {
		return header{}, damagedHeader.Err()
	}
	return parseHeader(string(content[at:]))
}

func parseHeader(text string) (header, error) {
	descr, order, shape := descrEntry.FindStringSubmatch(text), orderEntry.FindStringSubmatch(text), shapeEntry.FindStringSubmatch(text)
	if descr == nil || order == nil || shape == nil {
		return header{}, damagedHeader.Err()
	}
	h := header{dtype: descr[1] + descr[2], fortran: order[1] == "True"}
	for field := range strings.FieldsSeq(strings.ReplaceAll(shape[1], ",", " ")) {
		size, err := strconv.Atoi(strings.TrimSuffix(field, "L")) // as Python 2 wrote a long
		if err != nil {
			return header{}, damagedHeader.Err()
		}
		h.shape = append(h.shape, size)
	}
	return h, nil
}
