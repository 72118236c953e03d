package vocab

import (
	"slices"
	"strings"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/tokenize"
)

// The reserved tokens. A vocabulary that is read may spell them in lower case
// or in square brackets. Text that spells one of them is an unknown token.
const (
	Pad     = "<PAD>"    // fills a short row; every vocabulary has it
	Start   = "<START>"  // begins each row, if the vocabulary has it
	Unknown = "<UNK>"    // stands for a token that the vocabulary lacks
	Unused  = "<UNUSED>" // only takes up an id
)

// reservedSpellings is more than the tokens for which reservedName has an answer.
const reservedSpellings = 512

// reservedName returns the reserved token that token spells, or "".
func reservedName(token string) string {
	last := len(token) - 1
	if len(token) < len(Pad) || (token[0] != '<' || token[last] != '>') && (token[0] != '[' || token[last] != ']') {
		return ""
	}
	switch name := "<" + strings.ToUpper(token[1:last]) + ">"; name {
	case Pad, Start, Unknown, Unused:
		return name
	case "<OOV>":
		return Unknown
	}
	return ""
}

// Config says how a vocabulary is built and how it encodes. The zero value
// keeps every word, after [Pad] and [Unknown].
type Config struct {
	Tokenizer tokenize.Config `json:"tokenizer"`

	// Reserved lists the tokens that take the first ids. The default is [Pad],
	// and [Unknown] unless DropUnknown is set.
	Reserved []string `json:"reserved,omitempty"`
	// Size, unless 0, is the most ids there may be, the reserved ones included.
	Size int `json:"size,omitempty"`
	// MinCount leaves out the tokens that occur fewer times.
	MinCount int64 `json:"min_count,omitempty"`

	// DropUnknown leaves unknown tokens out of a row, in place of marking them.
	DropUnknown bool `json:"drop_unknown,omitempty"`
	// DropSpace leaves white-space tokens out of a row, though they have ids.
	DropSpace bool `json:"drop_space,omitempty"`
	// DropEmpty leaves out the rows whose text is blank. See [Config.Drops].
	DropEmpty bool `json:"drop_empty,omitempty"`
	// Shape is the length of the encoded rows. A vocabulary sets its Value to the id of [Pad].
	Shape batch.Shape `json:"shape"`

	// OneHot asks for labels as a column for each class, not as class numbers.
	OneHot bool `json:"one_hot,omitempty"`
	// Classes lists the classes by number. If it is empty, building fills it
	// with the labels seen, through [Config.OrderClasses].
	Classes []string `json:"classes,omitempty"`
	// ClassOrder is the customary order of a well-known corpus's classes.
	ClassOrder []string `json:"class_order,omitempty"`
}

// CNews returns the settings of the common THUCNews tutorials: 5,000
// characters, rows of 600 without unknown characters or white space, and
// one-hot labels for the ten channels.
func CNews() Config {
	return Config{
		Tokenizer:   tokenize.Config{Kind: tokenize.Chars, TrimEnd: true},
		Size:        5000,
		DropUnknown: true, DropSpace: true, DropEmpty: true,
		Shape:      batch.Shape{Length: 600, Pad: batch.Pre, Truncate: batch.Pre},
		OneHot:     true,
		ClassOrder: []string{"体育", "财经", "房产", "家居", "教育", "科技", "时尚", "时政", "游戏", "娱乐"},
	}
}

// IMDB returns the settings of Keras's IMDB tutorial: 10,000 ids, of which
// four are reserved, and rows of 256 that are padded at the end.
func IMDB() Config {
	return Config{
		Tokenizer:  tokenize.Config{Kind: tokenize.Keras, Lower: true},
		Reserved:   []string{Pad, Start, Unknown, Unused},
		Size:       10000,
		Shape:      batch.Shape{Length: 256, Pad: batch.Post, Truncate: batch.Pre},
		ClassOrder: []string{"neg", "pos"},
	}
}

// Drops reports whether a row with this text is left out.
func (c *Config) Drops(text string) bool { return c.DropEmpty && isBlank(text) }

func isBlank(text string) bool { return strings.TrimLeftFunc(text, tokenize.IsSpace) == "" }

// OrderClasses returns the classes of a corpus with these labels: all of
// ClassOrder, then the others by value or code point. Labels of which none is in
// ClassOrder are just sorted.
func (c *Config) OrderClasses(labels []string) []string {
	others := slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return slices.Contains(c.ClassOrder, l) })
	customary := len(others) < len(labels) || len(labels) == 0
	label.Sort(others)
	others = slices.Compact(others)
	if customary {
		return slices.Concat(c.ClassOrder, others)
	}
	return others
}

func (c *Config) reserved() []string {
	switch {
	case len(c.Reserved) > 0:
		return c.Reserved
	case c.DropUnknown:
		return []string{Pad}
	}
	return []string{Pad, Unknown}
}

func (c *Config) check() error {
	if c.Size < 0 || c.MinCount < 0 {
		return negativeSetting.Err(c.Size, c.MinCount)
	}
	for _, name := range c.Reserved {
		if name == "" || reservedName(name) != name {
			return notReserved.Err(clip(name))
		}
	}
	for _, list := range [][]string{c.Reserved, c.Classes, c.ClassOrder} {
		sorted := slices.Sorted(slices.Values(list))
		for i := 1; i < len(sorted); i++ {
			if sorted[i] == sorted[i-1] {
				return listedTwice.Err(clip(sorted[i]))
			}
		}
	}
	return c.Shape.Check()
}

func (c *Config) clone() Config {
	d := *c
	for _, list := range []*[]string{&d.Reserved, &d.Classes, &d.ClassOrder, &d.Tokenizer.Stopwords, &d.Tokenizer.Dictionary} {
		*list = slices.Clone(*list)
	}
	return d
}
