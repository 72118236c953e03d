package metrics

import (
	"iter"
	"math"
	"slices"
)

// A run is scores from the highest down. It is never changed once made.
//
// It has one of two forms: a unit for each row, or a pair for each distinct
// score with the weight of its rows. The form depends on the content alone (see
// newRun), so that sums over equal runs round alike.
type run struct {
	units  []unit
	pairs  []pair
	weight float64
}

func weightOf(p pair) float64 { return math.Float64frombits(p[1]) }

func pairOf(key uint64, weight float64) pair { return pair{key, math.Float64bits(weight)} }

// runOfUnits makes a run of sorted units.
func runOfUnits(units []unit) run {
	r := run{units: units, weight: float64(len(units))}
	distinct := min(len(units), 1)
	for i := 1; i < len(units) && 2*distinct < len(units); i++ {
		distinct += oneIf(units[i] != units[i-1])
	}
	if 2*distinct >= len(units) {
		return r
	}
	pairs := make([]pair, 0, distinct)
	for key, weight := range r.all() {
		pairs = append(pairs, pairOf(key, weight))
	}
	return run{pairs: pairs, weight: r.weight}
}

// newRun makes a run of sorted pairs, which it takes over. Units are used if
// weights are whole and that takes no more memory.
func newRun(pairs []pair) run {
	var r run
	distinct, whole := pairs[:0], true
	for i := 0; i < len(pairs); {
		key, weight := pairs[i][0], 0.0
		for ; i < len(pairs) && pairs[i][0] == key; i++ {
			weight += weightOf(pairs[i])
		}
		distinct = append(distinct, pairOf(key, weight))
		whole = whole && weight == math.Trunc(weight)
		r.weight += weight
	}
	switch {
	case whole && r.weight <= 2*float64(len(distinct)):
		r.units = make([]unit, 0, int(r.weight))
		for _, p := range distinct {
			for range int(weightOf(p)) {
				r.units = append(r.units, unit{p[0]})
			}
		}
	case len(distinct) < cap(pairs)/2:
		r.pairs = slices.Clone(distinct)
	default:
		r.pairs = distinct
	}
	return r
}

func (r *run) len() int { return len(r.units) + len(r.pairs) }

// key is the key of the i-th item, or noKey past the end.
func (r *run) key(i int) uint64 {
	switch {
	case i < len(r.units):
		return r.units[i][0]
	case i < len(r.pairs):
		return r.pairs[i][0]
	}
	return noKey
}

// noKey is above the key of every score.
const noKey = math.MaxUint64

// take returns the weight of the items from i on that have this key, and the index after them.
func (r *run) take(i int, key uint64) (weight float64, next int) {
	if i < len(r.pairs) && r.pairs[i][0] == key {
		return weightOf(r.pairs[i]), i + 1
	}
	next = i
	for next < len(r.units) && r.units[next][0] == key {
		next++
	}
	return float64(next - i), next
}

// all yields each distinct key with its weight.
func (r *run) all() iter.Seq2[uint64, float64] {
	return func(yield func(uint64, float64) bool) {
		for i := 0; i < r.len(); {
			key := r.key(i)
			var weight float64
			if weight, i = r.take(i, key); !yield(key, weight) {
				return
			}
		}
	}
}

// search returns the number of items with a key below this one.
func (r *run) search(key uint64) int {
	low, high := 0, r.len()
	for low < high {
		if mid := int(uint(low+high) >> 1); r.key(mid) < key {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// split returns the weight of the scores at or above threshold, and of those below.
func (r *run) split(threshold float64) (above, below float64) {
	n := r.search(keyOf(threshold) + 1)
	if r.pairs == nil {
		return float64(n), float64(len(r.units) - n)
	}
	for _, p := range r.pairs[:n] {
		above += weightOf(p)
	}
	return above, r.weight - above
}

// slice returns the items from start to end.
func (r *run) slice(start, end int) run {
	if r.pairs == nil {
		return run{units: r.units[start:end], weight: float64(end - start)}
	}
	part := run{pairs: r.pairs[start:end]}
	for _, p := range part.pairs {
		part.weight += weightOf(p)
	}
	return part
}

// A term is what a score adds to a sum.
type term struct {
	of func(score float64) float64
	// ofUnits, if not nil, is a faster way to the sum for many rows.
	ofUnits func([]unit) float64
}

// sum adds up the term of each score, times its weight, in pieces of a fixed size.
func (r *run) sum(t term) float64 {
	const piece = 1 << 14
	sums := make([]float64, (r.len()+piece-1)/piece)
	forEach(workersFor(r.len()), len(sums), func(_, i int) {
		part, sum := r.slice(i*piece, min((i+1)*piece, r.len())), 0.0
		if len(part.units) == piece && t.ofUnits != nil {
			sum, part.units = t.ofUnits(part.units), nil
		}
		for _, u := range part.units {
			sum += t.of(scoreOf(u[0]))
		}
		for _, p := range part.pairs {
			sum += float64(t.of(scoreOf(p[0])) * weightOf(p))
		}
		sums[i] = sum
	})
	total := 0.0
	for _, sum := range sums {
		total += sum
	}
	return total
}
