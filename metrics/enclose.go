package metrics

import "iter"

// An Enclosure says how one curve lies to another.
type Enclosure uint8

// The ways that two curves can lie.
const (
	Incomparable Enclosure = iota // a ranking is not Defined
	Coincides                     // they are the same line
	Encloses                      // the first is somewhere above the second, and nowhere below
	Enclosed                      // the reverse
	Crosses                       // each is above the other somewhere
)

// CompareROC says how the ROC curve of r lies to that of other, both drawn with straight lines.
func (r *Ranking) CompareROC(other *Ranking) Enclosure {
	// At equal recall, the curve with the lower false positive rate is above.
	return compareCurves(r, other, func(_ *Ranking, fpr float64) float64 { return -fpr })
}

// ComparePR says how the PR curve of r lies to that of other. Between points a
// curve takes tied rows in proportion, as a straight ROC line does. For the
// same rows the answer is therefore that of CompareROC.
func (r *Ranking) ComparePR(other *Ranking) Enclosure {
	// At equal recall, precision falls as false positives per positive row rise.
	return compareCurves(r, other, func(r *Ranking, fpr float64) float64 { return -fpr * r.neg.weight / r.pos.weight })
}

// A stretch is a straight part of an ROC curve along which recall rises.
type stretch struct{ fromTPR, toTPR, fromFPR, toFPR float64 }

func (s stretch) fpr(tpr float64) float64 {
	return s.fromFPR + (s.toFPR-s.fromFPR)*(tpr-s.fromTPR)/(s.toTPR-s.fromTPR)
}

func (r *Ranking) stretches() iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		var s stretch
		for p := range r.Points() {
			s = stretch{s.toTPR, p.TP / r.pos.weight, s.toFPR, p.FP / r.neg.weight}
			if s.toTPR > s.fromTPR && !yield(s) {
				return
			}
		}
	}
}

// compareCurves compares heights at both ends of each span of recall in which both curves are straight.
func compareCurves(a, b *Ranking, height func(r *Ranking, fpr float64) float64) Enclosure {
	const rounding = 1e-12
	if !a.Defined() || !b.Defined() {
		return Incomparable
	}
	next, stop := iter.Pull(b.stretches())
	defer stop()
	var above, below bool
	t, more := next()
	for s := range a.stretches() {
		for more {
			if from, to := max(s.fromTPR, t.fromTPR), min(s.toTPR, t.toTPR); to-from > rounding {
				for _, tpr := range [...]float64{from, to} {
					gap := height(a, s.fpr(tpr)) - height(b, t.fpr(tpr))
					above, below = above || gap > rounding, below || gap < -rounding
				}
			}
			if t.toTPR > s.toTPR {
				break
			}
			t, more = next()
		}
		if above && below {
			return Crosses
		}
	}
	switch {
	case above:
		return Encloses
	case below:
		return Enclosed
	}
	return Coincides
}
