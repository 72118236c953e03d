package copies

import "math/bits"

// A sketch sorts a set's shingles into classes, and has a bit for the parity of
// each. Two sets differ in at least as many shingles as their sketches do in
// bits. Its length is a power of two, with at least two bits for a shingle.
type sketch []uint64

// sketchLength is generous up to a cache line, since two bits that cancel out cost a comparison of the sets.
func sketchLength(shingles int) int {
	return max(1<<bits.Len(uint(shingles/32)), min(1<<bits.Len(uint(shingles/8)), 8))
}

func sketchOf(shingles []uint64) sketch {
	s := make(sketch, sketchLength(len(shingles)))
	mask := uint64(len(s) - 1)
	for _, shingle := range shingles {
		s[shingle>>7&mask] ^= 1 << (shingle >> 1 & 63)
	}
	return s
}

// brief folds s into one word, which is a sketch too.
func (s sketch) brief() (word uint64) {
	for _, w := range s {
		word ^= w
	}
	return word
}

// distance counts the bits that differ, after folding the longer sketch onto the shorter.
func (s sketch) distance(other sketch) (differ int) {
	if len(other) == len(s) {
		for i, word := range s {
			differ += bits.OnesCount64(word ^ other[i])
		}
		return differ
	}
	if len(other) < len(s) {
		s, other = other, s
	}
	for i, word := range s {
		for ; i < len(other); i += len(s) {
			word ^= other[i]
		}
		differ += bits.OnesCount64(word)
	}
	return differ
}
