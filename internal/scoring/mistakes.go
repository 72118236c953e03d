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
	type ranked struct {
		report.Example
		confidence float64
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
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.confidence, a.confidence) })
	examples := make([]report.Example, len(all))
	for i, row := range all {
		examples[i] = row.Example
	}
	return examples
}

// middle is the score, of a single column, that speaks for neither class.
func (d *decision) middle() float64 {
	if d.isThresholded() || d.all.scores == nil {
		return d.threshold
	}
	low, high := d.all.scores.Range()
	if low < 0 && high > 0 && !metrics.AreProbabilities(low, high) {
		return 0
	}
	return (low + high) / 2
}

func (e *Evaluation) mistakes() []report.Example {
	wrong := slices.DeleteFunc(e.Examples(), func(row report.Example) bool { return row.Truth == row.Pred })
	if len(wrong) == 0 {
		return nil
	}
	return wrong[:min(len(wrong), examplesKept)]
}
