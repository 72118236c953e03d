package assay

import (
	"context"
	"io"
	"slices"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// An EvalResult is the report on one model.
type EvalResult struct {
	// Report is nil only for a saved state that has none by itself, or that went to Stdout.
	*report.Report

	options    Reporting
	page       page.Options
	evaluation *scoring.Evaluation // the scores behind the page's curves, which JSON does not carry
}

// Write writes the report in any format.
func (r *EvalResult) Write(w io.Writer, style Style) error {
	switch {
	case r.Report == nil:
		return nil
	case style.Format == FormatJSON:
		return r.Report.WriteJSON(w)
	case style.Format == FormatMarkdown:
		return r.WriteMarkdown(w, r.options.digits())
	case style.Format == FormatCSV:
		return r.WriteCSV(w)
	}
	return r.WriteText(w, r.options.digits(), style.Width)
}

// WriteJSON writes the report as indented JSON.
func (r *EvalResult) WriteJSON(w io.Writer) error {
	if r.Report == nil {
		return writeJSON(w, r.Report)
	}
	return r.Report.WriteJSON(w)
}

// WriteHTML writes the report as a web page, complete in one file. It has intervals
// even if the report has none. A result that came through JSON has no curves to show.
func (r *EvalResult) WriteHTML(w io.Writer) error { return r.writeHTML(context.Background(), w) }

func (r *EvalResult) writeHTML(ctx context.Context, w io.Writer) error {
	if r.Report == nil {
		return noReport.Err()
	}
	shown := *r.Report
	if r.evaluation != nil && r.options.askedLevel() == 0 {
		fuller, err := r.evaluation.Report(ctx, r.options.level(), r.options.Seed)
		if err != nil {
			return err
		}
		shown.Level, shown.Intervals = fuller.Level, fuller.Intervals
		shown.Notices, shown.Warnings = slices.Clip(shown.Notices), slices.Clip(shown.Warnings)
		shown.Tell(newNotices(fuller.Notices, shown.Notices)...)
	}
	return page.WriteReport(w, r.evaluation, &shown, r.page)
}

// newNotices returns those that are not among the known ones.
func newNotices(notices, known []notice.Notice) []notice.Notice {
	return slices.DeleteFunc(slices.Clone(notices), func(n notice.Notice) bool { return slices.ContainsFunc(known, n.Equal) })
}

// reportOn decides how to score a state that came from some inputs, and reports on it.
func (o *Reporting) reportOn(ctx context.Context, j *job, state *scoring.State, settings scoring.Settings, inputs []string) (*EvalResult, error) {
	e, err := state.Decide(settings, j.tell)
	if err != nil {
		return nil, err
	}
	r, err := e.Report(ctx, o.askedLevel(), o.Seed)
	if err != nil {
		return nil, err
	}
	return &EvalResult{Report: r, options: *o, page: j.pageOptions(inputs, o.digits()), evaluation: e}, nil
}

// conclude writes the page, if it has a path, tells the report's warnings and applies the gates.
func (r *EvalResult) conclude(ctx context.Context, j *job, gates []Condition, pagePath string) error {
	if err := j.writePage(pagePath, func(w io.Writer) error { return r.writeHTML(ctx, w) }); err != nil {
		return err
	}
	j.tellAll(newNotices(r.Notices, j.told))
	return judge(j, gates, r.Report)
}

// A stateReport says what to make of a state, for Eval and Merge.
type stateReport struct {
	*Reporting
	inputs              []string
	pagePath, statePath string
	explain             func(error) error
	// complete, which may be nil, adds to the result what only the rows can tell.
	complete func(*EvalResult) error
}

// conclude saves a state, if it has a path, and reports on it. A shard that is
// saved need not have a report: it may be empty, or lack a class.
func (s stateReport) conclude(ctx context.Context, j *job, state *scoring.State, settings scoring.Settings) (*EvalResult, error) {
	if s.statePath == "-" && s.pagePath != "" {
		return nil, stateTakesStdout.Err()
	}
	if s.statePath != "" {
		if err := j.write(s.statePath, state.Save); err != nil || s.statePath == "-" {
			return &EvalResult{}, err
		}
	}
	result, err := s.reportOn(ctx, j, state, settings, s.inputs)
	if err == nil && s.complete != nil {
		err = s.complete(result)
	}
	needsReport := s.statePath == "" || len(s.Require) > 0 || s.pagePath != "" || s.complete != nil
	if err != nil && needsReport {
		return nil, s.explain(err)
	}
	if err != nil {
		j.tell(stateWithoutReport.With(err))
		return &EvalResult{}, nil
	}
	return result, result.conclude(ctx, j, s.Require, s.pagePath)
}

var (
	noReport         = notice.Define(notice.Failure, "no_report", "there is no report to show", "没有可显示的报告")
	stateTakesStdout = notice.Define(notice.Misuse, "state_takes_stdout",
		"{--save-state -} makes no report, so {--html} cannot be written. Save the state to a file",
		"{--save-state -} 不生成报告，因此无法写出 {--html}。请把状态保存到文件")
	stateWithoutReport = notice.Define(notice.Note, "state_without_report",
		"the state is saved, but has no report by itself: {cause}", "状态已保存，但它本身不足以生成报告：{cause}")
)
