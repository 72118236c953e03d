package assay

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// CompareOptions are the options of [Compare]. A comparison always has intervals.
type CompareOptions struct {
	Files  []string `json:"files" option:"argument" help:"a table of predictions for each model, or one with the columns of all"`
	Tables []Table  `json:"-"`

	Columns
	Reporting
	Page
	Common
}

// A CompareResult sets models side by side.
type CompareResult struct {
	*report.Comparison

	options     Reporting
	page        page.Options
	contestants []*scoring.Contestant // the scores behind the page's curves, which JSON does not carry
}

// Write writes the comparison in any format.
func (r *CompareResult) Write(w io.Writer, style Style) error {
	return r.options.write(w, r.Comparison, style)
}

// WriteHTML writes the comparison as a web page, complete in one file.
func (r *CompareResult) WriteHTML(w io.Writer) error {
	return page.WriteComparison(w, r.contestants, r.Comparison, r.page)
}

// Compare tests whether one model really beats another on the same rows.
func Compare(ctx context.Context, o CompareOptions) (*CompareResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*CompareResult, error) {
		if err := cmp.Or(o.Reporting.check(), o.Page.check()); err != nil {
			return nil, err
		}
		o.splitColumns()
		models, settings, err := o.models(ctx, j, o.Files)
		if err != nil {
			return nil, err
		}
		if len(models) < 2 {
			return nil, needsTwoModels.Err()
		}
		contestants := make([]*scoring.Contestant, len(models))
		for i, m := range models {
			if contestants[i], err = j.readContestant(ctx, m, settings); err != nil {
				return nil, err
			}
		}
		comparison, err := scoring.Compare(ctx, contestants, o.level(), o.Seed, j.lines)
		if err != nil {
			return nil, err
		}
		result := &CompareResult{comparison, o.Reporting, j.pageOptions(o.inputs(ctx, o.Files), o.digits()), contestants}
		if err := j.writePage(o.HTML, result.WriteHTML); err != nil {
			return nil, err
		}
		j.warningLines(comparison.Warnings...)
		return result, judge(j, o.Require, comparison)
	})
}

// splitColumns reads "a,b" as two models, where nothing else gives two.
func (o *CompareOptions) splitColumns() {
	for _, values := range []*[]string{&o.Pred, &o.Score} {
		isOneModel := len(o.Files) <= 1 && len(o.Pred) <= 1 && len(o.Score) <= 1
		if isOneModel && len(*values) == 1 {
			*values = strings.Split((*values)[0], ",")
		}
	}
}

func (j *job) readContestant(ctx context.Context, m modelSpec, settings scoring.Settings) (*scoring.Contestant, error) {
	m.WithID, m.WithText = true, true
	src, err := predictions.Open(ctx, m.Spec)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	contestant, err := scoring.ReadContestant(ctx, m.name, src, settings, func(lines ...string) {
		for _, line := range lines {
			j.lines(m.name + ": " + line)
		}
	})
	j.tellAll(m.Table.BadRows.Notices())
	return contestant, err
}

var needsTwoModels = notice.Define(notice.Misuse, "compare_needs_two",
	"a comparison needs two models: two files, or one with {--pred} or {--score} given twice",
	"比较需要两个模型：两个文件，或一个文件加两次 {--pred} 或 {--score}")
