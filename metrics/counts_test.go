package metrics_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/metrics"
)

func tally(t testing.TB, truth, pred string) *metrics.Counts[string] {
	t.Helper()
	c, err := metrics.Tally(strings.Fields(truth), strings.Fields(pred))
	must(t, err)
	return c
}

func allNear(t *testing.T, name string, got []float64, want ...float64) {
	t.Helper()
	if !agrees(got, each(want, func(v float64) any { return v })) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, and should say %q", err, part)
		}
	}
}

func errorOf[V any](_ V, err error) error { return err }

func TestWorkedExamples(t *testing.T) {
	two := tally(t, "0 1 0 1 0", "0 1 0 1 1")
	near(t, "accuracy", two.Accuracy(), 0.8)
	allNear(t, "precision", each(two.Classes().Outcomes, metrics.Outcomes.Precision), 1, 2.0/3)
	allNear(t, "recall", each(two.Classes().Outcomes, metrics.Outcomes.Recall), 2.0/3, 1)
	allNear(t, "F1", each(two.Classes().Outcomes, metrics.Outcomes.F1), 0.8, 0.8)
	o := two.Class("1")
	allNear(t, "other rates", []float64{o.Specificity(), o.NPV(), o.FPR(), o.FNR()}, 2.0/3, 1, 1.0/3, 0)

	three := tally(t, "0 1 0 1 0 1 2", "0 1 0 1 1 2 2")
	allNear(t, "precision", each(three.Classes().Outcomes, metrics.Outcomes.Precision), 1, 2.0/3, 0.5)
	allNear(t, "recall", each(three.Classes().Outcomes, metrics.Outcomes.Recall), 2.0/3, 2.0/3, 1)
	allNear(t, "F1", each(three.Classes().Outcomes, metrics.Outcomes.F1), 0.8, 2.0/3, 2.0/3)
	refused(t, errorOf(three.Binary("1")), "name a class", `"2"`, "micro", "macro", "weighted")
}

func TestZeroDivision(t *testing.T) {
	c := tally(t, "1 1 0 0", "0 0 1 0")
	for _, c.ZeroDivision = range []metrics.ZeroDivision{metrics.AsZero, metrics.AsOne, metrics.AsNaN} {
		near(t, "an F1 that is truly zero", c.Class("1").F1(), 0)
	}

	c = tally(t, "a a b", "a a a")
	b := c.Classes("a", "b", "c")
	near(t, "macro F1", b.F1(metrics.Macro), 0.8/3)
	if got := fmt.Sprint(b.Undefined(metrics.Outcomes.Precision), b.Undefined(metrics.Outcomes.Recall), b.Undefined(metrics.Outcomes.F1)); got != "[b c] [c] [c]" {
		t.Errorf("undefined: %s", got)
	}
	c.ZeroDivision = metrics.AsNaN
	near(t, "macro F1 without c", c.Classes("a", "b", "c").F1(metrics.Macro), 0.4)

	p, err := metrics.Precision([]string{"a", "b"}, []string{"a", "a"}, "b")
	if undefined, ok := errors.AsType[*metrics.UndefinedError](err); !ok || undefined.Class != `"b"` || p != 0 {
		t.Errorf("precision is %v, %v", p, err)
	}
}

func TestSubsetKeepsItsOrder(t *testing.T) {
	b := tally(t, "a a b c", "a b b b").Classes("b", "a")
	near(t, "precision of b", b.Outcomes[0].Precision(), 1.0/3)
	allNear(t, "micro", []float64{b.Precision(metrics.Micro), b.Recall(metrics.Micro), b.F1(metrics.Micro)}, 0.5, 2.0/3, 4.0/7)
	if b.Complete() {
		t.Error("c is left out, but the breakdown is complete")
	}
}

func TestShardsInAnyOrder(t *testing.T) {
	shards := []*metrics.Counts[string]{tally(t, "1", "1"), tally(t, "1 0 0", "0 0 1"), {}}
	for _, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		var all metrics.Counts[string]
		for _, i := range order {
			all.Merge(shards[i])
		}
		near(t, "accuracy", all.Accuracy(), 0.5)
	}
}

func TestRelabelJoinsClasses(t *testing.T) {
	c := metrics.Relabel(tally(t, "a A b", "A a B"), func(s string) bool { return strings.EqualFold(s, "b") })
	if got := fmt.Sprint(slices.Collect(c.Cells())); got != "[{false false 2} {true true 1}]" {
		t.Errorf("the cells are %s", got)
	}
	var s metrics.Scores[string]
	must(t, s.Add([]string{"a", "A", "b"}, []float64{3, 1, 2}, nil))
	near(t, "AUC", metrics.RelabelScores(&s, strings.ToLower).Ranking("a").AUC(), 0.5)

	m, err := metrics.TallySets([][]string{{"a", "A", "a"}}, [][]string{{"a"}}, nil)
	must(t, err)
	refused(t, errorOf(metrics.RelabelMultilabel(m, strings.ToLower)), "cannot become one")
	bytes, err := metrics.RelabelMultilabel(m, func(s string) byte { return s[0] })
	must(t, err)
	allNear(t, "recall", each(bytes.Classes().Outcomes, metrics.Outcomes.Recall), 0, 1)
}

func allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemoryFollowsCells(t *testing.T) {
	declared := upTo(1_000_000)
	used := allocated(func() {
		c, err := metrics.Tally([]int{0, 999_999, 5}, []int{0, 5, 5})
		must(t, err)
		near(t, "macro recall", c.Classes(declared...).Recall(metrics.Macro), 2e-6)
	})
	if used > 64<<20 {
		t.Errorf("three rows and a million declared classes took %d bytes", used)
	}
	const classes = 50_000
	used = allocated(func() {
		c, err := metrics.Tally(declared[:classes], declared[1:classes+1])
		must(t, err)
		near(t, "kappa", c.Kappa(), -(classes-1.0)/(classes*classes-classes+1))
	})
	if used > classes*2000 {
		t.Errorf("%d cells took %d bytes", classes, used)
	}
}

// checkTally compares each way of counting with a map.
func checkTally[L metrics.Label](t *testing.T, name func(int) L, classes int) {
	t.Helper()
	for _, rows := range []int{1, 3000, 140_000} {
		truthIDs, predIDs := predictions(rows, classes)
		slices.Sort(truthIDs[:rows/2]) // so that labels keep arriving
		truth, pred := each(truthIDs, name), each(predIDs, name)
		want, got := map[[2]L]float64{}, map[[2]L]float64{}
		for i := range truth {
			want[[2]L{truth[i], pred[i]}]++
		}
		var c metrics.Counts[L]
		must(t, c.Add(truth[:rows/100], pred[:rows/100], nil), c.Add(truth[rows/100:], pred[rows/100:], nil))
		for cell := range c.Cells() {
			if got[[2]L{cell.Truth, cell.Pred}] += cell.Weight; c.At(cell.Truth, cell.Pred) != cell.Weight {
				t.Fatalf("At disagrees with %v", cell)
			}
		}
		if !maps.Equal(got, want) || c.Total() != float64(rows) {
			t.Errorf("%d rows of %d classes of type %T are miscounted", rows, classes, truth[0])
		}
	}
}

func TestEveryKindOfLabel(t *testing.T) {
	type code string
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	checkTally(t, func(i int) bool { return i == 1 }, 2)
	checkTally(t, func(i int) int8 { return int8(i - 100) }, 200)
	checkTally(t, func(i int) uint16 { return uint16(i) }, 10)
	checkTally(t, func(i int) int32 { return int32(i * i) }, 300)
	checkTally(t, func(i int) uint64 { return uint64(i) << 60 }, 16)
	checkTally(t, func(i int) int { return i }, 5000)
	// Strings of each length up to 20, that differ in one byte or in length alone.
	checkTally(t, func(i int) code {
		s := make([]byte, i%21)
		if i/21 < len(s) {
			s[i/21] = 1
		}
		return code(s)
	}, 21*21)
}

func TestLabelOrder(t *testing.T) {
	c, err := metrics.Tally([]int8{3, -128}, []int8{127, -1})
	must(t, err)
	if got := fmt.Sprint(c.Labels(), tally(t, "体 b", "B 10").Labels()); got != "[-128 -1 3 127] [10 B b 体]" {
		t.Errorf("the labels are %s", got)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	one, two := []int{1}, []int{0, 1}
	refused(t, errorOf(metrics.Accuracy(two, one)), "2 true labels", "1 predictions")
	refused(t, errorOf(metrics.Accuracy[int](nil, nil)), "no rows")
	refused(t, errorOf(metrics.Recall([]string{"ham", "spam"}, []string{"ham", "ham"}, "Spam")), `"Spam"`, `"ham", "spam"`)
	refused(t, errorOf(metrics.TallyWeighted(two, two, []float64{1, -1})), "index 1", "-1")
	refused(t, errorOf(metrics.TallyWeighted(two, two, []float64{0, 0})), "no rows")
	refused(t, errorOf(metrics.TallyWeighted(two, two, []float64{1e308, 1e308})), "too large")
	refused(t, errorOf(metrics.AUC(two, []float64{1}, 1)), "2 true labels", "1 scores")
	refused(t, errorOf(metrics.AUC(two, []float64{1, math.NaN()}, 1)), "index 1", "NaN")
	refused(t, errorOf(metrics.AUC(two, []float64{math.Inf(-1), 0}, 1)), "index 0", "-Inf")
	refused(t, errorOf(metrics.AUC(two, []float64{1, 2}, 2)), "class 2", "0, 1")
	refused(t, errorOf(metrics.AUC(one, []float64{1}, 1)), "undefined", "every row")
	refused(t, errorOf(metrics.AveragePrecision(one, []float64{1}, 0)), "undefined", "no row")
	refused(t, (&metrics.Scores[int]{Binning: metrics.Binning{Bins: 1}}).Add(nil, nil, nil), "fewest is 4")
	refused(t, new(metrics.Scores[int]).Merge(&metrics.Scores[int]{Binning: metrics.Binning{Bins: 8}}), "cannot be merged")
	refused(t, new(metrics.ClassScores[int]).Add(nil, nil, nil), "two classes")
	refused(t, (&metrics.ClassScores[int]{Classes: two}).Merge(&metrics.ClassScores[int]{Classes: []int{1, 0}}), "(0, 1)", "(1, 0)")

	s := metrics.ClassScores[int]{Classes: two}
	refused(t, s.Add([]int{0, 2}, [][]float64{{1, 0}, {1, 0}}, nil), "label 2", "index 1")
	refused(t, errorOf(s.Rankings()), "no rows") // not even the first row was kept
}

func TestInputIsNotReordered(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	truth, scores := scoredRows(1000, sigmoid)
	labels := shuffled(random, upTo(5))
	wantTruth, wantScores, wantLabels := slices.Clone(truth), slices.Clone(scores), slices.Clone(labels)
	c, err := metrics.Tally(truth, truth)
	must(t, err, errorOf(metrics.AUC(truth, scores, 1)), errorOf(metrics.Placements(truth, scores, 1)), errorOf(c.Matrix(labels)))
	if c.Classes(labels...); !slices.Equal(truth, wantTruth) || !slices.Equal(scores, wantScores) || !slices.Equal(labels, wantLabels) {
		t.Error("the caller's slices were changed")
	}
}
