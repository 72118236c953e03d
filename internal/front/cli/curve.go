package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/figure"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

type curveCommand struct {
	*app
	columns columnFlags
	best    bestFlags
	kind    curves.Kind
	options curves.Options
	format  format
	output  string
	figure  figureFlags

	corners, quantiles bool
}

func newCurveCommand(a *app) *cobra.Command {
	c := &curveCommand{app: a}
	cmd := &cobra.Command{
		Use:   "curve roc|pr|det|calibration|thresholds|confusion [FILE...]",
		Short: "Print a curve's points, draw it, or choose a threshold",
		Long: `Print the points of a curve, from the highest threshold down. A threshold predicts
the positive class for the scores at or above it.

Each FILE is a model, read as by eval. With a score for each class, each gets a
curve, unless there is a positive class.`,
		Example: `  assay curve roc examples/model-a.csv
  assay curve pr examples/model-a.csv examples/model-b.csv -o pr.svg
  assay curve thresholds examples/model-a.csv --best recall --floor 0.9`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if c.kind = curves.Kind(args[0]); !slices.Contains(curves.Kinds, c.kind) {
				return usagef("%q is not a kind of curve: assay %s", args[0], cmd.Use)
			}
			return c.run(cmd.Context(), args[1:])
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return choice[curves.Kind]{options: curves.Kinds}.words(), cobra.ShellCompDirectiveNoFileComp
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "write to `FILE`: a figure if it is .svg or .png, and else the points (default: stdout)")
	c.figure.register(cmd)
	formatFlag(cmd, &c.format, formatCSV, formatJSON)
	flags.BoolVar(&c.corners, "corners", false, "leave out the points that lie on a straight line, as scikit-learn's drop_intermediate does")
	flags.IntVar(&c.options.Bins, "points", 10, "cut the probabilities of a calibration curve into `N` bins")
	flags.BoolVar(&c.quantiles, "quantiles", false, "give those bins equally many rows, in place of equal widths")
	c.best.register(cmd)
	c.columns.register(cmd)
	c.columns.registerWeight()
	return cmd
}

func (c *curveCommand) run(ctx context.Context, files []string) (err error) {
	const mostPoints = 1_000_000
	if c.options.Bins < 1 || c.options.Bins > mostPoints {
		return usagef("--points must be from 1 to %d", mostPoints)
	}
	if c.options.Choose, err = c.best.chooser(c.kind); err != nil {
		return err
	}
	if c.corners {
		c.options.Detail = metrics.Corners
	}
	if c.quantiles {
		c.options.Spacing = metrics.Quantile
	}
	drawing, err := c.figure.options(c.app, c.output)
	if err != nil {
		return err
	}
	models, settings, err := c.columns.models(c.app, files)
	if err != nil {
		return err
	}
	if c.kind == curves.Confusion {
		return c.confusion(ctx, models, settings, drawing)
	}
	var all []curves.Series
	for _, m := range models {
		series, err := c.series(ctx, m, settings)
		if err != nil {
			return err
		}
		all = append(all, series...)
	}
	err = c.write(c.output, func(w io.Writer) error {
		if drawing != nil {
			return figure.WriteCurves(w, c.kind, all, c.options, *drawing)
		}
		return curves.Write(w, c.kind, all, c.options, c.format == formatJSON)
	})
	if err != nil {
		return err
	}
	_ = c.stdout.Flush()
	for _, s := range all {
		c.notef("%s, class %s: %s", s.Model, s.Class, s.Summary(c.kind))
	}
	return nil
}

func (c *curveCommand) evaluate(ctx context.Context, m modelSpec, settings scoring.Settings) (e *scoring.Evaluation, explain func(error) error, err error) {
	src, state, err := c.readState(ctx, m.Spec, settings)
	if err != nil {
		return nil, nil, err
	}
	if e, err = state.Evaluate(state.Settings, c.note); err != nil {
		return nil, nil, src.Explain(err)
	}
	return e, src.Explain, nil
}

func (c *curveCommand) series(ctx context.Context, m modelSpec, settings scoring.Settings) (series []curves.Series, err error) {
	m.ScoresOnly = true
	e, explain, err := c.evaluate(ctx, m, settings)
	if err != nil {
		return nil, err
	}
	rankings, err := e.Rankings()
	if err != nil {
		return nil, explain(err)
	}
	for _, r := range rankings {
		if !r.Defined() {
			c.notef("warning: %s has no %s curve: that needs rows of the class, and other rows", r.Class, c.kind)
			continue
		}
		series = append(series, curves.Series{Model: m.name, Class: r.Class, Ranking: r.Ranking})
	}
	if len(series) == 0 {
		return nil, explain(fmt.Errorf("no class has a %s curve", c.kind))
	}
	return series, nil
}

func (c *curveCommand) confusion(ctx context.Context, models []modelSpec, settings scoring.Settings, drawing *figure.Options) error {
	if len(models) > 1 && drawing == nil {
		return usagef("a confusion matrix is of one model, and %d were given. A figure (-o NAME.svg) can show several", len(models))
	}
	var reports []report.Model
	for _, m := range models {
		e, explain, err := c.evaluate(ctx, m, settings)
		if err != nil {
			return err
		}
		r, err := e.Report(ctx, 0, 0)
		if err == nil && r.Confusion == nil && r.Cells == nil {
			err = errors.New("a confusion matrix needs one predicted class for each row. Add --pred, or --threshold")
		}
		if err != nil {
			return explain(err)
		}
		reports = append(reports, report.Model{Name: m.name, Report: r})
	}
	return c.write(c.output, func(w io.Writer) error {
		if drawing != nil {
			return figure.WriteConfusion(w, reports, *drawing)
		}
		return curves.WriteConfusion(w, reports[0].Report, c.format == formatJSON)
	})
}
