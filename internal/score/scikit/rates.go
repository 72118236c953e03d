package scikit

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// A rate is a value of each class, and the warning for where it is 0/0.
type rate struct {
	name      string // as in warn_for
	of        metrics.Rate
	undefined *notice.Kind
}

var (
	precision = rate{"precision", metrics.Outcomes.Precision, undefinedPrecision}
	recall    = rate{"recall", metrics.Outcomes.Recall, undefinedRecall}
	jaccard   = rate{"jaccard", metrics.Outcomes.Jaccard, undefinedJaccard}
	support   = rate{of: metrics.Outcomes.Support}
)

func fScore(beta Number) rate {
	f := rate{"f-score", func(o metrics.Outcomes) float64 { return o.FBeta(float64(beta)) }, undefinedFScore}
	if beta == 0 || math.IsInf(float64(beta), 1) { // scikit-learn then returns precision or recall without a word
		f.undefined = nil
	}
	return f
}

// breakdown is the outcomes of the classes that the call asks for.
func (w *work) breakdown() (b metrics.Breakdown[int64], err error) {
	if w.Average == "binary" {
		w.Labels = nil
	}
	if w.Truth.multilabel() {
		counts, err := w.setCounts()
		if err != nil {
			return b, err
		}
		return counts.Classes(), nil
	}
	counts, err := w.counts()
	if err != nil {
		return b, err
	}
	b = counts.Classes(w.Labels...)
	w.Fractions = b.AllWrong()
	return b, nil
}

func (w *work) rates(rates ...rate) error {
	b, err := w.breakdown()
	if err != nil {
		return err
	}
	for _, r := range rates {
		switch w.Average {
		case "":
			w.give(each(b.Outcomes, r.of)...)
			w.warnOfClasses(r, b.Undefined(r.of))
		case "binary":
			err = w.binaryRate(b, r)
		default:
			err = w.averageRate(b, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *work) binaryRate(b metrics.Breakdown[int64], r rate) error {
	switch {
	case b.Multilabel():
		return binaryOfMultilabel.Err()
	case len(b.Labels) > 2:
		return binaryOfMulticlass.Err(w.show(b.Labels))
	}
	positive, err := w.positive(b.Labels)
	if err != nil {
		return err
	}
	o, err := b.Binary(positive)
	if !o.Defined(r.of) {
		w.warnOf(r, ofPositive.With())
	}
	return w.giveOr(r.of(o), err)
}

func (w *work) averageRate(b metrics.Breakdown[int64], r rate) error {
	average, err := w.average()
	switch {
	case err != nil:
		return err
	case average == metrics.Samples && !b.Multilabel():
		return needsMultilabel.Err()
	case average == metrics.Samples:
		w.warnOfRows(r, b)
	case average != metrics.Micro || !b.Pooled().Defined(r.of):
		w.warnOfClasses(r, b.Undefined(r.of))
	}
	return w.giveOr(b.Average(r.of, average))
}

func (w *work) warnOfClasses(r rate, classes []int64) {
	if len(classes) > 0 {
		w.warnOf(r, ofClasses.With(w.show(classes)))
	}
}

func (w *work) warnOfRows(r rate, b metrics.Breakdown[int64]) {
	hasEmptyRow := b.Multilabel() && slices.Contains(w.Weights, 0) // to scikit-learn, a row without weight is 0/0
	if hasEmptyRow || b.UndefinedRows(r.of) > 0 {
		w.warnOf(r, ofRows.With())
	}
}

func (w *work) warnOf(r rate, where notice.Notice) {
	if r.undefined != nil && w.ZeroDivision == "warn" && !slices.Contains(w.Quiet, r.name) {
		w.warn(r.undefined.With(where))
	}
}

func (w *work) report() error {
	b, err := w.breakdown()
	if err != nil {
		return err
	}
	names := w.spell(b.Labels, w.reportSpelling(b.Labels))
	shown := len(names)
	if w.TargetNames != nil && len(w.TargetNames) != len(names) {
		if w.Labels == nil {
			return namesForClasses.Err(len(w.TargetNames), len(names))
		}
		w.warn(namesForLabels.With(len(w.TargetNames), len(names)))
		shown = min(shown, len(w.TargetNames))
	}
	copy(names, w.TargetNames)
	c, err := report.NewClassification(b, report.ClassificationOptions{Names: names, Digits: w.Digits, Weighted: w.Weights != nil})
	if err != nil {
		return err
	}
	for _, r := range []rate{precision, recall, fScore(1)} {
		w.warnOfClasses(r, b.Undefined(r.of))
		w.warnOfRows(r, b)
	}
	c.Classes = c.Classes[:shown]
	w.Text, w.Values = c.String(), make([][]float64, 4)
	for _, row := range slices.Concat(c.Classes, c.Averages) {
		w.Names = append(w.Names, row.Name)
		for i, v := range []float64{row.Precision, row.Recall, row.F1, row.Support} {
			w.Values[i] = append(w.Values[i], v)
		}
	}
	return nil
}

// reportSpelling is the type of the truths, unless a class that is only predicted brings a wider one.
func (w *work) reportSpelling(classes []int64) Spelling {
	truth, pred, given := w.Spellings[0], w.Spellings[1], w.Spellings[2]
	switch {
	case w.Labels != nil:
		return given
	case w.Truth.multilabel():
		return AsInt
	case pred > truth && len(w.Truth.classes()) < len(classes):
		return pred
	}
	return truth
}

func twoByTwo(o metrics.Outcomes) []float64 { return []float64{o.TN, o.FP, o.FN, o.TP} }

func (w *work) twoByTwos() error {
	if w.Samplewise && w.Truth.multilabel() {
		return w.twoByTwosOfRows()
	}
	b, err := w.breakdown()
	switch {
	case err != nil:
		return err
	case w.Samplewise:
		return needsMultilabel.Err()
	}
	w.give(slices.Concat(each(b.Outcomes, twoByTwo)...)...)
	return nil
}

func (w *work) twoByTwosOfRows() error {
	if _, err := w.setCounts(); err != nil { // which checks the weights
		return err
	}
	columns, truth, pred, _ := w.chosenSets()
	cells := make([]float64, 0, 4*len(truth))
	for i := range truth {
		both := 0
		for _, label := range pred[i] {
			if slices.Contains(truth[i], label) {
				both++
			}
		}
		weight := 1.0
		if w.Weights != nil {
			weight = w.Weights[i]
		}
		for _, n := range []int{len(columns) - len(truth[i]) - len(pred[i]) + both, len(pred[i]) - both, len(truth[i]) - both, both} {
			cells = append(cells, weight*float64(n))
		}
	}
	w.give(cells...)
	return nil
}
