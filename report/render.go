package report

import (
	"bufio"
	"io"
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
func (r *Report) Text(digits, width int) string { return layout.Written(r.text(digits, width)) }

// WriteText writes [Report.Text] without holding it in memory.
func (r *Report) WriteText(w io.Writer, digits, width int) error {
	return layout.WriteTo(w, r.text(digits, width))
}

func (r *Report) text(digits, width int) func(*bufio.Writer) {
	return func(w *bufio.Writer) {
		if r.HasPredictions() {
			r.classification(w, digits)
			w.WriteString("\n")
		}
		w.WriteString(textOf(r.sections(max(digits, fineDigits), width), width))
	}
}

// Markdown is the content of Text, and the warnings, in GitHub's tables.
func (r *Report) Markdown(digits int) string { return layout.Written(r.markdown(digits)) }

// WriteMarkdown writes [Report.Markdown] without holding it in memory.
func (r *Report) WriteMarkdown(w io.Writer, digits int) error {
	return layout.WriteTo(w, r.markdown(digits))
}

func (r *Report) markdown(digits int) func(*bufio.Writer) {
	return func(w *bufio.Writer) {
		rest := markdownOf(r.sections(max(digits, fineDigits), 0), r.Warnings)
		if r.HasPredictions() {
			layout.WriteMarkdown(w, r.classTable(digits, rateColumns), 0)
		}
		if r.HasPredictions() && rest != "" {
			w.WriteString("\n")
		}
		w.WriteString(rest)
	}
}

// CSV is one table at full precision: the slices if there are any, and else
// the classes and their averages. No cell runs as a formula in a spreadsheet.
func (r *Report) CSV() string { return layout.Written(r.csv) }

// WriteCSV writes [Report.CSV] without holding it in memory.
func (r *Report) WriteCSV(w io.Writer) error { return layout.WriteTo(w, r.csv) }

func (r *Report) csv(w *bufio.Writer) {
	if len(r.Slices) > 0 {
		w.WriteString(r.sliceTable(-1).CSV())
	} else {
		layout.WriteCSV(w, r.classTable(-1, allColumns))
	}
}
