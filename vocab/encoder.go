package vocab

import "slices"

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
	if v.chars != nil {
		dst = e.appendChars(dst, e.scratch.normalize(v.tokenizer, text))
	} else {
		v.tokenizer.SplitRuns(&e.scratch.buf, text, func(tokens [][]byte) { dst = e.appendTokens(dst, tokens) })
	}
	if e.Tokens += int64(len(dst) - from); len(e.mark) == 0 {
		e.Tokens += e.Unknown - unknownBefore
	}
	return dst
}

func (e *Encoder) appendChars(dst []int32, text []byte) []int32 {
	for len(text) > 0 {
		if dst, text = e.v.chars.translate(dst, text); len(text) == 0 {
			break
		}
		var char []byte
		if char, text = cutChar(text); !e.v.drops(char) {
			dst = e.appendNumber(dst, int32(e.v.table.find(char)))
		}
	}
	return dst
}

func (e *Encoder) appendTokens(dst []int32, tokens [][]byte) []int32 {
	if e.v.config.DropSpace {
		tokens = slices.DeleteFunc(tokens, e.v.drops)
	}
	e.scratch.numbers = e.v.table.findAll(e.scratch.numbers, tokens)
	// This is appendNumber without a branch, which each unknown token would mispredict.
	n, unknown, mark, marks := len(dst), int32(0), int32(0), int32(len(e.mark))
	if marks > 0 {
		mark = e.mark[0]
	}
	dst = slices.Grow(dst, len(tokens))[:n+len(tokens)]
	for _, number := range e.scratch.numbers {
		lacks := number >> 31 // all ones or none
		id := mark
		if known := number &^ lacks; int(known) < len(e.v.ids) {
			id = e.v.ids[known]&^lacks | mark&lacks
		}
		dst[n], unknown = id, unknown-lacks
		n += int(1 + lacks + marks&lacks)
	}
	e.Unknown += int64(unknown)
	return dst[:n]
}

// appendNumber appends the id of the token that has this number in the table, or -1.
func (e *Encoder) appendNumber(dst []int32, number int32) []int32 {
	if number >= 0 {
		return append(dst, e.v.ids[number])
	}
	e.Unknown++
	return append(dst, e.mark...)
}
