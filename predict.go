package assay

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/predicted"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/notice"
)

// PredictOptions are the options of [Predict].
type PredictOptions struct {
	Model string `json:"model" option:"argument" help:"the model's file"`
	// Trained is a model in memory, in place of Model.
	Trained *linear.Model `json:"-"`
	Files   []string      `json:"files" option:"argument" help:"a corpus, with or without labels, or plain lines of text"`
	Tables  []Table       `json:"-"`

	Output   string `json:"output" option:"output" help:"write the predictions to this FILE (default: stdout)"`
	Explain  bool   `json:"explain" help:"add a column with the n-grams that decided each row"`
	WithText bool   `json:"with_text" help:"add each row's text as the last column"`
	Format   Format `json:"format" choices:"csv,json" default:"csv" help:"how to write the predictions"`
	Corpus
	Common
}

// A PredictResult holds the predictions, unless they went to Output or Stdout.
type PredictResult struct {
	Classes     []string            `json:"classes"`
	Predictions []linear.Prediction `json:"predictions,omitzero"`
}

// Write writes JSON, and nothing in other formats.
func (r *PredictResult) Write(w io.Writer, style Style) error { return writeQuiet(w, style, r) }

// WriteJSON writes the result as indented JSON.
func (r *PredictResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Predict classifies texts with a trained baseline.
func Predict(ctx context.Context, o PredictOptions) (*PredictResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*PredictResult, error) {
		if len(o.Files) == 0 && j.Stdin != nil {
			o.Files = []string{"-"}
		}
		model, err := o.model(ctx)
		if err != nil {
			return nil, err
		}
		if o.Multilabel == nil { // labels are read as they were in training
			o.Multilabel = new(model.Multilabel())
		}
		reader, err := o.reader(ctx, j, labelsOptional)
		if err != nil {
			return nil, err
		}
		source, err := reader.open(ctx, corpus.Test, o.Files...)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		p := &predictor{job: j, model: model, layout: predicted.Layout{JSON: o.Format == FormatJSON, Explanation: o.Explain, Text: o.WithText}}
		if j.writes(o.Output) {
			err = j.write(o.Output, func(w io.Writer) error { return p.predict(ctx, source, w) })
		} else {
			p.keep = true
			err = p.predict(ctx, source, io.Discard)
		}
		return &PredictResult{model.Classes(), p.kept}, err
	})
}

func (o *PredictOptions) model(ctx context.Context) (*linear.Model, error) {
	switch {
	case o.Trained != nil:
		return o.Trained, nil
	case o.Model == "":
		return nil, modelMissing.Err()
	case o.Model == "-" && slices.Contains(o.Files, "-"):
		return nil, stdinTwice.Err()
	}
	f, err := input.Open(ctx, o.Model)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	model, err := linear.Load(f)
	return model, input.At(f.Name, 0, err)
}

// A predictor applies a model to a corpus.
type predictor struct {
	job    *job
	model  *linear.Model
	layout predicted.Layout
	keep   bool
	kept   []linear.Prediction
}

// predict streams the predictions for source to w, and tells of the rows that the model could not have got right.
func (p *predictor) predict(ctx context.Context, source *corpus.Source, w io.Writer) error {
	type batch struct {
		rows        []corpus.Row
		predictions []linear.Prediction
		encoded     [][]byte
	}
	classes := p.model.Classes()
	p.layout.Truth, p.layout.Lists = source.Labelled(), p.model.Multilabel() || source.Multilabel()
	out := predicted.NewWriter(w, p.layout, classes)
	known := map[string]bool{}
	for _, class := range classes {
		known[class] = true
	}
	var seen rowTally
	strangers := 0
	err := corpus.Scan(ctx, source, func(_ int, rows []corpus.Row) (batch, error) {
		b := batch{rows: rows}
		var line []byte
		for _, row := range rows {
			prediction, why := p.model.Predict(row.Text), ""
			if p.layout.Explanation {
				why = explanation(p.model, row.Text, prediction)
			}
			if p.keep {
				b.predictions = append(b.predictions, prediction)
			}
			line = out.Encode(line[:0], row, prediction, why)
			b.encoded = append(b.encoded, slices.Clone(line))
		}
		return b, nil
	}, func(b batch) error {
		seen.add(b.rows)
		p.kept = append(p.kept, b.predictions...)
		for i, row := range b.rows {
			if slices.ContainsFunc(row.Labels, func(class string) bool { return !known[class] }) {
				strangers++
			}
			if err := out.Write(row, b.encoded[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	p.job.tellSkipped(source)
	if seen.blank > 0 {
		p.job.tell(blankPredicted.With(source.Name(), seen.blank))
	}
	if strangers > 0 {
		unknown := seen.classes(func(class string, _ int) bool { return !known[class] })
		p.job.tell(untrainedLabels.With(source.Name(), strangers, unknown, classes))
	}
	return out.Close()
}

// explanation lists the n-grams that speak most for each predicted class.
func explanation(model *linear.Model, text string, p linear.Prediction) string {
	const shown = 5
	reasons := func(class string) string {
		var parts []string
		for _, e := range model.Explain(text, class) {
			if e.Weight < 0.005 || len(parts) == shown {
				break
			}
			parts = append(parts, fmt.Sprintf("%s (%+.2f)", e.NGram, e.Weight))
		}
		return strings.Join(parts, " | ")
	}
	if !model.Multilabel() {
		return reasons(p.Label)
	}
	var parts []string
	for _, class := range p.Labels {
		parts = append(parts, class+": "+reasons(class))
	}
	return strings.Join(parts, "; ")
}

var (
	modelMissing = notice.Define(notice.Misuse, "model_missing", "give a model, which {@train} makes", "请提供模型，可用 {@train} 生成")
	stdinTwice   = notice.Define(notice.Misuse, "model_and_texts_on_stdin",
		"the model and the texts cannot both come from stdin", "模型和文本不能都来自标准输入")
	blankPredicted = notice.Define(notice.Note, "blank_predicted",
		"{corpus}: {rows#row} without text, predicted by the model's biases alone", "{corpus}：{rows#} 行没有文本，仅凭模型的偏置预测")
	untrainedLabels = notice.Define(notice.Note, "untrained_labels",
		"{corpus}: {rows#row} with a label that training lacked, which the model cannot predict: {labels} (it knows {classes})",
		"{corpus}：{rows#} 行的标签在训练时没有出现，模型无法预测：{labels}（它只认识 {classes}）")
)
