package page

import (
	"math"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/work/prose"
	"github.com/assay/assay/report"
)

// count writes a number of rows with thousands separators, or a sum of weights
// without the noise of its last digits.
func count[N int | int64 | float64](n N) string {
	v := float64(n)
	text := strconv.FormatFloat(v, 'g', 10, 64)
	switch {
	case v == math.Trunc(v) && math.Abs(v) < 1<<53:
		return prose.Count(int64(n), "")
	case math.Abs(v) >= 1000 && math.Abs(v) < 1e9:
		whole, fraction, _ := strings.Cut(text, ".")
		rounded, _ := strconv.ParseInt(whole, 10, 64)
		return strings.TrimSuffix(prose.Count(rounded, "")+"."+fraction, ".")
	}
	return text
}

// plainCount saves the room of the separators.
func plainCount(n float64) string { return strings.ReplaceAll(count(n), ",", "") }

func percent(share float64) string {
	if math.IsNaN(share) {
		return "–"
	}
	return percentage(share) + "%"
}

// percentage never rounds to nothing, or to all, what is not.
func percentage(share float64) string {
	switch {
	case share > 0 && share < 0.0005:
		return "<0.1"
	case share < 1 && share >= 0.9995:
		return ">99.9"
	}
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0")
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

func (a *author) signed(v report.Value) string {
	if v.Float() > 0 {
		return "+" + a.value(v)
	}
	return a.value(v)
}

func (a *author) pValue(p report.Value) cell {
	switch {
	case !isDefined(p):
		return cell{Text: a.value(p)}
	case p.Float() < 0.0001:
		return cell{Text: "<0.0001", Key: short(p.Float())}
	}
	return cell{Text: p.Text(4)}
}

func (a *author) rows(n string) string {
	if n == "1" {
		return a.t("1 row")
	}
	return a.t("%s rows", n)
}

func (a *author) classes(n int) string {
	if n == 1 {
		return a.t("1 class")
	}
	return a.t("%s classes", count(n))
}

// cut remarks on a list that is not shown whole.
func (a *author) cut(shown, all int) string {
	if shown == all {
		return ""
	}
	return a.t("This page has the first %s of %s. The result's JSON has them all.", count(shown), count(all))
}
