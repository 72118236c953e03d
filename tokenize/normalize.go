package tokenize

import (
	"bytes"
	"html"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/assay/assay/internal/text/vector"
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
	dst, rest := vector.AppendLower(dst[:0], text)
	for len(rest) > 0 {
		r, size := utf8.DecodeRune(rest)
		switch {
		case r < utf8.RuneSelf:
			dst, rest = vector.AppendLower(dst, rest)
			continue
		case 0x3000 <= r && r <= 0x9fff: // most of Chinese and Japanese, which has no case
			dst = append(dst, rest[0], rest[1], rest[2])
		case r == 'Σ' || r == 'İ': // the only two whose lower case is not a fixed code point
			return append(dst[:0], cases.Lower(language.Und).Bytes(text)...)
		case r == utf8.RuneError:
			dst = append(dst, rest[:size]...)
		default:
			dst = utf8.AppendRune(dst, unicode.ToLower(r))
		}
		rest = rest[size:]
	}
	return dst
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
				c.absent = end < 0
				if !c.absent {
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
