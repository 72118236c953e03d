package report

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

func intervalOf(i stats.Interval, method string) Interval {
	return Interval{ValueOf(i.Low), ValueOf(i.High), method}
}

var undefinedInterval = stats.Interval{Low: math.NaN(), High: math.NaN()}

func checkLevel(level float64) error {
	if !(level > 0 && level < 1) {
		return badLevel.Err(level)
	}
	return nil
}

func (b *builder) addIntervals(ctx context.Context) error {
	if b.options.Level == 0 {
		return nil
	}
	if err := checkLevel(b.options.Level); err != nil {
		return err
	}
	b.Level, b.Intervals = ValueOf(b.options.Level), map[string]Interval{}
	if b.Evidence.Weighted && b.hasFractions() {
		b.Tell(fractionsNeedRows.With())
		return nil
	} else if b.Evidence.Weighted {
		b.Tell(weightsAsRepeats.With())
	}
	b.addAUCIntervals()
	if !b.HasPredictions() {
		return nil
	}
	b.addShareIntervals()
	if b.isSlice {
		return nil
	} else if b.Counts == nil {
		b.Tell(averagesNeedRows.With())
		return nil
	}
	err := b.addBootstrap(ctx)
	if i := slices.Index(b.labels, b.options.Positive); !b.F1.IsZero() {
		for _, rate := range rates {
			b.Intervals[rate.key] = b.Intervals[b.path(i, rate.key)]
		}
	}
	return err
}

func (b *builder) path(class int, key string) string {
	return "classes." + b.Classes[class].Label + "." + key
}

func (b *builder) hasFractions() bool {
	isFraction := func(n float64) bool { return n != math.Trunc(n) && !math.IsNaN(n) }
	if b.Counts != nil {
		return slices.ContainsFunc(slices.Collect(b.Counts.Cells()), func(c metrics.Cell[string]) bool { return isFraction(c.Weight) })
	}
	return slices.ContainsFunc(b.Classes, func(c Class) bool { return isFraction(c.Support) || isFraction(c.TP.Float()) })
}

func (b *builder) addShareIntervals() {
	wilson := func(path string, right, wrong float64) {
		interval, err := stats.Wilson(right, right+wrong, b.options.Level)
		if err != nil { // of no rows, as the value's own warning says
			interval = undefinedInterval
		}
		b.Intervals[path] = intervalOf(interval, "wilson")
	}
	if sets := b.Evidence.Multilabel; sets != nil {
		wilson("accuracy", sets.Correct(), sets.Wrong())
	} else if !b.Accuracy.IsZero() {
		wilson("accuracy", b.Counts.Correct(), b.Counts.Wrong())
	}
	for i, c := range b.Classes[:b.averaged] {
		wilson(b.path(i, "precision"), c.TP.Float(), c.FP.Float())
		wilson(b.path(i, "recall"), c.TP.Float(), c.FN.Float())
		wilson(b.path(i, "specificity"), c.TN.Float(), c.FP.Float())
	}
}

func (b *builder) addBootstrap(ctx context.Context) error {
	labels, averages := b.labels[:b.averaged], []metrics.Average{metrics.Macro, metrics.Micro, metrics.Weighted}
	var paths []string
	for _, average := range averages {
		for _, rate := range rates {
			paths = append(paths, average.String()+"."+rate.key)
		}
	}
	for i := range labels {
		paths = append(paths, b.path(i, "f1"))
	}
	if !b.Accuracy.IsZero() {
		paths = append(paths, "balanced_accuracy", "mcc", "kappa")
	}
	counts := *b.Counts
	counts.ZeroDivision = b.options.ZeroDivision
	estimates, err := stats.Bootstrap(ctx, &counts, stats.Resampling{Level: b.options.Level, Seed: b.options.Seed}, func(c *metrics.Counts[string]) []float64 {
		values, all := make([]float64, 0, len(paths)+3), c.Classes(labels...)
		for _, average := range averages {
			values = append(values, all.Precision(average), all.Recall(average), all.F1(average))
		}
		for _, o := range all.Outcomes {
			o.ZeroDivision = metrics.AsNaN // a resample without the class says nothing of it
			values = append(values, o.F1())
		}
		mcc, defined := c.MCC()
		if !defined {
			mcc = math.NaN()
		}
		return append(values, c.BalancedAccuracy(), mcc, c.Kappa())
	})
	for i := 0; i < len(paths) && err == nil; i++ {
		b.Intervals[paths[i]] = intervalOf(estimates[i].Interval, "bootstrap")
	}
	return err
}

// addAUCIntervals gives a mean AUC the mean of the classes' intervals. Merged
// rankings do not tell how the classes' AUCs vary together, and this is the
// interval for the worst case, in which they move as one.
func (b *builder) addAUCIntervals() {
	var scarce []string
	var sum stats.Interval
	covered := 0.0
	for i, class := range b.labels {
		if b.ranked[class] == nil || !b.Classes[i].AUC.isDefined() {
			continue
		}
		estimate, err := stats.DeLong(b.ranked[class], b.options.Level)
		if err != nil {
			scarce, estimate.Interval = append(scarce, class), undefinedInterval
		}
		b.Intervals[b.path(i, "auc")] = intervalOf(estimate.Interval, "delong")
		if b.AUCIsMean() || class == b.options.Positive {
			sum.Low, sum.High, covered = sum.Low+estimate.Low, sum.High+estimate.High, covered+1
		}
	}
	if !b.AUC.IsZero() {
		b.Intervals["auc"] = intervalOf(stats.Interval{Low: sum.Low / covered, High: sum.High / covered}, "delong")
	}
	b.warnOf(scarce, aucWithoutInterval)
}
