package copies

import (
	"context"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/assay/assay/internal/text/words"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/internal/work/progress"
)

// An index lists, for each shingle, the texts that have it among their rarest.
type index struct {
	threshold
	sets     [][]uint64 // nil for a text that is blank or has an original
	sketches []sketch
	original []int32 // the first text with the same set, or -1

	counts []uint16 // of the sets that have a shingle, by its top bits
	shift  uint

	postings []posting // by key, then size, then row
	probes   []probe   // by row
	starts   []int     // of each row's probes
}

// A posting says that a row has a shingle among its rarest.
type posting struct {
	key       uint32
	size, row int32
	largest   int32 // the largest set that is similar to the row's if they share no rarer shingle
}

// A probe is the postings that one of a row's rarest shingles leads to.
type probe struct{ from, to int }

func newIndex(ctx context.Context, t threshold, texts []string) (*index, error) {
	bytes := 0
	for _, text := range texts {
		bytes += len(text)
	}
	width := min(max(bits.Len(uint(bytes/4)), 10), 28)
	x := &index{
		threshold: t, sets: make([][]uint64, len(texts)), sketches: make([]sketch, len(texts)),
		original: make([]int32, len(texts)), counts: make([]uint16, 1<<width), shift: uint(64 - width),
	}
	if err := x.read(ctx, texts); err != nil {
		return nil, err
	}
	if err := x.post(ctx); err != nil {
		return nil, err
	}
	x.counts = nil
	x.postings = sortByKey(x.postings)
	x.prune()
	x.link()
	return x, ctx.Err()
}

type span struct{ from, to int }

// spans cuts rows into runs that are worth handing to a goroutine.
func spans(rows int, weight func(row int) int) iter.Seq2[span, error] {
	return func(yield func(span, error) bool) {
		from, total := 0, 0
		for row := range rows {
			total += weight(row) + 16
			if total < 1<<16 && row < rows-1 {
				continue
			}
			if !yield(span{from, row + 1}, nil) {
				return
			}
			from, total = row+1, 0
		}
	}
}

// read makes the sets, and counts the shingles of those that are not repeats.
func (x *index) read(ctx context.Context, texts []string) error {
	task := progress.Start(ctx, "shingles", int64(len(texts)))
	defer task.Done()
	type workspace struct {
		shingler
		shingles []uint64
		ends     []int
	}
	workspaces := make([]workspace, parallel.Workers())
	sums, first := make([]uint64, len(texts)), make(map[uint64]int32, len(texts))
	work := spans(len(texts), func(row int) int { return len(texts[row]) })
	return parallel.Ordered(ctx, work, func(worker int, s span) (span, error) {
		w := &workspaces[worker]
		w.shingles, w.ends = w.shingles[:0], append(w.ends[:0], 0)
		for _, text := range texts[s.from:s.to] {
			w.shingles = w.appendSet(w.shingles, text)
			w.ends = append(w.ends, len(w.shingles))
		}
		kept := slices.Clone(w.shingles)
		for row := s.from; row < s.to; row++ {
			x.sets[row] = kept[w.ends[row-s.from]:w.ends[row-s.from+1]]
			sums[row], x.sketches[row] = sumOf(x.sets[row]), sketchOf(x.sets[row])
		}
		return s, nil
	}, func(s span) error {
		for row := s.from; row < s.to; row++ {
			x.original[row] = -1
			if earlier, repeated := first[sums[row]]; repeated {
				x.original[row], x.sets[row] = earlier, nil
			} else if len(x.sets[row]) > 0 {
				first[sums[row]] = int32(row)
				x.count(x.sets[row])
			}
		}
		task.Add(int64(s.to - s.from))
		return nil
	})
}

// sumOf is a hash of a set, whatever its order.
func sumOf(shingles []uint64) (sum uint64) {
	for _, shingle := range shingles {
		sum += shingle
	}
	return sum
}

func (x *index) count(shingles []uint64) {
	counts, shift := x.counts, x.shift%64
	for _, shingle := range shingles {
		count := &counts[shingle>>shift]
		*count += uint16(1 - (uint32(*count)+1)>>16) // stops at the top, without a branch
	}
}

// post makes the postings, in the order of size and then row.
func (x *index) post(ctx context.Context) error {
	bySize, most := make([]uint64, len(x.sets)), 0
	for row, shingles := range x.sets {
		bySize[row] = uint64(len(shingles))<<32 | uint64(row)
		most += x.prefix(len(shingles))
	}
	slices.Sort(bySize)
	x.postings = make([]posting, 0, most)
	ranked := make([][]uint64, parallel.Workers())
	work := spans(len(bySize), func(i int) int { return int(bySize[i] >> 32) })
	return parallel.Ordered(ctx, work, func(worker int, s span) ([]posting, error) {
		var postings []posting
		for _, entry := range bySize[s.from:s.to] {
			size, row := int32(entry>>32), int32(entry&math.MaxUint32)
			var unique int32
			ranked[worker], unique = x.rarest(ranked[worker], x.sets[row])
			for i, rank := range ranked[worker] {
				postings = append(postings, posting{uint32(rank), size, row, x.largest(size, size-unique-int32(i))})
			}
		}
		return postings, nil
	}, func(postings []posting) error {
		x.postings = append(x.postings, postings...)
		return nil
	})
}

// prefix is the number of a set's shingles of which any similar set has one.
func (t threshold) prefix(size int) int {
	return max(size-int(t.smallest(int32(size)))+1, 0)
}

// rarest returns the prefix of a set, in order, less the shingles that no other
// set has, and the number of those. A shingle's rank is its count and then its hash.
func (x *index) rarest(ranks, shingles []uint64) (_ []uint64, unique int32) {
	const common = 63
	ranks = slices.Grow(ranks[:0], len(shingles))[:len(shingles)]
	counts, shift := x.counts, x.shift%64
	for i, shingle := range shingles {
		ranks[i] = uint64(counts[shingle>>shift])<<48 | shingle>>16
	}
	var tally [common + 1]int
	for _, rank := range ranks {
		tally[min(rank>>48, common)]++
	}
	wanted := min(x.prefix(len(shingles)), len(shingles)) - tally[1]
	if wanted <= 0 {
		return ranks[:0], 0
	}
	highest := uint64(1)
	for taken := 0; taken < wanted; taken += tally[highest] {
		highest++
	}
	kept := 0
	for _, rank := range ranks {
		ranks[kept] = rank
		if min(rank>>48, common)-2 <= highest-2 {
			kept++
		}
	}
	slices.Sort(ranks[:kept])
	return ranks[:wanted], int32(tally[1])
}

// sortByKey is a stable radix sort.
func sortByKey(postings []posting) []posting {
	const digit = 11
	spare := make([]posting, len(postings))
	for shift := 0; shift < 32; shift += digit {
		var next [1 << digit]int
		for _, p := range postings {
			next[p.key>>shift%(1<<digit)]++
		}
		total := 0
		for value, count := range next {
			next[value], total = total, total+count
		}
		for _, p := range postings {
			at := &next[p.key>>shift%(1<<digit)]
			spare[*at] = p
			*at++
		}
		postings, spare = spare, postings
	}
	return postings
}

// prune drops the postings that stand alone, and merges long lists of the same
// rows. Those are common, since a word that fills a template's slot is in three shingles.
func (x *index) prune() {
	const long = 8
	kept, byRows := x.postings[:0], map[uint64]span{}
	for at := range lists(x.postings) {
		list := x.postings[at.from:at.to]
		if len(list) >= long {
			var hash uint64
			for _, p := range list {
				hash = words.Mix(hash ^ uint64(p.row))
			}
			twin := kept[byRows[hash].from:byRows[hash].to]
			if slices.EqualFunc(list, twin, func(a, b posting) bool { return a.row == b.row }) {
				for i, p := range list {
					twin[i].largest = max(twin[i].largest, p.largest)
				}
				continue
			}
			byRows[hash] = span{len(kept), len(kept) + len(list)}
		}
		if len(list) > 1 {
			kept = append(kept, list...)
		}
	}
	x.postings = kept
}

// link gives each row its probes.
func (x *index) link() {
	x.starts = make([]int, len(x.sets)+2)
	x.eachProbe(func(row int32, _ probe) { x.starts[row+2]++ })
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	x.probes = make([]probe, x.starts[len(x.starts)-1])
	x.eachProbe(func(row int32, p probe) {
		x.probes[x.starts[row+1]] = p
		x.starts[row+1]++
	})
}

// eachProbe finds, for each posting, those of its key whose sizes suit it, unless there is no other.
func (x *index) eachProbe(do func(row int32, p probe)) {
	for list := range lists(x.postings) {
		from := list.from
		for at := list.from; at < list.to; at++ {
			p := x.postings[at]
			for smallest := x.smallest(p.size); x.postings[from].size < smallest; {
				from++
			}
			to := from + countUpTo(x.postings[from:list.to], p.largest)
			if to > from && (to > from+1 || from != at) {
				do(p.row, probe{from, to})
			}
		}
	}
}

// countUpTo is the number of postings, which are in order of size, of at most that size.
func countUpTo(postings []posting, size int32) int {
	low, high := 0, len(postings)
	for low < high {
		if middle := (low + high) / 2; postings[middle].size <= size {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// lists yields the runs of postings with one key.
func lists(postings []posting) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from, to := 0, 0; from < len(postings); from = to {
			for to < len(postings) && postings[to].key == postings[from].key {
				to++
			}
			if !yield(span{from, to}) {
				return
			}
		}
	}
}
