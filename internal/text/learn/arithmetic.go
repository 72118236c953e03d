package learn

import (
	"math"

	"github.com/assay/assay/rule"
)

// A model must not depend on the CPU that trains it. So every product that is
// added to something is converted first, which forbids a fused multiply-add,
// and exp and log stand in for those of package math, which use one if they can.

// exp is e to the power x, for x ≤ 0, to about 14 digits.
func exp(x float64) float64 {
	if x < -700 {
		return 0
	}
	twos := math.Round(x / math.Ln2)
	x -= float64(twos * math.Ln2)
	sum := 0.0
	for _, coefficient := range [...]float64{
		1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
	} {
		sum = float64(sum*x) + coefficient
	}
	return sum * math.Float64frombits(uint64(1023+int(twos))<<52)
}

// log is the natural logarithm of x > 0, to about 13 digits.
func log(x float64) float64 {
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = float64(2*fraction), twos-1
	}
	z := (fraction - 1) / (fraction + 1)
	sum := 0.0
	for _, coefficient := range [...]float64{2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2} {
		sum = float64(sum*z*z) + coefficient
	}
	return float64(sum*z) + float64(float64(twos)*math.Ln2)
}

func sigmoid(x float64) float64 {
	e := exp(-math.Abs(x))
	if x < 0 {
		return e / (1 + e)
	}
	return 1 / (1 + e)
}

// softmax turns scores into probabilities, in place.
func softmax(scores []float64) {
	highest, sum := scores[rule.Argmax(scores)], 0.0
	for i, score := range scores {
		scores[i] = exp(score - highest)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
}
