package assay

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/internal/text/deal"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/text/predicted"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/notice"
)

// TrainOptions are the options of [Train].
type TrainOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpus"`
	Tables []Table  `json:"-"`

	Output     string  `json:"output" option:"output" help:"write the model to this FILE"`
	Vectors    string  `json:"vectors" help:"a FILE with a row of numbers for each text, from any embedding model"`
	Folds      int     `json:"folds" option:"nonzero" help:"cross-validate in K folds, and give the out-of-fold predictions"`
	Group      string  `json:"group" help:"keep the rows with one value of this COLUMN in one fold"`
	NearCopies bool    `json:"near_copies" help:"keep near-copies in one fold, as well as equal texts"`
	Similarity float64 `json:"similarity" option:"nonzero" default:"0.8" help:"the least SHARE of word triples that near-copies have in common; implies --near-copies"`
	Seed       uint64  `json:"seed" help:"seed of all random choices"`
	WithText   bool    `json:"with_text" help:"add each row's text as the last column"`
	Format     Format  `json:"format" choices:"csv,json,jsonl" default:"csv" help:"how to write the predictions"`
	Baseline
	Tokenizing
	Corpus
	Common
}

// Baseline says how to train, for [Train] and [Run].
type Baseline struct {
	Balanced bool `json:"balanced" help:"make every class count alike, which finds more of the rare ones"`
}

// A TrainResult tells what was learnt.
type TrainResult struct {
	Rows    int      `json:"rows"`
	Classes []string `json:"classes"`
	// Predictions are those of the folds, unless they went to Stdout.
	Predictions []linear.Prediction `json:"predictions,omitzero"`
	// Model is nil if there are folds and no Output.
	Model *linear.Model `json:"-"`
}

// Write writes JSON if the result holds predictions, and else nothing.
func (r *TrainResult) Write(w io.Writer, style Style) error { return writeQuiet(w, style, r) }

// WriteJSON writes the result as indented JSON.
func (r *TrainResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Train trains the baseline, a linear model over n-grams, and can cross-validate it.
func Train(ctx context.Context, o TrainOptions) (*TrainResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*TrainResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		reader, err := o.reader(ctx, j, labelsNeeded)
		if err != nil {
			return nil, err
		}
		reader.options.Group = o.Group
		source, err := reader.open(ctx, corpus.Train, o.Files...)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		held, err := j.hold(ctx, source)
		if err != nil {
			return nil, err
		}
		t := &training{job: j, name: source.Name(), rows: held.rows, multilabel: source.Multilabel(), names: reader.options.Names}
		if t.vectors, err = j.readVectors(ctx, o.Vectors, len(t.rows)); err != nil {
			return nil, err
		}
		if err := t.prepare(ctx, o.Baseline, o.Seed, &o.Tokenizing, o.Encoding); err != nil {
			return nil, err
		}
		result := &TrainResult{Rows: len(t.rows), Classes: t.classes}
		if o.Output != "" || o.Folds == 0 {
			if result.Model, err = t.train(ctx, o.Output); err != nil {
				return nil, err
			}
		}
		if o.Folds > 0 {
			result.Predictions, err = t.crossValidate(ctx, &o)
		}
		return result, err
	})
}

func (o *TrainOptions) check() error {
	folded := o.Folds != 0
	switch {
	case folded && o.Folds < 2:
		return tooFewFolds.Err(o.Folds)
	case folded && (o.Output == "-" || strings.EqualFold(filepath.Ext(o.Output), ".csv")):
		return outputIsModel.Err()
	case !folded && o.Output == "" && o.Stdout != nil: // the caller wants files, not a model in memory
		return trainingGoesNowhere.Err()
	case !folded && (o.WithText || o.Format != ""):
		return onlyForFolds.Err()
	case !folded && (o.Group != "" || o.NearCopies || o.Similarity != 0):
		return tiesOnlyForFolds.Err()
	case o.Similarity != 0:
		return misuse(copies.CheckSimilarity(o.Similarity))
	}
	return nil
}

// A training is rows that are made ready for the baseline.
type training struct {
	job        *job
	name       string
	rows       []corpus.Row
	multilabel bool
	vectors    [][]float32       // or nil
	names      map[string]string // by which the rows' labels were read, or nil

	texts   []string
	classes []string
	options linear.Options
}

// prepare chooses the tokenizer, and tells of it and of whatever is odd about the rows.
func (t *training) prepare(ctx context.Context, baseline Baseline, seed uint64, tokens *Tokenizing, encoding string) error {
	config, err := tokens.over(ctx, linear.DefaultTokenizer(), encoding)
	if err != nil {
		return err
	}
	t.options = linear.Options{Tokenizer: &config, Balanced: baseline.Balanced, Seed: seed}
	t.texts = mapped(t.rows, func(row corpus.Row) string { return row.Text })
	t.job.tell(baselineTokens.With(config.Describe()))

	var seen rowTally
	seen.add(t.rows)
	t.classes = seen.classes(func(string, int) bool { return true })
	if seen.blank > 0 {
		t.job.tell(blankInTraining.With(t.name, seen.blank))
	}
	lone := seen.classes(func(_ string, rows int) bool { return rows == 1 })
	if len(lone) > 0 {
		t.job.tell(loneClasses.With(t.name, len(lone), lone))
	}
	notice.Sink(t.job.tell).About(t.name).Tell(label.LookAlikes(t.classes)...)
	return nil
}

// train makes the model, and writes it if there is a path.
func (t *training) train(ctx context.Context, path string) (model *linear.Model, err error) {
	if t.multilabel {
		model, err = linear.TrainWithVectors(ctx, t.texts, t.vectors, mapped(t.rows, labelsOf), t.options)
	} else {
		model, err = linear.TrainWithVectors(ctx, t.texts, t.vectors, mapped(t.rows, corpus.Row.Label), t.options)
	}
	if err != nil {
		return nil, input.At(t.name, 0, err)
	}
	model = model.WithNames(t.names)
	t.job.tell(trained.With(len(t.rows), len(t.classes), model.Features()))
	if path != "" {
		err = t.job.write(path, model.Save)
	}
	return model, err
}

// crossValidate writes the out-of-fold predictions to Stdout, or returns them if there is none.
func (t *training) crossValidate(ctx context.Context, o *TrainOptions) ([]linear.Prediction, error) {
	folds, err := t.deal(ctx, o)
	if err != nil {
		return nil, input.At(t.name, 0, err)
	}
	var predictions []linear.Prediction
	if t.multilabel {
		predictions, err = linear.CrossValidateWithVectors(ctx, t.texts, t.vectors, mapped(t.rows, labelsOf), folds, t.options)
	} else {
		predictions, err = linear.CrossValidateWithVectors(ctx, t.texts, t.vectors, mapped(t.rows, corpus.Row.Label), folds, t.options)
	}
	if err != nil || t.job.Stdout == nil {
		return predictions, input.At(t.name, 0, err)
	}
	layout := predicted.Layout{Format: predicted.Format(o.Format), Truth: true, Lists: t.multilabel, Text: o.WithText}
	out := predicted.NewWriter(t.job.Stdout, layout, t.classes)
	for i, row := range t.rows {
		if err := out.Write(row, out.Encode(nil, row, predicted.Answer{Prediction: predictions[i]})); err != nil {
			return nil, err
		}
	}
	return nil, out.Close()
}

// deal returns the fold of each row.
func (t *training) deal(ctx context.Context, o *TrainOptions) ([]int, error) {
	var deck deal.Rows
	ungrouped := 0
	for _, row := range t.rows {
		deck.Add(row.Text, row.Labels, row.Group)
		if o.Group != "" && row.Group == "" {
			ungrouped++
		}
	}
	if ungrouped > 0 {
		t.job.tell(foldsWithoutGroup.With(t.name, ungrouped))
	}
	joinsCopies := o.NearCopies || o.Similarity != 0
	if joinsCopies {
		found, err := copies.Find(ctx, cmp.Or(o.Similarity, copies.Similarity), t.texts)
		if err != nil {
			return nil, err
		}
		for row, first := range found.Groups {
			deck.Join(row, int(first))
		}
	}
	switch bundles, tied := deck.Bundles(), joinsCopies || o.Group != ""; {
	case bundles < o.Folds && tied:
		return nil, tooFewSetsForFolds.Err(o.Folds, bundles)
	case bundles < o.Folds:
		return nil, tooFewTextsForFolds.Err(o.Folds, bundles)
	case tied:
		t.job.tell(setsInFolds.With(t.name, len(t.rows), bundles))
	}
	return deck.Folds(o.Folds, o.Seed), nil
}

func labelsOf(row corpus.Row) []string { return row.Labels }

// A rowTally counts rows by label, and those without text.
type rowTally struct {
	sizes map[string]int
	blank int
}

func (t *rowTally) add(rows []corpus.Row) {
	if t.sizes == nil {
		t.sizes = map[string]int{}
	}
	for _, row := range rows {
		if strings.TrimSpace(row.Text) == "" {
			t.blank++
		}
		for _, class := range row.Labels {
			t.sizes[class]++
		}
	}
}

// classes returns, in order, the labels that pass a test.
func (t *rowTally) classes(wanted func(class string, rows int) bool) []string {
	var classes []string
	for class, rows := range t.sizes {
		if wanted(class, rows) {
			classes = append(classes, class)
		}
	}
	label.Sort(classes)
	return classes
}

var (
	tooFewFolds = notice.Define(notice.Misuse, "train_too_few_folds",
		"{--folds} must be at least 2, not {folds}", "{--folds} 至少为 2，不能是 {folds}")
	outputIsModel = notice.Define(notice.Misuse, "train_output_is_model",
		"{--output} names the model, and the predictions of {--folds} go to stdout: add > FILE to keep them",
		"{--output} 指的是模型，{--folds} 的预测写到标准输出：要保存请加 > FILE")
	trainingGoesNowhere = notice.Define(notice.Misuse, "train_goes_nowhere",
		"name the model's file with {--output}, or cross-validate with {--folds}", "请用 {--output} 指定模型文件，或用 {--folds} 做交叉验证")
	onlyForFolds = notice.Define(notice.Misuse, "train_only_for_folds",
		"{--with-text} and {--format} apply to the predictions of {--folds}", "{--with-text} 和 {--format} 只用于 {--folds} 的预测")
	tiesOnlyForFolds = notice.Define(notice.Misuse, "train_ties_only_for_folds",
		"{--group}, {--near-copies} and {--similarity} say which rows share one of the {--folds}",
		"{--group}、{--near-copies} 和 {--similarity} 用来决定哪些行同属 {--folds} 的一折")
	tooFewTextsForFolds = notice.Define(notice.Failure, "folds_few_texts",
		"{folds} folds need as many distinct texts, and there are {texts}", "{folds} 折需要同样多条不同的文本，但只有 {texts} 条")
	tooFewSetsForFolds = notice.Define(notice.Failure, "folds_few_sets",
		"{folds} folds are too many: the rows that must stay together form only {sets#set}",
		"{folds} 折太多了：必须放在一起的行只构成 {sets#} 组")
	setsInFolds = notice.Define(notice.Note, "folds_sets",
		"{corpus}: the {rows#row} form {sets#set}, each of which stays in one fold", "{corpus}：{rows#} 行构成 {sets#} 组，每组都留在同一折中")
	foldsWithoutGroup = notice.Define(notice.Note, "folds_without_group",
		"{corpus}: {rows#row} with nothing in the column of {--group}, and so in no group", "{corpus}：{rows#} 行的 {--group} 列为空，不属于任何分组")
	baselineTokens = notice.Define(notice.Note, "baseline_tokens",
		"the baseline's tokens: {tokenizer} ({--tokens} chooses)", "基线模型的分词：{tokenizer}（可用 {--tokens} 选择）")
	blankInTraining = notice.Define(notice.Note, "blank_in_training",
		"{corpus}: {rows#row} without text, from which only the sizes of the classes are learnt",
		"{corpus}：{rows#} 行没有文本，从中只能学到各类别的大小")
	loneClasses = notice.Define(notice.Note, "lone_classes",
		"{corpus}: {count#class} with only one row to learn from: {classes}", "{corpus}：{count#} 个类别只有一行可供学习：{classes}")
	trained = notice.Define(notice.Note, "trained",
		"trained on {rows#row}: {classes#class}, {features#n-gram}", "已用 {rows#} 行训练：{classes#} 个类别，{features#} 个 n-gram")
)
