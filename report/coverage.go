package report

import "github.com/assay/assay/metrics"

// NoAnswer is the prediction of a row that has none, in [Evidence.Counts] and
// [Model.Pred]. The row counts against accuracy and against its true class's
// recall, against no class's precision, and creates no class.
const NoAnswer = "\x00"

// An answering is the weight of some rows, of those that were answered, and of the right answers.
type answering struct{ rows, answered, right float64 }

func (a *answering) add(cell metrics.Cell[string], isAnswered bool) {
	a.rows += cell.Weight
	if isAnswered {
		a.answered += cell.Weight
	}
	if isAnswered && cell.Truth == cell.Pred {
		a.right += cell.Weight
	}
}

func (b *builder) addCoverage() error {
	if b.Counts == nil {
		return nil
	}
	unknown := b.options.Unknown
	if !b.options.MayAbstain && unknown == "" && b.Counts.Class(NoAnswer).FP == 0 {
		return nil
	}
	var all, inScope, outOfScope answering
	for cell := range b.Counts.Cells() {
		isAnswered := cell.Pred != NoAnswer && (unknown == "" || cell.Pred != unknown)
		all.add(cell, isAnswered)
		if cell.Truth == unknown {
			outOfScope.add(cell, isAnswered)
		} else {
			inScope.add(cell, isAnswered)
		}
	}
	b.answering = all
	b.Coverage, b.SelectiveAccuracy = ValueOf(all.answered/all.rows), ValueOf(all.right/all.answered)
	b.Unanswered = ValueOf(all.rows - all.answered)
	if all.answered == 0 {
		b.Tell(nothingAnswered.With())
	}
	if unknown == "" {
		return nil
	}
	if outOfScope.rows == 0 {
		b.Tell(noneOutOfScope.With(b.name(unknown)))
	}
	caught := outOfScope.rows - outOfScope.answered
	b.OutOfScope = OutOfScope{
		Label: b.name(unknown), Rows: outOfScope.rows, Caught: caught, Recall: ValueOf(caught / outOfScope.rows),
		InScopeCoverage: ValueOf(inScope.answered / inScope.rows), InScopeSelectiveAccuracy: ValueOf(inScope.right / inScope.answered),
	}
	b.Counts = metrics.Relabel(b.Counts, func(class string) string {
		if class == NoAnswer {
			return unknown
		}
		return class
	})
	return nil
}
