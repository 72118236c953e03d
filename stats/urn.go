package stats

import (
	"math"
	"math/rand/v2"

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
		u.total += size
		if size > smallCell {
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
	case u.total > 1e12: // beyond this, the rounding of logFactorial shows
		return nil, tooManyRows.Err()
	}
	return u, nil
}

func (u *urn) draw(sizes []float64, random *rand.Rand) {
	clear(sizes)
	toDraw, remaining := u.total, u.total
	for _, cell := range u.large {
		sizes[cell] = toDraw
		if toDraw > 0 && u.sizes[cell] < remaining {
			sizes[cell] = binomial(random, toDraw, u.sizes[cell]/remaining)
		}
		toDraw, remaining = toDraw-sizes[cell], remaining-u.sizes[cell]
	}
	for range int(toDraw) {
		sizes[u.small[random.IntN(len(u.small))]]++
	}
}

// binomial draws the number of successes in n trials, in a time that does not
// grow with n. The bootstrap of many rows is little else, and gonum's sampler
// takes several logarithms of the gamma function for every draw.
func binomial(random *rand.Rand, n, p float64) float64 {
	if p > 0.5 {
		return n - binomial(random, n, 1-p)
	}
	if n*p < 10 { // skip from one success to the next
		rate := -math.Log1p(-p)
		for successes, trials := 0.0, 0.0; ; successes++ {
			trials += math.Floor(random.ExpFloat64()/rate) + 1
			if trials > n {
				return successes
			}
		}
	}
	// Hörmann's transformed rejection with a squeeze (BTRS).
	deviation := math.Sqrt(n * p * (1 - p))
	b := 1.15 + float64(2.53*deviation)
	a := -0.0873 + float64(0.0248*b) + float64(0.01*p)
	for {
		u, v := random.Float64()-0.5, random.Float64()
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/edge+b)*u) + float64(n*p) + 0.5)
		if k < 0 || k > n {
			continue
		}
		if edge >= 0.07 && v <= 0.92-4.2/b {
			return k
		}
		mode := math.Floor((n + 1) * p)
		height := logFactorial(mode) - logFactorial(k) + logFactorial(n-mode) - logFactorial(n-k) +
			float64((k-mode)*math.Log(p/(1-p)))
		if math.Log(v*(2.83+5.1/b)*deviation/(a/(edge*edge)+b)) <= height {
			return k
		}
	}
}

func logFactorial(n float64) float64 {
	v, _ := math.Lgamma(n + 1)
	return v
}
