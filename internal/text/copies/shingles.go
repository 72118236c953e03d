package copies

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/words"
)

// A shingler makes the sets of one text after another, in memory that it reuses.
type shingler struct {
	tokens []words.Token
	seen   set
}

// appendSet appends the distinct hashes of each three consecutive tokens. A shorter
// text has one hash, and a blank one none. Without any token, only the same symbols are a copy.
func (s *shingler) appendSet(shingles []uint64, text string) []uint64 {
	s.tokens = words.Append(s.tokens[:0], text)
	if len(s.tokens) < 3 {
		return appendShort(shingles, s.tokens, strings.TrimSpace(text))
	}
	s.seen.reset(len(s.tokens))
	first, second := s.tokens[0].Hash, s.tokens[1].Hash
	for _, third := range s.tokens[2:] {
		shingle := words.Mix(bits.RotateLeft64(first, 42)^bits.RotateLeft64(second, 21)^third.Hash) | 1
		if s.seen.add(shingle) {
			shingles = append(shingles, shingle)
		}
		first, second = second, third.Hash
	}
	return shingles
}

func appendShort(shingles []uint64, tokens []words.Token, text string) []uint64 {
	if text == "" {
		return shingles
	}
	var hash uint64
	for _, token := range tokens {
		hash = words.Mix(hash ^ token.Hash)
	}
	if len(tokens) == 0 {
		for _, c := range []byte(text) {
			hash = words.Mix(hash ^ uint64(c))
		}
	}
	return append(shingles, hash|1)
}

// A set holds hashes, none of which is 0, by open addressing.
type set []uint64

func (s *set) reset(room int) {
	slots := 4 << bits.Len(uint(room))
	if room > 1<<16 { // where memory counts for more than collisions
		slots /= 2
	}
	*s = slices.Grow((*s)[:0], slots)[:slots]
	clear(*s)
}

// slot is where hash is, or would go.
func (s set) slot(hash uint64) *uint64 {
	mask := uint64(len(s) - 1)
	at := hash >> 1 & mask
	for min(s[at], s[at]^hash) != 0 { // neither free nor this hash, in one branch
		at = (at + 1) & mask
	}
	return &s[at]
}

// add reports whether hash is new.
func (s set) add(hash uint64) bool {
	slot := s.slot(hash)
	free := *slot == 0
	*slot = hash
	return free
}
