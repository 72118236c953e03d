package metrics

import (
	"fmt"
	"iter"
	"math"
	"sync"
)

// A Ranking is the sorted scores of the positive rows and of the negative ones.
// Every method is one pass over them, or less. It never changes, and is safe
// for concurrent use.
type Ranking struct {
	pos, neg  run
	rows      int64
	low, high float64
	bothKinds bool    // rows of both kinds were seen, if perhaps without weight
	binned    *binned // nil if the scores are exact

	summed                sync.Once
	auc, averagePrecision float64 // once summed
}

func newRanking(pos, neg run, rows int64) *Ranking {
	r := &Ranking{pos: pos, neg: neg, rows: rows, low: math.Inf(1), high: math.Inf(-1)}
	for _, side := range []*run{&pos, &neg} {
		if n := side.len(); n > 0 {
			r.low, r.high = min(r.low, scoreOf(side.key(n-1))), max(r.high, scoreOf(side.key(0)))
		}
	}
	return r
}

// Positives is the weight of the positive rows.
func (r *Ranking) Positives() float64 { return r.pos.weight }

// Negatives is the weight of the other rows.
func (r *Ranking) Negatives() float64 { return r.neg.weight }

func (r *Ranking) total() float64 { return r.pos.weight + r.neg.weight }

// Defined reports whether there are rows of both kinds, as AUC needs.
func (r *Ranking) Defined() bool { return r.pos.weight > 0 && r.neg.weight > 0 }

// Range returns the lowest and highest score, or +Inf and −Inf if there is none.
func (r *Ranking) Range() (low, high float64) { return r.low, r.high }

// A Point is what comes of predicting positive for the scores at or above Threshold.
type Point struct {
	Threshold float64
	Outcomes
}

// At is the Point for any threshold.
func (r *Ranking) At(threshold float64) Point {
	p := r.origin()
	if p.Threshold = threshold; !math.IsNaN(threshold) {
		p.TP, p.FN = r.pos.split(threshold)
		p.FP, p.TN = r.neg.split(threshold)
	}
	return p
}

// origin is the Point at which nothing is predicted positive.
func (r *Ranking) origin() Point {
	return Point{math.Inf(1), Outcomes{FN: r.pos.weight, TN: r.neg.weight}}
}

// A step is a distinct score, and the weights of its positive and negative rows.
type step struct{ score, pos, neg float64 }

// steps yields the distinct scores, from the highest down.
func (r *Ranking) steps() iter.Seq[step] {
	return func(yield func(step) bool) {
		for i, j := 0, 0; ; {
			key := min(r.pos.key(i), r.neg.key(j))
			if key == noKey {
				return
			}
			s := step{score: scoreOf(key)}
			s.pos, i = r.pos.take(i, key)
			s.neg, j = r.neg.take(j, key)
			if !yield(s) {
				return
			}
		}
	}
}

// Points yields the Point at each distinct score, from the highest down.
func (r *Ranking) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		var tp, fp float64
		for s := range r.steps() {
			tp, fp = tp+s.pos, fp+s.neg
			if !yield(Point{s.score, Outcomes{TP: tp, FP: fp, FN: r.pos.weight - tp, TN: r.neg.weight - fp}}) {
				return
			}
		}
	}
}

// AUCBounds encloses the AUC of the scores as they were before binning. Without
// binning, both bounds are AUC.
func (r *Ranking) AUCBounds() (low, high float64) {
	auc := r.AUC()
	if r.binned == nil || r.binned.doubt == 0 {
		return auc, auc
	}
	margin := r.binned.doubt/2 + 1e-12 // and rounding
	return max(0, auc-margin), min(1, auc+margin)
}

// PartialAUC is the area under the ROC curve up to a false positive rate in
// (0, 1], standardised after McClish so that chance is 0.5 and the best is 1.
// It is NaN unless the ranking is Defined.
func (r *Ranking) PartialAUC(maxFPR float64) (float64, error) {
	if !(maxFPR > 0 && maxFPR <= 1) {
		return math.NaN(), fmt.Errorf("the false positive rate %v is not in (0, 1]", maxFPR)
	}
	if !r.Defined() {
		return math.NaN(), nil
	}
	var area, x, y float64
	for p := range r.Points() {
		nextX, nextY := p.FP/r.neg.weight, p.TP/r.pos.weight
		if nextX > maxFPR {
			nextX, nextY = maxFPR, y+(nextY-y)*(maxFPR-x)/(nextX-x)
		}
		area += (nextX - x) * (y + nextY) / 2
		if x, y = nextX, nextY; x == maxFPR {
			break
		}
	}
	chance := maxFPR * maxFPR / 2
	return (1 + (area-chance)/(maxFPR-chance)) / 2, nil
}

// CorrectInTop is [ClassScores.CorrectInTop] for a single score. For a k of 1 a
// row is predicted positive above 0.5 if all scores are in [0, 1], else above 0.
func (r *Ranking) CorrectInTop(k int) float64 {
	if k != 1 {
		return r.total() * float64(oneIf(k > 1))
	}
	threshold := 0.0
	if r.low >= 0 && r.high <= 1 {
		threshold = 0.5
	}
	p := r.At(math.Nextafter(threshold, 1))
	return p.TP + p.TN
}

// TopK is top-k accuracy: CorrectInTop as a share of the rows. It refuses a k below 1, and no rows.
func (r *Ranking) TopK(k int) (float64, error) { return topK(k, r.CorrectInTop(k), r.total()) }

// KS is the Kolmogorov–Smirnov statistic: the largest gap, of either sign,
// between recall and the false positive rate. It is NaN unless the ranking is Defined.
func (r *Ranking) KS() float64 {
	ks := r.origin().Youden()
	for p := range r.Points() {
		ks = max(ks, math.Abs(p.TP/r.pos.weight-p.FP/r.neg.weight))
	}
	return ks
}

// EqualErrorRate is the false positive rate where the ROC curve, drawn with
// straight lines, has an equal false negative rate. It is NaN unless the ranking is Defined.
func (r *Ranking) EqualErrorRate() float64 {
	last := r.origin()
	for p := range r.Points() {
		if over := p.FP/r.neg.weight - p.FN/r.pos.weight; over >= 0 {
			under := last.FNR() - last.FPR()
			return last.FPR() + (p.FPR()-last.FPR())*under/(under+over)
		}
		last = p
	}
	return math.NaN()
}

// BreakEven is the precision when as many rows are predicted positive as are,
// so that it equals recall. Rows that tie there are taken in proportion. It is
// NaN without positive rows.
func (r *Ranking) BreakEven() float64 {
	var tp, taken float64
	for s := range r.steps() {
		if size := s.pos + s.neg; taken+size >= r.pos.weight {
			return (tp + s.pos*(r.pos.weight-taken)/size) / r.pos.weight
		}
		tp, taken = tp+s.pos, taken+(s.pos+s.neg)
	}
	return tp / r.pos.weight
}
