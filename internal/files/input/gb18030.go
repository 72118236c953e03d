package input

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// userDefined adds to a decoder of GBK or GB18030 the standard's three
// user-defined areas, which x/text takes for bad bytes. They map to the
// private use characters from U+E000, and real corpora have some. They also
// have U+FFFD itself, so bad bytes become invalid UTF-8 in place of that.
type userDefined struct{ transform.Transformer }

var replacement = []byte(string(utf8.RuneError))

func (d userDefined) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for {
		// Looking no further than dst has room keeps the work linear.
		ahead := src[read:min(len(src), read+len(dst)-written)]
		at, r := nextUserDefined(ahead)
		end := read + at
		n, m, err := d.Transformer.Transform(dst[written:], src[read:end], r != 0 || atEOF && end == len(src))
		for decoded := dst[written : written+n]; bytes.Contains(decoded, replacement); {
			decoded = decoded[bytes.Index(decoded, replacement):]
			decoded[0] = 0xff
		}
		written, read = written+n, read+m
		switch {
		case r == 0 && end < len(src), r != 0 && err == nil && len(dst)-written < utf8.RuneLen(r):
			return written, read, transform.ErrShortDst
		case r == 0 || err != nil:
			return written, read, err
		}
		if written, read = written+utf8.EncodeRune(dst[written:], r), read+2; r == utf8.RuneError {
			read += 2
		}
	}
}

// nextUserDefined finds the first such character, or returns len(text) and 0.
// The two halves of a four-byte character are never one.
func nextUserDefined(text []byte) (at int, r rune) {
	for ; at+1 < len(text); at++ {
		lead, trail := rune(text[at]), rune(text[at+1])
		switch high := trail >= 0xa1 && trail <= 0xfe; {
		case lead <= 0x80 || lead == 0xff:
			continue
		case lead == 0x84 && bytes.HasPrefix(text[at:], []byte("\x84\x31\xa4\x37")):
			return at, utf8.RuneError
		case high && lead >= 0xaa && lead <= 0xaf:
			return at, 0xe000 + (lead-0xaa)*94 + trail - 0xa1
		case high && lead >= 0xf8:
			return at, 0xe234 + (lead-0xf8)*94 + trail - 0xa1
		case lead >= 0xa1 && lead <= 0xa7 && trail >= 0x40 && trail <= 0xa0 && trail != 0x7f:
			return at, 0xe4c6 + (lead-0xa1)*96 + trail - 0x40 - trail/0x80
		}
		at++
	}
	return len(text), 0
}
