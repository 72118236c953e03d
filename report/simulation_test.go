package report_test

import (
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/report"
)

var draws = flag.Int("draws", 120, "samples in each simulation; from 2,000 on, its bounds are exact")

// shares counts how often things happen.
type shares map[string]float64

func (s shares) add(name string, happened bool) {
	s[name] += 0
	if happened {
		s[name] += 1 / float64(*draws)
	}
}

// check allows a short simulation its chance.
func (s shares) check(t *testing.T, low, high float64) {
	if *draws < 2000 {
		slack := 2.5 * math.Sqrt(0.05*0.95/float64(*draws))
		low, high = low-slack, high+slack
	}
	for _, name := range slices.Sorted(maps.Keys(s)) {
		t.Logf("%s: %.1f%%", name, 100*s[name])
		if s[name] < low-1e-9 || s[name] > high+1e-9 {
			t.Errorf("%s: that is not from %.1f%% to %.1f%%", name, 100*low, 100*high)
		}
	}
}

func holds(i report.Interval, truth float64) bool {
	return i.Low.Float() <= truth && truth <= i.High.Float()
}

func simulate(t *testing.T, name string, run func(t *testing.T, random *rand.Rand)) {
	t.Run(name, func(t *testing.T) {
		if testing.Short() {
			t.Skip("it scores hundreds of samples")
		}
		run(t, rand.New(rand.NewPCG(1, 2)))
	})
}

// population is so many rows that their values stand for the true ones.
func (w world) population() world {
	w.rows *= min(400, *draws/3)
	return w
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const ofAll = "accuracy macro.f1 weighted.f1 mcc classes.1.precision classes.1.recall classes.1.f1 classes.1.specificity auc average_precision"
	for name, c := range map[string]struct {
		world
		paths string
	}{
		"one score":    {world{classes: 2, rows: 300, margin: 1.5, oneScore: true}, "average_precision"},
		"class scores": {world{classes: 5, rows: 400, margin: 2, abstainBelow: 1.5}, "average_precision classes.1.average_precision coverage selective_accuracy"},
		"many classes": {world{classes: 40, rows: 800, margin: 3}, "macro.f1 macro.precision weighted.f1 balanced_accuracy kappa average_precision"},
		"labels":       {world{classes: 6, rows: 400, margin: 2, multilabel: true}, "macro.f1 micro.f1 weighted.f1 samples.f1 classes.1.f1 average_precision"},
		"weights":      {world{classes: 3, rows: 500, margin: 1.5, weighted: true}, ofAll},
		"groups":       {world{classes: 2, rows: 600, margin: 1.5, oneScore: true, groupSize: 10}, ofAll},
		"few groups":   {world{classes: 3, rows: 400, margin: 1.5, groupSize: 20}, "accuracy macro.f1 auc"},
		"all at once":  {world{classes: 4, rows: 500, margin: 2, multilabel: true, weighted: true, groupSize: 4}, "macro.f1 micro.f1 classes.1.f1 auc"},
	} {
		simulate(t, name, func(t *testing.T, random *rand.Rand) {
			truth, covered := reportOf(t, c.population().draw(random, 0)[0], report.Options{}), shares{}
			for range *draws {
				r := reportOf(t, c.draw(random, 0)[0], report.Options{Level: 0.95})
				for path := range strings.FieldsSeq(c.paths) {
					covered.add(path, holds(r.Intervals[path], valueAt(truth, path)))
				}
			}
			covered.check(t, 0.93, 0.97)
		})
	}
}

// For equal models, a test that rejects is an interval that misses the true difference.
func TestEqualModelsSeldomDiffer(t *testing.T) {
	for name, c := range map[string]struct {
		world
		paths string
	}{
		"one score":    {world{classes: 2, rows: 200, margin: 1.5, oneScore: true}, "f1 average_precision log_loss brier"},
		"many classes": {world{classes: 35, rows: 500, margin: 3}, "macro.f1 mcc"},
		"labels":       {world{classes: 5, rows: 200, margin: 2, multilabel: true}, "macro.f1 samples.f1 auc"},
		"groups":       {world{classes: 3, rows: 300, margin: 1.5, groupSize: 10}, "accuracy macro.f1 auc"},
	} {
		simulate(t, name, func(t *testing.T, random *rand.Rand) {
			differ := shares{}
			for range *draws {
				samples := c.draw(random, 0, 0)
				for path := range strings.FieldsSeq(c.paths) {
					// As systems of one run they are tested alike, without the time that a bootstrap takes.
					differ.add(path, compare(t, samples, report.Options{Metric: path}, "a", "b").Pairs[0].Decided)
				}
			}
			differ.check(t, 0.03, 0.06)
		})
	}
}

func TestSystemIntervalsCoverSeedsAndRows(t *testing.T) {
	w := world{classes: 3, rows: 300, margin: 1.5}
	for name, luck := range map[string]float64{"rows alone": 0, "some luck": 0.1, "much luck": 0.4} {
		simulate(t, name, func(t *testing.T, random *rand.Rand) {
			covered := shares{}
			for range *draws {
				raised := make([]float64, 6)
				for run := range raised {
					raised[run] = luck * random.NormFloat64()
				}
				p := compare(t, w.draw(random, raised...), report.Options{}, "a", "a", "a", "b", "b", "b").Pairs[0]
				covered.add("accuracy", holds(p.Accuracy.Interval, 0))
				covered.add("macro F1", holds(p.MacroF1.Interval, 0))
				covered.add("AUC", holds(p.AUC.Interval, 0))
			}
			most := 0.97
			if luck == 0 { // a known limit: three runs cannot show that their variance is 0, so the interval errs wide
				most = 0.98
			}
			covered.check(t, 0.93, most)
		})
	}
}
