package report

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

const mcNemar = "mcnemar"

var (
	undefined = ValueOf(math.NaN())

	accuracyMetric = measure.Must("accuracy")
	macroF1Metric  = measure.Must("macro.f1")
	aucMetric      = measure.Must("auc")
)

// A pairing fills in a Pair.
type pairing struct {
	*comparer
	a, b    *side
	pair    Pair
	columns []string // whose scores are compared
}

func (p *pairing) fill(ctx context.Context) (err error) {
	p.pair = Pair{A: p.a.name, B: p.b.name, DeLongZ: undefined, Moved: []Moved{}}
	p.columns = p.a.columns(p.options.Labels, p.b)
	havePredictions, haveScores := p.bothHave(accuracyMetric), p.bothHave(aucMetric)
	switch {
	case !havePredictions && !haveScores:
		return nothingToCompare.Err()
	case haveScores && len(p.columns) == 0:
		return otherScoreClasses.Err(p.a.runs[0].Columns, p.b.runs[0].Columns)
	}
	if haveScores {
		if err := p.compareScores(ctx); err != nil {
			return err
		}
	}
	if havePredictions {
		if err := p.comparePredictions(ctx); err != nil {
			return err
		}
	}
	switch p.Metric {
	case "":
	case accuracyMetric.Path:
		p.pair.Metric = p.pair.Accuracy
	case aucMetric.Path:
		p.pair.Metric = p.pair.AUC
	default:
		p.pair.Metric, err = p.jackknife(ctx, p.chosen)
	}
	if p.Metric == macroF1Metric.Path { // so that one metric has one interval
		p.pair.MacroF1 = p.pair.Metric
	}
	return err
}

func (p *pairing) bothHave(m measure.Metric) bool { return p.a.has(m) && p.b.has(m) }

// arePlain reports models, not systems, on independent rows, which is what the classical tests are for.
func (p *pairing) arePlain() bool {
	a := p.a.runs[0]
	return !p.hasSystems() && a.Groups == nil && a.Weights == nil
}

func differenceOf(a, b float64, interval stats.Interval, method string) Difference {
	return Difference{A: ValueOf(a), B: ValueOf(b), Difference: ValueOf(b - a), Interval: intervalOf(interval, method)}
}

func (p *pairing) jackknife(ctx context.Context, m measure.Metric) (Difference, error) {
	classes := p.a.classes(p.b)
	a, errA := p.a.estimates(ctx, m, classes, p.columns)
	b, errB := p.b.estimates(ctx, m, classes, p.columns)
	if err := cmp.Or(errA, errB); err != nil {
		return Difference{}, err
	}
	test := p.a.runs[0].draws(0).Difference(a, b, p.options.Level)
	d := differenceOf(test.A, test.B, test.Interval, jackknife)
	d.Test, d.P = jackknife, ValueOf(test.P)
	return d, nil
}

func (p *pairing) comparePredictions(ctx context.Context) (err error) {
	pair := &p.pair
	if pair.Accuracy, err = p.jackknife(ctx, accuracyMetric); err != nil {
		return err
	}
	if p.bothHave(macroF1Metric) {
		pair.MacroF1, err = p.jackknife(ctx, macroF1Metric)
	} else {
		a, b := p.a.runs[0].report, p.b.runs[0].report
		pair.MacroF1 = differenceOf(a.Macro.F1.Float(), b.Macro.F1.Float(), measure.Undefined, "none")
	}
	p.countDiscordant()
	p.findMoved()
	if err != nil || !p.arePlain() {
		return err
	}
	value, err := stats.McNemar(pair.OnlyA, pair.OnlyB)
	pair.Accuracy.Test, pair.Accuracy.P = mcNemar, ValueOf(value)
	return cmp.Or(err, p.bootstrap(ctx))
}

// countDiscordant takes, of systems, the mean over all pairs of their runs.
func (p *pairing) countDiscordant() {
	shareRight := func(s *side, row int) (share float64) {
		for _, r := range s.runs {
			if r.isRight(row) {
				share++
			}
		}
		return share / float64(len(s.runs))
	}
	var onlyA, onlyB float64
	for row := range p.Rows {
		a, b := shareRight(p.a, row), shareRight(p.b, row)
		onlyA, onlyB = onlyA+float64(a*(1-b)), onlyB+float64(b*(1-a))
	}
	p.pair.OnlyA, p.pair.OnlyB = int64(math.Round(onlyA)), int64(math.Round(onlyB))
}

// bootstrap replaces the intervals of accuracy and macro F1, where the classes and the pairs are few.
func (p *pairing) bootstrap(ctx context.Context) error {
	const mostCells, mostSides = 2000, 5
	a, b := p.a.runs[0], p.b.runs[0]
	if a.TruthSets != nil || a.hasOpaqueSets() || max(len(a.Classes), len(b.Classes), p.a.classes(p.b)) > mostBootstrapped {
		return nil
	}
	paired, cells := p.paired(a, b)
	if cells > mostCells || len(p.sides) > mostSides {
		return nil
	}
	labels := slices.Concat(a.averaged, without(b.averaged, a.averaged))
	for len(labels) < p.a.classes(p.b) {
		labels = append(labels, NoAnswer+NoAnswer) // a class without rows
	}
	resampling := stats.Resampling{Level: p.options.Level, Seed: p.options.Seed}
	estimates, err := stats.BootstrapDifference(ctx, paired, resampling, func(c *metrics.Counts[string]) []float64 {
		return []float64{c.Accuracy(), c.Classes(labels...).F1(metrics.Macro)}
	})
	if err != nil {
		return err
	}
	p.pair.Accuracy.Interval = intervalOf(estimates[0].Interval, bootstrap)
	p.pair.MacroF1.Interval = intervalOf(estimates[1].Interval, bootstrap)
	return nil
}

// paired counts the rows of two runs with few classes by their truth and both predictions.
func (p *pairing) paired(a, b *run) (_ *stats.Paired[string], cells int) {
	unanswered := []string{cmp.Or(p.options.Unknown, NoAnswer)}
	predsA, predsB := slices.Concat(unanswered, a.Classes), slices.Concat(unanswered, b.Classes)
	counts := make([]int64, len(a.Classes)*len(predsA)*len(predsB))
	for row, truth := range a.Truth {
		counts[(truth*len(predsA)+a.Pred[row]+1)*len(predsB)+b.Pred[row]+1]++
	}
	paired := &stats.Paired[string]{ZeroDivision: p.options.ZeroDivision}
	for cell, rows := range counts {
		if rows > 0 {
			ofA := cell / len(predsB)
			_ = paired.AddCell(a.Classes[ofA/len(predsA)], predsA[ofA%len(predsA)], predsB[cell%len(predsB)], rows) // rows is a count
			cells++
		}
	}
	return paired, cells
}

func (p *pairing) compareScores(ctx context.Context) (err error) {
	a, b := p.a.runs[0], p.b.runs[0]
	if a.report.AUCIsMean() && len(p.columns) < max(len(p.a.columns(p.options.Labels)), len(p.b.columns(p.options.Labels))) {
		p.Tell(sharedColumns.With(p.a.name, p.b.name, p.columns))
	}
	if !p.arePlain() || a.TruthSets != nil || len(p.columns) > 1 && p.hasLoneRow(a) {
		p.pair.AUC, err = p.jackknife(ctx, aucMetric)
		return err
	}
	classes := placesOf(p.columns, a.Classes)
	var test stats.AUCTest
	if len(classes) == 1 {
		test, err = p.compareColumns(a.Truth, a.scoresOf(p.columns), b.scoresOf(p.columns), classes[0])
	} else {
		rowsOf := func(r *run) [][]float64 { return slices.Collect(slices.Chunk(r.scoresOf(p.columns), len(classes))) }
		test, err = stats.MacroDeLongTest(a.Truth, rowsOf(a), rowsOf(b), classes, p.options.Level)
	}
	if errors.Is(err, stats.ErrTooFewRows) {
		p.Tell(aucsNotCompared.With(p.a.name, p.b.name, err))
		return nil
	}
	p.pair.AUC = differenceOf(test.A, test.B, test.Difference, deLong)
	p.pair.AUC.Test, p.pair.AUC.P, p.pair.DeLongZ = deLong, ValueOf(test.P), ValueOf(test.Z)
	return err
}

// hasLoneRow reports a class with an AUC but only one row, which DeLong's method would leave out of the mean.
func (p *pairing) hasLoneRow(r *run) bool {
	rows := make([]int, len(r.Classes))
	for _, truth := range r.Truth {
		rows[truth]++
	}
	return slices.ContainsFunc(placesOf(p.columns, r.Classes), func(class int) bool { return class >= 0 && rows[class] == 1 })
}

// placesOf finds some names among all, or gives −1.
func placesOf(some, all []string) []int {
	after := make(map[string]int, len(all))
	for i, name := range all {
		after[name] = i + 1
	}
	places := make([]int, len(some))
	for i, name := range some {
		places[i] = after[name] - 1
	}
	return places
}

// scoresOf returns, row after row, the scores of some of the run's columns.
func (r *run) scoresOf(columns []string) []float64 {
	if slices.Equal(columns, r.Columns) {
		return r.Scores
	}
	places, scores := placesOf(columns, r.Columns), make([]float64, 0, r.Len()*len(columns))
	for row := range slices.Chunk(r.Scores, len(r.Columns)) {
		for _, at := range places {
			scores = append(scores, row[at])
		}
	}
	return scores
}

var enclosures = map[metrics.Enclosure]string{
	metrics.Encloses: "a", metrics.Enclosed: "b", metrics.Crosses: "neither", metrics.Coincides: "same",
}

func (p *pairing) compareColumns(truth []int, a, b []float64, positive int) (stats.AUCTest, error) {
	test, err := stats.DeLongTest(truth, a, b, positive, p.options.Level)
	if err != nil {
		return test, err
	}
	rankedA, errA := metrics.Rank(truth, a, positive)
	rankedB, errB := metrics.Rank(truth, b, positive)
	if err := errors.Join(errA, errB); err != nil {
		return test, err
	}
	p.pair.ROC, p.pair.PR = enclosures[rankedA.CompareROC(rankedB)], enclosures[rankedA.ComparePR(rankedB)]
	return test, nil
}

func (p *pairing) findMoved() {
	const shown = 5
	before, after, moved := p.a.f1s(), p.b.f1s(), p.pair.Moved
	for c := range p.a.runs[0].report.classesInUse {
		b, isInBoth := after[c.Label]
		if difference := b - before[c.Label]; isInBoth && math.Abs(difference) > 1e-15 {
			moved = append(moved, Moved{c.Label, ValueOf(before[c.Label]), ValueOf(b), ValueOf(difference)})
		}
	}
	slices.SortStableFunc(moved, func(x, y Moved) int {
		return cmp.Compare(math.Abs(y.Difference.Float()), math.Abs(x.Difference.Float()))
	})
	p.pair.Moved = moved[:min(len(moved), shown)]
}
