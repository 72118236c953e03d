package linear

import "math"

const (
	smoothing  = 2.0 // is added to a feature's counts, shared between the class and the rest
	bayesShare = 1.0 // of the ratios in the weights that the solver starts from
)

// A sample is the rows that one model learns from.
type sample struct {
	rows   []int
	counts []uint32 // how many of them have each feature
	total  float64  // of counts
}

func (m *matrix) sample(rows []int) sample {
	s := sample{rows: rows, counts: make([]uint32, m.index.size)}
	for _, row := range rows {
		s.total += m.rows[row].count(s.counts)
	}
	return s
}

// count adds 1 to the counts of v's features, and returns their number.
func (v *vector) count(counts []uint32) float64 {
	for _, part := range v {
		for _, feature := range part.features {
			counts[feature]++
		}
	}
	return float64(len(v[0].features) + len(v[1].features))
}

// dot is the inner product of v and weights.
func (v *vector) dot(weights []float32) float64 {
	return float64(float32(sumAt(weights, v[0].features)*v[0].value) + float32(sumAt(weights, v[1].features)*v[1].value))
}

// bayes holds the naive Bayes log-count ratios of one class against the rest.
type bayes struct {
	all, inside     []uint32
	inClass, inRest logCounts
	share           float32
}

// logCounts gives the log of a count, as a multiple of the count that smoothing alone gives.
type logCounts struct {
	prior float64
	small [256]float32
}

func (l *logCounts) init(prior float64) {
	l.prior = prior
	for count := range l.small {
		l.small[count] = l.large(uint32(count))
	}
}

func (l *logCounts) large(count uint32) float32 { return float32(log(1 + float64(count)/l.prior)) }

func (l *logCounts) of(count uint32) float32 {
	if count < uint32(len(l.small)) {
		return l.small[count]
	}
	return l.large(count)
}

// count prepares b for a class. Smoothing is in proportion to the two sides'
// sizes, so a feature that is equally common in both has the ratio 0 however
// rare the class is.
func (b *bayes) count(p *problem, from sample, class int32) {
	b.all, b.inside = from.counts, resize(b.inside, len(from.counts))
	clear(b.inside)
	inside := 0.0
	for _, row := range from.rows {
		if p.targets.has(row, class) {
			inside += p.matrix.rows[row].count(b.inside)
		}
	}
	b.inClass.init(smoothing * (inside + 1) / (from.total + 2))
	b.inRest.init(smoothing * (from.total - inside + 1) / (from.total + 2))
	// Naive Bayes grows too sure of itself as texts grow longer.
	b.share = float32(bayesShare * math.Sqrt(float64(len(from.rows))/(from.total+1)))
}

// ratios returns a feature's ratio, and what that would be without one of its
// rows in the class, or without one of those outside.
func (b *bayes) ratios(feature int) (ratio, withoutMember, withoutOther float32) {
	inside := b.inside[feature]
	outside := b.all[feature] - inside
	in, out := b.inClass.of(inside), b.inRest.of(outside)
	return in - out, b.inClass.of(max(inside, 1)-1) - out, in - b.inRest.of(max(outside, 1)-1)
}
