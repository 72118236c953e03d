package scoring

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// Examples returns a few rows of each cell of the confusion matrix, the most
// confident first, if the input had texts and there are predictions.
func (e *Evaluation) Examples() []report.Example { return e.examples(slices.Max) }

// examples shows the one of a row's scores that choose picks.
func (e *Evaluation) examples(choose func(scores []float64) float64) []report.Example {
	d := e.decision
	if e.Evidence.Counts == nil {
		return nil
	}
	t, err := d.newTreatment(new(predictions.Labels))
	if err != nil {
		return nil // which the accumulators would have shown
	}
	middle := d.middle()
	var all []ranked
	var row predictions.Rows
	for _, s := range d.sortedSamples() {
		for _, kept := range s.all() {
			if kept.suits(d.read.shape) && t.treatExample(s, kept, &row) {
				all = append(all, t.rank(kept, &row, middle, choose))
			}
		}
	}
	return mostConfidentFirst(all)
}

// suits reports whether an example, which may come from a file, has the scores that are kept of such rows.
func (e example) suits(shape predictions.Shape) bool {
	return len(e.Scores) == shape.Width || len(e.Scores) == 1 && shape.Width > 2
}

// treatExample makes a row of an example, as it is scored, and reports whether it has a prediction.
func (t *treatment) treatExample(s *sample, e example, row *predictions.Rows) bool {
	row.Reset()
	row.Lines, row.Truth = append(row.Lines, 0), append(row.Truth, t.labels.ID(s.Truth))
	row.Scores, row.Width = append(row.Scores, e.Scores...), len(e.Scores)
	if s.Pred != "" {
		row.Pred = append(row.Pred, t.labels.ID(s.Pred))
	} else if t.read.shape.Pred {
		return false
	}
	t.apply(row)
	return len(row.Pred) > 0 && t.labels.Names()[row.Pred[0]] != predictions.NoAnswer
}

func (t *treatment) rank(e example, row *predictions.Rows, middle float64, choose func([]float64) float64) ranked {
	names := t.labels.Names()
	truth, pred := names[row.Truth[0]], names[row.Pred[0]]
	r := ranked{report.Example{ID: e.ID, Truth: t.settings.name(truth), Pred: t.settings.name(pred), Text: e.Text}, lean(row.Scores)}
	if len(row.Scores) > 0 {
		r.Score = report.ValueOf(choose(row.Scores))
	}
	switch isOneScore := t.all.scores != nil && !t.ignoreScores; {
	case isOneScore && pred == t.positive:
		r.confidence -= middle
	case isOneScore:
		r.confidence = middle - r.confidence
	case t.shape.Width == 2 && pred == t.shape.ScoreClasses[0]:
		r.confidence = -r.confidence
	}
	return r
}

type ranked struct {
	report.Example
	confidence float64
}

func mostConfidentFirst(all []ranked) (examples []report.Example) {
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.confidence, a.confidence) })
	for _, row := range all {
		examples = append(examples, row.Example)
	}
	return examples
}

// labelMistakes returns labels that multi-label rows wrongly got or missed.
func (d *decision) labelMistakes() []report.Example {
	middle := d.middle()
	var all []ranked
	for _, s := range d.sortedSamples() {
		class := d.settings.name(s.Truth + s.Pred)
		for _, row := range s.all() {
			score := lean(row.Scores)
			example := report.Example{ID: row.ID, Truth: "not " + class, Pred: class, Score: report.ValueOf(score), Text: row.Text}
			mistake := ranked{example, score - middle}
			if s.Truth != "" {
				mistake.Truth, mistake.Pred, mistake.confidence = mistake.Pred, mistake.Truth, -mistake.confidence
			}
			if !d.isThresholded() || (score >= d.threshold) == (s.Truth == "") {
				all = append(all, mistake)
			}
		}
	}
	return mostConfidentFirst(all)
}

// middle is the score, of a single column or label, that speaks for neither class.
func (d *decision) middle() float64 {
	if d.isThresholded() || d.all.scores == nil && d.all.labelScores == nil {
		return d.threshold
	}
	low, high, _ := d.all.scoreRange() // there are rows
	if low < 0 && high > 0 && !metrics.AreProbabilities(low, high) {
		return 0
	}
	return (low + high) / 2
}

func (e *Evaluation) mistakes() []report.Example {
	wrong := slices.DeleteFunc(e.Examples(), func(row report.Example) bool { return row.Truth == row.Pred })
	if e.Evidence.Multilabel != nil {
		wrong = e.decision.labelMistakes()
	}
	if len(wrong) == 0 {
		return nil
	}
	const listed = 10
	return wrong[:min(len(wrong), listed)]
}
