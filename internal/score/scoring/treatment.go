package scoring

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/rule"
)

// A treatment turns rows as they were accumulated into rows as they are scored.
// The accumulators, the examples and the kept rows all pass through one.
type treatment struct {
	*decision
	labels        *predictions.Labels
	ruling        *ruling // nil if there is no rule, or it has been applied
	cut           *ruling // nil without a threshold
	truths, preds []int   // what each id becomes

	oneScore *rule.Decider // knows what a score leaves to the other class; nil unless scores are turned or spread
}

func (d *decision) newTreatment(labels *predictions.Labels) (t *treatment, err error) {
	t = &treatment{decision: d, labels: labels}
	if d.meaning == againstPositive || d.meaning == confidenceOfTwo {
		plain := rule.Rule{Scale: rule.Margins}
		if d.behaviourOf(d.positive).areProbabilities() {
			plain.Scale = rule.Probabilities
		}
		if t.oneScore, err = plain.Bind([]string{d.positive}); err != nil {
			return nil, err
		}
	}
	columns, others := d.shape.ScoreClasses, []string(nil)
	scale := rule.Probabilities
	switch {
	case d.meaning == confidenceOfMany:
		columns, scale = nil, rule.Confidence
	case d.shape.Width == 1 && !d.shape.MultiLabel:
		columns, others = []string{d.positive}, []string{d.negative}
	}
	if d.settings.hasRule() && !d.read.isRuledInReading() {
		r := d.settings.rule(d.positive, scale, false)
		if r.Scale != rule.Confidence && scale == rule.Confidence {
			return nil, ruleNeedsAllScores.Err()
		}
		t.ruling, err = newRuling(r, labels, columns, others...)
	}
	if d.isThresholded() && err == nil {
		r := Settings{Threshold: &d.threshold}.rule(d.positive, scale, d.shape.MultiLabel)
		t.cut, err = newRuling(r, labels, columns, others...)
	}
	return t, err
}

// apply changes rows in place.
func (t *treatment) apply(rows *predictions.Rows) {
	for range len(t.labels.Names()) - len(t.truths) {
		t.truths, t.preds = append(t.truths, -1), append(t.preds, -1)
	}
	t.rename(rows.Truth, t.truths, func(class string) string { return t.truthOf(t.respelling.Of(class)) })
	t.rename(rows.Pred, t.preds, t.predictedClass)
	switch t.meaning {
	case againstPositive:
		t.turn(rows)
	case confidenceOfTwo:
		t.spread(rows)
	}
	for _, r := range []*ruling{t.ruling, t.cut} {
		if r != nil {
			r.apply(rows)
		}
	}
}

// rename replaces ids by those of their classes. known remembers them, and is -1 for the others.
func (t *treatment) rename(ids, known []int, classOf func(string) string) {
	names := t.labels.Names()
	for row, id := range ids {
		if known[id] < 0 {
			known[id] = t.labels.ID(classOf(names[id]))
		}
		ids[row] = known[id]
	}
}

// opposite is the score of the other class.
func (t *treatment) opposite(score float64) float64 {
	return t.oneScore.Confidence([]float64{score}, 1)
}

func (t *treatment) turn(rows *predictions.Rows) {
	for row, score := range rows.Scores {
		rows.Scores[row] = t.opposite(score)
	}
}

// spread makes a probability for each of two classes from that of the prediction.
func (t *treatment) spread(rows *predictions.Rows) {
	first, both := t.labels.ID(t.pair[0]), make([]float64, 0, 2*rows.Len())
	for row, score := range rows.Scores {
		if rows.Pred[row] == first {
			both = append(both, score, t.opposite(score))
		} else {
			both = append(both, t.opposite(score), score)
		}
	}
	rows.Scores, rows.Width = both, 2
}

// truthOf is the class that a row is scored under. One score can only tell the positive class from the rest.
func (d *decision) truthOf(truth string) string {
	if d.isOneAgainstRest() && truth != d.positive && (truth != d.unknown || d.isThresholded()) {
		return d.negative
	}
	return truth
}

func (d *decision) isOneAgainstRest() bool {
	if d.shape.MultiLabel || !d.settings.hasRule() {
		return d.isThresholded() && !d.shape.MultiLabel
	}
	isOneScore := d.read.shape.Width == 1 && (d.meaning == forPositive || d.meaning == againstPositive)
	return isOneScore && (!d.read.shape.Pred || d.settings.rule(d.positive, "", false).Predicts())
}

// rescore accumulates one score a row anew, if it means something else than was kept, or is under a rule.
func (d *decision) rescore() error {
	if d.read.isRuledInReading() {
		d.shape.Pred = true
	}
	if d.all.scores == nil || d.meaning == forPositive && !d.settings.hasRule() {
		return nil
	}
	if d.Settings.Bins > 0 && d.meaning == confidenceOfMany && !d.settings.hasRule() {
		d.ignoreScores = true
		return nil
	}
	if d.Settings.Bins > 0 {
		return binsCannotChange.Err()
	}
	d.shape.Pred = true
	if d.meaning == confidenceOfTwo {
		d.shape.Width, d.shape.ScoreClasses = 2, d.pair
	}
	t, err := d.newTreatment(new(predictions.Labels))
	if err != nil {
		return err
	}
	if d.all, err = t.replay(d.read.all); err != nil {
		return err
	}
	for value, p := range d.read.slices {
		if d.slices[value], err = t.replay(p); err != nil {
			return err
		}
	}
	d.ignoreScores = d.meaning == confidenceOfMany
	d.findLabels()
	return nil
}

// replay passes a part's distinct scores through the treatment, each with the weight of its rows.
func (t *treatment) replay(p *part) (*part, error) {
	const blockRows = 4096
	w, err := t.newWorkspace()
	if err != nil {
		return nil, err
	}
	f, rows := t.newFiller(w), new(predictions.Rows)
	flush := func() {
		rows.Width = 1
		if err == nil && rows.Len() > 0 {
			t.apply(rows)
			err = f.add(rows, t.labels.Names())
		}
		rows.Reset()
	}
	var last string
	var truth, pred int
	add := func(cell string, score, weight float64) {
		if cell != last {
			truthLabel, predLabel := splitCell(cell)
			last, truth, pred = cell, t.labels.ID(truthLabel), t.labels.ID(predLabel)
			if predLabel == "" && t.read.shape.Pred {
				err = oldState.Err()
			}
		}
		rows.Lines, rows.Truth = append(rows.Lines, 0), append(rows.Truth, truth)
		rows.Scores, rows.Weights = append(rows.Scores, score), append(rows.Weights, weight)
		if t.read.shape.Pred {
			rows.Pred = append(rows.Pred, pred)
		}
		if rows.Len() == blockRows {
			flush()
		}
	}
	if err := p.scores.Each(add); err != nil {
		return nil, err
	}
	// Rows without weight stand in for those with a repeated score, so that the count of rows holds.
	for last != "" && err == nil && f.rows+int64(rows.Len()) < p.rows {
		add(last, 0.5, 0)
	}
	flush()
	replayed := f.finish(t.labels.Names())
	replayed.rows = p.rows
	if replayed.scores != nil {
		replayed.scores = metrics.RelabelScores(replayed.scores, t.rankedClass)
	}
	return replayed, err
}

// Under confidenceOfMany, the scores are kept by whether their predictions are right.
const right, wrong = "right", "wrong"

func (d *decision) rankedClass(cell string) string {
	switch truth, pred := splitCell(cell); {
	case d.meaning != confidenceOfMany:
		return truth
	case pred == predictions.NoAnswer:
		return pred
	case truth == pred:
		return right
	}
	return wrong
}

// calibrationError measures the confidence of the rows that were answered.
func (d *decision) calibrationError(bins int) (float64, error) {
	var answered metrics.Scores[string]
	var err error
	eachErr := d.all.scores.Each(func(outcome string, score, weight float64) {
		if err == nil && slices.Contains([]string{right, wrong}, outcome) {
			err = answered.Add([]string{outcome}, []float64{min(max(score, 0), 1)}, []float64{weight})
		}
	})
	if eachErr != nil || err != nil {
		return 0, cmp.Or(eachErr, err)
	}
	return answered.Ranking(right).ECE(bins)
}
