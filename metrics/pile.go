package metrics

import "slices"

// A pile collects scores in any order, and settles them into a run on demand.
//
// Scores wait in chunks, so that growth copies nothing. Only the open chunks are
// ever written to; the others, and runs, are shared between merged piles.
type pile struct {
	openUnits []unit
	openPairs []pair
	units     [][]unit
	pairs     [][]pair
	settled   run
	waiting   int // items in closed chunks
	checkAt   int // the number waiting at which to look for ties again
}

const chunkItems = 1 << 13

func (p *pile) addUnit(key uint64) {
	if len(p.openUnits) == chunkItems {
		p.closeUnits()
	}
	p.openUnits = append(p.openUnits, unit{key})
}

func (p *pile) closeUnits() {
	p.units, p.waiting = append(p.units, p.openUnits), p.waiting+chunkItems
	p.openUnits = make([]unit, 0, chunkItems)
	p.compact()
}

func (p *pile) addPair(key uint64, weight float64) {
	if len(p.openPairs) == chunkItems {
		p.pairs, p.waiting = append(p.pairs, p.openPairs), p.waiting+chunkItems
		p.openPairs = make([]pair, 0, chunkItems)
		p.compact()
	}
	p.openPairs = append(p.openPairs, pairOf(key, weight))
}

// compact settles the pile if most of its scores seem to be repeats, so that
// memory follows the distinct scores. It looks each time that the pile doubles.
func (p *pile) compact() {
	if p.waiting < max(p.checkAt, 16*chunkItems, 8*p.settled.len()) {
		return
	}
	if mostlyTied(p.units) || mostlyTied(p.pairs) {
		p.settle()
		return
	}
	p.checkAt = 2 * p.waiting
}

// mostlyTied guesses, from the repeats in a sample, whether each key occurs many times.
func mostlyTied[E item](chunks [][]E) bool {
	const sampleSize, manyTimes = 4096, 8
	n := 0
	for _, chunk := range chunks {
		n += len(chunk)
	}
	if n < sampleSize {
		return false
	}
	sample := make([]unit, 0, sampleSize+len(chunks))
	for _, chunk := range chunks {
		for i := 0; i < len(chunk); i += n / sampleSize {
			sample = append(sample, unit{chunk[i][0]})
		}
	}
	size := float64(len(sample))
	distinct := float64(len(slices.Compact(sortItems([][]unit{sample}))))
	// If each of n keys occurs m times, a sample of s has about s²m/2n repeats.
	return size-distinct >= max(4, size*size*manyTimes/(2*float64(n)))
}

// merge adds the scores of other, which may be p itself.
func (p *pile) merge(other *pile) {
	o := *other
	p.units, p.pairs = append(p.units, o.units...), append(p.pairs, o.pairs...)
	p.waiting += o.waiting
	p.addRun(run{units: o.openUnits, pairs: o.openPairs})
	p.addRun(o.settled)
	p.compact()
}

// addRun adds the items of r, which need not be in order.
func (p *pile) addRun(r run) {
	if len(r.units) > 0 {
		p.units = append(p.units, r.units)
	}
	if len(r.pairs) > 0 {
		p.pairs = append(p.pairs, r.pairs)
	}
	p.waiting += r.len()
}

// settle sorts the pile, unless it is sorted.
func (p *pile) settle() run {
	p.addRun(run{units: p.openUnits, pairs: p.openPairs})
	if len(p.units)+len(p.pairs) == 0 {
		return p.settled
	}
	p.addRun(p.settled)
	units, pairs := p.units, p.pairs
	*p = pile{}
	p.settled = runOfUnits(sortItems(units))
	if len(pairs) > 0 {
		counted := make([]pair, 0, p.settled.len())
		for key, weight := range p.settled.all() {
			counted = append(counted, pairOf(key, weight))
		}
		p.settled = newRun(sortItems(append(pairs, counted)))
	}
	return p.settled
}

// join returns the scores of runs as one.
func join(runs []run) run {
	if len(runs) == 1 {
		return runs[0]
	}
	var p pile
	for _, r := range runs {
		p.addRun(r)
	}
	return p.settle()
}
