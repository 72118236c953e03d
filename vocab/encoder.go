package vocab

import (
	"slices"
	"unicode/utf8"
)

// An Encoder turns texts into ids without allocating, and keeps count of the
// tokens. Give each goroutine its own.
type Encoder struct {
	// Tokens is the number of tokens so far, apart from the white space that is
	// dropped. Unknown is how many of them the vocabulary lacks.
	Tokens, Unknown int64

	v       *Vocabulary
	scratch scratch
}

// NewEncoder returns an encoder for v.
func (v *Vocabulary) NewEncoder() *Encoder { return &Encoder{v: v} }

// Append appends what [Vocabulary.Encode] returns to dst.
func (e *Encoder) Append(dst []int32, text string) []int32 {
	v := e.v
	if start, ok := v.reserved[Start]; ok {
		dst = append(dst, start)
	}
	if v.charIDs != nil {
		ids := e.scratch.runes(v.tokenizer, text)
		for i, r := range ids {
			if uint32(r) < flatRunes {
				ids[i] = v.charIDs[r]
			} else {
				ids[i] = v.lookUp(utf8.AppendRune(make([]byte, 0, 8), r))
			}
		}
		return e.keep(dst, ids)
	}
	ids := e.scratch.ids[:0]
	for _, token := range v.tokenizer.SplitString(&e.scratch.buf, text) {
		ids = append(ids, v.lookUp(token))
	}
	e.scratch.ids = ids
	return e.keep(dst, ids)
}

// lookUp returns the id of a token, or unknown, or dropped.
func (v *Vocabulary) lookUp(token []byte) int32 {
	if v.config.DropSpace && isBlank(string(token)) {
		return dropped
	}
	if i := v.table.find(token); i >= 0 {
		return v.ids[i]
	}
	return unknown
}

// keep appends what lookUp found, as the settings say.
func (e *Encoder) keep(dst, found []int32) []int32 {
	mark, marks := e.v.reserved[Unknown], !e.v.config.DropUnknown
	e.Tokens += int64(len(found))
	dst = slices.Grow(dst, len(found))
	kept, n := dst[len(dst):][:len(found)], 0
	for _, id := range found {
		if id == dropped {
			e.Tokens--
			continue
		}
		if id == unknown {
			if e.Unknown++; !marks {
				continue
			}
			id = mark
		}
		kept[n] = id
		n++
	}
	return dst[:len(dst)+n]
}
