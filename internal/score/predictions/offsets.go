package predictions

import (
	"cmp"
	"math"
	"slices"
)

// A tuned is rows whose predictions often are not their highest scores. Their
// winners say little about the order of the scores, so they are tested one by one.
type tuned struct {
	classes []string
	scores  [][]float64
	preds   []int // places in classes
}

// reorderTuned returns the order in which a tuned rule makes the predictions
// from the scores, or nil if the rows show only that it is not the given one.
func (b *binder) reorderTuned(classes []string, respelling Respelling) []string {
	const mostClasses = 256
	if len(classes) > mostClasses {
		return classes
	}
	t, names := tuned{classes: classes}, b.src.Classes.Names()
	for _, rows := range b.held {
		for row, id := range rows.Pred {
			if place := slices.Index(classes, respelling.Of(names[id])); place >= 0 {
				t.scores, t.preds = append(t.scores, rows.ScoresOf(row)), append(t.preds, place)
			}
		}
	}
	same := make([]int, len(classes))
	for place := range same {
		same[place] = place
	}
	if t.fits(same) {
		return classes
	}
	columns, unpredicted := t.likeliestColumns()
	switch {
	case !slices.ContainsFunc(t.preds, func(place int) bool { return columns[place] != place }):
		return classes // the rule is of another kind
	case unpredicted > 1 || !t.fits(columns):
		return nil
	}
	order := make([]string, len(classes))
	for place, column := range columns {
		order[column] = classes[place]
	}
	return order
}

// fits reports whether some offset for each class, to the scores or to their
// logarithms, could part each two predictions, if the classes have these columns.
func (t tuned) fits(columns []int) bool {
	logarithm := func(score float64) float64 { return math.Log(max(score, 1e-12)) }
	return t.fitsOn(columns, logarithm) && !t.hasNegatives() || t.fitsOn(columns, func(score float64) float64 { return score })
}

func (t tuned) hasNegatives() bool {
	return slices.ContainsFunc(t.scores, func(scores []float64) bool { return slices.Min(scores) < 0 })
}

func (t tuned) fitsOn(columns []int, scale func(float64) float64) bool {
	const slack = 0.01
	k := len(columns)
	leads := slices.Repeat([]float64{math.Inf(1)}, k*k) // the least by which a predicted class leads each other
	for row, a := range t.preds {
		own := scale(t.scores[row][columns[a]])
		for b, column := range columns {
			leads[a*k+b] = min(leads[a*k+b], own-scale(t.scores[row][column]))
		}
	}
	for a := range k {
		for b := range a {
			if leads[a*k+b]+leads[b*k+a] < -slack {
				return false
			}
		}
	}
	return true
}

// likeliestColumns gives each class the column that rises most where it is predicted.
func (t tuned) likeliestColumns() (columns []int, unpredicted int) {
	k, n := len(t.classes), float64(len(t.preds))
	sums, rows, totals, squares := make([]float64, k*k), make([]float64, k), make([]float64, k), make([]float64, k)
	for row, class := range t.preds {
		rows[class]++
		for column, score := range t.scores[row] {
			sums[class*k+column] += score
			totals[column], squares[column] = totals[column]+score, squares[column]+float64(score*score)
		}
	}
	rises, cells := make([]float64, k*k), make([]int, k*k)
	for cell := range cells {
		class, column := cell/k, cell%k
		mean := totals[column] / n
		spread := math.Sqrt(rows[class] * (squares[column]/n - float64(mean*mean)))
		cells[cell], rises[cell] = cell, (sums[cell]-float64(rows[class]*mean))/spread // NaN, and so last, without rows
	}
	slices.SortStableFunc(cells, func(a, b int) int { return cmp.Compare(rises[b], rises[a]) })
	columns, isTaken := slices.Repeat([]int{-1}, k), make([]bool, k)
	for _, cell := range cells {
		if class, column := cell/k, cell%k; columns[class] < 0 && !isTaken[column] {
			columns[class], isTaken[column] = column, true
		}
	}
	return columns, k - len(slices.DeleteFunc(rows, func(n float64) bool { return n == 0 }))
}
