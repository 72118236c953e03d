package report

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

func (b *builder) addPredictions() error {
	var all metrics.Breakdown[string]
	var total float64
	switch {
	case b.Counts != nil:
		counts := *b.Counts
		counts.ZeroDivision = b.options.ZeroDivision
		all, total = counts.Classes(b.labels[:b.averaged]...), counts.Total()
		if len(without(b.Labels(), b.labels[:b.averaged])) == 0 {
			b.addAgreement()
		}
	case b.Evidence.Multilabel != nil:
		sets := *b.Evidence.Multilabel
		sets.ZeroDivision = b.options.ZeroDivision
		all, total = sets.Classes(b.labels[:b.averaged]...), sets.Total()
		b.Accuracy, b.HammingLoss = ValueOf(sets.Accuracy()), ValueOf(1-all.Pooled().Accuracy())
	default:
		return nil
	}
	if total == 0 {
		return metrics.ErrEmpty
	}
	if b.Evidence.Weighted {
		b.Weight = ValueOf(total)
	} else {
		b.Report.Rows = int64(total)
	}
	b.addClasses(all, total)
	if b.Counts != nil {
		b.addConfusion()
	}
	b.addAverages(all)

	names := make([]string, b.averaged)
	for i := range names {
		names[i] = b.Classes[i].Label
	}
	b.classification = func(digits int) string {
		const mostDigits = 17
		c, _ := NewClassification(all, ClassificationOptions{Names: names, Digits: min(max(digits, 0), mostDigits), Weighted: b.Evidence.Weighted})
		return c.String()
	}
	return nil
}

// rates are the three values of a class, with their keys and why they may be undefined.
var rates = []struct {
	key, name, reason string
	of                metrics.Rate
}{
	{"precision", "precision", "no row is predicted as it", metrics.Outcomes.Precision},
	{"recall", "recall", "no row has it as its truth", metrics.Outcomes.Recall},
	{"f1", "F1", "no row has it as its truth or prediction", metrics.Outcomes.F1},
}

func ratesOf(o metrics.Outcomes) Rates {
	r := Rates{Precision: ValueOf(o.Precision()), Recall: ValueOf(o.Recall()), F1: ValueOf(o.F1())}
	for _, rate := range rates {
		if !o.Defined(rate.of) {
			r.Undefined = append(slices.Grow(r.Undefined, len(rates)-len(r.Undefined)), rate.key)
		}
	}
	return r
}

func (b *builder) policy() string {
	return map[metrics.ZeroDivision]string{metrics.AsZero: "It counts as 0", metrics.AsOne: "It counts as 1", metrics.AsNaN: "It is left out of the averages"}[b.options.ZeroDivision]
}

func (b *builder) addClasses(all metrics.Breakdown[string], total float64) {
	var lone []string
	for i, class := range b.labels {
		o := metrics.Outcomes{TN: total, ZeroDivision: metrics.AsNaN}
		if i < b.averaged {
			o = all.Outcomes[i]
		}
		b.Classes[i] = Class{
			Label: b.Classes[i].Label, Rates: ratesOf(o), Support: o.Support(), Specificity: ValueOf(o.Specificity()),
			TP: ValueOf(o.TP), FP: ValueOf(o.FP), FN: ValueOf(o.FN), TN: ValueOf(o.TN),
		}
		if math.IsNaN(o.Specificity()) {
			lone = append(lone, class)
		}
		if class == b.options.Positive && len(b.Labels()) <= 2 && len(b.labels) <= 2 {
			b.Rates = ratesOf(o)
		}
	}
	for _, rate := range rates {
		b.warnOf(all.Undefined(rate.of), rate.name+" of %s is undefined: "+rate.reason+". "+b.policy())
	}
	b.warnOf(lone, "specificity of %s is undefined: every row has it as its truth")
	b.warnOf(b.labels[b.averaged:], "%s has a score column but is no row's truth or prediction, so its precision, recall and F1 are undefined and in no average")
}

func (b *builder) addAverages(all metrics.Breakdown[string]) {
	average := func(a metrics.Average) Rates {
		return Rates{Precision: ValueOf(all.Precision(a)), Recall: ValueOf(all.Recall(a)), F1: ValueOf(all.F1(a))}
	}
	b.Macro, b.Micro, b.Report.Weighted = average(metrics.Macro), ratesOf(all.Pooled()), average(metrics.Weighted)
	if !all.Multilabel() || !all.Complete() {
		return
	}
	b.Samples = average(metrics.Samples)
	for _, rate := range rates {
		if rows := all.UndefinedRows(rate.of); rows > 0 {
			b.warnf("in the samples average, %s is undefined for %s of the rows, for want of labels. %s", rate.name, count(rows), b.policy())
		}
	}
}

func (b *builder) addConfusion() {
	place := make(map[string]int, len(b.labels))
	for i, class := range b.labels {
		if place[class] = i; len(b.labels) <= MaxMatrix {
			b.Confusion = append(b.Confusion, make([]float64, len(b.labels)))
		}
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
			b.Cells = append(b.Cells, Cell{b.name(cell.Truth), b.name(cell.Pred), cell.Weight})
		}
	}
}

func (b *builder) addAgreement() {
	b.Accuracy, b.BalancedAccuracy = ValueOf(b.Counts.Accuracy()), ValueOf(b.Counts.BalancedAccuracy())
	mcc, defined := b.Counts.MCC()
	if !defined {
		mcc = math.NaN()
		b.warnf("MCC is undefined: all truths or all predictions are one class")
	}
	if b.MCC, b.Kappa = ValueOf(mcc), ValueOf(b.Counts.Kappa()); !b.Kappa.isDefined() {
		b.warnf("Cohen's kappa is undefined: only one class occurs")
	}
}
