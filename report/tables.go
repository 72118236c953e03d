package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
)

func (r *Report) sections(digits, width int) []section {
	sections := []section{r.confusionSection(width), r.outcomeSection(), {"", r.summaryTable(digits)}, {"", r.classRows(digits)}}
	if len(r.Slices) > 0 {
		sections = append(sections, section{"Slices, the worst first", r.sliceTable(digits)})
	}
	if len(r.Mistakes) > 0 {
		sections = append(sections, section{"The most confident mistakes, which are often wrong labels", r.mistakeTable(digits, width)})
	}
	return slices.DeleteFunc(sections, func(s section) bool { return s.table == nil || len(s.table.Rows) == 0 })
}

// count writes a number of rows, or a sum of weights without the noise of its last digits.
func count(n float64) string {
	if n == math.Trunc(n) {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', 10, 64)
}

func (i Interval) text(digits int) string {
	if !i.Low.isDefined() {
		return i.Low.Text(digits)
	}
	return i.Low.Text(digits) + " to " + i.High.Text(digits)
}

func levelText(level Value) string { return strconv.FormatFloat(100*level.Float(), 'g', 6, 64) + "%" }

func (r *Report) confusionSection(width int) section {
	const mostClasses, pipedWidth = 30, 120
	width = cmp.Or(width, pipedWidth)
	if len(r.Confusion) > 0 && len(r.Confusion) <= mostClasses {
		t := &layout.Table{Header: []string{""}, Words: []int{0}}
		for i, class := range r.Classes {
			t.Header = append(t.Header, class.Label)
			t.Add(class.Label)
			for _, n := range r.Confusion[i] {
				t.Rows[i] = append(t.Rows[i], count(n))
			}
		}
		if !fits(t, width) {
			for i, row := range t.Rows {
				t.Header[i+1], row[0] = strconv.Itoa(i+1), strconv.Itoa(i+1)+" "+row[0]
			}
		}
		if fits(t, width) {
			return section{"Confusion matrix (a row for each truth, a column for each prediction)", t}
		}
	}
	const mostPairs = 20
	t := &layout.Table{Header: []string{"truth", "prediction", "rows"}, Words: []int{0, 1}}
	confused := r.MostConfused()
	for _, cell := range confused[:min(len(confused), mostPairs)] {
		t.Add(cell.Truth, cell.Pred, count(cell.Count))
	}
	return section{"The most confused classes (JSON has every cell)", t}
}

func fits(t *layout.Table, width int) bool {
	header, _, _ := strings.Cut(t.Text(0), "\n")
	return layout.Width(header) <= width
}

// MostConfused lists the cells in use off the diagonal, the largest first.
func (r *Report) MostConfused() []Cell {
	cells := slices.Clone(r.Cells)
	for i, row := range r.Confusion {
		for j, n := range row {
			if n > 0 {
				cells = append(cells, Cell{r.Classes[i].Label, r.Classes[j].Label, n})
			}
		}
	}
	cells = slices.DeleteFunc(cells, func(c Cell) bool { return c.Truth == c.Pred })
	slices.SortStableFunc(cells, func(a, b Cell) int { return cmp.Compare(b.Count, a.Count) })
	return cells
}

// outcomeSection names the four counts of a two-class report.
func (r *Report) outcomeSection() section {
	if len(r.Classes) != 2 || !r.HasPredictions() {
		return section{}
	}
	t := &layout.Table{Header: []string{"positive class", "TP", "FP", "FN", "TN"}, Words: []int{0}}
	for _, c := range r.Classes {
		if r.Positive == "" || r.Positive == c.Label {
			t.Add(c.Label, count(c.TP.Float()), count(c.FP.Float()), count(c.FN.Float()), count(c.TN.Float()))
		}
	}
	return section{"True and false positives (TP, FP), false and true negatives (FN, TN)", t}
}

func (r *Report) summaryTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{"metric", "value", levelText(r.Level) + " interval", "method"}, Words: []int{0, 3}}
	add := func(name, path string, v Value) {
		if !v.IsZero() {
			interval := r.Intervals[path]
			t.Add(name, v.Text(digits), interval.text(digits), interval.Method)
		}
	}
	of := ", mean over classes"
	if !r.aucIsMean {
		of = " of " + r.Positive
	}
	add("accuracy", "accuracy", r.Accuracy)
	add("macro F1", "macro.f1", r.Macro.F1)
	add("balanced accuracy", "balanced_accuracy", r.BalancedAccuracy)
	add("MCC", "mcc", r.MCC)
	add("Cohen's kappa", "kappa", r.Kappa)
	add("Hamming loss", "", r.HammingLoss)
	add("AUC"+of, "auc", r.AUC)
	add("exact AUC, at least", "", r.AUCBounds.Low)
	add("exact AUC, at most", "", r.AUCBounds.High)
	add("AUC, one against one", "", r.AUCOneVsOne)
	add("average precision"+of, "", r.AveragePrecision)
	add("top-2 accuracy", "", r.Top2)
	add("top-5 accuracy", "", r.Top5)
	add("log loss", "", r.LogLoss)
	add("Brier score", "", r.Brier)
	add("calibration error", "", r.ECE)
	t.DropEmptyColumns()
	return t
}

// A column is a value that each class has, by its JSON key.
type column struct {
	key   string
	value func(Class) Value
}

var (
	rateColumns = []column{
		{"precision", func(c Class) Value { return c.Precision }},
		{"recall", func(c Class) Value { return c.Recall }},
		{"f1", func(c Class) Value { return c.F1 }},
		{"support", func(c Class) Value { return ValueOf(c.Support) }},
	}
	allColumns = slices.Concat(rateColumns, []column{
		{"specificity", func(c Class) Value { return c.Specificity }},
		{"tp", func(c Class) Value { return c.TP }},
		{"fp", func(c Class) Value { return c.FP }},
		{"fn", func(c Class) Value { return c.FN }},
		{"tn", func(c Class) Value { return c.TN }},
		{"auc", func(c Class) Value { return c.AUC }},
		{"average_precision", func(c Class) Value { return c.AveragePrecision }},
	})
)

// classRows shows the intervals of the classes' rates, and their rankings.
func (r *Report) classRows(digits int) *layout.Table {
	t := &layout.Table{Header: []string{"class"}, Words: []int{0}}
	for _, c := range r.Classes {
		t.Add(c.Label)
	}
	add := func(name string, cell func(Class) string) {
		t.AddColumn(name, func(i int) string { return cell(r.Classes[i]) })
	}
	addInterval := func(name, key string) {
		add(name+", "+levelText(r.Level), func(c Class) string { return r.Intervals["classes."+c.Label+"."+key].text(digits) })
	}
	for _, rate := range rates {
		addInterval(rate.name, rate.key)
	}
	if r.aucIsMean {
		add("AUC", func(c Class) string { return c.AUC.Text(digits) })
		addInterval("AUC", "auc")
		add("average precision", func(c Class) string { return c.AveragePrecision.Text(digits) })
	}
	if t.DropEmptyColumns(); len(t.Header) == 1 {
		return nil
	}
	return t
}

// classTable has the classes and then the averages. At full precision it has
// columns for the ends of the intervals too.
func (r *Report) classTable(digits int, columns []column) *layout.Table {
	rows, paths, support := slices.Clone(r.Classes), []string(nil), 0.0
	for _, c := range r.Classes {
		paths, support = append(paths, "classes."+c.Label+"."), support+c.Support
	}
	if !r.Accuracy.IsZero() {
		total := cmp.Or(r.Weight, ValueOf(float64(r.Rows))).Float()
		rows, paths = append(rows, Class{Label: "accuracy", Rates: Rates{F1: r.Accuracy}, Support: total}), append(paths, "accuracy.")
	}
	for i, average := range []Rates{r.Micro, r.Macro, r.Weighted, r.Samples} {
		if name := []string{"micro", "macro", "weighted", "samples"}[i]; !average.F1.IsZero() {
			rows, paths = append(rows, Class{Label: name + " avg", Rates: average, Support: support}), append(paths, name+".")
		}
	}
	t := &layout.Table{Header: []string{"label"}, Words: []int{0}}
	for _, c := range rows {
		t.Add(c.Label)
	}
	for _, col := range columns {
		t.AddColumn(col.key, func(row int) string {
			if col.key == "support" {
				return count(rows[row].Support)
			}
			return col.value(rows[row]).Text(digits)
		})
		interval := func(row int) Interval {
			if path := paths[row] + col.key; path != "accuracy.f1" {
				return r.Intervals[path]
			}
			return r.Intervals["accuracy"]
		}
		if digits < 0 {
			t.AddColumn(col.key+"_low", func(row int) string { return interval(row).Low.Text(digits) })
			t.AddColumn(col.key+"_high", func(row int) string { return interval(row).High.Text(digits) })
		}
	}
	t.DropEmptyColumns()
	return t
}

func (r *Report) sliceTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{cmp.Or(r.By, "slice"), "rows"}, Words: []int{0}}
	for _, s := range r.Slices {
		t.Add(cmp.Or(s.Value, "(empty)"), fmt.Sprint(s.Rows))
	}
	add := func(name, key string, value func(Slice) Value) {
		interval := func(row int) Interval { return r.Slices[row].Intervals[key] }
		if digits >= 0 {
			t.AddColumn(name, func(row int) string { return value(r.Slices[row]).Text(digits) })
			t.AddColumn(levelText(r.Level)+" interval", func(row int) string { return interval(row).text(digits) })
			return
		}
		t.AddColumn(key, func(row int) string { return value(r.Slices[row]).Text(digits) })
		t.AddColumn(key+"_low", func(row int) string { return interval(row).Low.Text(digits) })
		t.AddColumn(key+"_high", func(row int) string { return interval(row).High.Text(digits) })
	}
	add("accuracy", "accuracy", func(s Slice) Value { return s.Accuracy })
	add("macro F1", "macro.f1", func(s Slice) Value { return s.Macro.F1 })
	add("AUC", "auc", func(s Slice) Value { return s.AUC })
	t.DropEmptyColumns()
	return t
}

func (r *Report) mistakeTable(digits, width int) *layout.Table {
	const pipedText = 80 // cells of text where there is no terminal to fit
	t := &layout.Table{Header: []string{"id", "truth", "prediction", "score", "text"}, Words: []int{0, 1, 2, 4}}
	for _, m := range r.Mistakes {
		t.Add(m.ID, m.Truth, m.Pred, m.Score.Text(digits), layout.Shorten(strings.Join(strings.Fields(m.Text), " "), max(width, pipedText)))
	}
	t.DropEmptyColumns()
	return t
}
