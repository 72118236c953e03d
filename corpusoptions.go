package assay

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/fetch"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/notice"
)

// allSplits is the value of Split that reads every folder as one corpus.
const allSplits = "all"

// Corpus says how to read a corpus.
type Corpus struct {
	Text       string `json:"text" help:"the COLUMN of the texts, by name or by number from 1"`
	Label      string `json:"label" help:"the COLUMN of the labels, several 0/1 columns with commas between them, or a file of labels"`
	ID         string `json:"id" help:"the COLUMN that identifies a row"`
	Names      string `json:"names" help:"class names for numeric labels: a list with commas, or a FILE: lines, config.json, or a data set that has them"`
	Multilabel *bool  `json:"multilabel" help:"read a list of labels in each row (default: as the first rows suggest)"`
	Split      string `json:"split" choices:"train,val,test,all" help:"which of a corpus's own folders to read"`
	Reading
}

// A corpusReader opens the corpora of one job.
type corpusReader struct {
	job     *job
	options corpus.Options
	split   string
	paired  string   // the corpus whose labels are in the file that Label names, if any
	classes []string // what Names lists, in the order of its ids
}

type labelNeed bool

const (
	labelsNeeded   labelNeed = false
	labelsOptional labelNeed = true
)

func (o *Corpus) reader(ctx context.Context, j *job, need labelNeed) (*corpusReader, error) {
	read, err := o.tableOptions()
	if err != nil {
		return nil, err
	}
	names, err := readNames(ctx, o.Names, read.Encoding)
	if err != nil {
		return nil, err
	}
	r := &corpusReader{job: j, split: o.Split, options: corpus.Options{
		Text: o.Text, Label: o.Label, ID: o.ID, Multilabel: o.Multilabel, LabelsOptional: need == labelsOptional, Names: names.Map(),
		Encoding: o.Encoding, Header: string(read.Header), Sheet: o.Sheet, Delimiter: o.Delimiter, SkipBadRows: o.SkipBadRows,
	}}
	r.classes = names.InOrder()
	return r, nil
}

// open opens paths as one corpus, and tells what was chosen. Of a corpus with
// train and test folders it gives the one that Split names, or else usual,
// which may be allSplits. Close the Source, and call tellSkipped after reading it.
func (r *corpusReader) open(ctx context.Context, usual string, paths ...string) (_ *corpus.Source, err error) {
	if len(paths) == 0 {
		return nil, noCorpus.Err()
	}
	paths = slices.Clone(paths)
	for i := range paths {
		if paths[i], err = r.job.orCached(ctx, paths[i], fetch.IMDBReviews); err != nil {
			return nil, err
		}
	}
	options := r.options
	if r.paired != "" && r.paired != paths[0] {
		if options.Label, err = labelsBeside(ctx, paths[0], r.paired, options.Label); err != nil {
			return nil, err
		}
	}
	whole, err := corpus.Open(ctx, options, paths...)
	if err != nil {
		return nil, err
	}
	if r.paired == "" && mentions(whole.Notices(), "corpus_labels_from_file") {
		r.paired = paths[0]
	}
	r.job.tellAll(whole.Notices())
	split, splits := r.split, whole.Splits()
	if split == "" && len(splits) > 1 && slices.Contains(splits, usual) {
		split = usual
		r.job.tell(splitChosen.With(whole.Name(), split, splits))
	}
	if split == "" || split == allSplits {
		return whole, nil
	}
	selected, err := whole.Select(split)
	if err != nil {
		whole.Close()
	}
	return selected, err
}

// labelsBeside finds the labels of a further corpus: a file whose name is to
// its name as labels is to texts, such as test_labels.txt for test_text.txt.
func labelsBeside(ctx context.Context, corpus, texts, labels string) (string, error) {
	for n := 0; n <= min(len(texts), len(labels)) && texts[:n] == labels[:n]; n++ {
		if stem, ok := strings.CutSuffix(corpus, texts[n:]); ok && stem+labels[n:] != labels && table.Exists(ctx, stem+labels[n:]) {
			return stem + labels[n:], nil
		}
	}
	return "", input.At(corpus, 0, noLabelsBeside.Err(labels, texts))
}

func mentions(notices []notice.Notice, code string) bool {
	inArg := func(a notice.Arg) bool { return mentions(a.Notices, code) }
	return slices.ContainsFunc(notices, func(n notice.Notice) bool {
		return n.Code == code || slices.ContainsFunc(slices.Collect(maps.Values(n.Args)), inArg)
	})
}

// tellSkipped tells of the bad rows that the latest reading of s passed over.
func (j *job) tellSkipped(s *corpus.Source) {
	j.tellAll(s.SkippedNotices())
}

// A heldCorpus is a corpus in memory. The zero value stands for none.
type heldCorpus struct {
	*corpus.Source
	rows []corpus.Row
}

func (j *job) hold(ctx context.Context, source *corpus.Source) (heldCorpus, error) {
	rows, err := source.ReadAll(ctx)
	if err != nil {
		return heldCorpus{}, err
	}
	j.tellSkipped(source)
	return heldCorpus{corpus.FromRows(source.Name(), rows), rows}, nil
}

// read is open and hold.
func (r *corpusReader) read(ctx context.Context, usual string, paths ...string) (heldCorpus, error) {
	source, err := r.open(ctx, usual, paths...)
	if err != nil {
		return heldCorpus{}, err
	}
	defer source.Close()
	return r.job.hold(ctx, source)
}

var (
	noCorpus = notice.Define(notice.Misuse, "corpus_not_given", "give a corpus: files, or a table", "请提供语料：文件或表")

	noLabelsBeside = notice.Define(notice.Failure, "no_labels_beside",
		"it has no file of labels that is named as {labels} is for {texts}", "没有找到它的标签文件：应按 {labels} 对应 {texts} 的方式命名")

	splitChosen = notice.Define(notice.Note, "split_chosen",
		"{corpus}: reading the {split} folder, of {splits} ({--split} chooses)",
		"{corpus}：读取 {splits} 中的 {split} 文件夹（可用 {--split} 选择）")
)
