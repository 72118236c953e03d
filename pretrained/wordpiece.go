package pretrained

import (
	"cmp"
	"unicode/utf8"
)

// wordPiece takes the longest token again and again. A word that cannot be covered so is unknown.
type wordPiece struct {
	tokens    trie
	continued int32 // the node after "##"
	unknown   int32
	longest   int // characters in a word
}

func newWordPiece(f *modelFile) (*wordPiece, error) {
	m := &wordPiece{tokens: newTrie(f.Vocab.tokens, f.Vocab.ids), longest: *cmp.Or(f.LongestWord, new(100))}
	m.continued, m.unknown = m.tokens.walk([]byte(*cmp.Or(f.Prefix, new("##")))), m.tokens.id([]byte(f.UnknownToken))
	if m.unknown == noID {
		return nil, lacksToken.Err(clip(f.UnknownToken))
	}
	return m, nil
}

func (m *wordPiece) appendWord(dst []int32, word []byte, _ *scratch) []int32 {
	if len(word) > m.longest && utf8.RuneCount(word) > m.longest {
		return append(dst, m.unknown)
	}
	from := len(dst)
	for at := int32(root); len(word) > 0; at = m.continued {
		id, size := m.tokens.longest(at, word)
		if id == noID {
			return append(dst[:from], m.unknown)
		}
		dst, word = append(dst, id), word[size:]
	}
	return dst
}
