package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/work/prose"
)

func (r *Report) sections(digits, width int) []section {
	sections := []section{r.confusionSection(width), r.outcomeSection(), {"", r.summaryTable(digits)}, {"", r.classRows(digits)}}
	sections = append(sections, r.answerSection(width))
	if len(r.Slices) > 0 {
		sections = append(sections, section{r.sliceTitle(), r.sliceTable(digits)})
	}
	sections = append(sections, section{"Weak slices, the surest first", r.weakSliceTable(digits)})
	if len(r.Mistakes) > 0 {
		sections = append(sections, section{"The most confident mistakes, which are often wrong labels", r.mistakeTable(digits, width)})
	}
	sections = slices.DeleteFunc(sections, func(s section) bool { return s.table == nil || len(s.table.Rows) == 0 })
	if r.WeakSlices != nil && len(r.WeakSlices) == 0 {
		sections = append(sections, section{title: "No slice was found on which the model does worse than chance explains."})
	}
	return sections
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
		r.addOtherColumns(t)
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

// addOtherColumns completes the rows of the matrix, so that each sums to its support.
func (r *Report) addOtherColumns(t *layout.Table) {
	if slices.ContainsFunc(r.Classes, func(c Class) bool { return c.Unlisted > 0 }) {
		t.AddColumn("(other)", func(i int) string { return count(r.Classes[i].Unlisted) })
	}
	if slices.ContainsFunc(r.Classes, func(c Class) bool { return c.Unanswered > 0 }) {
		t.AddColumn("(unanswered)", func(i int) string { return count(r.Classes[i].Unanswered) })
	}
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
	if !r.AUCIsMean() {
		of = " of " + r.Positive
	}
	addCount := func(name string, rows Value) {
		if !rows.IsZero() {
			t.Add(name, count(rows.Float()), "", "")
		}
	}
	add("accuracy", "accuracy", r.Accuracy)
	if leaks := r.WithoutLeaks; leaks.LeakedRows > 0 {
		add("accuracy without "+prose.Count(leaks.LeakedRows, "leaked row"), "", leaks.Accuracy)
	}
	add("coverage", "coverage", r.Coverage)
	add("selective accuracy", "selective_accuracy", r.SelectiveAccuracy)
	addCount("unanswered rows", r.Unanswered)
	if o := r.OutOfScope; o.Rows > 0 {
		add("coverage in scope", "", o.InScopeCoverage)
		add("selective accuracy in scope", "", o.InScopeSelectiveAccuracy)
		add(fmt.Sprintf("out of scope and caught (%s of %s)", count(o.Caught), count(o.Rows)), "out_of_scope.recall", o.Recall)
	}
	if r.Multilabel {
		add("micro F1", "micro.f1", r.Micro.F1)
	}
	add("macro F1", "macro.f1", r.Macro.F1)
	add("balanced accuracy", "balanced_accuracy", r.BalancedAccuracy)
	add("MCC", "mcc", r.MCC)
	add("Cohen's kappa", "kappa", r.Kappa)
	add("Hamming loss", "", r.HammingLoss)
	add("AUC"+of, "auc", r.AUC)
	add("exact AUC, at least", "", r.AUCBounds.Low)
	add("exact AUC, at most", "", r.AUCBounds.High)
	add("AUC, one against one", "", r.AUCOneVsOne)
	add("average precision"+of, "average_precision", r.AveragePrecision)
	add("top-2 accuracy", "", r.Top2)
	add("top-5 accuracy", "", r.Top5)
	add("log loss", "", r.LogLoss)
	add("Brier score", "", r.Brier)
	add("calibration error", "", r.ECE)
	t.DropEmptyColumns()
	return t
}

// classRows shows the intervals of the classes' rates, and their rankings.
func (r *Report) classRows(digits int) *layout.Table {
	if len(r.Intervals) == 0 && !r.AUCIsMean() {
		return nil
	}
	classes := r.Classes
	if len(classes) > MaxMatrix {
		classes = slices.Collect(r.classesInUse)
	}
	t := &layout.Table{Header: []string{"class"}, Words: []int{0}}
	for _, c := range classes {
		t.Add(c.Label)
	}
	add := func(name string, cell func(Class) string) {
		t.AddColumn(name, func(i int) string { return cell(classes[i]) })
	}
	addInterval := func(name, key string) {
		add(name+", "+levelText(r.Level), func(c Class) string { return r.Intervals["classes."+c.Label+"."+key].text(digits) })
	}
	for _, rate := range rates {
		addInterval(rate.name, rate.key)
	}
	if r.AUCIsMean() {
		add("AUC", func(c Class) string { return c.AUC.Text(digits) })
		addInterval("AUC", "auc")
		add("average precision", func(c Class) string { return c.AveragePrecision.Text(digits) })
	}
	t.DropEmptyColumns()
	if len(t.Header) == 1 {
		return nil
	}
	return t
}

func (r *Report) classesInUse(yield func(Class) bool) {
	for i := range r.Classes {
		if r.Classes[i].isInUse() && !yield(r.Classes[i]) {
			return
		}
	}
}

// isInUse reports whether the class is some row's truth or prediction.
func (c *Class) isInUse() bool { return c.Support > 0 || c.FP.Float() > 0 }

func (r *Report) answerSection(width int) section {
	const mostAnswers, pipedText = 20, 60
	t := &layout.Table{Header: []string{"answer", "read as", "rows"}, Words: []int{0, 1}}
	for _, a := range r.Answers[:min(len(r.Answers), mostAnswers)] {
		class := "(unanswered)"
		if a.ReadAs != nil {
			class = *a.ReadAs
		}
		t.Add(cmp.Or(oneLine(a.Text, max(width, pipedText)), "(empty)"), class, fmt.Sprint(a.Rows))
	}
	if len(r.Answers) > mostAnswers {
		return section{fmt.Sprintf("How the most frequent answers were read (JSON has all %d)", len(r.Answers)), t}
	}
	return section{"How the answers were read", t}
}

func oneLine(text string, width int) string {
	return layout.Shorten(strings.Join(strings.Fields(text), " "), width)
}

func (r *Report) mistakeTable(digits, width int) *layout.Table {
	const pipedText = 80 // cells of text where there is no terminal to fit
	t := &layout.Table{Header: []string{"id", "truth", "prediction", "score", "text"}, Words: []int{0, 1, 2, 4}}
	for _, m := range r.Mistakes {
		t.Add(m.ID, m.Truth, m.Pred, m.Score.Text(digits), oneLine(m.Text, max(width, pipedText)))
	}
	t.DropEmptyColumns()
	return t
}
