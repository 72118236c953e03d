package vocab

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/tokenize"
)

// A Vocabulary gives ids to tokens. It never changes, and is safe for concurrent use.
type Vocabulary struct {
	config    Config
	tokenizer *tokenize.Tokenizer
	tokens    []string // by id; "" where an id stands for nothing
	counts    []int64  // by id, or nil
	*index
	chars *charTable // of ids, if tokens are characters
}

var _ tokenize.Encoder = (*Vocabulary)(nil)

// An index finds the ids of tokens.
type index struct {
	reserved map[string]int32
	table    table // whose numbers are the ids
}

// newVocabulary keeps tokens and counts, cut to the size of c.
func newVocabulary(c Config, tokens []string, counts []int64) (*Vocabulary, error) {
	return (&Vocabulary{tokens: tokens, counts: counts}).With(c)
}

// With returns v under other settings. Ids never change: Size can only take
// away the last ones, Reserved only demands, and MinCount has no effect.
func (v *Vocabulary) With(c Config) (*Vocabulary, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	tokenizer, err := tokenize.New(c.Tokenizer)
	if err != nil {
		return nil, err
	}
	v = &Vocabulary{config: c.clone(), tokenizer: tokenizer, tokens: v.tokens, counts: v.counts, index: v.index}
	if c.Size > 0 && c.Size < len(v.tokens) {
		v.tokens, v.counts, v.index = v.tokens[:c.Size], v.counts[:min(c.Size, len(v.counts))], nil
	}
	if v.index == nil {
		v.index = newIndex(v.tokens)
	}
	if err := v.checkReserved(); err != nil {
		return nil, err
	}
	v.config.Tokenizer, v.config.Reserved = tokenizer.Config(), nil
	shape := &v.config.Shape
	shape.Pad, shape.Truncate, shape.Value = cmp.Or(shape.Pad, batch.Pre), cmp.Or(shape.Truncate, batch.Pre), v.reserved[Pad]
	if splitsIntoChars(c.Tokenizer) {
		v.chars = new(charTable)
		for id := range v.table.tokens.len() {
			if token := v.table.tokens.at(id); !v.drops(token) {
				v.chars.set(token, int32(id))
			}
		}
	}
	return v, nil
}

// newIndex gives a token that is listed twice its later id, as a Python dict would.
func newIndex(tokens []string) *index {
	x := &index{reserved: map[string]int32{}}
	x.table.reserve(max(len(tokens), min(4*len(tokens), 1<<16))) // in a sparse table, most searches end at once
	for id, token := range tokens {
		if name := reservedName(token); name != "" {
			if _, taken := x.reserved[name]; !taken {
				x.reserved[name] = int32(id)
			}
			x.table.skip()
			continue
		}
		x.table.set([]byte(token))
	}
	return x
}

// drops reports whether token is white space that rows leave out.
func (v *Vocabulary) drops(token []byte) bool { return v.config.DropSpace && isBlank(string(token)) }

func (v *Vocabulary) checkReserved() error {
	for _, name := range append([]string{Pad}, v.config.Reserved...) {
		if _, ok := v.reserved[name]; !ok {
			return noReservedID.Err(name, len(v.tokens))
		}
	}
	if _, ok := v.reserved[Unknown]; !ok && !v.config.DropUnknown {
		return noUnknownID.Err()
	}
	return nil
}

// Config returns the settings of v. Reserved is empty, since the ids are settled: see [Vocabulary.ID].
func (v *Vocabulary) Config() Config { return v.config.clone() }

// Len returns the number of ids, which is an embedding layer's input size.
func (v *Vocabulary) Len() int { return len(v.tokens) }

// ID returns the id of a token, reserved or not.
func (v *Vocabulary) ID(token string) (id int32, ok bool) {
	if id, ok := v.reserved[reservedName(token)]; ok {
		return id, true
	}
	if i := v.table.find([]byte(token)); i >= 0 && token != "" {
		return int32(i), true
	}
	return 0, false
}

// Entry returns the token with an id, and its count if the vocabulary has counts.
func (v *Vocabulary) Entry(id int32) (e Entry, ok bool) {
	if id < 0 || int(id) >= len(v.tokens) {
		return e, false
	}
	e.Token = v.tokens[id]
	if len(v.counts) > 0 {
		e.Count = v.counts[id]
	}
	return e, e.Token != ""
}

// Encode returns the ids of text, neither padded nor cut: [batch.Pad] does
// that, with the Shape of [Vocabulary.Config]. An [Encoder] is faster on many texts.
func (v *Vocabulary) Encode(text string) []int32 { return v.NewEncoder().Append(nil, text) }

// Decode returns the text of ids. Padding is left out, words are joined by
// spaces and characters by nothing, and an id that v lacks is "?".
func (v *Vocabulary) Decode(ids []int32) string {
	tokens := make([]string, 0, len(ids))
	for _, id := range ids {
		if e, _ := v.Entry(id); id != v.config.Shape.Value {
			tokens = append(tokens, cmp.Or(e.Token, "?"))
		}
	}
	if v.config.Tokenizer.Kind == tokenize.Chars {
		return strings.Join(tokens, "")
	}
	return strings.Join(tokens, " ")
}

// ordinary returns the tokens that are not reserved.
func ordinary(tokens []string) []string {
	return slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return token == "" || reservedName(token) != "" })
}
