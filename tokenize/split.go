package tokenize

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"

	"github.com/assay/assay/internal/text/vector"
)

// runSize is the least number of bytes behind a run of tokens, apart from a text's last.
const runSize = 64 << 10

// startsAfresh reports whether cutting text at an index, from 3 on, is sure to change no token.
func startsAfresh(kind Kind, text []byte, at int) bool {
	before, after := text[at-1], text[at:]
	switch kind {
	case Chars:
		return utf8.RuneStart(after[0])
	case Keras:
		return vector.KerasSeparators.Has(before)
	case Space:
		return before == ' ' || before == '\n'
	case Words:
		if text[at-2] >= 0xc0 || text[at-3] >= 0xf0 {
			return false // the segmenter takes a broken character at the end of its text together with what follows
		}
		return before == '\n' || before == ' ' && (alphanumeric[after[0]] || isHan(after[0])) ||
			isHan(text[at-3]) && standsAlone(text[at-3:]) && isHan(after[0])
	}
	return false // a word of a dictionary may hold anything
}

func splitChars(tokens [][]byte, text []byte) [][]byte {
	for len(text) > 0 {
		_, size := utf8.DecodeRune(text)
		tokens, text = append(tokens, text[:size]), text[size:]
	}
	return tokens
}

func splitSpace(tokens [][]byte, text []byte) [][]byte {
	for token := range bytes.FieldsFuncSeq(text, IsSpace) {
		tokens = append(tokens, token)
	}
	return tokens
}

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

var (
	alphanumeric = byteSet("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
	// wordJoiner holds the ASCII punctuation that can stand inside a word or number.
	wordJoiner = byteSet(`'",.:;_`)
)

func splitKeras(buf *Buffer, text []byte) [][]byte {
	buf.edges = vector.KerasSeparators.AppendEdges(buf.edges[:0], text)
	tokens := slices.Grow(buf.tokens[:0], len(buf.edges)/2)[:len(buf.edges)/2]
	for i := range tokens {
		tokens[i] = text[buf.edges[2*i]:buf.edges[2*i+1]]
	}
	return tokens
}

func splitWords(tokens [][]byte, text []byte, punctuation bool) [][]byte {
	segments := words.FromBytes(nil)
	for len(text) > 0 {
		// Most of English is a run of letters and one space, with ASCII after it.
		n := 0
		for n < len(text) && alphanumeric[text[n]] {
			n++
		}
		if n > 0 && n+1 < len(text) && text[n] == ' ' && text[n+1] < utf8.RuneSelf && text[n+1] != ' ' {
			tokens, text = append(tokens, text[:n]), text[n+1:]
			continue
		}
		if len(text) >= 6 && standsAlone(text) && (text[3] < utf8.RuneSelf || standsAlone(text[3:])) {
			if punctuation || isHan(text[0]) || isWord(text[:3]) {
				tokens = append(tokens, text[:3])
			}
			text = text[3:]
			continue
		}
		size := plainSegment(text)
		if size == 0 {
			segments.SetText(text)
			segments.Next()
			size = segments.End()
		}
		if isWord(text[:size]) || punctuation && !isBlank(text[:size]) {
			tokens = append(tokens, text[:size])
		}
		text = text[size:]
	}
	return tokens
}

// isHan reports whether a character that starts with this byte is from U+4000 to U+9FFF.
func isHan(lead byte) bool { return 0xe4 <= lead && lead <= 0xe9 }

// standsAlone reports whether text starts with a Han character or a common
// Chinese mark: three bytes that neither start a longer word nor extend a character.
func standsAlone(text []byte) bool {
	if isHan(text[0]) {
		return text[1]&0xc0 == 0x80 && text[2]&0xc0 == 0x80
	}
	switch string(text[:3]) {
	case "，", "。", "、", "：", "；", "！", "？", "“", "”", "（", "）", "《", "》":
		return true
	}
	return false
}

func isBlank(segment []byte) bool {
	if len(segment) == 1 {
		return segment[0] <= ' ' && IsSpace(rune(segment[0]))
	}
	return len(bytes.TrimLeftFunc(segment, IsSpace)) == 0
}

// plainSegment returns the length of the first segment of text where ASCII
// alone settles it, and otherwise 0.
func plainSegment(text []byte) int {
	n := 0
	for n < len(text) && alphanumeric[text[n]] {
		n++
	}
	switch {
	case n == len(text):
		return n
	case text[n] >= utf8.RuneSelf || text[n] == '_':
		return 0
	case n == 0:
		for n = 1; text[0] == ' ' && n < len(text) && text[n] == ' '; {
			n++
		}
		if n == len(text) || text[n] < utf8.RuneSelf {
			return n
		}
		return 0
	case !wordJoiner[text[n]] || n+1 == len(text) || text[n+1] == ' ':
		return n
	}
	return 0
}

// isWord reports whether a segment has a letter, a digit, an emoji or a currency sign.
func isWord(segment []byte) bool {
	if c := segment[0]; alphanumeric[c] || len(segment) == 1 {
		return alphanumeric[c] || c == '$'
	}
	return bytes.ContainsFunc(segment, func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.N, unicode.So, unicode.Sc)
	})
}

func wordsOnly(split SplitFunc) SplitFunc {
	return func(tokens [][]byte, text []byte) [][]byte {
		return slices.DeleteFunc(split(tokens, text), func(segment []byte) bool {
			return len(segment) == 0 || !isWord(segment)
		})
	}
}

// ForScript returns the usual kind for texts like those of the sample: [Chars]
// when the characters of scripts that are written without spaces (Chinese,
// Japanese, Thai) outnumber the words of other scripts, and otherwise [Words].
func ForScript[T ~string | ~[]byte](sample []T) Kind {
	var unspaced, spaced int
	for _, text := range sample {
		inWord := false
		for _, r := range string(text) {
			letter := unicode.IsLetter(r)
			if r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				unspaced++
				letter = false
			} else if letter && !inWord {
				spaced++
			}
			inWord = letter
		}
	}
	if unspaced > spaced {
		return Chars
	}
	return Words
}
