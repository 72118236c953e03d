package assay

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/internal/score/gate"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/score/tuning"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// TuneOptions are the options of [Tune]. At least one of Maximize, Abstain and Calibrate is needed.
type TuneOptions struct {
	Files  []string `json:"files" option:"argument" help:"tables of validation predictions, which are read as one"`
	Tables []Table  `json:"-"`

	Output    string    `json:"output" option:"output" help:"write the rule to FILE"`
	Maximize  string    `json:"maximize" help:"choose a threshold, cuts or offsets for the metric at this PATH, such as macro.f1"`
	Abstain   Condition `json:"abstain" help:"answer only where this TARGET holds by its lower bound, as in 'selective_accuracy>=0.97'"`
	Calibrate bool      `json:"calibrate" help:"turn the scores into calibrated probabilities"`
	Weight    string    `json:"weight" help:"the COLUMN of the rows' weights, or a file of them"`
	Group     string    `json:"group" help:"the COLUMN of groups whose rows are not independent, and stay in one fold"`
	Columns
	Reporting
	Page
	Common
}

// A TuneResult has the rule, and what it gains.
type TuneResult struct {
	*report.Tuning

	options Reporting
	page    page.Options
}

// WriteHTML writes the result as a web page, complete in one file.
func (r *TuneResult) WriteHTML(w io.Writer) error { return page.WriteTuning(w, r.Tuning, r.page) }

// Write writes the result in any format.
func (r *TuneResult) Write(w io.Writer, style Style) error {
	return r.options.write(w, r.Tuning, style)
}

// Tune fits a rule on validation predictions, for [Eval], [Compare] and [Predict] to apply.
func Tune(ctx context.Context, o TuneOptions) (*TuneResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*TuneResult, error) {
		task, err := o.task()
		if err != nil {
			return nil, err
		}
		m, err := o.read(ctx, j)
		if err != nil {
			return nil, err
		}
		if err := describe(m, &task); err != nil {
			return nil, err
		}
		tuned, err := task.Run(ctx)
		if err != nil {
			return nil, m.Source.Explain(err)
		}
		tuned.Rule.FittedOn, tuned.Skipped = m.Fingerprint(), int64(m.Source.BadRows().Count)
		tuned.Tell(allDoubts(m.Evaluation)...)
		if !slices.Equal(m.Labels, m.Classes) {
			tuned.Names = map[string]string{}
			for i, class := range m.Labels {
				tuned.Names[class] = m.Classes[i]
			}
		}
		if o.Output == "" {
			j.tell(ruleNotSaved.With())
		} else if err := j.write(o.Output, tuned.Rule.Write); err != nil {
			return nil, err
		}
		result := &TuneResult{tuned, o.Reporting, j.pageOptions(o.inputs(ctx, o.Files), o.digits())}
		if err := j.writePage(o.HTML, result.WriteHTML); err != nil {
			return nil, err
		}
		j.tellAll(tuned.Notices)
		return result, judge(j, o.Require, tuned)
	})
}

// task checks the options, and says what they ask for.
func (o *TuneOptions) task() (tuning.Task, error) {
	task := tuning.Task{Calibrate: o.Calibrate, Level: o.level(), Seed: o.Seed}
	switch {
	case o.Maximize == "" && o.Abstain == "" && !o.Calibrate:
		return task, nothingToTune.Err()
	case o.Threshold != nil:
		return task, tuneChoosesThreshold.Err()
	case o.Output == "-":
		return task, ruleNeedsFile.Err()
	}
	if o.Maximize != "" {
		m, err := measure.Parse(o.Maximize)
		if err != nil {
			return task, err
		}
		if m.IsOfScores() || m.IsOfAnswering() {
			return task, cannotMaximize.Err(m.Path)
		}
		task.Maximize = &m
	}
	if o.Abstain != "" {
		target, isFloor := gate.Floor(string(o.Abstain), "selective_accuracy")
		if !isFloor || target <= 0 || target >= 1 {
			return task, badTarget.Err(o.Abstain)
		}
		task.Target = target
	}
	return task, cmp.Or(o.Reporting.check(), o.Page.check())
}

func (o *TuneOptions) read(ctx context.Context, j *job) (*scoring.Model, error) {
	spec, settings, err := o.spec(ctx, j, o.Files)
	if err != nil {
		return nil, err
	}
	spec.Weight, spec.Group = o.Weight, o.Group
	if err := j.defaultToStdin(ctx, &spec); err != nil {
		return nil, err
	}
	return readModel(ctx, spec, settings)
}

// describe gives a task the rows of a model. The user's metric names a class as it is shown, and a rule as the file has it.
func describe(m *scoring.Model, task *tuning.Task) error {
	rows, options := m.Sample(), m.Options
	task.Rows, task.Given, task.Positive = rows, m.Source.Shape.Pred, options.Positive
	if m.ScoreClasses == nil && m.Rows.Width == 1 {
		task.Confidence, rows.Scores, rows.Columns = true, m.Rows.Scores, []string{""}
	}
	task.Scope = measure.Scope{ZeroDivision: options.ZeroDivision, Unknown: options.Unknown}
	if len(options.Labels) > 0 {
		task.Scope.Listed = mapped(m.Labels, func(class string) bool { return slices.Contains(options.Labels, class) })
	}
	if counted := cmp.Or(len(options.Labels), m.Names().Len()); counted > 0 && m.HasPredictions() {
		task.Scope.Idle = max(0, counted-len(measure.TableOf(rows, task.Scope).InUse(m.Labels)))
	}
	if task.Maximize == nil {
		return nil
	}
	metric := *task.Maximize
	if shown := slices.Index(m.Classes, metric.Class); shown >= 0 {
		metric.Class = m.Labels[shown]
	}
	metric, err := metric.Of(m.Labels, options.Positive, rows.TruthSets != nil)
	task.Maximize = &metric
	return err
}

var (
	nothingToTune = notice.Define(notice.Misuse, "nothing_to_tune",
		"say what the rule is for: {--maximize macro.f1}, {--abstain 'selective_accuracy>=0.97'} or {--calibrate}",
		"请说明规则的用途：{--maximize macro.f1}、{--abstain 'selective_accuracy>=0.97'} 或 {--calibrate}")
	tuneChoosesThreshold = notice.Define(notice.Misuse, "tune_chooses_threshold",
		"{@tune} takes no {--threshold}: it chooses one for {--maximize}", "{@tune} 不接受 {--threshold}：它会按 {--maximize} 自行选择阈值")
	ruleNeedsFile = notice.Define(notice.Misuse, "rule_needs_file",
		"{--output} needs the name of a file, since stdout has the result", "{--output} 需要文件名，因为标准输出用来写结果")
	cannotMaximize = notice.Define(notice.Misuse, "cannot_maximize",
		"no threshold, cut or offset is chosen for {path}. {--maximize} takes a metric of predictions, such as macro.f1. "+
			"See also {--calibrate} and {--abstain}",
		"无法为 {path} 选择阈值或偏移。{--maximize} 接受基于预测的指标，例如 macro.f1。另见 {--calibrate} 和 {--abstain}")
	badTarget = notice.Define(notice.Misuse, "bad_target",
		"{target:q} is not a target. Give a share above 0 and below 1, in quotes for the shell: {--abstain 'selective_accuracy>=0.97'}",
		"{target:q} 不是有效的目标。请给出大于 0 且小于 1 的比例，并在 shell 中加引号：{--abstain 'selective_accuracy>=0.97'}")
	ruleNotSaved = notice.Define(notice.Note, "rule_not_saved",
		"the rule is not saved: {--output} names a file for it", "规则未保存：可用 {--output} 指定文件")
)
