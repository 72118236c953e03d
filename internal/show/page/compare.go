package page

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// WriteComparison writes the page of a comparison between the contestants.
func WriteComparison(w io.Writer, contestants []*scoring.Contestant, c *report.Comparison, o Options) error {
	var names []string
	for _, m := range c.Models {
		names = append(names, m.Name)
	}
	a, brief := newAuthor(o), layout.WithoutSharedFolder(names)
	a.distinguishPaths(names)
	d := &document{
		Kind: a.t("Comparison"), Subject: a.t("%s models on the same rows", count(len(c.Models))),
		Facts: []string{a.rows(count(c.Rows)), a.classes(len(c.Models[0].Report.Classes))},
	}
	if len(c.Models) == 2 {
		d.Subject = a.t("%s against %s", brief.Replace(c.Models[1].Name), brief.Replace(c.Models[0].Name))
	}
	for i, name := range names {
		names[i] = brief.Replace(name)
	}
	ofModels := map[string]bool{}
	for i, m := range c.Models {
		for _, warning := range m.Report.Warnings {
			d.Warnings, ofModels[m.Name+": "+warning] = append(d.Warnings, a.t("%s: %s", names[i], a.t("%s.", a.message(warning)))), true
		}
	}
	for _, warning := range c.Warnings {
		if !ofModels[warning] {
			d.Warnings = append(d.Warnings, a.oldSentence(brief.Replace(warning), names...))
		}
	}
	d.Headline = a.modelTable(c, brief)
	for i, p := range c.Pairs {
		alpha := 1 - c.Level.Float()
		v := verdict{a.oldSentence(brief.Replace(p.Verdict), names...), p.McNemarHolm.Float() < alpha || p.DeLongHolm.Float() < alpha}
		differences, moved := a.differenceTable(c, p), a.movedTable(p)
		differences.Title = a.t("A is %s, and B is %s", brief.Replace(p.A), brief.Replace(p.B))
		s := section{ID: "pair-" + strconv.Itoa(i+1), Title: a.t("Differences"), Tables: []*table{differences, moved}}
		if len(c.Pairs) > 1 {
			s.Title, s.Verdict, moved.Folded = a.t("Pair %s", count(i+1)), &v, true
		}
		if d.add(s); v.Decided || len(c.Pairs) == 1 {
			d.Verdicts = append(d.Verdicts, v)
		}
	}
	if len(d.Verdicts) == 0 {
		d.Verdicts = []verdict{{Text: a.t("No evidence that any of these models is better than another.")}}
	} else if len(d.Verdicts) < len(c.Pairs) {
		d.Verdicts = append(d.Verdicts, verdict{Text: a.t("No evidence of a difference in the other pairs.")})
	}
	curves, err := a.modelCurves(contestants, brief)
	if err != nil {
		return err
	}
	d.add(curves)
	return a.write(w, d)
}

func (a *author) modelTable(c *report.Comparison, brief *strings.Replacer) *table {
	of := func(name, path string, value func(*report.Report) report.Value) column[report.Model] {
		return column[report.Model]{name, func(m report.Model) cell { return a.estimate(value(m.Report), m.Report.Intervals[path]) }}
	}
	t := tableOf(c.Models, nil,
		column[report.Model]{a.t("Model"), func(m report.Model) cell { return words(brief.Replace(m.Name)) }},
		of(a.t("Accuracy"), "accuracy", func(r *report.Report) report.Value { return r.Accuracy }),
		of(a.t("Macro F1"), "macro.f1", func(r *report.Report) report.Value { return r.Macro.F1 }),
		of("AUC", "auc", func(r *report.Report) report.Value { return r.AUC }),
		of(a.t("Average precision"), "", func(r *report.Report) report.Value { return r.AveragePrecision }),
		of(a.t("Log loss"), "", func(r *report.Report) report.Value { return r.LogLoss }),
	)
	t.Sortable = true
	t.Help = a.t("Under a number is its %s confidence interval. Two of these may overlap although one model is better: the paired differences below decide that.", levelText(c.Level.Float()))
	return t
}

func (a *author) differenceTable(c *report.Comparison, p report.Pair) *table {
	type row struct {
		name, test string
		report.Difference
		p, holm report.Value
	}
	rows := slices.DeleteFunc([]row{
		{a.t("Accuracy"), "McNemar", p.Accuracy, p.McNemarP, p.McNemarHolm},
		{name: a.t("Macro F1"), Difference: p.MacroF1},
		{"AUC", "DeLong", p.AUC, p.DeLongP, p.DeLongHolm},
	}, func(r row) bool { return r.A.IsZero() })
	ends := []float64{0}
	for _, other := range c.Pairs {
		for _, d := range []report.Difference{other.Accuracy, other.MacroF1, other.AUC} {
			ends = append(ends, d.Low.Float(), d.High.Float(), d.Difference.Float())
		}
	}
	axis := scaleOver(ends...)
	axis = scale{min(axis.low, -axis.high), max(axis.high, -axis.low)}
	columns := []column[row]{
		{a.t("Measure"), func(r row) cell { return words(r.name) }},
		{"A", func(r row) cell { return cell{Text: a.value(r.A)} }},
		{"B", func(r row) cell { return cell{Text: a.value(r.B)} }},
		{"B − A", func(r row) cell { return cell{Text: a.signed(r.Difference.Difference), Detail: a.interval(r.Interval)} }},
		{a.t("← A better · B better →"), func(r row) cell { return axis.span(r.Difference.Difference, r.Interval, 0) }},
		{"p", func(r row) cell { return cell{Text: a.pValue(r.p).Text, Detail: r.test} }},
	}
	help := a.t("A dot is the difference, its bar the %s interval, and the upright line no difference. The verdict follows the p-values.", levelText(c.Level.Float()))
	if len(c.Pairs) > 1 {
		columns = append(columns, column[row]{"p (Holm)", func(r row) cell { return a.pValue(r.holm) }})
		help = a.t("A dot is the difference, its bar the %s interval, and the upright line no difference. The verdict follows Holm's p-values, which allow for testing several pairs.", levelText(c.Level.Float()))
	}
	t := tableOf(rows, nil, columns...)
	t.Help = help
	return t
}

func (a *author) movedTable(p report.Pair) *table {
	t := tableOf(p.Moved, nil, []column[report.Moved]{
		{a.t("Class"), func(m report.Moved) cell { return words(m.Label) }},
		{"A", func(m report.Moved) cell { return cell{Text: a.value(m.A)} }},
		{"B", func(m report.Moved) cell { return cell{Text: a.value(m.B)} }},
		{"B − A", func(m report.Moved) cell { return cell{Text: a.signed(m.Difference)} }},
	}...)
	t.Title, t.Help = a.t("Where F1 moved most"), a.t("Rows that only A gets right: %s. Rows that only B gets right: %s.", count(p.OnlyA), count(p.OnlyB))
	return t
}

// modelCurves overlays the models: for two classes on the positive one, and for
// more on the class where their AUCs differ most.
func (a *author) modelCurves(contestants []*scoring.Contestant, brief *strings.Replacer) (section, error) {
	var classes []string
	byClass := map[string][]curve{}
	for _, c := range contestants[:min(len(contestants), mostSeries)] {
		rankings, err := c.Rankings()
		if err != nil {
			return section{}, err
		}
		for _, r := range rankings {
			if !r.Defined() {
				continue
			}
			if byClass[r.Class] == nil {
				classes = append(classes, r.Class)
			}
			byClass[r.Class] = append(byClass[r.Class], curveOf(a.name(c.Name), r.Ranking))
		}
	}
	var chosen, help string
	widest := -1.0
	for _, class := range classes {
		var aucs []float64
		for _, c := range byClass[class] {
			aucs = append(aucs, c.AUC())
		}
		if spread := slices.Max(aucs) - slices.Min(aucs); spread > widest {
			chosen, widest = class, spread
		}
	}
	if len(classes) > 2 {
		help = a.t("Of all the classes, the models' AUCs differ most for this one.")
	}
	roc, pr := a.rankingCharts(byClass[chosen])
	return section{
		ID: "curves", Title: a.t("Curves for class %s", a.name(chosen)), Charts: []*chart{roc, pr, a.calibrationChart(byClass[chosen], false)},
		Help: strings.TrimSpace(help + " " + a.cut(min(len(contestants), mostSeries), len(contestants))),
	}, nil
}
