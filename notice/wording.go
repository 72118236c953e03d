package notice

import (
	"iter"
	"slices"
	"strings"
)

// A piece of a wording is literal text, or the inside of a field.
type piece struct {
	text    string
	isField bool
}

func pieces(wording string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for wording != "" {
			var p piece
			switch brace := strings.IndexByte(wording, '{'); {
			case brace < 0:
				p.text, wording = wording, ""
			case brace > 0:
				p.text, wording = wording[:brace], wording[brace:]
			case strings.HasPrefix(wording, "{{"):
				p.text, wording = "{", wording[2:]
			default:
				p.isField = true
				p.text, wording, _ = strings.Cut(wording[1:], "}")
			}
			if !yield(p) {
				return
			}
		}
	}
}

// argumentNames lists a wording's arguments in the order of their first use.
func argumentNames(wording string) (names []string) {
	add := func(name string) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for p := range pieces(wording) {
		option, isOption := strings.CutPrefix(p.text, "--")
		switch {
		case !p.isField || strings.HasPrefix(p.text, "@"):
		case isOption:
			for _, word := range strings.SplitN(option, " ", 2) {
				if name, isArgument := strings.CutPrefix(word, "$"); isArgument {
					add(name)
				}
			}
		default:
			name, _ := splitField(p.text)
			add(name)
		}
	}
	return names
}

// splitField parts an argument's name from its style, which starts with : or #.
func splitField(field string) (name, style string) {
	if at := strings.IndexAny(field, ":#"); at >= 0 {
		return field[:at], field[at:]
	}
	return field, ""
}
