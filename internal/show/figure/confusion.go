package figure

import (
	"cmp"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// WriteConfusion draws a heat map for each model, whose report must have a confusion matrix.
func WriteConfusion(w io.Writer, models []report.Model, o Options) error {
	const gap, mostColumns = 28, 3
	s := newSheet(o)
	var names []string
	for _, m := range models {
		names = append(names, m.Name)
	}
	brief := layout.WithoutSharedFolder(names)
	var plots []*plot.Plot
	var size vg.Point
	for _, m := range models {
		title := "Confusion matrix"
		if len(models) > 1 {
			title = caption(brief.Replace(m.Name), 50)
		}
		p, needed := s.heatPlot(title, s.heatMapOf(m.Report))
		plots, size = append(plots, p), vg.Point{X: max(size.X, needed.X), Y: max(size.Y, needed.Y)}
	}
	tiles := draw.Tiles{Cols: min(len(plots), mostColumns), Rows: (len(plots) + mostColumns - 1) / mostColumns, PadX: gap, PadY: gap}
	return s.write(w, (size.X+gap)*vg.Length(tiles.Cols)-gap, (size.Y+gap)*vg.Length(tiles.Rows)-gap, func(c draw.Canvas) {
		for i, p := range plots {
			p.Draw(tiles.At(c, i%tiles.Cols, i/tiles.Cols))
		}
	})
}

// A heatMap is a plot.Plotter, with the first class at the top left.
type heatMap struct {
	classes []report.Class
	counts  map[[2]string]float64 // by truth and prediction
	style   text.Style
}

// heatMapOf keeps, of too many classes, those in the largest cells off the diagonal.
func (s *sheet) heatMapOf(r *report.Report) heatMap {
	const mostClasses = 30
	h := heatMap{classes: r.Classes, counts: map[[2]string]float64{}, style: text.Style{XAlign: text.XCenter, YAlign: -0.4}} // centres digits
	s.text.set(&h.style, 9)
	rank := map[string]int{} // falls as the cells get smaller
	for _, c := range r.MostConfused() {
		h.counts[[2]string{c.Truth, c.Pred}] = c.Count
		for _, class := range []string{c.Truth, c.Pred} {
			rank[class] = cmp.Or(rank[class], math.MaxInt-len(rank))
		}
	}
	for _, c := range r.Classes {
		h.counts[[2]string{c.Label, c.Label}] = c.TP.Float()
	}
	if len(h.classes) > mostClasses {
		s.notef("of %d classes, the %d most confused are drawn (--labels chooses classes)", len(h.classes), mostClasses)
		h.classes = slices.SortedStableFunc(slices.Values(h.classes), func(a, b report.Class) int { return cmp.Compare(rank[b.Label], rank[a.Label]) })[:mostClasses]
	}
	return h
}

func countText(n float64) string {
	if n == math.Trunc(n) && n < 1e12 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', 5, 64)
}

// heatPlot also returns the size at which the cells hold their numbers.
func (s *sheet) heatPlot(title string, h heatMap) (*plot.Plot, vg.Point) {
	p, n := s.newPlot(title, "Prediction", "Truth"), vg.Length(len(h.classes))
	var columns, rows plot.ConstantTicks
	cell, longest := max(22, 150/n), vg.Length(0)
	for i, c := range h.classes {
		name := caption(c.Label, 40)
		columns, rows = append(columns, plot.Tick{Value: float64(i), Label: name}), append(rows, plot.Tick{Value: float64(-i), Label: name})
		longest = max(longest, p.X.Tick.Label.Width(name))
		for _, pred := range h.classes {
			cell = max(cell, h.style.Width(countText(h.counts[[2]string{c.Label, pred.Label}]))+8)
		}
	}
	size := vg.Point{X: n*cell + longest + 22, Y: n*cell + 52}
	if longest > cell+6 {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, text.XRight, text.YCenter
		size.Y += longest - 10
	} else {
		size = size.Add(vg.Point{X: n, Y: n}.Scale(max(0, longest+4-cell)))
	}
	size.X = max(size.X, p.Title.TextStyle.Width(title))
	p.Add(h)
	p.X.Min, p.X.Max, p.X.Tick.Marker = -0.5, float64(n)-0.5, columns
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(n), 0.5, rows
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding = 0, 0, 0, 3
		axis.Color = color.Transparent
	}
	return p, size
}

// Plot colours a cell by its share of the true class: blue if right, and else orange.
func (h heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	const inset = 0.5
	x, y := p.Transforms(&c)
	for i, truth := range h.classes {
		for j, pred := range h.classes {
			count, style := h.counts[[2]string{truth.Label, pred.Label}], h.style
			var fill color.Color = color.Gray{0xf6}
			if style.Color = (color.Gray{0x99}); count > 0 {
				hue, heat := orange, 0.08+0.92*math.Sqrt(min(count/truth.Support, 1)) // the root keeps rare mistakes visible
				if i == j {
					hue = blue
				}
				tint := func(v uint8) uint8 { return uint8(255 - heat*float64(255-v)) }
				if fill, style.Color = (color.NRGBA{tint(hue.R), tint(hue.G), tint(hue.B), 0xff}), color.Black; heat > 0.75 {
					style.Color = color.White
				}
			}
			box := vg.Rectangle{Min: vg.Point{X: x(float64(j)-0.5) + inset, Y: y(float64(-i)-0.5) + inset}, Max: vg.Point{X: x(float64(j)+0.5) - inset, Y: y(float64(-i)+0.5) - inset}}
			c.SetColor(fill)
			c.Fill(box.Path())
			c.FillText(style, vg.Point{X: x(float64(j)), Y: y(float64(-i))}, countText(count))
		}
	}
}
