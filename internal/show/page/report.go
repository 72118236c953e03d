package page

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/report"
)

// WriteReport writes the page of one model. The report is that of e, best with intervals.
func WriteReport(w io.Writer, e *scoring.Evaluation, r *report.Report, o Options) error {
	a := newAuthor(o)
	d := &document{Kind: a.t("Evaluation"), Subject: o.Subject, Facts: a.facts(r)}
	headline, others := a.measures(r)
	for _, m := range headline {
		d.Tiles = append(d.Tiles, tile{m.name, a.value(m.value), cmp.Or(a.interval(r.Intervals[m.path]), m.meaning)})
	}
	if len(r.Intervals) > 0 {
		d.TilesHelp = a.t("Under a number is its %s confidence interval: how far it may be off because these rows are only a sample.", levelText(r.Level.Float()))
	}
	names := append(e.Evidence.Labels(), slices.Collect(maps.Values(e.Options.Names))...)
	for _, c := range r.Classes {
		names = append(names, c.Label)
	}
	for _, warning := range r.Warnings[:min(len(r.Warnings), mostWarnings)] {
		d.Warnings = append(d.Warnings, a.sentence(warning, names...))
	}
	d.MoreWarnings = len(r.Warnings) - len(d.Warnings)
	scores, err := a.scoreSections(e, r)
	if err != nil {
		return err
	}
	d.add(section{ID: "classes", Title: a.t("Classes"), Tables: []*table{a.classTable(r)}}, a.confusionSection(r, e.Examples()), a.sliceSection(r))
	d.add(scores...)
	d.add(section{ID: "measures", Title: a.t("More measures"), Tables: []*table{tableOf(others, nil, []column[measure]{
		{a.t("Measure"), func(m measure) cell { return words(m.name) }},
		{a.t("Value"), func(m measure) cell { return a.estimate(m.value, r.Intervals[m.path]) }},
		{a.t("Meaning"), func(m measure) cell { return cell{Text: m.meaning, Words: true} }},
	}...)}})
	return a.write(w, d)
}

func (a *author) rows(n string) string {
	if n == "1" {
		return a.t("1 row")
	}
	return a.t("%s rows", n)
}

func (a *author) classes(n int) string {
	if n == 1 {
		return a.t("1 class")
	}
	return a.t("%s classes", count(n))
}

func (a *author) facts(r *report.Report) []string {
	facts := []string{a.rows(count(r.Rows)), a.classes(len(r.Classes))}
	add := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	add(r.Multilabel, a.t("multi-label"))
	add(isDefined(r.Weight), a.t("counts are weights, %s in all", count(max(0, r.Weight.Float()))))
	add(r.Positive != "", a.t("positive class: %s", clip(r.Positive)))
	add(isDefined(r.Threshold), a.t("threshold: %s", strconv.FormatFloat(r.Threshold.Float(), 'g', -1, 64)))
	add(r.Skipped > 0, a.t("bad rows skipped: %s", count(r.Skipped)))
	return facts
}

// A measure is one number of a report, with the path of its interval.
type measure struct {
	name, path string
	value      report.Value
	meaning    string
}

// measures lists those that the report has.
func (a *author) measures(r *report.Report) (headline, others []measure) {
	accuracy, auc, mean := a.t("Accuracy"), "AUC", ""
	if r.Multilabel {
		accuracy = a.t("Exact match")
	}
	if r.AUCIsMean() {
		auc, mean = a.t("Macro AUC"), a.t("mean over classes")
	}
	headline = []measure{{name: accuracy, path: "accuracy", value: r.Accuracy}}
	if r.F1.IsZero() {
		headline = append(headline, []measure{
			{name: a.t("Macro precision"), path: "macro.precision", value: r.Macro.Precision},
			{name: a.t("Macro recall"), path: "macro.recall", value: r.Macro.Recall},
			{name: a.t("Macro F1"), path: "macro.f1", value: r.Macro.F1},
		}...)
	}
	headline = append(headline, []measure{
		{name: a.t("Precision"), path: "precision", value: r.Precision},
		{name: a.t("Recall"), path: "recall", value: r.Recall},
		{name: "F1", path: "f1", value: r.F1},
		{name: auc, path: "auc", value: r.AUC},
		{name: a.t("Average precision"), value: r.AveragePrecision, meaning: mean},
	}...)
	others = []measure{
		{a.t("Balanced accuracy"), "balanced_accuracy", r.BalancedAccuracy, a.t("The mean recall: every class counts the same, whatever its size.")},
		{a.t("Matthews correlation"), "mcc", r.MCC, a.t("How truth and prediction go together: 1 is perfect, and 0 is guessing.")},
		{a.t("Cohen's kappa"), "kappa", r.Kappa, a.t("Agreement beyond what chance would give: 1 is perfect, and 0 is none.")},
		{a.t("Hamming loss"), "", r.HammingLoss, a.t("The share of wrong decisions, over all rows and labels. Lower is better.")},
		{a.t("AUC, one against one"), "", r.AUCOneVsOne, a.t("The mean AUC over all pairs of classes.")},
		{a.t("Top-2 accuracy"), "", r.Top2, a.t("The share of rows whose truth has one of the two highest scores.")},
		{a.t("Top-5 accuracy"), "", r.Top5, a.t("The share of rows whose truth has one of the five highest scores.")},
		{a.t("Log loss"), "", r.LogLoss, a.t("Punishes confident mistakes hardest. Lower is better.")},
		{a.t("Brier score"), "", r.Brier, a.t("The mean squared error of the probabilities. Lower is better.")},
		{a.t("Calibration error (ECE)"), "", r.ECE, a.t("The mean gap between a probability and how often it comes true. Lower is better.")},
	}
	isAbsent := func(m measure) bool { return m.value.IsZero() }
	return slices.DeleteFunc(headline, isAbsent), slices.DeleteFunc(others, isAbsent)
}

func (a *author) classTable(r *report.Report) *table {
	type row struct {
		report.Class
		path string
	}
	var classes, averages []row
	support := 0.0
	for _, c := range r.Classes {
		classes, support = append(classes, row{c, "classes." + c.Label + "."}), support+c.Support
	}
	help := a.t("Precision is the share of a class's predictions that are right, and recall the share of its rows that are found. F1 is their harmonic mean.")
	if !r.HasPredictions() {
		help = a.t("AUC is the chance that a row of the class outscores a row of another.")
	}
	if len(classes) > mostRows {
		slices.SortStableFunc(classes, func(x, y row) int { return cmp.Compare(y.Support, x.Support) })
		classes, help = classes[:mostRows], a.t("These are the %s largest of %s classes; the averages cover all. --format csv lists every class.", count(mostRows), count(len(classes)))
	}
	average := func(name, path string, rates report.Rates) {
		if !rates.F1.IsZero() {
			averages = append(averages, row{report.Class{Label: name, Rates: rates, Support: support}, path})
		}
	}
	if r.Multilabel || r.Accuracy.IsZero() { // else it is the accuracy
		average(a.t("Micro average"), "micro.", r.Micro)
	}
	average(a.t("Macro average"), "macro.", r.Macro)
	average(a.t("Weighted average"), "weighted.", r.Weighted)
	average(a.t("Samples average"), "samples.", r.Samples)

	rate := func(name, key string, of func(row) report.Value) column[row] {
		return column[row]{name, func(c row) cell {
			cell := a.estimate(of(c), r.Intervals[c.path+key])
			if slices.Contains(c.Undefined, key) && isDefined(of(c)) {
				cell.Detail = a.t("undefined")
			}
			return cell
		}}
	}
	t := tableOf(classes, averages,
		column[row]{a.t("Class"), func(c row) cell { return words(c.Label) }},
		rate(a.t("Precision"), "precision", func(c row) report.Value { return c.Precision }),
		rate(a.t("Recall"), "recall", func(c row) report.Value { return c.Recall }),
		rate("F1", "f1", func(c row) report.Value { return c.F1 }),
		rate("AUC", "auc", func(c row) report.Value { return c.AUC }),
		rate(a.t("Average precision"), "average_precision", func(c row) report.Value { return c.AveragePrecision }),
		column[row]{a.t("Support"), func(c row) cell { return countCell(c.Support) }},
	)
	t.Sortable, t.Help = true, help
	return t
}

func (a *author) sliceSection(r *report.Report) section {
	key, whole, of := "accuracy", r.Accuracy, func(s report.Slice) report.Value { return s.Accuracy }
	help := a.t("The worst slice comes first. A dot is a slice's accuracy, its bar the interval, and the upright line the accuracy of all rows. A bar that crosses the line may differ from it only by chance.")
	if !r.HasPredictions() {
		key, whole, of = "auc", r.AUC, func(s report.Slice) report.Value { return s.AUC }
		help = a.t("The worst slice comes first. A dot is a slice's AUC, its bar the interval, and the upright line the AUC of all rows.")
	}
	shown, ends := r.Slices[:min(len(r.Slices), mostRows/2)], []float64{whole.Float()}
	for _, s := range shown {
		ends = append(ends, of(s).Float(), s.Intervals[key].Low.Float(), s.Intervals[key].High.Float())
	}
	axis := scaleOver(ends...)
	t := tableOf(shown, nil, []column[report.Slice]{
		{clip(r.By), func(s report.Slice) cell { return words(cmp.Or(s.Value, a.t("(empty)"))) }},
		{a.t("Rows"), func(s report.Slice) cell { return countCell(s.Rows) }},
		{a.t("Accuracy"), func(s report.Slice) cell { return a.estimate(s.Accuracy, s.Intervals["accuracy"]) }},
		{"", func(s report.Slice) cell { return axis.span(of(s), s.Intervals[key], whole.Float()) }},
		{a.t("Macro F1"), func(s report.Slice) cell { return a.estimate(s.Macro.F1, s.Intervals["macro.f1"]) }},
		{"AUC", func(s report.Slice) cell { return a.estimate(s.AUC, s.Intervals["auc"]) }},
	}...)
	t.Sortable, t.Help = true, help
	return section{ID: "slices", Title: a.t("Slices by %s", clip(r.By)), Tables: []*table{t}, Help: a.cut(len(shown), len(r.Slices))}
}

// cut remarks on a list that is not shown whole.
func (a *author) cut(shown, all int) string {
	if shown == all {
		return ""
	}
	return a.t("The first %s of %s are shown. --format json has them all.", count(shown), count(all))
}
