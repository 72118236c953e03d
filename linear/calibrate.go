package linear

import "math"

// bends cut the range of scores into the stretches of a calibration. They are
// part of the model format.
var bends = [...]float64{math.Inf(-1), -1, -0.6, 0, 0.6, 1, math.Inf(1)}

const stretches = len(bends) - 1

// A calibration turns a column's score into log odds. The columns share a
// rising curve through 0, straight in each stretch, and add their own offsets.
type calibration struct {
	Slopes  [stretches]float64 `json:"slopes"`
	Offsets []float64          `json:"offsets"`
}

// within is how much of the way from 0 to score lies in a stretch.
func within(stretch int, score float64) float64 {
	clamp := func(x float64) float64 {
		if x < bends[stretch] {
			return bends[stretch]
		} else if x > bends[stretch+1] {
			return bends[stretch+1]
		}
		return x
	}
	return clamp(score) - clamp(0)
}

func (c *calibration) logOdds(column int, score float64) float64 {
	odds := c.Offsets[column]
	for stretch, slope := range c.Slopes {
		odds += float64(slope * within(stretch, score))
	}
	return odds
}

// exclusive reports whether the probabilities of the columns sum to 1.
func (o outcome) exclusive() bool { return !o.multilabel && !o.binary() }

// toProbabilities converts the log odds of the columns, in place.
func (o outcome) toProbabilities(odds []float64) {
	if o.exclusive() {
		softmax(odds)
		return
	}
	for i, x := range odds {
		odds[i] = sigmoid(x)
	}
}

// Priors decide a calibration where held-out rows are few. That of a slope is
// a gamma distribution, which keeps it positive; that of an offset is normal.
const (
	usualSlope      = 3.0
	slopeFirmness   = 4.0
	offsetPrecision = 5.0

	calibrationPasses = 6
)

// heldOut holds the scores of rows by models that did not learn from them.
type heldOut struct {
	rows   []int
	scores []float32 // the columns of a row are together
}

// calibrate maximizes the posterior of the held-out labels, by Newton steps on
// one slope after another and then on the offsets.
func (p *problem) calibrate(held heldOut) calibration {
	c := calibration{Offsets: make([]float64, p.targets.columns())}
	for stretch := range c.Slopes {
		c.Slopes[stretch] = usualSlope
	}
	for range calibrationPasses {
		for stretch, slope := range c.Slopes {
			d, _ := p.derivatives(held, &c, stretch)
			prior := derivative{slopeFirmness/usualSlope - slopeFirmness/slope, slopeFirmness / (slope * slope)}
			c.Slopes[stretch] = max(slope+d.step(prior), slope/2)
		}
		_, offsets := p.derivatives(held, &c, 0)
		for column, d := range offsets {
			if p.targets.exclusive() {
				d.second += d.second // a softmax couples the offsets, and half steps cannot overshoot together
			}
			c.Offsets[column] += d.step(derivative{float64(offsetPrecision * c.Offsets[column]), offsetPrecision})
		}
	}
	return c
}

// A derivative is the first and second of the log loss, in one parameter.
type derivative struct{ first, second float64 }

// step is Newton's, kept short, for the sum of the loss and a prior.
func (d derivative) step(prior derivative) float64 {
	return min(max(-(d.first+prior.first)/(d.second+prior.second), -2), 2)
}

// derivatives returns those in the slope of a stretch, and in every offset.
func (p *problem) derivatives(held heldOut, c *calibration, stretch int) (slope derivative, offsets []derivative) {
	columns, exclusive := len(c.Offsets), p.targets.exclusive()
	offsets = make([]derivative, columns)
	lengths, chances := make([]float64, columns), make([]float64, columns)
	for i, row := range held.rows {
		for column, score := range held.scores[i*columns:][:columns] {
			lengths[column], chances[column] = within(stretch, float64(score)), c.logOdds(column, float64(score))
		}
		p.targets.toProbabilities(chances)
		mean := 0.0
		if exclusive {
			for column, chance := range chances {
				mean += float64(chance * lengths[column])
			}
		}
		for column, chance := range chances {
			class := p.targets.classOf(column)
			weight, miss, length := p.weightOf(row, class), chance, lengths[column]-mean
			if p.targets.has(row, class) {
				miss--
			}
			variance := float64(weight * chance * (1 - chance))
			offsets[column].first += float64(weight * miss)
			offsets[column].second += variance
			if exclusive {
				variance = weight * chance
			}
			slope.first += float64(weight * miss * length)
			slope.second += float64(variance * length * length)
		}
	}
	return slope, offsets
}
