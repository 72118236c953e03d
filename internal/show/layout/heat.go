package layout

import "math"

// Heat returns how strongly to colour each of the cells of a heat map, from 0.1
// to 1. The scale is logarithmic, so that 1 and 20 mistakes differ beside 1,000
// right rows. It spans a factor of 20 or more, so that 49 and 51 do not.
func Heat(cells []float64) func(cell float64) float64 {
	const faintest, leastSpan = 0.1, 20
	least, most := math.Inf(1), 0.0
	for _, cell := range cells {
		if cell > 0 {
			least, most = min(least, cell), max(most, cell)
		}
	}
	span := max(math.Log(most)-math.Log(least), math.Log(leastSpan))
	return func(cell float64) float64 { return 1 - (1-faintest)*(math.Log(most)-math.Log(cell))/span }
}
