package report

import (
	"bufio"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/metrics"
)

// ClassificationOptions says how a Classification is written.
type ClassificationOptions struct {
	// Names replace the labels, by position. If there are any, there is one for each.
	Names []string
	// Digits is the number of decimals, up to 17. scikit-learn's default is 2.
	Digits int
	// Weighted writes supports as fractions, even whole ones.
	Weighted bool
}

// A ClassificationRow is a line of scikit-learn's classification report.
type ClassificationRow struct {
	Name                           string
	Precision, Recall, F1, Support float64
}

// A Classification is scikit-learn's classification report.
type Classification struct {
	Classes []ClassificationRow
	// Averages starts with "accuracy", or with "micro avg" where that differs:
	// for some of the classes, or for multi-label rows.
	Averages []ClassificationRow

	digits    int
	fractions bool
}

const (
	accuracyRow = "accuracy"
	mostDigits  = 17
)

// NewClassification reports on the classes of b, of which there must be some.
func NewClassification[L metrics.Label](b metrics.Breakdown[L], options ClassificationOptions) (Classification, error) {
	switch {
	case len(b.Labels) == 0:
		return Classification{}, metrics.ErrEmpty
	case len(b.Outcomes) != len(b.Labels):
		return Classification{}, outcomesForClasses.Err(len(b.Outcomes), len(b.Labels))
	case len(options.Names) > 0 && len(options.Names) != len(b.Labels):
		return Classification{}, namesForClasses.Err(len(options.Names), len(b.Labels))
	case options.Digits < 0 || options.Digits > mostDigits:
		return Classification{}, tooManyDigits.Err(options.Digits, mostDigits)
	}
	// Without one right prediction scikit-learn's counts become floats, and print as such.
	c := Classification{digits: options.Digits, fractions: options.Weighted || b.AllWrong()}
	supports := make([]float64, len(b.Outcomes))
	for i, o := range b.Outcomes {
		name := fmt.Sprint(b.Labels[i])
		if len(options.Names) > 0 {
			name = options.Names[i]
		}
		supports[i] = o.Support()
		c.fractions = c.fractions || supports[i] != math.Trunc(supports[i])
		c.Classes = append(c.Classes, ClassificationRow{name, o.Precision(), o.Recall(), o.F1(), supports[i]})
	}
	averages := []metrics.Average{metrics.Micro, metrics.Macro, metrics.Weighted}
	if b.Multilabel() && b.Complete() {
		averages = append(averages, metrics.Samples)
	}
	support := pairwiseSum(supports)
	for _, average := range averages {
		name := average.String() + " avg"
		if average == metrics.Micro && b.Complete() && !b.Multilabel() {
			name = accuracyRow
		}
		c.Averages = append(c.Averages, ClassificationRow{name, b.Precision(average), b.Recall(average), b.F1(average), support})
	}
	return c, nil
}

// classification is the report's first table.
func (r *Report) classification(text *bufio.Writer, digits int) {
	c := Classification{digits: min(max(digits, 0), mostDigits), fractions: !r.Weight.IsZero() || r.AllWrong}
	classes := r.Classes[:len(r.Classes)-r.ScoreOnly]
	supports := make([]float64, len(classes))
	for i := range classes {
		supports[i] = classes[i].Support
		c.fractions = c.fractions || supports[i] != math.Trunc(supports[i])
	}
	rowOf := func(name string, rates Rates, support float64) ClassificationRow {
		return ClassificationRow{name, rates.Precision.Float(), rates.Recall.Float(), rates.F1.Float(), support}
	}
	support := pairwiseSum(supports)
	c.Averages = []ClassificationRow{
		rowOf("micro avg", r.Micro, support), rowOf("macro avg", r.Macro, support), rowOf("weighted avg", r.Weighted, support),
	}
	switch {
	case !r.Samples.F1.IsZero():
		c.Averages = append(c.Averages, rowOf("samples avg", r.Samples, support))
	case r.Multilabel || r.Accuracy.IsZero():
	case r.Unanswered.Float() > 0: // then accuracy is not the micro average
		c.Averages[0] = ClassificationRow{Name: accuracyRow, F1: r.Accuracy.Float(), Support: support}
	default:
		c.Averages[0].Name = accuracyRow
	}
	c.write(text, len(classes), func(i int) ClassificationRow { return rowOf(classes[i].Label, classes[i].Rates, supports[i]) })
}

// String lays the report out as scikit-learn does, byte for byte, except that
// names are aligned by display width and cannot drive a terminal.
func (c Classification) String() string {
	return layout.Written(func(w *bufio.Writer) {
		c.write(w, len(c.Classes), func(i int) ClassificationRow { return c.Classes[i] })
	})
}

// write takes the classes one by one, since there may be millions.
func (c Classification) write(text *bufio.Writer, classes int, class func(i int) ClassificationRow) {
	width := max(len("weighted avg"), c.digits)
	for i := range classes {
		width = max(width, layout.Width(layout.Escape(class(i).Name)))
	}
	cells := func(precision, recall, f1, support string) string {
		return fmt.Sprintf("  %9s %9s %9s %9s\n", precision, recall, f1, support)
	}
	numbers := func(row ClassificationRow) string {
		return cells(c.rate(row.Precision), c.rate(row.Recall), c.rate(row.F1), c.support(row.Support))
	}
	padding := strings.Repeat(" ", width)
	line := func(name, numbers string) {
		name = layout.Escape(name)
		text.WriteString(padding[layout.Width(name):])
		text.WriteString(name)
		text.WriteString(numbers)
	}
	line("", cells("precision", "recall", "f1-score", "support")+"\n")
	last, written := ClassificationRow{Support: -1}, ""
	for i := range classes {
		row := class(i)
		name := row.Name
		row.Name = ""
		if row != last {
			last, written = row, numbers(row)
		}
		line(name, written)
	}
	text.WriteString("\n")
	for _, row := range c.Averages {
		if row.Name == accuracyRow {
			line(row.Name, cells("", "", c.rate(row.F1), c.support(row.Support)))
		} else {
			line(row.Name, numbers(row))
		}
	}
}

func (c Classification) rate(v float64) string {
	if math.IsNaN(v) {
		return "nan"
	}
	return strconv.FormatFloat(v, 'f', c.digits, 64)
}

// support writes a count, or a fraction as Python does.
func (c Classification) support(v float64) string {
	switch {
	case !c.fractions:
		return strconv.FormatFloat(v, 'f', 0, 64)
	case v != 0 && (v < 1e-4 || v >= 1e16):
		return strconv.FormatFloat(v, 'e', -1, 64)
	case v == math.Trunc(v):
		return strconv.FormatFloat(v, 'f', 1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// pairwiseSum adds in NumPy's order, because every digit of a weighted support is printed.
func pairwiseSum(values []float64) float64 {
	const lanes, block = 8, 128
	if len(values) > block {
		half := len(values) / 2 / lanes * lanes
		return pairwiseSum(values[:half]) + pairwiseSum(values[half:])
	}
	var s [lanes]float64
	whole := len(values) / lanes * lanes
	for i, v := range values[:whole] {
		s[i%lanes] += v
	}
	sum := ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
	for _, v := range values[whole:] {
		sum += v
	}
	return sum
}
