package linear

import (
	"math"
	"slices"
)

const (
	// Smoothing adds at least this much to a feature's count on both sides
	// together, and on the smaller side alone.
	smoothingOfBoth    = 2.0
	smoothingOfSmaller = 0.2

	bayesShare = 1.3 // of the ratios in the weights that the solver starts from
)

// A sample is the rows that one model learns from.
type sample struct {
	rows    []int
	counts  []uint32 // how many of them have each feature
	total   float64  // of counts
	highest uint32
}

func (m *matrix) sample(rows []int) sample {
	s := sample{rows: rows, counts: make([]uint32, m.index.size)}
	for _, row := range rows {
		s.total += m.rows[row].count(s.counts)
	}
	s.highest = slices.Max(s.counts)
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
	inside          []uint32 // how many rows of the class have each feature
	inClass, inRest []logCount
	share           float32
}

// A logCount is the log of a smoothed count, and of that count less one, as
// multiples of the count that smoothing alone gives.
type logCount struct{ whole, lessOne float32 }

func logCounts(table []logCount, highest uint32, prior float64) []logCount {
	table = resize(table, int(highest)+1)
	table[0] = logCount{}
	for count := 1; count < len(table); count++ {
		table[count] = logCount{float32(log(1 + float64(count)/prior)), table[count-1].whole}
	}
	return table
}

// count prepares b for a class. Smoothing is in proportion to the two sides'
// sizes, so a feature that is equally common in both has the ratio 0 however
// rare the class is.
func (b *bayes) count(p *problem, from sample, class int32) {
	b.inside = resize(b.inside, len(from.counts))
	clear(b.inside)
	inside := 0.0
	for _, row := range from.rows {
		if p.targets.has(row, class) {
			inside += p.matrix.rows[row].count(b.inside)
		}
	}
	in, out := (inside+1)/(from.total+2), (from.total-inside+1)/(from.total+2)
	smoothing := max(smoothingOfBoth, smoothingOfSmaller/min(in, out))
	b.inClass = logCounts(b.inClass, from.highest, smoothing*in)
	b.inRest = logCounts(b.inRest, from.highest, smoothing*out)
	// Naive Bayes grows too sure of itself as texts grow longer.
	b.share = float32(bayesShare * math.Sqrt(float64(len(from.rows))/(from.total+1)))
}
