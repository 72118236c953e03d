package audit

import (
	"slices"

	"github.com/assay/assay/corpus"
)

// check refuses vectors and probabilities that cannot belong to the rows.
func (a *auditor) check() error {
	if len(a.rows) == 0 {
		return corpus.ErrNoRows
	}
	if a.Vectors != nil && len(a.Vectors) != len(a.rows) {
		return rowsDiffer.Err("vectors", len(a.Vectors), len(a.rows))
	}
	for row, vector := range a.Vectors {
		if len(vector) != len(a.Vectors[0]) || slices.ContainsFunc(vector, func(x float32) bool { return x-x != 0 }) {
			return badVector.Err(row + 1)
		}
	}
	if a.Probabilities == nil {
		return nil
	}
	if len(a.Probabilities) != len(a.rows) {
		return rowsDiffer.Err("probabilities", len(a.Probabilities), len(a.rows))
	}
	for row, probabilities := range a.Probabilities {
		if len(probabilities) != len(a.classes) {
			return columnsDiffer.Err(len(probabilities), len(a.classes))
		}
		const rounding = 1e-3
		if slices.ContainsFunc(probabilities, func(p float64) bool { return !(p >= 0 && p <= 1+rounding) }) {
			return notProbabilities.Err(row + 1)
		}
	}
	return a.checkMeaning()
}

// checkMeaning holds the probabilities against the labels. A column that is highest among
// another class's rows is in the wrong place; if none favours its own, the rows are.
func (a *auditor) checkMeaning() error {
	const enoughRows, clearly, slightly = 20, 0.25, 0.02
	members := a.byClass(a.labelled)
	means, overall := make([][]float64, len(members)), a.meanProbabilities(a.labelled)
	for class, rows := range members {
		if len(rows) >= enoughRows && len(rows) < len(a.labelled) {
			means[class] = a.meanProbabilities(rows)
		}
	}
	tested, informative := false, false
	for class, own := range means {
		if own == nil {
			continue
		}
		tested, informative = true, informative || own[class] > overall[class]+slightly
		for other, theirs := range means {
			if theirs != nil && theirs[class] > own[class]+clearly && !a.multilabel {
				return columnMisplaced.Err(a.classes[class], a.classes[other])
			}
		}
	}
	if tested && !informative {
		a.tell(probabilitiesUnrelated.With())
	}
	return nil
}

func (a *auditor) meanProbabilities(rows []int) []float64 {
	means := make([]float64, len(a.classes))
	for _, row := range rows {
		for class, p := range a.Probabilities[row] {
			means[class] += p / float64(len(rows))
		}
	}
	return means
}
