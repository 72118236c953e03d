package metrics

import (
	"errors"
	"fmt"
	"math"
)

// A Curve is points in the plane, each with the threshold that gives it. They
// run from the highest threshold down; scikit-learn's PR and DET curves run the other way.
type Curve struct{ X, Y, Thresholds []float64 }

// Detail says how many points a Curve has.
type Detail uint8

// The levels of detail. Both draw the same line.
const (
	EveryPoint Detail = iota // one for each distinct score
	Corners                  // without those that scikit-learn's drop_intermediate drops
)

func (c *Curve) add(x, y, threshold float64) {
	c.X, c.Y, c.Thresholds = append(c.X, x), append(c.Y, y), append(c.Thresholds, threshold)
}

// ROC is recall (Y) against the false positive rate (X). It starts at (0, 0),
// with the threshold +Inf. An axis is NaN if its kind of row is missing.
func (r *Ranking) ROC(detail Detail) Curve {
	var c Curve
	add := func(p Point) { c.add(p.FP/r.neg.weight, p.TP/r.pos.weight, p.Threshold) }
	add(r.origin())
	r.thin(detail, false, add, func(a, b, c Point) bool { return c.TP-b.TP != b.TP-a.TP || c.FP-b.FP != b.FP-a.FP })
	return c
}

// PR is precision (Y) against recall (X). It starts at (0, 1), with the
// threshold +Inf. Without positive rows, the later recalls are 1.
func (r *Ranking) PR(detail Detail) Curve {
	var c Curve
	c.add(0, 1, math.Inf(1))
	r.thin(detail, false, func(p Point) { c.add(AsOne.divide(p.TP, r.pos.weight), p.Precision(), p.Threshold) }, recallChanges)
	return c
}

// DET is the false negative rate (Y) against the false positive rate (X), from
// the last point without false positives to the first without false negatives.
// It refuses rows of only one kind. An axis is NaN if its kind has no weight.
func (r *Ranking) DET(detail Detail) (Curve, error) {
	if !r.Defined() && !r.bothKinds {
		return Curve{}, errors.New("a DET curve needs both positive and negative rows")
	}
	var c Curve
	start, end := 0, 0
	r.thin(detail, true, func(p Point) {
		if p.FP == 0 {
			start = len(c.X)
		}
		c.add(p.FP/r.neg.weight, p.FN/r.pos.weight, p.Threshold)
		if p.FN == 0 && end == 0 {
			end = len(c.X)
		}
	}, recallChanges)
	start = min(start, end)
	return Curve{c.X[start:end], c.Y[start:end], c.Thresholds[start:end]}, nil
}

func recallChanges(a, b, c Point) bool { return a.TP != b.TP || b.TP != c.TP }

// thin visits the first and last point, and those between that detail asks for.
func (r *Ranking) thin(detail Detail, fromOrigin bool, visit func(Point), corner func(before, p, after Point) bool) {
	var before, last Point
	seen := 0
	if fromOrigin {
		last, seen = r.origin(), 1
	}
	for p := range r.Points() {
		if seen == 1 || seen > 1 && (detail == EveryPoint || corner(before, last, p)) {
			visit(last)
		}
		before, last, seen = last, p, seen+1
	}
	if seen > 0 {
		visit(last)
	}
}

// Trapezoid is the area under straight lines through the points. X must not
// both rise and fall. For a PR curve this is not average precision, which it
// tends to exceed.
func (c Curve) Trapezoid() (float64, error) {
	if len(c.X) != len(c.Y) || len(c.X) < 2 {
		return math.NaN(), fmt.Errorf("an area needs two points or more, and there are %d x and %d y", len(c.X), len(c.Y))
	}
	var area float64
	var rises, falls bool
	for i := 1; i < len(c.X); i++ {
		width := c.X[i] - c.X[i-1]
		rises, falls = rises || width > 0, falls || width < 0
		area += math.Abs(width) * (c.Y[i] + c.Y[i-1]) / 2
	}
	if rises && falls {
		return math.NaN(), errors.New("the curve has no area, because x both rises and falls")
	}
	return area, nil
}
