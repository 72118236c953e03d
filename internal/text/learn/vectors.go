package learn

import "math"

// vectors are the texts' dense rows, centred and scaled to a mean squared length of 1,
// so that it does not matter in what units, or around what point, a model embeds.
type vectors struct {
	width   int
	values  []float32
	squares []float32 // the squared length of each row
	centre  []float32
	spread  float64 // the root of the mean squared distance from the centre, before scaling
}

func newVectors(rows [][]float32) *vectors {
	if len(rows) == 0 {
		return &vectors{}
	}
	width := len(rows[0])
	v := &vectors{width: width, centre: make([]float32, width), squares: make([]float32, len(rows))}
	sums := make([]float64, width)
	for _, row := range rows {
		for i, x := range row {
			sums[i] += float64(x)
		}
	}
	for i, sum := range sums {
		v.centre[i] = float32(sum / float64(len(rows)))
	}
	squares, mean := make([]float64, len(rows)), 0.0
	for i, row := range rows {
		squares[i] = squaredDistance(row, v.centre)
		mean += squares[i] / float64(len(rows))
	}
	v.spread = math.Sqrt(mean)
	if v.spread < leastSpread { // all alike, and nothing to learn from
		v.spread = 1
	}
	v.values = make([]float32, 0, width*len(rows))
	for i, row := range rows {
		v.squares[i] = float32(squares[i] / v.spread / v.spread)
		for j, x := range row {
			v.values = append(v.values, float32((float64(x)-float64(v.centre[j]))/v.spread))
		}
	}
	return v
}

const leastSpread = 1e-45

func (v *vectors) row(row int32) []float32 { return v.values[int(row)*v.width:][:v.width] }

func squaredDistance(a, b []float32) (sum float64) {
	for i, x := range a {
		d := float64(x) - float64(b[i])
		sum += float64(d * d)
	}
	return sum
}
