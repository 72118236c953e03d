package metrics_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/assay/assay/metrics"
)

func rankings(t *testing.T, s *metrics.ClassScores[int], truth []int, scores ...[]float64) metrics.Rankings[int] {
	t.Helper()
	must(t, s.Add(truth, scores, nil))
	rs, err := s.Rankings()
	must(t, err)
	return rs
}

func TestAClassWithoutRowsHasNoAUC(t *testing.T) {
	rs := rankings(t, &metrics.ClassScores[int]{Classes: upTo(3)}, []int{0, 0, 1, 1},
		[]float64{.7, .2, .1}, []float64{.4, .5, .1}, []float64{.3, .6, .1}, []float64{.5, .3, .2})
	allNear(t, "AUC", each(rs.Rankings, (*metrics.Ranking).AUC), 0.75, 0.75, math.NaN())
	near(t, "macro AUC", rs.AUC(metrics.Macro), math.NaN())
	near(t, "macro AUC where defined", rs.Defined().AUC(metrics.Macro), 0.75)
	near(t, "classes covered", float64(len(rs.Defined().Labels)), 2)
}

func TestMarginsHaveAnAUCButNoLogLoss(t *testing.T) {
	rs := rankings(t, &metrics.ClassScores[int]{Classes: upTo(3)}, upTo(3), []float64{2, 0, -1}, []float64{0, 3, 1}, []float64{-1, 0, 2})
	near(t, "AUC", rs.AUC(metrics.Macro), 1)
	refused(t, errorOf(rs.LogLoss()), "-1 to 3", "not probabilities")
}

// A class without a column counts as one that is always given probability 0.
func TestOtherClasses(t *testing.T) {
	truth := []int{0, 1, 2, 1}
	open := &metrics.ClassScores[int]{Classes: upTo(2), OtherClasses: true}
	got, want := values{}, values{}
	got.collect("", rankings(t, open, truth, []float64{.8, .2}, []float64{.4, .6}, []float64{.3, .7}, []float64{.9, .1}))
	want.collect("", rankings(t, &metrics.ClassScores[int]{Classes: upTo(3)}, truth,
		[]float64{.8, .2, 0}, []float64{.4, .6, 0}, []float64{.3, .7, 0}, []float64{.9, .1, 0}))
	for _, name := range []string{".LogLoss", ".D2LogLoss", ".D2Brier"} {
		near(t, name, got[name][0], want[name][0])
	}
	near(t, "rows in the top 2", open.CorrectInTop(2), 3)
	near(t, "hinge loss", open.Hinge(), math.NaN())
	ece, err := open.Confidence().ECE(10)
	must(t, err)
	near(t, "top-label ECE", ece, (0.2+0.4+0.7+0.9)/4)
}

func liveBytes() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestScoreMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it adds millions of rows")
	}
	const rows = 2_000_000
	for _, test := range []struct {
		shape, bins int
		most        int64
	}{{0, 0, 9 * rows}, {3, 0, 3 << 20}, {0, 256, 1 << 19}} {
		truth, scores := scoredRows(rows, scoreShapes[test.shape].shape)
		before := liveBytes()
		s := &metrics.Scores[int]{Binning: metrics.Binning{Bins: test.bins}}
		must(t, s.Add(truth, scores, nil))
		if used := liveBytes() - before; used > test.most {
			t.Errorf("%s in %d bins hold %d bytes", scoreShapes[test.shape].name, test.bins, used)
		}
		runtime.KeepAlive([]any{s, truth, scores})
	}
}
