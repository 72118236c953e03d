package pretrained

import (
	"math/bits"
	"math/rand/v2"
	"unicode/utf8"
)

// A pairTable maps two numbers to two others, in a third of a map's time.
type pairTable struct {
	slots []pairSlot // open addressing; a power of two, at most three quarters full
	used  int
}

type pairSlot struct {
	key    uint64 // 0 marks a free slot
	number int32  // a trie's node, or a merge's rank
	id     int32
}

// pairSeed keeps a file from being built to collide. No result depends on it.
var pairSeed = rand.Uint64()

func newPairTable(room int) pairTable {
	t := pairTable{slots: make([]pairSlot, 1<<bits.Len(uint(room+room/3+8)))}
	clear(t.slots) // a new page that is read before it is written faults twice
	return t
}

func pairKey(a, b int32) uint64 { return 1<<63 | uint64(uint32(a))<<32 | uint64(uint32(b)) }

// slot returns the slot of key, or the free one where it would go.
func (t *pairTable) slot(key uint64) *pairSlot {
	high, low := bits.Mul64(key^pairSeed, 0x9e3779b97f4a7c15)
	for hash := high ^ low; ; hash++ {
		s := &t.slots[hash&uint64(len(t.slots)-1)]
		if s.key == key || s.key == 0 {
			return s
		}
	}
}

// add returns the slot of key, which is valid until the next call.
func (t *pairTable) add(key uint64) (s *pairSlot, isNew bool) {
	if 4*t.used >= 3*len(t.slots) {
		larger := newPairTable(len(t.slots))
		for _, old := range t.slots {
			if old.key != 0 {
				*larger.slot(old.key) = old
			}
		}
		t.slots = larger.slots
	}
	s = t.slot(key)
	if s.key != 0 {
		return s, false
	}
	s.key = key
	t.used++
	return s, true
}

// A trie finds the tokens that a text starts with. Its table leads from a node
// and a character to the next node, and the id of the token that ends there.
type trie struct{ pairTable }

const root = 0

// newTrie gives a token that is listed twice its later id.
func newTrie(tokens []string, ids []int32) *trie {
	t := &trie{newPairTable(2 * len(tokens))}
	for i, token := range tokens {
		last := &pairSlot{number: root}
		for _, r := range token {
			var isNew bool
			last, isNew = t.add(pairKey(last.number, r))
			if isNew {
				last.number, last.id = int32(t.used), noID
			}
		}
		last.id = ids[i]
	}
	return t
}

// longest returns the longest token that leads on from a node along text, or noID and 0.
func (t *trie) longest(node int32, text []byte) (id int32, size int) {
	id = noID
	for n := 0; n < len(text); {
		r, width := utf8.DecodeRune(text[n:])
		next := t.slot(pairKey(node, r))
		if next.key == 0 {
			break
		}
		node, n = next.number, n+width
		if next.id != noID {
			id, size = next.id, n
		}
	}
	return id, size
}

// node returns the node that prefix leads to, or one that leads nowhere.
func (t *trie) node(prefix string) int32 {
	node := int32(root)
	for _, r := range prefix {
		next := t.slot(pairKey(node, r))
		if next.key == 0 {
			return int32(t.used + 1)
		}
		node = next.number
	}
	return node
}

// id returns the id of a whole token, or noID.
func (t *trie) id(token []byte) int32 {
	id, size := t.longest(root, token)
	if size < len(token) {
		return noID
	}
	return id
}
