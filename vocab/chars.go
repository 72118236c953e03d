package vocab

import (
	"unicode/utf8"
	"unsafe"

	"github.com/assay/assay/internal/text/vector"
	"github.com/assay/assay/tokenize"
)

// Two kinds of token are looked up straight from the text, without a slice for each.

func splitsIntoChars(c tokenize.Config) bool {
	return c.Kind == tokenize.Chars && len(c.Stopwords) == 0
}

func splitsAtEdges(c tokenize.Config, text string) bool {
	const longest = 1 << 20 // a longer text goes in runs
	return c.Kind == tokenize.Keras && len(c.Stopwords) == 0 && len(text) <= longest
}

// A charTable holds a number, plus 1, for the characters below U+10000, which are nearly all of any text.
type charTable [1 << 16]int32

// set gives a number to token, if it is one character that the table has room for.
func (t *charTable) set(token []byte, number int32) {
	r, size := utf8.DecodeRune(token)
	if size == len(token) && size == utf8.RuneLen(r) && int(r) < len(t) {
		t[r] = number + 1
	}
}

// number is negative for a character without one.
func (t *charTable) number(r rune) int32 {
	if uint32(r) >= uint32(len(t)) {
		return -1
	}
	return t[r] - 1
}

// scratch is the memory that one goroutine reuses from text to text.
type scratch struct {
	buf   tokenize.Buffer
	edges []uint32
}

// normalize returns bytes that must not be changed, since they may be those of text.
func (s *scratch) normalize(t *tokenize.Tokenizer, text string) []byte {
	return t.Normalize(&s.buf, unsafe.Slice(unsafe.StringData(text), len(text)))
}

// findEdges returns text as it is split, and leaves the start and the end of each token in s.edges.
func (s *scratch) findEdges(t *tokenize.Tokenizer, text string) []byte {
	normal := s.normalize(t, text)
	s.edges = vector.KerasSeparators.AppendEdges(s.edges[:0], normal)
	return normal
}
