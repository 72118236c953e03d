package assay

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/output"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/vocab"
)

// EncodeOptions are the options of [Encode].
type EncodeOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpus, or a data set of Keras"`
	Tables []Table  `json:"-"`

	Output string `json:"output" option:"output" help:"write the arrays to OUT"`
	Vocab  string `json:"vocab" help:"the vocabulary's FILE: JSON, a token a line, or Keras's word index"`
	Numbering
	Shaping
	Corpus
	Common
}

// An EncodeResult tells what was written, and what was lost on the way.
type EncodeResult struct {
	arrays.Summary
	streamed bool // the arrays went where the result would
}

// Write writes a line of text, or JSON.
func (r *EncodeResult) Write(w io.Writer, style Style) error {
	switch {
	case r.streamed:
		return nil
	case style.Format == FormatJSON:
		return r.WriteJSON(w)
	}
	return writeString(w, r.String()+"\n")
}

// WriteJSON writes the result as indented JSON.
func (r *EncodeResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Encode turns a corpus into padded arrays of ids.
func Encode(ctx context.Context, o EncodeOptions) (*EncodeResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*EncodeResult, error) {
		if !isJSONL(o.Output) && !strings.EqualFold(filepath.Ext(o.Output), ".npz") {
			return nil, badArraysOutput.Err(o.Output)
		}
		reader, err := o.reader(ctx, j, labelsOptional)
		if err != nil {
			return nil, err
		}
		settings := &vocabSettings{Numbering: o.Numbering, Shaping: o.Shaping, encoding: o.Encoding, classes: reader.classes}
		summary, err := o.encodeTexts(ctx, j, reader, settings)
		if errors.Is(err, corpus.ErrArrays) && len(o.Files) == 1 && o.Files[0] != "-" {
			summary, err = o.encodeKeras(ctx, j, settings)
		}
		if err != nil {
			return nil, err
		}
		if o.Output == "-" {
			j.lines(summary.String())
		}
		return &EncodeResult{*summary, o.Output == "-"}, nil
	})
}

func (o *EncodeOptions) encodeTexts(ctx context.Context, j *job, reader *corpusReader, settings *vocabSettings) (*arrays.Summary, error) {
	source, err := reader.open(ctx, corpus.Train, o.Files...)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if o.Vocab == "" {
		return nil, vocabMissing.Err()
	}
	v, err := settings.load(ctx, j, o.Vocab)
	if err != nil {
		return nil, err
	}
	summary, err := j.encode(ctx, source, v, o.Output, 1)
	if err == nil {
		j.tellSkipped(source)
		j.tellShape(v.Config(), summary)
	}
	return summary, err
}

func (o *EncodeOptions) encodeKeras(ctx context.Context, j *job, settings *vocabSettings) (*arrays.Summary, error) {
	config := settings.presetConfig()
	config.Classes = settings.classes
	if err := settings.over(&config); err != nil {
		return nil, err
	}
	if o.Vocab != "" {
		v, err := settings.load(ctx, j, o.Vocab)
		if err == nil {
			err = input.At(o.Vocab, 0, checkKerasIDs(v))
		}
		if err != nil {
			return nil, err
		}
		config = v.Config()
		config.Size = v.Len()
	}
	rows, err := j.openKeras(ctx, o.Files[0], o.Split)
	if err != nil {
		return nil, err
	}
	summary, err := j.writeArrays(o.Output, func(out arrays.Output) (*arrays.Summary, error) {
		return arrays.EncodeKeras(out, rows.ids, rows.classes, config)
	})
	if err == nil {
		config.Classes = summary.Classes
		j.tellShape(config, summary)
	}
	return summary, err
}

// tellShape tells what the rows decided, for want of a setting.
func (j *job) tellShape(config vocab.Config, s *arrays.Summary) {
	if config.Shape.Length == 0 {
		j.tell(lengthOfLongest.With(s.Length))
	}
	j.tellAll(label.LookAlikes(s.Classes))
	switch {
	case len(s.Classes) == 0:
		j.tell(noY.With())
	case len(config.Classes) == 0 && !slices.Equal(s.Classes, config.ClassOrder):
		j.tell(classesFromRows.With(s.Classes))
	default:
		j.tell(classesNumbered.With(s.Classes))
	}
}

// encode writes the arrays of source to path. If v has no length, the share
// keepWhole of the rows is left uncut.
func (j *job) encode(ctx context.Context, source *corpus.Source, v *vocab.Vocabulary, path string, keepWhole float64) (*arrays.Summary, error) {
	summary, err := j.writeArrays(path, func(out arrays.Output) (*arrays.Summary, error) {
		out.KeepWhole = keepWhole
		return arrays.Encode(ctx, out, source, v)
	})
	if err != nil {
		return nil, err
	}
	j.lines(summary.Empty.Notes()...)
	if len(summary.NewClasses) > 0 {
		j.tell(classesAdded.With(source.Name(), len(summary.Classes)-len(summary.NewClasses), summary.NewClasses))
	}
	return summary, nil
}

func isJSONL(path string) bool { return path == "-" || strings.EqualFold(filepath.Ext(path), ".jsonl") }

func (j *job) writeArrays(path string, encode func(arrays.Output) (*arrays.Summary, error)) (summary *arrays.Summary, err error) {
	to := func(out arrays.Output) (err error) {
		summary, err = encode(out)
		return err
	}
	if isJSONL(path) {
		err = j.write(path, func(w io.Writer) error { return to(arrays.Output{JSONL: w}) })
	} else {
		err = j.outputs.WriteAt(path, func(f output.File) error { return to(arrays.Output{NPZ: f}) })
	}
	return summary, err
}

var (
	badArraysOutput = notice.Define(notice.Misuse, "arrays_bad_output",
		"the output {path:q} must end in .npz or .jsonl, or be - for stdout", "输出 {path:q} 必须以 .npz 或 .jsonl 结尾，或用 - 表示标准输出")
	vocabMissing = notice.Define(notice.Misuse, "vocabulary_missing",
		"{--vocab} is missing. Make a vocabulary with {@vocab}", "缺少 {--vocab}。请先用 {@vocab} 生成词表")
	lengthOfLongest = notice.Define(notice.Note, "length_of_longest",
		"length: {length}, that of the longest row ({--length} chooses)", "长度：{length}，即最长一行的长度（可用 {--length} 指定）")
	noY             = notice.Define(notice.Note, "no_y", "there are no labels, so there is no y", "没有标签，因此没有 y")
	classesNumbered = notice.Define(notice.Note, "classes_numbered", "classes: {classes}", "类别：{classes}")
	classesFromRows = notice.Define(notice.Note, "classes_from_rows",
		"classes: {classes} (from these rows; {--labels} or a .json vocabulary fixes them)",
		"类别：{classes}（取自这些行；可用 {--labels} 或 .json 词表固定）")
	classesAdded = notice.Define(notice.Warning, "classes_added",
		"{corpus} has labels that the list of classes lacks, numbered here from {first} on: {classes}",
		"{corpus} 中有类别列表里没有的标签，这里从 {first} 起编号：{classes}")
)
