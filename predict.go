package assay

import (
	"context"
	"io"
	"os"
	"slices"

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
	Vectors  string `json:"vectors" help:"a FILE with a row of numbers for each text, if the model was trained with such"`
	Top      int    `json:"top" option:"nonzero" help:"give the K likeliest classes, in place of a column for each"`
	Explain  bool   `json:"explain" help:"add a column with the n-grams that decided each row"`
	WithText bool   `json:"with_text" help:"add each row's text as the last column"`
	Format   Format `json:"format" choices:"csv,json,jsonl" default:"csv" help:"how to write the predictions"`

	Rule          string   `json:"rule" help:"decide by the rule in this FILE, which tune wrote"`
	MinConfidence *float64 `json:"min_confidence" help:"abstain where the prediction's probability is below P"`
	Unknown       string   `json:"unknown" help:"the LABEL to predict when abstaining (default: none)"`
	Corpus
	Common
}

// A PredictResult holds the predictions, unless they went to Output or Stdout.
type PredictResult struct {
	Classes []string `json:"classes"`
	// Predictions are as the rule has decided and calibrated them. Where it abstains, the Label is Unknown.
	Predictions []linear.Prediction `json:"predictions,omitzero"`

	// Each of these has an element for every prediction, if the option that it tells of was given.
	Abstained    []bool     `json:"abstained,omitzero"`
	Top          [][]string `json:"top,omitzero"`
	Explanations []string   `json:"explanations,omitzero"`
}

// Write writes JSON, and nothing in other formats.
func (r *PredictResult) Write(w io.Writer, style Style) error { return writeQuiet(w, style, r) }

// WriteJSON writes the result as indented JSON.
func (r *PredictResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func (r *PredictResult) add(answer predicted.Answer, layout predicted.Layout) {
	r.Predictions = append(r.Predictions, answer.Prediction)
	if layout.Abstained {
		r.Abstained = append(r.Abstained, answer.Abstained)
	}
	if layout.Top > 0 {
		places := predicted.Likeliest(answer.Probabilities, layout.Top)
		r.Top = append(r.Top, mapped(places, func(place int) string { return r.Classes[place] }))
	}
	if layout.Explanation {
		r.Explanations = append(r.Explanations, answer.Explanation)
	}
}

// Predict classifies texts with a trained baseline. It answers each line of a
// pipe as it arrives, and then calls the Flush method of Stdout, if that has one.
func Predict(ctx context.Context, o PredictOptions) (*PredictResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*PredictResult, error) {
		if len(o.Files) == 0 && j.Stdin != nil {
			o.Files = []string{"-"}
		}
		if err := o.check(); err != nil {
			return nil, err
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
		p, err := o.predictor(ctx, j, model, reader.options.Names)
		if err != nil {
			return nil, err
		}
		reader.options.Live = true
		source, err := reader.open(ctx, corpus.Test, o.Files...)
		if err != nil {
			return nil, err
		}
		defer source.Close()
		if err := o.checkVectorsAhead(ctx, j, source); err != nil {
			return nil, err
		}
		p.keep = !j.writes(o.Output)
		if p.keep {
			err = p.predict(ctx, source, nil)
		} else {
			err = j.write(o.Output, func(w io.Writer) error { return p.predict(ctx, source, w) })
		}
		return &p.result, err
	})
}

func (o *PredictOptions) check() error {
	fromStdin := 0
	for _, path := range slices.Concat([]string{o.Vectors, o.Rule}, o.Files) {
		if path == "-" {
			fromStdin++
		}
	}
	switch {
	case o.Trained == nil && o.Model == "":
		return modelMissing.Err()
	case o.Model == "-" && slices.Contains(o.Files, "-"):
		return stdinTwice.Err()
	case (o.Vectors == "-" || o.Rule == "-") && (fromStdin > 1 || o.Model == "-"):
		return stdinShared.Err()
	case o.Top < 0:
		return badTop.Err(o.Top)
	case o.MinConfidence != nil && !(*o.MinConfidence >= 0 && *o.MinConfidence <= 1):
		return badPredictConfidence.Err(*o.MinConfidence)
	}
	return nil
}

func (o *PredictOptions) model(ctx context.Context) (*linear.Model, error) {
	if o.Trained != nil {
		if len(o.Trained.Classes()) == 0 {
			return nil, modelMissing.Err()
		}
		return o.Trained, nil
	}
	f, err := input.Open(ctx, o.Model)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	model, err := linear.Load(f)
	return model, input.At(f.Name, 0, err)
}

// predictor applies the options to a model. names are those of the option Names.
func (o *PredictOptions) predictor(ctx context.Context, j *job, model *linear.Model, names map[string]string) (*predictor, error) {
	if o.Vectors == "" {
		if _, err := model.PredictWithVector("", nil); err != nil {
			return nil, input.At(o.Model, 0, err)
		}
	}
	p := newPredictor(j, model)
	p.vectors = o.Vectors
	p.useNames(names)
	var err error
	if p.ruling, err = o.ruling(ctx, model.Multilabel(), p.result.Classes); err != nil {
		return nil, err
	}
	p.layout = predicted.Layout{
		Format: predicted.Format(o.Format), Abstained: p.ruling != nil && p.ruling.Abstains(),
		Top: min(o.Top, len(p.result.Classes)), Explanation: o.Explain, Text: o.WithText,
	}
	if o.Unknown != "" && !p.layout.Abstained {
		return nil, unknownWithoutAbstaining.Err()
	}
	return p, nil
}

// checkVectorsAhead counts the texts and the vectors, if both can be read twice
// and the predictions go to Stdout, from where wrong ones could not be taken back.
func (o *PredictOptions) checkVectorsAhead(ctx context.Context, j *job, source *corpus.Source) error {
	toStdout := j.Stdout != nil && (o.Output == "" || o.Output == "-")
	if o.Vectors == "" || !toStdout || slices.ContainsFunc(append([]string{o.Vectors}, o.Files...), readOnce) {
		return nil
	}
	texts, err := countRows(ctx, source)
	if err != nil {
		return err
	}
	stream := openVectors(ctx, o.Vectors, nil)
	defer stream.close()
	return stream.finish(texts)
}

// readOnce reports whether path may be a pipe.
func readOnce(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err != nil || !info.Mode().IsRegular() && !info.IsDir()
}

func countRows(ctx context.Context, source *corpus.Source) (total int, err error) {
	err = corpus.Scan(ctx, source, func(_ int, rows []corpus.Row) (int, error) { return len(rows), nil }, func(rows int) error {
		total += rows
		return nil
	})
	return total, err
}

var (
	modelMissing = notice.Define(notice.Misuse, "model_missing", "give a model, which {@train} makes", "请提供模型，可用 {@train} 生成")
	stdinTwice   = notice.Define(notice.Misuse, "model_and_texts_on_stdin",
		"the model and the texts cannot both come from stdin", "模型和文本不能都来自标准输入")
	stdinShared = notice.Define(notice.Misuse, "predict_stdin_shared",
		"only one of the model, the texts, {--vectors} and {--rule} can come from stdin",
		"模型、文本、{--vectors} 和 {--rule} 中只能有一个来自标准输入")
	badTop = notice.Define(notice.Misuse, "predict_bad_top",
		"{--top} must be at least 1, not {top}", "{--top} 至少为 1，不能是 {top}")
	badPredictConfidence = notice.Define(notice.Misuse, "predict_bad_confidence",
		"{--min-confidence} is a probability, from 0 to 1, and cannot be {value}", "{--min-confidence} 是 0 到 1 之间的概率，不能是 {value}")
	unknownWithoutAbstaining = notice.Define(notice.Misuse, "predict_unknown_unused",
		"{--unknown} is predicted when the model abstains: add {--min-confidence}, or a {--rule} that abstains",
		"{--unknown} 是模型弃答时给出的预测：请加上 {--min-confidence}，或使用会弃答的 {--rule}")
)
