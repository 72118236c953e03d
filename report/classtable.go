package report

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// A column is a value that each class has, by its JSON key.
type column struct {
	key   string
	value func(*Class) Value
}

func precisionOf(c *Class) Value { return c.Precision }
func recallOf(c *Class) Value    { return c.Recall }
func f1Of(c *Class) Value        { return c.F1 }

var (
	rateColumns = []column{
		{"precision", precisionOf},
		{"recall", recallOf},
		{"f1", f1Of},
		{"support", func(c *Class) Value { return ValueOf(c.Support) }},
	}
	allColumns = slices.Concat(rateColumns, []column{
		{"specificity", func(c *Class) Value { return c.Specificity }},
		{"tp", func(c *Class) Value { return c.TP }},
		{"fp", func(c *Class) Value { return c.FP }},
		{"fn", func(c *Class) Value { return c.FN }},
		{"tn", func(c *Class) Value { return c.TN }},
		{"auc", func(c *Class) Value { return c.AUC }},
		{"average_precision", func(c *Class) Value { return c.AveragePrecision }},
	})
)

// A classRow is a class, or an average in the form of one.
type classRow struct {
	*Class
	average string // its key in JSON, if it is one
}

// classesAndAverages yields the rows of the table of classes.
func (r *Report) classesAndAverages(yield func(classRow) bool) {
	support := 0.0
	for i := range r.Classes {
		support += r.Classes[i].Support
		if !yield(classRow{Class: &r.Classes[i]}) {
			return
		}
	}
	total := cmp.Or(r.Weight, ValueOf(float64(r.Rows))).Float()
	for _, row := range []classRow{
		{&Class{Label: accuracyRow, Rates: Rates{F1: r.Accuracy}, Support: total}, accuracyRow},
		{&Class{Label: "micro avg", Rates: r.Micro, Support: support}, "micro"},
		{&Class{Label: "macro avg", Rates: r.Macro, Support: support}, "macro"},
		{&Class{Label: "weighted avg", Rates: r.Weighted, Support: support}, "weighted"},
		{&Class{Label: "samples avg", Rates: r.Samples, Support: support}, "samples"},
	} {
		if !row.F1.IsZero() && !yield(row) {
			return
		}
	}
}

func (r *Report) intervalOf(row classRow, key string) Interval {
	switch {
	case row.average == "":
		return r.Intervals["classes."+row.Label+"."+key]
	case row.average == accuracyRow && key == "f1":
		return r.Intervals[accuracyRow]
	}
	return r.Intervals[row.average+"."+key]
}

// A cellColumn is a column, or an end of its intervals.
type cellColumn struct {
	name  string
	value func(classRow) Value
}

// filledColumns are those in which some row has a value.
func (r *Report) filledColumns(columns []column, withIntervals bool) (filled []cellColumn) {
	add := func(name string, value func(classRow) Value) {
		for row := range r.classesAndAverages {
			if !value(row).IsZero() {
				filled = append(filled, cellColumn{name, value})
				return
			}
		}
	}
	hasIntervals := map[string]bool{} // by the last key of a path
	for path := range r.Intervals {
		hasIntervals[path[strings.LastIndexByte(path, '.')+1:]] = true
	}
	hasIntervals["f1"] = hasIntervals["f1"] || hasIntervals[accuracyRow]
	for _, c := range columns {
		add(c.key, func(row classRow) Value { return c.value(row.Class) })
		if withIntervals && hasIntervals[c.key] {
			add(c.key+"_low", func(row classRow) Value { return r.intervalOf(row, c.key).Low })
			add(c.key+"_high", func(row classRow) Value { return r.intervalOf(row, c.key).High })
		}
	}
	return filled
}

// classTable yields a header, the classes and then the averages, each valid until the next, since there
// may be millions. At full precision it has columns for the ends of the intervals too.
func (r *Report) classTable(digits int, columns []column) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		filled, cells := r.filledColumns(columns, digits < 0), []string{"label"}
		for _, c := range filled {
			cells = append(cells, c.name)
		}
		if !yield(cells) {
			return
		}
		shown := make([]Value, len(filled))
		clear(cells)
		for row := range r.classesAndAverages {
			cells[0] = row.Label
			for i, c := range filled {
				switch v := c.value(row); {
				case v == shown[i]:
				case c.name == "support":
					shown[i], cells[i+1] = v, count(v.Float())
				default:
					shown[i], cells[i+1] = v, v.Text(digits)
				}
			}
			if !yield(cells) {
				return
			}
		}
	}
}
