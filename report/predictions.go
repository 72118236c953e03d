package report

import (
	"iter"
	"math"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

func (b *builder) addPredictions() error {
	var all metrics.Breakdown[string]
	var outcomesOf func(class int) metrics.Outcomes
	switch {
	case b.Counts != nil:
		counts := *b.Counts
		counts.ZeroDivision = b.options.ZeroDivision
		all = counts.Classes(b.occurring()...) // a million more may be named
		outcomesOf = func(class int) metrics.Outcomes { return counts.Class(b.labels[class]) }
		b.AllWrong = all.AllWrong()
		listsAll := len(b.options.Labels) == 0 || len(without(b.seen, b.options.Labels)) == 0
		if listsAll {
			b.addAgreement()
		}
	case b.Evidence.Multilabel != nil:
		sets := *b.Evidence.Multilabel
		sets.ZeroDivision = b.options.ZeroDivision
		all = sets.Classes(b.labels[:b.averaged]...)
		outcomesOf = func(class int) metrics.Outcomes { return all.Outcomes[class] }
		b.Accuracy, b.HammingLoss = ValueOf(sets.Accuracy()), ValueOf(1-all.Pooled().Accuracy())
	default:
		return nil
	}
	switch {
	case b.total() == 0:
		return metrics.ErrEmpty
	case b.Evidence.Weighted:
		b.Weight = ValueOf(b.total())
	default:
		b.Report.Rows = int64(b.total())
	}
	b.ScoreOnly = len(b.labels) - b.averaged
	b.addClasses(outcomesOf)
	b.addAverages(all)
	if b.Counts != nil && !b.isSlice {
		b.addConfusion()
	}
	return nil
}

// occurring lists the averaged classes that some row has, and the first in any case.
func (b *builder) occurring() (classes []string) {
	occurs := setOf(b.Counts.Labels())
	for i, class := range b.labels[:b.averaged] {
		if i == 0 || occurs[class] {
			classes = append(classes, class)
		}
	}
	return classes
}

// rates are the three values of a class.
var rates = []struct {
	key, name         string
	worded, undefined *notice.Kind
	of                metrics.Rate
}{
	{"precision", "precision", precisionName, precisionUndefined, metrics.Outcomes.Precision},
	{"recall", "recall", recallName, recallUndefined, metrics.Outcomes.Recall},
	{"f1", "F1", f1Name, f1Undefined, metrics.Outcomes.F1},
}

func ratesOf(o metrics.Outcomes) Rates {
	r := Rates{Precision: ValueOf(o.Precision()), Recall: ValueOf(o.Recall()), F1: ValueOf(o.F1())}
	for _, rate := range rates {
		if !o.Defined(rate.of) {
			r.Undefined = append(r.Undefined, rate.key)
		}
	}
	return r
}

func classOf(o metrics.Outcomes) Class {
	return Class{
		Rates: ratesOf(o), Support: o.Support(), Specificity: ValueOf(o.Specificity()),
		TP: ValueOf(o.TP), FP: ValueOf(o.FP), FN: ValueOf(o.FN), TN: ValueOf(o.TN),
	}
}

func (b *builder) policy() notice.Notice {
	switch b.options.ZeroDivision {
	case metrics.AsZero:
		return countsAsZero.With()
	case metrics.AsOne:
		return countsAsOne.With()
	}
	return leftOut.With()
}

func (b *builder) addClasses(outcomesOf func(class int) metrics.Outcomes) {
	last := metrics.Outcomes{TP: math.NaN()}
	var class Class
	for i := range b.labels {
		o := metrics.Outcomes{TN: b.total(), ZeroDivision: metrics.AsNaN}
		if i < b.averaged {
			o = outcomesOf(i)
		}
		if o != last { // of very many classes, most are alike in having no rows
			class, last = classOf(o), o
		}
		class.Label = b.Classes[i].Label
		b.Classes[i] = class
	}
	if at := slices.Index(b.labels, b.options.Positive); at >= 0 && len(b.seen) <= 2 && len(b.labels) <= 2 {
		b.Rates = b.Classes[at].Rates
	}
	for _, rate := range rates {
		b.warnOfAll(b.averagedWhere(func(c *Class) bool { return slices.Contains(c.Undefined, rate.key) }), rate.undefined, b.policy())
	}
	b.warnOfAll(b.averagedWhere(func(c *Class) bool { return !c.Specificity.isDefined() }), specificityUndefined)
	b.warnOf(b.labels[b.averaged:], onlyScores)
}

func (b *builder) averagedWhere(holds func(*Class) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i, class := range b.labels[:b.averaged] {
			if holds(&b.Classes[i]) && !yield(class) {
				return
			}
		}
	}
}

// macro is the mean of a rate over the averaged classes where it has a value.
func (b *builder) macro(of func(*Class) Value) Value {
	sum, classes := 0.0, 0.0
	for i := range b.averaged {
		if v := of(&b.Classes[i]); v.isDefined() {
			sum, classes = sum+v.Float(), classes+1
		}
	}
	return ValueOf(sum / classes)
}

// addAverages takes a breakdown that may lack the classes without rows.
func (b *builder) addAverages(all metrics.Breakdown[string]) {
	average := func(a metrics.Average) Rates {
		return Rates{Precision: ValueOf(all.Precision(a)), Recall: ValueOf(all.Recall(a)), F1: ValueOf(all.F1(a))}
	}
	b.Macro = Rates{Precision: b.macro(precisionOf), Recall: b.macro(recallOf), F1: b.macro(f1Of)}
	b.Micro, b.Report.Weighted = ratesOf(all.Pooled()), average(metrics.Weighted)
	if all.Pooled().Support() == 0 {
		b.Report.Weighted = b.Macro
	}
	if !all.Multilabel() || !all.Complete() {
		return
	}
	b.Samples = average(metrics.Samples)
	for _, rate := range rates {
		if rows := all.UndefinedRows(rate.of); rows > 0 {
			b.Tell(samplesUndefined.With(rate.worded.With(), rows, b.policy()))
		}
	}
}

func (b *builder) addConfusion() {
	occurs, place := setOf(b.seen), make(map[string]int, len(b.seen))
	for i, class := range b.labels {
		if occurs[class] {
			place[class] = i
		}
		if len(b.labels) <= MaxMatrix {
			b.Confusion = append(b.Confusion, make([]float64, len(b.labels)))
		}
	}
	if b.Confusion == nil {
		b.Cells = []Cell{}
	}
	for cell := range b.Counts.Cells() {
		i, hasTruth := place[cell.Truth]
		j, hasPred := place[cell.Pred]
		switch {
		case !hasTruth:
		case cell.Pred == NoAnswer:
			b.Classes[i].Unanswered = cell.Weight
		case !hasPred:
			b.Classes[i].Unlisted += cell.Weight
		case b.Confusion != nil:
			b.Confusion[i][j] = cell.Weight
		default:
			b.Cells = append(b.Cells, Cell{b.Classes[i].Label, b.Classes[j].Label, cell.Weight})
		}
	}
}

func (b *builder) addAgreement() {
	b.Accuracy, b.BalancedAccuracy = ValueOf(b.Counts.Accuracy()), ValueOf(b.Counts.BalancedAccuracy())
	mcc, defined := b.Counts.MCC()
	if !defined {
		mcc = math.NaN()
		b.Tell(mccUndefined.With())
	}
	b.MCC, b.Kappa = ValueOf(mcc), ValueOf(b.Counts.Kappa())
	if !b.Kappa.isDefined() {
		b.Tell(kappaUndefined.With())
	}
}
