package linear

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/assay/assay/tokenize"
)

// The hashes in this file are part of the model format: changing one needs a new version.

const (
	golden  = 0x9e3779b97f4a7c15
	scatter = 0xd6e8feb86659fd93
)

func mix(h uint64) uint64 {
	high, low := bits.Mul64(h^golden, scatter)
	return high ^ low
}

func hashToken(token []byte) uint64 {
	h := uint64(len(token)) << 56
	for ; len(token) >= 8; token = token[8:] {
		h = mix(h ^ binary.LittleEndian.Uint64(token))
	}
	if cap(token) >= 8 { // one load in place of a loop whose length is hard to predict
		return mix(h ^ binary.LittleEndian.Uint64(token[:8])&(1<<(8*len(token))-1))
	}
	for i, c := range token {
		h ^= uint64(c) << (8 * i)
	}
	return mix(h)
}

// extend returns the hash of an n-gram with one more token. The empty n-gram's is 0.
func extend(ngram, token uint64) uint64 { return (bits.RotateLeft64(ngram, 23) ^ token) * golden }

// keyOf shortens an n-gram's hash to its key, which is never 0.
func keyOf(ngram uint64) uint32 { return uint32(ngram>>32) | 1 }

// An extractor finds the n-grams of one text after another, in memory that it reuses.
type extractor struct {
	buffer tokenize.Buffer
	tokens [][]byte
	hashes []uint64 // of tokens
	keys   []uint32
	seen   []uint32 // a set of keys, with open addressing
}

// extract returns the distinct keys of the n-grams of text, of up to longest
// tokens. They are valid until the next call.
func (e *extractor) extract(t *tokenize.Tokenizer, longest int, text string) []uint32 {
	e.tokens = t.SplitString(&e.buffer, text)
	e.hashes = resize(e.hashes, len(e.tokens))
	for i, token := range e.tokens {
		e.hashes[i] = hashToken(token)
	}
	keys := slices.Grow(e.keys[:0], longest*len(e.hashes))
	for i := range e.hashes {
		var ngram uint64
		for _, token := range e.hashes[i:min(i+longest, len(e.hashes))] {
			ngram = extend(ngram, token)
			keys = append(keys, keyOf(ngram))
		}
	}
	e.keys = e.distinct(keys)
	return e.keys
}

// distinct removes repeats from keys, in place.
func (e *extractor) distinct(keys []uint32) []uint32 {
	e.seen = resize(e.seen, 4<<bits.Len(uint(len(keys))))
	seen, mask, n := e.seen, uint32(len(e.seen)-1), 0
	clear(seen)
	for _, key := range keys {
		slot := key >> 1 & mask
		for min(seen[slot], seen[slot]^key) != 0 { // neither free nor this key, in one branch
			slot = (slot + 1) & mask
		}
		keys[n] = key
		n += int(^seen[slot] & 1)
		seen[slot] = key
	}
	return keys[:n]
}

// resize returns s with n elements of any value.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
