package report

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/stats"
)

// enoughGroups is the fewest groups at which the intervals have been found to hold.
const enoughGroups = 20

// cells is the confusion matrix as a sample, with a weighted row for each cell.
func (b *builder) cells() *stats.Sample {
	s, place := &stats.Sample{}, map[string]int{NoAnswer: measure.None}
	for i, class := range b.seen {
		s.Classes, place[class] = append(s.Classes, class), i
	}
	for cell := range b.Counts.Cells() {
		s.Truth, s.Pred = append(s.Truth, place[cell.Truth]), append(s.Pred, place[cell.Pred])
		s.Weights = append(s.Weights, cell.Weight)
	}
	return s
}

func (b *builder) draws(s *stats.Sample) *measure.Draws {
	scope := measure.Scope{ZeroDivision: b.options.ZeroDivision, Unknown: b.options.Unknown, Repeats: s.AreRepeats()}
	for i := range b.averaged {
		if !b.Classes[i].isInUse() {
			scope.Idle++
		}
	}
	if len(b.options.Labels) > 0 {
		scope.Listed = among(s.Classes, b.options.Labels)
	}
	return measure.NewDraws(s, scope)
}

// among says of each class whether it is listed.
func among(classes, listed []string) []bool {
	set, are := setOf(listed), make([]bool, len(classes))
	for i, class := range classes {
		are[i] = set[class]
	}
	return are
}

func (b *builder) addJackknife(path string, spread measure.Spread, low float64) {
	b.Intervals[path] = intervalOf(spread.Interval(low, b.options.Level), jackknife)
}

func (b *builder) addAverageIntervals(ctx context.Context, draws *measure.Draws, paths []string) error {
	all := make([]measure.Metric, len(paths))
	for i, path := range paths {
		all[i] = measure.Must(path)
	}
	spreads, err := draws.Spreads(ctx, all)
	for i, path := range paths {
		low := 0.0
		if path == "mcc" || path == "kappa" {
			low = -1
		}
		b.addJackknife(path, spreads[i], low)
	}
	return err
}

// addIntervalsOfDraws is for rows in groups, and for weights that are no numbers of repeats.
func (b *builder) addIntervalsOfDraws(ctx context.Context) error {
	draws := b.draws(b.Sample)
	if b.Sample.Groups == nil {
		b.Tell(weightsAsImportance.With())
	} else {
		b.Groups = draws.Count()
	}
	if b.Groups > 0 && b.Groups < enoughGroups {
		b.Tell(fewGroups.With(b.Groups, enoughGroups))
	}
	if err := b.addAreasOfDraws(ctx, draws); err != nil || !b.HasPredictions() {
		return err
	}
	var paths []string
	if !b.Accuracy.IsZero() {
		paths = append(paths, "accuracy")
	}
	if b.isSlice {
		return b.addAverageIntervals(ctx, draws, paths)
	}
	if !b.Coverage.IsZero() {
		paths = append(paths, "coverage", "selective_accuracy")
	}
	if err := b.addAverageIntervals(ctx, draws, append(paths, b.averagePaths()...)); err != nil {
		return err
	}
	return b.addRatesOfDraws(ctx, draws)
}

func (b *builder) addRatesOfDraws(ctx context.Context, draws *measure.Draws) error {
	all, err := draws.Rates(ctx)
	ofClass := make(map[string]measure.ClassRates, len(all))
	for i, class := range draws.Classes {
		ofClass[class] = all[i]
	}
	for i := range b.classesWithIntervals {
		for rate, key := range []string{"precision", "recall", "f1", "specificity"} {
			interval := ofClass[b.labels[i]][rate].Interval(b.options.Level)
			if key == "f1" {
				interval = f1Interval(interval)
			}
			b.Intervals[b.path(i, key)] = intervalOf(interval, jackknife)
		}
	}
	return err
}

func (b *builder) addAreasOfDraws(ctx context.Context, draws *measure.Draws) error {
	if b.AUC.IsZero() {
		return nil
	}
	keys := measure.Areas[string]{"auc", "average_precision"}
	means, err := draws.Areas(ctx, b.labels, func(class string, spreads measure.Areas[measure.Spread]) {
		for area, key := range keys {
			b.addJackknife("classes."+b.name(class)+"."+key, spreads[area], 0)
		}
	})
	var scarce []string
	for i, class := range b.labels {
		_, has := b.Intervals[b.path(i, "auc")]
		if !has && b.ranked[class] != nil && b.Classes[i].AUC.isDefined() {
			scarce = append(scarce, class)
		}
	}
	b.warnOf(scarce, aucWithoutDraws)
	for area, key := range keys {
		b.Intervals[key] = intervalOf(measure.Undefined, jackknife)
		if b.AUCIsMean() && slices.ContainsFunc(means[area].Shifts, func(shift float64) bool { return shift != 0 }) {
			b.addJackknife(key, draws.Spread(means[area]), 0)
		}
	}
	return err
}
