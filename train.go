package assay

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/text/predicted"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/notice"
)

// TrainOptions are the options of [Train].
type TrainOptions struct {
	Files  []string `json:"files" option:"argument" help:"the corpus"`
	Tables []Table  `json:"-"`

	Output   string `json:"output" option:"output" help:"write the model to this FILE"`
	Folds    int    `json:"folds" option:"nonzero" help:"cross-validate in K folds, and give the out-of-fold predictions"`
	Seed     uint64 `json:"seed" help:"seed of all random choices"`
	WithText bool   `json:"with_text" help:"add each row's text as the last column"`
	Format   Format `json:"format" choices:"csv,json" default:"csv" help:"how to write the predictions"`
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
		source, err := reader.open(ctx, corpus.Train, o.Files...)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		held, err := j.hold(ctx, source)
		if err != nil {
			return nil, err
		}
		t := &training{job: j, name: source.Name(), rows: held.rows, multilabel: source.Multilabel()}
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
			result.Predictions, err = t.crossValidate(ctx, o.Folds, predicted.Layout{JSON: o.Format == FormatJSON, Text: o.WithText})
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
	}
	return nil
}

// A training is rows that are made ready for the baseline.
type training struct {
	job        *job
	name       string
	rows       []corpus.Row
	multilabel bool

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
	t.job.tell(baselineTokens.With(config))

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
		model, err = linear.Train(ctx, t.texts, mapped(t.rows, labelsOf), t.options)
	} else {
		model, err = linear.Train(ctx, t.texts, mapped(t.rows, corpus.Row.Label), t.options)
	}
	if err != nil {
		return nil, input.At(t.name, 0, err)
	}
	t.job.tell(trained.With(len(t.rows), len(t.classes), model.Features()))
	if path != "" {
		err = t.job.write(path, model.Save)
	}
	return model, err
}

// crossValidate writes the out-of-fold predictions to Stdout, or returns them if there is none.
func (t *training) crossValidate(ctx context.Context, folds int, layout predicted.Layout) (predictions []linear.Prediction, err error) {
	if t.multilabel {
		predictions, err = linear.CrossValidate(ctx, t.texts, mapped(t.rows, labelsOf), folds, t.options)
	} else {
		predictions, err = linear.CrossValidate(ctx, t.texts, mapped(t.rows, corpus.Row.Label), folds, t.options)
	}
	if err != nil || t.job.Stdout == nil {
		return predictions, input.At(t.name, 0, err)
	}
	layout.Truth, layout.Lists = true, t.multilabel
	out := predicted.NewWriter(t.job.Stdout, layout, t.classes)
	for i, row := range t.rows {
		if err := out.Write(row, out.Encode(nil, row, predictions[i], "")); err != nil {
			return nil, err
		}
	}
	return nil, out.Close()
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
