package page

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/report"
)

// mostPairsInFull is the most pairs that get a section each.
const mostPairsInFull = 3

// WriteComparison writes the page of a comparison between the contestants. Without those it has no curves.
func WriteComparison(w io.Writer, contestants []*scoring.Contestant, c *report.Comparison, o Options) error {
	a := newAuthor(o)
	var names []string
	for _, m := range c.Models {
		names = append(names, m.Name)
		a.distinguish(labelsOf(m.Report))
	}
	a.distinguishPaths(names)
	d := &document{Kind: a.t("Comparison"), Subject: a.sides(c), Facts: a.comparisonFacts(c), Verdicts: a.verdicts(c), Notices: c.Notices}
	overviews := slices.DeleteFunc([]section{
		{Tables: []*table{a.rankingTable(c)}},
		{ID: "systems", Title: a.t("Systems"), Tables: []*table{a.systemTable(c)}},
		{ID: "models", Title: a.t("Models"), Tables: []*table{a.modelTable(c)}},
	}, func(s section) bool { return len(s.Tables[0].Rows) == 0 })
	d.Headline = overviews[0].Tables[0]
	d.add(overviews[1:]...)
	if len(c.Pairs) > mostPairsInFull {
		d.add(section{ID: "pairs", Title: a.t("The pairs behind the ranking"), Tables: []*table{a.pairsTable(c)}})
	} else {
		for i, p := range c.Pairs {
			d.add(a.pairSection(c, p, i+1))
		}
	}
	curves, err := a.modelCurves(contestants)
	if err != nil {
		return err
	}
	d.add(curves)
	return a.write(w, d)
}

func (a *author) sides(c *report.Comparison) string {
	switch {
	case len(c.Pairs) == 1:
		return a.t("%s against %s", a.name(c.Pairs[0].B), a.name(c.Pairs[0].A))
	case len(c.Systems) > 0:
		return a.t("%s systems on the same rows", count(len(c.Systems)))
	}
	return a.t("%s models on the same rows", count(len(c.Models)))
}

func (a *author) comparisonFacts(c *report.Comparison) []string {
	facts := []string{a.rows(count(c.Rows)), a.classes(len(c.Models[0].Report.Classes))}
	if c.Metric != "" {
		facts = append(facts, a.t("decided by: %s", a.metricName(c.Metric)))
	}
	return append(facts, a.samplingFacts(c.Groups, c.Skipped)...)
}

func (a *author) verdictOf(p report.Pair) verdict { return verdict{a.sentence(p.Finding), p.Decided} }

// verdicts are those of the pairs that differ or, of many pairs, who comes first.
func (a *author) verdicts(c *report.Comparison) (all []verdict) {
	for _, p := range c.Pairs {
		if p.Decided || len(c.Pairs) == 1 {
			all = append(all, a.verdictOf(p))
		}
	}
	switch {
	case len(all) == 0:
		return []verdict{{Text: a.t("No evidence that any of these is better than another.")}}
	case len(c.Pairs) > mostPairsInFull && len(c.Ranking) > 0:
		return []verdict{a.leader(c)}
	case len(all) < len(c.Pairs):
		return append(all, verdict{Text: a.t("No evidence of a difference in the other pairs.")})
	}
	return all
}

func (a *author) leader(c *report.Comparison) verdict {
	first, metric := c.Ranking[0], a.metricName(c.RankedBy)
	if len(first.TiedWith) == 0 && first.Rank == 1 {
		return verdict{a.t("%s: %s is better than every other.", metric, a.name(first.Name)), true}
	}
	return verdict{Text: a.t("%s: %s comes first, but the tests cannot tell it from %s.", metric, a.name(first.Name), a.names(first.TiedWith))}
}

// names lists the first few.
func (a *author) names(all []string) string {
	const most = 8
	var shown []string
	for _, name := range all[:min(len(all), most)] {
		shown = append(shown, a.name(name))
	}
	if len(all) > most {
		return a.t("%s and %s others", strings.Join(shown, ", "), count(len(all)-most))
	}
	return strings.Join(shown, ", ")
}

func (a *author) rankingTable(c *report.Comparison) *table {
	t := tableOf(c.Ranking, nil, []column[report.Place]{
		{a.t("Name"), func(p report.Place) cell { return words(a.name(p.Name)) }},
		{a.t("Rank"), func(p report.Place) cell { return cell{Text: strconv.Itoa(p.Rank)} }},
		{a.metricName(c.RankedBy), func(p report.Place) cell { return cell{Text: a.value(p.Value)} }},
		{a.t("Tied with"), func(p report.Place) cell { return sentences(a.names(p.TiedWith)) }},
	}...)
	t.Help = a.t("A rank is one more than the number of those that are surely better. Two are tied if the tests cannot tell them apart.")
	return t
}

// hasOwnLine reports whether the metric that decides is none of those that a comparison always shows.
func hasOwnLine(c *report.Comparison) bool {
	return !slices.Contains([]string{"", "accuracy", "macro.f1", "auc"}, c.Metric)
}

func (a *author) systemTable(c *report.Comparison) *table {
	spread := func(s report.Spread) cell {
		if !isDefined(s.SD) {
			return cell{Text: a.value(s.Mean)}
		}
		return cell{Text: a.value(s.Mean), Detail: "±\u00a0" + a.value(s.SD)}
	}
	columns := []column[report.System]{
		{a.t("System"), func(s report.System) cell { return words(a.name(s.Name)) }},
		{a.t("Runs"), func(s report.System) cell { return countCell(len(s.Runs)) }},
		{a.t("Accuracy"), func(s report.System) cell { return spread(s.Accuracy) }},
		{a.t("Macro F1"), func(s report.System) cell { return spread(s.MacroF1) }},
		{"AUC", func(s report.System) cell { return spread(s.AUC) }},
	}
	if hasOwnLine(c) {
		columns = append(columns, column[report.System]{a.metricName(c.Metric), func(s report.System) cell { return spread(s.Spread) }})
	}
	t := tableOf(c.Systems, nil, columns...)
	t.Sortable, t.Help = true, a.t("A number is the mean over a system's runs. Under it is their standard deviation.")
	return t
}

func (a *author) modelTable(c *report.Comparison) *table {
	of := func(path string, value func(*report.Report) report.Value) column[report.Model] {
		return column[report.Model]{a.metricName(path), func(m report.Model) cell {
			cell := a.estimate(value(m.Report), m.Report.Intervals[path])
			isOfRanking := path == "auc" || path == "average_precision"
			if isOfRanking && cell.Text != "" {
				cell.Detail = lines(cell.Detail, a.rankingScope(m.Report))
			}
			return cell
		}}
	}
	t := tableOf(c.Models, nil,
		column[report.Model]{a.t("Model"), func(m report.Model) cell {
			name := words(a.name(m.Name))
			name.Detail = a.name(m.System)
			return name
		}},
		of("accuracy", func(r *report.Report) report.Value { return r.Accuracy }),
		of("macro.f1", func(r *report.Report) report.Value { return r.Macro.F1 }),
		of("coverage", func(r *report.Report) report.Value { return r.Coverage }),
		of("selective_accuracy", func(r *report.Report) report.Value { return r.SelectiveAccuracy }),
		of("auc", func(r *report.Report) report.Value { return r.AUC }),
		of("average_precision", func(r *report.Report) report.Value { return r.AveragePrecision }),
		of("log_loss", func(r *report.Report) report.Value { return r.LogLoss }),
	)
	t.Sortable = true
	t.Help = a.paragraph(
		a.t("Under a number is its %s confidence interval.", levelText(c.Level.Float())),
		a.t("Two of these may overlap although one model is better: the paired differences below decide that."))
	return t
}

// modelCurves overlays the first models that have scores, on one class.
func (a *author) modelCurves(contestants []*scoring.Contestant) (section, error) {
	var classes []string
	byClass, scored := map[string][]curve{}, 0
	for _, c := range contestants {
		if scored == mostSeries {
			break
		}
		rankings, err := c.Rankings()
		if err != nil {
			return section{}, err
		}
		if len(rankings) > 0 {
			scored++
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
	if classes == nil {
		return section{}, nil
	}
	class, why := a.mostTelling(classes, byClass)
	drawn, which := byClass[class], ""
	switch {
	case len(drawn) == len(contestants):
	case len(drawn) == mostSeries:
		which = a.t("Of %s models, the first %s with scores are drawn.", count(len(contestants)), count(mostSeries))
	default:
		which = a.t("A model without scores for the class has no curve.")
	}
	roc, pr := a.rankingCharts(drawn)
	return section{
		ID: "curves", Title: a.t("Curves for class %s", a.name(class)), Charts: []*chart{roc, pr, a.calibrationChart(drawn, false)},
		Help: a.paragraph(why, which),
	}, nil
}

// mostTelling is the class on which the models' AUCs differ most or, if they never do, are lowest.
func (a *author) mostTelling(classes []string, byClass map[string][]curve) (chosen, why string) {
	widest, lowest := 0.0, 2.0
	for _, class := range classes {
		var aucs []float64
		for _, c := range byClass[class] {
			aucs = append(aucs, c.AUC())
		}
		spread := slices.Max(aucs) - slices.Min(aucs)
		if spread > widest || spread == widest && aucs[0] < lowest {
			chosen, widest, lowest = class, spread, aucs[0]
		}
	}
	switch {
	case len(classes) == 1:
		return chosen, ""
	case widest == 0:
		why = a.t("Of all the classes, this one has the lowest AUC.")
	default:
		why = a.t("Of all the classes, the models' AUCs differ most for this one.")
	}
	return chosen, a.paragraph(why, a.t("The legends have its values alone."))
}
