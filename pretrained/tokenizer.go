// Package pretrained gives the ids that a pretrained model expects, as Hugging
// Face's tokenizers package does.
//
// It has WordPiece, byte-level BPE and Unigram, with the stages that BERT,
// MiniLM, MPNet, RoBERTa, GPT-2, XLM-RoBERTa and T5 put around them. A file that
// asks for anything else is refused by name, never approximated.
//
// [Open] takes a tokenizer.json, a BERT vocab.txt, a model's folder or its name
// on the hub. [Tokenizer.Encode] is the simple call. An [Encoder] is the fast
// one, and also cuts rows and joins pairs of texts.
//
// Text flows through the stages in this order: added tokens, normalizers, added
// tokens of normalized text, splitting into words, the model, the template.
//
// It stands in for sugarme/tokenizer 0.3.0, which gives other ids for 6% of sampled IMDB reviews
// and cannot load XLM-RoBERTa, and for gomlx/go-huggingface 0.4.41, which needs Go 1.27.
package pretrained

import (
	"slices"
	"sync"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

// A Tokenizer turns texts into a pretrained model's ids, and back. It never
// changes, and is safe for concurrent use.
type Tokenizer struct {
	rawAdded, normalizedAdded addedTokens
	normalizers               []normalizer
	splitter                  splitter
	cuts                      *cutTable
	model                     model
	single, pair              template
	decoder                   decoder

	tokens   []string         // by id; "" where an id stands for nothing
	normal   map[int32]string // of the added tokens that are found, and decoded, as normalized text
	unknown  int32            // or noID
	settings Settings
	// padsWithText says that, for want of a special token, an ordinary one pads.
	padsWithText bool
	notices      []notice.Notice
	encoders     sync.Pool
}

var _ tokenize.Encoder = (*Tokenizer)(nil)

// noID stands where there is no token.
const noID = -1

// A model turns one word into ids.
type model interface {
	appendWord(dst []int32, word []byte, s *scratch) []int32
}

// Settings are what a tokenizer's files say about the length of rows.
type Settings struct {
	// Shape has the id that pads, and the ends at which rows are padded and cut.
	// Its Length is 0 unless tokenizer.json pads every row to one length.
	Shape batch.Shape
	// CutAt is the most ids that a row keeps by default: the length that
	// tokenizer.json truncates at, or else MaxLength. With 0, rows are not cut.
	CutAt int
	// MaxLength is the most ids that the model takes, or 0 if the files do not say.
	MaxLength int
	// PadToken is "" if the model has none, as GPT-2 has not. Shape.Value is then
	// the token that ends a text, or 0, and only an attention mask tells padding apart.
	PadToken string
}

// Settings returns what the files say about the length of rows.
func (t *Tokenizer) Settings() Settings { return t.settings }

// Notices tells what had to be assumed, and where the files disagree.
func (t *Tokenizer) Notices() []notice.Notice { return slices.Clone(t.notices) }

// Len returns the number of ids, added tokens included.
func (t *Tokenizer) Len() int { return len(t.tokens) }

// Token returns a token as the tokenizer's file spells it, or "" if there is no such id.
func (t *Tokenizer) Token(id int32) string {
	if id < 0 || int(id) >= len(t.tokens) {
		return ""
	}
	return t.tokens[id]
}

// Encode returns the ids of text with the model's special tokens, neither padded
// nor cut. Bytes that are not UTF-8 count as U+FFFD.
func (t *Tokenizer) Encode(text string) []int32 {
	e, ok := t.encoders.Get().(*Encoder)
	if !ok {
		e = t.NewEncoder()
	}
	defer t.encoders.Put(e)
	return e.Append(nil, text)
}
