package assay

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

// Columns say where predictions are. Those with usual names are found unasked.
// A job that takes several models takes a column once for all, or once for each.
type Columns struct {
	Truth      []string `json:"truth" help:"the COLUMN of the true labels, or a file of them"`
	Pred       []string `json:"pred" help:"the COLUMN of the predicted labels, or a file of them"`
	Score      []string `json:"score" help:"the COLUMN of the scores, or a file of them; a,b,c or 'prob_*' gives one for each class"`
	ID         []string `json:"id" help:"the COLUMN that identifies a row"`
	Multilabel *bool    `json:"multilabel" help:"read a list of labels in each row (default: as the first rows suggest)"`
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

// spec describes one model, whose rows are in files or in the files that options name.
func (o *Columns) spec(ctx context.Context, j *job, files []string) (spec predictions.Spec, settings scoring.Settings, err error) {
	options, err := o.tableOptions()
	if err == nil {
		err = o.over(ctx, &settings, options.Encoding)
	}
	return predictions.Spec{
		Files: files, Truth: strings.Join(o.Truth, ","), Pred: strings.Join(o.Pred, ","), Score: strings.Join(o.Score, ","),
		ID: strings.Join(o.ID, ","), MultiLabel: o.Multilabel,
		Labels: settings.Labels, Names: settings.Names, Table: options, Note: j.lines,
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

// orStdin makes stdin the file of a spec that has no other.
func (j *job) orStdin(spec *predictions.Spec) error {
	if len(spec.Files) > 0 || spec.HasOwnFile() {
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
	state, err := scoring.Read(src, src.Rows(ctx), settings, spec.Note)
	if err != nil {
		return nil, nil, err
	}
	state.Skipped = int64(spec.Table.BadRows.Count)
	j.tellAll(spec.Table.BadRows.Notices())
	return src, state, nil
}

var (
	thresholdNotFinite = notice.Define(notice.Misuse, "threshold_not_finite",
		"{--threshold} must be a finite number", "{--threshold} 必须是有限的数")
	noPredictions = notice.Define(notice.Misuse, "predictions_not_given",
		"give a file of predictions, or files for {--truth} and for {--pred} or {--score}",
		"请提供预测文件，或分别为 {--truth} 以及 {--pred} 或 {--score} 提供文件")
)
