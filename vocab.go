package assay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/vocab"
)

// VocabOptions are the options of [Vocab].
type VocabOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpus"`
	Tables []Table  `json:"-"`

	Output    string     `json:"output" option:"output" help:"write the vocabulary to FILE (default: stdout)"`
	Form      vocab.Form `json:"form" choices:"json,lines,word-index" help:"how to store a vocabulary (default: json for a .json file, else lines)"`
	SaveState string     `json:"save_state" option:"output" help:"write all the counts to FILE, for merge"`
	MinCount  *int64     `json:"min_count" help:"leave out the tokens that occur fewer than N times"`
	Numbering
	Shaping
	Corpus
	Common
}

// A VocabResult tells what was counted.
type VocabResult struct {
	Rows           int64    `json:"rows"`
	Tokens         int64    `json:"tokens"`
	DistinctTokens int      `json:"distinct_tokens"`
	IDs            int      `json:"ids"`
	Classes        []string `json:"classes"`
	// Vocabulary is nil if only a state was asked for.
	Vocabulary *vocab.Vocabulary `json:"-"`
}

// Write writes JSON, and nothing in other formats: the vocabulary has gone to its Output.
func (r *VocabResult) Write(w io.Writer, style Style) error { return writeQuiet(w, style, r) }

// WriteJSON writes the result as indented JSON.
func (r *VocabResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Vocab counts a corpus's tokens and gives ids to the commonest.
func Vocab(ctx context.Context, o VocabOptions) (*VocabResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*VocabResult, error) {
		reader, err := o.reader(ctx, j, labelsOptional)
		if err != nil {
			return nil, err
		}
		source, err := reader.open(ctx, corpus.Train, o.Files...)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		settings := vocabSettings{o.Numbering, o.Shaping, o.MinCount, o.Encoding, reader.classes}
		config, err := settings.config(ctx, j, source.Sample())
		if err != nil {
			return nil, err
		}
		counted, empty, err := countTokens(ctx, source, config)
		isEmptyShard := o.SaveState != "" && errors.Is(err, corpus.ErrNoRows)
		if err != nil && !isEmptyShard {
			return nil, err
		}
		j.tellSkipped(source)
		j.tellAll(empty.Notices())
		return j.concludeCounting(counted, vocabOutput{o.Output, o.Form, o.SaveState})
	})
}

func countTokens(ctx context.Context, source *corpus.Source, c vocab.Config) (*vocab.Builder, arrays.Empty, error) {
	b, err := vocab.NewBuilder(c)
	if err != nil {
		return nil, arrays.Empty{}, misuse(err)
	}
	empty, err := arrays.Count(ctx, b, c, source)
	return b, empty, err
}

// vocabOutput says where the result of counting goes.
type vocabOutput struct {
	path      string // of the vocabulary; Stdout if there is no other output
	form      vocab.Form
	statePath string
}

// concludeCounting writes the state of b, its vocabulary, or both.
func (j *job) concludeCounting(b *vocab.Builder, out vocabOutput) (*VocabResult, error) {
	result := &VocabResult{Rows: b.Rows(), Tokens: b.Counter().Total(), DistinctTokens: b.Counter().Len()}
	j.tell(tokensCounted.With(result.Rows, result.Tokens, result.DistinctTokens))
	if out.statePath != "" {
		if err := j.write(out.statePath, b.WriteState); err != nil || out.path == "" {
			return result, err
		}
	}
	if b.Rows() == 0 {
		return nil, nothingToCount.Err()
	}
	v, err := b.Vocabulary()
	if err != nil {
		return nil, err
	}
	if config := v.Config(); config.OneHot {
		if err := arrays.CheckColumns(len(config.Classes)); err != nil {
			return nil, err
		}
	}
	result.Vocabulary, result.IDs, result.Classes = v, v.Len(), v.Config().Classes
	j.tellAll(label.LookAlikes(result.Classes))
	if !j.writes(out.path) {
		return result, nil
	}
	return result, j.writeVocabulary(v, out)
}

func (j *job) writeVocabulary(v *vocab.Vocabulary, out vocabOutput) error {
	if strings.EqualFold(filepath.Ext(out.path), ".json") {
		out.form = cmp.Or(out.form, vocab.JSON)
	}
	out.form = cmp.Or(out.form, vocab.Lines)
	if err := j.write(out.path, func(w io.Writer) error { return v.Write(w, out.form) }); err != nil {
		return err
	}
	switch classes := v.Config().Classes; {
	case out.form != vocab.JSON:
		j.tell(vocabWrittenBare.With(v.Len()))
	case len(classes) > 0:
		j.tell(vocabWrittenWithClasses.With(v.Len(), classes))
	default:
		j.tell(vocabWritten.With(v.Len()))
	}
	return nil
}

var (
	tokensCounted = notice.Define(notice.Note, "tokens_counted",
		"counted {rows#row}: {tokens#token}, {distinct#} distinct", "已统计 {rows#} 行：共 {tokens#} 个词元，{distinct#} 种")
	nothingToCount = notice.Define(notice.Failure, "nothing_to_count",
		"there are no rows with text to make a vocabulary of", "没有带文本的行，无法生成词表")
	vocabWritten            = notice.Define(notice.Note, "vocabulary_written", "vocabulary: {ids} ids", "词表：{ids} 个编号")
	vocabWrittenWithClasses = notice.Define(notice.Note, "vocabulary_written_with_classes",
		"vocabulary: {ids} ids; classes: {classes}", "词表：{ids} 个编号；类别：{classes}")
	vocabWrittenBare = notice.Define(notice.Note, "vocabulary_written_bare",
		"vocabulary: {ids} ids, stored without settings or classes. Give encode the same options, or use a .json file",
		"词表：{ids} 个编号，未保存设置和类别。请给 encode 相同的选项，或改用 .json 文件")
)
