package stats_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

// guess is the truth with some chance, and else any class.
func guess(random *rand.Rand, truth, classes int, chance float64) int {
	if random.Float64() < chance {
		return truth
	}
	return random.IntN(classes)
}

// A world has three classes of unequal size, and two models whose true scores are known.
var (
	shares  = []float64{0.5, 0.3, 0.2}
	chances = [2]float64{0.7, 0.75} // of a model knowing the class
	margins = [2]float64{1.0, 1.3}  // by which its score for the true class is raised
)

const simulatedRows = 500

type sample struct {
	truth  []int
	pred   [2][]int
	scores [2][][]float64
}

func drawSample(random *rand.Rand) (s sample) {
	for range simulatedRows {
		truth := 0
		for u := random.Float64(); truth < 2 && u >= shares[truth]; truth++ {
			u -= shares[truth]
		}
		s.truth = append(s.truth, truth)
		knows, shared := random.Float64(), random.NormFloat64() // what makes the models agree
		for model := range 2 {
			pred, row := truth, make([]float64, len(shares))
			if knows >= chances[model] {
				pred = random.IntN(len(shares))
			}
			for class := range row {
				row[class] = 0.6*shared + 0.8*random.NormFloat64()
			}
			row[truth] += margins[model]
			s.pred[model], s.scores[model] = append(s.pred[model], pred), append(s.scores[model], row)
		}
	}
	return s
}

func (s sample) lastColumn(model int) (column []float64) {
	for _, row := range s.scores[model] {
		column = append(column, row[2])
	}
	return column
}

func trueCounts(model int) *metrics.Counts[int] {
	c := counts()
	for truth, share := range shares {
		ok(0, c.AddCell(truth, truth, share*chances[model]))
		for pred := range shares {
			ok(0, c.AddCell(truth, pred, share*(1-chances[model])/3))
		}
	}
	return c
}

func trueAUC(model int) float64 { return math.Erfc(-margins[model]/2) / 2 }

var statisticNames = []string{"macro F1", "F1 of a class", "MCC"}

func statistics(c *metrics.Counts[int]) []float64 {
	mcc, _ := c.MCC()
	return []float64{c.F1(metrics.Macro), c.Class(2).F1(), mcc}
}

// Each 95% interval must cover the true value in 93 to 97% of samples of 500 rows.
func TestCoverage(t *testing.T) {
	if testing.Short() {
		t.Skip("it draws a million resamples")
	}
	const samples = 1500
	random, covered := rand.New(rand.NewPCG(1, 0)), map[string]int{}
	check := func(name string, interval stats.Interval, truth float64) {
		if covered[name] += 0; interval.Contains(truth) {
			covered[name]++
		}
	}
	trueA, trueB := statistics(trueCounts(0)), statistics(trueCounts(1))
	for i := range uint64(samples) {
		s := drawSample(random)
		var paired stats.Paired[int]
		ok(0, paired.Add(s.truth, s.pred[0], s.pred[1]))
		c, _ := paired.Counts()
		check("Wilson, accuracy", ok(stats.Wilson(c.Correct(), c.Total(), 0.95)), trueCounts(0).Accuracy())
		check("Wilson, recall", ok(stats.Wilson(c.Class(2).TP, c.Class(2).Support(), 0.95)), trueCounts(0).Class(2).Recall())

		a, b := s.lastColumn(0), s.lastColumn(1)
		check("DeLong", ok(stats.DeLong(ok(metrics.Rank(s.truth, a, 2)), 0.95)).Interval, trueAUC(0))
		check("DeLong, paired", ok(stats.DeLongTest(s.truth, a, b, 2, 0.95)).Difference, trueAUC(1)-trueAUC(0))
		check("DeLong, paired macro", ok(stats.MacroDeLongTest(s.truth, s.scores[0], s.scores[1], []int{0, 1, 2}, 0.95)).Difference, trueAUC(1)-trueAUC(0))

		r := stats.Resampling{Resamples: 399, Seed: i}
		single, differences := ok(stats.Bootstrap(t.Context(), c, r, statistics)), ok(stats.BootstrapDifference(t.Context(), &paired, r, statistics))
		for j, name := range statisticNames {
			check("bootstrap, "+name, single[j].Interval, trueA[j])
			check("paired bootstrap, "+name, differences[j].Interval, trueB[j]-trueA[j])
		}
	}
	for name, n := range covered {
		share := 100 * float64(n) / samples
		if t.Logf("%s: %.1f%%", name, share); share < 93 || share > 97 {
			t.Errorf("%s covers the truth in %.1f%% of samples", name, share)
		}
	}
}
