package measure

import (
	"math"
	"slices"
)

// meanOverRows measures a loss, or top-k accuracy, of rows with one label.
func (d *Draws) meanOverRows(m Metric) Estimate {
	columnOf := make([]int, len(d.Classes))
	columns := places(d.Columns)
	for i, class := range d.Classes {
		at, has := columns[class]
		if !has {
			at = None
		}
		columnOf[i] = at
	}
	var all mean
	ofDraw := make([]mean, d.count)
	row := 0
	for scores := range slices.Chunk(d.Scores, len(d.Columns)) {
		value := m.ofRow(scores, columnOf[d.Truth[row]])
		all.add(value, Weight(d.Sample, row))
		ofDraw[d.drawOf(row)].add(value, d.taken(row))
		row++
	}
	e := Estimate{all.value(), make([]float64, d.count)}
	for draw, own := range ofDraw {
		e.Shifts[draw] = shift(e.Value, ratio(all.sum-own.sum, withoutDust(all.weight-own.weight, all.weight)))
	}
	return e
}

// ofRow is one row's part in the metric, as package metrics defines it. truth is a place among the scores, or None.
func (m Metric) ofRow(scores []float64, truth int) float64 {
	switch m.kind {
	case logLoss:
		const least = 0x1p-52
		chance := 0.0
		if truth != None {
			chance = scores[truth]
		} else if len(scores) == 1 {
			chance = 1 - scores[0]
		}
		return -math.Log(max(least, min(1-least, chance)))
	case brier:
		return squaredError(scores, truth)
	}
	return inTop(m.Top(), scores, truth)
}

func squaredError(scores []float64, truth int) (sum float64) {
	for i, score := range scores {
		miss := max(0, min(1, score))
		if i == truth {
			miss = 1 - miss
		}
		sum += square(miss)
	}
	if len(scores) == 2 {
		return sum / 2
	}
	return sum
}

// inTop is 1 if the truth has one of the k highest scores. Of equals, the later class comes first.
func inTop(k int, scores []float64, truth int) float64 {
	if truth == None {
		return 0
	}
	for i, score := range scores {
		if score > scores[truth] || score == scores[truth] && i > truth {
			k--
		}
	}
	return float64(min(1, max(0, k)))
}
