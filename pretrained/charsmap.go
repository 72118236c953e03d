package pretrained

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A charsMap is SentencePiece's precompiled normalizer: a double-array trie from
// characters to places in a list of replacements, each of which ends in a zero.
type charsMap struct {
	units        []uint32
	replacements []byte
	longest      int
	keepsASCII   bool // no printable ASCII has a replacement
}

func newCharsMap(packed []byte) (*charsMap, error) {
	if len(packed) < 4 {
		return nil, badCharsMap.Err()
	}
	units, rest := int(binary.LittleEndian.Uint32(packed)/4), packed[4:]
	if units == 0 || units > len(rest)/4 || !utf8.Valid(rest[4*units:]) {
		return nil, badCharsMap.Err()
	}
	m := &charsMap{units: make([]uint32, units), replacements: rest[4*units:], longest: 1, keepsASCII: true}
	for i := range m.units {
		m.units[i] = binary.LittleEndian.Uint32(rest[4*i:])
	}
	for replacement := range bytes.SplitSeq(m.replacements, []byte{0}) {
		m.longest = max(m.longest, len(replacement))
	}
	for c := byte(' '); c <= '~'; c++ {
		_, replaced := m.find([]byte{c})
		m.keepsASCII = m.keepsASCII && !replaced
	}
	return m, nil
}

func (m *charsMap) growth() int { return m.longest }

// find returns the replacement of the shortest start of text that has one.
func (m *charsMap) find(text []byte) (replacement []byte, ok bool) {
	const labelBits, leafBit, valueBits = 1<<31 | 0xff, 1 << 8, 1<<31 - 1
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	size := uint32(len(m.units))
	node := offset(m.units[0])
	for _, c := range text {
		node ^= uint32(c)
		if c == 0 || node >= size || m.units[node]&labelBits != uint32(c) {
			break
		}
		unit := m.units[node]
		node ^= offset(unit)
		if unit&leafBit == 0 || node >= size {
			continue
		}
		place := int(m.units[node] & valueBits)
		if place >= len(m.replacements) || !utf8.RuneStart(m.replacements[place]) {
			break
		}
		replacement, _, _ = bytes.Cut(m.replacements[place:], []byte{0})
		return replacement, true
	}
	return nil, false
}

// appendNormal goes by grapheme clusters, as the tokenizers package does and
// SentencePiece does not: a short cluster is replaced whole if its start has a
// replacement, and any other a character at a time.
func (m *charsMap) appendNormal(dst, text []byte) []byte {
	const shortCluster = 5
	clusters := graphemes.FromBytes(nil)
	for len(text) > 0 {
		if m.keepsASCII && len(text) > 1 && ' ' <= text[0] && text[0] <= '~' {
			var rest []byte
			dst, rest = appendPrintable(dst, text, false)
			// The last of the run may be the start of a cluster.
			dst, text = dst[:len(dst)-1], text[len(text)-len(rest)-1:]
		}
		clusters.SetText(text)
		clusters.Next()
		cluster := text[:clusters.End()]
		text = text[len(cluster):]
		if len(cluster) <= shortCluster {
			if replacement, ok := m.find(cluster); ok {
				dst = append(dst, replacement...)
				continue
			}
		}
		dst = m.appendCharacters(dst, cluster)
	}
	return dst
}

func (m *charsMap) appendCharacters(dst, text []byte) []byte {
	for len(text) > 0 {
		_, size := utf8.DecodeRune(text)
		normal, ok := m.find(text[:size])
		if !ok {
			normal = text[:size]
		}
		dst, text = append(dst, normal...), text[size:]
	}
	return dst
}
