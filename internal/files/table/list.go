package table

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/label"
)

var closers = map[byte]byte{'[': ']', '(': ')', '{': '}'}

// IsList reports whether a cell is a list in brackets.
func IsList(cell string) bool {
	_, isList := listContent(strings.TrimSpace(cell))
	return isList
}

// listContent is what stands between the brackets of a list, or else the whole cell.
func listContent(cell string) (content string, isList bool) {
	if cell == "set()" || cell == "frozenset()" {
		return "", true
	}
	if name, inner, _ := strings.Cut(cell, "("); slices.Contains([]string{"tensor", "array", "frozenset"}, name) {
		if end := strings.LastIndexAny(inner, "]}"); end > 0 && strings.HasSuffix(inner, ")") {
			cell = inner[:end+1] // without a dtype or a device
		}
	}
	if len(cell) < 2 || closers[cell[0]] == 0 || closers[cell[0]] != cell[len(cell)-1] {
		return cell, false
	}
	content = cell[1 : len(cell)-1]
	isBatchOfOne := strings.HasPrefix(content, "[") && strings.IndexByte(content, ']') == len(content)-1
	if isBatchOfOne {
		content = content[1 : len(content)-1]
	}
	return content, true
}

// List splits a cell into its items. It reads lists as JSON, Python, NumPy and PyTorch
// print them, and items joined by commas, semicolons or bars. Spaces separate only
// numbers, booleans and quoted items, since a class's name may have several words.
// A dictionary gives its keys and values in turn.
func List(cell string) (items []string, err error) {
	rest, _ := listContent(strings.TrimSpace(cell))
	for {
		if rest = strings.TrimLeft(rest, ",;|，； \t\r\n"); rest == "" {
			break
		}
		var isWrapped bool
		rest, isWrapped = cutScalarType(rest)
		if rest[0] == '"' || rest[0] == '\'' {
			item, after, ok := cutQuoted(rest)
			if !ok {
				return nil, openList.Err([]string{cell})
			}
			if isWrapped {
				after = strings.TrimPrefix(after, ")")
			}
			items, rest = append(items, item), strings.TrimPrefix(after, ":")
			continue
		}
		end := strings.IndexAny(rest, ",;|，；")
		if end < 0 {
			end = len(rest)
		}
		items, rest = appendBare(items, strings.TrimSpace(rest[:end]), isWrapped), rest[end:]
	}
	if len(items) > 2 && slices.Contains(items, ellipsis) && areBare(items) {
		return nil, shortenedList.Err([]string{cell})
	}
	return items, nil
}

// ellipsis stands for the middle of a long array.
const ellipsis = "..."

// cutScalarType cuts the start off np.float32(0.5) or np.str_('a'), as NumPy 2 prints them inside Python's lists.
func cutScalarType(text string) (rest string, found bool) {
	if !strings.HasPrefix(text, "np.") && !strings.HasPrefix(text, "tensor(") {
		return text, false
	}
	end := strings.IndexAny(text, "(,;| ")
	if end < 0 || text[end] != '(' || end+1 == len(text) {
		return text, false
	}
	return text[end+1:], true
}

// appendBare appends the items of a text that has neither quotes nor separators.
func appendBare(items []string, text string, isWrapped bool) []string {
	switch {
	case isWrapped:
		return append(items, strings.TrimSuffix(text, ")"))
	case text == "np.True_" || text == "np.False_":
		return append(items, text[len("np."):len(text)-1])
	case strings.ContainsAny(text, " \t\n"):
		if fields := strings.Fields(text); areBare(fields) {
			return append(items, fields...)
		}
	}
	return append(items, text)
}

// areBare reports whether NumPy would print all these items without quotes.
func areBare(items []string) bool {
	return !slices.ContainsFunc(items, func(item string) bool {
		_, isNumber := label.Number(item)
		return !isNumber && item != "True" && item != "False" && item != ellipsis
	})
}

func cutQuoted(text string) (item, rest string, ok bool) {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			item = text[1:i]
			if strings.Contains(item, `\`) && json.Unmarshal([]byte(`"`+item+`"`), &item) != nil {
				item = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`).Replace(item)
			}
			return item, text[i+1:], true
		}
	}
	return "", "", false
}
