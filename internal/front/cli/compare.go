package cli

import (
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/page"
)

type compareCommand struct {
	*app
	columns columnFlags
	result  resultFlags
}

func newCompareCommand(a *app) *cobra.Command {
	c := &compareCommand{app: a}
	cmd := &cobra.Command{
		Use:   "compare A B [C...]",
		Short: "Test whether one model really beats another on the same rows",
		Long: `Compare models on the same rows: differences with intervals, McNemar's test of
accuracy, DeLong's test of AUC, the classes that moved most, and a verdict.

Rows are matched by id where the files have one, and else by order; their truths must agree.
Give --truth, --pred, --score or --id once for all files, or once for each. With one
file, repeat --pred or --score to compare its columns. All rows are held in memory.`,
		Example: `  assay compare examples/model-a.csv examples/model-b.csv
  assay compare examples/model-a.csv examples/model-b.csv --require 'pairs.0.accuracy.low>-0.05'`,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.columns.register(cmd)
	c.result.register(cmd, "pairs.0.mcnemar_p<0.05")
	c.result.page.register(cmd)
	_ = cmd.Flags().MarkHidden("ci") // a comparison always has intervals
	return cmd
}

func (c *compareCommand) run(ctx context.Context, files []string) error {
	if err := c.result.check(); err != nil {
		return err
	}
	for _, values := range []*[]string{&c.columns.pred, &c.columns.score} {
		if len(files) <= 1 && len(c.columns.pred) <= 1 && len(c.columns.score) <= 1 && len(*values) == 1 {
			*values = strings.Split((*values)[0], ",")
		}
	}
	models, settings, err := c.columns.models(c.app, files)
	if err != nil {
		return err
	}
	if len(models) < 2 {
		return usagef("a comparison needs two models: two files, or one with --pred or --score given twice")
	}
	contestants := make([]*scoring.Contestant, len(models))
	for i, m := range models {
		if contestants[i], err = c.read(ctx, m, settings); err != nil {
			return err
		}
	}
	comparison, err := scoring.Compare(ctx, contestants, c.result.level, c.result.seed, c.note)
	if err != nil {
		return err
	}
	err = c.result.page.write(c.app, c.result.digits, func(w io.Writer, options page.Options) error {
		return page.WriteComparison(w, contestants, comparison, options)
	})
	if err != nil {
		return err
	}
	return present(c.app, &c.result, comparison, comparison.Warnings)
}

func (c *compareCommand) read(ctx context.Context, m modelSpec, settings scoring.Settings) (*scoring.Contestant, error) {
	m.WithID, m.WithText = true, true
	src, err := predictions.Open(ctx, m.Spec)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	contestant, err := scoring.ReadContestant(ctx, m.name, src, settings, c.notesOf(m.name))
	c.note(m.Table.BadRows.Notes()...)
	return contestant, err
}

// notesOf notes what concerns one model of several.
func (a *app) notesOf(model string) func(...string) {
	return func(lines ...string) {
		for _, line := range lines {
			a.note(model + ": " + line)
		}
	}
}
