package pretrained

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Nearly all of a text is words that have been seen before. So it is first cut
// into pieces, at places where two neighbouring bytes show that a word ends, and
// only a piece that the cache lacks goes through the splitter and the model.

// A cutTable is 1 for two bytes, read as a little-endian number, between which a word is sure to end.
type cutTable [1 << 16]uint8

func newCutTable(s splitter) *cutTable {
	t := new(cutTable)
	for pair := range t {
		if s.ends(byte(pair), byte(pair>>8)) {
			t[pair] = 1
		}
	}
	return t
}

// window is how many bytes are searched for cuts at a time.
const window = 255

type cuts [window + 1]uint8

// find returns where pieces end, from 1 to window bytes into text. It has no
// branch for a cut, which would be mispredicted at each word.
func (t *cutTable) find(found *cuts, text []byte) []uint8 {
	var n uint8
	i, last := 0, min(window, len(text)-1)
	for ; i+4 <= last; i += 4 {
		w := binary.LittleEndian.Uint64(text[i : i+8])
		found[n] = uint8(i + 1)
		n += t[uint16(w)]
		found[n] = uint8(i + 2)
		n += t[uint16(w>>8)]
		found[n] = uint8(i + 3)
		n += t[uint16(w>>16)]
		found[n] = uint8(i + 4)
		n += t[uint16(w>>24)]
	}
	for ; i < last; i++ {
		found[n] = uint8(i + 1)
		n += t[binary.LittleEndian.Uint16(text[i:])]
	}
	if len(text) <= window {
		found[n] = uint8(len(text))
		n++
	}
	return found[:n]
}

// A key is a piece of up to 15 bytes, and its length.
type key struct{ head, tail uint64 }

const keySize = 16

// withSlack lets a whole key be read at any place in text.
func withSlack(text []byte) []byte { return slices.Grow(text, keySize) }

var keyMasks = func() (masks [keySize]key) {
	for size := range masks {
		masks[size] = key{1<<(8*size) - 1, 1<<(8*max(size-8, 0)) - 1}
	}
	return masks
}()

func keyOf(padded *[keySize]byte, size int) key {
	mask := &keyMasks[uint(size)%keySize]
	return key{
		binary.LittleEndian.Uint64(padded[:]) & mask.head,
		binary.LittleEndian.Uint64(padded[8:])&mask.tail | uint64(size)<<56,
	}
}

// An entry has a piece's ids or, if they are more than inline, their place in the cache's overflow.
type entry struct {
	key
	ids   [inline]int32
	count int32
}

const (
	inline      = 3
	bucketBits  = 16
	maxOverflow = 1 << 20
)

// A cache has a fixed size, so that no text can make it large or slow. A new piece
// takes the second entry of its bucket, and moves to the first when it comes again.
type cache struct {
	buckets  *[1 << bucketBits][2]entry
	overflow []int32
}

func newCache() cache {
	c := cache{buckets: new([1 << bucketBits][2]entry)}
	clear(c.buckets[:]) // a new page that is read before it is written faults twice
	return c
}

func (k key) bucket() uint16 {
	high, low := bits.Mul64(k.head^0x9e3779b97f4a7c15, k.tail^0xd6e8feb86659fd93)
	return uint16((high ^ low) >> 24)
}

// lookups are the keys of a window's pieces, and their buckets.
type lookups struct {
	keys    [window + 1]key
	buckets [window + 1]uint16
	sum     int32 // of what was read only to have it at hand
}

// prepare starts every read of memory before any is waited for: the buckets do
// not fit in a core's cache. A piece that is too long gets the key of no entry.
func (l *lookups) prepare(c *cache, text []byte, start, base int, ends []uint8) {
	for i, end := range ends {
		size := base + int(end) - start
		k := keyOf((*[keySize]byte)(text[start:start+keySize]), min(size, keySize))
		l.keys[uint8(i)], l.buckets[uint8(i)] = k, k.bucket()
		start += size
	}
	buckets, sum := c.buckets, l.sum
	for _, bucket := range l.buckets[:len(ends)] {
		sum += buckets[bucket][0].count
	}
	l.sum = sum
}

// appendKnown appends the ids of the pieces from one on, and stops at the first that its bucket's first entry does not hold.
func (l *lookups) appendKnown(dst []int32, c *cache, from, to int) (_ []int32, stop int) {
	n, buckets := len(dst), c.buckets
	dst = slices.Grow(dst, inline*(to-from))
	dst = dst[:cap(dst)]
	for stop = from; stop < to; stop++ {
		known, k := &buckets[l.buckets[uint8(stop)]][0], &l.keys[uint8(stop)]
		if (known.head^k.head)|(known.tail^k.tail)|uint64(known.count)/(inline+1) != 0 {
			break
		}
		*(*[inline]int32)(dst[n : n+inline]) = known.ids
		n += int(known.count)
	}
	return dst[:n], stop
}

// appendPieces appends the ids of the pieces from start to each of ends, which count from base.
func (e *Encoder) appendPieces(dst []int32, text []byte, start, base int, ends []uint8) []int32 {
	l := &e.lookups
	l.prepare(&e.cache, text, start, base, ends)
	for i := 0; ; i++ {
		dst, i = l.appendKnown(dst, &e.cache, i, len(ends))
		if i == len(ends) {
			return dst
		}
		if i > 0 {
			start = base + int(ends[i-1])
		}
		dst = e.appendPiece(dst, text[start:base+int(ends[i])], l.keys[i], &e.cache.buckets[l.buckets[i]])
	}
}

// appendPiece is the slow way to the ids of a piece.
func (e *Encoder) appendPiece(dst []int32, piece []byte, k key, bucket *[2]entry) []int32 {
	if bucket[1].key == k {
		bucket[0], bucket[1] = bucket[1], bucket[0]
	}
	switch known := &bucket[0]; {
	case known.key == k && known.count <= inline:
		return append(dst, known.ids[:known.count]...)
	case known.key == k:
		return append(dst, e.cache.overflow[known.ids[0]:][:known.count]...)
	}
	from := len(dst)
	dst = e.t.splitter.appendWords(dst, piece, e.t.model, &e.scratch)
	if len(piece) < keySize {
		bucket[1] = e.cache.newEntry(k, dst[from:])
	}
	return dst
}

func (c *cache) newEntry(k key, ids []int32) entry {
	added := entry{key: k, count: int32(len(ids))}
	if len(ids) <= inline {
		copy(added.ids[:], ids)
		return added
	}
	if len(c.overflow)+len(ids) > maxOverflow {
		clear(c.buckets[:])
		c.overflow = c.overflow[:0]
	}
	added.ids[0], c.overflow = int32(len(c.overflow)), append(c.overflow, ids...)
	return added
}
