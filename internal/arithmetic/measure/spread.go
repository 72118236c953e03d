package measure

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/assay/assay/stats"
)

// Undefined is the interval that there is none of.
var Undefined = stats.Interval{Low: math.NaN(), High: math.NaN()}

// A Spread is a metric, and the sums of its shifts as each draw is left out.
type Spread struct {
	Value                        float64
	draws, sum, squares, fourths float64
	rows                         float64 // that it rests on, if they are fewer than the draws
	isUneven                     bool    // the draws differ in size or weight
}

func (s *Spread) add(shift, repeats float64) {
	s.draws += repeats
	s.sum += float64(shift * repeats)
	s.squares += float64(square(shift) * repeats)
	s.fourths += float64(square(square(shift)) * repeats)
}

// degrees is the freedom of the variance. It is less where a few large draws make most of it.
func (s Spread) degrees() float64 {
	excess := s.fourths - square(s.squares)/s.draws
	if !s.isUneven || excess <= 0 {
		return s.draws - 1
	}
	return min(s.draws-1, 2*square(s.squares)/excess)
}

func (s Spread) variance() float64 {
	return max(0, s.squares-s.sum*s.sum/s.draws) * (s.draws - 1) / s.draws
}

// Interval is for a metric that runs from low to 1, at a level between 0 and 1.
// It is Wilson's interval for a share with the same variance, about the value
// without its bias, widened where it must be to hold the value itself. A mean
// over many small classes has a bias larger than its deviation.
func (s Spread) Interval(low, level float64) stats.Interval {
	span := 1 - low
	centre := s.Value - s.sum*(s.draws-1)/s.draws
	if centre <= low || centre >= 1 {
		centre = s.Value
	}
	i := newShare((centre-low)/span, s.variance()/square(span), cmp.Or(s.rows, s.draws), s.degrees()).Interval(level)
	return stats.Interval{Low: min(s.Value, low+float64(span*i.Low)), High: max(s.Value, low+float64(span*i.High))}
}

// A Share is a proportion, and the number of independent rows that would tell as much of it.
type Share struct{ Value, Rows, degrees float64 }

// newShare falls back on a number of rows where the draws do not vary.
func newShare(value, variance, rows, degrees float64) Share {
	value = max(0, min(1, value))
	if variance > 0 && value > 0 && value < 1 {
		rows = value * (1 - value) / variance
	}
	return Share{value, rows, degrees}
}

// Interval is Wilson's, widened as Student's is for a variance that was estimated.
func (s Share) Interval(level float64) stats.Interval {
	if s.degrees < 1 {
		return Undefined
	}
	rows := s.Rows * square(deviations(level, math.Inf(1))/deviations(level, s.degrees))
	i, err := stats.Wilson(float64(s.Value*rows), rows, level)
	if err != nil { // it is of no rows
		return Undefined
	}
	return i
}

// manyDegrees is where Student's distribution is the normal one to three digits.
const manyDegrees = 2000

// deviations is the half-width of the central interval of Student's distribution.
func deviations(level, degrees float64) float64 {
	if degrees > manyDegrees {
		return math.Sqrt2 * math.Erfinv(level)
	}
	x := mathext.InvRegIncBeta(degrees/2, 0.5, 1-level)
	return math.Sqrt(degrees * (1 - x) / x)
}

// tails is the chance that Student's distribution lies further from 0 than t.
func tails(t, degrees float64) float64 {
	if degrees > manyDegrees {
		return math.Erfc(math.Abs(t) / math.Sqrt2)
	}
	return mathext.RegIncBeta(degrees/2, 0.5, degrees/(degrees+square(t)))
}
