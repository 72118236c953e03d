package report

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

// The methods of intervals.
const (
	wilson    = "wilson"
	deLong    = "delong"
	bootstrap = "bootstrap"
	jackknife = "jackknife"
)

// mostBootstrapped is the most classes for the percentile bootstrap. With more,
// it is slow, and doubles the bias that a mean over small classes has.
const mostBootstrapped = 30

func intervalOf(i stats.Interval, method string) Interval {
	return Interval{ValueOf(i.Low), ValueOf(i.High), method}
}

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
	var err error
	switch {
	case b.Sample != nil && !b.Sample.AreRepeats():
		err = b.addIntervalsOfDraws(ctx)
	case b.Evidence.Weighted && b.hasFractions():
		b.Tell(fractionsNeedRows.With())
		return nil
	default:
		err = b.addIntervalsOfRows(ctx)
	}
	if i := slices.Index(b.labels, b.options.Positive); i >= 0 {
		keys := []string{"precision", "recall", "f1", "auc", "average_precision"}
		for k, applies := range []bool{!b.F1.IsZero(), !b.F1.IsZero(), !b.F1.IsZero(), !b.AUCIsMean(), !b.AUCIsMean()} {
			b.copyInterval(applies, b.path(i, keys[k]), keys[k])
		}
	}
	if i := slices.Index(b.labels, b.options.Unknown); i >= 0 {
		b.copyInterval(b.OutOfScope.Rows > 0, b.path(i, "recall"), "out_of_scope.recall")
	}
	return err
}

func (b *builder) copyInterval(applies bool, from, to string) {
	if interval, has := b.Intervals[from]; has && applies {
		b.Intervals[to] = interval
	}
}

func (b *builder) path(class int, key string) string {
	return "classes." + b.Classes[class].Label + "." + key
}

func isFraction(n float64) bool { return n != math.Trunc(n) && !math.IsNaN(n) }

func (b *builder) hasFractions() bool {
	if b.Counts == nil {
		return slices.ContainsFunc(b.Classes, func(c Class) bool { return isFraction(c.Support) || isFraction(c.TP.Float()) })
	}
	for cell := range b.Counts.Cells() {
		if isFraction(cell.Weight) {
			return true
		}
	}
	return false
}

// addIntervalsOfRows is for independent rows, for which the accumulators tell nearly all.
func (b *builder) addIntervalsOfRows(ctx context.Context) error {
	if b.Evidence.Weighted {
		b.Tell(weightsAsRepeats.With())
	}
	b.addAUCIntervals()
	if b.HasPredictions() {
		b.addShareIntervals()
	}
	if b.isSlice {
		return nil
	}
	b.addPrecisionIntervals()
	var err error
	if b.Counts != nil && max(b.averaged, len(b.seen)) <= mostBootstrapped {
		err = b.addBootstrap(ctx)
	} else if b.Counts != nil {
		err = b.addAverageIntervals(ctx, b.draws(b.cells()), b.averagePaths())
	}
	if b.Sample == nil && b.Evidence.Multilabel != nil {
		b.Tell(averagesNeedRows.With())
	}
	if err != nil || b.Sample == nil {
		return err
	}
	draws := b.draws(b.Sample)
	if b.Evidence.Multilabel != nil {
		if err := b.addAverageIntervals(ctx, draws, b.averagePaths()); err != nil {
			return err
		}
	}
	if !b.AUCIsMean() {
		return nil
	}
	means, err := draws.Areas(ctx, b.labels, nil)
	b.addJackknife("average_precision", draws.Spread(means[1]), 0)
	return err
}

// classesWithIntervals yields the places of the averaged classes. Of very many, it passes over those without rows.
func (b *builder) classesWithIntervals(yield func(int) bool) {
	for i := range b.averaged {
		if (b.averaged <= MaxMatrix || b.Classes[i].isInUse()) && !yield(i) {
			return
		}
	}
}

func (b *builder) wilson(right, wrong float64) stats.Interval {
	interval, err := stats.Wilson(right, right+wrong, b.options.Level)
	if err != nil { // of no rows, as the value's own warning says
		return measure.Undefined
	}
	return interval
}

// f1Interval turns the interval of the Jaccard index, which is a share of rows, into that of F1, which rises with it.
func f1Interval(jaccard stats.Interval) stats.Interval {
	return stats.Interval{Low: 2 * jaccard.Low / (1 + jaccard.Low), High: 2 * jaccard.High / (1 + jaccard.High)}
}

func (b *builder) addShareIntervals() {
	add := func(path string, right, wrong float64) {
		b.Intervals[path] = intervalOf(b.wilson(right, wrong), wilson)
	}
	if sets := b.Evidence.Multilabel; sets != nil {
		add("accuracy", sets.Correct(), sets.Wrong())
	} else if !b.Accuracy.IsZero() {
		add("accuracy", b.Counts.Correct(), b.Counts.Wrong())
	}
	if b.isSlice {
		return
	}
	if a := b.answering; !b.Coverage.IsZero() {
		add("coverage", a.answered, a.rows-a.answered)
		add("selective_accuracy", a.right, a.answered-a.right)
	}
	for i := range b.classesWithIntervals {
		c := &b.Classes[i]
		add(b.path(i, "precision"), c.TP.Float(), c.FP.Float())
		add(b.path(i, "recall"), c.TP.Float(), c.FN.Float())
		add(b.path(i, "specificity"), c.TN.Float(), c.FP.Float())
		b.Intervals[b.path(i, "f1")] = intervalOf(f1Interval(b.wilson(c.TP.Float(), c.FP.Float()+c.FN.Float())), wilson)
	}
}

var averages = []metrics.Average{metrics.Macro, metrics.Micro, metrics.Weighted}

// averagePaths lists the values that are of all classes together, and are no plain share of rows.
func (b *builder) averagePaths() (paths []string) {
	for _, average := range averages {
		for _, rate := range rates {
			paths = append(paths, average.String()+"."+rate.key)
		}
	}
	switch {
	case !b.Samples.F1.IsZero():
		return append(paths, "samples.precision", "samples.recall", "samples.f1")
	case !b.MCC.IsZero():
		return append(paths, "balanced_accuracy", "mcc", "kappa")
	}
	return paths
}

func (b *builder) addBootstrap(ctx context.Context) error {
	labels := b.labels[:b.averaged]
	var paths []string
	for i := range labels {
		paths = append(paths, b.path(i, "f1"))
	}
	paths = append(paths, b.averagePaths()...)
	counts := *b.Counts
	counts.ZeroDivision = b.options.ZeroDivision
	resampling := stats.Resampling{Level: b.options.Level, Seed: b.options.Seed}
	estimates, err := stats.Bootstrap(ctx, &counts, resampling, func(c *metrics.Counts[string]) []float64 {
		values, all := make([]float64, 0, len(paths)+3), c.Classes(labels...)
		for _, o := range all.Outcomes {
			o.ZeroDivision = metrics.AsNaN // a resample without the class says nothing of it
			values = append(values, o.F1())
		}
		for _, average := range averages {
			values = append(values, all.Precision(average), all.Recall(average), all.F1(average))
		}
		mcc, defined := c.MCC()
		if !defined {
			mcc = math.NaN()
		}
		return append(values, c.BalancedAccuracy(), mcc, c.Kappa())
	})
	for i := 0; i < len(paths) && err == nil; i++ {
		b.Intervals[paths[i]] = intervalOf(estimates[i].Interval, bootstrap)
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
			scarce, estimate.Interval = append(scarce, class), measure.Undefined
		}
		b.Intervals[b.path(i, "auc")] = intervalOf(estimate.Interval, deLong)
		sum.Low, sum.High, covered = sum.Low+estimate.Low, sum.High+estimate.High, covered+1
	}
	if !b.AUC.IsZero() {
		b.Intervals["auc"] = intervalOf(stats.Interval{Low: sum.Low / covered, High: sum.High / covered}, deLong)
	}
	b.warnOf(scarce, aucWithoutInterval)
}

// addPrecisionIntervals gives one to the average precision of each class that has
// scores. Their mean gets the worst case, as a mean AUC does, until a sample tells better.
func (b *builder) addPrecisionIntervals() {
	var ranked []int
	for i, class := range b.labels {
		if b.ranked[class] != nil {
			ranked = append(ranked, i)
		}
	}
	intervals := make([]stats.Interval, len(ranked))
	parallel.For(len(ranked), func(_, at int) {
		intervals[at] = measure.Undefined
		if spread, ok := measure.AveragePrecision(b.ranked[b.labels[ranked[at]]]); ok {
			intervals[at] = spread.Interval(0, b.options.Level)
		}
	})
	var sum stats.Interval
	covered := 0.0
	for at, i := range ranked {
		b.Intervals[b.path(i, "average_precision")] = intervalOf(intervals[at], jackknife)
		if b.Classes[i].AveragePrecision.isDefined() {
			sum.Low, sum.High, covered = sum.Low+intervals[at].Low, sum.High+intervals[at].High, covered+1
		}
	}
	if b.AUCIsMean() {
		b.Intervals["average_precision"] = intervalOf(stats.Interval{Low: sum.Low / covered, High: sum.High / covered}, jackknife)
	}
}
