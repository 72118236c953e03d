// Package tokenize splits text into characters or words.
//
// A [Config] describes the whole treatment and can be stored as JSON, so that
// a vocabulary or a model carries its own tokenizer. Text flows through the
// stages in this order: HTML removal, NFKC, lower case, trimming, splitting,
// stop words.
//
// [Tokenizer.Tokens] is the simple call. [Tokenizer.Split] is the fast one: it
// reuses a [Buffer] in place of allocating. [Tokenizer.SplitRuns] suits texts
// of many megabytes.
//
// The [Chinese] kind needs a large dictionary, so it is linked only into
// programs that import it:
//
//	import _ "github.com/assay/assay/tokenize/chinese"
package tokenize

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/assay/assay/notice"
)

// Kind names a way to split text.
type Kind string

// The kinds of token.
const (
	// Chars makes a token of every code point, white space included.
	Chars Kind = "chars"
	// Words follows Unicode's word boundaries (UAX #29), which give one token
	// for each Han character. It keeps words, numbers, emoji and currency
	// signs, and leaves out white space and punctuation.
	Words Kind = "words"
	// Keras splits as Keras's Tokenizer does: at spaces, tabs, line feeds and
	// ASCII punctuation other than the apostrophe.
	Keras Kind = "keras"
	// Space splits at white space, for text that is already tokenized.
	Space Kind = "space"
	// Chinese finds Chinese words with a dictionary, and keeps what [Words] keeps.
	Chinese Kind = "chinese"
)

// Config describes a tokenizer. The zero value splits into [Words] and changes nothing.
type Config struct {
	Kind Kind `json:"tokens"`
	// Lower converts to lower case, as Python's str.lower does.
	Lower bool `json:"lower,omitempty"`
	// NFKC folds compatibility forms, such as full-width letters and digits.
	NFKC bool `json:"nfkc,omitempty"`
	// StripHTML turns each tag, comment, script and style sheet into a space,
	// and decodes entities.
	StripHTML bool `json:"strip_html,omitempty"`
	// TrimEnd removes the white space at the end of a text.
	TrimEnd bool `json:"trim_end,omitempty"`
	// Punctuation makes the [Words] kind keep everything but white space.
	Punctuation bool `json:"punctuation,omitempty"`
	// Stopwords are tokens to leave out. They are normalized as the text is.
	Stopwords []string `json:"stopwords,omitempty"`
	// Dictionary holds further words for the [Chinese] kind to recognize.
	Dictionary []string `json:"dictionary,omitempty"`
}

// String describes c in a few words, such as "words, lower case".
func (c Config) String() string { return strings.Join(notice.Strings(c.Describe()), ", ") }

// Describe returns the parts of [Config.String], to be worded in any language.
func (c Config) Describe() []notice.Notice {
	parts := []notice.Notice{kindIs.With(c.withKind().Kind)}
	add := func(on bool, what notice.Notice) {
		if on {
			parts = append(parts, what)
		}
	}
	add(c.Punctuation && c.withKind().Kind == Words, withPunctuation.With())
	add(c.Lower, inLowerCase.With())
	add(c.NFKC, inNFKC.With())
	add(c.StripHTML, withoutHTML.With())
	add(c.TrimEnd, endsTrimmed.With())
	add(len(c.Stopwords) > 0, withStopwords.With(len(c.Stopwords)))
	add(len(c.Dictionary) > 0, withDictionary.With(len(c.Dictionary)))
	return parts
}

func (c Config) withKind() Config {
	if c.Kind == "" {
		c.Kind = Words
	}
	return c
}

func (c Config) clone() Config {
	c.Stopwords, c.Dictionary = slices.Clone(c.Stopwords), slices.Clone(c.Dictionary)
	return c
}

// A SplitFunc appends the tokens of text, as slices of text, to tokens.
// It must be safe for concurrent use.
type SplitFunc func(tokens [][]byte, text []byte) [][]byte

var loadChinese atomic.Pointer[func([]string) (SplitFunc, error)]

// RegisterChinese installs the segmenter of the [Chinese] kind. load receives
// the user's dictionary. Package tokenize/chinese calls it when it is imported.
func RegisterChinese(load func(dictionary []string) (SplitFunc, error)) {
	loadChinese.Store(&load)
}

// A Tokenizer splits texts as its [Config] says. It is safe for concurrent use.
type Tokenizer struct {
	config    Config
	split     SplitFunc // nil for Keras, which needs the whole Buffer
	stopwords map[string]bool
}

// New returns the tokenizer that c describes.
func New(c Config) (*Tokenizer, error) {
	c = c.withKind().clone()
	if !slices.Contains([]Kind{Chars, Words, Keras, Space, Chinese}, c.Kind) {
		return nil, unknownKind.Err(c.Kind)
	}
	if len(c.Dictionary) > 0 && c.Kind != Chinese {
		return nil, dictionaryUnused.Err(c.Kind)
	}
	t := &Tokenizer{config: c, stopwords: map[string]bool{}}
	for _, word := range t.normalizeAll(c.Stopwords) {
		t.stopwords[word] = true
	}
	switch c.Kind {
	case Chars:
		t.split = splitChars
	case Words:
		t.split = func(tokens [][]byte, text []byte) [][]byte { return splitWords(tokens, text, c.Punctuation) }
	case Space:
		t.split = splitSpace
	case Chinese:
		load := loadChinese.Load()
		if load == nil {
			return nil, chineseNotLinked.Err()
		}
		segment, err := (*load)(t.normalizeAll(c.Dictionary))
		if err != nil {
			return nil, err
		}
		t.split = wordsOnly(segment)
	}
	return t, nil
}

// Config returns the description of t.
func (t *Tokenizer) Config() Config { return t.config.clone() }

// A Buffer is the memory that a [Tokenizer] reuses from one text to the next.
// The zero value is ready to use. Give each goroutine its own.
type Buffer struct {
	input, plain, folded, lower []byte
	tokens                      [][]byte
	edges                       []uint32
}

// Split returns the tokens of text, which it does not change. They point into
// text or buf, and are valid until the next use of buf.
func (t *Tokenizer) Split(buf *Buffer, text []byte) [][]byte {
	return t.splitNormalized(buf, t.Normalize(buf, text))
}

func (t *Tokenizer) splitNormalized(buf *Buffer, text []byte) [][]byte {
	if t.split == nil {
		buf.tokens = splitKeras(buf, text)
	} else {
		buf.tokens = t.split(buf.tokens[:0], text)
	}
	if len(t.stopwords) > 0 {
		buf.tokens = slices.DeleteFunc(buf.tokens, func(token []byte) bool { return t.stopwords[string(token)] })
	}
	return buf.tokens
}

// SplitString is [Tokenizer.Split] for a string.
func (t *Tokenizer) SplitString(buf *Buffer, text string) [][]byte {
	buf.input = append(buf.input[:0], text...)
	return t.Split(buf, buf.input)
}

// SplitRuns gives each the tokens of [Tokenizer.SplitString] in consecutive
// runs, so that those of a very long text need not be in memory all at once.
// A run is valid until each returns.
func (t *Tokenizer) SplitRuns(buf *Buffer, text string, each func(tokens [][]byte)) {
	buf.input = append(buf.input[:0], text...)
	for rest := t.Normalize(buf, buf.input); len(rest) > 0; {
		n := min(runSize, len(rest))
		for n < len(rest) && !startsAfresh(t.config.Kind, rest, n) {
			n++
		}
		each(t.splitNormalized(buf, rest[:n]))
		rest = rest[n:]
	}
}

// Tokens returns the tokens of text in memory of their own.
func (t *Tokenizer) Tokens(text string) []string {
	var tokens []string
	for _, token := range t.SplitString(new(Buffer), text) {
		tokens = append(tokens, string(token))
	}
	return tokens
}

// An Encoder turns a text into ids, and back. The vocabularies of package vocab
// and the tokenizers of package pretrained are Encoders, and safe for concurrent use.
type Encoder interface {
	// Len returns the number of ids, which is an embedding layer's input size.
	Len() int
	// Encode returns the ids of text, neither padded nor cut.
	Encode(text string) []int32
	// Decode returns the text of ids, without padding.
	Decode(ids []int32) string
}
