package figure

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
)

var (
	dashes     = [][]vg.Length{nil, {5, 2.5}, {1.5, 1.5}, {6, 2, 1.5, 2}}
	guideStyle = draw.LineStyle{Color: color.Gray{0x70}, Width: 0.6, Dashes: []vg.Length{1.5, 2}}
)

func styleOf(colour, dash int) draw.LineStyle {
	return draw.LineStyle{Color: palette[colour%len(palette)], Width: 1.3, Dashes: dashes[dash]}
}

// A graph is a plot of series, over its legend.
type graph struct {
	*sheet
	plot    *plot.Plot
	legend  plot.Legend
	entries []string
	series  []curves.Series
	names   []string
	options curves.Options
}

// WriteCurves draws a curve of the kind for each series. All must be Defined.
func WriteCurves(w io.Writer, kind curves.Kind, all []curves.Series, points curves.Options, o Options) error {
	g := &graph{sheet: newSheet(o), legend: plot.NewLegend(), options: points}
	g.choose(all)
	g.plot = g.newPlot("", "", "")
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xdd}, color.Gray{0xdd}
	g.plot.Add(grid)
	for _, axis := range []*plot.Axis{&g.plot.X, &g.plot.Y} {
		// The room beyond 0 and 1 keeps a line along the edge whole.
		axis.Min, axis.Max, axis.Padding, axis.Tick.Marker = -0.02, 1.02, 0, ticksAt(func(v float64) float64 { return v }, 0, 0.2, 0.4, 0.6, 0.8, 1)
	}
	add := map[curves.Kind]func() error{
		curves.ROC: g.roc, curves.PR: g.pr, curves.DET: g.det, curves.Calibration: g.calibration, curves.Thresholds: g.thresholds,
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
	if most := len(palette) * len(dashes); len(all) > most {
		auc := map[*metrics.Ranking]float64{}
		for _, s := range all {
			auc[s.Ranking] = s.AUC()
		}
		g.notef("of %d curves, the %d with the lowest AUC are drawn (--labels chooses classes)", len(all), most)
		all = slices.SortedStableFunc(slices.Values(all), func(a, b curves.Series) int { return cmp.Compare(auc[a.Ranking], auc[b.Ranking]) })[:most]
	}
	var models []string
	for _, s := range all {
		models = append(models, s.Model)
	}
	brief := layout.WithoutSharedFolder(models)
	for _, s := range all {
		var parts []string
		if byModel {
			parts = append(parts, caption(brief.Replace(s.Model), 50))
		}
		if _, isNumber := label.Number(s.Class); isNumber {
			s.Class = "class " + s.Class
		}
		if byClass || !byModel {
			parts = append(parts, caption(s.Class, 50))
		}
		g.names = append(g.names, strings.Join(parts, ": "))
	}
	g.series = all
}

func (g *graph) write(w io.Writer) error {
	const side, indent = 300, 36
	g.text.set(&g.legend.TextStyle, 9)
	g.legend.Left, g.legend.Top, g.legend.XOffs, g.legend.Padding = true, true, indent, 3.5
	width, below := vg.Length(side+20), vg.Length(8+11*len(g.entries))
	for _, entry := range g.entries {
		width = max(width, indent+g.legend.ThumbnailWidth+g.legend.TextStyle.Width(" "+entry))
	}
	return g.sheet.write(w, width, side+below, func(c draw.Canvas) {
		g.plot.Draw(draw.Crop(c, 0, 0, below, 0))
		g.legend.Draw(draw.Crop(c, 0, 0, 0, -side-8))
	})
}

func ticksAt(place func(float64) float64, values ...float64) (ticks plot.ConstantTicks) {
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: place(v), Label: strconv.FormatFloat(v, 'g', -1, 64)})
	}
	return ticks
}

func (g *graph) title(title, x, y string) {
	g.plot.Title.Text, g.plot.X.Label.Text, g.plot.Y.Label.Text = title, x, y
}

func pointsOf(line []curves.XY) plotter.XYs {
	points := make(plotter.XYs, len(line))
	for i, p := range line {
		points[i] = plotter.XY(p)
	}
	return points
}

// add draws something without changing the axes, and lists it if it has a name.
func (g *graph) add(name string, p interface {
	plot.Plotter
	plot.Thumbnailer
}) {
	if g.plot.Add(struct{ plot.Plotter }{p}); name != "" {
		g.legend.Add(name, p)
		g.entries = append(g.entries, name)
	}
}

func (g *graph) line(name string, style draw.LineStyle, points ...curves.XY) {
	g.add(name, &plotter.Line{XYs: pointsOf(points), LineStyle: style})
}

func (g *graph) dots(name string, colour color.Color, points ...curves.XY) {
	g.add(name, &plotter.Scatter{XYs: pointsOf(points), GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 2.2, Shape: draw.CircleGlyph{}}})
}

// curve draws the line of series i, with a measure in the legend.
func (g *graph) curve(i int, measure string, value float64, points []curves.XY) {
	g.line(fmt.Sprintf("%s (%s %.4f)", g.names[i], measure, value), styleOf(i, i/len(palette)), points...)
}

func xy(x, y float64) curves.XY { return curves.XY{X: x, Y: y} }

func (g *graph) roc() error {
	g.title("ROC curve", "False positive rate", "True positive rate")
	for i, s := range g.series {
		g.curve(i, "AUC", s.AUC(), s.ROCLine())
	}
	g.line("Chance", guideStyle, xy(0, 0), xy(1, 1))
	return nil
}

func (g *graph) pr() error {
	g.title("Precision–recall curve", "Recall", "Precision")
	for i, s := range g.series {
		g.curve(i, "AP", s.AveragePrecision(), s.PRLine())
	}
	first := g.series[0].Prevalence()
	shared := !slices.ContainsFunc(g.series, func(s curves.Series) bool { return math.Abs(s.Prevalence()-first) > 1e-9 })
	for i, s := range g.series {
		guide, even := guideStyle, s.BreakEven()
		guide.Color = styleOf(i, 0).Color
		if g.dots("", guide.Color, xy(even, even)); !shared {
			g.line("", guide, xy(0, s.Prevalence()), xy(1, s.Prevalence()))
		}
	}
	if shared {
		g.line(fmt.Sprintf("Prevalence (%.4f)", first), guideStyle, xy(0, first), xy(1, first))
	} else {
		g.line("Prevalence", guideStyle)
	}
	if len(g.series) == 1 {
		g.dots(fmt.Sprintf("Break-even point (%.4f)", g.series[0].BreakEven()), palette[0])
	} else {
		g.dots("Break-even point", guideStyle.Color)
	}
	return nil
}

// det has normal deviates on both axes, on which normally distributed scores give a straight line.
func (g *graph) det() error {
	g.title("DET curve", "False positive rate (%)", "False negative rate (%)")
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
	g.line("Equal error rates", guideStyle, xy(-far, -far), xy(far, far))
	for _, axis := range []*plot.Axis{&g.plot.X, &g.plot.Y} {
		marks := slices.DeleteFunc([]float64{0.01, 0.1, 1, 5, 20, 50, 80, 95, 99}, func(v float64) bool { return v < low || v > high })
		axis.Min, axis.Max, axis.Tick.Marker = deviate(low), deviate(high), ticksAt(deviate, marks...)
	}
	return nil
}

func (g *graph) calibration() error {
	g.title("Calibration", "Predicted probability", "Observed share")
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
		if g.curve(i, "Brier score", brier, pen.Line()); len(points) <= mostDots {
			g.dots("", styleOf(i, 0).Color, points...)
		}
	}
	g.line("Perfect calibration", guideStyle, xy(0, 0), xy(1, 1))
	return nil
}

// thresholds tells the rates apart by colour, or those of a few series by dashes. Of many it draws only F1.
func (g *graph) thresholds() error {
	g.title("Precision, recall and F1 by threshold", "Threshold", "")
	others := []struct {
		name string
		rate metrics.Rate
	}{{"Precision", metrics.Outcomes.Precision}, {"Recall", metrics.Outcomes.Recall}}
	if len(g.series) > len(palette) {
		g.plot.Title.Text, others = "F1 by threshold", nil
	}
	low, high := math.Inf(1), math.Inf(-1)
	for i, s := range g.series {
		from, to := s.Range()
		low, high = min(low, from), max(high, to)
		best, _ := s.BestFBeta(1)
		g.line(fmt.Sprintf("F1 of %s (at most %.4f)", g.names[i], best.F1()), styleOf(i, i/len(palette)), s.RateLine(metrics.Outcomes.F1)...)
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
		return fmt.Errorf("scores from %g to %g are too large for an axis", low, high)
	}
	if room := max(1e-6*math.Abs(high), 1e-100); high-low < room { // ticks need some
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
		return fmt.Errorf("no threshold for %s meets that condition", g.series[i].Class)
	}
	style := draw.LineStyle{Color: styleOf(i, 0).Color, Width: 0.5}
	_, highest := g.series[i].Range()
	x := min(chosen.Threshold, highest) // it is infinite where nothing should be predicted
	g.line(fmt.Sprintf("Chosen threshold (%v)", chosen.Threshold), style, xy(x, 0), xy(x, 1))
	return nil
}
