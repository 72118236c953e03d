package cli

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/internal/files/fetch"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/vocab"
)

var presets = map[string]func() vocab.Config{"cnews": vocab.CNews, "imdb": vocab.IMDB}

// vocabFlags are the settings of a vocabulary and of the arrays that it encodes.
// A flag that is given wins over a preset, and a preset over a vocabulary's file.
type vocabFlags struct {
	tokens   tokenFlags
	cmd      *cobra.Command
	preset   string
	size     int
	minCount int64
	unknown  string
	shape    batch.Shape
	oneHot   bool
	classes  []string
}

// register adds the flags that say what the ids mean.
func (f *vocabFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	choiceFlag(cmd, &f.preset, "preset", "use the settings of the THUCNews or the Keras IMDB tutorial", slices.Sorted(maps.Keys(presets))...)
	cmd.Flags().IntVar(&f.size, "size", 0, "keep at most `N` ids, the reserved ones included (default: all)")
	f.tokens.register(cmd)
}

// registerCounting adds the flag of commands that build a vocabulary.
func (f *vocabFlags) registerCounting() {
	f.cmd.Flags().Int64Var(&f.minCount, "min-count", 0, "leave out the tokens that occur fewer than `N` times")
}

// registerArrays adds the flags that shape the arrays. A command may have its own --labels.
func (f *vocabFlags) registerArrays() {
	flags := f.cmd.Flags()
	flags.IntVar(&f.shape.Length, "length", 0, "pad or cut each row to `N` ids (default: the longest row's)")
	choiceFlag(f.cmd, &f.shape.Pad, "pad", "which end of a short row to pad (default pre)", batch.Pre, batch.Post)
	choiceFlag(f.cmd, &f.shape.Truncate, "truncate", "which end of a long row to cut (default pre)", batch.Pre, batch.Post)
	choiceFlag(f.cmd, &f.unknown, "unknown", "write an unknown token as <UNK>, or leave it out (default mark)", "mark", "drop")
	flags.BoolVar(&f.oneHot, "one-hot", false, "give y a column for each class, in place of class numbers")
	if flags.Lookup("labels") == nil {
		flags.StringSliceVar(&f.classes, "labels", nil, "the `CLASSES` in the order of their numbers, with commas between them")
	}
}

// over changes the settings, other than the tokenizer, whose flags were given.
func (f *vocabFlags) over(c *vocab.Config) error {
	if f.size < 0 || f.minCount < 0 {
		return usagef("neither --size nor --min-count may be negative")
	}
	if err := f.shape.Check(); err != nil {
		return usageError{err}
	}
	override(f.cmd, "size", &c.Size, f.size)
	override(f.cmd, "min-count", &c.MinCount, f.minCount)
	override(f.cmd, "length", &c.Shape.Length, f.shape.Length)
	override(f.cmd, "pad", &c.Shape.Pad, f.shape.Pad)
	override(f.cmd, "truncate", &c.Shape.Truncate, f.shape.Truncate)
	override(f.cmd, "unknown", &c.DropUnknown, f.unknown == "drop")
	override(f.cmd, "one-hot", &c.OneHot, f.oneHot)
	if len(f.classes) > 0 {
		c.Classes = make([]string, len(f.classes))
		for i, class := range f.classes {
			c.Classes[i] = label.Canonical(class)
		}
	}
	return nil
}

// presetConfig returns the settings of --preset, or the zero ones.
func (f *vocabFlags) presetConfig() vocab.Config {
	if f.preset == "" {
		return vocab.Config{}
	}
	return presets[f.preset]()
}

// config returns the settings of a new vocabulary for texts like sample, and
// notes its tokenizer. classes is their order, if the corpus gives one.
func (f *vocabFlags) config(a *app, sample, classes []string) (c vocab.Config, err error) {
	c = f.presetConfig()
	c.Classes = classes
	if err := f.over(&c); err != nil {
		return c, err
	}
	if f.preset == "" {
		c.Tokenizer, err = f.tokens.choose(a, sample)
	} else if c.Tokenizer, err = f.tokens.over(c.Tokenizer); err == nil {
		a.notef("tokens: %s", c.Tokenizer)
	}
	return c, err
}

// load reads the vocabulary at path, and gives it the settings of the flags.
// classes is their order where the file has none.
func (f *vocabFlags) load(a *app, path string, classes []string) (*vocab.Vocabulary, error) {
	path, err := a.orCached(path, fetch.IMDBIndex)
	if err != nil {
		return nil, err
	}
	opened, err := input.Open(f.cmd.Context(), path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	file, err := vocab.Read(opened, opened.Name)
	if err != nil {
		return nil, err
	}
	c, err := f.configOf(file)
	if err != nil {
		return nil, input.At(opened.Name, 0, err)
	}
	if len(c.Classes) == 0 {
		c.Classes = classes
	}
	v, err := file.With(c)
	if err != nil {
		return nil, input.At(opened.Name, 0, err)
	}
	for _, note := range file.Notes {
		a.notef("%s: %s", opened.Name, note)
	}
	why := ""
	if file.Form != vocab.JSON && f.preset == "" && f.tokens.kind == "" {
		why = " (by the look of the vocabulary; --tokens or --preset chooses)"
	}
	a.notef("%s: %d ids; tokens: %s%s", opened.Name, v.Len(), c.Tokenizer, why)
	return v, nil
}

func (f *vocabFlags) configOf(file *vocab.File) (c vocab.Config, err error) {
	stored := file.Config()
	if c = stored; f.preset != "" {
		c = f.presetConfig()
		if file.Form != vocab.WordIndex { // the others were cut to size when they were made
			c.Size = stored.Size
		}
		if file.Form == vocab.JSON && c.Tokenizer.Kind == stored.Tokenizer.Kind {
			c.Tokenizer = stored.Tokenizer
		}
		customary := func(class string) bool { return slices.Contains(c.ClassOrder, class) }
		if c.Classes = stored.Classes; len(stored.ClassOrder) == 0 && slices.ContainsFunc(c.Classes, customary) {
			c.Classes = c.OrderClasses(c.Classes)
		}
	}
	if c.Tokenizer, err = f.tokens.over(c.Tokenizer); err != nil {
		return c, err
	}
	if file.Form == vocab.JSON && !reflect.DeepEqual(c.Tokenizer, stored.Tokenizer) {
		return c, fmt.Errorf("this vocabulary was counted with other tokens (%s) than the flags ask for (%s). Leave the flags out, or count again", stored.Tokenizer, c.Tokenizer)
	}
	err = f.over(&c)
	return c, err
}
