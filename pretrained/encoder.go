package pretrained

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/batch"
)

// An Encoder turns texts into ids without allocating, and keeps count of the
// tokens. It remembers the ids of words in up to 8 MB, so keep it for many texts.
// Give each goroutine its own.
type Encoder struct {
	// Tokens is the number of tokens so far, before cutting and without the
	// template's. Unknown is how many of them the model lacks.
	Tokens, Unknown int64

	t       *Tokenizer
	cache   cache
	lookups lookups
	scratch scratch

	input, prefixed []byte
	normalized      [2][]byte
	first, second   []int32
}

// scratch is the memory that the stages reuse from word to word.
type scratch struct {
	word    []byte
	symbols []symbol
	queue   mergeQueue
	lattice []step
}

// NewEncoder returns an encoder for t.
func (t *Tokenizer) NewEncoder() *Encoder { return &Encoder{t: t, cache: newCache()} }

// Append appends what [Tokenizer.Encode] returns to dst.
func (e *Encoder) Append(dst []int32, text string) []int32 {
	dst = append(dst, e.t.single.before...)
	return append(e.appendText(dst, text), e.t.single.after...)
}

// A Row describes the ids that were appended for a text or a pair.
type Row struct {
	Length int // before cutting, special tokens included
	// FirstType is how many ids have token type 0. Those after them have type 1.
	FirstType int
}

// AppendRow appends the ids of text, cut as shape says but not padded. The
// special tokens stay, even if they alone are longer than shape.Length: see
// [Tokenizer.SpecialTokens].
func (e *Encoder) AppendRow(dst []int32, text string, shape batch.Shape) ([]int32, Row) {
	e.first = e.appendText(e.first[:0], text)
	return e.t.single.appendRow(dst, e.first, nil, shape)
}

// AppendPair is [Encoder.AppendRow] for two texts. The longer is cut first.
func (e *Encoder) AppendPair(dst []int32, first, second string, shape batch.Shape) ([]int32, Row) {
	e.first, e.second = e.appendText(e.first[:0], first), e.appendText(e.second[:0], second)
	return e.t.pair.appendRow(dst, e.first, e.second, shape)
}

// appendText appends the ids of text alone.
func (e *Encoder) appendText(dst []int32, text string) []int32 {
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	e.input = withSlack(append(e.input[:0], text...))
	from := len(dst)
	for raw, rawID := range e.t.rawAdded.split(e.input) {
		for part, id := range e.t.normalizedAdded.split(normalize(e.t.normalizers, &e.normalized, raw)) {
			dst = appendID(e.appendPart(dst, part), id)
		}
		dst = appendID(dst, rawID)
	}
	unknown := count(dst[from:], e.t.unknown)
	e.Tokens, e.Unknown = e.Tokens+int64(len(dst)-from), e.Unknown+unknown
	if unknown > 0 && e.t.unknown == noID { // BPE leaves out the bytes that it lacks
		dst = dst[:from+len(slices.DeleteFunc(dst[from:], func(id int32) bool { return id == noID }))]
	}
	return dst
}

func appendID(dst []int32, id int32) []int32 {
	if id == noID {
		return dst
	}
	return append(dst, id)
}

func count(ids []int32, wanted int32) (n int64) {
	for _, id := range ids {
		if id == wanted {
			n++
		}
	}
	return n
}

// appendPart appends the ids of normalized text that holds no added token.
func (e *Encoder) appendPart(dst []int32, text []byte) []int32 {
	if len(text) == 0 {
		return dst
	}
	if e.t.splitter.wantsSpace() && text[0] != ' ' {
		e.prefixed = withSlack(append(append(e.prefixed[:0], ' '), text...))
		text = e.prefixed
	}
	var found cuts
	for start, base := 0, 0; start < len(text); base += window {
		ends := e.t.cuts.find(&found, text[base:])
		if len(ends) > 0 {
			dst, start = e.appendPieces(dst, text, start, base, ends), base+int(ends[len(ends)-1])
		}
	}
	return dst
}
