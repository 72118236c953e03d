package metrics

import (
	"math"
	"math/bits"
	"slices"
)

// AUC alone needs no order among the positive rows, and little among the others.
// countWins leaves that work out, and takes half the time and memory of a Ranking.

// wins counts pairs of a positive and a negative row.
type wins struct {
	positives, negatives int64
	halves               int64 // two for each pair that the positive row outscores, and one for a tie
}

// then returns the counts of w's rows and of rows that all score lower.
func (w wins) then(lower wins) wins {
	return wins{w.positives + lower.positives, w.negatives + lower.negatives, w.halves + lower.halves + 2*w.positives*lower.negatives}
}

// countWins deals the keys into buckets that fit in cache, in one pass, and counts
// within each. It reports whether all scores are finite.
func countWins[L Label](truth []L, scores []float64, positive L) (total wins, allFinite bool) {
	plan := planBuckets(scores)
	workers := workersFor(len(scores))
	hands := make([]*hand, workers)
	forEach(workers, workers, func(_, i int) {
		hands[i] = dealKeys(plan, share(truth, i, workers), share(scores, i, workers), positive)
	})
	if slices.ContainsFunc(hands, func(h *hand) bool { return !h.allFinite }) {
		return wins{}, false
	}
	counters, inBucket := make([]winCounter, workers), make([]wins, plan.buckets)
	forEach(workers, plan.buckets, func(w, bucket int) {
		var neg, pos [][]unit
		for _, h := range hands {
			neg, pos = append(neg, h.pages[2*bucket]...), append(pos, h.pages[2*bucket+1]...)
		}
		inBucket[bucket] = counters[w].count(pos, neg)
	})
	for _, w := range inBucket {
		total = total.then(w)
	}
	return total, true
}

// A bucketPlan cuts the keys into ranges that hold about equally many of a sample.
type bucketPlan struct {
	ruler
	bucketOf [1 << cellBits]uint16
	buckets  int
}

func planBuckets(scores []float64) *bucketPlan {
	const sampleSize, mostBuckets = 1 << 13, 1 << 10
	var sample []unit
	for i := 0; i < len(scores); i += len(scores)/sampleSize + 1 {
		sample = append(sample, unit{keyOf(scores[i])})
	}
	plan := &bucketPlan{ruler: rulerFor([][][]unit{{sample}}, 0), buckets: 1}
	for _, key := range sample {
		plan.bucketOf[plan.cell(key[0])]++
	}
	target, filled := len(sample)/min(len(scores)/cachedItems+1, mostBuckets), 0
	for cell, size := range &plan.bucketOf {
		if filled > 0 && size > 0 && filled+int(size) > target {
			filled, plan.buckets = 0, plan.buckets+1
		}
		filled += int(size)
		plan.bucketOf[cell] = uint16(plan.buckets - 1)
	}
	return plan
}

// A hand is one goroutine's keys: for each bucket, pages of the negative rows and then of the positive ones.
type hand struct {
	pages     [][][]unit
	allFinite bool
}

func dealKeys[L Label](plan *bucketPlan, truth []L, scores []float64, positive L) *hand {
	const pageItems = 256
	h := &hand{pages: make([][][]unit, 2*plan.buckets)}
	keys := make([]unit, len(scores)+len(h.pages)*pageItems)
	preferHugePages(keys)
	next := make([]int, len(h.pages))
	for i := range next {
		next[i] = i * pageItems
	}
	free, largest := len(next)*pageItems, uint64(0)
	truth = truth[:len(scores)]
	for i, score := range scores {
		key := keyOf(score)
		list := 2*int(plan.bucketOf[plan.cell(key)]) + oneIf(truth[i] == positive)
		at := next[list]
		keys[at] = unit{key}
		at++
		if at%pageItems == 0 {
			h.pages[list] = append(h.pages[list], keys[at-pageItems:at])
			at, free = free, free+pageItems
		}
		next[list], largest = at, max(largest, math.Float64bits(score)<<1)
	}
	for list, at := range next {
		h.pages[list] = append(h.pages[list], keys[at-at%pageItems:at])
	}
	h.allFinite = largest < math.Float64bits(math.Inf(1))<<1
	return h
}

// A winCounter holds one goroutine's scratch memory.
type winCounter struct {
	starts    []uint32
	pos, neg  []unit
	crowdSort sorter[unit]
}

// window is how many negative keys a positive one is compared with at once, without a branch.
const window = 3

// count puts the negative keys into narrow cells, in no order inside each, and looks each positive key up.
func (c *winCounter) count(pos, neg [][]unit) wins {
	const crowded, mostCellBits = 32, 22
	var w wins
	low, high := uint64(noKey), uint64(0)
	for _, page := range neg {
		w.negatives += int64(len(page))
		for _, key := range page {
			low, high = min(low, key[0]), max(high, key[0])
		}
	}
	for _, page := range pos {
		w.positives += int64(len(page))
	}
	if w.positives == 0 || w.negatives == 0 {
		return w
	}
	shift := uint(max(0, bits.Len64(high-low)-min(bits.Len64(uint64(w.negatives)), mostCellBits)))
	if c.findStarts(neg, low, high, shift) > crowded {
		w.halves = c.countSorted(pos, neg)
		return w
	}
	c.neg = slices.Grow(c.neg[:0], int(w.negatives)+window)[:int(w.negatives)+window]
	for i := range window {
		c.neg[len(c.neg)-1-i] = unit{noKey}
	}
	for _, page := range neg {
		moveToCells(c.neg, page, c.starts, low, shift)
	}
	w.halves = 2 * w.positives * w.negatives
	for _, page := range pos {
		w.halves -= lostHalves(page, c.neg, c.starts, low, high, shift)
	}
	return w
}

// findStarts leaves where each cell starts in the place after the cell's own, and returns the size of the fullest.
func (c *winCounter) findStarts(neg [][]unit, low, high uint64, shift uint) (fullest uint32) {
	cells := int((high-low)>>shift) + 1
	c.starts = slices.Grow(c.starts[:0], cells+1)[:cells+1]
	clear(c.starts)
	sizes := c.starts[1:]
	for _, page := range neg {
		for _, key := range page {
			sizes[(key[0]-low)>>(shift&63)]++
		}
	}
	var at uint32
	for cell, size := range sizes {
		sizes[cell], at, fullest = at, at+size, max(fullest, size)
	}
	return fullest
}

// moveToCells advances each cell's start to its end, which is the start of the next, in that cell's own place.
func moveToCells(dst, page []unit, starts []uint32, low uint64, shift uint) {
	for _, key := range page {
		at := &starts[(key[0]-low)>>(shift&63)+1]
		dst[*at] = key
		*at++
	}
}

// lostHalves counts two for each negative key before a key of the page, and one for each that is equal.
func lostHalves(page, neg []unit, starts []uint32, low, high uint64, shift uint) (lost int64) {
	for _, u := range page {
		key := u[0]
		cell := (min(max(key, low), high) - low) >> (shift & 63)
		start, end := int(starts[cell]), int(starts[cell+1])
		near := (*[window]unit)(neg[start:])
		halves := 2*start + halvesOf(near[0], key) + halvesOf(near[1], key) + halvesOf(near[2], key)
		for i := start + window; i < end; i++ {
			halves += halvesOf(neg[i], key)
		}
		lost += int64(halves)
	}
	return lost
}

func halvesOf(neg unit, key uint64) int { return oneIf(neg[0] < key) + oneIf(neg[0] <= key) }

// countSorted is for keys that cells cannot tell apart, such as ties.
func (c *winCounter) countSorted(pos, neg [][]unit) (halves int64) {
	gather := func(into []unit, pages [][]unit) []unit {
		for _, page := range pages {
			into = append(into, page...)
		}
		c.crowdSort.sort(into)
		return into
	}
	c.pos, c.neg = gather(c.pos[:0], pos), gather(c.neg[:0], neg)
	outscored, _ := pieceAreas(c.pos, c.neg, 0, len(c.pos))
	return int64(2 * outscored)
}
