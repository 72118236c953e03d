package metrics_test

import (
	"cmp"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/metrics"
)

// TestMain seeds the property tests. The flag -rapid.seed=0 gives fresh cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func near(t testing.TB, name string, got, want float64) {
	t.Helper()
	if !testenv.Close(got, want) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func rank(t testing.TB, truth []int, scores []float64) *metrics.Ranking {
	t.Helper()
	r, err := metrics.Rank(truth, scores, 1)
	must(t, err)
	return r
}

// drawScores draws rows of both classes, with ties and extreme scores.
func drawScores(t *rapid.T) (truth []int, scores []float64) {
	truth = append(rapid.SliceOfN(rapid.IntRange(0, 1), 0, 120).Draw(t, "truth"), 0, 1)
	common := rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 0.5, 1, -1, 5e-324, math.MaxFloat64, -math.MaxFloat64})
	return truth, rapid.SliceOfN(rapid.OneOf(common, rapid.Float64(), rapid.Float64Range(0, 1)), len(truth), len(truth)).Draw(t, "scores")
}

func TestAUCCountsPairs(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		truth, scores := drawScores(rt)
		var wins, pairs float64
		for i, high := range scores {
			for j, low := range scores {
				if truth[i] == 1 && truth[j] == 0 {
					wins, pairs = wins+float64(cmp.Compare(high, low)+1)/2, pairs+1
				}
			}
		}
		if auc, err := metrics.AUC(truth, scores, 1); err != nil || auc != wins/pairs {
			rt.Fatalf("AUC is %v, %v; the pairs give %v", auc, err, wins/pairs)
		}
	})
}

func TestBinsBoundAUC(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		truth, scores := drawScores(rt)
		b := metrics.Binning{Bins: rapid.IntRange(4, 40).Draw(rt, "bins"), Cut: rapid.SampledFrom(scores).Draw(rt, "cut")}
		s := metrics.Scores[int]{Binning: b}
		must(t, s.Add(truth, scores, nil))
		exact, binned := rank(t, truth, scores), s.Ranking(1)
		if low, high := binned.AUCBounds(); !(low <= exact.AUC() && exact.AUC() <= high) {
			rt.Fatalf("%v is not in [%v, %v]", exact.AUC(), low, high)
		}
		points := slices.Collect(binned.Points())
		if len(points) > 2*b.Bins {
			rt.Fatalf("%d points from %d bins a class", len(points), b.Bins)
		}
		for _, p := range append(points, binned.At(0), binned.At(0.5), binned.At(b.Cut)) {
			if p != exact.At(p.Threshold) {
				rt.Fatalf("binned %v, exact %v", p, exact.At(p.Threshold))
			}
		}
	})
}

func TestBinsAreTightAndKeepLosses(t *testing.T) {
	rows := 100_000
	if testing.Short() {
		rows = 20_000
	}
	for _, shape := range scoreShapes {
		truth, scores := scoredRows(rows, shape.shape)
		s := metrics.Scores[int]{Binning: metrics.Binning{Bins: 4096}}
		must(t, s.Add(truth, scores, nil))
		exact, binned := rank(t, truth, scores), s.Ranking(1)
		if low, high := binned.AUCBounds(); high-low > 0.002 || low > exact.AUC() || high < exact.AUC() {
			t.Errorf("%s: [%v, %v] for %v", shape.name, low, high, exact.AUC())
		}
		got, want := values{}, values{}
		got.collect("", binned)
		want.collect("", exact)
		for _, name := range []string{".LogLoss", ".Brier", ".Hinge", ".D2LogLoss", ".D2Brier", ".Range"} {
			if len(got[name]) == 0 || !slices.EqualFunc(got[name], want[name], testenv.Close) {
				t.Errorf("%s%s is %v, want %v", shape.name, name, got[name], want[name])
			}
		}
	}
}

// Large inputs take the parallel sort, and streamed ones are compacted on the way.
func TestLargeRankingsEqualAPlainSort(t *testing.T) {
	shapes := map[string]func(float64) float64{
		"constant": func(float64) float64 { return 0.5 },
		"outliers": func(m float64) float64 { return 1 + m*1e-13 + 1e300*math.Trunc(m/4) },
		"any size": func(m float64) float64 { return math.Copysign(math.Exp(100*m), math.Sin(1e4*m)) },
	}
	for _, s := range scoreShapes {
		shapes[s.name] = s.shape
	}
	if testing.Short() {
		shapes = map[string]func(float64) float64{"outliers": shapes["outliers"], "ties": shapes["ties"]}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, shape := range shapes {
		truth, scores := scoredRows(330_000, shape)
		order := upTo(len(truth))
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
		var want [][3]float64
		var tp, fp, area, precisions float64
		for i, id := range order {
			tp, fp = tp+float64(truth[id]), fp+float64(1-truth[id])
			if i+1 == len(order) || scores[order[i+1]] != scores[id] {
				var last [3]float64
				if len(want) > 0 {
					last = want[len(want)-1]
				}
				area, precisions = area+(fp-last[2])*(tp+last[1])/2, precisions+(tp-last[1])*tp/(tp+fp)
				want = append(want, [3]float64{scores[id], tp, fp})
			}
		}
		runtime.GOMAXPROCS(1)
		var streamed, weighted metrics.Scores[int]
		must(t, streamed.Add(truth, scores, nil), weighted.Add(truth, scores, slices.Repeat([]float64{0.5}, len(truth))))
		single := streamed.Ranking(1)
		singleAP := single.AveragePrecision()
		runtime.GOMAXPROCS(5)
		parallel := rank(t, truth, scores)
		for i, r := range []*metrics.Ranking{single, parallel, weighted.Ranking(1)} {
			scale := []float64{1, 1, 2}[i]
			got := each(slices.Collect(r.Points()), func(p metrics.Point) [3]float64 { return [3]float64{p.Threshold, p.TP * scale, p.FP * scale} })
			if !slices.Equal(got, want) {
				t.Errorf("%s: the points of ranking %d differ", name, i)
			}
			near(t, name+" AUC", r.AUC(), area/(tp*fp))
			near(t, name+" average precision", r.AveragePrecision(), precisions/tp)
		}
		if singleAP != parallel.AveragePrecision() {
			t.Errorf("%s: average precision depends on the number of goroutines", name)
		}
	}
}

func TestTheScaleOfWeightsDoesNotMatter(t *testing.T) {
	for _, weight := range []float64{1e-300, 1e300} {
		var s metrics.Scores[int]
		must(t, s.Add([]int{1, 0, 1, 0}, []float64{.9, .6, .6, .2}, slices.Repeat([]float64{weight}, 4)))
		near(t, "AUC", s.Ranking(1).AUC(), 0.875)
		near(t, "average precision", s.Ranking(1).AveragePrecision(), 5.0/6)
	}
}

func TestThresholds(t *testing.T) {
	r := rank(t, []int{1, 0, 1, 0}, []float64{.9, .6, .6, .2})
	got := each(slices.Collect(r.Points()), func(p metrics.Point) [2]float64 { return [2]float64{p.TP, p.FP} })
	if !slices.Equal(got, [][2]float64{{1, 0}, {2, 1}, {2, 2}}) {
		t.Errorf("the counts are %v", got)
	}
	check := func(name string, want float64) func(metrics.Point, bool) {
		return func(p metrics.Point, ok bool) {
			if ok == math.IsNaN(want) || ok && p.Threshold != want {
				t.Errorf("%s is at %v (%v), want %v", name, p.Threshold, ok, want)
			}
		}
	}
	check("best F1", 0.6)(r.BestFBeta(1))
	check("best F0.5", 0.9)(r.BestFBeta(0.5))
	check("Youden, which ties", 0.9)(r.BestYouden())
	check("dear misses", 0.6)(r.LeastCost(1, 5))
	check("dear alarms", 0.9)(r.LeastCost(5, 1))
	check("free misses", math.Inf(1))(r.LeastCost(1, 0))
	check("a negative cost", math.NaN())(r.LeastCost(-1, 1))
	check("recall at precision 2/3", 0.6)(r.BestRecall(2.0 / 3))
	check("recall at precision 0.7", 0.9)(r.BestRecall(0.7))
	check("recall at precision 1.1", math.NaN())(r.BestRecall(1.1))
	check("precision at recall 1", 0.6)(r.BestPrecision(1))
	check("precision at recall 0.5", 0.9)(r.BestPrecision(0.5))
	check("equal precisions", 0.8)(rank(t, []int{1, 1, 0}, []float64{.9, .8, .1}).BestPrecision(0.1))
	check("no positives", math.NaN())(rank(t, []int{0, 0}, []float64{.9, .8}).BestFBeta(1))
	near(t, "best F1", r.At(0.6).F1(), 0.8)
}

// The expected values are worked by hand.
func TestSummaries(t *testing.T) {
	r := rank(t, []int{1, 0, 1, 0}, []float64{.9, .6, .6, .2})
	near(t, "KS", r.KS(), 0.5)
	near(t, "equal error rate", r.EqualErrorRate(), 0.25)
	near(t, "break-even", r.BreakEven(), 0.75)
	ece, err := r.ECE(2)
	must(t, err)
	near(t, "ECE", ece, (3*(0.7-2.0/3)+0.2)/4)

	reversed := rank(t, []int{0, 0, 1}, []float64{3, 2, 1})
	near(t, "reversed KS", reversed.KS(), 1)
	near(t, "reversed equal error rate", reversed.EqualErrorRate(), 1)
	near(t, "reversed break-even", reversed.BreakEven(), 0)
	near(t, "perfect equal error rate", rank(t, []int{1, 0}, []float64{2, 1}).EqualErrorRate(), 0)

	for _, oneKind := range []*metrics.Ranking{rank(t, []int{0, 0}, []float64{1, 2}), rank(t, []int{1, 1}, []float64{1, 2}), {}} {
		for _, v := range []float64{oneKind.AUC(), oneKind.KS(), oneKind.EqualErrorRate()} {
			near(t, "a summary of one kind of row", v, math.NaN())
		}
	}
}

func TestAveragePrecisionIsNotTheTrapezoid(t *testing.T) {
	r := rank(t, append(make([]int, 9), 1), slices.Repeat([]float64{0.5}, 10))
	area, err := r.PR(metrics.EveryPoint).Trapezoid()
	must(t, err)
	near(t, "average precision", r.AveragePrecision(), 0.1)
	near(t, "trapezoid", area, 0.55)
}

// With distinct scores on the same rows, a curve is above another where its k-th positive comes earlier.
func TestEnclosure(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	scores, seen := []float64{7, 6, 5, 4, 3, 2, 1}, map[metrics.Enclosure]bool{}
	for range 500 {
		a, b := shuffled(random, []int{1, 1, 1, 0, 0, 0, 0}), shuffled(random, []int{1, 1, 1, 0, 0, 0, 0})
		lead, above, below := 0, false, false
		for i := range a {
			lead += a[i] - b[i]
			above, below = above || lead > 0, below || lead < 0
		}
		want := map[[2]bool]metrics.Enclosure{
			{false, false}: metrics.Coincides, {true, false}: metrics.Encloses, {false, true}: metrics.Enclosed, {true, true}: metrics.Crosses,
		}[[2]bool{above, below}]
		ra, rb := rank(t, a, scores), rank(t, b, scores)
		if seen[want] = true; ra.CompareROC(rb) != want || ra.ComparePR(rb) != want {
			t.Fatalf("%v against %v: %v and %v, want %v", a, b, ra.CompareROC(rb), ra.ComparePR(rb), want)
		}
	}
	diagonal, rarer := rank(t, []int{1, 0}, []float64{1, 1}), rank(t, []int{1, 0, 0}, []float64{1, 1, 1})
	if len(seen) != 4 || diagonal.CompareROC(rarer) != metrics.Coincides || diagonal.ComparePR(rarer) != metrics.Encloses ||
		diagonal.CompareROC(new(metrics.Ranking)) != metrics.Incomparable {
		t.Error("ties, another prevalence or an empty ranking are misjudged")
	}
}

func TestProbabilitiesJustOutsideAreClippedAloud(t *testing.T) {
	got, err := rank(t, []int{1, 0}, []float64{1.00001, 0.5}).LogLoss()
	if near(t, "log loss", got, math.Ln2/2); !errors.Is(err, metrics.ErrClipped) {
		t.Errorf("the error is %v", err)
	}
	got, err = rank(t, []int{1, 0}, []float64{1.01, 0.5}).LogLoss()
	if near(t, "log loss", got, math.NaN()); err == nil || errors.Is(err, metrics.ErrClipped) {
		t.Errorf("the error is %v", err)
	}
}

// Long runs of scores take other paths to their sums than short ones.
func TestLossesOfManyRows(t *testing.T) {
	const rows = 100_000
	random := rand.New(rand.NewPCG(5, 6))
	truth, scores := make([]bool, rows), make([]float64, rows)
	var logLoss, brier float64
	var gaps [10]float64
	for i := range rows {
		truth[i], scores[i] = random.IntN(2) == 1, random.Float64()
		if i%100 == 0 {
			scores[i] = []float64{0, 1, 0.5, 1.0005}[random.IntN(4)]
		}
		p, outcome := min(scores[i], 1), 0.0
		if truth[i] {
			outcome = 1
		}
		logLoss -= math.Log(max(0x1p-52, min(1-0x1p-52, outcome*p+(1-outcome)*(1-p)))) / rows
		brier += (p - outcome) * (p - outcome) / rows
		gaps[max(0, int(math.Ceil(10*p))-1)] += (p - outcome) / rows
	}
	ece := 0.0
	for _, gap := range gaps {
		ece += math.Abs(gap)
	}
	r, err := metrics.Rank(truth, scores, true)
	if err != nil {
		t.Fatal(err)
	}
	for want, measure := range map[float64]func() (float64, error){logLoss: r.LogLoss, brier: r.Brier, ece: func() (float64, error) { return r.ECE(10) }} {
		if got, err := measure(); math.Abs(got-want) > 1e-11 || !errors.Is(err, metrics.ErrClipped) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}
