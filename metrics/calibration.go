package metrics

import (
	"fmt"
	"math"
	"slices"
)

// Spacing says where the edges of calibration bins lie.
type Spacing uint8

// The spacings.
const (
	Uniform  Spacing = iota // bins of equal width
	Quantile                // bins with equally many rows, as far as ties allow
)

// A CalibrationBin is the rows with a probability above Low and up to High. The first bin includes its Low.
type CalibrationBin struct {
	Low, High float64
	Weight    float64
	Predicted float64 // the rows' mean probability
	Observed  float64 // the share of them that are positive
}

const maxCalibrationBins = 1 << 20

// Calibration cuts the probabilities into bins, and returns those that have
// rows, from the lowest up. Quantiles take weights as numbers of repeats.
// It treats scores as [Ranking.LogLoss] does.
func (r *Ranking) Calibration(bins int, spacing Spacing) ([]CalibrationBin, error) {
	if bins < 1 || bins > maxCalibrationBins {
		return nil, fmt.Errorf("there cannot be %d calibration bins: the fewest is 1, and the most %d", bins, maxCalibrationBins)
	}
	ok, clipped := checkProbabilities(r.low, r.high)
	if !ok {
		return nil, clipped
	}
	if r.binned != nil {
		r = r.binned.centred
	}
	edges := make([]float64, bins+1)
	for i := range edges {
		edges[i] = float64(i) * (1 / float64(bins)) // rounded as NumPy's linspace does
	}
	edges[bins] = 1
	if spacing == Quantile {
		r.quantiles(edges)
	}

	all := make([]CalibrationBin, bins)
	for side, scores := range []*run{&r.pos, &r.neg} {
		for i, start := bins-1, 0; start < scores.len(); i-- {
			end := scores.len()
			if i > 0 && edges[i] >= 1 {
				continue // scores above 1 are clipped to it
			} else if i > 0 {
				end = max(start, scores.search(keyOf(edges[i])))
			}
			part := scores.slice(start, end)
			all[i].Weight += part.weight
			all[i].Predicted += part.sum(probability)
			if start = end; side == 0 {
				all[i].Observed += part.weight
			}
		}
	}
	for i, b := range all {
		all[i] = CalibrationBin{edges[i], edges[i+1], b.Weight, b.Predicted / b.Weight, b.Observed / b.Weight}
	}
	return slices.DeleteFunc(all, func(b CalibrationBin) bool { return b.Weight == 0 }), clipped
}

// quantiles replaces rising shares with the probabilities there, rounded as NumPy's percentile does.
func (r *Ranking) quantiles(shares []float64) {
	// Rows are numbered from the lowest score. An edge lies between two of them.
	last := max(0, r.total()-1)
	place := func(i int) float64 { return float64(last * (float64(shares[i]*100) / 100)) }
	i, below := len(shares)-1, r.total()
	higher := clip(r.high)
	for s := range r.steps() {
		score, top := clip(s.score), below-1
		below -= s.pos + s.neg
		for ; i >= 0 && math.Floor(place(i)) >= below; i-- {
			row, fraction := math.Modf(place(i))
			switch gap := higher - score; {
			case row < top:
				shares[i] = score
			case fraction < 0.5:
				shares[i] = score + float64(gap*fraction)
			default:
				shares[i] = higher - float64(gap*(1-fraction))
			}
		}
		higher = score
	}
	for ; i >= 0; i-- { // rounding of weights left these just below the lowest row
		shares[i] = higher
	}
}

// ECE is the expected calibration error: the gap between Predicted and Observed
// in uniform bins, averaged by weight.
func (r *Ranking) ECE(bins int) (float64, error) {
	curve, err := r.Calibration(bins, Uniform)
	var gap mean
	for _, b := range curve {
		gap.add(math.Abs(b.Predicted-b.Observed), b.Weight)
	}
	return gap.value(), err
}
