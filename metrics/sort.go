package metrics

import (
	"math"
	"math/bits"
)

// keyOf maps a score to an integer that is smaller for a higher score. Both zeros have one key.
func keyOf(score float64) uint64 {
	b := math.Float64bits(score + 0)
	return b ^ ^uint64(int64(b)>>63)>>1
}

// scoreOf undoes keyOf.
func scoreOf(key uint64) float64 { return math.Float64frombits(key ^ ^uint64(int64(key)>>63)>>1) }

type (
	unit = [1]uint64 // the key of a row that weighs 1
	pair = [2]uint64 // a key, and the bits of a weight or a row's number
)

// An item is sorted by its first element. Arrays, unlike methods, give each
// kind its own compiled loops.
type item interface{ unit | pair }

const (
	insertionItems = 40      // up to here, insertion is quickest
	cachedItems    = 1 << 15 // up to here, items and their scratch copy stay in cache
	bucketItems    = 1 << 14 // what distribution aims for
	cellBits       = 16
)

// sortItems returns the items of parts, stably sorted, in a new slice.
//
// One pass deals the items into buckets that fit in cache, and each bucket is
// then radix sorted. Buckets are runs of narrow cells of the key range, cut by
// an exact histogram, so that skewed scores still fill them evenly.
func sortItems[E item](parts [][]E) []E {
	n := 0
	for _, part := range parts {
		n += len(part)
	}
	sorted := make([]E, n)
	if n <= 4*cachedItems {
		at := 0
		for _, part := range parts {
			at += copy(sorted[at:], part)
		}
		new(sorter[E]).sort(sorted)
		return sorted
	}
	preferHugePages(sorted)
	workers := workersFor(n)
	ends := distribute(sorted, deal(parts, n, workers))
	sorters := make([]sorter[E], workers)
	forEach(workers, len(ends)-1, func(w, b int) { sorters[w].sort(sorted[ends[b]:ends[b+1]]) })
	return sorted
}

// deal cuts parts, which hold n items, into consecutive hands of nearly equal size.
func deal[E item](parts [][]E, n, hands int) [][][]E {
	dealt, size, given := make([][][]E, hands), (n+hands-1)/hands, 0
	for _, part := range parts {
		for len(part) > 0 {
			take := min(len(part), size-given%size)
			dealt[given/size] = append(dealt[given/size], part[:take])
			part, given = part[take:], given+take
		}
	}
	return dealt
}

// A ruler cuts a range of keys into cells. Keys outside it fall in the cells at its ends.
type ruler struct {
	low   uint64
	shift uint
}

func (r ruler) cell(key uint64) uint16 {
	return uint16(min((max(key, r.low)-r.low)>>(r.shift&63), 1<<cellBits-1))
}

// rulerFor spans a sample of the keys.
func rulerFor[E item](hands [][][]E, n int) ruler {
	low, high := uint64(math.MaxUint64), uint64(0)
	for _, hand := range hands {
		for _, part := range hand {
			for i := 0; i < len(part); i += n>>10 | 1 {
				low, high = min(low, part[i][0]), max(high, part[i][0])
			}
		}
	}
	return ruler{low, uint(max(0, bits.Len64(high-low)-cellBits))}
}

// distribute moves the items to dst, bucket after bucket, with a goroutine for
// each hand. It returns where the buckets start, and len(dst).
func distribute[E item](dst []E, hands [][][]E) []int {
	r := rulerFor(hands, len(dst))
	counts := make([][1 << cellBits]int, len(hands))
	forEach(len(hands), len(hands), func(_, h int) {
		for _, part := range hands[h] {
			histogram(&counts[h], part, r)
		}
	})

	bucketOf := new([1 << cellBits]uint16)
	next := make([][]int, len(hands)) // for each hand and bucket: its size, then where it is written
	target, filled, buckets := max(bucketItems, len(dst)>>11), 0, 0
	for cell := range bucketOf {
		size := 0
		for h := range counts {
			size += counts[h][cell]
		}
		if cell == 0 || filled > 0 && size > 0 && filled+size > target {
			filled, buckets = 0, buckets+1
		}
		filled += size
		bucketOf[cell] = uint16(buckets - 1)
		for h := range counts {
			next[h] = extend(next[h], buckets)
			next[h][buckets-1] += counts[h][cell]
		}
	}
	starts, at := make([]int, buckets+1), 0
	for b := range buckets {
		for h := range next {
			next[h][b], at = at, at+next[h][b]
		}
		starts[b+1] = at
	}

	forEach(len(hands), len(hands), func(_, h int) {
		for _, part := range hands[h] {
			scatter(dst, part, r, bucketOf, next[h])
		}
	})
	return starts
}

func histogram[E item](counts *[1 << cellBits]int, items []E, r ruler) {
	for _, e := range items {
		counts[r.cell(e[0])]++
	}
}

func scatter[E item](dst, items []E, r ruler, bucketOf *[1 << cellBits]uint16, next []int) {
	for _, e := range items {
		at := &next[bucketOf[r.cell(e[0])]]
		dst[*at] = e
		*at++
	}
}

// A sorter holds one goroutine's scratch memory.
type sorter[E item] struct{ scratch []E }

const maxDigitBits = 11

// sort orders items by the top two digits of their range, which leaves few out
// of place, and then mends the groups that agree in both.
func (s *sorter[E]) sort(items []E) {
	if len(items) <= insertionItems {
		insertionSort(items)
		return
	}
	low, high := items[0][0], items[0][0]
	for _, e := range items {
		low, high = min(low, e[0]), max(high, e[0])
	}
	if low == high {
		return
	}
	if len(s.scratch) < len(items) {
		s.scratch = make([]E, len(items)+len(items)/8)
	}
	digitBits := uint(min(bits.Len(uint(len(items)))/2+3, maxDigitBits))
	shift := uint(max(0, bits.Len64(high-low)-int(2*digitBits)))
	sortByTwoDigits(items, s.scratch[:len(items)], low, shift, digitBits)

	for i := nextDescent(items, 1); i < len(items); {
		digits := (items[i][0] - low) >> shift
		start, end := i-1, i+1
		for start > 0 && (items[start-1][0]-low)>>shift == digits {
			start--
		}
		for end < len(items) && (items[end][0]-low)>>shift == digits {
			end++
		}
		s.sort(items[start:end])
		i = nextDescent(items, end)
	}
}

// nextDescent finds the first item from i on that is less than the one before it.
func nextDescent[E item](items []E, i int) int {
	for i < len(items) && items[i-1][0] <= items[i][0] {
		i++
	}
	return i
}

func sortByTwoDigits[E item](items, scratch []E, low uint64, shift, digitBits uint) {
	var minor, major [1 << maxDigitBits]int
	mask := uint64(1<<digitBits-1) & (1<<maxDigitBits - 1)
	shift, digitBits = shift&63, digitBits&63
	for _, e := range items {
		digits := (e[0] - low) >> shift
		minor[digits&mask]++
		major[digits>>digitBits&mask]++
	}
	var minorAt, majorAt int
	for d := range mask + 1 {
		minor[d], minorAt = minorAt, minorAt+minor[d]
		major[d], majorAt = majorAt, majorAt+major[d]
	}
	moveByDigit(scratch, items, &minor, low, shift, mask)
	moveByDigit(items, scratch, &major, low, shift+digitBits, mask)
}

func moveByDigit[E item](dst, src []E, next *[1 << maxDigitBits]int, low uint64, shift uint, mask uint64) {
	mask &= 1<<maxDigitBits - 1
	for _, e := range src {
		at := &next[(e[0]-low)>>(shift&63)&mask]
		dst[*at] = e
		*at++
	}
}

func insertionSort[E item](items []E) {
	for i := 1; i < len(items); i++ {
		e, j := items[i], i
		for ; j > 0 && items[j-1][0] > e[0]; j-- {
			items[j] = items[j-1]
		}
		items[j] = e
	}
}
