package assay

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/answers"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/rule"
)

// Columns say where predictions are. Those with usual names are found unasked.
// A job that takes several models takes a column once for all, or once for each.
type Columns struct {
	Truth      []string `json:"truth" help:"the COLUMN of the true labels, or a file of them"`
	Pred       []string `json:"pred" help:"the COLUMN of the predicted labels, or a file of them"`
	Score      []string `json:"score" help:"the COLUMN of the scores, or a file of them; a,b,c or 'prob_*' gives one for each class"`
	Confidence []string `json:"confidence" help:"the COLUMN of the probability of each row's own prediction, or a file of them"`
	ID         []string `json:"id" help:"the COLUMN that identifies a row"`
	Multilabel *bool    `json:"multilabel" help:"read a list of labels in each row (default: as the first rows suggest)"`
	Softmax    bool     `json:"softmax" help:"the scores are logits: turn them into probabilities"`
	Answers    bool     `json:"answers" help:"the predictions are free text: match them with the classes"`
	Map        string   `json:"map" help:"a FILE of answers and their classes, which wins over the matching"`
	Unknown    string   `json:"unknown" help:"the true LABEL that means none of the classes; to give no answer is to predict it"`
	Scoring
	Reading
}

// Scoring says how to score predictions, wherever they come from.
type Scoring struct {
	Positive     string   `json:"positive" help:"the CLASS that a high score speaks for"`
	Threshold    *float64 `json:"threshold" help:"predict the positive class for scores at or above T"`
	Labels       []string `json:"labels" option:"commas" help:"the CLASSES to report, in order, with commas between them"`
	Names        string   `json:"names" help:"class names for numeric labels: a FILE with one a line, or a list with commas"`
	ZeroDivision string   `json:"zero_division" choices:"0,1,nan" default:"0" help:"what a precision, recall or F1 of 0/0 counts as"`
}

var zeroDivisions = map[string]metrics.ZeroDivision{"1": metrics.AsOne, "nan": metrics.AsNaN}

// over changes the settings whose options were given.
func (o *Scoring) over(ctx context.Context, s *scoring.Settings, encoding input.Encoding) (err error) {
	if o.Threshold != nil {
		if math.IsNaN(*o.Threshold) || math.IsInf(*o.Threshold, 0) {
			return thresholdNotFinite.Err()
		}
		s.Threshold = new(*o.Threshold)
	}
	if o.Positive != "" {
		s.Positive = o.Positive
	}
	if o.ZeroDivision != "" {
		s.ZeroDivision = zeroDivisions[o.ZeroDivision]
	}
	if len(o.Labels) > 0 {
		if s.Labels, err = readLabels(ctx, o.Labels, encoding); err != nil {
			return err
		}
	}
	if o.Names != "" {
		s.Names, err = readNames(ctx, o.Names, encoding)
	}
	return err
}

// readLabels reads a list of classes, which may be the name of a file of them.
func readLabels(ctx context.Context, given []string, encoding input.Encoding) (classes []string, err error) {
	if len(given) == 1 && input.Exists(ctx, given[0]) {
		if given, err = readList(ctx, given[0], encoding); err != nil {
			return nil, err
		}
	}
	for _, class := range mapped(given, label.Canonical) {
		if class != "" {
			classes = append(classes, class)
		}
	}
	return classes, nil
}

// Ruling says by which rule scores become predictions.
type Ruling struct {
	Rule          string   `json:"rule" help:"make the predictions by the rule in FILE, which tune wrote"`
	MinConfidence *float64 `json:"min_confidence" help:"leave rows unanswered whose prediction has a probability below P"`
}

// addRule gives the settings their rule.
func (o *Ruling) addRule(ctx context.Context, s *scoring.Settings) error {
	if p := o.MinConfidence; p != nil && !(*p >= 0 && *p <= 1) {
		return minConfidenceOutOfRange.Err()
	}
	s.MinConfidence = o.MinConfidence
	if o.Rule == "" {
		return nil
	}
	f, err := input.Open(ctx, o.Rule)
	if err != nil {
		return err
	}
	defer f.Close()
	if s.Rule, err = rule.Read(f); err != nil {
		return input.At(f.Name, 0, err)
	}
	if s.Threshold != nil && s.Rule.Predicts() {
		return optionsClash.Err("threshold", "rule")
	}
	return nil
}

// spec describes one model, whose rows are in files or in the files that options name.
func (o *Columns) spec(ctx context.Context, j *job, files []string) (spec predictions.Spec, settings scoring.Settings, err error) {
	if len(o.Score) > 0 && len(o.Confidence) > 0 {
		return spec, settings, optionsClash.Err("score", "confidence")
	}
	options, err := o.tableOptions()
	if err == nil {
		err = o.over(ctx, &settings, options.Encoding)
	}
	if err == nil && o.Map != "" {
		settings.Map, err = answers.ReadMap(ctx, o.Map, options.Encoding)
	}
	settings.Answers, settings.Unknown = o.Answers || o.Map != "", label.Canonical(o.Unknown)
	joined := func(values []string) string { return strings.Join(values, ",") }
	return predictions.Spec{
		Files: files, Truth: joined(o.Truth), Pred: joined(o.Pred), Score: joined(o.Score), Confidence: joined(o.Confidence),
		ID: joined(o.ID), MultiLabel: o.Multilabel, Softmax: o.Softmax, Answers: settings.Answers, Unknown: settings.Unknown,
		Labels: settings.Labels, Names: settings.Names, Table: options, Notify: j.tell,
	}, settings, err
}

// inputs returns the files that a page is about.
func (o *Columns) inputs(ctx context.Context, files []string) []string {
	for _, values := range [][]string{o.Pred, o.Score} {
		if len(files) == 0 && len(values) > 0 && input.Exists(ctx, values[0]) {
			files = values
		}
	}
	return files
}

// defaultToStdin makes stdin the file of a spec that has no other.
func (j *job) defaultToStdin(ctx context.Context, spec *predictions.Spec) error {
	if len(spec.Files) > 0 || spec.HasOwnFile(ctx) {
		return nil
	}
	for _, value := range []string{spec.Truth, spec.Pred, spec.Score} {
		looksLikePath := strings.ContainsAny(value, `/\`) || len(filepath.Ext(value)) == len(".txt")
		if looksLikePath {
			_, err := os.Stat(value)
			return input.At(value, 0, err)
		}
	}
	file, isFile := j.Stdin.(*os.File)
	if j.Stdin == nil || isFile && term.IsTerminal(int(file.Fd())) {
		return noPredictions.Err()
	}
	spec.Files = []string{"-"}
	return nil
}

// readState accumulates the rows of a spec. The source is closed, and serves to explain errors.
func (j *job) readState(ctx context.Context, spec predictions.Spec, settings scoring.Settings) (*predictions.Source, *scoring.State, error) {
	src, err := predictions.Open(ctx, spec)
	if err != nil {
		return nil, nil, err
	}
	defer src.Close()
	state, err := scoring.Accumulate(ctx, src, settings)
	return src, state, err
}

var (
	optionsClash = notice.Define(notice.Misuse, "scoring_options_clash",
		"{--$option} and {--$other} cannot be given together", "{--$option} 和 {--$other} 不能同时指定")
	minConfidenceOutOfRange = notice.Define(notice.Misuse, "scoring_min_confidence_range",
		"{--min-confidence} must be from 0 to 1", "{--min-confidence} 必须在 0 到 1 之间")
	thresholdNotFinite = notice.Define(notice.Misuse, "threshold_not_finite",
		"{--threshold} must be a finite number", "{--threshold} 必须是有限的数")
	noPredictions = notice.Define(notice.Misuse, "predictions_not_given",
		"give a file of predictions, or files for {--truth} and for {--pred} or {--score}",
		"请提供预测文件，或分别为 {--truth} 以及 {--pred} 或 {--score} 提供文件")
)
