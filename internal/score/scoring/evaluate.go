package scoring

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
	"github.com/assay/assay/rule"
)

// An Evaluation is a state about which everything has been decided.
type Evaluation struct {
	Evidence report.Evidence
	Options  report.Options // without a level
	decision *decision
	model    *Model
}

// Decide settles, from all the rows, how to score them, and tests how they were
// read. The settings are the state's own, or changed in what does not shape a
// state. notify receives the choices; the doubts stay with the result.
func (s *State) Decide(settings Settings, notify notice.Sink) (*Evaluation, error) {
	if s.all == nil {
		return nil, predictions.NoRows.Err()
	}
	d := &decision{State: new(*s), read: s, settings: settings, notify: notify, doubts: slices.Clone(s.doubts), threshold: math.NaN()}
	if err := d.decide(); err != nil {
		return nil, worded(err)
	}
	if settings.OneVsOne && d.all.classScores == nil {
		return nil, oneVsOneNeedsScores.Err()
	}
	e := &Evaluation{decision: d, Options: d.options()}
	var err error
	e.Evidence, err = d.evidence(d.all)
	if err == nil && settings.Threshold != nil && d.isThresholded() && !d.shape.MultiLabel {
		err = d.doubtRoundedScores(e.Evidence)
	}
	return e, worded(err)
}

// doubtRoundedScores warns of scores that were the threshold itself, until a float32 held them.
func (d *decision) doubtRoundedScores(e report.Evidence) error {
	rounded := float64(float32(d.threshold))
	if rounded >= d.threshold {
		return nil
	}
	r, err := e.Ranking(d.positive)
	if err == nil && r.At(rounded).Outcomes != r.At(math.Nextafter(rounded, d.threshold)).Outcomes {
		d.doubt(roundedBelowThreshold.With(d.threshold, rounded))
	}
	return err
}

// worded puts the errors of package metrics that users can meet in their words.
func worded(err error) error {
	if _, isWorded := errors.AsType[notice.Carrier](err); !isWorded && errors.Is(err, metrics.ErrEmpty) {
		return noWeight.Err()
	}
	return err
}

func (d *decision) options() report.Options {
	s := d.settings
	o := report.Options{Labels: s.ids(s.Labels...), Positive: d.positive, ZeroDivision: s.ZeroDivision, Unknown: d.unknown}
	o.Names, o.NamesByPlace = s.Names.ByID, s.Names.ByPlace
	o.MayAbstain = s.Answers || d.basis.Abstains || s.rule("", "", false).Abstains()
	for i, class := range o.Labels {
		o.Labels[i] = d.respelling.Of(class)
	}
	if d.shape.MultiLabel && len(o.Labels) == 0 && s.Names.Len() == 0 && d.shape.Indicators != nil {
		o.Labels = union(d.truths, d.preds, d.shape.Indicators)
	}
	if !d.isOneAgainstRest() {
		return o
	}
	if !slices.Contains(d.truths, d.negative) && len(d.truths) > 1 {
		d.choose(restAsOne.With(len(d.truths), s.name(d.positive)))
	}
	if s.Names.Len() > 0 && !s.Names.Has(d.negative) {
		o.Names, o.NamesByPlace = map[string]string{d.positive: s.name(d.positive), d.negative: d.negative}, nil
	}
	return o
}

func (d *decision) evidence(whole *part) (report.Evidence, error) {
	p, err := whole.narrowed(d.State)
	if err != nil {
		return report.Evidence{}, err
	}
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
		}
	}
	return e, nil
}

// Names are those that the report shows.
func (e *Evaluation) Names() label.Names {
	return label.Names{ByID: e.Options.Names, ByPlace: e.Options.NamesByPlace}
}

// Doubts are the warnings about how the rows were read. A report has them too.
func (e *Evaluation) Doubts() []notice.Notice { return slices.Clone(e.decision.doubts) }

// Fingerprint identifies the scores as they were read. It needs Settings.KeepRows, or a rule.
func (e *Evaluation) Fingerprint() rule.Fingerprint { return e.decision.raw.Fingerprint }

// Report reports on all the rows and on each slice. A level of 0 leaves out the
// intervals, apart from those of the slices.
func (e *Evaluation) Report(ctx context.Context, level float64, seed uint64) (*report.Report, error) {
	d, options := e.decision, e.Options
	d.notify.Tell(d.predictionRule...)
	d.predictionRule = nil
	options.Level, options.Seed = level, seed
	samples, err := e.samples()
	if err != nil {
		return nil, err
	}
	evidence := e.Evidence
	evidence.Sample = cmp.Or(evidence.Sample, samples.all)
	r, err := report.New(ctx, evidence, options)
	if err != nil {
		return nil, worded(err)
	}
	r.Skipped, r.By, r.Answers = d.Skipped, d.settings.By, d.answers
	r.Tell(d.doubts...)
	if threshold := d.shownThreshold(); !math.IsNaN(threshold) {
		r.Threshold = report.ValueOf(threshold)
	}
	if d.meaning == confidenceOfMany {
		if ece, err := d.calibrationError(report.ECEBins); err == nil {
			r.ECE = report.ValueOf(ece)
		}
	}
	if d.shape.Width > 0 {
		r.Mistakes = e.mistakes()
	}
	if len(d.slices) == 0 {
		return r, nil
	}
	bySlice := make(map[string]report.Evidence, len(d.slices))
	for value, p := range d.slices {
		evidence, err := d.evidence(p)
		if err != nil && !errors.Is(err, metrics.ErrEmpty) {
			return nil, err
		}
		evidence.Sample = samples.bySlice[value]
		bySlice[value] = evidence
	}
	return r, r.AddSlices(ctx, bySlice, options)
}

// shownThreshold is the one threshold that all predictions were made with, or NaN.
func (d *decision) shownThreshold() float64 {
	if r := d.settings.rule("", "", false); d.settings.hasRule() && r.Threshold != nil && len(r.Cuts) == 0 {
		return *r.Threshold
	}
	return d.threshold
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
		return []Ranked{{d.settings.name(d.positive), r}}, worded(err)
	case len(e.Options.Labels) > 0:
		classes = e.Options.Labels
	}
	all, err := e.Evidence.Rankings()
	rankingOf := make(map[string]*metrics.Ranking, len(all.Labels))
	for i, class := range all.Labels {
		rankingOf[class] = all.Rankings[i]
	}
	var ranked []Ranked
	for _, class := range classes {
		if r := rankingOf[class]; r != nil {
			ranked = append(ranked, Ranked{d.settings.name(class), r})
		}
	}
	return ranked, worded(err)
}
