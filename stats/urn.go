package stats

import (
	"errors"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/assay/assay/metrics"
)

// An urn draws as many rows as it holds, with replacement, and counts them by
// cell. A large cell takes one binomial draw. Rows of small cells are drawn one
// by one, which is cheaper.
type urn struct {
	sizes []float64
	total float64
	large []int32 // the large cells
	small []int32 // the cell of each other row
}

const smallCell = 16

func newUrn(sizes []float64) (*urn, error) {
	u := &urn{sizes: sizes}
	for cell, size := range sizes {
		if u.total += size; size > smallCell {
			u.large = append(u.large, int32(cell))
			continue
		}
		for range int(size) {
			u.small = append(u.small, int32(cell))
		}
	}
	switch {
	case u.total == 0:
		return nil, metrics.ErrEmpty
	case u.total > 1e13: // beyond this, the binomial sampler's rounding shows
		return nil, errors.New("the bootstrap takes up to 10¹³ rows, and the weights add up to more")
	}
	return u, nil
}

func (u *urn) draw(sizes []float64, source rand.Source) {
	clear(sizes)
	toDraw, remaining := u.total, u.total
	for _, cell := range u.large {
		if sizes[cell] = toDraw; toDraw > 0 && u.sizes[cell] < remaining {
			sizes[cell] = distuv.Binomial{N: toDraw, P: u.sizes[cell] / remaining, Src: source}.Rand()
		}
		toDraw, remaining = toDraw-sizes[cell], remaining-u.sizes[cell]
	}
	random := rand.New(source)
	for range int(toDraw) {
		sizes[u.small[random.IntN(len(u.small))]]++
	}
}
