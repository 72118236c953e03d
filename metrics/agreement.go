package metrics

import (
	"fmt"
	"math"
)

// Correct is the weight of the rows that were predicted right.
func (c *Counts[L]) Correct() float64 {
	correct := 0.0
	for _, id := range c.index.order() {
		correct += c.at(id, id)
	}
	return min(correct, c.total)
}

// Accuracy is the share of rows that were predicted right.
func (c *Counts[L]) Accuracy() float64 { return c.Correct() / c.total }

// Wrong is the weight of the rows that were predicted wrong.
func (c *Counts[L]) Wrong() float64 { return c.total - c.Correct() }

// ErrorRate is 1 − accuracy. It is both the zero-one loss and the Hamming loss.
func (c *Counts[L]) ErrorRate() float64 { return c.Wrong() / c.total }

// BalancedAccuracy is the mean recall of the classes that have support.
func (c *Counts[L]) BalancedAccuracy() float64 { return c.recalls().value() }

// AdjustedBalancedAccuracy rescales BalancedAccuracy so that chance scores 0.
// It is not finite for a single class.
func (c *Counts[L]) AdjustedBalancedAccuracy() float64 {
	recalls := c.recalls()
	chance := 1 / recalls.weight
	return (recalls.value() - chance) / (1 - chance)
}

func (c *Counts[L]) recalls() mean {
	var m mean
	for _, id := range c.index.order() {
		if actual := c.classes[id].actual; actual > 0 {
			m.add(c.at(id, id)/actual, 1)
		}
	}
	return m
}

// MCC is the Matthews correlation coefficient, from −1 to 1. If all truths or
// all predictions are of one class it is undefined: then it is 0, as in
// scikit-learn, and defined is false.
func (c *Counts[L]) MCC() (mcc float64, defined bool) {
	// Sums over pairs of distinct classes, which are exactly zero for one class.
	var actual, predicted, actualPairs, predictedPairs, chance float64
	for _, id := range c.index.order() {
		a, p := c.classes[id].actual/c.total, c.classes[id].predicted/c.total
		actualPairs += float64(a * actual)
		predictedPairs += float64(p * predicted)
		chance += float64(a * p)
		actual, predicted = actual+a, predicted+p
	}
	if !(actualPairs > 0 && predictedPairs > 0) {
		return 0, false
	}
	return max(-1, min(1, (c.Accuracy()-chance)/(2*math.Sqrt(actualPairs*predictedPairs)))), true
}

// A Penalty is what a disagreement costs in WeightedKappa.
type Penalty uint8

// The penalties, for classes that are d places apart.
const (
	Flat      Penalty = iota // 1
	Linear                   // d
	Quadratic                // d²
)

// Kappa is Cohen's kappa: agreement beyond chance, 1 at best. It is NaN if only one class occurs.
func (c *Counts[L]) Kappa() float64 {
	kappa, _ := c.WeightedKappa(Flat, c.Labels()) // NaN with an error
	return kappa
}

// WeightedKappa is Cohen's kappa for classes in the order of labels. Rows with
// another truth or prediction are left out. It refuses labels as Matrix does.
func (c *Counts[L]) WeightedKappa(penalty Penalty, labels []L) (float64, error) {
	if penalty > Quadratic {
		return math.NaN(), fmt.Errorf("%d is not a penalty", penalty)
	}
	actual, predicted := make([]float64, len(labels)), make([]float64, len(labels))
	var observed, total float64
	err := c.within(labels, func(t, p int, weight float64) {
		d := math.Abs(float64(t - p))
		weight /= c.total
		observed += float64(weight * [...]float64{min(d, 1), d, d * d}[penalty])
		actual[t] += weight
		predicted[p] += weight
		total += weight
	})
	if err != nil {
		return math.NaN(), err
	}
	expected := penaltyBelow(penalty, actual, predicted) + penaltyBelow(penalty, predicted, actual)
	return 1 - AsNaN.divide(observed*total, expected), nil
}

// penaltyBelow sums a[i] × b[j] × penalty(i−j) over j < i, in linear time.
func penaltyBelow(penalty Penalty, a, b []float64) float64 {
	var sum, flat, linear, quadratic float64 // the last three: Σ b[j] × penalty(i−j)
	for i := range a {
		sum += float64(a[i] * [...]float64{flat, linear, quadratic}[penalty])
		flat += b[i]
		quadratic += linear + linear + flat
		linear += flat
	}
	return sum
}

// within visits the cells in use between labels, by their positions in that list.
func (c *Counts[L]) within(labels []L, visit func(truth, pred int, weight float64)) error {
	listed, err := newIndex(labels)
	if err != nil {
		return err
	}
	found := false
	for cell := range c.Cells() {
		t, hasTruth := listed.ids[cell.Truth]
		p, hasPred := listed.ids[cell.Pred]
		found = found || hasTruth
		if hasTruth && hasPred {
			visit(int(t), int(p), cell.Weight)
		}
	}
	if !found {
		return fmt.Errorf("none of the labels asked for (%s) is the truth of a row", list(labels))
	}
	return nil
}
