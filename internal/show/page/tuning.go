package page

import (
	"cmp"
	"io"
	"maps"
	"slices"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/report"
	"github.com/assay/assay/rule"
)

// WriteTuning writes the page of a rule that was fitted, and of what it gains.
func WriteTuning(w io.Writer, t *report.Tuning, o Options) error {
	a := newAuthor(o)
	d := &document{Kind: a.t("Tuning"), Subject: o.Subject, Notices: t.Notices, Headline: a.gainTable(t)}
	d.Facts = append([]string{a.rows(count(t.Rows)), a.t("cross-validated in %s folds", count(t.Folds))}, a.samplingFacts(0, t.Skipped)...)
	d.add(a.ruleSection(t.Rule, label.Names{ByID: t.Names}))
	return a.write(w, d)
}

func (a *author) gainTable(tuning *report.Tuning) *table {
	var gains []report.Difference
	for _, c := range tuning.Metrics {
		gains = append(gains, report.Difference{Difference: c.Difference, Interval: c.Interval})
	}
	axis := differenceAxis(gains)
	t := tableOf(tuning.Metrics, nil, []column[report.Change]{
		{a.t("Measure"), func(c report.Change) cell { return words(a.metricName(c.Name)) }},
		{a.t("Without the rule"), func(c report.Change) cell { return cell{Text: a.value(c.Before)} }},
		{a.t("With the rule"), func(c report.Change) cell { return cell{Text: a.value(c.After)} }},
		{a.t("Change"), func(c report.Change) cell { return cell{Text: a.signed(c.Difference), Detail: a.interval(c.Interval)} }},
		{a.t("← lower · higher →"), func(c report.Change) cell { return axis.span(c.Difference, c.Interval, 0) }},
		{a.t("On the fitted rows"), func(c report.Change) cell { return cell{Text: a.value(c.Fitted)} }},
	}...)
	t.Help = a.paragraph(
		a.t("Each row was judged by a rule that was fitted without it, so the change is what to expect on new rows."),
		a.t("The rule itself looks better on the rows that it was fitted on."),
		a.t("A dot is the difference, its bar the %s interval, and the upright line no difference.", levelText(tuning.Level.Float())))
	return t
}

// ruleSection shows a rule's steps, if there is one. The names, if any, stand for its classes.
func (a *author) ruleSection(r *rule.Rule, names label.Names) section {
	if r == nil {
		return section{}
	}
	name := func(class string) string { return a.name(names.Of(class)) }
	s := section{ID: "rule", Title: a.t("The rule"), Tables: []*table{a.ruleTable(r, name)}}
	if r.Temperature != 0 {
		s.Tiles = append(s.Tiles, tile{a.t("Temperature"), a.number(r.Temperature), a.t("divides the logits")})
	}
	if r.Threshold != nil {
		scope := a.t("of labels without their own")
		if r.Positive != "" {
			scope = a.t("class %s", name(r.Positive))
		} else if len(r.Cuts) == 0 {
			scope = ""
		}
		s.Tiles = append(s.Tiles, tile{a.t("Threshold"), a.number(*r.Threshold), scope})
	}
	if r.Abstains() {
		s.Tiles = append(s.Tiles, tile{a.t("Least confidence"), a.number(*r.MinConfidence), a.t("below it, no answer")})
	}
	if s.Tiles == nil && len(s.Tables[0].Rows) == 0 {
		s.Verdict = &verdict{Text: a.t("The rule changes nothing.")}
	}
	return s
}

// ruleTable has the parts of a rule that differ by class.
func (a *author) ruleTable(r *rule.Rule, name func(string) string) *table {
	classes := slices.Concat(slices.Collect(maps.Keys(r.Platt)), slices.Collect(maps.Keys(r.Cuts)), slices.Collect(maps.Keys(r.Offsets)))
	label.Sort(classes)
	classes = slices.Compact(classes)
	slopes, intercepts := map[string]float64{}, map[string]float64{}
	for class, sigmoid := range r.Platt {
		slopes[class], intercepts[class] = sigmoid.Slope, sigmoid.Intercept
	}
	of := func(heading string, values map[string]float64) column[string] {
		return column[string]{heading, func(class string) cell {
			if value, has := values[class]; has {
				return cell{Text: a.number(value)}
			}
			return cell{}
		}}
	}
	shown := classes[:min(len(classes), mostRows)]
	t := tableOf(shown, nil,
		column[string]{a.t("Class"), func(class string) cell { return words(cmp.Or(name(class), a.t("(the prediction)"))) }},
		of(a.t("Platt's slope"), slopes), of(a.t("Platt's intercept"), intercepts), of(a.t("Threshold"), r.Cuts), of(a.t("Offset"), r.Offsets),
	)
	t.Sortable, t.Help = true, a.cut(len(shown), len(classes))
	if len(r.Offsets) > 0 {
		t.Help = a.paragraph(a.t("An offset is added to a class's margin, or to the logarithm of its probability, before the highest is taken."), t.Help)
	}
	return t
}
