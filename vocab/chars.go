package vocab

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/tokenize"
)

// Characters below flatRunes, nearly all of any text, are found in a flat
// array and not in a hash table.
const flatRunes = 1 << 16

func splitsIntoChars(c tokenize.Config) bool {
	return c.Kind == tokenize.Chars && len(c.Stopwords) == 0
}

func (v *Vocabulary) indexChars() {
	v.charIDs = new([flatRunes]int32)
	for r := range v.charIDs {
		v.charIDs[r] = unknown
		if v.config.DropSpace && r <= lastSpace && tokenize.IsSpace(rune(r)) {
			v.charIDs[r] = dropped
		}
	}
	for _, token := range v.table.tokens {
		if r, size := utf8.DecodeRuneInString(token); r < flatRunes && size == len(token) && utf8.ValidString(token) && size > 0 {
			v.charIDs[r] = v.lookUp([]byte(token))
		}
	}
}

const lastSpace = '\u3000'

// addChars counts each code point as a token.
func (c *Counter) addChars(runes []rune) {
	if c.charNumbers == nil {
		c.charNumbers = new([flatRunes]int32)
	}
	numbers, counts := c.charNumbers, c.counts
	for _, r := range runes {
		if uint32(r) < flatRunes && numbers[r] > 0 {
			counts[numbers[r]-1]++
			continue
		}
		if i := c.addCount(string(r), 1); r < flatRunes {
			numbers[r] = int32(i + 1)
		}
		counts = c.counts
	}
}

// scratch is the memory that one goroutine reuses from text to text.
type scratch struct {
	buf  tokenize.Buffer
	text []byte
	ids  []int32
}

// runes returns the code points of text, once it is normalized, in s.ids. It
// is twice as fast on Chinese as a conversion to []rune.
func (s *scratch) runes(t *tokenize.Tokenizer, raw string) []rune {
	s.text = append(s.text[:0], raw...)
	text := t.Normalize(&s.buf, s.text)
	s.ids = slices.Grow(s.ids[:0], len(text))
	runes, n := s.ids[:len(text)], 0
	for i := 0; i < len(text); n++ {
		if text[i] <= unicode.MaxASCII {
			runes[n] = rune(text[i])
			i++
			continue
		}
		if i+4 <= len(text) {
			// Three bytes in good form, outside the overlong range and the surrogates.
			w := binary.LittleEndian.Uint32(text[i:])
			if w&0xc0c0f0 == 0x8080e0 && w&0xf != 0 && w&0xf != 0xd {
				runes[n] = rune(w&0xf<<12 | w>>2&0xfc0 | w>>16&0x3f)
				i += 3
				continue
			}
		}
		r, size := utf8.DecodeRune(text[i:])
		runes[n] = r
		i += size
	}
	return runes[:n]
}
