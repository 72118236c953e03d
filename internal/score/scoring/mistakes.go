package scoring

import (
	"cmp"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// Examples returns a few rows of each cell of the confusion matrix, the most
// confident first, if the input had texts and there are predictions.
func (e *Evaluation) Examples() []report.Example {
	d := e.decision
	if e.Evidence.Counts == nil {
		return nil
	}
	middle := d.middle()
	var all []ranked
	for _, s := range d.sortedSamples() {
		for _, row := range s.all() {
			if len(row.Scores) != d.shape.Width && d.isThresholded() {
				continue
			}
			pred := d.predOf(s.Pred, row.Scores)
			example := report.Example{ID: row.ID, Truth: d.settings.name(d.truthOf(s.Truth)), Pred: d.settings.name(pred), Text: row.Text}
			if len(row.Scores) > 0 {
				example.Score = report.ValueOf(slices.Max(row.Scores))
			}
			confidence := lean(row.Scores)
			switch {
			case e.Evidence.Scores != nil && pred == d.positive:
				confidence -= middle
			case e.Evidence.Scores != nil:
				confidence = middle - confidence
			case d.shape.Width == 2 && pred == d.shape.ScoreClasses[0]:
				confidence = -confidence
			}
			all = append(all, ranked{example, confidence})
		}
	}
	return mostConfidentFirst(all)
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
			mistake := ranked{report.Example{ID: row.ID, Truth: "not " + class, Pred: class, Score: report.ValueOf(score), Text: row.Text}, score - middle}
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
	return wrong[:min(len(wrong), examplesKept)]
}
