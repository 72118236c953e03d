package tokenize

import (
	"bytes"
	"encoding/binary"
	"html"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Normalize returns text as it is just before splitting. The result is part
// of text or of buf, and is valid until the next use of buf.
func (t *Tokenizer) Normalize(buf *Buffer, text []byte) []byte {
	if t.config.StripHTML {
		buf.plain = appendWithoutHTML(buf.plain[:0], text)
		text = buf.plain
	}
	if t.config.NFKC && norm.NFKC.QuickSpan(text) < len(text) {
		buf.folded = norm.NFKC.Append(buf.folded[:0], text...)
		text = buf.folded
	}
	if t.config.Lower {
		buf.lower = toLower(buf.lower, text)
		text = buf.lower
	}
	if t.config.TrimEnd {
		text = bytes.TrimRightFunc(text, IsSpace)
	}
	return text
}

func (t *Tokenizer) normalizeAll(words []string) []string {
	var buf Buffer
	normal := make([]string, len(words))
	for i, word := range words {
		normal[i] = string(t.Normalize(&buf, []byte(word)))
	}
	return normal
}

// IsSpace reports whether r is white space as Python's str.isspace has it:
// Unicode's white space and the separators U+001C to U+001F.
func IsSpace(r rune) bool {
	return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f
}

// toLower returns text in lower case, in the memory of dst.
func toLower(dst, text []byte) []byte {
	dst = slices.Grow(dst[:0], len(text))
	for i := 0; i < len(text); {
		if text[i] < utf8.RuneSelf {
			n := lowerASCII(dst[len(dst):cap(dst)], text[i:])
			if dst, i = dst[:len(dst)+n], i+n; i == len(text) {
				break
			}
		}
		// U+3000 to U+9FFF, most of Chinese and Japanese, has no case.
		if c := text[i]; 0xe3 <= c && c <= 0xe9 && i+3 <= len(text) && text[i+1]&0xc0 == 0x80 && text[i+2]&0xc0 == 0x80 {
			dst = append(dst, c, text[i+1], text[i+2])
			i += 3
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		switch r {
		case 'Σ', 'İ': // the only two whose lower case is not a fixed code point
			return append(dst[:0], cases.Lower(language.Und).Bytes(text)...)
		case utf8.RuneError:
			dst = append(dst, text[i:i+size]...)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
		i += size
	}
	return dst
}

// lowerASCII converts the start of text, sixteen bytes at a time while they are
// all ASCII and fit, and returns how many it has converted.
func lowerASCII(dst, text []byte) (n int) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	// One sum reaches a byte's high bit from 'A' on, the other after 'Z'.
	lower := func(w uint64) uint64 { return w | (w+(0x80-'A')*ones)&^(w+(0x7f-'Z')*ones)&highBits>>2 }
	for end := min(len(dst), len(text)); n+16 <= end; n += 16 {
		from, to := (*[16]byte)(text[n:]), (*[16]byte)(dst[n:])
		a, b := binary.LittleEndian.Uint64(from[:]), binary.LittleEndian.Uint64(from[8:])
		if (a|b)&highBits != 0 {
			break
		}
		binary.LittleEndian.PutUint64(to[:], lower(a))
		binary.LittleEndian.PutUint64(to[8:], lower(b))
	}
	return n
}

// appendWithoutHTML appends the text of an HTML fragment to dst. Unlike a
// browser it keeps a "<" that is never closed: posts say "x<y" and "<3".
func appendWithoutHTML(dst, text []byte) []byte {
	closers := [...]struct {
		open, close string
		absent      bool // remembered so that hostile text stays linear
	}{{open: "<!--", close: "-->"}, {open: "<script", close: "</script>"}, {open: "<style", close: "</style>"}}
	for {
		start := bytes.IndexByte(text, '<')
		if start < 0 {
			break
		}
		dst, text = append(dst, text[:start]...), text[start:]
		size := tagSize(text)
		for i := range closers {
			if c := &closers[i]; !c.absent && bytes.HasPrefix(text, []byte(c.open)) {
				end := bytes.Index(text, []byte(c.close))
				if c.absent = end < 0; !c.absent {
					size = end + len(c.close)
				}
			}
		}
		if size == 0 {
			dst, text = append(dst, '<'), text[1:]
		} else {
			dst, text = append(dst, ' '), text[size:]
		}
	}
	dst = append(dst, text...)
	if bytes.IndexByte(dst, '&') >= 0 {
		dst = append(dst[:0], html.UnescapeString(string(dst))...)
	}
	return dst
}

// tagSize returns the length of the tag at the start of text, or 0.
func tagSize(text []byte) int {
	if len(text) < 3 {
		return 0
	}
	if c := text[1]; c != '/' && c != '!' && (c|0x20 < 'a' || c|0x20 > 'z') {
		return 0
	}
	if end := bytes.IndexAny(text[1:], "<>") + 1; text[end] == '>' {
		return end + 1
	}
	return 0
}
