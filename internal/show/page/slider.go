package page

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// A slider moves through some thresholds, from the lowest up.
type slider struct {
	Positive, Negative string
	PositiveFlag       string // to follow --threshold
	Stops              []stop
	Start, Best, Last  int
}

// A stop is all that the page shows at one threshold, ready to be put in place.
type stop struct {
	Text    map[string]string `json:"text"`    // by the data-stop attribute of its element
	Cursors map[string]string `json:"cursors"` // paths, by the id of their chart
}

// First is the stop that the page opens at.
func (s *slider) First() map[string]string { return s.Stops[s.Start].Text }

// slider also puts the cursors on the charts.
func (a *author) slider(dial *scoring.Dial, r *report.Report, roc, pr, histogram *chart) *slider {
	s := &slider{Positive: a.className(dial.Class), Negative: a.className(dial.Other)}
	if dial.NeedsPositive {
		s.PositiveFlag = " --positive " + shellWord(dial.Class)
	}
	best, _ := dial.BestFBeta(1)
	points := stopsOf(dial, best.Threshold)
	start := startOf(dial, r, points)
	at, found := slices.BinarySearchFunc(points, start, byThreshold)
	if !found {
		points = slices.Insert(points, at, dial.At(start))
	}
	s.Start, s.Last = at, len(points)-1

	// Sums of weights leave crumbs where nothing should be left.
	weight := func(n float64) string {
		if math.Abs(n) < 1e-13*(dial.Positives()+dial.Negatives()) {
			return "0"
		}
		return count(n)
	}
	for i, p := range points {
		p.ZeroDivision = metrics.AsNaN
		if p.F1() >= points[s.Best].F1() {
			s.Best = i
		}
		s.Stops = append(s.Stops, stop{
			Text: map[string]string{
				"threshold": strconv.FormatFloat(p.Threshold, 'g', -1, 64),
				"tp":        weight(p.TP), "fp": weight(p.FP), "fn": weight(p.FN), "tn": weight(p.TN),
				"precision": a.number(p.Precision()), "recall": a.number(p.Recall()),
				"f1": a.number(p.F1()), "accuracy": a.number(p.Accuracy()),
			},
			Cursors: map[string]string{
				roc.ID:       roc.dots(xy(p.FPR(), p.Recall())),
				pr.ID:        pr.dots(xy(p.Recall(), metrics.Outcomes{TP: p.TP, FP: p.FP, ZeroDivision: metrics.AsOne}.Precision())),
				histogram.ID: histogram.line(xy(p.Threshold, 0), xy(p.Threshold, histogram.Y.high)),
			},
		})
	}
	for _, c := range []*chart{roc, pr, histogram} {
		c.Cursor = s.Stops[s.Start].Cursors[c.ID]
	}
	return s
}

func byThreshold(p metrics.Point, threshold float64) int { return cmp.Compare(p.Threshold, threshold) }

// stopsOf picks every score if there are few. Of many it picks the wanted one,
// the ends, and one whenever a rate or the score has moved noticeably.
func stopsOf(dial *scoring.Dial, wanted float64) []metrics.Point {
	const few, step = 1000, 1.0 / 250
	type candidate struct {
		metrics.Point
		below float64 // the next score down
	}
	var every, some []candidate
	low, high := dial.Range()
	hasMoved := func(from, to metrics.Point) bool {
		return from.Threshold-to.Threshold >= step*high-step*low ||
			to.TP-from.TP >= step*dial.Positives() || to.FP-from.FP >= step*dial.Negatives()
	}
	isPicked := false // the point before
	for p := range dial.Points() {
		if every != nil && len(every) <= few {
			every[len(every)-1].below = p.Threshold
		}
		if len(every) <= few {
			every = append(every, candidate{p, p.Threshold})
		}
		if isPicked {
			some[len(some)-1].below = p.Threshold
		}
		isPicked = some == nil || p.Threshold == wanted || p.Threshold == low || hasMoved(some[len(some)-1].Point, p)
		if isPicked {
			some = append(some, candidate{p, p.Threshold})
		}
	}
	if len(every) <= few {
		some = every
	}
	var points []metrics.Point
	for _, c := range slices.Backward(some) {
		if !dial.Binned {
			c.Threshold = roundest(c.below, c.Threshold)
		}
		points = append(points, c.Point)
	}
	return points
}

// roundest is a number of few digits that is above low, and at most high. Any
// such threshold parts the rows as high does.
func roundest(low, high float64) float64 {
	for digits := range 16 {
		v, err := strconv.ParseFloat(strconv.FormatFloat(low/2+high/2, 'e', digits, 64), 64)
		if err == nil && low < v && v <= high {
			return v
		}
	}
	return high
}

// startOf is the report's threshold, else one that gives its predictions, else the usual one.
func startOf(dial *scoring.Dial, r *report.Report, points []metrics.Point) float64 {
	if isDefined(r.Threshold) {
		return r.Threshold.Float()
	}
	usual := points[len(points)/2].Threshold
	low, high := dial.Range()
	if metrics.AreProbabilities(low, high) {
		usual = 0.5
	} else if low < 0 && high > 0 {
		usual = 0
	}
	i := slices.IndexFunc(r.Classes, func(c report.Class) bool { return c.Label == dial.Class })
	if i >= 0 {
		for _, p := range append([]metrics.Point{dial.At(usual)}, points...) {
			if p.TP == r.Classes[i].TP.Float() && p.FP == r.Classes[i].FP.Float() {
				return p.Threshold
			}
		}
	}
	return usual
}

// shellWord quotes s for a POSIX shell, if it needs that.
func shellWord(s string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.+/:", r)
	}
	if s != "" && !strings.ContainsFunc(s, isSpecial) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
