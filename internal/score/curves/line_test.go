package curves_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/metrics"
)

func randomSeries(t *testing.T, rows int) curves.Series {
	random := rand.New(rand.NewPCG(1, uint64(rows)))
	truth, scores := make([]bool, rows), make([]float64, rows)
	for i := range truth {
		if truth[i], scores[i] = i%5 == 0, random.NormFloat64(); truth[i] {
			scores[i]++
		}
	}
	r, err := metrics.Rank(truth, scores, true)
	if err != nil {
		t.Fatal(err)
	}
	return curves.Series{Ranking: r}
}

func distance(x, y float64, line []curves.XY) float64 {
	least := math.Inf(1)
	for i, b := range line[1:] {
		a := line[i]
		dx, dy := b.X-a.X, b.Y-a.Y
		along := min(max(((x-a.X)*dx+(y-a.Y)*dy)/max(dx*dx+dy*dy, 1e-300), 0), 1)
		least = min(least, math.Hypot(a.X+along*dx-x, a.Y+along*dy-y))
	}
	return least
}

func TestThinnedLinesStayWithinAPixel(t *testing.T) {
	const pixel = 1.0 / 2000
	for _, rows := range []int{2, 300, 200_000} {
		s := randomSeries(t, rows)
		for name, c := range map[string]struct {
			line  []curves.XY
			whole metrics.Curve
			area  float64
		}{"ROC": {s.ROCLine(), s.ROC(metrics.EveryPoint), s.AUC()}, "PR": {s.PRLine(), s.PR(metrics.EveryPoint), s.AveragePrecision()}} {
			if len(c.line) > 1000 {
				t.Errorf("%s of %d rows has %d points", name, rows, len(c.line))
			}
			for i := 1; i < len(c.whole.X); i += 1 + i/2000 {
				if d := distance(c.whole.X[i], c.whole.Y[i], c.line); d > pixel {
					t.Fatalf("%s of %d rows: point %d is %g from the line", name, rows, i, d)
				}
			}
			area := 0.0
			for i, b := range c.line[1:] {
				area += (b.X - c.line[i].X) * (b.Y + c.line[i].Y) / 2
			}
			if math.Abs(area-c.area) > pixel {
				t.Errorf("%s of %d rows has the area %v, want %v", name, rows, area, c.area)
			}
		}
	}
}
