package metrics

import (
	"math/bits"
	"slices"
)

// Tally counts the rows. It refuses slices that are empty or of unequal length.
func Tally[L Label](truth, pred []L) (*Counts[L], error) { return TallyWeighted(truth, pred, nil) }

// TallyWeighted is Tally with a weight for each row. It refuses weights that are all zero.
func TallyWeighted[L Label](truth, pred []L, weights []float64) (*Counts[L], error) {
	c := new(Counts[L])
	if err := c.Add(truth, pred, weights); err != nil {
		return nil, err
	}
	if c.total == 0 {
		return nil, ErrEmpty
	}
	return c, nil
}

// Add counts a batch of rows, which may be empty. Weights may be nil.
func (c *Counts[L]) Add(truth, pred []L, weights []float64) error {
	if err := checkRows(len(truth), len(pred), "predictions", weights); err != nil {
		return err
	}
	if weights != nil { // in order, so that rounding does not depend on the number of cores
		c.addRows(truth, pred, weights)
		return nil
	}
	workers := workersFor(len(truth))
	if workers == 1 {
		c.count(truth, pred)
		return nil
	}
	parts := make([]Counts[L], workers)
	forEach(workers, workers, func(_, i int) {
		parts[i].count(share(truth, i, workers), share(pred, i, workers))
	})
	if len(c.classes) == 0 {
		c.index, c.classes, c.total, parts = parts[0].index, parts[0].classes, parts[0].total, parts[1:]
	}
	for i := range parts {
		c.Merge(&parts[i])
	}
	return nil
}

// addRows adds rows one at a time.
func (c *Counts[L]) addRows(truth, pred []L, weights []float64) {
	var truthIDs, predIDs [blockRows]int32
	for start := 0; start < len(truth); start += blockRows {
		end := min(start+blockRows, len(truth))
		ts, ps := c.index.encode(truthIDs[:], truth[start:end]), c.index.encode(predIDs[:], pred[start:end])
		c.classes = extend(c.classes, len(c.index.labels))
		for i, t := range ts {
			c.add(t, ps[i], weightAt(weights, start+i))
		}
	}
}

func weightAt(weights []float64, i int) float64 {
	if weights == nil {
		return 1
	}
	return weights[i]
}

// count adds unweighted rows by the quickest way that they allow: a grid
// indexed by the labels themselves, a grid indexed by their ids, or one by one.
func (c *Counts[L]) count(truth, pred []L) {
	const most = 1 << 30 // so that a grid's cells cannot overflow
	for len(truth) > most {
		c.count(truth[:most], pred[:most])
		truth, pred = truth[most:], pred[most:]
	}
	done := 0
	if !isString[L]() {
		g := grid{rows: len(truth)}
		done = countInto(&g, truth, pred)
		ids := slices.Repeat([]int32{-1}, 1<<g.shift)
		g.each(func(t, p int, _ float64) { ids[t], ids[p] = 0, 0 })
		for value, id := range ids {
			if id == 0 {
				ids[value] = c.id(fromWord[L](uint64(value)))
			}
		}
		g.each(func(t, p int, n float64) { c.add(ids[t], ids[p], n) })
	}
	g := grid{rows: len(truth) - done}
	var truthIDs, predIDs [blockRows]int32
	for done < len(truth) {
		end := min(done+blockRows, len(truth))
		n := countInto(&g, c.index.encode(truthIDs[:], truth[done:end]), c.index.encode(predIDs[:], pred[done:end]))
		if done += n; done < end {
			break
		}
	}
	c.classes = extend(c.classes, len(c.index.labels))
	g.each(func(t, p int, n float64) { c.add(int32(t), int32(p), n) })
	c.addRows(truth[done:], pred[done:], nil)
}

// A grid is a square of counters with a side of 1<<shift. It grows as needed,
// while it stays small beside the number of rows to count.
type grid struct {
	cells []uint32
	shift uint
	rows  int
}

// countInto counts rows until one has a label too large for g, and returns their number.
func countInto[L Label](g *grid, truth, pred []L) int {
	done := 0
	for {
		done += countWithin(g.cells, g.shift, truth[done:], pred[done:])
		if done == len(truth) || !g.grow(word(truth[done])|word(pred[done])) {
			return done
		}
	}
}

func countWithin[L Label](cells []uint32, shift uint, truth, pred []L) int {
	pred, shift = pred[:len(truth)], shift&63
	side := uint64(len(cells)) >> shift
	for i := range truth {
		t, p := word(truth[i]), word(pred[i])
		if t|p >= side {
			return i
		}
		cells[t<<shift|p]++
	}
	return len(truth)
}

// grow makes room for a label, if that is worth it.
func (g *grid) grow(label uint64) bool {
	const maxShift = 11
	shift := uint(bits.Len64(label))
	if shift > maxShift || 1<<(2*shift) > g.rows {
		return false
	}
	cells := make([]uint32, 1<<(2*shift))
	for t := range len(g.cells) >> g.shift {
		copy(cells[t<<shift:], g.cells[t<<g.shift:(t+1)<<g.shift])
	}
	g.cells, g.shift = cells, shift
	return true
}

func (g *grid) each(visit func(truth, pred int, n float64)) {
	for i, n := range g.cells {
		if n != 0 {
			visit(i>>g.shift, i&(1<<g.shift-1), float64(n))
		}
	}
}
