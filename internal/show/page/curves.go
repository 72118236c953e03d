package page

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// A curve is a ranking under its name in a legend.
type curve struct {
	name string
	curves.Series
}

func curveOf(name string, r *metrics.Ranking) curve {
	return curve{name, curves.Series{Ranking: r, Zoom: 1 / zooms[0]}}
}

// className keeps a label that is a number from being read as a value.
func (a *author) className(class string) string {
	if _, isNumber := label.Number(class); isNumber {
		return a.t("class %s", a.name(class))
	}
	return a.name(class)
}

// classCurves has a curve for each class that can have one, or for the weakest
// of too many. The remark then says so.
func (a *author) classCurves(rankings []scoring.Ranked, r *report.Report) (all []curve, remark string) {
	rankings = slices.DeleteFunc(slices.Clone(rankings), func(r scoring.Ranked) bool { return !r.Defined() })
	if len(rankings) > mostSeries {
		auc := map[string]float64{}
		for _, c := range r.Classes {
			auc[c.Label] = c.AUC.Float()
		}
		slices.SortStableFunc(rankings, func(x, y scoring.Ranked) int { return cmp.Compare(auc[x.Class], auc[y.Class]) })
		remark = a.t("Of %s classes, the %s with the lowest AUC are drawn. The table of classes has the values of the others.",
			count(len(rankings)), count(mostSeries))
		rankings = rankings[:mostSeries]
	}
	for _, r := range rankings {
		all = append(all, curveOf(a.className(r.Class), r.Ranking))
	}
	return all, remark
}

// rankingCharts draws the ROC and PR curves.
func (a *author) rankingCharts(all []curve) (roc, pr *chart) {
	if len(all) == 0 {
		return nil, nil
	}
	roc = &chart{
		ID: "roc", Title: a.t("ROC curve"), Corner: "left",
		X: cornerAxis(a.t("False positive rate"), 0), Y: cornerAxis(a.t("True positive rate (recall)"), 1),
		Help: a.paragraph(
			a.t("Each point is a threshold."),
			a.t("The nearer the curve comes to the top left corner, the better the scores set the class apart; guessing gives the diagonal.")),
	}
	pr = &chart{
		ID: "pr", Title: a.t("Precision–recall curve"), Corner: "right",
		X: cornerAxis(a.t("Recall"), 1), Y: cornerAxis(a.t("Precision"), 1),
		Help: a.paragraph(
			a.t("Finding more of the class (to the right) costs precision (down)."),
			a.t("Guessing gives the level line at the class's share of the rows; at the dot, precision equals recall.")),
	}
	roc.Marks, pr.Marks = make([]mark, len(all)), make([]mark, len(all))
	rocLines, prLines, breakEven := make([][]curves.XY, len(all)), make([][]curves.XY, len(all)), make([]float64, len(all))
	parallel.For(2*len(all), func(_, task int) {
		i, c := task/2, all[task/2]
		if task%2 == 0 {
			rocLines[i], breakEven[i] = c.ROCLine(), c.BreakEven()
			roc.Marks[i] = mark{"line", i + 1, roc.line(rocLines[i]...), c.name, "AUC " + a.number(c.AUC())}
		} else {
			prLines[i] = c.PRLine()
			pr.Marks[i] = mark{"line", i + 1, pr.line(prLines[i]...), c.name, "AP " + a.number(c.AveragePrecision())}
		}
	})
	roc.Zooms, pr.Zooms = zoomsFor(xy(0, 1), rocLines), zoomsFor(xy(1, 1), prLines)
	roc.Marks = append(roc.Marks, mark{Shape: "guide", Path: roc.line(xy(0, 0), xy(1, 1)), Name: a.t("Chance")})

	shared := !slices.ContainsFunc(all, func(c curve) bool { return percent(c.Prevalence()) != percent(all[0].Prevalence()) })
	for i, c := range all {
		dot := mark{Shape: "dots", Series: i + 1, Path: pr.dots(xy(breakEven[i], breakEven[i]))}
		guide := mark{Shape: "guide", Series: i + 1, Path: pr.line(xy(0, c.Prevalence()), xy(1, c.Prevalence()))}
		if len(all) == 1 {
			dot.Name, dot.Value = a.t("Break-even point"), a.number(breakEven[i])
		}
		if shared {
			guide.Series, guide.Name, guide.Value = 0, a.t("Prevalence"), percent(c.Prevalence())
		}
		pr.Marks = append(pr.Marks, dot)
		if !shared || i == len(all)-1 {
			pr.Marks = append(pr.Marks, guide)
		}
	}
	return roc, pr
}

// calibrationChart draws those of the curves whose scores are probabilities.
func (a *author) calibrationChart(all []curve, ofTopScore bool) *chart {
	c := &chart{
		ID: "calibration", Title: a.t("Calibration"),
		X: unitAxis(a.t("Predicted probability")), Y: unitAxis(a.t("Share that has the class")),
		Help: a.paragraph(
			a.t("Rows are grouped by their probability."),
			a.t("On the diagonal a probability means what it says; below it the model promises too much, above it too little."),
			a.t("Groups of few rows jump about.")),
	}
	if ofTopScore {
		c.X.Name, c.Y.Name = a.t("Highest probability of the row"), a.t("Share that is right")
	}
	for i, s := range all {
		bins, err := s.CalibrationBins(curves.Options{Bins: report.ECEBins})
		if err != nil || len(bins) == 0 {
			continue
		}
		var points []curves.XY
		for _, b := range bins {
			points = append(points, xy(b.Predicted, b.Observed))
		}
		ece, _ := s.ECE(report.ECEBins) // CalibrationBins has refused what this would
		c.Marks = append(c.Marks,
			mark{"line", i + 1, c.line(points...), s.name, "ECE " + a.number(ece)},
			mark{Shape: "dots", Series: i + 1, Path: c.dots(points...)})
	}
	if c.Marks == nil {
		return nil
	}
	c.Marks = append(c.Marks, mark{Shape: "guide", Path: c.line(xy(0, 0), xy(1, 1)), Name: a.t("Perfect calibration")})
	return c
}

// histogram draws the scores of the positive rows of some rankings, and of the others.
func (a *author) histogram(scoreName, positive, negative string, all ...curve) *chart {
	const bins = 25
	if len(all) == 0 {
		return nil
	}
	var ends []float64
	for _, c := range all {
		low, high := c.Range()
		ends = append(ends, low, high)
	}
	scores := scaleOver(ends...)
	if metrics.AreProbabilities(scores.low, scores.high) {
		scores = scale{0, 1}
	}
	c := &chart{
		ID: "scores", Title: a.t("Distribution of the scores"), X: axisOver(scoreName, scores.low, scores.high, short),
		Help: a.t("The bars of each colour add up to 100%%. The less the two overlap, the better a threshold can part them."),
	}
	var weights [2][bins]float64
	var totals [2]float64
	for _, ranking := range all {
		var before metrics.Point
		for p := range ranking.Points() {
			bin := min(int(bins*c.X.place(p.Threshold)), bins-1)
			weights[0][bin] += p.TP - before.TP
			weights[1][bin] += p.FP - before.FP
			before = p
		}
		totals[0], totals[1] = totals[0]+before.TP, totals[1]+before.FP
	}
	highest := 0.0
	for kind, total := range totals {
		if total > 0 {
			highest = max(highest, slices.Max(weights[kind][:])/total)
		}
	}
	c.Y = axisOver(a.t("Share of the rows"), 0, highest, percent)
	edge := func(bin int) float64 { return c.X.low*(1-float64(bin)/bins) + c.X.high*(float64(bin)/bins) }
	for kind, name := range []string{positive, negative} {
		m := mark{Shape: "area", Series: kind + 1, Name: name, Value: count(totals[kind])}
		for bin, weight := range weights[kind] {
			if weight > 0 {
				m.Path += c.bar(edge(bin), edge(bin+1), weight/totals[kind])
			}
		}
		c.Marks = append(c.Marks, m)
	}
	return c
}

// coverageChart draws the trade that abstaining makes, if the report abstains and predicts by the highest score.
func (a *author) coverageChart(e *scoring.Evaluation, r *report.Report) *chart {
	applied := e.Rule()
	if applied == nil || !applied.Abstains() || applied.Predicts() || e.Evidence.ClassScores == nil {
		return nil
	}
	line := curves.Series{Ranking: e.Evidence.ClassScores.Confidence()}.CoverageLine()
	here := xy(r.Coverage.Float(), r.SelectiveAccuracy.Float())
	c := &chart{
		ID: "coverage", Title: a.t("Accuracy against coverage"),
		X: unitAxis(a.t("Coverage (share of the rows answered)")), Y: axisOver(a.t("Selective accuracy"), curves.AccuracyFloor(line), 1, short),
		Help: a.t("Each point answers only the rows above some confidence. The fewer are answered, the more of those are usually right."),
	}
	c.Marks = []mark{{Shape: "line", Series: 1, Path: c.line(line...)}}
	if isDefined(r.SelectiveAccuracy) {
		c.Marks = append(c.Marks, mark{"dots", 2, c.dots(here), a.t("Least confidence"), a.number(*applied.MinConfidence)})
	}
	return c
}

// scoreSections draws all that there is to draw of one model's scores.
func (a *author) scoreSections(e *scoring.Evaluation, dial *scoring.Dial, r *report.Report) ([]section, error) {
	rankings, err := e.Rankings()
	if err != nil {
		return nil, err
	}
	if dial != nil {
		rankings = []scoring.Ranked{dial.Ranked}
	}
	all, remark := a.classCurves(rankings, r)
	roc, pr := a.rankingCharts(all)
	ranking := section{ID: "curves", Title: a.t("Curves"), Charts: []*chart{roc, pr}, Help: remark}
	scores := section{ID: "probabilities", Title: a.t("Scores")}
	switch {
	case dial != nil:
		histogram := a.histogram(a.t("Score of %s", a.className(dial.Class)), a.className(dial.Class), a.className(dial.Other), all...)
		if !dial.Fixed {
			ranking.Title, ranking.Slider = a.t("Curves and threshold"), a.slider(dial, r, roc, pr, histogram)
		}
		scores.Charts = []*chart{a.calibrationChart(all, false), histogram}
	case e.Evidence.ClassScores != nil:
		top := curveOf(a.t("All rows"), e.Evidence.ClassScores.Confidence())
		histogram := a.histogram(a.t("Highest score of the row"), a.t("It is the true class's"), a.t("It is another class's"), top)
		scores.Charts = []*chart{a.calibrationChart([]curve{top}, true), histogram}
	default:
		scores.Help = remark
		histogram := a.histogram(a.t("Score"), a.t("The label applies"), a.t("It does not"), all...)
		scores.Charts = []*chart{a.calibrationChart(all, false), histogram}
	}
	applied := a.ruleSection(e.Rule(), e.Names())
	applied.Charts = []*chart{a.coverageChart(e, r)}
	return []section{applied, ranking, scores}, nil
}
