package assay

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/notice"
)

// runKeepsWhole is the share of training rows that run leaves uncut without
// Length: a few very long texts must not set the size of every array.
const runKeepsWhole = 0.9

// A runPart is a corpus of a run, and the file of its arrays.
type runPart struct {
	file   string
	source *corpus.Source
}

// writeParts writes into dir a .npz file for each corpus that there is. tokenizer may be "".
func (j *job) writeParts(ctx context.Context, settings *vocabSettings, tokenizer, dir string, corpora *runParts) error {
	parts := []runPart{{"train.npz", corpora.train.Source}, {"val.npz", corpora.val.Source}, {"test.npz", corpora.test.Source}}
	parts = slices.DeleteFunc(parts, func(p runPart) bool { return p.source == nil })
	if tokenizer == "" {
		return j.writeOwnArrays(ctx, settings, dir, parts)
	}
	// The options of tokens pass, since they are the baseline's too.
	err := refuseBesideTokenizer(&Numbering{Preset: settings.Preset, Size: settings.Size},
		given{"min-count", settings.minCount != nil}, given{"unknown", settings.Unknown != ""})
	if err != nil {
		return err
	}
	model, err := settings.pretrained(ctx, j, tokenizer, false)
	if err != nil {
		return err
	}
	return j.writePretrainedArrays(ctx, model, dir, parts)
}

// writePretrainedArrays gives every part the length and the classes of the first.
func (j *job) writePretrainedArrays(ctx context.Context, model *pretrainedScheme, dir string, parts []runPart) error {
	for i, part := range parts {
		result, err := j.encode(ctx, part.source, model.Scheme, filepath.Join(dir, part.file), 1)
		if err != nil {
			return err
		}
		if i == 0 {
			model.tellLength(j, &result.Summary)
			model.Classes, model.Shape.Length = result.Classes, result.Length
			model.CutAt = min(model.CutAt, result.Length)
			j.tellClasses(model.Config, result.Classes, classesNumbered)
		}
		j.tell(result.Notice().About(part.file))
	}
	return nil
}

// writeOwnArrays also writes the vocabulary of the first part, which is read twice.
func (j *job) writeOwnArrays(ctx context.Context, settings *vocabSettings, dir string, parts []runPart) error {
	train := parts[0].source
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
	scheme := arrays.ByVocabulary(v)
	for _, part := range parts {
		result, err := j.encode(ctx, part.source, scheme, filepath.Join(dir, part.file), runKeepsWhole)
		if err != nil {
			return err
		}
		if scheme.Shape.Length == 0 {
			scheme.Shape.Length = result.Length
			j.tell(lengthOfMost.With(result.Length, runKeepsWhole))
		}
		j.tell(result.Notice().About(part.file))
	}
	if v, err = v.With(scheme.Config); err != nil {
		return err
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
