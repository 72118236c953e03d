package learn

import "math"

const (
	// Smoothing adds at least this much to a feature's count on both sides
	// together, and on the smaller side alone.
	smoothingOfBoth    = 2.0
	smoothingOfSmaller = 0.2

	// A feature is common if it is in this many rows. What follows from a lower count is kept in tables.
	common = 512
)

// A sample is the rows that one fit learns from.
type sample struct {
	rows   []int32
	holds  []bool         // by row
	counts []uint32       // how many of the rows have each feature
	total  float64        // of counts
	tally  [common]uint32 // how many features have each count
	common []uint32       // the other features
}

func (m *matrix) sample(rows []int32) *sample {
	s := &sample{rows: rows, holds: make([]bool, len(m.rows)), counts: make([]uint32, m.index.size)}
	for _, row := range rows {
		s.holds[row] = true
		for _, part := range m.rows[row] {
			for _, feature := range part.features {
				s.counts[feature]++
			}
			s.total += float64(len(part.features))
		}
	}
	for feature, count := range s.counts {
		if count < common {
			s.tally[count]++
		} else {
			s.common = append(s.common, uint32(feature))
		}
	}
	return s
}

// bayes holds the naive Bayes log-count ratios of one class against the rest.
type bayes struct {
	inside          []uint32 // how many rows of the class have each feature
	seen            []uint32 // the features that are in the class, or common
	inClass, inRest side
	share           float32
	leastLeeway     float32
}

// A side is the class, or the rest.
type side struct {
	prior float64 // the count that smoothing alone gives
	table [common]logCount
}

// A logCount is the log of a smoothed count, and of that count less one, as multiples of the prior.
type logCount struct{ whole, lessOne float32 }

func (s *side) smooth(prior float64) {
	s.prior = prior
	for count := 1; count < common; count++ {
		s.table[count] = logCount{s.log(uint32(count)), s.table[count-1].whole}
	}
}

func (s *side) log(count uint32) float32 { return float32(log(1 + float64(count)/s.prior)) }

func (s *side) at(count uint32) logCount {
	if count < common {
		return s.table[count]
	}
	return s.beyond(count)
}

func (s *side) beyond(count uint32) logCount { return logCount{s.log(count), s.log(count - 1)} }

// count prepares b for a class. Smoothing is in proportion to the two sides'
// sizes, so a feature that is equally common in both has the ratio 0 however
// rare the class is. The counts in b.inside must be 0 beforehand.
func (b *bayes) count(m *matrix, from *sample, members []int32, share float64) {
	if len(b.inside) != len(from.counts) {
		b.inside, b.seen = make([]uint32, len(from.counts)), make([]uint32, len(from.counts)+1)
	}
	inside, seen, n, size := b.inside, b.seen[:len(b.inside)+1], 0, 0
	for _, row := range members {
		if !from.holds[row] {
			continue
		}
		for _, part := range m.rows[row] {
			for _, feature := range part.features {
				seen[n] = feature
				n += int((inside[feature] - 1) >> 31) // 1 if it is new, without a branch
				inside[feature]++
			}
			size += len(part.features)
		}
	}
	b.seen = seen[:n]
	for _, feature := range from.common {
		if inside[feature] == 0 {
			b.seen = append(b.seen, feature)
		}
	}
	in, out := (float64(size)+1)/(from.total+2), (from.total-float64(size)+1)/(from.total+2)
	smoothing := max(smoothingOfBoth, smoothingOfSmaller/min(in, out))
	b.inClass.smooth(smoothing * in)
	b.inRest.smooth(smoothing * out)
	// Naive Bayes grows too sure of itself as texts grow longer.
	b.share = float32(share * math.Sqrt(float64(len(from.rows))/(from.total+1)))
}

// A belief is what naive Bayes makes of one feature. While the solver works, each row sees the ratios as
// they would be without it: with its own counts they would classify it too well, and leave nothing to correct.
type belief struct {
	start  float32 // the weight that a row of the rest sees
	member float32 // what a row of the class sees added to it
	final  float32 // what a new text sees added to it
	leeway float32
}

func (b *bayes) believe(in, out logCount) belief {
	ratio, forOthers := in.whole-out.whole, in.whole-out.lessOne
	return belief{
		start:  float32(b.share * forOthers),
		member: float32(b.share * (in.lessOne - out.whole - forOthers)),
		final:  float32(b.share * (out.lessOne - out.whole)),
		leeway: float32(ratio*ratio) + b.leastLeeway,
	}
}
