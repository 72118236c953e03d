package scikit

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

// An area is a value of a ranking, and the warning for rankings that lack one.
type area struct {
	of        func(*metrics.Ranking) float64
	isDefined func(*metrics.Ranking) bool
	undefined *notice.Kind
}

func (w *work) rocAUC() error {
	classes, err := w.scoredClasses()
	if err != nil {
		return err
	}
	auc := area{(*metrics.Ranking).AUC, (*metrics.Ranking).Defined, undefinedAUC}
	isPartial := w.MaxFPR != 0 && w.MaxFPR != 1
	if isPartial {
		if _, err := new(metrics.Ranking).PartialAUC(w.MaxFPR); err != nil {
			return err
		}
		auc.of = func(r *metrics.Ranking) float64 {
			v, _ := r.PartialAUC(w.MaxFPR) // its only error was seen above
			return v
		}
	}
	switch {
	case w.Truth.multilabel():
		w.MultiClass = ""
		return w.areaOfColumns(auc, classes)
	case len(classes) == 2 && w.width() == 1 && w.Weights == nil && !isPartial:
		return w.plainAUC(classes[1])
	case len(classes) <= 2 && w.Columns <= 2:
		err := w.areaOfOneColumn(auc, classes, classes[len(classes)-1])
		if err == nil && isPartial && len(classes) == 2 && math.IsNaN(w.Values[0][0]) {
			return partialWithoutWeight.Err()
		}
		return err
	case isPartial:
		return partialOfMulticlass.Err()
	}
	return w.multiclassAUC(auc, classes)
}

// plainAUC needs no ranking, and so no sort.
func (w *work) plainAUC(positive int64) error {
	if w.Truth.Small != nil {
		return w.giveOr(metrics.AUC(w.Truth.Small, w.Scores, uint8(positive)))
	}
	return w.giveOr(metrics.AUC(w.Truth.Wide, w.Scores, positive))
}

func (w *work) multiclassAUC(auc area, classes []int64) error {
	byPairs := w.MultiClass == "ovo"
	switch {
	case !byPairs && w.MultiClass != "ovr":
		return needsMultiClass.Err()
	case w.width() == 1:
		return w.checkColumns(classes)
	case !w.rowsSumToOne(1e-5):
		return needsDistributions.Err()
	case w.Average == "samples" || byPairs && w.Average == "micro":
		return unsuitedAverage.Err(w.Average)
	case byPairs && w.Average == "":
		return unaveragedPairs.Err()
	case byPairs && w.Weights != nil:
		return weightedPairs.Err()
	}
	if err := w.checkOrder(); err != nil {
		return err
	}
	classes, err := w.columnClasses(classes)
	if err != nil {
		return err
	}
	if !byPairs {
		return w.areaOfColumns(auc, classes)
	}
	scores, err := w.classScores(classes)
	if err != nil {
		return err
	}
	return w.giveOr(scores.OneVsOneAUC(averages[w.Average]))
}

func (w *work) averagePrecision() error {
	classes, err := w.scoredClasses()
	if err != nil {
		return err
	}
	hasPositives := func(r *metrics.Ranking) bool { return r.Positives() > 0 }
	ap := area{(*metrics.Ranking).AveragePrecision, hasPositives, noPositiveRows}
	if w.Truth.multilabel() || len(classes) > 2 {
		if w.Positive != nil && !w.Positive.IsOne {
			return positiveOfColumns.Err()
		}
		return w.areaOfColumns(ap, classes)
	}
	positive, err := w.positive(classes)
	if err != nil {
		return err
	}
	return w.areaOfOneColumn(ap, classes, positive)
}

func (w *work) areaOfOneColumn(a area, classes []int64, positive int64) error {
	r, err := w.ranking(classes, positive)
	if err != nil {
		return err
	}
	if !a.isDefined(r) {
		w.warn(a.undefined.With())
	}
	w.give(a.of(r))
	return nil
}

func (w *work) areaOfColumns(a area, classes []int64) error {
	var anyUndefined atomic.Bool
	metric := func(r *metrics.Ranking) float64 {
		if !a.isDefined(r) {
			anyUndefined.Store(true)
		}
		return a.of(r)
	}
	defer func() {
		if anyUndefined.Load() {
			w.warn(a.undefined.With())
		}
	}()
	if w.Average == "samples" {
		if err := w.checkColumns(classes); err != nil {
			return err
		}
		return w.giveOr(metrics.SamplesAverage(classes, w.Truth.sets(), w.matrix(), w.Weights, metric))
	}
	rankings, err := w.rankings(classes)
	if err != nil {
		return err
	}
	if w.Average == "" {
		w.PerClass = true
		w.give(each(rankings.Rankings, metric)...)
		return nil
	}
	average, err := w.average()
	if err != nil {
		return err
	}
	return w.giveOr(rankings.Average(metric, average))
}

// ranksRows is what one score and a matrix of them both know of the truth's place in each row.
type ranksRows interface {
	CorrectInTop(k int) float64
	TopK(k int) (float64, error)
	Hinge() float64
}

func (w *work) rankRows(classes []int64, positive int64) (ranksRows, error) {
	switch {
	case w.Truth.multilabel():
		return nil, needsOneLabel.Err(w.Function)
	case len(classes) > 2:
		return w.classScores(classes)
	}
	return w.ranking(w.Truth.classes(), positive)
}

func (w *work) topK() error {
	classes, err := w.scoredClasses()
	if err != nil {
		return err
	}
	if err := w.checkOrder(); err != nil {
		return err
	}
	if classes, err = w.columnClasses(classes); err != nil {
		return err
	}
	if len(classes) < 2 {
		return needsMoreClasses.Err(w.show(classes))
	}
	rows, err := w.rankRows(classes, classes[1])
	if err != nil {
		return err
	}
	if w.K >= len(classes) {
		w.warn(undefinedTopK.With(w.K, len(classes)))
	}
	if w.Summed {
		w.give(rows.CorrectInTop(w.K))
		return nil
	}
	return w.giveOr(rows.TopK(w.K))
}

func (w *work) hinge() error {
	truths, err := w.scoredClasses()
	if err != nil {
		return err
	}
	classes, err := w.columnClasses(truths)
	if err != nil {
		return err
	}
	positive := int64(math.MinInt64) // a lone class is the negative one
	if len(truths) > 1 {
		positive = slices.Max(truths)
	}
	rows, err := w.rankRows(classes, positive)
	if err != nil {
		return err
	}
	w.give(rows.Hinge())
	return nil
}
