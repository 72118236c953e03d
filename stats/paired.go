package stats

import (
	"cmp"
	"maps"
	"slices"

	"github.com/assay/assay/metrics"
)

// Paired accumulates two models' predictions for the same rows. Its memory
// follows the distinct triples of truth and predictions. The zero value is ready to use.
type Paired[L metrics.Label] struct {
	// ZeroDivision is passed on to the counts that are made from it.
	ZeroDivision metrics.ZeroDivision

	cells map[triple[L]]int64
}

type triple[L metrics.Label] struct{ truth, a, b L }

// Add counts a batch of rows, which may be empty.
func (p *Paired[L]) Add(truth, a, b []L) error {
	if len(a) != len(truth) || len(b) != len(truth) {
		return unequalPredictions.Err(len(truth), len(a), len(b))
	}
	for i := range truth {
		p.add(triple[L]{truth[i], a[i], b[i]}, 1)
	}
	return nil
}

// AddCell counts some rows with the same truth and predictions.
func (p *Paired[L]) AddCell(truth, a, b L, rows int64) error {
	if rows < 0 {
		return notACount.Err(rows)
	}
	if rows > 0 {
		p.add(triple[L]{truth, a, b}, rows)
	}
	return nil
}

func (p *Paired[L]) add(cell triple[L], rows int64) {
	if p.cells == nil {
		p.cells = map[triple[L]]int64{}
	}
	p.cells[cell] += rows
}

// Merge adds the rows of other.
func (p *Paired[L]) Merge(other *Paired[L]) {
	for cell, rows := range other.cells {
		p.add(cell, rows)
	}
}

// Counts returns each model's confusion counts.
func (p *Paired[L]) Counts() (a, b *metrics.Counts[L]) {
	a, b = &metrics.Counts[L]{ZeroDivision: p.ZeroDivision}, &metrics.Counts[L]{ZeroDivision: p.ZeroDivision}
	for cell, rows := range p.cells {
		_ = a.AddCell(cell.truth, cell.a, float64(rows)) // a count is a valid weight
		_ = b.AddCell(cell.truth, cell.b, float64(rows))
	}
	return a, b
}

// Discordant returns the numbers of rows that only one model got right, for [McNemar].
func (p *Paired[L]) Discordant() (onlyA, onlyB int64) {
	for cell, rows := range p.cells {
		switch {
		case cell.a == cell.b:
		case cell.a == cell.truth:
			onlyA += rows
		case cell.b == cell.truth:
			onlyB += rows
		}
	}
	return onlyA, onlyB
}

// sorted lists the cells in the order of their labels, given each model's.
func (p *Paired[L]) sorted(labelsA, labelsB []L) []triple[L] {
	inA, inB := positions(labelsA), positions(labelsB)
	return slices.SortedFunc(maps.Keys(p.cells), func(x, y triple[L]) int {
		if x.truth != y.truth {
			return cmp.Compare(inA[x.truth], inA[y.truth])
		}
		return cmp.Or(cmp.Compare(inA[x.a], inA[y.a]), cmp.Compare(inB[x.b], inB[y.b]))
	})
}

func positions[L metrics.Label](labels []L) map[L]int {
	at := make(map[L]int, len(labels))
	for i, label := range labels {
		at[label] = i
	}
	return at
}
