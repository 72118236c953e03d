package vocab

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
	"unsafe"
)

// A table numbers distinct tokens in the order they arrive. It does the work
// of a map[string]int in a fraction of the time, because a short token, as
// nearly all are, is found by comparing two integers.
type table struct {
	tokens []string
	slots  []slot // open addressing; a power of two, at most half full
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
	head, tail := keyOf(token)
	for hash := hashOf(head, tail); ; hash++ {
		s := &t.slots[hash&uint64(len(t.slots)-1)]
		if s.number == 0 || s.head == head && s.tail == tail && (len(token) <= shortToken || t.tokens[s.number-1] == string(token)) {
			return int(s.number) - 1
		}
	}
}

// findAll returns the number of each token, or -1, in the memory of dst.
func (t *table) findAll(dst []int32, tokens [][]byte) []int32 {
	dst = slices.Grow(dst[:0], len(tokens))[:len(tokens)]
	for i, token := range tokens {
		if len(token) > shortToken || cap(token) <= shortToken || len(t.slots) == 0 {
			dst[i] = int32(t.find(token))
			continue
		}
		// The usual case: the token is short, and the bytes after it can be read.
		head, tail := shortKey((*[shortToken + 1]byte)(token[:shortToken+1]), uint32(len(token)))
		dst[i] = t.findShort(head, tail, hashOf(head, tail))
	}
	return dst
}

// findShort returns the number of a short token, or -1.
func (t *table) findShort(head uint64, tail uint32, hash uint64) int32 {
	for ; ; hash++ {
		s := &t.slots[hash&uint64(len(t.slots)-1)]
		if (s.head^head)|uint64(s.tail^tail) == 0 || s.number == 0 {
			return int32(s.number) - 1
		}
	}
}

// findBetween is findAll for the tokens of text that start and end at edges. It
// goes over a batch in short loops without branches, so that the waits for memory overlap.
func (t *table) findBetween(dst []int32, text []byte, edges []uint32) []int32 {
	dst = slices.Grow(dst[:0], len(edges)/2)[:len(edges)/2]
	sure := len(dst) // tokens that a whole key can be read from
	for sure > 0 && (len(t.slots) == 0 || int(edges[2*sure-2])+shortToken >= len(text)) {
		sure--
		dst[sure] = int32(t.find(text[edges[2*sure]:edges[2*sure+1]]))
	}
	var batch [256]slot
	var misses [256]uint8
	for from := 0; from < sure; from += len(batch) - 1 {
		keys := batch[:min(len(batch)-1, sure-from)]
		found, bounds := dst[from:], edges[2*from:]
		makeKeys(keys, text, bounds, uint32(len(t.slots)-1))
		for _, i := range misses[:findNearest(found, &misses, keys, t.slots)] {
			token := text[bounds[2*int(i)]:bounds[2*int(i)+1]]
			if len(token) > shortToken {
				found[i] = int32(t.find(token))
			} else {
				found[i] = t.findShort(keys[i].head, keys[i].tail, uint64(keys[i].number))
			}
		}
	}
	return dst
}

// makeKeys puts the place of each token's nearest slot where a slot has its number.
func makeKeys(keys []slot, text []byte, edges []uint32, mask uint32) {
	base := unsafe.Pointer(&text[0]) // findBetween has checked the bounds
	pairs := unsafe.Slice((*[2]uint32)(unsafe.Pointer(&edges[0])), len(edges)/2)[:len(keys)]
	for i := range keys {
		start, size := pairs[i][0], min(pairs[i][1]-pairs[i][0], shortToken+1)
		head, tail := shortKey((*[shortToken + 1]byte)(unsafe.Add(base, start)), size)
		keys[i] = slot{head, tail, uint32(hashOf(head, tail)) & mask}
	}
}

// findNearest gives the number of each token that is in its nearest slot, as nearly all are, and lists the others.
func findNearest(dst []int32, misses *[256]uint8, keys, slots []slot) (missed uint8) {
	dst = dst[:len(keys)]
	for i := range keys {
		dst[i] = int32(slots[keys[i].number].number) - 1
	}
	for i := range keys {
		s := &slots[keys[i].number]
		differs := (s.head ^ keys[i].head) | uint64(s.tail^keys[i].tail)
		misses[missed] = uint8(i)
		missed += uint8((differs | -differs) >> 63)
	}
	return missed
}

// numbersOf returns the number in t of each token of other, or -1. It goes in the
// order of the slots, which is much the same in both, and so reads memory in sequence.
func (t *table) numbersOf(other *table) []int32 {
	numbers := make([]int32, len(other.tokens))
	for _, s := range other.slots {
		switch {
		case s.number == 0:
		case s.tail == longTail:
			numbers[s.number-1] = int32(t.find([]byte(other.tokens[s.number-1])))
		default:
			numbers[s.number-1] = t.findShort(s.head, s.tail, hashOf(s.head, s.tail))
		}
	}
	return numbers
}

// add gives the next number to a token that the table lacks.
func (t *table) add(token string) int {
	t.tokens = append(roomy(t.tokens), token)
	t.reserve(len(t.tokens))
	head, tail := keyOf([]byte(token))
	t.place(slot{head, tail, uint32(len(t.tokens))})
	return len(t.tokens) - 1
}

// roomy doubles a full slice, where append would copy a large one five times as much.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, 2*len(s)+1), s...)
}

// reserve makes room for n tokens in all.
func (t *table) reserve(n int) {
	old := t.slots
	if 2*n <= len(old) {
		return
	}
	const small = 1 << 18 // up to which fewer, larger steps cost less than the room they waste
	t.slots = make([]slot, max(1<<bits.Len(uint(2*n-1)), min(4*len(old), small)))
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
