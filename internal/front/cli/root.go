// Package cli is assay's command line, with a file for each command. Commands
// parse flags, open files, call the libraries and write the results.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	exitFailure = 1
	exitUsage   = 2
	exitGate    = 3
)

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "assay",
		Short: "Prepare text corpora, train a baseline, and score any classifier",
		Long: `assay does the work on both sides of a text classifier.

Results go to stdout, notes to stderr, and - names stdin.
Exit codes: 0 done, 1 bad input or failure, 2 wrong usage, 3 a --require gate missed.`,
		Example: `  assay run examples/news.train.txt examples/news.test.txt -o out
  assay eval out/predictions.csv --ci`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.begin,
	}
	root.SetOut(a.stdout)
	cobra.EnableCommandSorting = false
	root.AddCommand(
		// The whole job.
		newRunCommand(a),

		// Corpora.
		newExploreCommand(a),
		newSplitCommand(a),

		// Vocabularies and arrays.
		newVocabCommand(a),
		newEncodeCommand(a),
		newDecodeCommand(a),
		newFetchCommand(a),

		// The baseline.
		newTrainCommand(a),
		newPredictCommand(a),

		// Scoring.
		newEvalCommand(a), newCurveCommand(a), newCompareCommand(a), newMergeCommand(a),

		newVersionCommand(a),
	)
	return root
}

// Main runs a command line and returns its exit code.
func Main(args []string) int {
	paceCollector()
	a := newApp()
	go a.discardOnSignal()
	root := newRoot(a)
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(a.bars.attach(context.Background()))
	a.bars.stop()

	_, gateMissed := errors.AsType[gateError](err)
	if err == nil || gateMissed {
		if failure := a.finish(); failure != nil {
			err, gateMissed = failure, false
		}
	}
	if err == nil {
		return 0
	}
	_ = a.stdout.Flush()
	a.outputs.Discard()
	if errors.Is(err, syscall.EPIPE) {
		return exitFailure // the reader has what it wanted
	}
	a.printError(err)
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || !a.begun {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	if gateMissed {
		return exitGate
	}
	return exitFailure
}

// discardOnSignal removes staged files and exits at once, which a cancelled
// context could not do while a read of stdin blocks.
func (a *app) discardOnSignal() {
	// With SIGPIPE caught, a closed pipe is an error that cleans up like any other.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	received, _ := (<-signals).(syscall.Signal)
	a.outputs.Discard()
	os.Exit(128 + int(received))
}

// A usageError is a mistake in the command line, not in a file.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// A gateError says that the command did its work and a --require gate was missed.
type gateError struct{ error }
