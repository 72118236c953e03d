package assay

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/figure"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// CurveOptions are the options of [Curve].
type CurveOptions struct {
	Kind   string   `json:"kind" option:"argument" choices:"roc,pr,det,calibration,thresholds,coverage,confusion" default:"roc" help:"the kind of curve"`
	Files  []string `json:"files" option:"argument" help:"a table of predictions for each model"`
	Tables []Table  `json:"-"`

	Output    string `json:"output" option:"output" help:"write to FILE: a figure if it is .svg or .png, and else the points (default: stdout)"`
	Format    Format `json:"format" choices:"csv,json" default:"csv" help:"how to write the points"`
	Corners   bool   `json:"corners" help:"leave out the points that lie on a straight line, as scikit-learn's drop_intermediate does"`
	Points    int    `json:"points" option:"nonzero" default:"10" help:"cut the probabilities of a calibration curve into N bins"`
	Quantiles bool   `json:"quantiles" help:"give those bins equally many rows, in place of equal widths"`
	Weight    string `json:"weight" help:"the COLUMN of the rows' weights, or a file of them"`
	Drawing
	Choosing
	Contest
	Columns
	Common
}

// A CurveResult has the points of the curves, from the highest threshold down.
type CurveResult struct {
	points func(w io.Writer, asJSON bool) error
}

// Write writes the points as JSON, or else as CSV.
func (r *CurveResult) Write(w io.Writer, style Style) error {
	return r.points(w, style.Format == FormatJSON)
}

// WriteJSON writes a list with an object for each point.
func (r *CurveResult) WriteJSON(w io.Writer) error { return r.points(w, true) }

// Curve gives a curve's points, draws it, or chooses a threshold.
func Curve(ctx context.Context, o CurveOptions) (*CurveResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*CurveResult, error) {
		kind := cmp.Or(curves.Kind(o.Kind), curves.ROC)
		options, err := o.curveOptions(kind)
		if err != nil {
			return nil, err
		}
		drawing, err := o.figureOptions(j, o.Output, o.Format)
		if err != nil {
			return nil, err
		}
		models, err := o.models(ctx, j, o.Files, o.Contest)
		if err != nil {
			return nil, err
		}
		for i := range models {
			models[i].Weight = o.Weight
			if len(models) > 1 {
				models[i].Notify = j.about(models[i])
			}
		}
		if kind == curves.Confusion {
			return o.confusion(ctx, j, models, drawing)
		}
		var all []curves.Series
		for _, m := range models {
			series, err := j.series(ctx, kind, m)
			if err != nil {
				return nil, err
			}
			all = append(all, series...)
		}
		result := &CurveResult{func(w io.Writer, asJSON bool) error { return curves.Write(w, kind, all, options, asJSON) }}
		if drawing != nil {
			err = j.write(o.Output, func(w io.Writer) error { return figure.WriteCurves(w, kind, all, options, *drawing) })
		} else {
			err = o.writePoints(j, result)
		}
		if err != nil {
			return nil, err
		}
		for _, s := range all {
			j.tell(s.Summary(kind, options))
		}
		return result, nil
	})
}

func (o *CurveOptions) curveOptions(kind curves.Kind) (curves.Options, error) {
	const usualPoints, mostPoints = 10, 1_000_000
	options := curves.Options{Bins: cmp.Or(o.Points, usualPoints)}
	if options.Bins < 1 || options.Bins > mostPoints {
		return options, badPoints.Err(mostPoints)
	}
	if o.Best != "" {
		options.Choose = o.choose
	}
	if o.Corners {
		options.Detail = metrics.Corners
	}
	if o.Quantiles {
		options.Spacing = metrics.Quantile
	}
	return options, o.check(kind)
}

func (o *CurveOptions) writePoints(j *job, result *CurveResult) error {
	if !j.writes(o.Output) {
		return nil
	}
	return j.write(o.Output, func(w io.Writer) error { return result.Write(w, Style{Format: o.Format}) })
}

// evaluate reads a model, and tells what eval would doubt of it.
func (j *job) evaluate(ctx context.Context, m modelSpec) (e *scoring.Evaluation, explain func(error) error, err error) {
	src, state, err := j.readState(ctx, m.Spec, m.settings)
	if err != nil {
		return nil, nil, err
	}
	if e, err = state.Decide(state.Settings, m.Notify); err != nil {
		return nil, nil, src.Explain(err)
	}
	m.Notify.Tell(allDoubts(e)...)
	return e, src.Explain, nil
}

func coverageSeries(ctx context.Context, m modelSpec) ([]curves.Series, error) {
	model, err := readModel(ctx, m.Spec, m.settings)
	if err != nil {
		return nil, err
	}
	m.Notify.Tell(allDoubts(model.Evaluation)...)
	answers, unanswered, err := model.Confidences()
	if err == nil && answers.Positives()+answers.Negatives() == 0 {
		err = noAnswers.Err()
	}
	return []curves.Series{{Model: m.name, Ranking: answers, Unanswered: unanswered}}, model.Source.Explain(err)
}

func (j *job) series(ctx context.Context, kind curves.Kind, m modelSpec) (series []curves.Series, err error) {
	if kind == curves.Coverage {
		return coverageSeries(ctx, m)
	}
	m.ScoresOnly = true
	e, explain, err := j.evaluate(ctx, m)
	if err != nil {
		return nil, err
	}
	rankings, err := e.Rankings()
	if err != nil {
		return nil, explain(err)
	}
	for _, r := range rankings {
		if !r.Defined() {
			j.tell(classWithoutCurve.With(r.Class, kind))
			continue
		}
		series = append(series, curves.Series{Model: m.name, Class: r.Class, Ranking: r.Ranking})
	}
	if len(series) == 0 {
		return nil, explain(noCurves.Err(kind))
	}
	return series, nil
}

func (o *CurveOptions) confusion(ctx context.Context, j *job, models []modelSpec, drawing *figure.Options) (*CurveResult, error) {
	if len(models) > 1 && drawing == nil {
		return nil, confusionOfSeveral.Err(len(models))
	}
	var reports []report.Model
	for _, m := range models {
		e, explain, err := j.evaluate(ctx, m)
		if err != nil {
			return nil, err
		}
		r, err := e.Report(ctx, 0, 0)
		if err == nil && r.Confusion == nil && r.Cells == nil {
			err = confusionNeedsPredictions.Err()
		}
		if err != nil {
			return nil, explain(err)
		}
		if slices.ContainsFunc(r.Classes, func(c report.Class) bool { return c.Unlisted > 0 }) {
			m.Notify.Tell(otherColumn.With())
		}
		reports = append(reports, report.Model{Name: m.name, Report: r})
	}
	result := &CurveResult{func(w io.Writer, asJSON bool) error { return curves.WriteConfusion(w, reports[0].Report, asJSON) }}
	if drawing != nil {
		return result, j.write(o.Output, func(w io.Writer) error { return figure.WriteConfusion(w, reports, *drawing) })
	}
	return result, o.writePoints(j, result)
}

var (
	badPoints         = notice.Define(notice.Misuse, "bad_points", "{--points} must be from 1 to {most}", "{--points} 必须在 1 到 {most} 之间")
	classWithoutCurve = notice.Define(notice.Warning, "class_without_curve",
		"{class} has no {kind} curve: that needs rows of the class, and other rows", "{class} 没有 {kind} 曲线：这需要该类别的行和其他行")
	noCurves  = notice.Define(notice.Failure, "no_curves", "no class has a {kind} curve", "没有任何类别有 {kind} 曲线")
	noAnswers = notice.Define(notice.Failure, "no_answers",
		"no row has an answer, so there is no coverage curve", "没有任何一行有回答，因此没有作答率曲线")
	otherColumn = notice.Define(notice.Note, "confusion_other",
		"predictions of classes that {--labels} leaves out are counted together, as (other)",
		"{--labels} 未列出的类别的预测合并计入 (other)")
	confusionOfSeveral = notice.Define(notice.Misuse, "confusion_of_several",
		"a confusion matrix is of one model, and {models} were given. A figure ({--output NAME.svg}) can show several",
		"混淆矩阵只针对一个模型，而这里给了 {models} 个。图（{--output NAME.svg}）可以显示多个")
	confusionNeedsPredictions = notice.Define(notice.Failure, "confusion_needs_predictions",
		"a confusion matrix needs one predicted class for each row. Add {--pred}, or {--threshold}",
		"混淆矩阵需要每行有一个预测类别。请加 {--pred} 或 {--threshold}")
)
