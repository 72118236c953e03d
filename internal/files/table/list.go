package table

import (
	"encoding/json"
	"strings"

	"github.com/assay/assay/internal/text/label"
)

var closers = map[byte]byte{'[': ']', '(': ')', '{': '}'}

// IsList reports whether a cell is a list in brackets.
func IsList(cell string) bool {
	cell = strings.TrimSpace(cell)
	return cell == "set()" || len(cell) >= 2 && closers[cell[0]] != 0 && closers[cell[0]] == cell[len(cell)-1]
}

// List splits a cell into its items. It reads lists as JSON, Python and NumPy
// print them, and items joined by commas, semicolons or bars. Spaces separate
// only numbers and quoted items, since a class's name may have several words.
func List(cell string) ([]string, error) {
	rest := strings.TrimSpace(cell)
	if rest == "set()" { // Python's empty one
		return nil, nil
	} else if IsList(rest) {
		rest = rest[1 : len(rest)-1]
	}
	var items []string
	for {
		if rest = strings.TrimLeft(rest, ",;|，； \t\r\n"); rest == "" {
			return items, nil
		}
		if rest[0] == '"' || rest[0] == '\'' {
			item, after, ok := cutQuoted(rest)
			if !ok {
				return nil, openList.Err([]string{cell})
			}
			items, rest = append(items, item), after
			continue
		}
		end := strings.IndexAny(rest, ",;|，；")
		if end < 0 {
			end = len(rest)
		}
		item := strings.TrimSpace(rest[:end])
		if strings.ContainsAny(item, " \t\n") && label.AllNumbers(strings.Fields(item)) {
			items = append(items, strings.Fields(item)...)
		} else {
			items = append(items, unwrapScalar(item))
		}
		rest = rest[end:]
	}
}

// unwrapScalar turns np.float32(0.5) and np.str_('a'), which NumPy 2 prints
// inside Python lists, into their values.
func unwrapScalar(item string) string {
	if _, value, ok := strings.Cut(item, "("); ok && strings.HasPrefix(item, "np.") && strings.HasSuffix(value, ")") {
		return strings.Trim(value[:len(value)-1], `'"`)
	}
	return item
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
