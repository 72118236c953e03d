package metrics

import (
	"fmt"
	"math"
	"slices"
)

const (
	epsilon = 0x1p-52 // how near log loss lets a probability come to 0 or 1
	slack   = 0.001   // how far outside [0, 1] a probability may have been rounded
)

type lossKind int

const (
	logLoss lossKind = iota
	squaredLoss
	hingeLoss
	lossKinds
)

// losses holds, for each kind, the loss of a positive row and of a negative one with some score.
var losses = [lossKinds][2]term{
	logLoss: {
		{surprise, func(units []unit) float64 { return surprises(units, 0, 1) }},
		{func(p float64) float64 { return surprise(1 - p) }, func(units []unit) float64 { return surprises(units, 1, -1) }},
	},
	squaredLoss: {
		{func(p float64) float64 { return square(1 - clip(p)) }, func(units []unit) float64 { return squares(units, 1) }},
		{func(p float64) float64 { return square(clip(p)) }, func(units []unit) float64 { return squares(units, 0) }},
	},
	hingeLoss: {{of: func(m float64) float64 { return max(0, 1-m) }}, {of: func(m float64) float64 { return max(0, 1+m) }}},
}

func surprise(p float64) float64 { return -math.Log(clamp(p, epsilon, 1-epsilon)) }

// surprises sums the surprise of offset + sign × score. It takes one logarithm
// for as many probabilities as can be multiplied without underflow.
func surprises(units []unit, offset, sign float64) (sum float64) {
	for some := range slices.Chunk(units, 16) {
		product := 1.0
		for _, u := range some {
			product *= clamp(offset+sign*scoreOf(u[0]), epsilon, 1-epsilon)
		}
		sum -= math.Log(product)
	}
	return sum
}

func squares(units []unit, target float64) (sum float64) {
	for _, u := range units {
		sum += square(target - clip(scoreOf(u[0])))
	}
	return sum
}

// probability is the term of a score that is clipped to [0, 1].
var probability = term{clip, func(units []unit) (sum float64) {
	for _, u := range units {
		sum += clip(scoreOf(u[0]))
	}
	return sum
}}

func clip(p float64) float64 { return clamp(p, 0, 1) }

// clamp is several times faster than min and max, which must allow for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	} else if x > high {
		return high
	}
	return x
}

func square(x float64) float64 { return float64(x * x) }

// AreProbabilities reports whether scores from low to high are within 0.001 of [0, 1].
func AreProbabilities(low, high float64) bool { return low >= -slack && high <= 1+slack }

// ofProbabilities computes a value that needs the scores, from low to high, to be probabilities.
func ofProbabilities(low, high float64, compute func() float64) (float64, error) {
	ok, err := checkProbabilities(low, high)
	if !ok {
		return math.NaN(), err
	}
	return compute(), err
}

// checkProbabilities reports whether scores from low to high are usable. They may be, with ErrClipped.
func checkProbabilities(low, high float64) (bool, error) {
	switch {
	case low > high:
		return false, ErrEmpty
	case !AreProbabilities(low, high):
		return false, fmt.Errorf("the scores run from %g to %g, so they are not probabilities", low, high)
	case low < 0 || high > 1:
		return true, ErrClipped
	}
	return true, nil
}

// positiveLoss is the summed loss of the positive rows.
func (r *Ranking) positiveLoss(kind lossKind) float64 {
	if r.binned != nil {
		return r.binned.pos.losses[kind][0].value()
	}
	return r.pos.sum(losses[kind][0])
}

// loss is the summed loss of all rows.
func (r *Ranking) loss(kind lossKind) float64 {
	if r.binned != nil {
		return r.positiveLoss(kind) + r.binned.neg.losses[kind][1].value()
	}
	return r.positiveLoss(kind) + r.neg.sum(losses[kind][1])
}

// LogLoss is the mean of −ln(the probability given to the truth), where a score
// is the probability of the positive class, kept 2⁻⁵² away from 0 and 1.
//
// Like every method that needs probabilities, it refuses other scores, and
// returns its value with [ErrClipped] if they are outside [0, 1] by 0.001 or less.
func (r *Ranking) LogLoss() (float64, error) {
	return ofProbabilities(r.low, r.high, func() float64 { return r.loss(logLoss) / r.total() })
}

// SummedLogLoss is LogLoss before it is divided by the weight of the rows.
func (r *Ranking) SummedLogLoss() (float64, error) {
	return ofProbabilities(r.low, r.high, func() float64 { return r.loss(logLoss) })
}

// Brier is the mean squared difference between the probability and 1 or 0.
func (r *Ranking) Brier() (float64, error) {
	return ofProbabilities(r.low, r.high, func() float64 { return r.loss(squaredLoss) / r.total() })
}

// TwoClassBrier is the Brier score summed over both classes, from 0 to 2, as Brier himself defined it.
func (r *Ranking) TwoClassBrier() (float64, error) {
	brier, err := r.Brier()
	return 2 * brier, err
}

// Hinge is the mean of max(0, 1 − margin), where the margin is the score of a
// positive row and minus the score of a negative one.
func (r *Ranking) Hinge() float64 { return r.loss(hingeLoss) / r.total() }

// D2LogLoss is the share of log loss saved against always predicting the share
// of positive rows: 1 at best, and 0 for no better. It is NaN for a single row.
func (r *Ranking) D2LogLoss() (float64, error) {
	return ofProbabilities(r.low, r.high, func() float64 {
		return skill(r.loss(logLoss), baseLogLoss(r.pos.weight, r.total())+baseLogLoss(r.neg.weight, r.total()), r.rows)
	})
}

// D2Brier is D2LogLoss for the Brier score. It is not finite unless the ranking is Defined.
func (r *Ranking) D2Brier() (float64, error) {
	return ofProbabilities(r.low, r.high, func() float64 { return skill(r.loss(squaredLoss), r.baseSquaredLoss(), r.rows) })
}

// baseLogLoss is the summed log loss of a class's rows when each is given the class's share.
func baseLogLoss(weight, total float64) float64 { return float64(weight * surprise(weight/total)) }

// baseSquaredLoss is the summed squared loss when each score is the share of positive rows.
func (r *Ranking) baseSquaredLoss() float64 { return float64(r.pos.weight / r.total() * r.neg.weight) }

func skill(loss, base float64, rows int64) float64 {
	if rows < 2 {
		return math.NaN()
	}
	return 1 - loss/base
}
