package pretrained

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// byteRunes are the printable characters that spell bytes in a byte-level vocabulary.
var byteRunes = func() (runes [256]rune) {
	spare := rune(256)
	for b := range rune(256) {
		runes[b] = b
		if b <= ' ' || 0x7f <= b && b <= 0xa0 || b == 0xad {
			runes[b], spare = spare, spare+1
		}
	}
	return runes
}()

// bpe starts from bytes, and joins neighbours in the order of its merges.
type bpe struct {
	bytes       [256]int32 // ids, or noID
	merges      mergeTable
	unknown     int32
	fuseUnknown bool
}

func newBPE(f *modelFile) (*bpe, error) {
	switch {
	case f.Dropout != 0:
		return nil, unsupportedSetting.Err("model", "dropout", fmt.Sprint(f.Dropout))
	case f.Prefix != nil && *f.Prefix != "":
		return nil, unsupportedSetting.Err("model", "continuing_subword_prefix", clip(*f.Prefix))
	case f.Suffix != "":
		return nil, unsupportedSetting.Err("model", "end_of_word_suffix", clip(f.Suffix))
	case f.IgnoreMerges:
		return nil, unsupportedSetting.Err("model", "ignore_merges", "true")
	}
	ids := make(map[string]int32, len(f.Vocab.tokens))
	for i, token := range f.Vocab.tokens {
		ids[token] = f.Vocab.ids[i]
	}
	idOf := func(token string) int32 {
		if id, ok := ids[token]; ok {
			return id
		}
		return noID
	}
	m := &bpe{merges: newMergeTable(len(f.Merges.halves) / 2), unknown: noID, fuseUnknown: f.FuseUnknown}
	for b, r := range byteRunes {
		m.bytes[b] = idOf(string(r))
	}
	if f.UnknownToken != "" {
		m.unknown = idOf(f.UnknownToken)
		if m.unknown == noID && slices.Contains(m.bytes[:], noID) {
			return nil, lacksToken.Err(clip(f.UnknownToken))
		}
	}
	for rank := range len(f.Merges.halves) / 2 {
		first, second := f.Merges.halves[2*rank], f.Merges.halves[2*rank+1]
		left, right, joined := idOf(first), idOf(second), idOf(first+second)
		if left == noID || right == noID || joined == noID {
			return nil, badMerge.Err(clip(first + " " + second))
		}
		*m.merges.slot(left, right) = merge{pairKey(left, right), int32(rank), joined}
	}
	return m, nil
}

// A mergeTable finds the merge of two ids, in a third of a map's time. It has
// open addressing, and a size that is a power of two.
type mergeTable []merge

type merge struct {
	pair         uint64 // 0 marks a free slot
	rank, joined int32
}

// pairSeed keeps a file from being built to collide. No result depends on it.
var pairSeed = rand.Uint64()

func newMergeTable(merges int) mergeTable {
	t := make(mergeTable, 1<<bits.Len(uint(2*merges)))
	clear(t) // a new page that is read before it is written faults twice
	return t
}

func pairKey(left, right int32) uint64 { return 1<<63 | uint64(left)<<32 | uint64(right) }

// slot returns the merge of two ids, or the free slot where it would go.
func (t mergeTable) slot(left, right int32) *merge {
	pair := pairKey(left, right)
	high, low := bits.Mul64(pair^pairSeed, 0x9e3779b97f4a7c15)
	for hash := high ^ low; ; hash++ {
		m := &t[hash&uint64(len(t)-1)]
		if m.pair == pair || m.pair == 0 {
			return m
		}
	}
}

// A symbol is a token in a linked list, and the merge that would join it to the next.
type symbol struct {
	id, previous, next int32
	rank, joined       int32 // rank is noRank without a merge
}

const noRank = -1

func (m *bpe) appendWord(dst []int32, word []byte, s *scratch) []int32 {
	symbols, queue := s.symbols[:0], s.queue[:0]
	for i, b := range word {
		id := m.bytes[b]
		if id == noID && m.unknown == noID {
			dst = append(dst, noID) // to be counted, and then left out
			continue
		}
		if id == noID && m.fuseUnknown && i > 0 && m.bytes[word[i-1]] == noID {
			continue
		}
		if id == noID {
			id = m.unknown
		}
		n := int32(len(symbols))
		symbols = append(symbols, symbol{id: id, previous: n - 1, next: n + 1})
	}
	end := int32(len(symbols))
	for i := range end {
		queue = m.offer(queue, symbols, i)
	}
	for len(queue) > 0 {
		var rank, i int32
		queue, rank, i = queue.pop()
		left := &symbols[i]
		if left.rank != rank { // a neighbour has changed since
			continue
		}
		right := &symbols[left.next]
		left.id, left.next, right.rank = left.joined, right.next, noRank
		if left.next < end {
			symbols[left.next].previous = i
		}
		queue = m.offer(queue, symbols, i)
		if left.previous >= 0 {
			queue = m.offer(queue, symbols, left.previous)
		}
	}
	for i := int32(0); i < end; i = symbols[i].next {
		dst = append(dst, symbols[i].id)
	}
	s.symbols, s.queue = symbols, queue
	return dst
}

// offer queues the merge of a symbol with the next, if there is one.
func (m *bpe) offer(queue mergeQueue, symbols []symbol, i int32) mergeQueue {
	left := &symbols[i]
	left.rank = noRank
	if int(left.next) == len(symbols) {
		return queue
	}
	found := m.merges.slot(left.id, symbols[left.next].id)
	if found.pair == 0 {
		return queue
	}
	left.rank, left.joined = found.rank, found.joined
	return queue.push(left.rank, i)
}

// A mergeQueue is a heap of merges, by rank and then by place. Package
// container/heap would allocate for each.
type mergeQueue []uint64

func (q mergeQueue) push(rank, place int32) mergeQueue {
	q = append(q, uint64(rank)<<32|uint64(place))
	for i := len(q) - 1; i > 0 && q[i] < q[(i-1)/2]; i = (i - 1) / 2 {
		q[i], q[(i-1)/2] = q[(i-1)/2], q[i]
	}
	return q
}

func (q mergeQueue) pop() (_ mergeQueue, rank, place int32) {
	first, last := q[0], len(q)-1
	q[0], q = q[last], q[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && q[child+1] < q[child] {
			child++
		}
		if q[i] <= q[child] {
			break
		}
		q[i], q[child] = q[child], q[i]
	}
	return q, int32(first >> 32), int32(uint32(first))
}
