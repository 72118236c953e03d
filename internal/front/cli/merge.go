package cli

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/vocab"
)

type mergeCommand struct {
	*app
	score  scoreFlags
	result resultFlags
	out    vocabOutput
}

func newMergeCommand(a *app) *cobra.Command {
	c := &mergeCommand{app: a}
	cmd := &cobra.Command{
		Use:   "merge STATE...",
		Short: "Join states that eval or vocab saved, as if their rows were one file",
		Long: `Join the states of "eval --save-state" and report on all their rows, or those of
"vocab --save-state", in the order of the rows, and write the vocabulary.

The states must have the same settings, which merge takes from them. A flag given
here changes the report. With --save-state the result can be merged again.`,
		Example: `  head -n 101 examples/model-a.csv | assay eval --save-state first.state
  sed 2,101d examples/model-a.csv | assay eval --save-state second.state
  assay merge first.state second.state`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	c.score.register(cmd)
	c.result.register(cmd, "macro.f1>=0.9")
	c.result.page.register(cmd)
	cmd.Flags().StringVar(&c.out.statePath, "save-state", "", "write the joined state to `FILE`")
	cmd.Flags().StringVarP(&c.out.path, "output", "o", "", "write the vocabulary to `FILE` (default: stdout)")
	formFlag(cmd, &c.out.form)
	return cmd
}

func (c *mergeCommand) run(ctx context.Context, paths []string) error {
	if err := c.result.check(); err != nil {
		return err
	}
	if err := checkDistinct(paths); err != nil {
		return err
	}
	first, err := input.Open(ctx, paths[0])
	if err != nil {
		return err
	}
	defer first.Close()
	if first.HasPrefix("assay " + scoring.Kind) {
		return c.mergeScores(ctx, first, paths[1:])
	}
	builder, err := mergeStates(ctx, first, paths[1:], vocab.ReadState)
	if err != nil {
		return err
	}
	for _, flag := range []string{"positive", "threshold", "labels", "names", "zero-division", "ci", "level", "require", "html"} {
		if c.result.cmd.Flags().Changed(flag) {
			return usagef("--%s applies to the states of eval, and these are of vocab", flag)
		}
	}
	return c.writeCounted(builder, c.out)
}

func (c *mergeCommand) mergeScores(ctx context.Context, first *input.File, others []string) error {
	if c.out.path != "" || c.out.form != "" {
		return usagef("-o and --form apply to the states of vocab. The report goes to stdout")
	}
	state, err := mergeStates(ctx, first, others, scoring.Load)
	if err != nil {
		return err
	}
	settings := state.Settings
	if err := c.score.over(&settings, input.Encoding{}); err != nil {
		return err
	}
	return c.result.conclude(c.app, state, settings, c.out.statePath, func(err error) error { return err })
}

func mergeStates[S interface{ Merge(S) error }](ctx context.Context, first *input.File, others []string, load func(io.Reader) (S, error)) (S, error) {
	merged, err := load(first)
	if err != nil {
		return merged, input.At(first.Name, 0, err)
	}
	for _, path := range others {
		f, err := input.Open(ctx, path)
		if err != nil {
			return merged, err
		}
		state, err := load(f)
		if f.Close(); err == nil {
			err = merged.Merge(state)
		}
		if err != nil {
			return merged, input.At(f.Name, 0, err)
		}
	}
	return merged, nil
}

// checkDistinct refuses a file given twice, under any name. Equal contents
// pass, since two shards may well have them.
func checkDistinct(paths []string) error {
	seen := map[int64][]fs.FileInfo{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = os.Stdin.Stat()
		}
		if err != nil {
			return input.At(path, 0, err)
		}
		if slices.ContainsFunc(seen[info.Size()], func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return fmt.Errorf("%s is given twice, which would count its rows twice", path)
		}
		seen[info.Size()] = append(seen[info.Size()], info)
	}
	return nil
}
