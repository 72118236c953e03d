package metrics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/metrics"
)

// AUC counts many rows in its own way, which must give the Ranking's value to the last digit.
func TestAUCOfManyRowsIsTheRankings(t *testing.T) {
	const rows = 200_001
	random := rand.New(rand.NewPCG(5, 6))
	shapes := map[string]func(margin float64) float64{
		"constant":  func(float64) float64 { return 0.5 },
		"zeros":     func(m float64) float64 { return math.Copysign(0, m) },
		"some ties": func(m float64) float64 { return math.Round(m*30_000) / 30_000 },
		"extremes":  func(m float64) float64 { return math.Copysign(math.Exp(math.Mod(m*400, 700)), m) },
		"outliers": func(m float64) float64 {
			if math.Abs(m) > 4 {
				return math.Copysign(math.MaxFloat64, m)
			}
			return 1 + m*1e-12
		},
	}
	for _, s := range scoreShapes {
		shapes[s.name] = s.shape
	}
	for _, share := range []float64{0.5, 0.0001, 0.9999} {
		truth, margins := make([]bool, rows), make([]float64, rows)
		for i := range truth {
			truth[i], margins[i] = random.Float64() < share, random.NormFloat64()
			if truth[i] {
				margins[i]++
			}
		}
		for name, shape := range shapes {
			scores := each(margins, shape)
			got, err := metrics.AUC(truth, scores, true)
			if ranking, _ := metrics.Rank(truth, scores, true); err != nil || got != ranking.AUC() {
				t.Errorf("%s, %v positive: got %v, %v; want %v", name, share, got, err, ranking.AUC())
			}
		}
		margins[rows/2] = math.NaN()
		if _, err := metrics.AUC(truth, margins, true); err == nil {
			t.Error("NaN is accepted")
		}
	}
}
