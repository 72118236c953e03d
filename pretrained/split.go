package pretrained

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// A splitter is a pre-tokenizer: it finds the words that a model takes one at a time.
type splitter interface {
	// wantsSpace reports whether a text must start with a space.
	wantsSpace() bool
	// ends reports whether cutting a text between two bytes is sure to change no word.
	ends(before, after byte) bool
	// appendWords appends the ids that m gives to each word of text.
	appendWords(dst []int32, text []byte, m model, s *scratch) []int32
}

// A class is what a splitter takes a character for.
type class uint8

const (
	space class = iota
	letter
	number
	other
)

// runOf returns the length of the characters of one class at the start of text.
func runOf(text []byte, c class, classOf func(rune) class) int {
	n := 0
	for n < len(text) {
		r, size := utf8.DecodeRune(text[n:])
		if classOf(r) != c {
			break
		}
		n += size
	}
	return n
}

// bertSplitter splits at white space, and makes a word of each punctuation mark.
type bertSplitter struct{}

func bertClass(r rune) class {
	switch {
	case isASCIILetter(r) || '0' <= r && r <= '9' || isCommonHan(r):
		return letter
	case unicode.IsSpace(r):
		return space
	case punctuation.has(r):
		return other
	}
	return letter
}

func (bertSplitter) wantsSpace() bool { return false }

func (bertSplitter) ends(before, after byte) bool {
	parts := func(c byte) bool { return c < utf8.RuneSelf && bertClass(rune(c)) != letter }
	return before != ' ' && (parts(before) || parts(after))
}

func (bertSplitter) appendWords(dst []int32, text []byte, m model, s *scratch) []int32 {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		c := bertClass(r)
		if c == letter {
			size += runOf(text[size:], letter, bertClass)
		}
		if c != space {
			dst = m.appendWord(dst, text[:size], s)
		}
		text = text[size:]
	}
	return dst
}

// gpt2Pattern is what byteLevel follows, without a regular expression.
const gpt2Pattern = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`

type byteLevel struct{ prefixSpace bool }

func gpt2Class(r rune) class {
	switch {
	case isASCIILetter(r) || isCommonHan(r):
		return letter
	case unicode.IsSpace(r):
		return space
	case letters.has(r):
		return letter
	case numbers.has(r):
		return number
	}
	return other
}

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for c := range classes {
		classes[c] = gpt2Class(rune(c))
	}
	return classes
}()

func (b byteLevel) wantsSpace() bool { return b.prefixSpace }

func (byteLevel) ends(before, after byte) bool {
	if before >= utf8.RuneSelf || after >= utf8.RuneSelf {
		return false
	}
	from, to := asciiClasses[before], asciiClasses[after]
	return from != space && from != to && (before != '\'' || to != letter)
}

func (byteLevel) appendWords(dst []int32, text []byte, m model, s *scratch) []int32 {
	for len(text) > 0 {
		size := gpt2Word(text)
		dst, text = m.appendWord(dst, text[:size], s), text[size:]
	}
	return dst
}

// gpt2Word returns the length of the match of gpt2Pattern at the start of text.
func gpt2Word(text []byte) int {
	if text[0] == '\'' {
		for _, contraction := range []string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
			if bytes.HasPrefix(text, []byte(contraction)) {
				return len(contraction)
			}
		}
	}
	lead := 0
	if text[0] == ' ' && len(text) > 1 {
		lead = 1
	}
	r, _ := utf8.DecodeRune(text[lead:])
	if c := gpt2Class(r); c != space {
		return lead + runOf(text[lead:], c, gpt2Class)
	}
	size := runOf(text, space, gpt2Class)
	_, last := utf8.DecodeLastRune(text[:size])
	if size < len(text) && size > last { // the last space is left for what follows
		return size - last
	}
	return size
}

// metaspace is SentencePiece's splitter: a mark stands for each space, and starts a word.
type metaspace struct {
	mark    []byte
	prepend bool // a mark also goes before a text that lacks one
	fields  bool // the text is first split at white space, which is dropped
}

func (metaspace) wantsSpace() bool { return false }

func (metaspace) ends(_, after byte) bool { return after == ' ' }

func (p metaspace) appendWords(dst []int32, text []byte, m model, s *scratch) []int32 {
	if !p.fields {
		return p.appendMarked(dst, text, m, s)
	}
	for field := range bytes.FieldsSeq(text) {
		dst = p.appendMarked(dst, field, m, s)
	}
	return dst
}

// appendMarked takes text that can have a space only at its start.
func (p metaspace) appendMarked(dst []int32, text []byte, m model, s *scratch) []int32 {
	s.word = s.word[:0]
	rest, spaced := bytes.CutPrefix(text, []byte(" "))
	if spaced || p.prepend && !bytes.HasPrefix(text, p.mark) {
		s.word = append(s.word, p.mark...)
	}
	s.word = append(s.word, rest...)
	for text = s.word; len(text) > 0; {
		size := bytes.Index(text[1:], p.mark) + 1
		if size == 0 {
			size = len(text)
		}
		dst, text = m.appendWord(dst, text[:size], s), text[size:]
	}
	return dst
}
