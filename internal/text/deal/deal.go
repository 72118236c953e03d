// Package deal divides rows at random into parts or folds, each class in the
// same shares. Rows with equal texts, rows of one group and rows that were
// joined form a bundle, which is never divided.
package deal

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Fingerprint stands for a text. With 128 bits and random seeds, two texts
// share one neither by chance nor by design.
type Fingerprint [2]uint64

var seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// FingerprintOf returns the fingerprint of text, which holds only within this process.
func FingerprintOf(text string) Fingerprint {
	return Fingerprint{maphash.String(seeds[0], text), maphash.String(seeds[1], text)}
}

// Rows gathers the rows to be dealt. It keeps no text. The zero value has none.
type Rows struct {
	set, text []int32 // of each row: its set of labels, and the first row with its text
	ties      Ties
	sets      [][]int32 // the labels of each set, by number

	byText          map[Fingerprint]int32
	byGroup         map[Fingerprint]int32
	setIDs, labelID map[string]int32
}

// Add adds the next row. A row whose group is "" is in none.
func (r *Rows) Add(text string, labels []string, group string) {
	if r.byText == nil {
		r.byText, r.byGroup = map[Fingerprint]int32{}, map[Fingerprint]int32{}
		r.setIDs, r.labelID = map[string]int32{}, map[string]int32{}
	}
	row := int32(len(r.set))
	first := firstWith(r.byText, FingerprintOf(text), row)
	r.set, r.text, r.ties = append(r.set, r.setOf(labels)), append(r.text, first), append(r.ties, row)
	if group == "" || strings.TrimSpace(text) != "" { // blank texts would tie unrelated groups together
		r.ties.Join(row, first)
	}
	if group != "" {
		r.ties.Join(row, firstWith(r.byGroup, FingerprintOf(group), row))
	}
}

// firstWith returns the number that key has, after giving it next if it has none.
func firstWith[K comparable](numbers map[K]int32, key K, next int32) int32 {
	number, known := numbers[key]
	if !known {
		number, numbers[key] = next, next
	}
	return number
}

func (r *Rows) setOf(labels []string) int32 {
	set := firstWith(r.setIDs, strings.Join(labels, "\xff"), int32(len(r.sets)))
	if int(set) == len(r.sets) {
		var numbers []int32
		for _, label := range labels {
			numbers = append(numbers, firstWith(r.labelID, label, int32(len(r.labelID))))
		}
		r.sets = append(r.sets, numbers)
	}
	return set
}

// Join keeps two rows together, by their numbers from 0.
func (r *Rows) Join(a, b int) { r.ties.Join(int32(a), int32(b)) }

// Bundles is the number of bundles, and so the most parts or folds that can have rows.
func (r *Rows) Bundles() (n int) {
	for row, tie := range r.ties {
		if int(tie) == row {
			n++
		}
	}
	return n
}

// Folds returns the fold of each row, from 0 to k-1. Every fold has a row if there are k bundles.
func (r *Rows) Folds(k int, seed uint64) []int {
	t := r.newTable(slices.Repeat([]float64{1 / float64(k)}, k), seed)
	t.balance(t.order)
	t.fillEmpty()
	return t.partsOfRows()
}

// Parts returns the part of each row, as a position in shares, whose sum is 1.
// Every label occurs in part 0. That, and the bundles, may leave a part without rows.
func (r *Rows) Parts(shares []float64, seed uint64) []int {
	t := r.newTable(shares, seed)
	t.pin()
	mixed := slices.DeleteFunc(slices.Clone(t.order), func(b int) bool { return !t.bundles[b].mixed })
	t.balance(mixed)
	t.fillQuotas()
	if len(mixed) > 0 {
		t.fillEmpty()
	}
	return t.partsOfRows()
}

// Count returns, for each label, its rows in each of the parts.
func (r *Rows) Count(partOf []int, parts int) map[string][]int {
	counts := make([]int, len(r.labelID)*parts)
	for row, part := range partOf {
		for _, label := range r.sets[r.set[row]] {
			counts[int(label)*parts+part]++
		}
	}
	byLabel := make(map[string][]int, len(r.labelID))
	for label, number := range r.labelID {
		byLabel[label] = counts[int(number)*parts:][:parts]
	}
	return byLabel
}

// A table is one dealing of the rows.
type table struct {
	*Rows
	shares   []float64
	bundles  []bundle // in the order of their first rows
	bundleOf []int32
	next     []int32 // after each row, the next of its bundle, or 0
	order    []int   // of the bundles, at random
}

type bundle struct {
	first, last, rows int32
	part              int32
	mixed             bool // it has several texts, so it may be large and of many classes
	pinned            bool // to part 0
}

func (r *Rows) newTable(shares []float64, seed uint64) *table {
	t := &table{Rows: r, shares: shares, bundleOf: make([]int32, len(r.set)), next: make([]int32, len(r.set))}
	for row := range int32(len(r.set)) {
		first := r.ties.First(row)
		if first == row {
			t.bundleOf[row] = int32(len(t.bundles))
			t.bundles = append(t.bundles, bundle{first: row, last: row, rows: 1})
			continue
		}
		t.bundleOf[row] = t.bundleOf[first]
		b := &t.bundles[t.bundleOf[row]]
		t.next[b.last], b.last = row, row
		b.rows++
		b.mixed = b.mixed || r.text[row] != r.text[first]
	}
	t.order = rand.New(rand.NewPCG(seed, 0)).Perm(len(t.bundles))
	return t
}

func (t *table) partsOfRows() []int {
	parts := make([]int, len(t.bundleOf))
	for row, b := range t.bundleOf {
		parts[row] = int(t.bundles[b].part)
	}
	return parts
}

// pin marks, for each label, the bundle that comes first in order among those that have it.
func (t *table) pin() {
	pinned := make([]bool, len(t.labelID))
	for _, number := range t.order {
		b := &t.bundles[number]
		for row, left := b.first, b.rows; left > 0; row, left = t.next[row], left-1 {
			for _, label := range t.sets[t.set[row]] {
				b.pinned = b.pinned || !pinned[label]
				pinned[label] = true
			}
		}
	}
}

// fillEmpty gives each part that has a share and no rows the smallest bundle that another can spare.
func (t *table) fillEmpty() {
	held := make([]int, len(t.shares))
	for _, b := range t.bundles {
		held[b.part]++
	}
	for part, share := range t.shares {
		if share == 0 || held[part] > 0 {
			continue
		}
		var smallest *bundle
		for _, number := range t.order {
			b := &t.bundles[number]
			if !b.pinned && held[b.part] > 1 && (smallest == nil || b.rows < smallest.rows) {
				smallest = b
			}
		}
		if smallest != nil {
			held[smallest.part]--
			smallest.part = int32(part)
		}
	}
}
