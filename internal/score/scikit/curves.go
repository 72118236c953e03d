package scikit

import (
	"slices"

	"github.com/assay/assay/metrics"
)

func (w *work) trapezoid() error { return w.giveOr(metrics.Curve{X: w.X, Y: w.Scores}.Trapezoid()) }

// curveRanking is the ranking of pos_label against all other classes.
func (w *work) curveRanking() (r *metrics.Ranking, classes []int64, err error) {
	if classes, err = w.scoredClasses(); err != nil {
		return nil, nil, err
	}
	switch {
	case w.Truth.multilabel():
		return nil, nil, needsOneLabel.Err(w.Function)
	case len(classes) > 2 && w.Positive == nil:
		return nil, nil, needsTwoClasses.Err(w.Function, w.show(classes))
	}
	positive, err := w.impliedPositive(classes)
	if err != nil {
		return nil, nil, err
	}
	r, err = w.ranking(classes, positive)
	return r, classes, err
}

func (w *work) detail() metrics.Detail {
	if w.Corners {
		return metrics.Corners
	}
	return metrics.EveryPoint
}

func (w *work) giveReversed(axes ...[]float64) {
	for _, axis := range axes {
		slices.Reverse(axis)
		w.give(axis...)
	}
}

func (w *work) rocCurve() error {
	r, _, err := w.curveRanking()
	if err != nil {
		return err
	}
	w.warnOfAxes(r)
	roc := r.ROC(w.detail())
	w.Values = [][]float64{roc.X, roc.Y, roc.Thresholds}
	return nil
}

func (w *work) warnOfAxes(r *metrics.Ranking) {
	if r.Negatives() == 0 {
		w.warn(undefinedFPR.With())
	}
	if r.Positives() == 0 {
		w.warn(undefinedTPR.With())
	}
}

func (w *work) prCurve() error {
	r, _, err := w.curveRanking()
	if err != nil {
		return err
	}
	if r.Positives() == 0 {
		w.warn(noPositiveRows.With())
	}
	pr := r.PR(w.detail())
	w.giveReversed(pr.Y, pr.X, pr.Thresholds[1:])
	return nil
}

func (w *work) detCurve() error {
	r, classes, err := w.curveRanking()
	switch {
	case err != nil:
		return err
	case len(classes) != 2:
		return needsTwoClasses.Err(w.Function, w.show(classes))
	}
	det, err := r.DET(w.detail())
	w.giveReversed(det.X, det.Y, det.Thresholds)
	return err
}

func (w *work) countsAtThresholds() error {
	r, _, err := w.curveRanking()
	if err != nil {
		return err
	}
	w.Values = make([][]float64, 5)
	for p := range r.Points() {
		for i, v := range [...]float64{p.TN, p.FP, p.FN, p.TP, p.Threshold} {
			w.Values[i] = append(w.Values[i], v)
		}
	}
	return nil
}

func (w *work) calibrationCurve() error {
	r, classes, err := w.curveRanking()
	switch {
	case err != nil:
		return err
	case len(classes) > 2:
		return needsTwoClasses.Err(w.Function, w.show(classes))
	}
	if err := checkProbabilities(r.Range()); err != nil {
		return err
	}
	spacing := metrics.Uniform
	if w.Quantiles {
		spacing = metrics.Quantile
	}
	bins, err := r.Calibration(w.Bins, spacing)
	w.give(each(bins, func(b metrics.CalibrationBin) float64 { return b.Observed })...)
	w.give(each(bins, func(b metrics.CalibrationBin) float64 { return b.Predicted })...)
	return err
}
