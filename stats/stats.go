// Package stats says how far to trust a score: intervals for one model, and
// paired tests between two models on the same rows.
//
//	for                        interval    paired test
//	accuracy, any proportion   Wilson      McNemar
//	AUC                        DeLong      DeLongTest, MacroDeLongTest
//	any value of the counts    Bootstrap   BootstrapDifference
//
// All take the rows to be independent draws, and a weight to be a number of
// repeats. A level is a probability such as 0.95. P-values are two-sided; [Holm]
// adjusts several of them.
package stats

import (
	"cmp"
	"math"
	"slices"
)

// An Interval is a confidence interval.
type Interval struct{ Low, High float64 }

// Contains reports whether x is in the interval, ends included.
func (i Interval) Contains(x float64) bool { return i.Low <= x && x <= i.High }

func checkLevel(level float64) error {
	if !(level > 0 && level < 1) {
		return badLevel.Err(level)
	}
	return nil
}

// deviations is the half-width of the standard normal's central interval.
func deviations(level float64) float64 { return math.Sqrt2 * math.Erfinv(level) }

// Wilson is the score interval for a proportion, without continuity correction.
func Wilson(successes, trials, level float64) (Interval, error) {
	if err := checkLevel(level); err != nil {
		return Interval{}, err
	}
	if !(trials > 0 && successes >= 0 && successes <= trials) || math.IsInf(trials, 0) {
		return Interval{}, notAProportion.Err(successes, trials)
	}
	z := deviations(level)
	square := float64(z * z)
	centre := successes + square/2
	margin := float64(z * math.Sqrt(successes*(trials-successes)/trials+square/4))
	interval := Interval{max(0, (centre-margin)/(trials+square)), min(1, (centre+margin)/(trials+square))}
	if successes == 0 {
		interval.Low = 0
	}
	if successes == trials {
		interval.High = 1
	}
	return interval, nil
}

// McNemar is the exact p-value for two models being equally accurate, from the
// numbers of rows that only the one or only the other got right.
func McNemar(onlyA, onlyB int64) (float64, error) {
	const most = 1 << 50
	if onlyA < 0 || onlyB < 0 || onlyA > most || onlyB > most {
		return math.NaN(), notCounts.Err(onlyA, onlyB)
	}
	// Walk down the lower half of the binomial distribution from its middle,
	// scaled to 1. No factorial is needed, so millions of rows lose no precision.
	n, fewer := onlyA+onlyB, min(onlyA, onlyB)
	if fewer == n/2 {
		return 1, nil
	}
	half, tail := 0.0, 0.0
	if n%2 == 0 {
		half = -0.5 // the middle belongs to both halves
	}
	for k, term := n/2, 1.0; k >= 0 && term > max(tail*0x1p-70, 0x1p-1022); k-- {
		half += term
		if k <= fewer {
			tail += term
		}
		term = float64(term * (float64(k) / float64(n-k+1)))
	}
	return tail / half, nil
}

// Holm adjusts p-values for there being several, so that rejecting those below
// some α wrongly rejects any with a chance of at most α. The order is kept. A NaN
// stays NaN, and does not count as a test.
func Holm(p []float64) ([]float64, error) {
	var order []int
	for i, v := range p {
		if v < 0 || v > 1 {
			return nil, notAPValue.Err(i, v)
		}
		if !math.IsNaN(v) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted, floor := slices.Clone(p), 0.0
	for rank, i := range order {
		floor = max(floor, min(1, p[i]*float64(len(order)-rank)))
		adjusted[i] = floor
	}
	return adjusted, nil
}
