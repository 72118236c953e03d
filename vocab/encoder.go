package vocab

import (
	"slices"

	"github.com/assay/assay/internal/text/vector"
	"github.com/assay/assay/tokenize"
)

// An Encoder turns texts into ids without allocating, and keeps count of the
// tokens. Give each goroutine its own.
type Encoder struct {
	// Tokens is the number of tokens so far, apart from the white space that is
	// dropped. Unknown is how many of them the vocabulary lacks.
	Tokens, Unknown int64

	v           *Vocabulary
	start, mark []int32 // what begins a row, and what stands for an unknown token: an id or nothing
	scratch     scratch
}

// NewEncoder returns an encoder for v.
func (v *Vocabulary) NewEncoder() *Encoder {
	e := &Encoder{v: v}
	if id, ok := v.reserved[Start]; ok {
		e.start = []int32{id}
	}
	if !v.config.DropUnknown {
		e.mark = []int32{v.reserved[Unknown]}
	}
	return e
}

// Append appends what [Vocabulary.Encode] returns to dst.
func (e *Encoder) Append(dst []int32, text string) []int32 {
	v := e.v
	dst = append(dst, e.start...)
	from, unknownBefore := len(dst), e.Unknown
	switch {
	case v.chars != nil:
		dst = e.appendChars(dst, e.scratch.normalize(v.tokenizer, text))
	case splitsAtEdges(v.config.Tokenizer, text) && !v.config.DropSpace:
		normal := e.scratch.findEdges(v.tokenizer, text)
		dst = e.markUnknown(v.table.appendBetween(dst, normal, e.scratch.edges), from)
	default:
		v.tokenizer.SplitRuns(&e.scratch.buf, text, func(tokens [][]byte) { dst = e.appendTokens(dst, tokens) })
	}
	e.Tokens += int64(len(dst) - from)
	if len(e.mark) == 0 {
		e.Tokens += e.Unknown - unknownBefore
	}
	return dst
}

// appendChars turns the characters into ids where they lie.
func (e *Encoder) appendChars(dst []int32, text []byte) []int32 {
	from := len(dst)
	dst = vector.AppendRunes(dst, text)
	for rest := dst[from:]; len(rest) > 0; {
		n := translateKnown(dst[from:], e.v.chars, rest)
		from, rest = from+n, rest[n:]
		if len(rest) > 0 {
			from, rest = len(e.appendOtherChar(dst[:from], rest[0])), rest[1:]
		}
	}
	return dst[:from]
}

// translateKnown stops at the first character that has no id in chars.
func translateKnown(ids []int32, chars *charTable, runes []rune) int {
	ids = ids[:len(runes)]
	for i, r := range runes {
		id := chars.number(r)
		if id < 0 {
			return i
		}
		ids[i] = id
	}
	return len(runes)
}

func (e *Encoder) appendOtherChar(dst []int32, r rune) []int32 {
	if e.v.config.DropSpace && tokenize.IsSpace(r) {
		return dst
	}
	if int(r) >= len(e.v.chars) {
		if id := e.v.table.find([]byte(string(r))); id >= 0 {
			return append(dst, int32(id))
		}
	}
	e.Unknown++
	return append(dst, e.mark...)
}

func (e *Encoder) appendTokens(dst []int32, tokens [][]byte) []int32 {
	if e.v.config.DropSpace {
		tokens = slices.DeleteFunc(tokens, e.v.drops)
	}
	return e.markUnknown(e.v.table.appendNumbers(dst, tokens), len(dst))
}

// markUnknown counts each -1 in ids from a place on, and replaces or drops it.
func (e *Encoder) markUnknown(ids []int32, from int) []int32 {
	row := ids[from:]
	if len(e.mark) == 0 {
		kept := len(slices.DeleteFunc(row, func(id int32) bool { return id < 0 }))
		e.Unknown += int64(len(row) - kept)
		return ids[:from+kept]
	}
	unknown, step := int32(0), e.mark[0]+1
	for i, id := range row { // without a branch, which would be mispredicted
		lacks := id >> 31 // all ones or none
		row[i], unknown = id+step&lacks, unknown-lacks
	}
	e.Unknown += int64(unknown)
	return ids
}
