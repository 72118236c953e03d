package page

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/report"
)

// WriteReport writes the page of one model. The report is that of e, best with intervals.
// If e is nil, as for a report that was stored, the page has no curves, and no examples but the report's mistakes.
func WriteReport(w io.Writer, e *scoring.Evaluation, r *report.Report, o Options) error {
	a := newAuthor(o)
	a.distinguish(labelsOf(r))
	d := &document{Kind: a.t("Evaluation"), Subject: o.Subject, Facts: a.facts(r), Notices: r.Notices}
	if e != nil && e.Rest() != "" {
		a.brief[e.Rest()] = a.t("not %s", a.name(r.Positive))
	}
	for _, m := range a.headlineMeasures(r) {
		d.Tiles = append(d.Tiles, tile{m.name, a.value(m.value), lines(a.interval(r.Intervals[m.path]), m.meaning)})
	}
	if len(r.Intervals) > 0 {
		d.TilesHelp = a.t("Under a number is its %s confidence interval: how far it may be off because these rows are only a sample.",
			levelText(r.Level.Float()))
	}
	examples := examples{r.Mistakes, a.t("score")}
	var scores []section
	if e != nil {
		dial, err := e.Dial()
		if err != nil {
			return err
		}
		if scores, err = a.scoreSections(e, dial, r); err != nil {
			return err
		}
		examples = a.examplesOf(e, dial)
		if e.Rule() != nil {
			d.Facts = append(d.Facts, a.t("under a rule"))
		}
	}
	d.add(
		section{ID: "classes", Title: a.t("Classes"), Tables: []*table{a.classTable(r)}},
		a.confusionSection(r, examples), a.answerSection(r), a.outOfScopeSection(r), a.sliceSection(r), a.weakSliceSection(r),
	)
	d.add(scores...)
	d.add(a.measureSection(r))
	return a.write(w, d)
}

func labelsOf(r *report.Report) []string {
	labels := make([]string, len(r.Classes))
	for i, c := range r.Classes {
		labels[i] = c.Label
	}
	return labels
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
	add(r.Positive != "", a.t("positive class: %s", a.name(r.Positive)))
	add(isDefined(r.Threshold), a.t("threshold: %s", strconv.FormatFloat(r.Threshold.Float(), 'g', -1, 64)))
	return append(facts, a.samplingFacts(r.Groups, r.Skipped)...)
}

func (a *author) samplingFacts(groups int, skipped int64) (facts []string) {
	if groups > 0 {
		facts = append(facts, a.t("intervals resample %s groups", count(groups)))
	}
	if skipped > 0 {
		facts = append(facts, a.t("bad rows skipped: %s", count(skipped)))
	}
	return facts
}

func (a *author) classTable(r *report.Report) *table {
	type row struct {
		report.Class
		path string
	}
	var classes, averages []row
	support := 0.0
	for _, c := range r.Classes {
		support += c.Support
		if c.Support > 0 || len(classes) < mostRows { // or it cannot be among the largest
			classes = append(classes, row{c, "classes." + c.Label + "."})
		}
	}
	help := a.paragraph(
		a.t("Precision is the share of a class's predictions that are right, and recall the share of its rows that are found."),
		a.t("F1 is their harmonic mean."))
	if !r.HasPredictions() {
		help = a.t("AUC is the chance that a row of the class outscores a row of another.")
	}
	if len(r.Classes) > mostRows {
		slices.SortStableFunc(classes, func(x, y row) int { return cmp.Compare(y.Support, x.Support) })
		help = a.t("These are the %s largest of %s classes; the averages cover all. The result's JSON has every class.",
			count(mostRows), count(len(r.Classes)))
		classes = classes[:mostRows]
	}
	average := func(name, path string, rates report.Rates) {
		if !rates.F1.IsZero() {
			averages = append(averages, row{report.Class{Label: name, Rates: rates, Support: support}, path})
		}
	}
	if r.Multilabel || r.Accuracy.IsZero() || r.Unanswered.Float() > 0 { // else it is the accuracy
		average(a.t("Micro average"), "micro.", r.Micro)
	}
	average(a.t("Macro average"), "macro.", r.Macro)
	if r.AUCIsMean() && r.HasPredictions() {
		macro := &averages[len(averages)-1]
		macro.AUC, macro.AveragePrecision = r.AUC, r.AveragePrecision
	}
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
		column[row]{a.t("Class"), func(c row) cell { return words(a.name(c.Label)) }},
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

func (a *author) answerSection(r *report.Report) section {
	shown := r.Answers[:min(len(r.Answers), mostRows)]
	t := tableOf(shown, nil, []column[report.Answer]{
		{a.t("Answer"), func(answer report.Answer) cell { return words(cmp.Or(strings.TrimSpace(answer.Text), a.t("(empty)"))) }},
		{a.t("Read as"), func(answer report.Answer) cell {
			if answer.ReadAs == nil {
				return words(a.t("(no answer)"))
			}
			return words(a.name(*answer.ReadAs))
		}},
		{a.t("Rows"), func(answer report.Answer) cell { return countCell(answer.Rows) }},
	}...)
	t.Sortable = true
	t.Help = a.paragraph(
		a.t("A row without an answer counts against accuracy and against its true class's recall, but against no class's precision."),
		a.cut(len(shown), len(r.Answers)))
	return section{ID: "answers", Title: a.t("How each answer was read"), Tables: []*table{t}}
}

func (a *author) outOfScopeSection(r *report.Report) section {
	o := r.OutOfScope
	if o.Label == "" {
		return section{}
	}
	caught := a.t("%s of %s", count(o.Caught), a.rows(count(o.Rows)))
	return section{
		ID: "out-of-scope", Title: a.t("Rows out of scope"),
		Tiles: []tile{
			{a.t("Caught"), a.value(o.Recall), lines(a.interval(r.Intervals["out_of_scope.recall"]), caught)},
			{a.t("Answered"), a.value(o.InScopeCoverage), a.t("of the rows in scope")},
			{a.t("Selective accuracy"), a.value(o.InScopeSelectiveAccuracy), a.t("of the rows in scope")},
		},
		Help: a.t("The truth %s means none of the classes. Such a row is caught if the model gives it no answer.", a.name(o.Label)),
	}
}
