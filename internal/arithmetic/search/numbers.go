package search

import (
	"math"
	"strconv"
)

// Round keeps so many significant digits, so that a rule is easy to read.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return rounded
}

// roundWithin keeps four digits, or as many more as it takes to stay within a distance.
func roundWithin(x, distance float64) float64 {
	for digits := 4; digits < 17; digits++ {
		if short := Round(x, digits); math.Abs(short-x) <= distance {
			return short
		}
	}
	return x
}

// leastProbability stands in for 0, which files hold where they have rounded.
const leastProbability = 1e-12

// Logarithm is one of a row's logits, up to a term that they share.
func Logarithm(score float64, isProbability bool) float64 {
	if !isProbability {
		return score
	}
	return math.Log(max(score, leastProbability))
}

// Logit is the log-odds of one class against the rest.
func Logit(score float64, isProbability bool) float64 {
	if !isProbability {
		return score
	}
	return Logarithm(score, true) - Logarithm(1-score, true)
}

// Sigmoid undoes Logit for a probability.
func Sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }
