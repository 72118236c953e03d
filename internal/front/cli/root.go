// Package cli is assay's command line. A command parses its flags, calls one job and prints.
package cli

import (
	"context"
	"errors"
	"io"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/front/command"
	"github.com/assay/assay/notice"
)

const (
	exitFailure = 1
	exitUsage   = 2
	exitGate    = 3
)

func newRoot(c *console, jobs []command.Command) *cobra.Command {
	root := &cobra.Command{
		Use:   "assay",
		Short: "Prepare text corpora, train a baseline, and score any classifier",
		Long: `assay does the work on both sides of a text classifier.

Results go to stdout, notes to stderr, and - names stdin.
Exit codes: 0 done, 1 bad input or failure, 2 wrong usage, 3 a --require gate missed.`,
		Example: `  assay run examples/news.train.txt examples/news.test.txt -o out
  assay eval out/predictions.csv --ci`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(c.stdout)
	cobra.EnableCommandSorting = false
	for _, job := range jobs {
		root.AddCommand(newJobCommand(c, job))
	}
	root.AddCommand(newVersionCommand())
	return root
}

// jobsFor leaves out the others if args start with a job, since making all flags takes a tenth of a short run.
func jobsFor(args []string) []command.Command {
	for i, job := range command.All {
		if len(args) > 0 && args[0] == job.Name() {
			return command.All[i : i+1]
		}
	}
	return command.All
}

// Main runs a command line until it ends or ctx does, and returns its exit code.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := newConsole(stdin, stdout, stderr)
	root := newRoot(c, jobsFor(args))
	root.AddCommand(newWorkerCommand(c, stdout))
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if failure := c.finish(); err == nil {
		err = failure
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, syscall.EPIPE), ctx.Err() != nil:
		return exitFailure // the reader has what it wanted, or the user knows why
	case !c.begun:
		c.showParseError(err)
	default:
		c.show(notice.Of(err))
	}
	switch {
	case !c.begun || notice.Of(err).Level == notice.Misuse:
		c.showLine(c.reader.Word(seeHelp.With(cmd.CommandPath())))
		return exitUsage
	case errors.Is(err, assay.ErrGateMissed):
		return exitGate
	}
	return exitFailure
}

var seeHelp = notice.Define(notice.Note, "see_help", "Run '{command} --help' for usage.", "用法见 '{command} --help'。")
