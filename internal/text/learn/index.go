package learn

import "math/bits"

// An index is a set of hash buckets that numbers its members in order. A key's
// bucket is its leading bits. The members are the features of a model.
type index struct {
	shift  uint8
	groups []group
	size   int
}

// A group is 32 buckets: which are members, and how many members come before.
type group struct{ members, before uint32 }

func newIndex(bucketBits int) *index {
	return &index{shift: uint8(32 - bucketBits), groups: make([]group, 1<<bucketBits/32)}
}

func (x *index) bucketBits() int { return 32 - int(x.shift) }

// add makes a member of a bucket. Call number after the last.
func (x *index) add(bucket uint32) { x.groups[bucket/32].members |= 1 << (bucket % 32) }

func (x *index) number() {
	x.size = 0
	for i := range x.groups {
		x.groups[i].before = uint32(x.size)
		x.size += bits.OnesCount32(x.groups[i].members)
	}
}

// buckets yields the members in order.
func (x *index) buckets(yield func(uint32) bool) {
	for i, g := range x.groups {
		for rest := g.members; rest != 0; rest &= rest - 1 {
			if !yield(uint32(32*i + bits.TrailingZeros32(rest))) {
				return
			}
		}
	}
}

// features replaces keys by the numbers of their buckets, in place, and drops
// those outside the set. It has no branch, so that its cache misses overlap.
func (x *index) features(keys []uint32) []uint32 {
	groups, shift, n := x.groups, x.shift%32, 0
	for _, key := range keys {
		bucket := key >> shift
		g := groups[bucket/32]
		keys[n] = g.before + uint32(bits.OnesCount32(g.members&(1<<(bucket%32)-1)))
		n += int(g.members >> (bucket % 32) & 1)
	}
	return keys[:n]
}
