package copies

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Arbitrary odd numbers.
const (
	golden  = 0x9e3779b97f4a7c15
	scatter = 0xd6e8feb86659fd93
)

func mix(h uint64) uint64 {
	high, low := bits.Mul64(h^golden, scatter)
	return high ^ low
}

// A Token is a Han character, or a run of other letters and digits.
type Token struct {
	Hash       uint64 // of its lower case
	Start, End int32  // in the text
}

// asciiFold is the lower case of an ASCII letter or digit, and 0 for the rest.
var asciiFold = func() (fold [utf8.RuneSelf]byte) {
	for c := range rune(len(fold)) {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			fold[c] = byte(unicode.ToLower(c))
		}
	}
	return fold
}()

// AppendTokens appends the tokens of text.
func AppendTokens(tokens []Token, text string) []Token {
	var word uint64 // the hash of the run so far
	start := 0
	for at := 0; at < len(text); {
		folded, size, han := rune(0), 1, false
		if c := text[at]; c < utf8.RuneSelf {
			folded = rune(asciiFold[c])
		} else {
			folded, size = utf8.DecodeRuneInString(text[at:])
			han = folded >= 0x4e00 && folded <= 0x9fff
			if !han {
				folded, han = foldRare(folded)
			}
		}
		if folded != 0 && !han {
			word = (bits.RotateLeft64(word, 27) ^ uint64(folded)) * golden
			at += size
			continue
		}
		if start < at {
			tokens = append(tokens, Token{mix(word), int32(start), int32(at)})
		}
		if han {
			tokens = append(tokens, Token{mix(uint64(folded)), int32(at), int32(at + size)})
		}
		at += size
		word, start = 0, at
	}
	if start < len(text) {
		tokens = append(tokens, Token{mix(word), int32(start), int32(len(text))})
	}
	return tokens
}

// foldRare returns the lower case of a letter or digit, and 0 for anything else.
func foldRare(r rune) (folded rune, han bool) {
	switch r {
	case '，', '。', '、', '“', '”', '：', '\u3000': // most of what comes here
		return 0, false
	}
	if !unicode.IsLetter(r) && !unicode.IsNumber(r) {
		return 0, false
	}
	return unicode.ToLower(r), unicode.Is(unicode.Han, r)
}

// A shingler makes the sets of one text after another, in memory that it reuses.
type shingler struct {
	tokens []Token
	seen   set
}

// appendSet appends the distinct hashes of each three consecutive tokens. A shorter
// text has one hash, and a blank one none. Without any token, only the same symbols are a copy.
func (s *shingler) appendSet(shingles []uint64, text string) []uint64 {
	s.tokens = AppendTokens(s.tokens[:0], text)
	if len(s.tokens) < 3 {
		return appendShort(shingles, s.tokens, strings.TrimSpace(text))
	}
	s.seen.reset(len(s.tokens))
	first, second := s.tokens[0].Hash, s.tokens[1].Hash
	for _, third := range s.tokens[2:] {
		shingle := mix(bits.RotateLeft64(first, 42)^bits.RotateLeft64(second, 21)^third.Hash) | 1
		if s.seen.add(shingle) {
			shingles = append(shingles, shingle)
		}
		first, second = second, third.Hash
	}
	return shingles
}

func appendShort(shingles []uint64, tokens []Token, text string) []uint64 {
	if text == "" {
		return shingles
	}
	var hash uint64
	for _, token := range tokens {
		hash = mix(hash ^ token.Hash)
	}
	if len(tokens) == 0 {
		for _, c := range []byte(text) {
			hash = mix(hash ^ uint64(c))
		}
	}
	return append(shingles, hash|1)
}

// A set holds hashes, none of which is 0, by open addressing.
type set []uint64

func (s *set) reset(room int) {
	slots := 4 << bits.Len(uint(room))
	if room > 1<<16 { // where memory counts for more than collisions
		slots /= 2
	}
	*s = slices.Grow((*s)[:0], slots)[:slots]
	clear(*s)
}

// slot is where hash is, or would go.
func (s set) slot(hash uint64) *uint64 {
	mask := uint64(len(s) - 1)
	at := hash >> 1 & mask
	for min(s[at], s[at]^hash) != 0 { // neither free nor this hash, in one branch
		at = (at + 1) & mask
	}
	return &s[at]
}

// add reports whether hash is new.
func (s set) add(hash uint64) bool {
	slot := s.slot(hash)
	free := *slot == 0
	*slot = hash
	return free
}
