package pretrained

import (
	"slices"
	"unicode/utf8"
)

// A runeSet lists, in order, the code points at which membership starts and stops.
type runeSet []rune

func (s runeSet) has(r rune) bool {
	edges, _ := slices.BinarySearch(s, r+1)
	return edges%2 == 1
}

// A caseRun is the capitals from first to last, a step apart, whose lower case is delta further on.
type caseRun struct{ first, last, step, delta rune }

// appendLower goes by the character alone, as the tokenizers package does: Σ is never ς.
func appendLower(dst []byte, r rune) []byte {
	if r == 'İ' {
		return append(dst, "i\u0307"...)
	}
	i, _ := slices.BinarySearchFunc(capitals, r, func(run caseRun, r rune) int { return int(run.last - r) })
	if i < len(capitals) && capitals[i].first <= r && (r-capitals[i].first)%capitals[i].step == 0 {
		r += capitals[i].delta
	}
	return utf8.AppendRune(dst, r)
}

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// isCommonHan reports whether r is in the block that has nearly all of Chinese text.
func isCommonHan(r rune) bool { return 0x4e00 <= r && r <= 0x9fff }

// bertChinese is what BERT puts spaces around.
var bertChinese = runeSet{
	0x3400, 0x4dc0, 0x4e00, 0xa000, 0xf900, 0xfb00, 0x20000, 0x2a6e0, 0x2a700, 0x2b820, 0x2b920, 0x2ceb0, 0x2f800, 0x2fa20,
}
