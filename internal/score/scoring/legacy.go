package scoring

import (
	"iter"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/rule"
)

// Read is [Accumulate], for rows that the caller has read.
func Read(src *predictions.Source, blocks iter.Seq2[*predictions.Rows, error], settings Settings, _ func(...string)) (*State, error) {
	return accumulate(src, blocks, settings)
}

// Evaluate is [State.Decide], for callers that take finished English.
func (s *State) Evaluate(settings Settings, note func(...string)) (*Evaluation, error) {
	return s.Decide(settings, func(n notice.Notice) { note(n.String()) })
}

func argmax(scores []float64) int { return rule.Argmax(scores) }

func atOrAbove(threshold float64, scores []float64, labels []string) (set []string) {
	for i, score := range scores {
		if score >= threshold {
			set = append(set, labels[i])
		}
	}
	return set
}

func (d *decision) predOf(pred string, scores []float64) string {
	switch {
	case !d.isThresholded():
		return d.predictedClass(pred)
	case scores[min(max(slices.Index(d.shape.ScoreClasses, d.positive), 0), len(scores)-1)] >= d.threshold:
		return d.positive
	}
	return d.negative
}
