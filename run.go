package assay

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/notice"
)

// RunOptions are the options of [Run].
type RunOptions struct {
	Files  []string `json:"files" option:"argument" help:"the training corpus and, if it is apart, the test corpus"`
	Tables []Table  `json:"-"`

	// Without an Output nothing is written, and no arrays are made.
	Output    string `json:"output" option:"output" help:"write the files into DIR"`
	Val       string `json:"val" help:"also encode this CORPUS, as val.npz"`
	Tokenizer string `json:"tokenizer" help:"make the arrays with a pretrained tokenizer: the PATH of its file or folder, or a hub name"`
	MinCount  *int64 `json:"min_count" help:"leave out the tokens that occur fewer than N times"`
	Reporting
	Numbering
	Shaping
	Baseline
	Corpus
	Common
}

// A RunResult is the baseline's report on the test rows.
type RunResult struct {
	EvalResult
	Model *linear.Model `json:"-"`
}

// Run does the whole job: it makes a vocabulary and padded arrays from a labelled
// corpus, trains the baseline, predicts the test rows and reports on them.
func Run(ctx context.Context, o RunOptions) (*RunResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*RunResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		reader, err := o.reader(ctx, j, labelsNeeded)
		if err != nil {
			return nil, err
		}
		parts, err := o.readParts(ctx, reader)
		if err != nil {
			return nil, err
		}
		if err := parts.warnOfLeakage(ctx, j); err != nil {
			return nil, err
		}
		if o.Output != "" {
			settings := &vocabSettings{o.Numbering, o.Shaping, o.MinCount, o.Encoding, reader.classes}
			if err := j.writeParts(ctx, settings, o.Tokenizer, o.Output, parts); err != nil {
				return nil, err
			}
			o.warnOfLeftovers(j)
		}
		model, kept, err := o.trainAndPredict(ctx, j, parts, reader.options.Names)
		if err != nil {
			return nil, err
		}
		result, err := o.report(ctx, j, parts, model.Classes(), kept)
		if err != nil {
			return nil, err
		}
		if o.Output != "" {
			if err := j.write(o.path("report.json"), result.WriteJSON); err != nil {
				return nil, err
			}
		}
		return &RunResult{*result, model}, result.conclude(ctx, j, o.Require, o.path("report.html"))
	})
}

func (o *RunOptions) check() error {
	info, err := os.Stat(o.Output)
	if o.Output == "-" || err == nil && !info.IsDir() {
		return notAFolder.Err(o.Output)
	}
	if len(o.Files) > 2 {
		return runTakesTwo.Err(len(o.Files))
	}
	return o.Reporting.check()
}

// path is "" if nothing is to be written.
func (o *RunOptions) path(name string) string {
	if o.Output == "" {
		return ""
	}
	return filepath.Join(o.Output, name)
}

func (o *RunOptions) warnOfLeftovers(j *job) {
	for _, name := range []string{"vocab.json", "vocab.txt", "val.npz"} {
		path := o.path(name)
		if input.IsFile(path) && !j.outputs.Has(path) {
			j.tell(leftFromAnotherRun.With(path))
		}
	}
}

func (o *RunOptions) trainAndPredict(
	ctx context.Context, j *job, parts *runParts, names map[string]string,
) (*linear.Model, []linear.Prediction, error) {
	t := &training{job: j, name: parts.train.Name(), rows: parts.train.rows, multilabel: parts.train.Multilabel(), names: names}
	if err := t.prepare(ctx, o.Baseline, o.Seed, &o.Tokenizing, o.Encoding); err != nil {
		return nil, nil, err
	}
	model, err := t.train(ctx, o.path("model.assay"))
	if err != nil {
		return nil, nil, err
	}
	p := newPredictor(j, model)
	p.layout.Text, p.keep = true, true
	predict := func(w io.Writer) error { return p.predict(ctx, parts.test.Source, w) }
	if o.Output == "" {
		err = predict(nil)
	} else {
		err = j.write(o.path("predictions.csv"), predict)
	}
	return model, p.result.Predictions, err
}

// predictionTable has the columns of predictions.csv.
func predictionTable(rows []corpus.Row, classes []string, kept []linear.Prediction, multilabel bool) input.Table {
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
		if row.ID == "" {
			ids[i] = strconv.Itoa(i + 1)
		}
	}
	truth, pred := input.Column{Name: "truth"}, input.Column{Name: "pred"}
	if multilabel {
		truth.Lists, pred.Lists = mapped(rows, labelsOf), mapped(kept, predictedLabels)
	} else {
		truth.Strings, pred.Strings = mapped(rows, corpus.Row.Label), mapped(kept, func(p linear.Prediction) string { return p.Label })
	}
	columns := []input.Column{{Name: "id", Strings: ids}, truth, pred}
	for i, class := range classes {
		probabilities := mapped(kept, func(p linear.Prediction) float64 { return p.Probabilities[i] })
		columns = append(columns, input.Column{Name: "prob_" + class, Floats: probabilities})
	}
	texts := input.Column{Name: "text", Strings: mapped(rows, func(row corpus.Row) string { return row.Text })}
	return input.Table{Name: "predictions", Columns: append(columns, texts)}
}

func predictedLabels(p linear.Prediction) []string {
	if p.Labels == nil {
		return []string{p.Label}
	}
	return p.Labels
}

// report scores the predictions, with none of the notes on which column is which.
func (o *RunOptions) report(ctx context.Context, j *job, parts *runParts, classes []string, kept []linear.Prediction) (*EvalResult, error) {
	multilabel := parts.train.Multilabel() || parts.test.Multilabel()
	rows := predictionTable(parts.test.rows, classes, kept, multilabel)
	var settings scoring.Settings
	if len(o.Labels) > 0 {
		settings.Labels = mapped(o.Labels, label.Canonical)
	}
	spec := predictions.Spec{
		Files: []string{rows.Name}, Truth: "truth", Pred: "pred", Score: "prob_*", WithText: true, MultiLabel: &multilabel,
		Labels: settings.Labels, Table: table.Options{Header: table.HeaderYes, BadRows: new(input.BadRows)},
	}
	src, state, err := j.readState(input.WithSources(ctx, nil, []input.Table{rows}), spec, settings)
	if err != nil {
		return nil, err
	}
	result, err := o.reportOn(ctx, j, state, state.Settings, o.Files)
	if err != nil {
		return nil, src.Explain(err)
	}
	result.WithoutLeaks, err = parts.withoutLeaks(ctx, kept)
	if result.WithoutLeaks.LeakedRows > 0 {
		result.Tell(parts.leakWarning(result.WithoutLeaks))
	}
	return result, err
}

var (
	notAFolder = notice.Define(notice.Misuse, "not_a_folder",
		"{--output} must name a folder, and {path:q} is not one", "{--output} 必须是文件夹，而 {path:q} 不是")
	runTakesTwo = notice.Define(notice.Misuse, "run_takes_two",
		"give a training corpus and at most one test corpus, not {files} corpora", "请提供一个训练语料和至多一个测试语料，而不是 {files} 个")
	leftFromAnotherRun = notice.Define(notice.Warning, "left_from_another_run",
		"{path} is left from another run, and does not belong with these files", "{path} 是另一次运行留下的，与这些文件不配套")
)
