package deal

// A scale weighs how far the parts are from their shares: it is the sum, over the
// parts and the labels, of the squared excess of rows divided by the label's rows.
// All rows together count as one more label.
type scale struct {
	*table
	sizes []float64   // the rows of each label
	seen  []float64   // those that have been dealt
	dealt [][]float64 // by part and label

	load   []float64 // of the bundle in hand, by label
	loaded []int32   // the labels that it has
}

// balance deals bundles of any size and mixture. Each in turn goes where it leaves
// the scale lowest. Then single bundles move, for as long as that lowers it.
func (t *table) balance(bundles []int) {
	const mostPasses = 10
	labels := len(t.labelID) + 1
	s := scale{table: t, sizes: make([]float64, labels), seen: make([]float64, labels), load: make([]float64, labels)}
	for range t.shares {
		s.dealt = append(s.dealt, make([]float64, labels))
	}
	for _, number := range bundles {
		s.lift(&t.bundles[number])
		s.put(s.sizes, 1)
	}
	for pass, moved := 0, true; moved && pass < mostPasses; pass++ {
		moved = pass == 0
		for _, number := range bundles {
			b := &t.bundles[number]
			s.lift(b)
			if pass == 0 {
				s.put(s.seen, 1)
			} else {
				s.put(s.dealt[b.part], -1)
			}
			if best := s.bestPart(b); best != b.part {
				b.part, moved = best, true
			}
			s.put(s.dealt[b.part], 1)
		}
	}
}

// lift takes a bundle in hand.
func (s *scale) lift(b *bundle) {
	for _, label := range s.loaded {
		s.load[label] = 0
	}
	all := int32(len(s.load) - 1)
	s.loaded, s.load[all] = append(s.loaded[:0], all), float64(b.rows)
	for row, left := b.first, b.rows; left > 0; row, left = s.next[row], left-1 {
		for _, label := range s.sets[s.set[row]] {
			if s.load[label] == 0 {
				s.loaded = append(s.loaded, label)
			}
			s.load[label]++
		}
	}
}

func (s *scale) put(counts []float64, sign float64) {
	for _, label := range s.loaded {
		counts[label] += sign * s.load[label]
	}
}

// bestPart is where the bundle in hand adds least to the scale. It stays, unless another part is clearly better.
func (s *scale) bestPart(b *bundle) int32 {
	const rounding = 1e-12
	if b.pinned {
		return 0
	}
	cost := func(part int32) (sum float64) {
		for _, label := range s.loaded {
			excess := s.dealt[part][label] - float64(s.shares[part]*s.seen[label]) // the conversion forbids fusing
			sum += s.load[label] * excess / s.sizes[label]
		}
		return sum
	}
	best, least := b.part, cost(b.part)
	for part := range int32(len(s.shares)) {
		if c := cost(part); s.shares[part] > 0 && c < least-rounding {
			best, least = part, c
		}
	}
	return best
}
