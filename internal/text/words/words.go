// Package words cuts texts into the tokens that audits compare them by. Unlike
// those of package tokenize they take no options, so a finding means the same everywhere.
package words

import (
	"iter"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// Arbitrary odd numbers.
const (
	golden  = 0x9e3779b97f4a7c15
	scatter = 0xd6e8feb86659fd93
)

// Mix scatters the bits of a hash.
func Mix(h uint64) uint64 {
	high, low := bits.Mul64(h^golden, scatter)
	return high ^ low
}

// A Token is a Han character, or a run of other letters and digits.
type Token struct {
	Hash       uint64 // of its lower case
	Start, End int32  // in the text
	Han        bool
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

// Append appends the tokens of text.
func Append(tokens []Token, text string) []Token {
	var word uint64 // the hash of the run so far
	start := 0
	for at := 0; at < len(text); {
		folded, size, han := rune(0), 1, false
		if c := text[at]; c < utf8.RuneSelf {
			folded = rune(asciiFold[c])
		} else if c-0xe5 <= 0xe9-0xe5 && at+2 < len(text) { // from U+5000 to U+9FFF, which is most of Chinese
			folded, size, han = rune(c&0xf)<<12|rune(text[at+1]&0x3f)<<6|rune(text[at+2]&0x3f), 3, true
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
			tokens = append(tokens, Token{Mix(word), int32(start), int32(at), false})
		}
		if han {
			tokens = append(tokens, Token{Mix(uint64(folded)), int32(at), int32(at + size), true})
		}
		at += size
		word, start = 0, at
	}
	if start < len(text) {
		tokens = append(tokens, Token{Mix(word), int32(start), int32(len(text)), false})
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

// Pair returns the hash of one token or run of tokens followed by another.
func Pair(first, second uint64) uint64 { return Mix(bits.RotateLeft64(first, 21) ^ second) }

// Terms yields each token and, since a Chinese word is seldom one character, each two Han characters side by side.
func Terms(tokens []Token) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var before Token
		for _, token := range tokens {
			if !yield(token) {
				return
			}
			adjoins := before.Han && token.Han && before.End == token.Start
			if adjoins && !yield(Token{Pair(before.Hash, token.Hash), before.Start, token.End, true}) {
				return
			}
			before = token
		}
	}
}
