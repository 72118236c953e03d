package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
)

type evalCommand struct {
	*app
	columns   columnFlags
	result    resultFlags
	oneVsOne  bool
	bins      int
	statePath string
}

func newEvalCommand(a *app) *cobra.Command {
	c := &evalCommand{app: a}
	cmd := &cobra.Command{
		Use:   "eval [FILE...]",
		Short: "Score a model's predictions",
		Long: `Score predictions: precision, recall and F1 for each class, the confusion matrix
and, given scores, AUC, average precision and calibration.

FILE is a table (CSV, TSV, JSON, Parquet, xlsx, .npz); several are read as one, and the
default is stdin. Columns with usual names are found, and the choice is printed.
--truth, --pred and --score may each name a file of their own, as PATH or PATH:COLUMN.

Memory does not grow with the rows, apart from 8 bytes a score; --bins fixes that too.`,
		Example: `  assay eval examples/model-a.csv --ci
  assay eval examples/model-a.csv --by length --require 'macro.f1>=0.7'`,
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.columns.register(cmd)
	c.columns.registerWeight()
	flags := cmd.Flags()
	flags.StringVar(&c.columns.by, "by", "", "also score the rows of each value of this `COLUMN`")
	flags.StringVar(&c.columns.text, "text", "", "`COLUMN` of the texts, which are shown with the mistakes")
	flags.BoolVar(&c.oneVsOne, "one-vs-one", false, "add the AUC that averages over pairs of classes")
	flags.IntVar(&c.bins, "bins", 0, "keep at most `N` bins of scores for a class, and give bounds on AUC")
	flags.StringVar(&c.statePath, "save-state", "", "write the accumulated rows to `FILE`, for merge")
	c.result.register(cmd, "macro.f1>=0.9")
	c.result.page.register(cmd)
	return cmd
}

func (c *evalCommand) run(ctx context.Context, files []string) error {
	const fewestBins = 4
	if c.columns.cmd.Flags().Changed("bins") && c.bins < fewestBins {
		return usagef("--bins must be at least %d", fewestBins)
	}
	if err := c.result.check(); err != nil {
		return err
	}
	spec, settings, err := c.columns.spec(c.app, files)
	if err == nil {
		err = orStdin(&spec)
	}
	if err != nil {
		return err
	}
	spec.WithText, settings.OneVsOne, settings.Bins = true, c.oneVsOne, c.bins
	if len(files) > 1 {
		c.notef("the %d files are scored as one set of rows (assay compare sets models side by side)", len(files))
	}
	src, state, err := c.readState(ctx, spec, settings)
	if err != nil {
		return err
	}
	return c.result.conclude(c.app, state, state.Settings, c.statePath, src.Explain)
}

// readState accumulates the rows of a spec. The source is closed, and serves to explain errors.
func (a *app) readState(ctx context.Context, spec predictions.Spec, settings scoring.Settings) (*predictions.Source, *scoring.State, error) {
	src, err := predictions.Open(ctx, spec)
	if err != nil {
		return nil, nil, err
	}
	defer src.Close()
	state, err := scoring.Read(src, src.Rows(ctx), settings, spec.Note)
	if err != nil {
		return nil, nil, err
	}
	state.Skipped = int64(spec.Table.BadRows.Count)
	a.note(spec.Table.BadRows.Notes()...)
	return src, state, nil
}
