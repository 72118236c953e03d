package stats_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

// ok returns a value that must come without an error.
func ok[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !testenv.Close(got, want) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

// The ends of Wilson's interval are the proportions from which the observed one is z standard errors away.
func TestWilson(t *testing.T) {
	const z = 1.959963984540054
	i := ok(stats.Wilson(40, 50, 0.95))
	near(t, "low", (0.8-i.Low)/math.Sqrt(i.Low*(1-i.Low)/50), z)
	near(t, "high", (i.High-0.8)/math.Sqrt(i.High*(1-i.High)/50), z)
	if ok(stats.Wilson(0, 7, 0.95)).Low != 0 || ok(stats.Wilson(7, 7, 0.95)).High != 1 {
		t.Error("an interval leaves out the observed proportion")
	}
}

func TestMcNemarEqualsExactArithmetic(t *testing.T) {
	for _, n := range [][2]int64{{0, 0}, {0, 1}, {0, 6}, {3, 4}, {9, 2}, {40, 61}, {0, 900}, {4800, 5000}} {
		rows := n[0] + n[1]
		tail, term := new(big.Int), big.NewInt(1)
		for k := range min(n[0], n[1]) + 1 {
			tail.Add(tail, term)
			term.Div(term.Mul(term, big.NewInt(rows-k)), big.NewInt(k+1))
		}
		half, _ := new(big.Rat).SetFrac(tail, new(big.Int).Lsh(big.NewInt(1), uint(rows))).Float64()
		near(t, "p over its exact value", ok(stats.McNemar(n[0], n[1]))/min(1, 2*half), 1)
	}
	if p := ok(stats.McNemar(5e8-31_000, 5e8+31_000)); math.Abs(p-0.04993) > 1e-5 { // the normal limit
		t.Errorf("p for a billion rows is %v", p)
	}
}

func TestHolm(t *testing.T) {
	got := ok(stats.Holm([]float64{0.04, math.NaN(), 0.01, 0.03, 0.6}))
	if !slices.EqualFunc(got, []float64{0.09, math.NaN(), 0.04, 0.09, 0.6}, testenv.Close) {
		t.Errorf("got %v", got)
	}
}

// byPairs is the variance of AUC(a) − AUC(b) from DeLong's definition, in quadratic time.
func byPairs(truth []int, a, b []float64) float64 {
	variance := 0.0
	for side := range 2 {
		var means []float64
		for i := range truth {
			var sum, n float64
			for j := range truth {
				if truth[i] == side && truth[j] != side {
					sum, n = sum+float64(cmp.Compare(a[i], a[j])-cmp.Compare(b[i], b[j]))/2, n+1
				}
			}
			if n > 0 {
				means = append(means, sum/n)
			}
		}
		var sum, squares float64
		for _, m := range means {
			sum, squares = sum+m, squares+m*m
		}
		n := float64(len(means))
		variance += (squares - sum*sum/n) / (n - 1) / n
	}
	return variance
}

func TestDeLongFollowsItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20 {
		truth, a, b := make([]int, 80), make([]float64, 80), make([]float64, 80)
		var bothA, bothB [][]float64
		for i := range truth {
			truth[i], a[i] = i%3/2, float64(random.IntN(6)+i%3)
			b[i] = a[i] + random.NormFloat64()
			bothA, bothB = append(bothA, []float64{-a[i], a[i], 0}), append(bothB, []float64{-b[i], b[i], 0})
		}
		near(t, "variance", ok(stats.DeLong(ok(metrics.Rank(truth, a, 1)), 0.95)).Variance, byPairs(truth, a, make([]float64, 80)))
		test := ok(stats.DeLongTest(truth, a, b, 1, 0.95))
		near(t, "z", test.Z, (ok(metrics.AUC(truth, a, 1))-ok(metrics.AUC(truth, b, 1)))/math.Sqrt(byPairs(truth, a, b)))
		near(t, "z over two classes and an absent one", ok(stats.MacroDeLongTest(truth, bothA, bothB, []int{0, 1, 2}, 0.95)).Z, test.Z)
		near(t, "p against itself", ok(stats.DeLongTest(truth, a, a, 1, 0.95)).P, 1)
	}
}

func accuracy(c *metrics.Counts[int]) []float64 { return []float64{c.Accuracy()} }

func counts(cells ...metrics.Cell[int]) *metrics.Counts[int] {
	c := new(metrics.Counts[int])
	for _, cell := range cells {
		ok(0, c.AddCell(cell.Truth, cell.Pred, cell.Weight))
	}
	return c
}

func cell(truth, pred int, weight float64) metrics.Cell[int] {
	return metrics.Cell[int]{Truth: truth, Pred: pred, Weight: weight}
}

func TestBootstrapDependsOnCountsAndSeedAlone(t *testing.T) {
	cells := []metrics.Cell[int]{cell(0, 0, 900), cell(0, 1, 7), cell(1, 1, 300), cell(2, 0, 40), cell(1, 2, 3)}
	run := func(procs int, seed uint64) stats.Estimate {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(procs))
		slices.Reverse(cells)
		f1 := func(c *metrics.Counts[int]) []float64 { return []float64{c.F1(metrics.Macro)} }
		return ok(stats.Bootstrap(t.Context(), counts(cells...), stats.Resampling{Seed: seed}, f1))[0]
	}
	if a, b, c := run(1, 7), run(4, 7), run(4, 8); a != b || a == c {
		t.Errorf("seed 7 gave %v and %v, and seed 8 %v", a, b, c)
	}
}

// A cell's size over many resamples must follow the binomial distribution, whichever way it is drawn.
func TestResampledCellsAreBinomial(t *testing.T) {
	const resamples = 50_000
	for _, sizes := range [][3]float64{{17, 20, 3}, {30, 1000, 12}, {5000, 40_000, 1}, {400, 300, 200}, {2, 5, 9}} {
		var mutex sync.Mutex
		var seen [3]map[float64]float64
		for i := range seen {
			seen[i] = map[float64]float64{sizes[i]: -1} // the original is seen too
		}
		c := counts(cell(0, 0, sizes[0]), cell(1, 1, sizes[1]), cell(2, 2, sizes[2]))
		ok(stats.Bootstrap(t.Context(), c, stats.Resampling{Resamples: resamples}, func(c *metrics.Counts[int]) []float64 {
			mutex.Lock()
			defer mutex.Unlock()
			for i := range seen {
				seen[i][c.At(i, i)]++
			}
			return []float64{0}
		}))
		for i, size := range sizes {
			var chiSquare, terms float64
			for k := 0.0; k <= c.Total(); k++ {
				if want := resamples * (distuv.Binomial{N: c.Total(), P: size / c.Total()}).Prob(k); want > 10 {
					chiSquare, terms = chiSquare+(seen[i][k]-want)*(seen[i][k]-want)/want, terms+1
				}
			}
			if p := (distuv.ChiSquared{K: terms}).Survival(chiSquare); p < 0.001 {
				t.Errorf("cell %d of %v is not binomial: p = %v", i, sizes, p)
			}
		}
	}
}

func TestBootstrapOfBillionsOfRows(t *testing.T) {
	got := ok(stats.Bootstrap(t.Context(), counts(cell(0, 0, 9e9), cell(0, 1, 1e9), cell(1, 1, 1)), stats.Resampling{}, accuracy))[0]
	want := ok(stats.Wilson(9e9, 1e10, 0.95))
	if width := want.High - want.Low; math.Abs(got.Low-want.Low) > width/10 || math.Abs(got.High-want.High) > width/10 {
		t.Errorf("got %v, want about %v", got, want)
	}
}

func TestBootstrapLeavesOutUndefinedValues(t *testing.T) {
	c := counts(cell(0, 0, 999), cell(1, 1, 1))
	c.ZeroDivision = metrics.AsNaN
	got := ok(stats.Bootstrap(t.Context(), c, stats.Resampling{}, func(c *metrics.Counts[int]) []float64 {
		return []float64{c.Class(1).Recall(), c.Class(2).Recall(), c.Total()}
	}))
	if got[0].Low != 1 || math.Abs(float64(got[0].Undefined)-1000/math.E) > 60 { // a row is missed with chance 1/e
		t.Errorf("a class of one row: %v", got[0])
	}
	if !math.IsNaN(got[1].Low) || got[1].Undefined != 1000 || got[2].Interval != (stats.Interval{Low: 1000, High: 1000}) {
		t.Errorf("an absent class: %v; the rows: %v", got[1], got[2])
	}
}

func TestPairedMerges(t *testing.T) {
	var all, shard stats.Paired[int]
	ok(0, all.Add([]int{0, 0, 1}, []int{0, 1, 2}, []int{1, 0, 0}))
	ok(0, shard.AddCell(1, 0, 1, 4))
	all.Merge(&shard)
	if onlyA, onlyB := all.Discordant(); onlyA != 1 || onlyB != 5 {
		t.Errorf("discordant: %d and %d", onlyA, onlyB)
	}
	near(t, "difference", ok(stats.BootstrapDifference(t.Context(), &all, stats.Resampling{}, accuracy))[0].Value, 4.0/7)
}

func errorOf[V any](_ V, err error) error { return err }

func TestRefusals(t *testing.T) {
	c, ctx := counts(cell(0, 0, 5)), t.Context()
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	for i, test := range [][2]error{
		{errorOf(stats.Wilson(3, 2, 0.95))},
		{errorOf(stats.Wilson(0, 0, 0.95))},
		{errorOf(stats.Wilson(1, 2, 95))},
		{errorOf(stats.McNemar(-1, 2))},
		{errorOf(stats.Holm([]float64{1.5}))},
		{new(stats.Paired[int]).Add([]int{1}, []int{1}, nil)},
		{errorOf(stats.DeLongTest([]int{0, 0, 1, 1}, make([]float64, 4), make([]float64, 3), 1, 0.95))},
		{errorOf(stats.DeLong(ok(metrics.Rank([]int{0, 0, 1}, make([]float64, 3), 1)), 0.95)), stats.ErrTooFewRows},
		{errorOf(stats.Bootstrap(ctx, counts(), stats.Resampling{}, accuracy)), metrics.ErrEmpty},
		{errorOf(stats.Bootstrap(ctx, counts(cell(0, 0, 1.5)), stats.Resampling{}, accuracy)), stats.ErrFractionalWeights},
		{errorOf(stats.Bootstrap(ctx, c, stats.Resampling{Resamples: -1}, accuracy))},
		{errorOf(stats.Bootstrap(cancelled, c, stats.Resampling{}, accuracy)), context.Canceled},
	} {
		if got, want := test[0], test[1]; got == nil || want != nil && !errors.Is(got, want) {
			t.Errorf("case %d: the error is %v", i, got)
		}
	}
}

func BenchmarkBootstrap(b *testing.B) {
	for name, size := range map[string][2]int{"rows=1e3": {1e3, 10}, "rows=1e7": {1e7, 10}, "rows=5e4,classes=1000": {5e4, 1000}} {
		b.Run(name, func(b *testing.B) {
			random, c := rand.New(rand.NewPCG(1, 1)), counts()
			for range size[0] {
				truth := random.IntN(size[1])
				ok(0, c.AddCell(truth, guess(random, truth, size[1], 0.8), 1))
			}
			for b.Loop() {
				ok(stats.Bootstrap(b.Context(), c, stats.Resampling{}, func(c *metrics.Counts[int]) []float64 {
					return []float64{c.F1(metrics.Macro)}
				}))
			}
		})
	}
}
