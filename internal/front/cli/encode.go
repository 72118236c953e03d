package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/output"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/vocab"
)

type encodeCommand struct {
	*app
	read      corpusFlags
	settings  vocabFlags
	vocabPath string
	path      string
	format    format
}

func newEncodeCommand(a *app) *cobra.Command {
	c := &encodeCommand{app: a, read: corpusFlags{labelsOptional: true}}
	cmd := &cobra.Command{
		Use:   "encode CORPUS... --vocab FILE -o OUT",
		Short: "Turn a corpus into padded arrays of ids",
		Long: `Turn a corpus into padded arrays of ids, and print the shares of unknown tokens and cut rows.

OUT ends in .npz (x, y, lengths and classes, for NumPy) or .jsonl; - is JSON Lines
on stdout. Memory does not grow with the rows.

CORPUS may also be a data set of Keras, such as imdb.npz. That needs no --vocab:
--size or --preset imdb stands for num_words.`,
		Example: `  assay vocab examples/news.train.txt --preset cnews -o vocab.json
  assay encode examples/news.test.txt --vocab vocab.json -o test.npz`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	cmd.Flags().StringVarP(&c.path, "output", "o", "", "write the arrays to `OUT`")
	_ = cmd.MarkFlagRequired("output")
	vocabFlag(cmd, &c.vocabPath)
	formatFlag(cmd, &c.format, formatText, formatJSON)
	c.settings.register(cmd)
	c.settings.registerArrays()
	c.read.register(cmd)
	return cmd
}

func vocabFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "vocab", "", "the vocabulary's `FILE`: JSON, a token a line, or Keras's word index")
}

func (c *encodeCommand) run(ctx context.Context, paths []string) error {
	if !isJSONL(c.path) && !strings.EqualFold(filepath.Ext(c.path), ".npz") {
		return usagef("the output %q must end in .npz or .jsonl, or be - for stdout", c.path)
	}
	summary, err := c.encodeTexts(ctx, paths)
	if errors.Is(err, corpus.ErrArrays) && len(paths) == 1 && paths[0] != "-" {
		summary, err = c.encodeKeras(ctx, paths[0])
	}
	switch {
	case err != nil:
		return err
	case c.path == "-":
		c.note(summary.String())
	case c.format == formatJSON:
		return writeJSON(c.stdout, summary)
	default:
		c.print(summary.String() + "\n")
	}
	return nil
}

func (c *encodeCommand) encodeTexts(ctx context.Context, paths []string) (*arrays.Summary, error) {
	source, err := c.read.open(c.app, corpus.Train, paths...)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if c.vocabPath == "" {
		return nil, usagef("--vocab is missing. Make a vocabulary with: assay vocab CORPUS -o vocab.json")
	}
	v, err := c.settings.load(c.app, c.vocabPath, c.read.classes)
	if err != nil {
		return nil, err
	}
	summary, err := c.encode(ctx, source, v, c.path, 1)
	if err == nil {
		c.noteSkipped(source)
		c.noteChoices(v.Config(), summary)
	}
	return summary, err
}

func (c *encodeCommand) encodeKeras(ctx context.Context, path string) (*arrays.Summary, error) {
	config := c.settings.presetConfig()
	config.Classes = c.read.classes
	if err := c.settings.over(&config); err != nil {
		return nil, err
	}
	if c.vocabPath != "" {
		v, err := c.settings.load(c.app, c.vocabPath, c.read.classes)
		if err == nil {
			err = input.At(c.vocabPath, 0, checkKerasIDs(v))
		}
		if err != nil {
			return nil, err
		}
		config = v.Config()
		config.Size = v.Len()
	}
	rows, err := c.openKeras(ctx, path, c.read.split)
	if err != nil {
		return nil, err
	}
	summary, err := c.writeArrays(c.path, func(out arrays.Output) (*arrays.Summary, error) {
		return arrays.EncodeKeras(out, rows.ids, rows.classes, config)
	})
	if err == nil {
		config.Classes = summary.Classes
		c.noteChoices(config, summary)
	}
	return summary, err
}

// checkKerasIDs refuses a vocabulary that cannot belong to a data set of Keras.
func checkKerasIDs(v *vocab.Vocabulary) error {
	for want, token := range []string{vocab.Pad, vocab.Start, vocab.Unknown} {
		if id, ok := v.ID(token); !ok || int(id) != want {
			return errors.New("a data set of Keras needs Keras's word index, or another vocabulary that starts with <PAD>, <START> and <UNK>")
		}
	}
	return nil
}

// noteChoices tells what the rows decided, for want of a setting.
func (c *encodeCommand) noteChoices(config vocab.Config, s *arrays.Summary) {
	if config.Shape.Length == 0 {
		c.notef("length: %d, that of the longest row (--length chooses)", s.Length)
	}
	c.noteTwins(s.Classes)
	switch {
	case len(s.Classes) == 0:
		c.note("there are no labels, so there is no y")
	case len(config.Classes) == 0 && !slices.Equal(s.Classes, config.ClassOrder):
		c.notef("classes: %s (from these rows; --labels or a .json vocabulary fixes them)", label.List(s.Classes))
	default:
		c.notef("classes: %s", label.List(s.Classes))
	}
}

func (a *app) noteTwins(classes []string) {
	for _, twins := range label.Twins(classes) {
		a.notef("these labels look alike, and are separate classes: %s", label.List(twins))
	}
}

// encode writes the arrays of source to path. If v has no length, the share
// keepWhole of the rows is left uncut.
func (a *app) encode(ctx context.Context, source *corpus.Source, v *vocab.Vocabulary, path string, keepWhole float64) (*arrays.Summary, error) {
	summary, err := a.writeArrays(path, func(out arrays.Output) (*arrays.Summary, error) {
		out.KeepWhole = keepWhole
		return arrays.Encode(ctx, out, source, v)
	})
	if err != nil {
		return nil, err
	}
	a.note(summary.Empty.Notes()...)
	if len(summary.NewClasses) > 0 {
		a.notef("warning: %s has labels that the list of classes lacks, numbered here from %d on: %s",
			source.Name(), len(summary.Classes)-len(summary.NewClasses), label.List(summary.NewClasses))
	}
	return summary, nil
}

func isJSONL(path string) bool { return path == "-" || strings.EqualFold(filepath.Ext(path), ".jsonl") }

func (a *app) writeArrays(path string, encode func(arrays.Output) (*arrays.Summary, error)) (summary *arrays.Summary, err error) {
	to := func(out arrays.Output) (err error) {
		summary, err = encode(out)
		return err
	}
	if isJSONL(path) {
		err = a.write(path, func(w io.Writer) error { return to(arrays.Output{JSONL: w}) })
	} else {
		err = a.outputs.WriteAt(path, func(f output.File) error { return to(arrays.Output{NPZ: f}) })
	}
	return summary, err
}
