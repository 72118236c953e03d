package metrics

import "math"

// Best returns the Point at the score where rate is largest, and of equals the
// one with the highest threshold. It reports false if rate is NaN at every score.
func (r *Ranking) Best(rate Rate) (Point, bool) {
	best, most, found := Point{}, math.Inf(-1), false
	for p := range r.Points() {
		if v := rate(p.Outcomes); exceeds(v, most) || !found && !math.IsNaN(v) {
			best, most, found = p, v, true
		}
	}
	return best, found
}

// exceeds is a > b, by more than the rounding that could part equal fractions.
func exceeds(a, b float64) bool { return a > b && !(a-b < 1e-14*math.Abs(b)) }

// BestFBeta returns the Point with the largest F-score. It reports false without positive rows.
func (r *Ranking) BestFBeta(beta float64) (Point, bool) {
	if r.pos.weight == 0 {
		return Point{}, false
	}
	return r.Best(func(o Outcomes) float64 { return o.FBeta(beta) })
}

// BestYouden returns the Point with the largest Youden's J. It reports false unless the ranking is Defined.
func (r *Ranking) BestYouden() (Point, bool) { return r.Best(Outcomes.Youden) }

// LeastCost returns the Point where errors cost least, given the cost of one of
// each kind. Its threshold is +Inf if it is cheapest to predict nothing as
// positive. It reports false for a cost that is negative or not finite.
func (r *Ranking) LeastCost(falsePositive, falseNegative float64) (Point, bool) {
	if !validWeight(falsePositive) || !validWeight(falseNegative) {
		return Point{}, false
	}
	gain := func(o Outcomes) float64 { return -float64(o.FP*falsePositive) - float64(o.FN*falseNegative) }
	if best, ok := r.Best(gain); ok && exceeds(gain(best.Outcomes), gain(r.origin().Outcomes)) {
		return best, true
	}
	return r.origin(), true
}

// BestRecall returns the Point with the largest recall among those with at
// least this precision. It reports false if there is none.
func (r *Ranking) BestRecall(minPrecision float64) (Point, bool) {
	return r.bestWithFloor(Outcomes.tpr, Outcomes.Precision, minPrecision)
}

// BestPrecision returns the Point with the largest precision among those with
// at least this recall, and of equals the one with the most recall. It reports
// false if there is none.
func (r *Ranking) BestPrecision(minRecall float64) (Point, bool) {
	best, ok := r.bestWithFloor(Outcomes.Precision, Outcomes.tpr, minRecall)
	if !ok {
		return best, false
	}
	return r.BestRecall(best.Precision())
}

func (r *Ranking) bestWithFloor(goal, constrained Rate, floor float64) (Point, bool) {
	return r.Best(func(o Outcomes) float64 {
		if v := constrained(o); v >= floor || exceeds(floor, 0) && v > 0 && !exceeds(floor, v) {
			return goal(o)
		}
		return math.NaN()
	})
}
