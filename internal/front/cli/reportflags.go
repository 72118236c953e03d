package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/report"
)

// resultFlags say how to present a report or a comparison.
type resultFlags struct {
	cmd    *cobra.Command
	format format
	digits int
	ci     bool
	level  float64
	seed   uint64
	gates  gates
	page   pageFlags
}

func (f *resultFlags) register(cmd *cobra.Command, exampleGate string) {
	f.cmd = cmd
	formatFlag(cmd, &f.format, formatText, formatJSON, formatMarkdown, formatCSV)
	cmd.Flags().IntVar(&f.digits, "digits", 2, "show `N` decimals in the table of classes, and at least 4 elsewhere")
	cmd.Flags().BoolVar(&f.ci, "ci", false, "add confidence intervals")
	cmd.Flags().Float64Var(&f.level, "level", report.DefaultLevel, "the intervals' confidence `P`; implies --ci")
	seedFlag(cmd, &f.seed)
	f.gates.register(cmd, exampleGate)
}

func (f *resultFlags) check() error {
	const mostDigits = 17
	if f.digits < 0 || f.digits > mostDigits {
		return usagef("--digits must be from 0 to %d", mostDigits)
	}
	if !(f.level > 0 && f.level < 1) {
		return usagef("--level must be between 0 and 1, such as 0.95")
	}
	return f.page.check()
}

// reportLevel is 0 if no intervals were asked for.
func (f *resultFlags) reportLevel() float64 {
	if f.ci || f.cmd.Flags().Changed("level") || f.gates.needIntervals() {
		return f.level
	}
	return 0
}

// A result is a report or a comparison.
type result interface {
	Text(digits, width int) string
	Markdown(digits int) string
	CSV() string
	WriteJSON(io.Writer) error
}

// present prints a result and its warnings, and applies the gates.
func present[R result](a *app, f *resultFlags, r R, warnings []string) error {
	tell, err := judge(a, f.gates, r)
	if err != nil {
		return err
	}
	switch f.format {
	case formatJSON:
		err = r.WriteJSON(a.stdout)
	case formatMarkdown:
		a.print(r.Markdown(f.digits))
	case formatCSV:
		a.print(r.CSV())
	default:
		a.print(r.Text(f.digits, a.width))
	}
	if err = errors.Join(err, a.stdout.Flush()); err != nil {
		return err
	}
	for _, warning := range warnings {
		a.note("warning: " + warning)
	}
	return tell()
}

// reportOn decides how to score a state, and reports on it.
func (f *resultFlags) reportOn(ctx context.Context, a *app, state *scoring.State, settings scoring.Settings) (*scoring.Evaluation, *report.Report, error) {
	e, err := state.Evaluate(settings, a.note)
	if err != nil {
		return nil, nil, err
	}
	r, err := e.Report(ctx, f.reportLevel(), f.seed)
	return e, r, err
}

// conclude saves a state at statePath, if there is one, and prints its report.
// A shard that is saved need not have one: it may be empty, or lack a class.
func (f *resultFlags) conclude(a *app, state *scoring.State, settings scoring.Settings, statePath string, explain func(error) error) error {
	if statePath == "-" && f.page.path != "" {
		return usagef("--save-state - makes no report, so --html cannot be written. Save the state to a file")
	}
	if statePath != "" {
		if err := a.write(statePath, state.Save); err != nil || statePath == "-" {
			return err
		}
	}
	e, r, err := f.reportOn(f.cmd.Context(), a, state, settings)
	if err != nil && statePath != "" && len(f.gates) == 0 && f.page.path == "" {
		a.notef("the state is saved, but has no report by itself: %v", err)
		return nil
	} else if err != nil {
		return explain(err)
	}
	if err := f.writePage(a, e, r); err != nil {
		return err
	}
	return present(a, f, r, r.Warnings)
}
