package assay

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/internal/show/survey"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

// ExploreOptions are the options of [Explore].
type ExploreOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpora, the training data first"`
	Tables []Table  `json:"-"`

	Show       *int        `json:"show" default:"3" help:"list N findings of each kind; JSON and CSV have them all"`
	Unlabelled bool        `json:"unlabelled" help:"also accept texts without labels"`
	Tokenizer  string      `json:"tokenizer" help:"count the tokens of this pretrained tokenizer: a PATH, or a model's name"`
	Require    []Condition `json:"require" help:"fail unless this CONDITION on a JSON value holds, as in 'leaked_rows==0' (repeatable)"`
	Page
	Tokenizing
	Corpus
	Common
}

const usualShown = 3

// An ExploreResult describes corpora, and what they share.
type ExploreResult struct {
	corpus.Survey
	show *int
	page page.Options
}

// Write writes the survey in any format. Its tables as CSV are classes, histogram, coverage and findings.
func (r *ExploreResult) Write(w io.Writer, style Style) error {
	switch style.Format {
	case FormatJSON:
		return r.WriteJSON(w)
	case FormatCSV:
		return writeString(w, survey.CSV(&r.Survey, style.Table))
	}
	options := survey.Options{Shown: valueOr(r.show, usualShown), Width: style.Width, Markdown: style.Format == FormatMarkdown}
	return writeString(w, survey.Text(&r.Survey, options))
}

// WriteJSON writes the survey as indented JSON.
func (r *ExploreResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// WriteHTML writes the survey as a web page, complete in one file.
func (r *ExploreResult) WriteHTML(w io.Writer) error { return page.WriteSurvey(w, &r.Survey, r.page) }

// Explore describes each corpus, and compares it with those before it.
func Explore(ctx context.Context, o ExploreOptions) (*ExploreResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*ExploreResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		reader, err := o.reader(ctx, j, labelNeed(o.Unlabelled))
		if err != nil {
			return nil, err
		}
		var sources []*corpus.Source
		var sample []string
		for _, path := range o.Files {
			open := reader.openEach
			if isNPZ(path) {
				open = reader.openIDs
			}
			opened, err := open(ctx, path)
			if err != nil {
				return nil, err
			}
			defer opened[0].Close()
			sources = append(sources, opened...)
			if sample == nil && !isNPZ(path) {
				sample = opened[0].Sample()
			}
		}
		found, err := o.survey(ctx, j, sample, sources)
		if err != nil {
			return nil, err
		}
		for _, p := range found.Corpora {
			j.tellAll(p.Notices)
		}
		result := &ExploreResult{*found, o.Show, j.pageOptions(o.Files, 0)}
		if err := j.writePage(o.HTML, result.WriteHTML); err != nil {
			return nil, err
		}
		return result, judge(j, o.Require, result)
	})
}

func (o *ExploreOptions) check() error {
	switch {
	case valueOr(o.Show, 0) < 0:
		return negativeShow.Err()
	case len(o.Files) == 0:
		return noCorpus.Err()
	case o.Tokenizer != "" && o.Tokenizing != Tokenizing{}:
		return tokenizerAlone.Err()
	case o.Tokenizer != "" && slices.ContainsFunc(o.Files, isNPZ):
		return tokenizerNeedsText.Err()
	}
	_, err := parseGates(o.Require)
	return cmp.Or(err, o.Page.check())
}

// survey chooses a tokenizer by a sample, which is nil if all the corpora are ids.
func (o *ExploreOptions) survey(ctx context.Context, j *job, sample []string, sources []*corpus.Source) (_ *corpus.Survey, err error) {
	if o.Tokenizer != "" {
		return surveyPretrained(ctx, j, o.Tokenizer, sources)
	}
	var config tokenize.Config
	if sample != nil {
		if config, err = o.choose(ctx, j, sample, o.Encoding); err != nil {
			return nil, err
		}
	}
	tokenizer, err := tokenize.New(config)
	if err != nil {
		return nil, err
	}
	return corpus.Explore(ctx, tokenizer, sources...)
}

// surveyPretrained counts special tokens too, since a model's max_length must hold them.
func surveyPretrained(ctx context.Context, j *job, name string, sources []*corpus.Source) (*corpus.Survey, error) {
	t, err := j.openTokenizer(ctx, name)
	if err != nil {
		return nil, err
	}
	j.tell(tokensPretrained.With(name))
	limits := []int{32, 64, 128, 256, 512}
	if most := t.Settings().MaxLength; most > 0 {
		limits = append(slices.DeleteFunc(limits, func(limit int) bool { return limit >= most }), most)
	}
	spellings := make([][]byte, t.Len())
	for id := range spellings {
		spellings[id] = []byte(t.Token(int32(id)))
	}
	newSplitter := func() func(string, func([][]byte)) {
		encoder := t.NewEncoder()
		var ids []int32
		var tokens [][]byte
		return func(text string, each func([][]byte)) {
			ids, tokens = encoder.Append(ids[:0], text), tokens[:0]
			for _, id := range ids {
				tokens = append(tokens, spellings[id])
			}
			each(tokens)
		}
	}
	return corpus.ExploreTokens(ctx, corpus.Tokens{Name: name, NewSplitter: newSplitter, Limits: limits}, sources...)
}

// openEach gives a corpus for each of path's splits. Closing one closes all.
func (r *corpusReader) openEach(ctx context.Context, path string) ([]*corpus.Source, error) {
	whole, err := r.open(ctx, allSplits, path)
	if err != nil {
		return nil, err
	}
	if len(whole.Splits()) < 2 || r.split == allSplits {
		return []*corpus.Source{whole}, nil
	}
	var sources []*corpus.Source
	for _, split := range whole.Splits() {
		s, err := whole.Select(split)
		if err != nil {
			whole.Close()
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// openIDs is openEach for a data set of Keras.
func (r *corpusReader) openIDs(ctx context.Context, path string) ([]*corpus.Source, error) {
	splits := []string{r.split}
	if r.split == allSplits {
		splits[0] = ""
	}
	var sources []*corpus.Source
	for i := 0; i < len(splits); i++ {
		rows, err := r.job.openKeras(ctx, path, splits[i])
		if err != nil {
			return nil, err
		}
		isDivided := rows.name != path
		if isDivided && splits[i] == "" {
			splits = append(splits, corpus.Test)
		}
		labels := slices.Clone(rows.labels)
		for k, id := range labels {
			labels[k] = cmp.Or(r.options.Names[id], id)
		}
		sources = append(sources, corpus.FromIDs(rows.name, rows.ids, labels))
	}
	return sources, nil
}

var (
	negativeShow = notice.Define(notice.Misuse, "negative_show", "{--show} must not be negative", "{--show} 不能是负数")

	tokensPretrained = notice.Define(notice.Note, "explore_pretrained",
		"tokens: those of {tokenizer}, special tokens included", "分词：使用 {tokenizer}，含特殊符号")
	tokenizerAlone = notice.Define(notice.Misuse, "explore_tokenizer_alone",
		"{--tokenizer} has its own way to split text, so leave out {--tokens}, {--lower} and the like",
		"{--tokenizer} 自带分词方式，请去掉 {--tokens}、{--lower} 等选项")
	tokenizerNeedsText = notice.Define(notice.Misuse, "explore_tokenizer_needs_text",
		"{--tokenizer} needs texts, and an .npz file holds ids", "{--tokenizer} 需要文本，而 .npz 文件里是编号")
)
