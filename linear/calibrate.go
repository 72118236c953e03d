package linear

import "math"

// A calibration turns the scores of a text into log odds: slope × score + offset.
type calibration struct {
	slope   float64
	offsets []float64
}

// The prior of a calibration, which decides it where held-out rows are few.
const (
	usualSlope      = 4.0
	slopePrecision  = 0.5
	offsetPrecision = 1.0
)

// heldOut holds the scores of rows by models that did not learn from them.
type heldOut struct {
	rows   []int
	scores []float32 // a column after another
}

// calibrate maximizes the posterior of the held-out labels, by Newton steps on
// the slope and on the offsets in turn.
func (p *problem) calibrate(held heldOut) calibration {
	c := calibration{usualSlope, make([]float64, p.targets.columns())}
	for range 30 {
		slope, _ := p.derivatives(held, c)
		moved := slope.step(c.slope-usualSlope, slopePrecision)
		c.slope = max(c.slope+moved, c.slope/2)
		_, offsets := p.derivatives(held, c)
		for column, offset := range offsets {
			step := offset.step(c.offsets[column], offsetPrecision)
			if !p.targets.multilabel && !p.targets.binary() {
				step /= 2 // a softmax couples the offsets, and half steps cannot overshoot together
			}
			c.offsets[column] += step
			moved = max(math.Abs(moved), math.Abs(step))
		}
		if moved < 0.005 {
			break
		}
	}
	return c
}

// A derivative is the first and second of the log loss, in one parameter.
type derivative struct{ first, second float64 }

// step is Newton's, kept short, for a parameter at some distance from its prior's mean.
func (d derivative) step(distance, precision float64) float64 {
	return min(max(-(d.first+float64(precision*distance))/(d.second+precision), -1), 1)
}

func (p *problem) derivatives(held heldOut, c calibration) (slope derivative, offsets []derivative) {
	columns := len(c.offsets)
	offsets = make([]derivative, columns)
	scores, chances := make([]float64, columns), make([]float64, columns)
	for i, row := range held.rows {
		for column := range scores {
			scores[column] = float64(held.scores[column*len(held.rows)+i])
			chances[column] = float64(c.slope*scores[column]) + c.offsets[column]
		}
		exclusive := p.targets.toProbabilities(chances)
		mean := 0.0
		if exclusive {
			for column, chance := range chances {
				mean += float64(chance * scores[column])
			}
		}
		for column, chance := range chances {
			class := p.targets.classOf(column)
			weight, miss, score := p.weightOf(row, class), chance, scores[column]-mean
			if p.targets.has(row, class) {
				miss--
			}
			variance := weight * chance * (1 - chance)
			offsets[column].first += float64(weight * miss)
			offsets[column].second += float64(variance)
			if exclusive {
				variance = weight * chance
			}
			slope.first += float64(weight * miss * score)
			slope.second += float64(variance * score * score)
		}
	}
	return slope, offsets
}

// toProbabilities converts the log odds of the columns in place, and reports
// whether they sum to 1.
func (o outcome) toProbabilities(odds []float64) (exclusive bool) {
	if !o.multilabel && !o.binary() {
		softmax(odds)
		return true
	}
	for i, x := range odds {
		odds[i] = sigmoid(x)
	}
	return false
}
