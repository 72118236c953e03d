package table

import (
	"strings"

	"github.com/assay/assay/internal/text/label"
)

// Scored reads a list of objects that each have a label and a score, as JSON,
// Python and NumPy print it. Other members are passed over, unless they nest.
func Scored(cell string) (labels []string, scores []float64, ok bool) {
	const between = ", \t\r\n"
	rest := strings.TrimSpace(cell)
	if !strings.HasPrefix(rest, "[") {
		return nil, nil, false
	}
	for len(rest) >= 2 && rest[0] == '[' && rest[len(rest)-1] == ']' { // a pipeline wraps one text's list in another
		rest = strings.TrimSpace(rest[1 : len(rest)-1])
	}
	for rest != "" {
		if rest, ok = strings.CutPrefix(rest, "{"); !ok {
			return nil, nil, false
		}
		var class, score string
		for rest = strings.TrimLeft(rest, between); !strings.HasPrefix(rest, "}"); rest = strings.TrimLeft(rest, between) {
			var key, value string
			if key, value, rest, ok = cutMember(rest); !ok {
				return nil, nil, false
			}
			switch key {
			case "label":
				class = value
			case "score":
				score = value
			}
		}
		v, isNumber := label.Number(score)
		if class == "" || !isNumber {
			return nil, nil, false
		}
		labels, scores, rest = append(labels, class), append(scores, v), strings.TrimLeft(rest[1:], between)
	}
	return labels, scores, true
}

// cutMember reads a quoted key, a colon and a value that is not a container. A null is empty.
func cutMember(text string) (key, value, rest string, ok bool) {
	isQuoted := func(text string) bool { return text != "" && (text[0] == '"' || text[0] == '\'') }
	if !isQuoted(text) {
		return "", "", "", false
	}
	key, rest, _ = cutQuoted(text)
	rest, ok = strings.CutPrefix(strings.TrimSpace(rest), ":")
	rest = strings.TrimSpace(rest)
	if ok && isQuoted(rest) {
		value, rest, ok = cutQuoted(rest)
		return key, value, rest, ok
	}
	end := strings.IndexAny(rest, ",}[{")
	if !ok || end < 0 || rest[end] == '[' || rest[end] == '{' {
		return "", "", "", false
	}
	value = unwrapScalar(strings.TrimSpace(rest[:end]))
	if value == "null" || value == "None" {
		value = ""
	}
	return key, value, rest[end:], true
}

func unwrapScalar(item string) string {
	if value, isWrapped := cutScalarType(item); isWrapped {
		return strings.Trim(strings.TrimSuffix(value, ")"), `'"`)
	}
	return item
}
