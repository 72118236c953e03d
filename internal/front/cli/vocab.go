package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/vocab"
)

// vocabOutput says where the result of counting goes.
type vocabOutput struct {
	path      string // of the vocabulary; stdout if there is no other output
	form      vocab.Form
	statePath string
}

func newVocabCommand(a *app) *cobra.Command {
	read := corpusFlags{labelsOptional: true}
	var settings vocabFlags
	var out vocabOutput
	cmd := &cobra.Command{
		Use:   "vocab CORPUS... -o FILE",
		Short: "Count a corpus's tokens and give them ids",
		Long: `Count a corpus's tokens and give ids to the commonest, with ties in order of appearance.

A FILE that ends in .json also holds the tokenizer, the classes and the shape of
the arrays, so that encode and decode need no other flag. Any other has a token a line.
Memory follows the distinct tokens, not the rows.`,
		Example: `  assay vocab examples/reviews.csv --size 300 --length 20 -o vocab.json
  assay vocab examples/news.train.txt --preset cnews -o vocab.txt`,
		Args: takes(1, -1),
		RunE: func(_ *cobra.Command, args []string) error {
			b, err := a.countCorpus(&read, &settings, args, out.statePath != "")
			if err != nil {
				return err
			}
			return a.writeCounted(b, out)
		},
	}
	cmd.Flags().StringVarP(&out.path, "output", "o", "", "write the vocabulary to `FILE` (default: stdout)")
	formFlag(cmd, &out.form)
	cmd.Flags().StringVar(&out.statePath, "save-state", "", "write all the counts to `FILE`, for merge")
	settings.register(cmd)
	settings.registerCounting()
	settings.registerArrays()
	read.register(cmd)
	return cmd
}

// formFlag adds --form.
func formFlag(cmd *cobra.Command, form *vocab.Form) {
	choiceFlag(cmd, form, "form", "how to store a vocabulary (default: json for a .json file, else lines)", vocab.JSON, vocab.Lines, vocab.WordIndex)
}

// countCorpus counts the corpus at paths. A shard may be empty.
func (a *app) countCorpus(read *corpusFlags, settings *vocabFlags, paths []string, shard bool) (*vocab.Builder, error) {
	source, err := read.open(a, corpus.Train, paths...)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	config, err := settings.config(a, source.Sample(), read.classes)
	if err != nil {
		return nil, err
	}
	b, empty, err := count(read.cmd.Context(), source, config)
	if err != nil && (!shard || !errors.Is(err, corpus.ErrNoRows)) {
		return nil, err
	}
	a.noteSkipped(source)
	a.note(empty.Notes()...)
	return b, nil
}

func count(ctx context.Context, source *corpus.Source, c vocab.Config) (*vocab.Builder, arrays.Empty, error) {
	b, err := vocab.NewBuilder(c)
	if err != nil {
		return nil, arrays.Empty{}, usageError{err}
	}
	empty, err := arrays.Count(ctx, b, c, source)
	return b, empty, err
}

// writeCounted writes the state of b, its vocabulary, or both.
func (a *app) writeCounted(b *vocab.Builder, out vocabOutput) error {
	a.notef("counted %s: %s, %d distinct", layout.Count(b.Rows(), "row"), layout.Count(b.Counter().Total(), "token"), b.Counter().Len())
	if out.statePath != "" {
		if err := a.write(out.statePath, b.WriteState); err != nil || out.path == "" {
			return err
		}
	}
	if b.Rows() == 0 {
		return errors.New("there are no rows with text to make a vocabulary of")
	}
	v, err := b.Vocabulary()
	if err != nil {
		return err
	}
	a.noteTwins(v.Config().Classes)
	return a.writeVocabulary(v, out)
}

func (a *app) writeVocabulary(v *vocab.Vocabulary, out vocabOutput) error {
	if strings.EqualFold(filepath.Ext(out.path), ".json") {
		out.form = cmp.Or(out.form, vocab.JSON)
	}
	out.form = cmp.Or(out.form, vocab.Lines)
	if err := a.write(out.path, func(w io.Writer) error { return v.Write(w, out.form) }); err != nil {
		return err
	}
	if classes := v.Config().Classes; out.form != vocab.JSON {
		a.notef("vocabulary: %d ids, stored without settings or classes. Give encode the same flags, or use a .json file", v.Len())
	} else if len(classes) > 0 {
		a.notef("vocabulary: %d ids; classes: %s", v.Len(), label.List(classes))
	} else {
		a.notef("vocabulary: %d ids", v.Len())
	}
	return nil
}
