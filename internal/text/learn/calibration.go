package learn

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
	// Rivalry multiplies the highest score among the other labels of a multi-label row.
	// It is negative where one label makes the others less likely.
	Rivalry float64 `json:"rivalry,omitzero"`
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

// rivals holds a row's two highest scores, or zeros if it has only one.
type rivals struct {
	leader        int
	first, second float64
}

func rivalsIn(scores []float64) rivals {
	if len(scores) < 2 {
		return rivals{}
	}
	r := rivals{first: math.Inf(-1), second: math.Inf(-1)}
	for column, score := range scores {
		if score > r.first {
			r = rivals{column, score, r.first}
		} else if score > r.second {
			r.second = score
		}
	}
	return r
}

// of is the highest score in the other columns.
func (r rivals) of(column int) float64 {
	if column == r.leader {
		return r.second
	}
	return r.first
}

// apply turns a row's scores into probabilities, in place. There is a place
// for each class, and the scores are in the last of them.
func (c *calibration) apply(o Outcome, row []float64) {
	odds := row[o.classOf(0):]
	var others rivals
	if c.Rivalry != 0 {
		others = rivalsIn(odds)
	}
	for column, score := range odds {
		odds[column] = c.logOdds(column, score) + float64(c.Rivalry*others.of(column))
	}
	if o.binary() {
		row[0] = sigmoid(-odds[0])
	}
	if o.exclusive() {
		softmax(odds)
		return
	}
	for i, x := range odds {
		odds[i] = sigmoid(x)
	}
}
