package pretrained

import "slices"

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
	merges      pairTable  // from two ids to a rank and an id
	unknown     int32
	fuseUnknown bool
}

func newBPE(f *modelFile) (*bpe, error) {
	switch {
	case f.Dropout != 0:
		return nil, unsupportedSetting.Err("model", "dropout", f.Dropout)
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
	m := &bpe{merges: newPairTable(len(f.Merges.halves)), unknown: noID, fuseUnknown: f.FuseUnknown}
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
		merge, _ := m.merges.add(pairKey(left, right))
		merge.number, merge.id = int32(rank), joined
	}
	return m, nil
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
	merge := m.merges.slot(pairKey(left.id, symbols[left.next].id))
	if merge.key == 0 {
		return queue
	}
	left.rank, left.joined = merge.number, merge.id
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
