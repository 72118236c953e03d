package pretrained

import (
	"slices"
	"strconv"

	"github.com/assay/assay/batch"
)

// A template is the special tokens around a text, or around and between two.
type template struct {
	before, between, after []int32
	// typed says that a second text has token type 1, as has all that follows the first typeAt ids of between.
	typed  bool
	typeAt int
}

func (p *template) size() int { return len(p.before) + len(p.between) + len(p.after) }

// SpecialTokens returns how many ids the model adds to a text, and to a pair.
func (t *Tokenizer) SpecialTokens() (single, pair int) { return t.single.size(), t.pair.size() }

func (p *template) appendRow(dst, first, second []int32, shape batch.Shape) ([]int32, Row) {
	from, row := len(dst), Row{Length: p.size() + len(first) + len(second)}
	keepFirst, keepSecond := len(first), len(second)
	if shape.Length > 0 && row.Length > shape.Length {
		keepFirst, keepSecond = share(max(shape.Length-p.size(), 0), len(first), len(second))
	}
	dst = appendCut(append(dst, p.before...), first, keepFirst, shape.Truncate)
	row.FirstType = len(dst) - from + p.typeAt
	dst = appendCut(append(dst, p.between...), second, keepSecond, shape.Truncate)
	dst = append(dst, p.after...)
	if !p.typed {
		row.FirstType = len(dst) - from
	}
	return dst, row
}

// share divides room between two texts that do not fit. The shorter stays whole
// if it takes at most half, and an odd place goes to the longer, or else the second.
func share(room, first, second int) (int, int) {
	shorter := min(first, second, room/2)
	if first > second {
		return room - shorter, shorter
	}
	return shorter, room - shorter
}

func appendCut(dst, ids []int32, keep int, end batch.End) []int32 {
	if keep == 0 {
		return dst
	}
	return batch.Shape{Length: keep, Truncate: end}.Append(dst, ids)
}

// A templateItem is a text, "A" or "B", or else special tokens.
type templateItem struct {
	Text string  `json:"seq"`
	IDs  []int32 `json:"ids"`
	Type int     `json:"type_id"`

	// Version 1.0 of the format nests an item, and names its tokens.
	Sequence     *namedItem `json:"Sequence"`
	SpecialToken *namedItem `json:"SpecialToken"`
}

type namedItem struct {
	Name string `json:"id"`
	Type int    `json:"type_id"`
}

type templateStage struct {
	typed
	Single []templateItem `json:"single"`
	Pair   []templateItem `json:"pair"`
	Named  map[string]struct {
		Name   string   `json:"id"`
		IDs    []int32  `json:"ids"`
		Tokens []string `json:"tokens"`
	} `json:"special_tokens"`
}

// template takes items that have the texts in order, and whose token type goes from 0 to 1 only between two texts.
func (s *templateStage) template(items []templateItem, texts ...string) (p template, err error) {
	const mostTokens = 64
	var seen []string
	var runs [3][]int32 // before each text, and after the last
	for _, item := range items {
		if item.Sequence != nil {
			item.Text, item.Type = item.Sequence.Name, item.Sequence.Type
		} else if item.SpecialToken != nil {
			item.IDs, item.Type = s.Named[item.SpecialToken.Name].IDs, item.SpecialToken.Type
		}
		inBetween := len(texts) == 2 && len(seen) == 1
		if item.Type == 1 && inBetween && !p.typed {
			p.typed, p.typeAt = true, len(runs[1])
		}
		switch {
		case p.typed && item.Type != 1, !p.typed && item.Type != 0:
			return p, unsupportedSetting.Err("post_processor", "type_id", strconv.Itoa(item.Type))
		case item.Text != "" && len(seen) < len(texts):
			seen = append(seen, item.Text)
		case item.Text != "" || len(item.IDs) == 0 || len(runs[len(seen)])+len(item.IDs) > mostTokens:
			return p, badValue.Err("post_processor")
		default:
			runs[len(seen)] = append(runs[len(seen)], item.IDs...)
		}
	}
	if !slices.Equal(seen, texts) {
		return p, unsupportedSetting.Err("post_processor", "Sequence", seen)
	}
	p.before, p.after = runs[0], runs[len(texts)]
	if len(texts) == 2 {
		p.between = runs[1]
	}
	return p, nil
}
