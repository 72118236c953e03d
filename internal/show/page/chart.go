package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/show/layout"
)

// side is the width and height of every chart in SVG's units. CSS gives it its shape.
const side = 10000

type chart struct {
	ID, Title, Help string
	X, Y            axis
	Marks           []mark
	Corner          string    // that it can zoom in on: left or right, at the top
	Zooms           []float64 // those at which there is something to see
	Cursor          string    // the path that the slider moves
}

type axis struct {
	scale
	Name   string
	Ticks  []tick
	Zoomed [len(zooms)][]tick
}

type tick struct {
	at          float64
	Place, Text string
}

// A mark is one path. It is in the legend if it has a name.
type mark struct {
	Shape       string // line, dots, area or guide
	Series      int    // chooses the colour, from 1; 0 is neutral
	Path        string
	Name, Value string
}

// mostSeries is the number of lines that the style sheet can tell apart.
const mostSeries = 10

// LongNames reports whether each entry of the legend needs a line of its own.
func (c *chart) LongNames() bool {
	return slices.ContainsFunc(c.Marks, func(m mark) bool { return layout.Width(m.Name+m.Value) > 21 })
}

func (x *axis) tick(at float64, text string) {
	x.Ticks = append(x.Ticks, tick{at, x.percent(at), text})
}

// axisOver has round ends that hold low and high, and about five ticks.
func axisOver(name string, low, high float64, text func(float64) string) axis {
	const mostSteps = 5
	if high <= low {
		low, high = low-max(1, math.Abs(low)/2), high+max(1, math.Abs(high)/2)
	}
	least := high/mostSteps - low/mostSteps
	power := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= least*(1-1e-9) {
			step = factor * power
		}
	}
	first, last := math.Floor(low/step), math.Ceil(high/step)
	x := axis{Name: name, scale: scale{first * step, last * step}}
	if !(last-first <= 2*mostSteps) || math.IsInf(x.low, 0) || math.IsInf(x.high, 0) { // at the ends of float64
		x.scale = scale{low, high}
		x.tick(low, text(low))
		x.tick(high, text(high))
		return x
	}
	for i := range int(last-first) + 1 {
		at := (first + float64(i)) * step
		x.tick(at, text(at))
	}
	return x
}

func short(v float64) string { return strconv.FormatFloat(v, 'g', 10, 64) }

// zooms are the factors by which the style sheet can enlarge a corner.
var zooms = [...]float64{4, 20}

// zoomsFor are the zooms at which the corner of a chart holds a point of one of the lines.
func zoomsFor(corner curves.XY, lines [][]curves.XY) []float64 {
	nearest := math.Inf(1)
	for _, p := range slices.Concat(lines...) {
		nearest = min(nearest, max(math.Abs(p.X-corner.X), math.Abs(p.Y-corner.Y)))
	}
	return slices.DeleteFunc(slices.Clone(zooms[:]), func(factor float64) bool { return nearest >= 1/factor })
}

func unitAxis(name string) axis { return axisOver(name, 0, 1, short) }

// cornerAxis runs from 0 to 1, and can zoom in on one of those ends.
func cornerAxis(name string, end float64) axis {
	x := unitAxis(name)
	for i, factor := range zooms {
		for _, t := range x.Ticks {
			x.Zoomed[i] = append(x.Zoomed[i], tick{Place: t.Place, Text: short(end + (t.at-end)/factor)})
		}
	}
	return x
}

func (c *chart) point(p curves.XY) string {
	return fmt.Sprintf("%.0f %.0f", side*c.X.place(p.X), side*(1-c.Y.place(p.Y)))
}

func (c *chart) line(points ...curves.XY) string {
	parts := make([]string, len(points))
	for i, p := range points {
		parts[i] = c.point(p)
	}
	return "M" + strings.Join(parts, " ")
}

// dots are lines of no length, which their round ends make visible.
func (c *chart) dots(points ...curves.XY) string {
	var b strings.Builder
	for _, p := range points {
		b.WriteString("M" + c.point(p) + "h0")
	}
	return b.String()
}

// bar is a closed path from the X axis up to height.
func (c *chart) bar(from, to, height float64) string {
	return c.line(xy(from, 0), xy(from, height), xy(to, height), xy(to, 0)) + "z"
}

func xy(x, y float64) curves.XY { return curves.XY{X: x, Y: y} }

// Grid is a line at each tick.
func (c *chart) Grid() string {
	var b strings.Builder
	for _, t := range c.X.Ticks {
		b.WriteString(c.line(xy(t.at, c.Y.low), xy(t.at, c.Y.high)))
	}
	for _, t := range c.Y.Ticks {
		b.WriteString(c.line(xy(c.X.low, t.at), xy(c.X.high, t.at)))
	}
	return b.String()
}
