package figure

import (
	"image/color"
	"io"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/score/curves"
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

// newGraph has a grid, and axes from 0 to 1.
func newGraph(o Options) *graph {
	g := &graph{sheet: newSheet(o), legend: plot.NewLegend()}
	g.plot = g.newPlot("", "", "")
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xdd}, color.Gray{0xdd}
	g.plot.Add(grid)
	setRange(&g.plot.X, 0, 1)
	setRange(&g.plot.Y, 0, 1)
	return g
}

// setRange leaves room beyond both ends, which keeps a line along the edge whole.
func setRange(axis *plot.Axis, low, high float64) {
	const steps, room = 5, 0.02
	var ticks []float64
	for i := range steps + 1 {
		ticks = append(ticks, low+(high-low)*float64(i)/steps)
	}
	axis.Min, axis.Max, axis.Padding = low-room*(high-low), high+room*(high-low), 0
	axis.Tick.Marker = ticksAt(func(v float64) float64 { return v }, ticks...)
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
		ticks = append(ticks, plot.Tick{Value: place(v), Label: strconv.FormatFloat(v, 'g', 6, 64)})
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
	g.plot.Add(struct{ plot.Plotter }{p})
	if name != "" {
		g.legend.Add(name, p)
		g.entries = append(g.entries, name)
	}
}

func (g *graph) line(name string, style draw.LineStyle, points ...curves.XY) {
	g.add(name, &plotter.Line{XYs: pointsOf(points), LineStyle: style})
}

func (g *graph) dots(name string, colour color.Color, points ...curves.XY) {
	style := draw.GlyphStyle{Color: colour, Radius: 2.2, Shape: draw.CircleGlyph{}}
	g.add(name, &plotter.Scatter{XYs: pointsOf(points), GlyphStyle: style})
}

// curve draws the line of series i, with a measure in the legend.
func (g *graph) curve(i int, measure string, value float64, points []curves.XY) {
	g.line(g.t("%s (%s %s)", g.names[i], measure, decimals(value)), styleOf(i, i/len(palette)), points...)
}

func decimals(v float64) string { return strconv.FormatFloat(v, 'f', 4, 64) }

func xy(x, y float64) curves.XY { return curves.XY{X: x, Y: y} }
