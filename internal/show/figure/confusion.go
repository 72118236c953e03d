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

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// WriteConfusion draws a heat map for each model, whose report must have a confusion matrix.
func WriteConfusion(w io.Writer, models []report.Model, o Options) error {
	const gap, mostColumns = 28, 3
	if err := o.checkZoom(curves.Confusion); err != nil {
		return err
	}
	s, titles := newSheet(o), make([]string, len(models))
	for i, m := range models {
		titles[i] = m.Name
	}
	titles = modelCaptions(titles)
	if len(models) == 1 {
		titles[0] = s.t("Confusion matrix")
	}
	var plots []*plot.Plot
	var size vg.Point
	for i, m := range models {
		p, needed := s.heatPlot(titles[i], s.heatMapOf(m.Report))
		plots, size = append(plots, p), vg.Point{X: max(size.X, needed.X), Y: max(size.Y, needed.Y)}
	}
	tiles := draw.Tiles{Cols: min(len(plots), mostColumns), Rows: (len(plots)-1)/mostColumns + 1, PadX: gap, PadY: gap}
	return s.write(w, (size.X+gap)*vg.Length(tiles.Cols)-gap, (size.Y+gap)*vg.Length(tiles.Rows)-gap, func(c draw.Canvas) {
		for i, p := range plots {
			p.Draw(tiles.At(c, i%tiles.Cols, i/tiles.Cols))
		}
	})
}

// A heatMap is a plot.Plotter, with the first class at the top left. Each row
// adds up to its class's support, by columns after those of the classes if need be.
type heatMap struct {
	rows, columns []string
	counts        [][]float64
	style         text.Style
}

func (s *sheet) heatMapOf(r *report.Report) heatMap {
	const mostClasses = 30
	h := heatMap{style: text.Style{XAlign: text.XCenter, YAlign: -0.4}} // centres digits
	s.text.set(&h.style, 9)
	classes, mistakes := r.Classes, r.MostConfused()
	if len(classes) > mostClasses {
		s.Notify.Tell(someClasses.With(len(classes), mostClasses))
		classes = mostConfused(classes, mistakes, mostClasses)
	}
	place := map[string]int{}
	others, unanswered := make([]float64, len(classes)), make([]float64, len(classes))
	for i, c := range classes {
		h.rows, h.counts = append(h.rows, c.Label), append(h.counts, make([]float64, len(classes)))
		place[c.Label], h.counts[i][i], others[i], unanswered[i] = i, c.TP.Float(), c.Unlisted, c.Unanswered
	}
	for _, cell := range mistakes {
		i, hasRow := place[cell.Truth]
		j, hasColumn := place[cell.Pred]
		if hasRow && hasColumn {
			h.counts[i][j] = cell.Count
		} else if hasRow {
			others[i] += cell.Count
		}
	}
	h.rows = captions(h.rows, 40)
	h.columns = slices.Clone(h.rows)
	h.addColumn(s.t("(other)"), others)
	h.addColumn(s.t("(no answer)"), unanswered)
	return h
}

// addColumn leaves out a column of zeros.
func (h *heatMap) addColumn(name string, counts []float64) {
	if slices.Max(counts) == 0 {
		return
	}
	h.columns = append(h.columns, name)
	for i, count := range counts {
		h.counts[i] = append(h.counts[i], count)
	}
}

// mostConfused returns the n classes that come first in the mistakes, which are sorted.
func mostConfused(classes []report.Class, mistakes []report.Cell, n int) []report.Class {
	rank := map[string]int{} // falls as the cells get smaller
	for i := 0; i < len(mistakes) && len(rank) < n; i++ {
		for _, class := range []string{mistakes[i].Truth, mistakes[i].Pred} {
			rank[class] = cmp.Or(rank[class], math.MaxInt-len(rank))
		}
	}
	var ranked, others []report.Class
	for _, c := range classes {
		if rank[c.Label] > 0 {
			ranked = append(ranked, c)
		} else if len(others) < n {
			others = append(others, c)
		}
	}
	slices.SortStableFunc(ranked, func(a, b report.Class) int { return cmp.Compare(rank[b.Label], rank[a.Label]) })
	return append(ranked, others...)[:n]
}

func countText(n float64) string {
	if n == math.Trunc(n) && n < 1e12 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', 5, 64)
}

// nameTicks puts the names a step apart, and returns the width of the longest.
func nameTicks(axis *plot.Axis, names []string, step float64) (longest vg.Length) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: step * float64(i), Label: name})
		longest = max(longest, axis.Tick.Label.Width(name))
	}
	end := step * float64(len(names)-1)
	axis.Min, axis.Max, axis.Tick.Marker = min(0, end)-0.5, max(0, end)+0.5, ticks
	axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding, axis.Color = 0, 0, 0, 3, color.Transparent
	return longest
}

// heatPlot also returns the size at which the cells hold their numbers.
func (s *sheet) heatPlot(title string, h heatMap) (*plot.Plot, vg.Point) {
	p := s.newPlot(title, s.t("Prediction"), s.t("Truth"))
	p.Add(h)
	heading, rowName := nameTicks(&p.X, h.columns, 1), nameTicks(&p.Y, h.rows, -1)
	cells := vg.Point{X: vg.Length(len(h.columns)), Y: vg.Length(len(h.rows))}
	side := max(22, 150/cells.X)
	for _, count := range slices.Concat(h.counts...) {
		side = max(side, h.style.Width(countText(count))+8)
	}
	size := vg.Point{X: rowName + 22, Y: 52}
	if heading > side+6 {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, text.XRight, text.YCenter
		size.Y += heading - 10
	} else {
		side = max(side, heading+4)
	}
	size = size.Add(cells.Scale(side))
	size.X = max(size.X, p.Title.TextStyle.Width(title))
	return p, size
}

// Plot colours a cell by its count: blue if right, and else orange.
func (h heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	const reach = 0.49 // of a cell from its centre, which leaves a gap
	x, y := p.Transforms(&c)
	at := func(row, column float64) vg.Point { return vg.Point{X: x(column), Y: y(-row)} }
	heat := layout.Heat(slices.Concat(h.counts...))
	for i, counts := range h.counts {
		for j, count := range counts {
			row, column, style := float64(i), float64(j), h.style
			style.Color = color.Gray{0x70}
			if count > 0 {
				hue := wrongHue
				if i == j {
					hue = rightHue
				}
				c.SetColor(tint(hue, heat(count)))
				c.Fill(vg.Rectangle{Min: at(row+reach, column-reach), Max: at(row-reach, column+reach)}.Path())
				style.Color = color.Black
			}
			c.FillText(style, at(row, column), countText(count))
		}
	}
}

// The hues of the pages' heat maps, on which black text is readable.
var rightHue, wrongHue = color.NRGBA{64, 156, 216, 0xff}, color.NRGBA{240, 130, 50, 0xff}

func tint(hue color.NRGBA, strength float64) color.Color {
	mix := func(v uint8) uint8 { return uint8(255 - strength*float64(255-v)) }
	return color.NRGBA{mix(hue.R), mix(hue.G), mix(hue.B), 0xff}
}
