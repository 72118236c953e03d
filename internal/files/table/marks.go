package table

import (
	"encoding/binary"
	"math/bits"
)

//go:generate go run -C ../../assembly ./table -out ../files/table/vector_amd64.s

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080

	// flattenSlack is how many elements flatten may write past its result.
	flattenSlack = 12
)

// classifyPortable sets three marks for each whole 64 bytes of text, with a bit
// for each byte: its separators, its line feeds and its quotes.
func classifyPortable(marks []uint64, text []byte, separator byte) {
	for ; len(text) >= 64; text, marks = text[64:], marks[3:] {
		var separators, feeds, quotes uint64
		for i := 0; i < 64; i += 8 {
			word := binary.LittleEndian.Uint64(text[i:])
			separators = separators>>8 | zeroMarks(word^uint64(separator)*lowBits)
			feeds = feeds>>8 | zeroMarks(word^'\n'*lowBits)
			quotes = quotes>>8 | zeroMarks(word^'"'*lowBits)
		}
		marks[0], marks[1], marks[2] = separators, feeds, quotes
	}
}

// zeroMarks has, in its highest byte, a bit for each byte of word that is zero.
func zeroMarks(word uint64) uint64 {
	nonZero := word&^highBits + 0x7f*lowBits | word
	return (^nonZero & highBits) * 0x0002040810204081 & (0xff << 56)
}

// flattenPortable fills starts with one more than the index of each bit that is set in ends.
func flattenPortable(starts []uint32, ends []uint64) {
	n := 0
	for i, word := range ends {
		for ; word != 0; word &= word - 1 {
			starts[n] = uint32(64*i + 1 + bits.TrailingZeros64(word))
			n++
		}
	}
}
