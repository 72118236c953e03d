package arrays

import (
	"github.com/assay/assay/batch"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/pretrained"
	"github.com/assay/assay/vocab"
)

// A Scheme says how rows become arrays.
type Scheme struct {
	// Config has the shape of the rows and the numbers of the classes. Its other settings are the vocabulary's business.
	vocab.Config
	// CutAt, unless 0, is the most ids that a row keeps, if that is not the length of the Shape.
	CutAt int

	masked, paired bool // there is an attention_mask, and there are token_type_ids
	newEncoder     func(cut batch.Shape) rowEncoder
}

// A rowEncoder appends the ids of a row, cut but not padded, and adds to the block's counts of tokens.
type rowEncoder func(dst []int32, row *corpus.Row, b *block) ([]int32, extent)

// An extent says how many ids a row had, how many it has kept, and how many of those have token type 0.
type extent struct{ length, kept, firstType int32 }

// cut is the shape at which rows are cut. Its length may be 0.
func (s *Scheme) cut() batch.Shape {
	shape := s.Shape
	if s.CutAt > 0 {
		shape.Length = s.CutAt
	}
	return shape
}

// ByVocabulary returns the scheme that the settings of v describe.
func ByVocabulary(v *vocab.Vocabulary) Scheme {
	return Scheme{Config: v.Config(), newEncoder: func(cut batch.Shape) rowEncoder {
		e := v.NewEncoder()
		return func(dst []int32, row *corpus.Row, b *block) ([]int32, extent) {
			from := len(dst)
			e.Tokens, e.Unknown = b.tokens, b.unknown
			dst = e.Append(dst, row.Text)
			b.tokens, b.unknown = e.Tokens, e.Unknown
			return cutRow(dst, from, cut)
		}
	}}
}

// cutRow cuts the ids from a place on.
func cutRow(ids []int32, from int, cut batch.Shape) ([]int32, extent) {
	length := len(ids) - from
	if length > cut.Length {
		ids = cut.Append(ids[:from], ids[from:])
	}
	return ids, extent{length: int32(length), kept: int32(len(ids) - from)}
}

// ByTokenizer returns the scheme that the files of t describe, for texts or for pairs.
func ByTokenizer(t *pretrained.Tokenizer, paired bool) Scheme {
	s := Scheme{Config: vocab.Config{Shape: t.Settings().Shape}, CutAt: t.Settings().CutAt, masked: true, paired: paired}
	s.newEncoder = func(cut batch.Shape) rowEncoder {
		e := t.NewEncoder()
		return func(dst []int32, row *corpus.Row, b *block) ([]int32, extent) {
			var r pretrained.Row
			from := len(dst)
			e.Tokens, e.Unknown = b.tokens, b.unknown
			if paired {
				dst, r = e.AppendPair(dst, row.Text, row.Pair, cut)
			} else {
				dst, r = e.AppendRow(dst, row.Text, cut)
			}
			b.tokens, b.unknown = e.Tokens, e.Unknown
			return dst, extent{int32(r.Length), int32(len(dst) - from), int32(r.FirstType)}
		}
	}
	return s
}
