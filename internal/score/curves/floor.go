package curves

import "math"

// AccuracyFloor is a round number at which the axis of some coverage lines can start, so
// that they fill the picture. It ignores their first 2%, where a single mistake is a plunge.
func AccuracyFloor(lines ...[]XY) float64 {
	const settled, steps = 0.02, 20
	lowest := 1 - 1.0/steps
	for _, line := range lines {
		for i, p := range line {
			if p.X >= settled || i == len(line)-1 {
				lowest = min(lowest, p.Y)
			}
		}
	}
	return math.Floor(lowest*steps) / steps
}
