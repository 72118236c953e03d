package scoring

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// ErrNoRows reports a state that has nothing to evaluate.
var ErrNoRows = errors.New("there are no rows to score")

// An Evaluation is a state about which everything has been decided.
type Evaluation struct {
	Evidence report.Evidence
	Options  report.Options // without a level
	decision *decision
}

// Evaluate decides, from all the rows, how to score them. The settings are the
// state's own, or changed in what does not shape a state. note receives the decisions.
func (s *State) Evaluate(settings Settings, note func(...string)) (*Evaluation, error) {
	if s.all == nil {
		return nil, ErrNoRows
	}
	d := &decision{State: s, settings: settings, note: func(format string, args ...any) { note(fmt.Sprintf(format, args...)) }}
	if err := d.decide(); err != nil {
		return nil, err
	}
	if settings.OneVsOne && s.all.classScores == nil {
		return nil, errors.New("--one-vs-one needs a score for each class, and one class a row")
	}
	e := &Evaluation{decision: d, Options: report.Options{
		Labels: settings.ids(settings.Labels...), Names: settings.Names, Positive: d.positive, ZeroDivision: settings.ZeroDivision,
	}}
	if s.shape.MultiLabel && len(e.Options.Labels) == 0 && len(settings.Names) == 0 && s.shape.Indicators != nil {
		e.Options.Labels = union(d.truths, d.preds, s.shape.Indicators)
	}
	if d.isThresholded() && !s.shape.MultiLabel && !slices.Contains(d.truths, d.negative) && len(d.truths) > 1 {
		d.note("with one threshold for %d classes, all but %s are scored as one", len(d.truths), settings.name(d.positive))
	}
	if _, isNamed := settings.Names[d.negative]; d.isThresholded() && !s.shape.MultiLabel && len(settings.Names) > 0 && !isNamed {
		e.Options.Names = map[string]string{d.positive: settings.name(d.positive), d.negative: d.negative}
	}
	var err error
	e.Evidence, err = d.evidence(s.all)
	return e, err
}

func (d *decision) evidence(p *part) (report.Evidence, error) {
	e := report.Evidence{Rows: p.rows, Weighted: d.shape.Weighted, Counts: p.counts, ClassScores: p.classScores, LabelScores: p.labelScores}
	if !d.ignoreScores {
		e.Scores = p.scores
	}
	switch {
	case d.shape.MultiLabel && d.isThresholded():
		e.Multilabel = p.sets[slices.Index(d.setThresholds(), d.threshold)]
	case d.shape.MultiLabel && d.shape.Pred:
		e.Multilabel = p.sets[0]
	case d.isThresholded():
		r, err := e.Ranking(d.positive)
		if err != nil {
			return e, err
		}
		o := r.At(d.threshold)
		e.Counts = countsOf([]metrics.Cell[string]{
			{Truth: d.positive, Pred: d.positive, Weight: o.TP}, {Truth: d.positive, Pred: d.negative, Weight: o.FN},
			{Truth: d.negative, Pred: d.positive, Weight: o.FP}, {Truth: d.negative, Pred: d.negative, Weight: o.TN},
		})
		if e.Scores != nil && len(d.truths) > 2 {
			e.Scores = metrics.RelabelScores(e.Scores, d.truthOf)
		} else if len(d.shape.ScoreClasses) > 2 {
			return e, errors.New("--threshold applies to two classes, or to one score column. Name the column of the positive class with --score")
		}
	case d.swapBooleans:
		cells := slices.Collect(p.counts.Cells())
		for i := range cells {
			cells[i].Pred = label.BooleanTwin(cells[i].Pred)
		}
		e.Counts = countsOf(cells)
	}
	return e, nil
}

func countsOf(cells []metrics.Cell[string]) *metrics.Counts[string] {
	counts := new(metrics.Counts[string])
	for _, cell := range cells {
		if cell.Weight > 0 {
			_ = counts.AddCell(cell.Truth, cell.Pred, cell.Weight) // the weight came from an accumulator
		}
	}
	return counts
}

// truthOf is the class that a row is scored under.
func (d *decision) truthOf(truth string) string {
	if d.isThresholded() && truth != d.positive {
		return d.negative
	}
	return truth
}

// scoreOf picks the positive class's score from those of a row.
func (d *decision) scoreOf(scores []float64) float64 {
	if len(scores) == 1 {
		return scores[0]
	}
	return scores[slices.Index(d.shape.ScoreClasses, d.positive)]
}

// predOf is the prediction that a row is scored with, given the one that was read.
func (d *decision) predOf(pred string, scores []float64) string {
	switch {
	case d.isThresholded() && d.scoreOf(scores) >= d.threshold:
		return d.positive
	case d.isThresholded():
		return d.negative
	case d.swapBooleans:
		return label.BooleanTwin(pred)
	}
	return pred
}

// Report reports on all the rows and on each slice. A level of 0 leaves out the
// intervals, apart from those of the slices.
func (e *Evaluation) Report(ctx context.Context, level float64, seed uint64) (*report.Report, error) {
	d, options := e.decision, e.Options
	if d.predictionRule != "" {
		d.note("%s", d.predictionRule)
		d.predictionRule = ""
	}
	options.Level, options.Seed = level, seed
	r, err := report.New(ctx, e.Evidence, options)
	if err != nil {
		return nil, err
	}
	r.Skipped, r.By, r.Warnings = d.Skipped, d.settings.By, append(r.Warnings, d.warnings...)
	if d.isThresholded() {
		r.Threshold = report.ValueOf(d.threshold)
	}
	if d.shape.Width > 0 {
		r.Mistakes = e.mistakes()
	}
	if len(d.slices) == 0 {
		return r, nil
	}
	bySlice := map[string]report.Evidence{}
	for value, p := range d.slices {
		if bySlice[value], err = d.evidence(p); err != nil && !errors.Is(err, metrics.ErrEmpty) {
			return nil, err
		}
	}
	return r, r.AddSlices(ctx, bySlice, options)
}

// A Ranked is the scores of one class against the rest.
type Ranked struct {
	Class string // its name
	*metrics.Ranking
}

// Rankings returns what curves are drawn from: the ranking of the positive
// class if there is one, and else that of each class with scores.
func (e *Evaluation) Rankings() ([]Ranked, error) {
	d := e.decision
	classes := d.shape.ScoreClasses
	switch {
	case d.shape.Width == 0 || d.ignoreScores:
		return nil, nil
	case d.positive != "":
		r, err := e.Evidence.Ranking(d.positive)
		return []Ranked{{d.settings.name(d.positive), r}}, err
	case len(e.Options.Labels) > 0:
		classes = e.Options.Labels
	}
	all, err := e.Evidence.Rankings()
	var ranked []Ranked
	for _, class := range classes {
		if r := all.Class(class); r != nil {
			ranked = append(ranked, Ranked{d.settings.name(class), r})
		}
	}
	return ranked, err
}
