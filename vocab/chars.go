package vocab

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/assay/assay/tokenize"
)

func splitsIntoChars(c tokenize.Config) bool {
	return c.Kind == tokenize.Chars && len(c.Stopwords) == 0
}

// A charTable holds a number, plus 1, for characters of up to three bytes,
// which are nearly all of any text. It is indexed by the bits of their
// encoding, so a malformed one finds 0, as a character without a number does.
type charTable struct {
	one   [1 << 7]int32
	two   [1 << 11]int32
	three [1 << 16]int32
}

// set gives a number to token, if it is one character that the table has room for.
func (t *charTable) set(token []byte, number int32) {
	switch r, size := utf8.DecodeRune(token); {
	case size != len(token):
	case size == 1 && r < utf8.RuneSelf:
		t.one[r] = number + 1
	case size == 2:
		t.two[r] = number + 1
	case size == 3:
		t.three[r] = number + 1
	}
}

func threeByteIndex(w uint64) uint16 { return uint16(w<<12 | w>>2&0xfc0 | w>>16&0x3f) }

// translate appends the numbers of the characters at the start of text. It
// stops before one that has none, and may leave the last few.
func (t *charTable) translate(dst []int32, text []byte) (_ []int32, rest []byte) {
	n, i := len(dst), 0
	dst = slices.Grow(dst, len(text))[:n+len(text)]
	for i+8 <= len(text) {
		w := binary.LittleEndian.Uint64(text[i : i+8])
		if w&0xc0c0f0_c0c0f0 == 0x8080e0_8080e0 { // two at once
			a, b := t.three[threeByteIndex(w)]-1, t.three[threeByteIndex(w>>24)]-1
			if a|b >= 0 {
				dst[n+1], dst[n] = b, a
				n, i = n+2, i+6
				continue
			}
		}
		var number int32
		var size int
		switch {
		case w&0x80 == 0:
			number, size = t.one[w&0x7f], 1
		case w&0xc0c0f0 == 0x8080e0:
			number, size = t.three[threeByteIndex(w)], 3
		case w&0xc0e0 == 0x80c0:
			number, size = t.two[w&0x1f<<6|w>>8&0x3f], 2
		}
		if number == 0 {
			break
		}
		dst[n] = number - 1
		n, i = n+1, i+size
	}
	return dst[:n], text[i:]
}

var replacement = []byte("\uFFFD")

// cutChar splits text after its first character. A stray byte is U+FFFD.
func cutChar(text []byte) (char, rest []byte) {
	r, size := utf8.DecodeRune(text)
	if r == utf8.RuneError {
		return replacement, text[size:]
	}
	return text[:size], text[size:]
}

// scratch is the memory that one goroutine reuses from text to text.
type scratch struct {
	buf     tokenize.Buffer
	text    []byte
	numbers []int32
}

func (s *scratch) normalize(t *tokenize.Tokenizer, text string) []byte {
	s.text = append(s.text[:0], text...)
	return t.Normalize(&s.buf, s.text)
}
