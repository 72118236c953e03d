package scikit

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

// losses is what one probability and a matrix of them both offer.
type losses interface {
	LogLoss() (float64, error)
	SummedLogLoss() (float64, error)
	D2LogLoss() (float64, error)
	Brier(metrics.BrierScale) (float64, error)
	D2Brier() (float64, error)
}

// oneColumn gives a Ranking the Brier method of Rankings.
type oneColumn struct{ *metrics.Ranking }

func (r oneColumn) Brier(scale metrics.BrierScale) (float64, error) {
	if scale == metrics.FullScale {
		return r.TwoClassBrier()
	}
	return r.Ranking.Brier()
}

// checkProbabilities is stricter than package metrics, which forgives rounding.
func checkProbabilities(low, high float64) error {
	if low < 0 || high > 1 {
		return notProbabilities.Err(low, high)
	}
	return nil
}

func (w *work) probableClasses() ([]int64, error) {
	classes, err := w.scoredClasses()
	if err != nil {
		return nil, err
	}
	return classes, checkProbabilities(slices.Min(w.Scores), slices.Max(w.Scores))
}

// lossesByOrder takes the columns for the classes in sorted order, and a single one for the greater of two.
// It keeps probabilities a margin away from 0 and 1.
func (w *work) lossesByOrder(margin float64) (losses, error) {
	truths, err := w.probableClasses()
	if err != nil {
		return nil, err
	}
	classes, err := w.columnClasses(truths)
	switch {
	case err != nil:
		return nil, err
	case len(classes) < 2:
		return nil, needsMoreClasses.Err(w.show(classes))
	case w.Labels != nil && w.Truth.multilabel():
		return nil, labelsOfIndicators.Err()
	case !slices.IsSorted(w.Labels):
		w.warn(sortedLabels.With(w.spell(classes, w.Spellings[2])))
	}
	if w.width() > 1 && !w.rowsSumToOne(math.Sqrt(w.Epsilon)) {
		w.warn(unnormalised.With())
	}
	if margin > 0x1p-52 { // which package metrics keeps anyway
		w.Scores = each(w.Scores, func(p float64) float64 { return min(max(p, margin), 1-margin) })
	}
	switch {
	case w.width() > 1 || len(classes) > 2:
		return w.rankings(classes)
	case w.Truth.multilabel():
		w.Scores, w.Columns = slices.Concat(each(w.Scores, func(p float64) []float64 { return []float64{1 - p, p} })...), 2
		return w.rankings(classes)
	}
	r, err := w.ranking(truths, classes[1])
	return oneColumn{r}, err
}

// lossesByPositive takes a single column for pos_label, or else for the greater of two numbers.
func (w *work) lossesByPositive() (losses, error) {
	if w.width() > 1 {
		return w.lossesByOrder(0)
	}
	classes, err := w.probableClasses()
	if err != nil {
		return nil, err
	}
	if len(classes) > 2 {
		return nil, w.checkColumns(classes)
	}
	positive, err := w.impliedPositive(classes)
	if err != nil && w.Texts != nil {
		return nil, err
	} else if err != nil {
		positive = slices.Max(classes)
	}
	r, err := w.ranking(classes, positive)
	return oneColumn{r}, err
}

func (w *work) logLoss() error {
	l, err := w.lossesByOrder(w.Epsilon)
	switch {
	case err != nil:
		return err
	case w.Summed:
		return w.giveOr(l.SummedLogLoss())
	}
	return w.giveOr(l.LogLoss())
}

func (w *work) brier() error {
	l, err := w.lossesByPositive()
	switch {
	case err != nil:
		return err
	case w.Halved == nil:
		return w.giveOr(l.Brier(metrics.AutoScale))
	case *w.Halved:
		return w.giveOr(l.Brier(metrics.HalfScale))
	}
	return w.giveOr(l.Brier(metrics.FullScale))
}

func (w *work) d2LogLoss() error {
	return w.d2(func() (losses, error) { return w.lossesByOrder(w.Epsilon) }, losses.D2LogLoss)
}

func (w *work) d2Brier() error { return w.d2(w.lossesByPositive, losses.D2Brier) }

func (w *work) d2(read func() (losses, error), score func(losses) (float64, error)) error {
	if _, err := w.scoredClasses(); w.Truth.rows() < 2 && (err == nil || noRows.In(err)) {
		w.warn(undefinedD2.With())
		w.give(math.NaN())
		return nil
	}
	l, err := read()
	if err != nil {
		return err
	}
	return w.giveOr(score(l))
}
