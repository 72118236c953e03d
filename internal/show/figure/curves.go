package figure

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
)

// WriteCurves draws a curve of the kind for each series. All must be Defined.
func WriteCurves(w io.Writer, kind curves.Kind, all []curves.Series, points curves.Options, o Options) error {
	if err := o.checkZoom(kind); err != nil {
		return err
	}
	o.Zoom = cmp.Or(o.Zoom, 1)
	g := newGraph(o)
	g.options = points
	g.choose(all)
	add := map[curves.Kind]func() error{
		curves.ROC: g.roc, curves.PR: g.pr, curves.DET: g.det,
		curves.Calibration: g.calibration, curves.Thresholds: g.thresholds, curves.Coverage: g.coverage,
	}[kind]
	if err := add(); err != nil {
		return err
	}
	return g.write(w)
}

// choose takes as many series as can be told apart, and names each by what sets it apart.
func (g *graph) choose(all []curves.Series) {
	byModel := slices.ContainsFunc(all, func(s curves.Series) bool { return s.Model != all[0].Model })
	byClass := slices.ContainsFunc(all, func(s curves.Series) bool { return s.Class != all[0].Class })
	most := len(palette) * len(dashes)
	if len(all) > most {
		auc := map[*metrics.Ranking]float64{}
		for _, s := range all {
			auc[s.Ranking] = s.AUC()
		}
		g.Notify.Tell(someCurves.With(len(all), most))
		byAUC := func(a, b curves.Series) int { return cmp.Compare(auc[a.Ranking], auc[b.Ranking]) }
		all = slices.SortedStableFunc(slices.Values(all), byAUC)[:most]
	}
	var models, classes []string
	for _, s := range all {
		if _, isNumber := label.Number(s.Class); isNumber {
			s.Class = g.t("class %s", s.Class)
		}
		models, classes = append(models, s.Model), append(classes, s.Class)
	}
	models, classes = modelCaptions(models), captions(classes, 50)
	switch {
	case !byModel && all[0].Class != "":
		g.names = classes
	case !byClass:
		g.names = models
	default:
		for i := range all {
			g.names = append(g.names, g.t("%s: %s", models[i], classes[i]))
		}
	}
	g.series = slices.Clone(all)
	for i := range g.series {
		g.series[i].Zoom = g.Zoom
	}
}

func (g *graph) roc() error {
	g.title(g.t("ROC curve"), g.t("False positive rate"), g.t("True positive rate"))
	setRange(&g.plot.X, 0, g.Zoom)
	setRange(&g.plot.Y, 1-g.Zoom, 1)
	for i, s := range g.series {
		g.curve(i, "AUC", s.AUC(), s.ROCLine())
	}
	if g.Zoom > 0.5 { // else the diagonal is out of sight
		g.line(g.t("Chance"), guideStyle, xy(0, 0), xy(1, 1))
	}
	return nil
}

func (g *graph) pr() error {
	g.title(g.t("Precision–recall curve"), g.t("Recall"), g.t("Precision"))
	setRange(&g.plot.X, 1-g.Zoom, 1)
	setRange(&g.plot.Y, 1-g.Zoom, 1)
	for i, s := range g.series {
		g.curve(i, "AP", s.AveragePrecision(), s.PRLine())
	}
	first := g.series[0].Prevalence()
	shared := !slices.ContainsFunc(g.series, func(s curves.Series) bool { return math.Abs(s.Prevalence()-first) > 1e-9 })
	for i, s := range g.series {
		guide, even := guideStyle, s.BreakEven()
		guide.Color = styleOf(i, 0).Color
		g.dots("", guide.Color, xy(even, even))
		if !shared {
			g.line("", guide, xy(0, s.Prevalence()), xy(1, s.Prevalence()))
		}
	}
	if shared {
		g.line(g.t("Prevalence (%s)", decimals(first)), guideStyle, xy(0, first), xy(1, first))
	} else {
		g.line(g.t("Prevalence"), guideStyle)
	}
	if len(g.series) == 1 {
		g.dots(g.t("Break-even point (%s)", decimals(g.series[0].BreakEven())), palette[0])
	} else {
		g.dots(g.t("Break-even point"), guideStyle.Color)
	}
	return nil
}

// det has normal deviates on both axes, on which normally distributed scores give a straight line.
func (g *graph) det() error {
	g.title(g.t("DET curve"), g.t("False positive rate (%%)"), g.t("False negative rate (%%)"))
	const far = 6 // stands for the infinite deviates of 0 and 1
	deviate := func(percent float64) float64 {
		return min(max(math.Sqrt2*math.Erfinv(min(max(percent/50-1, -1), 1)), -far), far)
	}
	low, high := 0.1, 60.0
	for i, s := range g.series {
		pen, equal := curves.Pen{Width: 3, Height: 3}, s.EqualErrorRate()
		pen.To(-far, far)
		for p := range s.Points() {
			pen.To(deviate(100*p.FPR()), deviate(100*p.FNR()))
		}
		g.curve(i, "EER", equal, pen.Line())
		if equal < 0.005 {
			low = 0.01
		} else if equal > 0.3 {
			high = 99.5
		}
	}
	g.line(g.t("Equal error rates"), guideStyle, xy(-far, -far), xy(far, far))
	for _, axis := range []*plot.Axis{&g.plot.X, &g.plot.Y} {
		marks := slices.DeleteFunc([]float64{0.01, 0.1, 1, 5, 20, 50, 80, 95, 99}, func(v float64) bool { return v < low || v > high })
		axis.Min, axis.Max, axis.Tick.Marker = deviate(low), deviate(high), ticksAt(deviate, marks...)
	}
	return nil
}

func (g *graph) coverage() error {
	g.title(g.t("Accuracy against coverage"), g.t("Coverage (share of the rows answered)"), g.t("Selective accuracy"))
	lines := make([][]curves.XY, len(g.series))
	for i, s := range g.series {
		lines[i] = s.CoverageLine()
		g.line(g.names[i], styleOf(i, i/len(palette)), lines[i]...)
		g.dots("", styleOf(i, 0).Color, lines[i][max(len(lines[i])-1, 0):]...) // all that there is of one confidence
	}
	setRange(&g.plot.Y, curves.AccuracyFloor(lines...), 1)
	return nil
}

func (g *graph) calibration() error {
	g.title(g.t("Calibration"), g.t("Predicted probability"), g.t("Observed share"))
	for i, s := range g.series {
		const mostDots = 100
		bins, err := s.CalibrationBins(g.options)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Model, err)
		}
		var points []curves.XY
		pen := curves.Pen{Width: 1, Height: 1}
		for _, b := range bins {
			points = append(points, xy(b.Predicted, b.Observed))
			pen.To(b.Predicted, b.Observed)
		}
		brier, _ := s.Brier() // CalibrationBins has refused what this would
		g.curve(i, g.t("Brier score"), brier, pen.Line())
		if len(points) <= mostDots {
			g.dots("", styleOf(i, 0).Color, points...)
		}
	}
	g.line(g.t("Perfect calibration"), guideStyle, xy(0, 0), xy(1, 1))
	return nil
}

// thresholds tells the rates apart by colour, or those of a few series by dashes. Of many it draws only F1.
func (g *graph) thresholds() error {
	g.title(g.t("Precision, recall and F1 by threshold"), g.t("Threshold"), "")
	others := []struct {
		name string
		rate metrics.Rate
	}{{g.t("Precision"), metrics.Outcomes.Precision}, {g.t("Recall"), metrics.Outcomes.Recall}}
	if len(g.series) > len(palette) {
		g.plot.Title.Text, others = g.t("F1 by threshold"), nil
	}
	low, high := math.Inf(1), math.Inf(-1)
	for i, s := range g.series {
		from, to := s.Range()
		low, high = min(low, from), max(high, to)
		best, _ := s.BestFBeta(1)
		name := g.t("F1 of %s (at most %s)", g.names[i], decimals(best.F1()))
		g.line(name, styleOf(i, i/len(palette)), s.RateLine(metrics.Outcomes.F1)...)
		for k, other := range others {
			if len(g.series) == 1 {
				g.line(other.name, styleOf(k+1, k+1), s.RateLine(other.rate)...)
			} else {
				g.line("", styleOf(i, k+1), s.RateLine(other.rate)...)
			}
		}
		if err := g.markChoice(i); err != nil {
			return err
		}
	}
	for k := 0; k < len(others) && len(g.series) > 1; k++ {
		g.line(others[k].name, draw.LineStyle{Color: guideStyle.Color, Width: 1.3, Dashes: dashes[k+1]})
	}
	if metrics.AreProbabilities(low, high) {
		return nil
	}
	if max(-low, high) > 1e100 {
		return hugeScores.Err(low, high)
	}
	room := max(1e-6*math.Abs(high), 1e-100) // ticks need some
	if high-low < room {
		low, high = low-room, high+room
	}
	g.plot.X.Min, g.plot.X.Max, g.plot.X.Tick.Marker = low, high, plot.DefaultTicks{}
	return nil
}

func (g *graph) markChoice(i int) error {
	if g.options.Choose == nil {
		return nil
	}
	chosen, ok := g.options.Choose(g.series[i].Ranking)
	if !ok {
		return noThreshold.Err(g.series[i].Class)
	}
	style := draw.LineStyle{Color: styleOf(i, 0).Color, Width: 0.5}
	_, highest := g.series[i].Range()
	x := min(chosen.Threshold, highest) // it is infinite where nothing should be predicted
	g.line(g.t("Chosen threshold (%s)", fmt.Sprint(chosen.Threshold)), style, xy(x, 0), xy(x, 1))
	return nil
}
