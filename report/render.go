package report

import (
	"strings"

	"github.com/assay/assay/internal/show/layout"
)

// fineDigits is the least number of decimals outside scikit-learn's table:
// two would hide most differences between AUCs.
const fineDigits = 4

// A section is a table under a title, or a title alone.
type section struct {
	title string
	table *layout.Table
}

func textOf(sections []section, width int) string {
	var parts []string
	for _, s := range sections {
		var b strings.Builder
		if s.title != "" {
			b.WriteString(layout.Escape(s.title) + "\n")
		}
		if s.table != nil {
			b.WriteString(s.table.Text(width))
		}
		parts = append(parts, b.String())
	}
	return strings.Join(parts, "\n")
}

func markdownOf(sections []section, warnings []string) string {
	var parts []string
	for _, s := range sections {
		if s.title != "" {
			parts = append(parts, "**"+layout.MarkdownText(s.title)+"**\n")
		}
		if s.table != nil {
			parts = append(parts, s.table.Markdown())
		}
	}
	for _, warning := range warnings {
		parts = append(parts, "> Warning: "+layout.MarkdownText(warning)+"\n")
	}
	return strings.Join(parts, "\n")
}

// Text is scikit-learn's classification report with so many digits, then the
// confusion matrix and whatever else the report has, apart from its warnings.
// If width is positive, tables are fitted to it as far as they can be.
func (r *Report) Text(digits, width int) string {
	var text strings.Builder
	if r.HasPredictions() {
		r.classification(&text, digits)
		text.WriteByte('\n')
	}
	text.WriteString(textOf(r.sections(max(digits, fineDigits), width), width))
	return text.String()
}

// Markdown is the content of Text, and the warnings, in GitHub's tables.
func (r *Report) Markdown(digits int) string {
	sections := r.sections(max(digits, fineDigits), 0)
	if r.HasPredictions() {
		sections = append([]section{{"", r.classTable(digits, rateColumns)}}, sections...)
	}
	return markdownOf(sections, r.Warnings)
}

// CSV is one table at full precision: the slices if there are any, and else
// the classes and their averages. No cell runs as a formula in a spreadsheet.
func (r *Report) CSV() string {
	if len(r.Slices) > 0 {
		return r.sliceTable(-1).CSV()
	}
	return r.classTable(-1, allColumns).CSV()
}
