package learn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCalibrationFindsTheCurveThatMadeTheLabels(t *testing.T) {
	slopes := [stretches]float64{1.5, 2, 5, 4, 2, 1.5}
	for name, c := range map[string]struct {
		Outcome
		truth calibration
	}{
		"two classes": {Outcome{Classes: 2}, calibration{slopes, []float64{-1}, 0}},
		"softmax":     {Outcome{Classes: 3}, calibration{slopes, []float64{-1, 0, 1}, 0}},
		"multi-label": {Outcome{3, true}, calibration{slopes, []float64{-1, 0, 0.5}, -0.8}},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		var held heldOut
		var labels [][]int32
		chances := func(by *calibration, row int) []float64 {
			p := make([]float64, c.Classes)
			held.widen(p[c.classOf(0):], row)
			by.apply(c.Outcome, p)
			return p
		}
		for row := range 8000 {
			for range c.columns() {
				held.scores = append(held.scores, float32(random.NormFloat64()))
			}
			held.rows, labels = append(held.rows, int32(row)), append(labels, nil)
			draw := random.Float64()
			for class, chance := range chances(&c.truth, row) {
				if c.Multilabel {
					draw = random.Float64()
				}
				if draw >= 0 && draw < chance {
					labels[row] = append(labels[row], int32(class))
				}
				draw -= chance
			}
		}
		fitted, _ := newTargets(c.Outcome, labels, false).calibrate(held)
		gap := 0.0
		for row := range held.rows {
			gap += math.Abs(chances(&fitted, row)[1]-chances(&c.truth, row)[1]) / float64(len(held.rows))
		}
		if gap > 0.01 {
			t.Errorf("%s: probabilities are off by %.4f on average: %+v", name, gap, fitted)
		}
	}
}
