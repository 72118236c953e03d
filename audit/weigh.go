package audit

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/text/noise"
	"github.com/assay/assay/internal/work/parallel"
)

// A finding is what the probabilities say of one labelled row.
type finding struct {
	suspicion float64
	likeliest []int32 // by the text and the labels together
	instead   []int32 // if the labels are wrong
	looksLike []int32 // by the text alone
}

func (a *auditor) weigh(probabilities [][]float64) []finding {
	if a.multilabel {
		return a.weighSets(probabilities)
	}
	rows := make([]noise.Row, len(probabilities))
	parallel.For(len(rows), func(_, i int) { rows[i] = noise.NewRow(probabilities[i], a.labels[a.labelled[i]][0]) })
	model, found := noise.Fit(rows, len(a.classes)), make([]finding, len(rows))
	for i := range rows {
		suspicion, instead := model.Judge(&rows[i])
		found[i] = finding{suspicion, a.labels[a.labelled[i]], []int32{instead}, []int32{rows[i].Likeliest()}}
		if suspicion > 0.5 {
			found[i].likeliest = found[i].instead
		}
	}
	return found
}

// weighSets takes each class of each row as a label of its own, which is yes or no.
func (a *auditor) weighSets(probabilities [][]float64) []finding {
	classes := len(a.classes)
	cell := func(i, class int) noise.Row {
		p, given := min(probabilities[i][class], 1), int32(0)
		if slices.Contains(a.labels[a.labelled[i]], int32(class)) {
			given = 1
		}
		return noise.NewRow([]float64{1 - p, p}, given)
	}
	model := noise.FitCells(len(probabilities), classes, cell)
	found := make([]finding, len(probabilities))
	needsOne := !slices.ContainsFunc(a.labelled, func(row int) bool { return len(a.labels[row]) == 0 })
	parallel.For(len(found), func(_, i int) {
		given, f := a.labels[a.labelled[i]], &found[i]
		f.likeliest = given
		var logRight, worst float64
		for class := range classes {
			row := cell(i, class)
			suspicion, _ := model.Judge(&row)
			logRight += math.Log1p(-suspicion)
			if suspicion > 0.5 {
				f.likeliest = toggled(f.likeliest, int32(class))
			}
			if suspicion > worst || class == 0 {
				worst, f.instead = suspicion, toggled(given, int32(class))
			}
			if row.Likeliest() == 1 {
				f.looksLike = append(f.looksLike, int32(class))
			}
		}
		f.suspicion = -math.Expm1(logRight)
		if needsOne && len(f.instead) == 0 {
			f.instead = likeliestOther(probabilities[i], given)
		}
		if needsOne && len(f.likeliest) == 0 {
			f.likeliest = likeliestOther(probabilities[i], given)
		}
		if worst > 0.5 {
			f.instead = f.likeliest
		}
	})
	return found
}

// likeliestOther is a set of the likeliest class that is not given, if there is one.
func likeliestOther(probabilities []float64, given []int32) (best []int32) {
	for class, p := range probabilities {
		if !slices.Contains(given, int32(class)) && (best == nil || p > probabilities[best[0]]) {
			best = []int32{int32(class)}
		}
	}
	return best
}

// toggled returns a sorted set with a class added, or taken away if it is there.
func toggled(set []int32, class int32) []int32 {
	at, present := slices.BinarySearch(set, class)
	if present {
		return slices.Delete(slices.Clone(set), at, at+1)
	}
	return slices.Insert(slices.Clone(set), at, class)
}
