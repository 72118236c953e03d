package keras

import (
	"bytes"
	"cmp"
	"maps"
	"strings"

	"github.com/assay/assay/tokenize"
	"github.com/assay/assay/vocab"
)

// A Tokenizer is Keras's preprocessing.text.Tokenizer. The zero value has its
// defaults. Words are numbered from 1, commonest first, with ties in order of
// first appearance.
type Tokenizer struct {
	NumWords  int     // unless 0, the ids from this one on are unknown
	OOVToken  string  // unless empty, takes id 1 and stands for unknown words, which are otherwise dropped
	CharLevel bool    // every character is a word
	KeepCase  bool    // lower=False
	Filters   *string // the characters that separate words; Keras's own if nil
	Split     string  // a further separator; a space if empty

	counter vocab.Counter
	index   map[string]int
}

// Fit counts the words of texts, in addition to those of earlier calls, and
// numbers all words anew. It is fit_on_texts.
func (t *Tokenizer) Fit(texts []string) {
	split := t.splitter()
	for _, text := range texts {
		t.counter.Add(split(text))
	}
	t.index = map[string]int{}
	first := 1
	if t.OOVToken != "" {
		t.index[t.OOVToken], first = 1, 2
	}
	for rank, entry := range t.counter.Ranked() {
		t.index[entry.Token] = first + rank
	}
}

// WordIndex returns the id of every word seen, whatever NumWords is.
func (t *Tokenizer) WordIndex() map[string]int { return maps.Clone(t.index) }

// Sequences returns the ids of each text. It is texts_to_sequences.
func (t *Tokenizer) Sequences(texts []string) [][]int32 {
	split := t.splitter()
	unknown, marksUnknown := t.index[t.OOVToken]
	rows := make([][]int32, len(texts))
	for i, text := range texts {
		for _, word := range split(text) {
			if id, ok := t.index[string(word)]; ok && (t.NumWords == 0 || id < t.NumWords) {
				rows[i] = append(rows[i], int32(id))
			} else if marksUnknown {
				rows[i] = append(rows[i], int32(unknown))
			}
		}
	}
	return rows
}

const defaultFilters = "!\"#$%&()*+,-./:;<=>?@[\\]^_`{|}~\t\n"

// splitter returns a function whose result is valid until its next call.
func (t *Tokenizer) splitter() func(text string) [][]byte {
	config := tokenize.Config{Kind: tokenize.Keras, Lower: !t.KeepCase}
	if t.CharLevel {
		config.Kind = tokenize.Chars
	}
	tokenizer, _ := tokenize.New(config) // these kinds cannot fail
	var buf tokenize.Buffer
	filters, separator := valueOr(t.Filters, defaultFilters), cmp.Or(t.Split, " ")
	if t.CharLevel || filters == defaultFilters && separator == " " {
		return func(text string) [][]byte { return tokenizer.SplitString(&buf, text) }
	}
	var pairs []string
	for _, filter := range filters {
		pairs = append(pairs, string(filter), separator)
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) (words [][]byte) {
		text = replacer.Replace(string(tokenizer.Normalize(&buf, []byte(text))))
		for word := range bytes.SplitSeq([]byte(text), []byte(separator)) {
			if len(word) > 0 {
				words = append(words, word)
			}
		}
		return words
	}
}
