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

	Show       *int `json:"show" default:"3" help:"list N findings of each kind; JSON and CSV have them all"`
	Unlabelled bool `json:"unlabelled" help:"also accept texts without labels"`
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
		result := &ExploreResult{*found, o.Show, j.pageOptions(o.Files, 0)}
		return result, j.writePage(o.HTML, result.WriteHTML)
	})
}

func (o *ExploreOptions) check() error {
	switch {
	case valueOr(o.Show, 0) < 0:
		return negativeShow.Err()
	case len(o.Files) == 0:
		return noCorpus.Err()
	}
	return o.Page.check()
}

// survey chooses a tokenizer by a sample, which is nil if all the corpora are ids.
func (o *ExploreOptions) survey(ctx context.Context, j *job, sample []string, sources []*corpus.Source) (_ *corpus.Survey, err error) {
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
	found, err := corpus.Explore(ctx, tokenizer, sources...)
	if err != nil {
		return nil, err
	}
	for _, p := range found.Corpora {
		j.lines(p.Warnings...)
	}
	return found, nil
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

var negativeShow = notice.Define(notice.Misuse, "negative_show", "{--show} must not be negative", "{--show} 不能是负数")
