package cli

import (
	"context"
	"path/filepath"

	"github.com/assay/assay/corpus"
)

// runKeepsWhole is the share of training rows that run leaves uncut without
// --length: a few very long texts must not set the size of every array.
const runKeepsWhole = 0.9

// writeRunArrays writes into dir the vocabulary of train, which is read twice,
// and a .npz file for each source that is not nil. classes is their order, if
// the corpus gives one. Skipped rows are for the caller to note.
func (a *app) writeRunArrays(ctx context.Context, settings *vocabFlags, classes []string, dir string, train, val, test *corpus.Source) error {
	config, err := settings.config(a, train.Sample(), classes)
	if err != nil {
		return err
	}
	b, _, err := count(ctx, train, config)
	if err != nil {
		return err
	}
	v, err := b.Vocabulary()
	if err != nil {
		return err
	}
	for _, part := range []struct {
		name   string
		source *corpus.Source
	}{{"train.npz", train}, {"val.npz", val}, {"test.npz", test}} {
		if part.source == nil {
			continue
		}
		summary, err := a.encode(ctx, part.source, v, filepath.Join(dir, part.name), runKeepsWhole)
		if err != nil {
			return err
		}
		if config = v.Config(); config.Shape.Length == 0 {
			config.Shape.Length = summary.Length
			a.notef("length: %d, which keeps %v%% of the training rows whole (--length chooses)", summary.Length, 100*runKeepsWhole)
			if v, err = v.With(config); err != nil {
				return err
			}
		}
		a.notef("%s: %s", part.name, summary)
	}
	name := "vocab.json"
	if settings.preset == "cnews" { // the tutorials read a token a line
		name = "vocab.txt"
	}
	return a.writeVocabulary(v, vocabOutput{path: filepath.Join(dir, name)})
}
