package vocab

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A table numbers distinct tokens in the order they arrive. It does the work
// of a map[string]int in a fraction of the time, because a short token, as
// nearly all are, is found by comparing two integers.
type table struct {
	tokens tokenList
	slots  []slot // open addressing; a power of two, at most three quarters full
}

// shortToken is the most bytes that a slot holds of its token.
const shortToken = 11

// longTail has no length in it, and so is no short token's.
const longTail = 1

// A slot has a short token's bytes and length, or a long token's hash.
type slot struct {
	head   uint64
	tail   uint32
	number uint32 // from 1; 0 marks a free slot
}

// The seeds keep a corpus from being built to collide. No result depends on them.
var (
	longSeed           = maphash.MakeSeed()
	headSeed, tailSeed = rand.Uint64(), rand.Uint64()
)

// shortKey returns the head and tail of a token that is the first size bytes of
// padded. For a size of 12 they are those of no slot.
func shortKey(padded *[shortToken + 1]byte, size uint32) (uint64, uint32) {
	mask := &keyMasks[size%16]
	return binary.LittleEndian.Uint64(padded[:]) & mask.head, binary.LittleEndian.Uint32(padded[8:])&mask.tail | size<<24
}

var keyMasks = func() (masks [16]slot) {
	for size := range shortToken + 1 {
		masks[size] = slot{head: 1<<(8*size) - 1, tail: 1<<(8*max(size-8, 0)) - 1}
	}
	return masks
}()

func keyOf(token []byte) (uint64, uint32) {
	if len(token) > shortToken {
		return maphash.Bytes(longSeed, token), longTail
	}
	var padded [shortToken + 1]byte
	return shortKey(&padded, uint32(copy(padded[:], token)))
}

func hashOf(head uint64, tail uint32) uint64 {
	high, low := bits.Mul64(head^headSeed, uint64(tail)^tailSeed)
	return high ^ low
}

// find returns the number of token, or -1.
func (t *table) find(token []byte) int {
	if t.slots == nil {
		return -1
	}
	return int(t.slotOf(token).number) - 1
}

// slotOf returns the slot of token, or else a free one.
func (t *table) slotOf(token []byte) *slot {
	head, tail := keyOf(token)
	for hash := hashOf(head, tail); ; hash++ {
		s := &t.slots[hash&uint64(len(t.slots)-1)]
		if s.number == 0 || s.head == head && s.tail == tail && (tail != longTail || bytes.Equal(t.tokens.at(int(s.number)-1), token)) {
			return s
		}
	}
}

// findPadded is find, but faster in the usual case: the token is short, and the bytes after it can be read.
func (t *table) findPadded(token []byte) int32 {
	if len(token) > shortToken || cap(token) <= shortToken || len(t.slots) == 0 {
		return int32(t.find(token))
	}
	return t.findShort(shortKey((*[shortToken + 1]byte)(token[:shortToken+1]), uint32(len(token))))
}

// findShort returns the number of a short token, or -1.
func (t *table) findShort(head uint64, tail uint32) int32 {
	for hash := hashOf(head, tail); ; hash++ {
		s := &t.slots[hash&uint64(len(t.slots)-1)]
		if (s.head^head)|uint64(s.tail^tail) == 0 || s.number == 0 {
			return int32(s.number) - 1
		}
	}
}

// appendNumbers appends the number of each token, or -1.
func (t *table) appendNumbers(dst []int32, tokens [][]byte) []int32 {
	for _, token := range tokens {
		dst = append(dst, t.findPadded(token))
	}
	return dst
}

// appendBetween is appendNumbers for the tokens of text that start and end at edges.
func (t *table) appendBetween(dst []int32, text []byte, edges []uint32) []int32 {
	tokens := len(edges) / 2
	dst = slices.Grow(dst, tokens)[:len(dst)+tokens]
	numbers := dst[len(dst)-tokens:]
	sure := tokens // those that a whole key can be read from
	for sure > 0 && (len(t.slots) == 0 || int(edges[2*sure-2])+shortToken >= len(text)) {
		sure--
		numbers[sure] = t.findPadded(text[edges[2*sure]:edges[2*sure+1]])
	}
	for from := 0; from < sure; from += nearestBatch {
		found, bounds := numbers[from:min(from+nearestBatch, sure)], edges[2*from:]
		for misses := findNearest(found, text, bounds, t.slots); misses != 0; misses &= misses - 1 {
			i := bits.TrailingZeros64(misses)
			found[i] = t.findPadded(text[bounds[2*i]:bounds[2*i+1]])
		}
	}
	return dst
}

// nearestBatch is the most tokens that findNearest takes: one for each bit of its result.
const nearestBatch = 64

// findNearestPlainly looks for each token in its nearest slot alone, which settles nearly all. It sets a
// bit for each of the others, from the lowest. A whole key must be readable at the start of every token.
func findNearestPlainly(dst []int32, text []byte, edges []uint32, slots []slot) (misses uint64) {
	for i := range dst {
		start, size := edges[2*i], min(edges[2*i+1]-edges[2*i], shortToken+1)
		head, tail := shortKey((*[shortToken + 1]byte)(text[start:]), size)
		s := &slots[hashOf(head, tail)&uint64(len(slots)-1)]
		dst[i] = int32(s.number) - 1
		if (s.head^head)|uint64(s.tail^tail) != 0 && (s.number != 0 || size > shortToken) {
			misses |= 1 << i
		}
	}
	return misses
}

// add gives the next number to a token that the table lacks.
func (t *table) add(token []byte) int {
	t.tokens.add(token)
	t.reserve(t.tokens.len())
	head, tail := keyOf(token)
	t.place(slot{head, tail, uint32(t.tokens.len())})
	return t.tokens.len() - 1
}

// set gives the next number to a token, in place of any that it has.
func (t *table) set(token []byte) {
	if t.find(token) < 0 {
		t.add(token)
		return
	}
	t.tokens.add(token)
	t.slotOf(token).number = uint32(t.tokens.len())
}

// skip gives the next number to no token.
func (t *table) skip() { t.tokens.add(nil) }

// reserve makes room for n tokens in all.
func (t *table) reserve(n int) {
	old := t.slots
	if 4*n <= 3*len(old) {
		return
	}
	const small = 1 << 17 // up to which fewer, larger steps cost less than the room they waste
	t.slots = make([]slot, max(1<<bits.Len(uint(4*n/3)), min(4*len(old), small)))
	clear(t.slots) // a new page that is read before it is written faults twice
	for _, s := range old {
		t.place(s)
	}
}

// place lets the earlier of two tokens, which is usually the commoner, have the nearer slot.
func (t *table) place(s slot) {
	for hash := hashOf(s.head, s.tail); s.number != 0; hash++ {
		if other := &t.slots[hash&uint64(len(t.slots)-1)]; other.number == 0 || other.number > s.number {
			s, *other = *other, s
		}
	}
}
