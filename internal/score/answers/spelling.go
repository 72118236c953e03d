package answers

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold removes differences of width and case.
func fold(text string) string { return strings.TrimSpace(strings.ToLower(norm.NFKC.String(text))) }

// bareKey is folded text without the quotes, Markdown and punctuation around it,
// and with one space for whatever joins its words. Signs stay, as in -1, C++ and C#.
func bareKey(folded string) string {
	for previous := ""; previous != folded; {
		previous = folded
		folded = strings.TrimLeftFunc(folded, func(r rune) bool { return isDecoration(r) && r != '.' && r != '!' || r == '#' })
		folded = strings.TrimRightFunc(folded, isDecoration)
		folded = strings.TrimPrefix(strings.TrimPrefix(folded, "- "), "> ")
	}
	var key strings.Builder
	isApart := false
	for i, r := range strings.ReplaceAll(folded, `\_`, "_") {
		joinsWords := unicode.IsSpace(r) || r == '_' || r == '*' || r == '-' && i > 0 && i < len(folded)-1
		if !joinsWords && isApart {
			key.WriteByte(' ')
		}
		if !joinsWords {
			key.WriteRune(r)
		}
		isApart = joinsWords
	}
	return key.String()
}

func isDecoration(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\"'`*_.,;:!?。、•$😀😊🙂😞😠👍👎\ufe0f", r) ||
		unicode.In(r, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf, unicode.Cf)
}

// words returns each Han character, and each run of other letters and digits.
func words(folded string) (all []string) {
	isApart := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	for field := range strings.FieldsFuncSeq(folded, isApart) {
		start := 0
		for i, r := range field {
			if !unicode.Is(unicode.Han, r) {
				continue
			}
			if start < i {
				all = append(all, field[start:i])
			}
			all, start = append(all, string(r)), i+len(string(r))
		}
		if start < len(field) {
			all = append(all, field[start:])
		}
	}
	return all
}
