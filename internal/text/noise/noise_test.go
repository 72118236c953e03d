package noise_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/internal/text/noise"
)

// The rows follow the package's own assumptions, so their suspicions must be calibrated.
func TestSuspicionIsCalibrated(t *testing.T) {
	const n = 3000
	for _, c := range []struct {
		classes  int
		rate     float64
		directed bool
	}{{2, 0.1, false}, {3, 0.05, false}, {20, 0.2, false}, {20, 0.1, true}} {
		random := rand.New(rand.NewPCG(1, 0))
		rows, wrong := make([]noise.Row, n), make([]bool, n)
		for i := range rows {
			probabilities, truth, best := make([]float64, c.classes), 0, math.Inf(-1)
			for class := range probabilities {
				logit := 5 * random.NormFloat64()
				probabilities[class] = math.Exp(logit/2 - 12) // too flat, and not normalized
				if drawn := logit - math.Log(random.ExpFloat64()); drawn > best {
					truth, best = class, drawn
				}
			}
			shift := 0
			if random.Float64() < c.rate {
				wrong[i], shift = true, 1
			}
			if !c.directed {
				shift *= 1 + random.IntN(c.classes-1)
			}
			rows[i] = noise.NewRow(probabilities, int32((truth+shift)%c.classes))
		}
		model := noise.Fit(rows, c.classes)
		var expected, found [2]float64 // in the less and the more suspect rows
		for i := range rows {
			suspicion, _ := model.Judge(&rows[i])
			half := int(math.Round(suspicion))
			expected[half] += suspicion
			if wrong[i] {
				found[half]++
			}
		}
		for half := range found {
			if math.Abs(expected[half]-found[half]) > 0.2*c.rate*n {
				t.Errorf("%v: %.0f rows are expected to be wrong, and %v are", c, expected, found)
			}
		}
	}
}
