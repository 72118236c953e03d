package page

import (
	"slices"
	"strconv"

	"github.com/assay/assay/report"
)

// A contrast is a difference under the name of its metric.
type contrast struct {
	name string
	report.Difference
}

func (a *author) contrasts(c *report.Comparison, p report.Pair) []contrast {
	all := []contrast{{a.t("Accuracy"), p.Accuracy}, {a.t("Macro F1"), p.MacroF1}, {"AUC", p.AUC}}
	if hasOwnLine(c) {
		all = slices.Insert(all, 0, contrast{a.metricName(c.Metric), p.Metric})
	}
	return slices.DeleteFunc(all, func(c contrast) bool { return c.A.IsZero() })
}

// differenceAxis holds the differences, and has zero in its middle.
func differenceAxis(differences []report.Difference) scale {
	ends := []float64{0}
	for _, d := range differences {
		ends = append(ends, d.Low.Float(), d.High.Float(), d.Difference.Float())
	}
	axis := scaleOver(ends...)
	return scale{min(axis.low, -axis.high), max(axis.high, -axis.low)}
}

func (a *author) differenceCell(d report.Difference) cell {
	return cell{Text: a.signed(d.Difference), Detail: a.interval(d.Interval)}
}

func (a *author) differenceHelp(c *report.Comparison) string {
	plot := a.t("A dot is the difference, its bar the %s interval, and the upright line no difference.", levelText(c.Level.Float()))
	runs, basis := "", a.t("The verdict follows the p-values of accuracy and AUC.")
	if len(c.Systems) > 0 {
		runs = a.t("The interval allows both for the sample of rows and for the spread between runs.")
	}
	if c.Metric != "" {
		basis = a.t("The verdict follows the p-value of %s alone.", a.metricName(c.Metric))
	}
	if len(c.Pairs) > 1 {
		basis = a.paragraph(basis, a.t("It uses Holm's, which allow for testing several pairs."))
	}
	return a.paragraph(plot, runs, basis)
}

func (a *author) pairSection(c *report.Comparison, p report.Pair, number int) section {
	differences, moved := a.differenceTable(c, p), a.movedTable(c, p)
	s := section{ID: "pair-" + strconv.Itoa(number), Title: a.t("Differences"), Tables: []*table{differences, moved}}
	if len(c.Pairs) > 1 {
		s.Title, s.Verdict, moved.Folded = a.t("Pair %s", count(number)), new(a.verdictOf(p)), true
	}
	return s
}

func (a *author) differenceTable(c *report.Comparison, p report.Pair) *table {
	var all []report.Difference // so that the pairs share a scale
	for _, other := range c.Pairs {
		for _, contrast := range a.contrasts(c, other) {
			all = append(all, contrast.Difference)
		}
	}
	axis, tests := differenceAxis(all), map[string]string{"mcnemar": "McNemar", "delong": "DeLong", "jackknife": a.t("jackknife")}
	columns := []column[contrast]{
		{a.t("Measure"), func(r contrast) cell { return words(r.name) }},
		{"A", func(r contrast) cell { return cell{Text: a.value(r.A)} }},
		{"B", func(r contrast) cell { return cell{Text: a.value(r.B)} }},
		{"B − A", func(r contrast) cell { return a.differenceCell(r.Difference) }},
		{a.t("← A higher · B higher →"), func(r contrast) cell { return axis.span(r.Difference.Difference, r.Interval, 0) }},
		{"p", func(r contrast) cell { return cell{Text: a.pValue(r.P).Text, Detail: tests[r.Test]} }},
	}
	if len(c.Pairs) > 1 {
		columns = append(columns, column[contrast]{"p (Holm)", func(r contrast) cell { return a.pValue(r.PHolm) }})
	}
	t := tableOf(a.contrasts(c, p), nil, columns...)
	t.Title, t.Help = a.t("A is %s, and B is %s", a.name(p.A), a.name(p.B)), a.differenceHelp(c)
	return t
}

func (a *author) movedTable(c *report.Comparison, p report.Pair) *table {
	t := tableOf(p.Moved, nil, []column[report.Moved]{
		{a.t("Class"), func(m report.Moved) cell { return words(a.name(m.Label)) }},
		{"A", func(m report.Moved) cell { return cell{Text: a.value(m.A)} }},
		{"B", func(m report.Moved) cell { return cell{Text: a.value(m.B)} }},
		{"B − A", func(m report.Moved) cell { return cell{Text: a.signed(m.Difference)} }},
	}...)
	t.Title = a.t("Where F1 moved most")
	if len(c.Systems) == 0 {
		t.Help = a.t("Rows that only A gets right: %s. Rows that only B gets right: %s.", count(p.OnlyA), count(p.OnlyB))
	}
	return t
}

// pairsTable has a line for each of many pairs, in the metric that ranks them.
func (a *author) pairsTable(c *report.Comparison) *table {
	of := func(p report.Pair) report.Difference {
		switch {
		case c.Metric != "":
			return p.Metric
		case c.RankedBy == "auc":
			return p.AUC
		}
		return p.Accuracy
	}
	shown := c.Pairs[:min(len(c.Pairs), mostRows)]
	var all []report.Difference
	for _, p := range shown {
		all = append(all, of(p))
	}
	axis := differenceAxis(all)
	t := tableOf(shown, nil, []column[report.Pair]{
		{"A", func(p report.Pair) cell { return words(a.name(p.A)) }},
		{"B", func(p report.Pair) cell { return words(a.name(p.B)) }},
		{"B − A", func(p report.Pair) cell { return a.differenceCell(of(p)) }},
		{a.t("← A higher · B higher →"), func(p report.Pair) cell { return axis.span(of(p).Difference, of(p).Interval, 0) }},
		{"p (Holm)", func(p report.Pair) cell { return a.pValue(of(p).PHolm) }},
	}...)
	t.Title, t.Sortable = a.metricName(c.RankedBy), true
	t.Help = a.paragraph(a.differenceHelp(c), a.cut(len(shown), len(c.Pairs)))
	return t
}
