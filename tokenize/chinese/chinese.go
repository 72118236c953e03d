// Package chinese provides the [tokenize.Chinese] kind of token: words of
// simplified and traditional Chinese, found with the dictionary of
// github.com/go-ego/gse. Import it for its effect:
//
//	import _ "github.com/assay/assay/tokenize/chinese"
//
// The dictionary adds about 3 MB to a program. It is loaded when the first
// text is split, and shared by the tokenizers that add no words of their own.
// The words are often, but not always, those that jieba finds.
package chinese

import (
	_ "embed"
	"sync"

	"github.com/go-ego/gse"
	"github.com/klauspost/compress/zstd"

	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

//go:generate go run ./internal/pack
//go:embed dictionary.txt.zst
var packedDictionary []byte

var badWord = notice.Define(notice.Failure, "dictionary_word", "dictionary word {word:q}: {cause}", "词典中的词 {word:q}：{cause}")

func init() { tokenize.RegisterChinese(load) }

// userFrequency ranks a user's word with the commonest words of the language,
// so that it wins against any split of itself.
const userFrequency = 1e6

var standard = lazily(emptySegmenter())

func load(dictionary []string) (tokenize.SplitFunc, error) {
	if len(dictionary) == 0 {
		return standard, nil
	}
	// gse keeps the first entry for a word, so the user's go in before its own.
	segmenter := emptySegmenter()
	for _, word := range dictionary {
		if word == "" {
			continue
		}
		if err := segmenter.AddToken(word, userFrequency); err != nil {
			return nil, badWord.Err(word, err)
		}
	}
	return lazily(segmenter), nil
}

func emptySegmenter() *gse.Segmenter {
	segmenter := &gse.Segmenter{Dict: gse.NewDict(), NotLoadHMM: true}
	segmenter.Init()
	return segmenter
}

// lazily splits with segmenter, to which it adds gse's dictionary on first use.
func lazily(segmenter *gse.Segmenter) tokenize.SplitFunc {
	var once sync.Once
	return func(tokens [][]byte, text []byte) [][]byte {
		once.Do(func() { addDictionary(segmenter) })
		// Positions are used because gse's own tokens are in lower case.
		for _, segment := range segmenter.Segment(text) {
			tokens = append(tokens, text[segment.Start():segment.End()])
		}
		return tokens
	}
}

// addDictionary has no error to return, since the text is embedded.
func addDictionary(segmenter *gse.Segmenter) {
	unpacker, _ := zstd.NewReader(nil)
	defer unpacker.Close()
	text, _ := unpacker.DecodeAll(packedDictionary, nil)
	_ = segmenter.LoadDictStr(string(text))
}
