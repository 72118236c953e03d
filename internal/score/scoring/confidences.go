package scoring

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/rule"
)

// Confidences ranks the answers by the score that each row gives its prediction,
// with the right ones as positives. It also returns the weight of the other rows.
func (m *Model) Confidences() (answers *metrics.Ranking, unanswered float64, err error) {
	rows := m.Rows
	if rows.Width == 0 || len(rows.Pred) == 0 {
		return nil, 0, coverageNeedsScores.Err()
	}
	r := rule.Rule{Scale: rule.Margins}
	switch {
	case m.ScoreClasses == nil:
		r.Scale = rule.Confidence
	case metrics.AreProbabilities(slices.Min(rows.Scores), slices.Max(rows.Scores)):
		r.Scale = rule.Probabilities
	}
	decider, err := r.Bind(m.ScoreClasses)
	if err != nil {
		return nil, 0, err
	}
	placeAfter := make(map[string]int, len(m.ScoreClasses))
	for place, class := range m.ScoreClasses {
		placeAfter[class] = place + 1
	}
	places := mapped(m.Classes, func(class string) int { return (placeAfter[class] + rows.Width) % (rows.Width + 1) })

	var isRight []bool
	var confidences, weights []float64
	for row, pred := range rows.Pred {
		weight, confidence := 1.0, math.Inf(-1)
		if len(rows.Weights) > 0 {
			weight = rows.Weights[row]
		}
		if pred >= 0 && m.Labels[pred] != m.decision.unknown {
			confidence = decider.Confidence(rows.ScoresOf(row), places[pred])
		}
		if math.IsInf(confidence, -1) {
			unanswered += weight
			continue
		}
		isRight, confidences, weights = append(isRight, pred == rows.Truth[row]), append(confidences, confidence), append(weights, weight)
	}
	var all metrics.Scores[bool]
	if err := all.Add(isRight, confidences, weights); err != nil {
		return nil, 0, err
	}
	return all.Ranking(true), unanswered, nil
}

var coverageNeedsScores = notice.Define(notice.Failure, "coverage_needs_scores",
	"a coverage curve needs one predicted class for each row, with a score. Name them with {--pred} and {--score} or {--confidence}",
	"作答率曲线需要每行有一个带得分的预测类别。请用 {--pred} 以及 {--score} 或 {--confidence} 指定")
