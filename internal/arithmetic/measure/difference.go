package measure

import (
	"math"

	"github.com/assay/assay/stats"
)

// A Test is the difference B − A between two means of a metric over runs.
type Test struct {
	A, B float64
	stats.Interval
	P float64 // two-sided; NaN, like the interval, if there can be no test
}

// Difference is the paired test of two systems, each with an estimate for each of
// its runs on the same draws. Its variance is that of the draws, plus that of
// the runs of each system that has several.
func (d *Draws) Difference(a, b []Estimate, level float64) Test {
	systemA, systemB := d.system(a), d.system(b)
	t := Test{A: systemA.mean, B: systemB.mean, Interval: Undefined, P: math.NaN()}
	difference := t.B - t.A
	var paired Spread
	for draw := range d.count {
		paired.add(meanShift(b, draw)-meanShift(a, draw), d.repeats(draw))
	}
	if math.IsNaN(difference) || paired.draws < 2 {
		return t
	}
	variance, degrees := paired.variance(), paired.draws-1
	if variance == 0 { // every draw differs alike, which is no more evidence than the sign test finds
		variance = square(difference) / paired.draws
	}
	if ofRuns := systemA.variance + systemB.variance; ofRuns > 0 {
		doubt := systemA.doubt + systemB.doubt + square(variance)/degrees // for Satterthwaite's degrees of freedom
		variance += ofRuns
		degrees = max(square(variance)/doubt, float64(min(len(a), len(b))-1), 1)
	}
	margin := float64(deviations(level, degrees) * math.Sqrt(variance))
	t.Interval, t.P = stats.Interval{Low: difference - margin, High: difference + margin}, 1
	if math.Abs(difference) > 1e-14 {
		t.P = tails(difference/math.Sqrt(variance), degrees)
	}
	return t
}

func meanShift(runs []Estimate, draw int) (sum float64) {
	for _, run := range runs {
		sum += run.Shifts[draw]
	}
	return sum / float64(len(runs))
}

// A system is the mean over some runs, with the variance that the choice of runs
// adds to it, which by chance may be below 0, and half the variance of that variance.
type system struct{ mean, variance, doubt float64 }

func (d *Draws) system(runs []Estimate) system {
	mean, deviation := MeanAndDeviation(runs)
	if len(runs) == 1 {
		return system{mean: mean}
	}
	// Runs also differ by chance on each draw. The draws' variance has that part already.
	chance, n := 0.0, float64(len(runs))
	for _, run := range runs {
		var own Spread
		for draw, shift := range run.Shifts {
			own.add(shift-meanShift(runs, draw), d.repeats(draw))
		}
		chance += own.variance() / (n - 1)
	}
	return system{mean, (square(deviation) - chance) / n, square(square(deviation)/n) / (n - 1)}
}

// MeanAndDeviation are those of the runs' values. One run has no deviation: it is NaN.
func MeanAndDeviation(runs []Estimate) (mean, deviation float64) {
	n, first := float64(len(runs)), runs[0].Value
	for _, run := range runs {
		mean += (run.Value - first) / n // so that equal values have exactly their mean
	}
	mean += first
	for _, run := range runs {
		deviation += square(run.Value - mean)
	}
	return mean, math.Sqrt(deviation / (n - 1))
}
