package report

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
)

func (b *builder) addScores() error {
	switch {
	case b.Scores != nil && b.options.Positive == "":
		return needsPositive.Err()
	case b.Scores != nil:
		return b.addOneScore()
	case b.columns() == nil:
		return nil
	}
	all, err := b.Rankings()
	if err != nil {
		return err
	}
	b.addRankings(all)
	if b.ClassScores == nil {
		b.Report.Rows = b.LabelScores.Rows()
		return nil
	}
	return b.addClassScores(all)
}

func (b *builder) addOneScore() error {
	positive := b.options.Positive
	others := without(b.Scores.Labels(), []string{positive})
	r := b.Scores.Ranking(positive)
	if r.Positives()+r.Negatives() == 0 {
		return metrics.ErrEmpty
	}
	b.Report.Rows, b.ranked = b.Scores.Rows(), map[string]*metrics.Ranking{positive: r}
	low, high := b.Scores.Range()
	concurrently(append(b.losses(low, high, r.LogLoss, r.Brier, r),
		func() { b.AveragePrecision = averagePrecision(r) },
		func() { b.addAUC(r.AUC, r.AUCBounds, b.Scores.Bins) },
	))
	for i, class := range b.labels {
		c := &b.Classes[i]
		if !b.HasPredictions() {
			c.Support = b.Scores.Ranking(class).Positives()
		}
		if class == positive {
			c.AUC, c.AveragePrecision = b.AUC, b.AveragePrecision
		} else if len(others) == 1 && others[0] == class {
			c.AUC = b.AUC // the same pairs, in the reverse order
		}
	}
	b.warnOfRankings([]string{positive})
	return nil
}

func concurrently(tasks []func()) { parallel.For(len(tasks), func(_, i int) { tasks[i]() }) }

func averagePrecision(r *metrics.Ranking) Value {
	if r.Positives() == 0 {
		return ValueOf(math.NaN())
	}
	return ValueOf(r.AveragePrecision())
}

func (b *builder) addAUC(auc func() float64, bounds func() (low, high float64), bins int) {
	b.AUC = ValueOf(auc())
	if bins > 0 && b.AUC.isDefined() {
		low, high := bounds()
		b.AUCBounds = Interval{ValueOf(low), ValueOf(high), "bins"}
	}
}

func (b *builder) warnOfRankings(classes []string) {
	var absent, lone []string
	for _, class := range classes {
		if r := b.ranked[class]; r.Positives() == 0 {
			absent = append(absent, class)
		} else if r.Negatives() == 0 {
			lone = append(lone, class)
		}
	}
	b.warnOf(absent, aucWithoutRows)
	b.warnOf(lone, aucWithoutOthers)
	if !b.AUCBounds.Low.IsZero() {
		b.Tell(binned.With(b.AUCBounds.Low.Float(), b.AUCBounds.High.Float()))
	}
}

// losses returns the tasks that measure probabilities, if that is what the scores are.
func (b *builder) losses(low, high float64, logLoss, brier func() (float64, error), calibrated *metrics.Ranking) []func() {
	if !metrics.AreProbabilities(low, high) {
		b.Tell(notProbabilities.With(low, high))
		return nil
	}
	if low < 0 || high > 1 {
		b.Tell(clipped.With(low, high))
	}
	measure := func(to *Value, loss func() (float64, error)) func() {
		return func() { v, _ := loss(); *to = ValueOf(v) } // the errors are the two cases above
	}
	return []func(){
		measure(&b.LogLoss, logLoss), measure(&b.Brier, brier),
		measure(&b.ECE, func() (float64, error) { return calibrated.ECE(ECEBins) }),
	}
}

// addRankings scores each class that has a column, and takes the mean or the positive one.
func (b *builder) addRankings(all metrics.Rankings[string]) {
	b.ranked = make(map[string]*metrics.Ranking, len(all.Labels))
	for i, class := range all.Labels {
		b.ranked[class] = all.Rankings[i]
	}
	parallel.For(len(b.labels), func(_, i int) {
		c := &b.Classes[i]
		c.AUC, c.AveragePrecision = ValueOf(math.NaN()), ValueOf(math.NaN())
		if r := b.ranked[b.labels[i]]; r != nil {
			c.AUC, c.AveragePrecision, c.Support = ValueOf(r.AUC()), averagePrecision(r), r.Positives()
		}
	})
	var chosen []int
	if len(all.Labels) > 2 || !slices.Contains(b.labels, b.options.Positive) {
		b.AUCAverage = metrics.Macro.String()
	}
	for i, class := range b.labels {
		if b.AUCIsMean() || class == b.options.Positive {
			chosen = append(chosen, i)
		}
	}
	mean := func(of func(i int) float64) (mean float64, covered int) {
		for _, i := range chosen {
			if b.ranked[b.labels[i]] == nil {
				continue
			}
			if v := of(i); !math.IsNaN(v) {
				mean, covered = mean+v, covered+1
			}
		}
		return mean / float64(covered), covered
	}
	auc, covered := mean(func(i int) float64 { return b.Classes[i].AUC.Float() })
	precision, _ := mean(func(i int) float64 { return b.Classes[i].AveragePrecision.Float() })
	b.AveragePrecision = ValueOf(precision)
	b.addAUC(func() float64 { return auc }, func() (low, high float64) {
		low, _ = mean(func(i int) float64 { low, _ := b.ranked[b.labels[i]].AUCBounds(); return low })
		high, _ = mean(func(i int) float64 { _, high := b.ranked[b.labels[i]].AUCBounds(); return high })
		return low, high
	}, b.bins())

	columnless := without(b.labels, all.Labels)
	b.warnOf(columnless, aucWithoutColumn)
	b.warnOfRankings(without(b.labels, columnless))
	if covered < len(chosen) && b.AUCIsMean() {
		b.Tell(aucCoversSome.With(covered, len(chosen)))
	}
}

func (b *builder) bins() int {
	if b.ClassScores != nil {
		return b.ClassScores.Bins
	}
	return b.LabelScores.Bins
}

func (b *builder) addClassScores(all metrics.Rankings[string]) (err error) {
	s := b.ClassScores
	b.Report.Rows = s.Rows()
	for k, to := range map[int]*Value{2: &b.Top2, 5: &b.Top5} {
		if len(s.Classes) > k {
			share, _ := s.TopK(k) // there are rows
			*to = ValueOf(share)
		}
	}
	low, high := all.Range()
	concurrently(b.losses(low, high, all.LogLoss, func() (float64, error) { return all.Brier(metrics.AutoScale) }, s.Confidence()))
	if s.OneVsOne {
		var auc float64
		auc, err = s.OneVsOneAUC(metrics.Macro)
		b.AUCOneVsOne = ValueOf(auc)
		if math.IsNaN(auc) {
			b.Tell(oneVsOneUndefined.With())
		}
	}
	return err
}
