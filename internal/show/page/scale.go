package page

import (
	"math"
	"strconv"

	"github.com/assay/assay/report"
)

// A span is a small picture of a value in its interval. Places are percentages of the cell's width.
type span struct {
	Low, High, At, Reference string
}

// A scale places the numbers from low to high between 0 and 1.
type scale struct{ low, high float64 }

// scaleOver holds all those of the values that are numbers.
func scaleOver(values ...float64) scale {
	s := scale{math.Inf(1), math.Inf(-1)}
	for _, v := range values {
		if !math.IsNaN(v) {
			s = scale{min(s.low, v), max(s.high, v)}
		}
	}
	return s
}

func (s scale) place(v float64) float64 {
	if s.high <= s.low {
		return 0.5
	}
	return min(max((v/2-s.low/2)/(s.high/2-s.low/2), 0), 1) // halves cannot overflow
}

func (s scale) percent(v float64) string {
	if math.IsNaN(v) {
		return ""
	}
	return strconv.FormatFloat(100*s.place(v), 'f', 1, 64) + "%"
}

// span draws a value and its interval beside a line at the reference.
func (s scale) span(v report.Value, i report.Interval, reference float64) cell {
	if !isDefined(v) {
		return cell{}
	}
	return cell{Span: &span{s.percent(i.Low.Float()), s.percent(i.High.Float()), s.percent(v.Float()), s.percent(reference)}}
}

// bar draws a value as a length from the scale's low end.
func (s scale) bar(v float64) cell { return cell{Span: &span{High: s.percent(v)}} }
