// Package layout shows users' text safely and aligned: in a terminal, in
// Markdown and in a spreadsheet.
package layout

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/assay/assay/internal/text/label"
)

// A fixed condition keeps output the same in every locale.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of terminal cells that s takes.
func Width(s string) int {
	if isPlain(s) {
		return len(s)
	}
	return widths.StringWidth(s)
}

// isPlain reports whether s is all printable ASCII.
func isPlain(s string) bool {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}

// Shorten cuts s to at most width cells, ending it with an ellipsis if it must.
func Shorten(s string, width int) string { return widths.Truncate(s, width, "…") }

// PadLeft right-aligns s in width cells.
func PadLeft(s string, width int) string { return strings.Repeat(" ", max(0, width-Width(s))) + s }

// PadRight left-aligns s in width cells.
func PadRight(s string, width int) string { return widths.FillRight(s, width) }

// Escape spells out, as Go would, whatever could drive a terminal: control
// characters (line breaks too), direction overrides and invalid bytes.
func Escape(s string) string {
	if isPlain(s) || utf8.ValidString(s) && !strings.ContainsFunc(s, drivesTerminal) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if drivesTerminal(r) || r == utf8.RuneError && size == 1 {
			quoted := strconv.QuoteToASCII(s[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(s[:size])
		}
		s = s[size:]
	}
	return b.String()
}

func drivesTerminal(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2000 && unicode.Is(unicode.Bidi_Control, r)
}

// SpreadsheetText puts an apostrophe before a cell that a spreadsheet would
// run as a formula. Numbers are left alone.
func SpreadsheetText(cell string) string {
	if looksLikeFormula(cell) {
		return "'" + cell
	}
	return cell
}

// FromSpreadsheetText undoes SpreadsheetText exactly.
func FromSpreadsheetText(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok && looksLikeFormula(rest) {
		return rest
	}
	return cell
}

// looksLikeFormula sees through apostrophes, so that '=a gains one too and is
// not taken for the guarded form of =a.
func looksLikeFormula(cell string) bool {
	bare := strings.TrimLeft(cell, "'")
	if bare == "" || !strings.ContainsRune("=+-@\t\r", rune(bare[0])) {
		return false
	}
	_, isNumber := label.Number(bare)
	return !isNumber
}
