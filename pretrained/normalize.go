package pretrained

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A normalizer rewrites text before it is split.
type normalizer interface {
	appendNormal(dst, text []byte) []byte
	// growth is the most bytes that one byte can become.
	growth() int
}

// normalize returns text itself, or its normal form in one of the buffers.
func normalize(normalizers []normalizer, buffers *[2][]byte, text []byte) []byte {
	for i, n := range normalizers {
		buffers[i%2] = withSlack(n.appendNormal(buffers[i%2][:0], text))
		text = buffers[i%2]
	}
	return text
}

const ones, highBits = 0x0101010101010101, 0x8080808080808080

// printable reports whether all eight bytes are from space to tilde.
func printable(w uint64) bool { return (w|(w+ones)|(w-' '*ones))&highBits == 0 }

// appendPrintable appends the printable ASCII at the start of text, perhaps in lower case.
func appendPrintable(dst, text []byte, lower bool) (_, rest []byte) {
	var caseBits uint64
	if lower {
		caseBits = highBits
	}
	n, i := len(dst), 0
	dst = slices.Grow(dst, len(text))
	out := dst[n : n+len(text)]
	for ; i+8 <= len(text); i += 8 {
		w := binary.LittleEndian.Uint64(text[i : i+8])
		if !printable(w) {
			break
		}
		// One sum reaches a byte's high bit from 'A' on, the other after 'Z'.
		binary.LittleEndian.PutUint64(out[i:i+8], w|(w+(0x80-'A')*ones)&^(w+(0x7f-'Z')*ones)&caseBits>>2)
	}
	for ; i < len(text) && ' ' <= text[i] && text[i] <= '~'; i++ {
		out[i] = text[i]
		if lower && isASCIILetter(rune(text[i])) {
			out[i] |= 0x20
		}
	}
	return dst[:n+i], text[i:]
}

// bertNormalizer does each of its steps, in this order, if asked.
type bertNormalizer struct{ clean, spaceChinese, stripAccents, lower bool }

func (bertNormalizer) growth() int { return 3 }

// A mark is a combining character that waits to be put in canonical order.
type mark struct {
	rune
	class uint8
}

func (b bertNormalizer) appendNormal(dst, text []byte) []byte {
	var marks []mark
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if len(marks) == 0 && ' ' <= r && r <= '~' {
			dst, text = appendPrintable(dst, text, b.lower)
			continue
		}
		switch {
		case len(marks) == 0 && b.spaceChinese && isCommonHan(r):
			dst = append(dst, ' ', text[0], text[1], text[2], ' ')
		case b.clean && controls.has(r):
		case b.clean && unicode.IsSpace(r):
			dst, marks = b.appendRune(dst, marks, ' ')
		case b.spaceChinese && bertChinese.has(r):
			for _, r := range [...]rune{' ', r, ' '} {
				dst, marks = b.appendRune(dst, marks, r)
			}
		default:
			dst, marks = b.appendRune(dst, marks, r)
		}
		text = text[size:]
	}
	return b.appendMarks(dst, marks)
}

// appendRune strips and lowers r. Package norm decomposes it alone, since on a
// whole text it would apply a later Unicode and limit runs of marks to 30.
func (b bertNormalizer) appendRune(dst []byte, marks []mark, r rune) ([]byte, []mark) {
	if !b.stripAccents || !unstable.has(r) {
		return b.appendFinal(b.appendMarks(dst, marks), r), marks[:0]
	}
	for _, part := range norm.NFD.String(string(r)) {
		class := norm.NFD.PropertiesString(string(part)).CCC()
		if class == 0 {
			dst, marks = b.appendFinal(b.appendMarks(dst, marks), part), marks[:0]
		} else if !accents.has(part) {
			marks = append(marks, mark{part, class})
		}
	}
	return dst, marks
}

func (b bertNormalizer) appendMarks(dst []byte, marks []mark) []byte {
	if len(marks) > 1 {
		slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.class, b.class) })
	}
	for _, m := range marks {
		dst = b.appendFinal(dst, m.rune)
	}
	return dst
}

func (b bertNormalizer) appendFinal(dst []byte, r rune) []byte {
	switch {
	case b.stripAccents && accents.has(r):
		return dst
	case b.lower:
		return appendLower(dst, r)
	}
	return utf8.AppendRune(dst, r)
}

// strip removes white space at the ends of a text.
type strip struct{ left, right bool }

func (strip) growth() int { return 1 }

func (s strip) appendNormal(dst, text []byte) []byte {
	if s.left {
		text = bytes.TrimLeftFunc(text, unicode.IsSpace)
	}
	if s.right {
		text = bytes.TrimRightFunc(text, unicode.IsSpace)
	}
	return append(dst, text...)
}

// spaceRuns is the one regular expression that a replace stage may have.
const spaceRuns = " {2,}"

// replace puts content in the place of old, and of the spaces after it if it stands for spaceRuns.
type replace struct {
	old, content []byte
	moreSpaces   bool
}

func (r replace) growth() int { return max(1, (len(r.content)+len(r.old)-1)/len(r.old)) }

func (r replace) appendNormal(dst, text []byte) []byte {
	for {
		before, after, found := bytes.Cut(text, r.old)
		dst = append(dst, before...)
		if !found {
			return dst
		}
		dst, text = append(dst, r.content...), after
		if r.moreSpaces {
			text = bytes.TrimLeft(text, " ")
		}
	}
}
