package page

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// mostRows is the length at which a table is cut, to keep the page small.
const mostRows = 1000

type table struct {
	Title, Help string
	Head        []cell
	Rows, Foot  [][]cell
	Sortable    bool
	Folded      bool // under its title, until that is clicked
}

type cell struct {
	Text, Detail string
	Key          string // the number that sorts it, if Text does not
	Words        bool   // aligned left
	Examples     string // the id of the rows that it opens
	Span         *span
}

// A span is a small picture of a value in its interval. Places are percentages of the cell's width.
type span struct {
	Low, High, At, Reference string
}

// A column is a heading, and how to fill the cell under it for a T.
type column[T any] struct {
	name string
	cell func(T) cell
}

// tableOf has a row for each item and each footer. It leaves out columns that are empty.
func tableOf[T any](items, footers []T, columns ...column[T]) *table {
	rows := make([][]cell, len(items)+len(footers))
	t := &table{}
	for _, c := range columns {
		var cells []cell
		for _, item := range slices.Concat(items, footers) {
			cells = append(cells, c.cell(item))
		}
		if !slices.ContainsFunc(cells, func(c cell) bool { return c.Text != "" || c.Span != nil }) {
			continue
		}
		t.Head = append(t.Head, cell{Text: c.name, Words: cells[0].Words, Span: cells[0].Span})
		for i, cell := range cells {
			rows[i] = append(rows[i], cell)
		}
	}
	t.Rows, t.Foot = rows[:len(items)], rows[len(items):]
	return t
}

// Long reports whether the table should scroll by itself.
func (t *table) Long() bool { return len(t.Rows) > 30 }

// clip keeps a label that is really a text from swamping the page.
func clip(label string) string { return layout.Shorten(label, 120) }

func words(text string) cell { return cell{Text: clip(text), Words: true} }

func countCell[N int | int64 | float64](n N) cell {
	return cell{Text: count(n), Key: strconv.FormatFloat(float64(n), 'g', -1, 64)}
}

func shareCell(share float64) cell {
	return cell{Text: percent(share), Key: strconv.FormatFloat(share, 'g', 6, 64)}
}

// count writes a number of rows with thousands separators, or a sum of weights
// without the noise of its last digits.
func count[N int | int64 | float64](n N) string {
	if v := float64(n); v != math.Trunc(v) || v >= 1<<53 {
		return strconv.FormatFloat(v, 'g', 10, 64)
	}
	digits, _, _ := strings.Cut(layout.Count(int64(n), ""), " ")
	return digits
}

// percent never rounds to nothing, or to all, what is not.
func percent(share float64) string {
	switch {
	case math.IsNaN(share):
		return "–"
	case share > 0 && share < 0.0005:
		return "<0.1%"
	case share < 1 && share >= 0.9995:
		return ">99.9%"
	}
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}

func levelText(level float64) string { return strconv.FormatFloat(100*level, 'g', 6, 64) + "%" }

func isDefined(v report.Value) bool { return !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0) }

func (a *author) value(v report.Value) string {
	if !v.IsZero() && !isDefined(v) {
		return a.t("undefined")
	}
	return v.Text(a.Digits)
}

func (a *author) number(v float64) string { return a.value(report.ValueOf(v)) }

func (a *author) interval(i report.Interval) string {
	if !isDefined(i.Low) || !isDefined(i.High) {
		return ""
	}
	return a.t("%s to %s", a.value(i.Low), a.value(i.High))
}

// estimate is a value over its interval.
func (a *author) estimate(v report.Value, i report.Interval) cell {
	return cell{Text: a.value(v), Detail: a.interval(i)}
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
