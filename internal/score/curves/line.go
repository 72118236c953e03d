package curves

import (
	"cmp"
	"math"

	"github.com/assay/assay/metrics"
)

// An XY is a point of a line that is to be drawn.
type XY struct{ X, Y float64 }

// resolution is the width, in pixels, up to which a thinned line stays within a pixel of the whole one.
const resolution = 2000

func (s Series) pen() Pen { return Pen{Width: cmp.Or(s.Zoom, 1), Height: cmp.Or(s.Zoom, 1)} }

// ROCLine is the ROC curve, thinned for drawing.
func (s Series) ROCLine() []XY {
	pen := s.pen()
	pen.To(0, 0)
	for p := range s.Points() {
		pen.To(p.FP/s.Negatives(), p.TP/s.Positives())
	}
	return pen.Line()
}

// PRLine is the PR curve, thinned for drawing. It runs in steps, so that the
// area under it is average precision.
func (s Series) PRLine() []XY {
	pen, before := s.pen(), 0.0
	for p := range s.Points() {
		recall, precision := p.TP/s.Positives(), p.TP/(p.TP+p.FP)
		pen.To(before, precision)
		pen.To(recall, precision)
		before = recall
	}
	return pen.Line()
}

// CoverageLine is selective accuracy against coverage, thinned for drawing.
func (s Series) CoverageLine() []XY {
	pen := s.pen()
	for p := range s.Points() {
		pen.To(s.coverageAt(p), p.Precision())
	}
	return pen.Line()
}

// RateLine is a rate against the threshold, from the highest score down, thinned for drawing.
func (s Series) RateLine(rate metrics.Rate) []XY {
	low, high := s.Range()
	pen, above := Pen{Width: high - low, Height: 1}, high
	for p := range s.Points() {
		value := rate(p.Outcomes)
		pen.To(above, value)
		pen.To(p.Threshold, value)
		above = p.Threshold
	}
	return pen.Line()
}

// Prevalence is the share of positive rows: the precision of a guess.
func (s Series) Prevalence() float64 { return s.Positives() / (s.Positives() + s.Negatives()) }

// A Pen thins a line whose X only rises or only falls. Its memory does not grow with the points.
type Pen struct {
	Width, Height float64 // of the picture, in the line's units

	line            []XY
	start           float64 // the X at which the present column of the picture began
	low, high, last XY      // within that column
}

// To continues the line.
func (p *Pen) To(x, y float64) {
	point := XY{x, y}
	switch {
	case p.line == nil || math.Abs(x-p.start) > p.Width/(2*resolution):
		p.closeColumn()
		p.line, p.start, p.low, p.high = append(p.line, point), x, point, point
	case y < p.low.Y:
		p.low = point
	case y > p.high.Y:
		p.high = point
	}
	p.last = point
}

func (p *Pen) closeColumn() {
	if p.line == nil {
		return
	}
	first, second := p.low, p.high
	if math.Abs(second.X-p.start) < math.Abs(first.X-p.start) {
		first, second = second, first
	}
	p.line = append(p.line, first, second, p.last)
}

// Line ends the line, and returns the points that matter to its shape.
func (p *Pen) Line() []XY {
	if p.closeColumn(); p.line == nil {
		return nil
	}
	return p.simplify([]XY{p.line[0]}, p.line)
}

// simplify appends what Douglas and Peucker's method keeps of line, apart from its first point.
func (p *Pen) simplify(kept, line []XY) []XY {
	end := len(line) - 1
	farthest, most := 0, 1.0/(2*resolution)
	for i := 1; i < end; i++ {
		if d := p.distance(line[i], line[0], line[end]); d > most {
			farthest, most = i, d
		}
	}
	if farthest == 0 {
		return append(kept, line[end])
	}
	return p.simplify(p.simplify(kept, line[:farthest+1]), line[farthest:])
}

// distance is that from a point to the segment between a and b, as a share of the picture.
func (p *Pen) distance(point, a, b XY) float64 {
	x, y, dx, dy := (point.X-a.X)/p.Width, (point.Y-a.Y)/p.Height, (b.X-a.X)/p.Width, (b.Y-a.Y)/p.Height
	along := 0.0
	if length := dx*dx + dy*dy; length > 0 {
		along = min(max((x*dx+y*dy)/length, 0), 1)
	}
	x, y = x-along*dx, y-along*dy
	return math.Sqrt(x*x + y*y)
}
