package metrics

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// blockRows is how many rows' ids are worked on at once, to stay in the fastest cache.
const blockRows = 1024

// An index numbers labels from 0, in the order of their first appearance.
type index[L Label] struct {
	labels []L
	ids    map[L]int32

	// In front of the map, for batches: small integers index an array, and short
	// strings hash to a slot. Both hold an id plus one, or zero for a miss.
	small []int32
	slots []slot
}

const (
	smallLabels = 1 << 16
	maxSlots    = 1 << 14
)

// A slot holds a string of up to 16 bytes, which its length and its ends identify.
type slot struct {
	head, tail uint64
	length, id int32
}

// newIndex numbers labels, and refuses one that is given twice.
func newIndex[L Label](labels []L) (index[L], error) {
	var x index[L]
	for i, label := range labels {
		if int(x.id(label)) != i {
			return index[L]{}, fmt.Errorf("the label %s is listed twice", show(label))
		}
	}
	return x, nil
}

// id returns the number of a label, and gives it one if it is new.
func (x *index[L]) id(label L) int32 {
	id, ok := x.ids[label]
	if !ok {
		if x.ids == nil {
			x.ids = map[L]int32{}
		}
		if isString[L]() { // it may be part of a large buffer
			label = fromText[L](strings.Clone(text(label)))
		}
		id = int32(len(x.labels))
		x.ids[label] = id
		x.labels = append(x.labels, label)
	}
	return id
}

// order returns the ids in the order of their labels.
func (x *index[L]) order() []int32 {
	ids := make([]int32, len(x.labels))
	for i := range ids {
		ids[i] = int32(i)
	}
	compare := comparer[L]()
	slices.SortFunc(ids, func(a, b int32) int { return compare(x.labels[a], x.labels[b]) })
	return ids
}

// encode writes the ids of labels to the start of dst, and returns that part.
func (x *index[L]) encode(dst []int32, labels []L) []int32 {
	dst = dst[:len(labels)]
	if isString[L]() {
		x.encodeStrings(dst, labels)
		return dst
	}
	small := x.small
	for i, label := range labels {
		w := word(label)
		if w < uint64(len(small)) && small[w] != 0 {
			dst[i] = small[w] - 1
			continue
		}
		dst[i] = x.id(label)
		if w < smallLabels {
			x.small = extend(x.small, int(w)+1)
			small = x.small
			small[w] = dst[i] + 1
		}
	}
	return dst
}

func (x *index[L]) encodeStrings(dst []int32, labels []L) {
	if want := min(max(32*len(x.labels), 512), maxSlots); len(x.slots) < want {
		x.slots = make([]slot, 1<<bits.Len(uint(want-1)))
	}
	slots, mask := x.slots, uint64(len(x.slots)-1)
	for i, label := range labels {
		var head, tail uint64
		s := text(label)
		switch n := len(s); {
		case n > 16:
			dst[i] = x.id(label)
			continue
		case n > 8:
			head, tail = load64(s), load64(s[n-8:])
		case n >= 4:
			head, tail = load32(s), load32(s[n-4:])
		case n > 0:
			head, tail = uint64(s[0])|uint64(s[n/2])<<8, uint64(s[n-1])
		}
		at := (head*0x9e3779b97f4a7c15 + tail*0xc2b2ae3d27d4eb4f) >> 50 & mask
		e := &slots[at]
		if e.head != head || e.tail != tail || e.length != int32(len(s)) || e.id == 0 {
			if e.id != 0 { // taken by another label: use its neighbour
				e = &slots[at^1]
			}
			if e.head != head || e.tail != tail || e.length != int32(len(s)) || e.id == 0 {
				*e = slot{head, tail, int32(len(s)), x.id(label) + 1}
			}
		}
		dst[i] = e.id - 1
	}
}

func load32(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// extend lengthens s to at least n, with zeros.
func extend[E any](s []E, n int) []E {
	if n <= len(s) {
		return s
	}
	return append(s, make([]E, n-len(s))...)
}

// coveredBy reports whether labels has every label of the index.
func (x *index[L]) coveredBy(labels []L) bool {
	seen := make([]bool, len(x.labels))
	for _, label := range labels {
		if id, ok := x.ids[label]; ok {
			seen[id] = true
		}
	}
	return !slices.Contains(seen, false)
}
