// Package vector has the passes over every byte of a text: lower case, the edges
// of tokens, and decoding. Each does whole blocks with AVX2 where there is that,
// and the rest in Go.
package vector

//go:generate go run -C ../../assembly ./vector -out ../text/vector/blocks_amd64.s -stubs ../text/vector/blocks_amd64.go -pkg vector

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"

	fastutf8 "github.com/segmentio/asm/utf8"
)

// AppendLower appends the ASCII at the start of text in lower case, and returns the rest.
func AppendLower(dst, text []byte) (_, rest []byte) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	n, i := len(dst), 0
	dst = slices.Grow(dst, len(text))
	out := dst[n : n+len(text)]
	if accelerated && len(text) >= 32 {
		i = lowerBlocks(&out[0], text)
	}
	for ; i+8 <= len(text); i += 8 {
		w := binary.LittleEndian.Uint64(text[i : i+8])
		if w&highBits != 0 {
			break
		}
		// One sum reaches a byte's high bit from 'A' on, the other after 'Z'.
		binary.LittleEndian.PutUint64(out[i:i+8], w|(w+(0x80-'A')*ones)&^(w+(0x7f-'Z')*ones)&highBits>>2)
	}
	for ; i < len(text) && text[i] < utf8.RuneSelf; i++ {
		out[i] = text[i]
		if 'A' <= text[i] && text[i] <= 'Z' {
			out[i] += 'a' - 'A'
		}
	}
	return dst[:n+i], text[i:]
}

// A Set is some ASCII characters that separate tokens.
type Set struct {
	rows    [16]uint8  // by a character's low four bits: a bit for each value of its high four
	outside [256]uint8 // 1 for any other byte
	member  byte
}

// KerasSeparators are those of Keras's Tokenizer.
var KerasSeparators = newSet(" !\"#$%&()*+,-./:;<=>?@[\\]^_`{|}~\t\n")

func newSet(members string) *Set {
	s := &Set{member: members[0]}
	for c := range s.outside {
		s.outside[c] = 1
	}
	for _, c := range []byte(members) {
		s.rows[c&0xf] |= 1 << (c >> 4)
		s.outside[c] = 0
	}
	return s
}

// Has reports whether c is a separator.
func (s *Set) Has(c byte) bool { return s.outside[c] == 0 }

// AppendEdges appends where each token of text starts, and where it ends. text must be under 4 GiB.
func (s *Set) AppendEdges(edges []uint32, text []byte) []uint32 {
	const stretch, block = 4096, 64 // room is made for a stretch at a time
	whole := len(text) &^ (block - 1)
	var inside uint8
	for base := 0; base < whole; base += stretch {
		blocks := text[base:min(base+stretch, whole)]
		edges, inside = s.appendEdges(edges, blocks, base, inside), s.outside[blocks[len(blocks)-1]]
	}
	var last [block]byte
	for i := copy(last[:], text[whole:]); i < block; i++ {
		last[i] = s.member
	}
	return s.appendEdges(edges, last[:], whole, inside)
}

// appendEdges takes whole blocks. inside is 1 if a token goes on from before them.
func (s *Set) appendEdges(edges []uint32, blocks []byte, base int, inside uint8) []uint32 {
	const spill = 32
	n := len(edges)
	edges = slices.Grow(edges, len(blocks)+spill)[:n+len(blocks)+spill]
	if accelerated {
		return edges[:n+edgesOfBlocks(&edges[n], blocks, &s.rows, uint64(base), uint64(inside))]
	}
	for i, c := range blocks { // without a branch, which each token would mispredict
		edges[n] = uint32(base + i)
		n += int(s.outside[c] ^ inside)
		inside = s.outside[c]
	}
	return edges[:n]
}

// keepLanes has, for each set of eight 16-bit lanes, the shuffle that moves them to the front.
var keepLanes = func() (shuffles [256][16]byte) {
	for set := range shuffles {
		for n, rest := 0, uint(set); rest != 0; n, rest = n+2, rest&(rest-1) {
			lane := byte(bits.TrailingZeros(rest))
			shuffles[set][n], shuffles[set][n+1] = 2*lane, 2*lane+1
		}
	}
	return shuffles
}()

// AppendRunes appends the characters of text, as a conversion to []rune gives them.
func AppendRunes(runes []rune, text []byte) []rune {
	const block = 16
	n := len(runes)
	runes = slices.Grow(runes, len(text))[:n+len(text)]
	fast := accelerated && fastutf8.Valid(text)
	for i := 0; i < len(text); {
		if fast {
			written, read := runesOfBlocks(&runes[n], text[i:], &keepLanes)
			n, i = n+written, i+read
			for i < len(text) && !utf8.RuneStart(text[i]) {
				i++
			}
		}
		for end := min(i+block, len(text)); i < end; n++ {
			var size int
			runes[n], size = utf8.DecodeRune(text[i:])
			i += size
		}
	}
	return runes[:n]
}
