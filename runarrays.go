package assay

import (
	"context"
	"path/filepath"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/notice"
)

// runKeepsWhole is the share of training rows that run leaves uncut without
// Length: a few very long texts must not set the size of every array.
const runKeepsWhole = 0.9

// writeRunArrays writes into dir the vocabulary of train, which is read twice,
// and a .npz file for each source that is not nil.
func (j *job) writeRunArrays(ctx context.Context, settings *vocabSettings, dir string, train, val, test *corpus.Source) error {
	config, err := settings.config(ctx, j, train.Sample())
	if err != nil {
		return err
	}
	b, _, err := countTokens(ctx, train, config)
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
		summary, err := j.encode(ctx, part.source, v, filepath.Join(dir, part.name), runKeepsWhole)
		if err != nil {
			return err
		}
		if config = v.Config(); config.Shape.Length == 0 {
			config.Shape.Length = summary.Length
			j.tell(lengthOfMost.With(summary.Length, runKeepsWhole))
			if v, err = v.With(config); err != nil {
				return err
			}
		}
		j.lines(part.name + ": " + summary.String())
	}
	name := "vocab.json"
	if settings.Preset == "cnews" { // the tutorials read a token a line
		name = "vocab.txt"
	}
	return j.writeVocabulary(v, vocabOutput{path: filepath.Join(dir, name)})
}

var lengthOfMost = notice.Define(notice.Note, "length_of_most",
	"length: {length}, which keeps {share:.0%} of the training rows whole ({--length} chooses)",
	"长度：{length}，可使 {share:.0%} 的训练行保持完整（可用 {--length} 指定）")
