package metrics

import "math"

// AUC is the area under the ROC curve: the chance that a positive row outscores
// a negative one, ties counting half. It is NaN unless the ranking is Defined.
func (r *Ranking) AUC() float64 {
	r.summed.Do(r.sumAreas)
	return r.auc
}

// AveragePrecision is the mean of the precision at each positive row's score,
// without interpolation. Without positive rows it is undefined, and 0, as in
// scikit-learn.
func (r *Ranking) AveragePrecision() float64 {
	r.summed.Do(r.sumAreas)
	return r.averagePrecision
}

// sumAreas sums, over the positive rows, the negative rows that each outscores and the precision at its score.
func (r *Ranking) sumAreas() {
	var outscored, precisions float64
	scale := 1.0
	if r.pos.pairs == nil && r.neg.pairs == nil {
		outscored, precisions = unitAreas(r.pos.units, r.neg.units)
	} else {
		// A power of two keeps products of weights in range, and rounds nothing.
		_, exponent := math.Frexp(r.neg.weight)
		scale = math.Ldexp(1, -exponent)
		var tp, fp float64
		for s := range r.steps() {
			outscored += float64(s.neg * scale * (tp + s.pos/2))
			tp, fp = tp+s.pos, fp+s.neg
			precisions += float64(s.pos * (tp / (tp + fp)))
		}
	}
	r.auc = min(1, outscored/(r.neg.weight*scale*r.pos.weight))
	r.averagePrecision = AsZero.divide(precisions, r.pos.weight)
}

// unitAreas gives the sums of sumAreas in the usual case of unweighted and mostly distinct
// scores. It works in pieces of a fixed size, so that rounding is always the same.
func unitAreas(pos, neg []unit) (outscored, precisions float64) {
	const piece = 1 << 14
	sums := make([][2]float64, (len(pos)+piece-1)/piece)
	forEach(workersFor(len(pos)+len(neg)), len(sums), func(_, i int) {
		sums[i][0], sums[i][1] = pieceAreas(pos, neg, i*piece, min((i+1)*piece, len(pos)))
	})
	for _, sum := range sums {
		outscored, precisions = outscored+sum[0], precisions+sum[1]
	}
	return outscored, precisions
}

// pieceAreas is unitAreas for the scores that first occur in pos[start:end].
func pieceAreas(pos, neg []unit, start, end int) (outscored, precisions float64) {
	tp, fp := start, (&run{units: neg}).search(pos[start][0])
	if start > 0 {
		tp = (&run{units: pos}).search(pos[start-1][0] + 1)
	}
	var halves int64
	for tp < end {
		key, first := pos[tp][0], tp
		for tp++; tp < len(pos) && pos[tp][0] == key; {
			tp++
		}
		above := skipBelow(neg, fp, key)
		for fp = above; fp < len(neg) && neg[fp][0] == key; {
			fp++
		}
		halves += int64(tp-first) * int64(2*len(neg)-above-fp)
		precisions += float64(float64(tp-first) * (float64(tp) / float64(tp+fp)))
	}
	return float64(halves) / 2, precisions
}

// skipBelow finds the first unit from i on that is not below key. It counts four
// at a time, since a branch for each would be mispredicted half the time.
func skipBelow(units []unit, i int, key uint64) int {
	for i+4 <= len(units) {
		w := (*[4]unit)(units[i:])
		n := oneIf(w[0][0] < key) + oneIf(w[1][0] < key) + oneIf(w[2][0] < key) + oneIf(w[3][0] < key)
		if i += n; n < 4 {
			return i
		}
	}
	for i < len(units) && units[i][0] < key {
		i++
	}
	return i
}
