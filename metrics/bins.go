package metrics

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Binning trades exact rankings for fixed memory. The zero value keeps every score.
//
// The range of the scores need not be known. Bins lie on a grid that is finest
// near 0 and 1, where probabilities crowd, and neighbours are joined in pairs
// whenever too many are in use. The result does not depend on how the rows were
// ordered or split.
//
// A binned Ranking treats the scores of a bin as ties at the lowest of them. The
// points of its curves are therefore points of the exact curves, and
// [Ranking.AUCBounds] encloses the exact AUC. Losses and the range of the scores
// stay exact, and so do the counts at the thresholds 0, 0.5 and Cut.
type Binning struct {
	// Bins is the most bins kept for a class in a column: 0, or at least 4.
	Bins int
	// Cut is a threshold that no bin straddles.
	Cut float64
}

func (b Binning) check() error {
	if b.Bins != 0 && (b.Bins < 4 || b.Bins > math.MaxInt32) {
		return fmt.Errorf("there cannot be %d bins: the fewest is 4, and the most %d", b.Bins, math.MaxInt32)
	}
	if !finite(b.Cut) {
		return fmt.Errorf("the threshold %v is not finite", b.Cut)
	}
	return nil
}

func (b Binning) checkSame(other Binning) error {
	if b.Bins != other.Bins {
		return fmt.Errorf("scores in %d bins cannot be merged with scores in %d (0 is exact)", b.Bins, other.Bins)
	}
	if b.Bins != 0 && b.Cut != other.Cut {
		return fmt.Errorf("bins cut at %v cannot be merged with bins cut at %v", b.Cut, other.Cut)
	}
	return b.check()
}

// cell numbers the grid's cells from the lowest scores up. Each level joins the
// cells of the one before in pairs, and at maxLevel only the cuts remain.
func (b Binning) cell(score float64, level uint) uint64 {
	// A float's bits are nearly its logarithm. Between 0.5 and 1 they are
	// mirrored, which takes 53 more powers of two.
	const half, mirrored = 0x3fe << 52, 53 << 52
	position := math.Float64bits(math.Abs(score))
	switch {
	case score >= 1:
		position += mirrored
	case score > 0.5:
		position = 2*half - math.Float64bits(1-score)
	}
	if position >>= 2; score < 0 {
		position = ^position
	}
	return (position+1<<62)>>level + uint64(oneIf(score >= 0)+oneIf(score >= 0.5)+oneIf(score >= b.Cut))
}

const maxLevel = 63

// A bin is the weight of the scores from low to high, both of which occur.
type bin struct{ low, high, weight float64 }

// A digest is what is kept of binned scores.
type digest struct {
	level  uint
	bins   []bin // from the highest scores down
	losses [lossKinds][2]exactSum
}

// absorb adds the scores of r.
func (d *digest) absorb(r run, b Binning) {
	var bins []bin
	last := uint64(math.MaxUint64)
	for key, weight := range r.all() {
		score := scoreOf(key)
		for kind := range d.losses {
			for side, loss := range losses[kind] {
				d.losses[kind][side].add(loss.of(score), weight)
			}
		}
		if cell := b.cell(score, d.level); cell != last {
			bins, last = append(bins, bin{high: score}), cell
		}
		bins[len(bins)-1].low = score
		bins[len(bins)-1].weight += weight
	}
	d.addBins(bins, d.level, b)
}

func (d *digest) merge(other *digest, b Binning) {
	for kind := range d.losses {
		for side := range d.losses[kind] {
			d.losses[kind][side].merge(&other.losses[kind][side])
		}
	}
	d.addBins(other.bins, other.level, b)
}

// addBins adds bins of some level, and moves to the first level at which all fit.
func (d *digest) addBins(bins []bin, level uint, b Binning) {
	bins, d.level = sortBins(d.bins, bins), max(d.level, level)
	for bins = b.joinBins(bins, d.level); len(bins) > b.Bins && d.level < maxLevel; {
		d.level++
		bins = b.joinBins(bins, d.level)
	}
	d.bins = slices.Clone(bins)
}

func sortBins(lists ...[]bin) []bin {
	bins := slices.Concat(lists...)
	slices.SortStableFunc(bins, func(a, b bin) int { return cmp.Compare(b.low, a.low) })
	return bins
}

// joinBins joins, in place, the sorted bins that share a cell.
func (b Binning) joinBins(bins []bin, level uint) []bin {
	joined, last := bins[:0], uint64(math.MaxUint64)
	for _, next := range bins {
		if cell := b.cell(next.low, level); cell != last {
			joined, last = append(joined, next), cell
			continue
		}
		to := &joined[len(joined)-1]
		*to = bin{next.low, max(to.high, next.high), to.weight + next.weight}
	}
	return joined
}

// binned is what a Ranking knows beyond its runs when its scores were binned.
type binned struct {
	Binning
	pos, neg digest
	centred  *Ranking // with each bin at its middle, not at its lowest score
	doubt    float64  // the share of positive-negative pairs whose order is unknown
}

// rankDigests ranks two digests on the grid of the coarser.
func rankDigests(pos, neg digest, b Binning, rows int64) *Ranking {
	level := max(pos.level, neg.level)
	cells := b.joinBins(sortBins(pos.bins, neg.bins), level)
	var weights [2][]float64
	var lows, middles [2]run
	for side, d := range []*digest{&pos, &neg} {
		weights[side] = make([]float64, len(cells))
		var low, middle []pair
		i := 0
		for _, part := range d.bins {
			for cells[i].low > part.low {
				i++
			}
			weights[side][i] += part.weight
			low = append(low, pairOf(keyOf(cells[i].low), part.weight))
			middle = append(middle, pairOf(keyOf(cells[i].low/2+cells[i].high/2), part.weight))
		}
		lows[side], middles[side] = newRun(low), newRun(middle)
	}
	r := newRanking(lows[0], lows[1], rows)
	r.binned = &binned{Binning: b, pos: pos, neg: neg, centred: newRanking(middles[0], middles[1], rows)}
	for i, cell := range cells {
		if cell.low != cell.high {
			r.binned.doubt += float64(weights[0][i] / r.pos.weight * (weights[1][i] / r.neg.weight))
		}
	}
	if len(cells) > 0 {
		r.high = cells[0].high
	}
	return r
}
