package pretrained

import (
	"slices"
	"unicode/utf8"
)

// unigram finds the tokens whose scores have the greatest sum.
type unigram struct {
	tokens       trie
	scores       []float64 // by id
	unknown      int32
	unknownScore float64
}

func newUnigram(f *modelFile) (*unigram, error) {
	const unknownPenalty = 10
	switch {
	case f.UnknownID == nil:
		return nil, unsupportedSetting.Err("model", "unk_id", "null")
	case *f.UnknownID < 0 || int(*f.UnknownID) >= len(f.Vocab.scores):
		return nil, badValue.Err("model.unk_id")
	}
	scores := f.Vocab.scores
	return &unigram{newTrie(f.Vocab.tokens, f.Vocab.ids), scores, *f.UnknownID, slices.Min(scores) - unknownPenalty}, nil
}

// A step is the last token of the best way to a place in a word.
type step struct {
	score float64
	id    int32
	size  int32 // 0 until there is a way
}

// offer keeps the earlier of two ways that are as good.
func (s *step) offer(score float64, id int32, size int) {
	if s.size == 0 || score > s.score {
		*s = step{score, id, int32(size)}
	}
}

func (m *unigram) appendWord(dst []int32, word []byte, s *scratch) []int32 {
	s.lattice = slices.Grow(s.lattice[:0], len(word)+1)[:len(word)+1]
	clear(s.lattice)
	best := s.lattice
	for start := 0; start < len(word); {
		_, first := utf8.DecodeRune(word[start:])
		base, known := best[start].score, false
		for at, end := m.tokens.child(root, word[start]), start+1; at != nowhere; at, end = m.tokens.child(at, word[end]), end+1 {
			if id := m.tokens[at].id; id != noID {
				best[end].offer(base+m.scores[id], id, end-start)
				known = known || end-start == first
			}
			if end == len(word) {
				break
			}
		}
		if !known {
			best[start+first].offer(base+m.unknownScore, m.unknown, first)
		}
		start += first
	}
	return m.appendBest(dst, word, best)
}

// appendBest follows the best way back. A run of unknown tokens becomes one.
func (m *unigram) appendBest(dst []int32, word []byte, best []step) []int32 {
	from := len(dst)
	for end := len(word); end > 0; {
		id, start := best[end].id, end-int(best[end].size)
		if id == m.unknown {
			for start > 0 && best[start].id == m.unknown {
				start -= int(best[start].size)
			}
			if whole := m.tokens.id(word[start:end]); whole != noID {
				id = whole
			}
		}
		dst, end = append(dst, id), start
	}
	slices.Reverse(dst[from:])
	return dst
}
