package page

import (
	"cmp"

	"github.com/assay/assay/report"
)

func (a *author) sliceSection(r *report.Report) section {
	key, whole, of := "accuracy", r.Accuracy, func(s report.Slice) report.Value { return s.Accuracy }
	help := a.t("A dot is a slice's accuracy, its bar the interval, and the upright line the accuracy of all rows.")
	if !r.HasPredictions() {
		key, whole, of = "auc", r.AUC, func(s report.Slice) report.Value { return s.AUC }
		help = a.t("A dot is a slice's AUC, its bar the interval, and the upright line the AUC of all rows.")
	}
	shown, ends := r.Slices[:min(len(r.Slices), mostRows/2)], []float64{whole.Float()}
	for _, s := range shown {
		ends = append(ends, of(s).Float(), s.Intervals[key].Low.Float(), s.Intervals[key].High.Float())
	}
	axis := scaleOver(ends...)
	t := tableOf(shown, nil, []column[report.Slice]{
		{a.name(r.By), func(s report.Slice) cell { return words(cmp.Or(s.Value, a.t("(empty)"))) }},
		{a.t("Rows"), func(s report.Slice) cell { return countCell(s.Rows) }},
		{a.t("Accuracy"), func(s report.Slice) cell { return a.estimate(s.Accuracy, s.Intervals["accuracy"]) }},
		{"", func(s report.Slice) cell { return axis.span(of(s), s.Intervals[key], whole.Float()) }},
		{a.t("Macro F1"), func(s report.Slice) cell { return a.estimate(s.Macro.F1, s.Intervals["macro.f1"]) }},
		{"AUC", func(s report.Slice) cell { return a.estimate(s.AUC, s.Intervals["auc"]) }},
	}...)
	t.Sortable = true
	t.Help = a.paragraph(a.t("The worst slice comes first."), help,
		a.t("A bar that crosses the line may differ from it only by chance."), a.cut(len(shown), len(r.Slices)))
	return section{ID: "slices", Title: a.t("Slices by %s", a.name(r.By)), Tables: []*table{t}}
}

func (a *author) weakSliceSection(r *report.Report) section {
	if r.WeakSlices == nil {
		return section{}
	}
	s := section{ID: "weak-slices", Title: a.t("Weak slices")}
	if len(r.WeakSlices) == 0 {
		s.Verdict = &verdict{Text: a.t("The search found no set of rows that scores clearly worse than the rest.")}
		return s
	}
	shown := r.WeakSlices[:min(len(r.WeakSlices), mostRows/2)]
	var ends []float64
	for _, w := range shown {
		ends = append(ends, w.Accuracy.Float(), w.Interval.Low.Float(), w.Interval.High.Float(), w.RestAccuracy.Float())
	}
	axis, properties := scaleOver(ends...), map[string]string{"word": a.t("word"), "length": a.t("length")}
	t := tableOf(shown, nil, []column[report.WeakSlice]{
		{a.t("Slice"), func(w report.WeakSlice) cell {
			return words(a.t("%s: %s", cmp.Or(properties[w.By], w.By), cmp.Or(w.Value, a.t("(empty)"))))
		}},
		{a.t("Rows"), func(w report.WeakSlice) cell { return countCell(w.Rows) }},
		{a.t("Accuracy"), func(w report.WeakSlice) cell { return a.estimate(w.Accuracy, w.Interval) }},
		{"", func(w report.WeakSlice) cell { return axis.span(w.Accuracy, w.Interval, w.RestAccuracy.Float()) }},
		{a.t("Other rows"), func(w report.WeakSlice) cell { return cell{Text: a.value(w.RestAccuracy)} }},
		{"p", func(w report.WeakSlice) cell { return a.pValue(w.P) }},
	}...)
	t.Sortable = true
	t.Help = a.paragraph(
		a.t("A dot is a slice's accuracy, its bar the interval, and the upright line the accuracy of the other rows."),
		a.t("The p-values allow for every slice that was tried. The intervals do not, so a slice may be less weak than it looks."),
		a.cut(len(shown), len(r.WeakSlices)))
	s.Tables = []*table{t}
	return s
}
