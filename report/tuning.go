package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/prose"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/rule"
)

// A Tuning is a rule that was fitted on some rows, and what it can be expected to gain on others.
type Tuning struct {
	Rows    int64 `json:"rows"`
	Skipped int64 `json:"skipped"`
	Folds   int   `json:"folds"` // of the cross-validation
	Level   Value `json:"level"`

	Metrics []Change   `json:"metrics"` // what was asked for comes first
	Rule    *rule.Rule `json:"rule"`
	// Names are shown in place of the rule's classes, if they have any.
	Names map[string]string `json:"names,omitzero"`

	Warnings []string        `json:"warnings"`
	Notices  []notice.Notice `json:"notices"`
}

// A Change is a metric without a rule and with it.
type Change struct {
	Name   string `json:"name"` // its path in a Report
	Before Value  `json:"before"`
	// After is cross-validated: each row is judged by a rule that was fitted without it.
	After      Value    `json:"after"`
	Difference Value    `json:"difference"`        // After − Before
	Interval   Interval `json:"interval,omitzero"` // of Difference
	// Fitted is that of the rule itself on the rows that it was fitted on, which flatter it.
	Fitted Value `json:"fitted"`
}

// Tell records notices, and words those that are warnings.
func (t *Tuning) Tell(notices ...notice.Notice) { record(&t.Notices, &t.Warnings, notices) }

// WriteJSON writes the tuning as indented JSON.
func (t *Tuning) WriteJSON(w io.Writer) error { return writeIndented(w, t) }

// Text lays out the gains, then the rule. If width is positive, tables are fitted to it as far as they can be.
func (t *Tuning) Text(digits, width int) string {
	return textOf(t.sections(max(digits, fineDigits)), width)
}

// Markdown is the content of Text, and the warnings, in GitHub's tables.
func (t *Tuning) Markdown(digits int) string {
	return markdownOf(t.sections(max(digits, fineDigits)), t.Warnings)
}

// CSV has a row for each metric, at full precision.
func (t *Tuning) CSV() string {
	table := layout.Table{Header: []string{"metric", "before", "after", "difference", "low", "high", "fitted"}}
	for _, c := range t.Metrics {
		row := []string{c.Name}
		for _, v := range []Value{c.Before, c.After, c.Difference, c.Interval.Low, c.Interval.High, c.Fitted} {
			row = append(row, v.Text(-1))
		}
		table.Add(row...)
	}
	return table.CSV()
}

func (t *Tuning) sections(digits int) []section {
	header := []string{"metric", "before", "after", "difference", levelText(t.Level) + " interval", "on the fitted rows"}
	gains := &layout.Table{Header: header, Words: []int{0}}
	for _, c := range t.Metrics {
		gains.Add(c.Name, c.Before.Text(digits), c.After.Text(digits), signed(c.Difference, digits), c.Interval.text(digits), c.Fitted.Text(digits))
	}
	gains.DropEmptyColumns()
	title := fmt.Sprintf("%s, cross-validated in %d folds", prose.Count(t.Rows, "row"), t.Folds)
	return []section{{title, gains}, {"The rule", t.ruleTable()}}
}

func (t *Tuning) ruleTable() *layout.Table {
	const mostClasses = 30
	r, table := t.Rule, &layout.Table{Header: []string{"step", "class", "value"}, Words: []int{0, 1}}
	number := func(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) }
	name := func(class string) string {
		if name, has := t.Names[class]; has {
			return name
		}
		return class
	}
	addEach := func(step string, classes []string, value func(class string) string) {
		label.Sort(classes)
		for _, class := range classes[:min(len(classes), mostClasses)] {
			table.Add(step, name(class), value(class))
		}
		if len(classes) > mostClasses {
			table.Add(step, fmt.Sprintf("(%d more)", len(classes)-mostClasses), "")
		}
	}
	if r.Temperature != 0 {
		table.Add("temperature", "", number(r.Temperature))
	}
	addEach("Platt's slope, intercept", slices.Collect(maps.Keys(r.Platt)), func(class string) string {
		return number(r.Platt[class].Slope) + ", " + number(r.Platt[class].Intercept)
	})
	if r.Threshold != nil {
		table.Add("threshold", name(r.Positive), number(*r.Threshold))
	}
	addEach("cut", slices.Collect(maps.Keys(r.Cuts)), func(class string) string { return number(r.Cuts[class]) })
	addEach("offset", slices.Collect(maps.Keys(r.Offsets)), func(class string) string { return number(r.Offsets[class]) })
	if r.Abstains() {
		table.Add("least confidence", "", number(*r.MinConfidence))
	}
	table.DropEmptyColumns()
	return table
}
