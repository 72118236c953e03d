package report

import (
	"math"
	"slices"
)

// checkKinds refuses accumulators that cannot be of one model.
func (b *builder) checkKinds() error {
	isSingle, isMulti := b.Counts != nil || b.Scores != nil || b.ClassScores != nil, b.Report.Multilabel
	if isSingle && isMulti || b.Scores != nil && b.ClassScores != nil {
		return mixedEvidence.Err()
	}
	return nil
}

// checkPositive refuses a positive class that is foreign to the task. Rows of one class prove nothing.
func (b *builder) checkPositive() error {
	positive := b.options.Positive
	isKnown := func(classes []string) bool { return slices.Contains(classes, positive) }
	if positive == "" || b.isSlice || len(b.seen) < 2 || isKnown(b.seen) || isKnown(b.labels) || isKnown(b.columns()) {
		return nil
	}
	return absentPositive.Err(positive, b.seen)
}

// checkRows refuses predictions, scores and a sample that are of different rows.
func (b *builder) checkRows() error {
	if err := b.checkSample(); err != nil {
		return err
	}
	if !b.HasPredictions() {
		return nil
	}
	total := b.total()
	differ := func(x, y float64) bool { return math.Abs(x-y) > 1e-9*total }
	for _, class := range b.columns() {
		if r := b.ranked[class]; differ(total, r.Positives()+r.Negatives()) {
			return otherRows.Err(total, r.Positives()+r.Negatives())
		}
	}
	if b.Scores == nil {
		return nil
	}
	r, support := b.ranked[b.options.Positive], b.Counts.Class(b.options.Positive).Support()
	switch {
	case differ(total, r.Positives()+r.Negatives()):
		return otherRows.Err(total, r.Positives()+r.Negatives())
	case differ(support, r.Positives()):
		return otherTruths.Err(b.Positive, support, r.Positives())
	}
	return nil
}

func (b *builder) checkSample() error {
	s := b.Sample
	switch {
	case s == nil:
		return nil
	case int64(s.Len()) != b.Report.Rows:
		return otherSample.Err(s.Len(), b.Report.Rows)
	case b.HasPredictions() && s.Pred == nil && s.PredSets == nil, !b.AUC.IsZero() && s.Scores == nil:
		return sampleLacks.Err()
	}
	return s.Check()
}

// total is the weight of the rows that have predictions.
func (b *builder) total() float64 {
	if b.Counts != nil {
		return b.Counts.Total()
	}
	return b.Evidence.Multilabel.Total()
}
