package learn

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/assay/assay/tokenize"
)

// Everything in this file is part of the model format: a change needs a new version.

// A Recipe says which n-grams a text gives.
type Recipe string

const (
	// Long suits documents, and is the recipe of every model of format version 1.
	Long Recipe = "long"
	// Short suits a sentence or two, which have too few words to go by those alone.
	Short Recipe = "short"
)

const (
	stemBytes  = 4
	edgeTokens = 24  // in the head of a text and in its tail, or half of a short text
	edgeLength = 0.4 // of the edges' part, where that of the whole text is 1
)

// Arbitrary odd numbers. The salts keep apart features of the same tokens.
const (
	golden  = 0x9e3779b97f4a7c15
	scatter = 0xd6e8feb86659fd93

	boundary = 0x5851f42d4c957f2d // the token before a text and after it
	stemSalt = 0x14057b7ef767814f
	skipSalt = 0x2545f4914f6cdd1d
	headSalt = 0x369dea0f31a53f85
	tailSalt = 0x27bb2ee687b0b0fd
	pairSalt = 0x3c6ef372fe94f82b
	gramSalt = 0x510e527fade682d1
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

// extend returns the hash of an n-gram with one more token.
func extend(ngram, token uint64) uint64 { return (bits.RotateLeft64(ngram, 23) ^ token) * golden }

// isCharacter reports whether a token is one character from U+3000 to U+9FFF,
// as most of Chinese and Japanese is.
func isCharacter(token []byte) bool { return len(token) == 3 && token[0]-0xe3 <= 0xe9-0xe3 }

// A part is some of a text's features, which all have the same value.
type part struct {
	features []uint32 // keys, until an index has numbered them
	value    float32
}

// A bag is a text as a model sees it: its main n-grams, and others that count for less.
type bag [2]part

// An origin is the tokens, numbered from 1, that a key was made of.
type origin struct {
	first, last int
	skip        bool // the tokens between them are left out
}

// An extractor makes bags of one text after another, in memory that it reuses.
type extractor struct {
	buffer tokenize.Buffer
	tokens [][]byte
	hashes []uint64 // of the tokens, between two boundaries
	stems  []uint64 // likewise, of their first letters
	keys   []uint32
	seen   []uint32 // a set of keys, with open addressing
	// origins, unless it is nil, receives the origin of every key.
	origins map[uint32]origin
}

// extract returns the bag of text, which is valid until the next call.
func (e *extractor) extract(t *tokenize.Tokenizer, recipe Recipe, text string) bag {
	e.tokens = t.SplitString(&e.buffer, text)
	if len(e.tokens) == 0 {
		return bag{}
	}
	n := len(e.tokens)
	e.hashes = resize(e.hashes, n+2)
	e.hashes[0], e.hashes[n+1] = boundary, boundary
	for i, token := range e.tokens {
		e.hashes[i+1] = hashToken(token)
	}
	e.keys = e.keys[:0]
	if recipe == Short {
		return e.short()
	}
	return e.long()
}

// long puts the n-grams of the whole text in the first part, and those of the edges again
// in the second, since a title or a verdict stands there. Each has a fixed Euclidean length.
func (e *extractor) long() bag {
	n := len(e.tokens)
	e.addWhole()
	e.keys = e.distinct(e.keys)
	whole := len(e.keys)
	edge := min(edgeTokens, n/2)
	e.addEdge(headSalt, 1, edge)
	e.addEdge(tailSalt, n+1-edge, n)
	edges := e.distinct(e.keys[whole:])
	return bag{
		{e.keys[:whole], float32(1 / math.Sqrt(float64(whole)))},
		{edges, float32(edgeLength / math.Sqrt(float64(max(len(edges), 1))))},
	}
}

// add records an n-gram by its key, which is never 0.
func (e *extractor) add(hash uint64, from origin) {
	key := uint32(hash>>32) | 1
	e.keys = append(e.keys, key)
	if e.origins != nil {
		e.origins[key] = from
	}
}

// addWhole adds every token and pair. A word also gives its stem, the triple
// around it, and that triple without it. For Chinese characters these would
// double the work and gain nothing.
func (e *extractor) addWhole() {
	e.add(extend(boundary, e.hashes[1]), origin{first: 1, last: 1})
	for i, token := range e.tokens {
		before, here, after := e.hashes[i], e.hashes[i+1], e.hashes[i+2]
		pair := extend(here, after)
		e.add(here, origin{first: i + 1, last: i + 1})
		e.add(pair, origin{first: i + 1, last: i + 2})
		if isCharacter(token) {
			continue
		}
		e.add(extend(pair, before), origin{first: i, last: i + 2})
		e.add(extend(before^skipSalt, after), origin{i, i + 2, true})
		if len(token) >= stemBytes {
			e.add(mix(hashToken(token[:stemBytes])^stemSalt), origin{first: i + 1, last: i + 1})
		}
	}
}

// addEdge adds the tokens from first to last, with their pairs and triples.
func (e *extractor) addEdge(salt uint64, first, last int) {
	for i := first; i <= last; i++ {
		here := extend(salt, e.hashes[i])
		pair := extend(here, e.hashes[i+1])
		e.add(here, origin{first: i, last: i})
		e.add(pair, origin{first: i, last: i + 1})
		e.add(extend(pair, e.hashes[i-1]), origin{first: i - 1, last: i + 1})
	}
}

// distinct removes repeats from keys, in place.
func (e *extractor) distinct(keys []uint32) []uint32 {
	if len(keys) > 1<<22 { // slower, but the set would take eight times their memory
		slices.Sort(keys)
		return slices.Compact(keys)
	}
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
