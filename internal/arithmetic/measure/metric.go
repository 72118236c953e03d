package measure

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

var (
	unknownMetric = notice.Define(notice.Misuse, "metric_unknown",
		"{path:q} is not a metric that can be chosen. Write it as in {--require}: accuracy, macro.f1, micro.recall, "+
			"classes.CLASS.f1, balanced_accuracy, mcc, kappa, auc, average_precision, log_loss, brier",
		"{path:q} 不是可选的指标。请按 {--require} 的写法：accuracy、macro.f1、micro.recall、"+
			"classes.CLASS.f1、balanced_accuracy、mcc、kappa、auc、average_precision、log_loss、brier")
	noSingleRate = notice.Define(notice.Misuse, "metric_needs_class",
		"there is no single {rate} here. Choose macro.{rate}, micro.{rate}, weighted.{rate} or classes.CLASS.{rate}, "+
			"or name one of two classes with {--positive}",
		"这里没有单一的 {rate}。请选择 macro.{rate}、micro.{rate}、weighted.{rate} 或 classes.CLASS.{rate}，或用 {--positive} 指定两类之一")
	unknownClass = notice.Define(notice.Misuse, "metric_unknown_class",
		"{path}: {class} is not one of the classes: {classes}", "{path}：{class} 不在这些类别之中：{classes}")
	needsSets = notice.Define(notice.Misuse, "metric_needs_sets",
		"{path} is for multi-label rows", "{path} 只适用于多标签的行")
	needsOneLabel = notice.Define(notice.Misuse, "metric_needs_one_label",
		"{path} is not for multi-label rows", "{path} 不适用于多标签的行")
)

// A Metric is a number in a report.
type Metric struct {
	Path string
	// Class is the class that it is of, if it is of one.
	Class string

	kind  kind
	rate  int
	class int // Class, as a place among those of a sample
}

type kind int

const (
	macro kind = iota
	micro
	weighted
	samples
	ofClass
	accuracy
	balancedAccuracy
	mcc
	kappa
	hammingLoss
	coverage
	selectiveAccuracy

	auc // and the rest are of scores
	averagePrecision
	logLoss
	brier
	top2
	top5
)

var (
	rateNames = []string{"precision", "recall", "f1", "specificity"}
	averages  = []string{"macro", "micro", "weighted", "samples"}
	plain     = map[string]kind{
		"accuracy": accuracy, "balanced_accuracy": balancedAccuracy, "mcc": mcc, "kappa": kappa, "hamming_loss": hammingLoss,
		"coverage": coverage, "selective_accuracy": selectiveAccuracy, "auc": auc, "average_precision": averagePrecision,
		"log_loss": logLoss, "brier": brier, "top2_accuracy": top2, "top5_accuracy": top5,
	}
)

// Parse reads a path such as macro.f1. A bare rate, such as f1, has no Class until Of gives it one.
func Parse(path string) (Metric, error) {
	if path == "macro_f1" { // as a comparison spells it
		path = "macro.f1"
	}
	m := Metric{Path: path, class: None}
	dot := strings.LastIndexByte(path, '.')
	owner, last := path[:max(dot, 0)], path[dot+1:]
	k, isPlain := plain[last]
	class, isOfClass := strings.CutPrefix(owner, "classes.")
	m.rate = slices.Index(rateNames, last)
	switch average := slices.Index(averages, owner); {
	case isPlain && dot < 0:
		m.kind = k
	case isPlain && isOfClass && (k == auc || k == averagePrecision):
		m.kind, m.Class = k, class
	case m.rate >= 0 && isOfClass:
		m.kind, m.Class = ofClass, class
	case m.rate >= 0 && dot < 0:
		m.kind = ofClass
	case m.rate >= 0 && m.rate != specificity && average >= 0:
		m.kind = kind(average)
	default:
		return Metric{}, unknownMetric.Err(path)
	}
	return m, nil
}

// Must is Parse for paths that are written in the code.
func Must(path string) Metric {
	m, err := Parse(path)
	if err != nil {
		panic(err)
	}
	return m
}

// Of checks the metric against a task, and gives a bare rate the positive class, which may be empty.
func (m Metric) Of(classes []string, positive string, multilabel bool) (Metric, error) {
	needsSet := m.kind == samples || m.kind == hammingLoss
	needsOne := m.kind >= balancedAccuracy && !needsSet && m.kind != auc && m.kind != averagePrecision
	switch {
	case needsSet && !multilabel:
		return m, needsSets.Err(m.Path)
	case needsOne && multilabel:
		return m, needsOneLabel.Err(m.Path)
	case m.Class != "":
		class := label.Canonical(m.Class)
		if slices.Contains(classes, m.Class) {
			class = m.Class
		}
		if !slices.Contains(classes, class) {
			return m, unknownClass.Err(m.Path, m.Class, classes)
		}
		m.Class = class
	case m.kind == ofClass && positive == "":
		return m, noSingleRate.Err(m.Path)
	case m.kind == ofClass:
		m.Class = positive
	}
	return m.Among(classes), nil
}

// Among readies the metric for a table of these classes.
func (m Metric) Among(classes []string) Metric {
	m.class = slices.Index(classes, m.Class)
	return m
}

// IsOfScores reports whether the metric is one of scores, and not of predictions.
func (m Metric) IsOfScores() bool { return m.kind >= auc }

// NeedsProbabilities reports whether other scores have no such metric.
func (m Metric) NeedsProbabilities() bool { return m.kind == logLoss || m.kind == brier }

// Top is the k of top-k accuracy, and 0 for any other metric.
func (m Metric) Top() int {
	switch m.kind {
	case top2:
		return 2
	case top5:
		return 5
	}
	return 0
}

// IsOfWholeRows reports whether the metric depends on [Table.AddShape].
func (m Metric) IsOfWholeRows() bool { return m.kind == samples || m.kind == accuracy }

// IsOfAnswering reports whether the metric is about abstaining.
func (m Metric) IsOfAnswering() bool { return m.kind == coverage || m.kind == selectiveAccuracy }

// IsOneSided reports whether the metric counts only one kind of error, so that always or never predicting a class wins it.
func (m Metric) IsOneSided(multilabel bool) bool {
	return m.rate != f1 && (m.kind == ofClass || multilabel && m.kind <= samples)
}

// Sign is 1 if more is better, and −1 for a loss.
func (m Metric) Sign() float64 {
	if m.kind == hammingLoss || m.NeedsProbabilities() {
		return -1
	}
	return 1
}

// Value is the metric of the table, with the changes so far. It is NaN for a metric of scores.
func (t *Table) Value(m Metric) float64 {
	sums := t.current()
	return t.value(m, &sums)
}

func (t *Table) value(m Metric, sums *classSums) float64 {
	rows := &t.rows
	agreement := float64(rows.right*rows.total) - sums.chance
	square := float64(rows.total * rows.total)
	switch m.kind {
	case macro:
		return sums.macro[m.rate].value()
	case micro:
		return t.rate(sums.pooled, m.rate)
	case weighted:
		return sums.weighted[m.rate].value()
	case samples:
		return rows.samples[m.rate].value()
	case ofClass:
		if m.class == None {
			return t.rate(tally{}, m.rate)
		}
		return t.rate(t.tallies[m.class], m.rate)
	case accuracy:
		return rows.right / rows.total
	case balancedAccuracy:
		return sums.recalls.value()
	case mcc:
		return ratio(agreement, math.Sqrt(withoutDust(square-sums.actualSquares, square)*withoutDust(square-sums.predictedSquares, square)))
	case kappa:
		return ratio(agreement, withoutDust(square-sums.chance, square))
	case hammingLoss:
		return (sums.pooled.actual + sums.pooled.predicted - 2*sums.pooled.hits) / (rows.total * t.width())
	case coverage:
		return rows.answered / rows.total
	case selectiveAccuracy:
		return ratio(rows.answeredRight, rows.answered)
	}
	return math.NaN()
}

func ratio(part, whole float64) float64 {
	if whole == 0 {
		return math.NaN()
	}
	return part / whole
}

// width is the number of labels that a multi-label row is judged on.
func (t *Table) width() float64 {
	width := t.scope.Idle
	for class, c := range t.tallies {
		if t.isListed(class) && (c != tally{} || t.isChanged[class]) {
			width++
		}
	}
	return float64(width)
}

// RowsPerUnit is about how many more rows of a class must be right to raise the
// metric by 1. It puts a gain on the scale of the evidence for it.
func (t *Table) RowsPerUnit(m Metric, class int) float64 {
	switch m.kind {
	case macro:
		return t.tallies[class].actual * t.classes.macro[f1].weight
	case balancedAccuracy:
		return t.tallies[class].actual * t.classes.recalls.weight
	case ofClass:
		return t.tallies[max(m.class, 0)].actual
	case hammingLoss:
		return t.rows.total * t.width()
	}
	return max(t.rows.total, t.classes.pooled.actual)
}
