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

	// Without an Output the arrays go to Stdout as JSON Lines or, if that is nil, into the result.
	Output    string `json:"output" option:"output" help:"write the arrays to OUT: .npz, .parquet or .jsonl"`
	Vocab     string `json:"vocab" help:"the vocabulary's FILE: JSON, a token a line, or Keras's word index"`
	Tokenizer string `json:"tokenizer" help:"use a pretrained tokenizer: the PATH of a tokenizer.json, a vocab.txt or a model's folder, or a hub name"`
	Pair      string `json:"pair" help:"for a pretrained tokenizer, the COLUMN of each row's second text"`
	// Vocabulary stands for Vocab, if it is not nil.
	Vocabulary *vocab.Vocabulary `json:"-"`
	Numbering
	Shaping
	Corpus
	Common
}

// An EncodeResult tells what was written, and what was lost on the way.
type EncodeResult struct {
	arrays.Summary
	// NPZ is an uncompressed .npz file, if the arrays had nowhere else to go.
	NPZ []byte `json:"-"`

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
	return writeString(w, r.Notice().String()+"\n")
}

// WriteJSON writes the result as indented JSON.
func (r *EncodeResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Encode turns a corpus into padded arrays of ids.
func Encode(ctx context.Context, o EncodeOptions) (*EncodeResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*EncodeResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		reader, err := o.reader(ctx, j, labelsOptional)
		if err != nil {
			return nil, err
		}
		reader.options.Pair = o.Pair
		settings := &vocabSettings{Numbering: o.Numbering, Shaping: o.Shaping, encoding: o.Encoding, classes: reader.classes}
		result, err := o.encodeTexts(ctx, j, reader, settings)
		if errors.Is(err, corpus.ErrArrays) && len(o.Files) == 1 && o.Files[0] != "-" && o.Tokenizer == "" {
			result, err = o.encodeKeras(ctx, j, settings)
		}
		if err == nil && result.streamed {
			j.tell(result.Notice())
		}
		return result, err
	})
}

func (o *EncodeOptions) hasVocabulary() bool { return o.Vocab != "" || o.Vocabulary != nil }

func (o *EncodeOptions) check() error {
	isNamed := o.Output != "" && o.Output != "-"
	switch {
	case isNamed && !slices.Contains([]string{".npz", ".parquet", ".jsonl"}, strings.ToLower(filepath.Ext(o.Output))):
		return badArraysOutput.Err(o.Output)
	case o.Tokenizer == "" && o.Pair != "":
		return pairNeedsTokenizer.Err()
	case o.Tokenizer == "":
		return nil
	}
	return refuseBesideTokenizer(&o.Numbering, given{"vocab", o.hasVocabulary()}, given{"unknown", o.Unknown != ""})
}

func (o *EncodeOptions) encodeTexts(ctx context.Context, j *job, reader *corpusReader, settings *vocabSettings) (*EncodeResult, error) {
	source, err := reader.open(ctx, corpus.Train, o.Files...)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	var scheme arrays.Scheme
	var model *pretrainedScheme
	switch {
	case o.Tokenizer != "":
		if model, err = settings.pretrained(ctx, j, o.Tokenizer, o.Pair != ""); err != nil {
			return nil, err
		}
		scheme = model.Scheme
	case !o.hasVocabulary():
		return nil, vocabMissing.Err()
	default:
		v, err := settings.load(ctx, j, o.Vocab, o.Vocabulary)
		if err != nil {
			return nil, err
		}
		scheme = arrays.ByVocabulary(v)
	}
	result, err := j.encode(ctx, source, scheme, o.Output, 1)
	if err != nil {
		return nil, err
	}
	j.tellSkipped(source)
	if model != nil {
		model.tellLength(j, &result.Summary)
		j.tellClasses(scheme.Config, result.Classes, classesWithoutVocabulary)
	} else {
		j.tellShape(scheme.Config, &result.Summary)
	}
	return result, nil
}

func (o *EncodeOptions) encodeKeras(ctx context.Context, j *job, settings *vocabSettings) (*EncodeResult, error) {
	config := settings.presetConfig()
	config.Classes = settings.classes
	if err := settings.over(&config); err != nil {
		return nil, err
	}
	if o.hasVocabulary() {
		v, err := settings.load(ctx, j, o.Vocab, o.Vocabulary)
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
	result, err := j.writeArrays(o.Output, func(out arrays.Output) (*arrays.Summary, error) {
		return arrays.EncodeKeras(ctx, out, rows.ids, rows.classes, config)
	})
	if err == nil {
		config.Classes = result.Classes
		j.tellShape(config, &result.Summary)
	}
	return result, err
}

// tellShape tells what the rows decided, for want of a vocabulary's setting.
func (j *job) tellShape(config vocab.Config, s *arrays.Summary) {
	if config.Shape.Length == 0 {
		j.tell(lengthOfLongest.With(s.Length))
	}
	j.tellClasses(config, s.Classes, classesFromRows)
}

func (j *job) tellClasses(config vocab.Config, classes []string, fromRows *notice.Kind) {
	j.tellAll(label.LookAlikes(classes))
	switch {
	case len(classes) == 0:
		j.tell(noY.With())
	case len(config.Classes) == 0 && !slices.Equal(classes, config.ClassOrder):
		j.tell(fromRows.With(classes))
	default:
		j.tell(classesNumbered.With(classes))
	}
}

// encode writes the arrays of source to path. If a vocabulary has no length, the
// share keepWhole of the rows is left uncut.
func (j *job) encode(ctx context.Context, source *corpus.Source, s arrays.Scheme, path string, keepWhole float64) (*EncodeResult, error) {
	result, err := j.writeArrays(path, func(out arrays.Output) (*arrays.Summary, error) {
		out.KeepWhole = keepWhole
		return arrays.Encode(ctx, out, source, s)
	})
	if err != nil {
		return nil, err
	}
	j.tellAll(result.Empty.Notices())
	if len(result.NewClasses) > 0 {
		j.tell(classesAdded.With(source.Name(), len(result.Classes)-len(result.NewClasses), result.NewClasses))
	}
	return result, nil
}

// writeArrays gives encode the output that path asks for.
func (j *job) writeArrays(path string, encode func(arrays.Output) (*arrays.Summary, error)) (*EncodeResult, error) {
	result := new(EncodeResult)
	to := func(out arrays.Output) error {
		summary, err := encode(out)
		override(&result.Summary, summary)
		return err
	}
	var err error
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case !j.writes(path):
		err = to(arrays.Output{NPZ: (*arrays.Memory)(&result.NPZ)})
	case extension == ".npz":
		err = j.outputs.WriteAt(path, func(f output.File) error { return to(arrays.Output{NPZ: f}) })
	case extension == ".parquet":
		err = j.write(path, func(w io.Writer) error { return to(arrays.Output{Parquet: w}) })
	default:
		result.streamed = extension == ""
		err = j.write(path, func(w io.Writer) error { return to(arrays.Output{JSONL: w}) })
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

var (
	badArraysOutput = notice.Define(notice.Misuse, "arrays_bad_output",
		"the output {path:q} must end in .npz, .parquet or .jsonl, or be - for stdout",
		"输出 {path:q} 必须以 .npz、.parquet 或 .jsonl 结尾，或用 - 表示标准输出")
	vocabMissing = notice.Define(notice.Misuse, "vocabulary_missing",
		"{--vocab} is missing. Make a vocabulary with {@vocab}, or name a pretrained {--tokenizer}",
		"缺少 {--vocab}。请先用 {@vocab} 生成词表，或用 {--tokenizer} 指定预训练分词器")
	lengthOfLongest = notice.Define(notice.Note, "length_of_longest",
		"length: {length}, that of the longest row ({--length} chooses)", "长度：{length}，即最长一行的长度（可用 {--length} 指定）")
	noY             = notice.Define(notice.Note, "no_y", "there are no labels, so there is no y", "没有标签，因此没有 y")
	classesNumbered = notice.Define(notice.Note, "classes_numbered", "classes: {classes}", "类别：{classes}")
	classesFromRows = notice.Define(notice.Note, "classes_from_rows",
		"classes: {classes} (from these rows; {--labels} or a .json vocabulary fixes them)",
		"类别：{classes}（取自这些行；可用 {--labels} 或 .json 词表固定）")
	classesWithoutVocabulary = notice.Define(notice.Note, "classes_without_vocabulary",
		"classes: {classes} (from these rows; give every split the same {--labels})",
		"类别：{classes}（取自这些行；请给各个划分相同的 {--labels}）")
	classesAdded = notice.Define(notice.Warning, "classes_added",
		"{corpus} has labels that the list of classes lacks, numbered here from {first} on: {classes}",
		"{corpus} 中有类别列表里没有的标签，这里从 {first} 起编号：{classes}")
)
