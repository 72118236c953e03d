package scikit

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

// checkPair refuses truths and predictions that do not go together.
func (w *work) checkPair() error {
	if err := w.checkRows(w.Pred.rows(), "y_pred"); err != nil {
		return err
	}
	switch {
	case w.Truth.multilabel() != w.Pred.multilabel():
		return mixedTargets.Err()
	case w.Truth.Width != w.Pred.Width:
		return unequalWidths.Err(w.Truth.Width, w.Pred.Width)
	case w.Labels != nil && len(w.Labels) == 0:
		return noLabels.Err()
	}
	return nil
}

func (w *work) policy() metrics.ZeroDivision {
	switch w.ZeroDivision {
	case "1":
		return metrics.AsOne
	case "nan":
		return metrics.AsNaN
	}
	return metrics.AsZero
}

// counts tallies rows with one label each.
func (w *work) counts() (counts *metrics.Counts[int64], err error) {
	if err := w.checkPair(); err != nil {
		return nil, err
	}
	switch {
	case w.Truth.multilabel():
		return nil, needsOneLabel.Err(w.Function)
	case w.Truth.Small != nil && w.Pred.Small != nil && w.Weights == nil: // relabelling would round sums of weights anew
		small, err := metrics.Tally(w.Truth.Small, w.Pred.Small)
		if err != nil {
			return nil, err
		}
		counts = metrics.Relabel(small, widen)
	default:
		if counts, err = metrics.TallyWeighted(w.Truth.wide(), w.Pred.wide(), w.Weights); err != nil {
			return nil, err
		}
	}
	counts.ZeroDivision = w.policy()
	return counts, nil
}

// chosenSets returns the columns to score, and multi-label rows without the others.
func (w *work) chosenSets() (columns []int64, truth, pred [][]int64, err error) {
	if err := w.checkPair(); err != nil {
		return nil, nil, nil, err
	}
	all := w.Truth.classes()
	if w.Labels == nil {
		return all, w.Truth.Sets, w.Pred.Sets, nil
	}
	if outside := missing(w.Labels, all); len(outside) > 0 {
		return nil, nil, nil, noSuchColumns.Err(w.spell(outside, AsInt), len(all))
	}
	chosen := make([]bool, len(all))
	for _, column := range w.Labels {
		chosen[column] = true
	}
	keep := func(set []int64) []int64 {
		return slices.DeleteFunc(slices.Clone(set), func(column int64) bool { return !chosen[column] })
	}
	return w.Labels, each(w.Truth.Sets, keep), each(w.Pred.Sets, keep), nil
}

// setCounts tallies multi-label rows.
func (w *work) setCounts() (*metrics.Multilabel[int64], error) {
	columns, truth, pred, err := w.chosenSets()
	if err != nil {
		return nil, err
	}
	counts, err := metrics.TallySets(truth, pred, w.Weights, columns...)
	if err != nil {
		return nil, err
	}
	counts.ZeroDivision = w.policy()
	return counts, nil
}

// verdicts is what both kinds of tally know of whole rows.
type verdicts interface {
	Accuracy() float64
	Correct() float64
	ErrorRate() float64
	Wrong() float64
}

func (w *work) ofVerdicts(share, sum func(verdicts) float64) (err error) {
	var counts verdicts
	if w.Truth.multilabel() {
		counts, err = w.setCounts()
	} else {
		counts, err = w.counts()
	}
	switch {
	case err != nil:
		return err
	case w.Summed:
		w.give(sum(counts))
	default:
		w.give(share(counts))
	}
	return nil
}

func (w *work) accuracy() error    { return w.ofVerdicts(verdicts.Accuracy, verdicts.Correct) }
func (w *work) zeroOneLoss() error { return w.ofVerdicts(verdicts.ErrorRate, verdicts.Wrong) }

func (w *work) hammingLoss() error {
	if !w.Truth.multilabel() {
		return w.zeroOneLoss()
	}
	counts, err := w.setCounts()
	if err != nil {
		return err
	}
	w.give(counts.HammingLoss())
	return nil
}

// square is the counts and the classes of a confusion matrix.
func (w *work) square() (*metrics.Counts[int64], []int64, error) {
	counts, err := w.counts()
	if err != nil {
		return nil, nil, err
	}
	classes := w.Labels
	if classes == nil {
		classes = counts.Labels()
	} else if truths := w.Truth.classes(); len(missing(classes, truths)) == len(classes) {
		return nil, nil, noTrueLabel.Err(w.show(truths))
	}
	if len(classes) == 1 {
		w.warn(oneClass.With())
	}
	return counts, classes, nil
}

func (w *work) confusionMatrix() error {
	counts, classes, err := w.square()
	if err != nil {
		return err
	}
	matrix, err := counts.Matrix(classes)
	switch w.Normalize {
	case "true":
		matrix = matrix.ByTruth()
	case "pred":
		matrix = matrix.ByPrediction()
	case "all":
		matrix = matrix.ByTotal()
	}
	w.give(slices.Concat(matrix...)...)
	return err
}

func (w *work) matthews() error {
	counts, _, err := w.square()
	if err != nil {
		return err
	}
	mcc, _ := counts.MCC() // scikit-learn does not warn of its 0 for an undefined value
	w.give(mcc)
	return nil
}

// replacement is what the caller wants for the i-th value, if it is undefined.
func (w *work) replacement(i int) float64 {
	if i < len(w.Replacements) {
		return float64(w.Replacements[i])
	}
	return math.NaN()
}

var penalties = map[string]metrics.Penalty{"linear": metrics.Linear, "quadratic": metrics.Quadratic}

func (w *work) kappa() error {
	counts, classes, err := w.square()
	if err != nil {
		return err
	}
	kappa, err := counts.WeightedKappa(penalties[w.Penalty], classes)
	if math.IsNaN(kappa) {
		w.warn(undefinedKappa.With())
		kappa = w.replacement(0)
	}
	return w.giveOr(kappa, err)
}

func (w *work) balancedAccuracy() error {
	counts, _, err := w.square()
	if err != nil {
		return err
	}
	if untrue := counts.Undefined(metrics.Outcomes.Recall); len(untrue) > 0 {
		w.warn(onlyPredicted.With(w.show(untrue)))
	}
	if w.Adjusted {
		w.give(counts.AdjustedBalancedAccuracy())
	} else {
		w.give(counts.BalancedAccuracy())
	}
	return nil
}

func (w *work) likelihoodRatios() error {
	counts, classes, err := w.square()
	if err != nil {
		return err
	}
	if present := counts.Labels(); len(classes) != 2 || len(present) > 2 {
		return needsTwoClasses.Err(w.Function, w.show(distinct(slices.Concat(present, classes))))
	}
	no, yes := classes[0], classes[1]
	o := metrics.Outcomes{TP: counts.At(yes, yes), FP: counts.At(no, yes), FN: counts.At(yes, no), TN: counts.At(no, no)}
	positive, negative := o.PositiveLikelihoodRatio(), o.NegativeLikelihoodRatio()
	if o.Support() == 0 {
		w.warn(undefinedRatios.With())
	}
	if o.FP == 0 {
		w.warn(undefinedPositiveRatio.With())
		positive = w.replacement(0)
	}
	if o.TN == 0 {
		w.warn(undefinedNegativeRatio.With())
		negative = w.replacement(1)
	}
	w.give(positive)
	w.give(negative)
	return nil
}
