// Package metrics scores a classifier's predictions, with scikit-learn's numbers.
//
// The simple case is one line. Truth comes first, and the positive class is named:
//
//	p, err := metrics.Precision(truth, pred, 1)
//	a, err := metrics.AUC(truth, scores, "spam")
//
// Everything else is a method of an accumulator, or of what it yields:
//
//	rows hold                      accumulator   yields
//	a predicted class              Counts        Outcomes, Breakdown, Matrix
//	a set of predicted labels      Multilabel    Outcomes, Breakdown
//	one score                      Scores        Ranking
//	a score for each class         ClassScores   Rankings
//	a score for each label         LabelScores   Rankings
//
// An accumulator takes rows in batches with Add, joins another with Merge, and
// travels as versioned bytes with MarshalBinary. Without weights, its results
// and its bytes are the same however the rows were ordered, split and merged.
// With weights they agree up to rounding. A failed Add or Merge changes nothing.
// Use one accumulator on each goroutine, and merge them; large batches are
// spread over GOMAXPROCS goroutines anyway.
//
// Weights are nil, or a finite number, not below zero, for each row. Scores are
// finite, and a higher one speaks for the class. A threshold predicts the class
// for scores at or above it.
//
// A value that is 0/0 is NaN, except that precision, recall, F-scores and the
// Jaccard index follow a [ZeroDivision] policy.
package metrics
