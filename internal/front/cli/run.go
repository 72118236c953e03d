package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/layout"
)

type runCommand struct {
	*app
	read     corpusFlags
	arrays   vocabFlags
	baseline baselineFlags
	result   resultFlags
	dir, val string
}

func newRunCommand(a *app) *cobra.Command {
	c := &runCommand{app: a}
	cmd := &cobra.Command{
		Use:   "run TRAIN [TEST] -o DIR",
		Short: "Do the whole job: vocabulary, arrays, a baseline and its report",
		Long: `Make a vocabulary and padded arrays from a labelled corpus, train the baseline,
predict the test rows and print the report.

DIR gets vocab.json (vocab.txt with --preset cnews), train.npz, test.npz, model.assay,
predictions.csv, report.json and report.html. Without TEST, the corpus's own train
and test folders are used, or else a stratified fifth of it is held out.

The corpus is held in memory: allow about five times the size of its text.`,
		Example: `  assay run examples/news.train.txt examples/news.test.txt -o out
  assay run examples/reviews.csv -o out --ci`,
		Args: takes(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) },
	}
	cmd.Flags().StringVarP(&c.dir, "output", "o", "", "write the files into `DIR`")
	_ = cmd.MarkFlagRequired("output")
	cmd.Flags().StringVar(&c.val, "val", "", "also encode this `CORPUS`, as val.npz")
	c.result.register(cmd, "macro.f1>=0.9")
	c.result.page.registerLanguage(cmd)
	c.arrays.register(cmd)
	c.arrays.registerCounting()
	c.arrays.registerArrays()
	cmd.Flags().Lookup("length").Usage = fmt.Sprintf("pad or cut each row to `N` ids (default: enough for %v%% of the training rows)", 100*runKeepsWhole)
	c.baseline.register(cmd)
	c.read.register(cmd)
	return cmd
}

// A heldCorpus is one part of a run, in memory.
type heldCorpus struct {
	*corpus.Source
	rows []corpus.Row
}

func (c *runCommand) run(ctx context.Context, paths []string) error {
	if info, err := os.Stat(c.dir); c.dir == "-" || c.dir == "" || err == nil && !info.IsDir() {
		return usagef("-o must name a folder, and %q is not one", c.dir)
	}
	c.result.page.path = filepath.Join(c.dir, "report.html")
	if err := c.result.check(); err != nil {
		return err
	}
	train, test, val, err := c.readCorpora(ctx, paths)
	if err != nil {
		return err
	}
	if err := errors.Join(c.warnOfLeakage(ctx, train, test, "test row"), c.warnOfLeakage(ctx, train, val, "validation row")); err != nil {
		return err
	}
	if err := c.writeRunArrays(ctx, &c.arrays, c.read.classes, c.dir, train.Source, val.Source, test.Source); err != nil {
		return err
	}
	for _, name := range []string{"vocab.json", "vocab.txt", "val.npz"} {
		if path := filepath.Join(c.dir, name); input.IsFile(path) && !c.outputs.Has(path) {
			c.notef("warning: %s is left from another run, and does not belong with these files", path)
		}
	}
	predicted, err := c.trainAndPredict(ctx, train, test)
	if err != nil {
		return err
	}
	return c.report(ctx, predicted, train.Multilabel() || test.Multilabel())
}

func (c *runCommand) warnOfLeakage(ctx context.Context, train, other heldCorpus, noun string) error {
	if other.Source == nil {
		return nil
	}
	leakage, err := corpus.FindLeakage(ctx, train.Source, other.Source)
	if leakage.Rows > 0 {
		c.notef("warning: the text of %s is also in training, %d of them under another label (assay explore lists them)",
			layout.Count(leakage.Rows, noun), leakage.Conflicts)
	}
	return err
}

func (c *runCommand) readCorpora(ctx context.Context, paths []string) (train, test, val heldCorpus, err error) {
	if len(paths) == 2 {
		if train, err = c.readPart(ctx, corpus.Train, paths[0]); err == nil {
			test, err = c.readPart(ctx, corpus.Test, paths[1])
		}
	} else {
		train, test, val, err = c.readAndSplit(ctx, paths[0])
	}
	if err == nil && c.val != "" {
		val, err = c.readPart(ctx, corpus.Validation, c.val)
	}
	return train, test, val, err
}

func (c *runCommand) readPart(ctx context.Context, split, path string) (heldCorpus, error) {
	source, err := c.read.open(c.app, split, path)
	if err != nil {
		return heldCorpus{}, err
	}
	defer source.Close()
	return c.hold(ctx, source)
}

func (c *runCommand) readAndSplit(ctx context.Context, path string) (train, test, val heldCorpus, err error) {
	whole, err := c.read.open(c.app, allSplits, path)
	if err != nil {
		return train, test, val, err
	}
	defer whole.Close()
	trainSource, testSource, own, err := whole.TrainTest(ctx, c.result.seed)
	if err != nil {
		return train, test, val, err
	}
	c.noteSkipped(whole)
	if train, err = c.hold(ctx, trainSource); err == nil {
		test, err = c.hold(ctx, testSource)
	}
	how := "a stratified fifth is held out (--seed chooses it)"
	if own {
		how = "its own train and test folders are used"
	}
	if err == nil {
		c.notef("%s: %s: %s for training, %s for the test", whole.Name(), how, layout.Count(len(train.rows), "row"), layout.Count(len(test.rows), "row"))
	}
	if err == nil && c.val == "" && slices.Contains(whole.Splits(), corpus.Train) && slices.Contains(whole.Splits(), corpus.Validation) {
		if val.Source, err = whole.Select(corpus.Validation); err == nil {
			val, err = c.hold(ctx, val.Source)
		}
	}
	return train, test, val, err
}

func (c *runCommand) hold(ctx context.Context, source *corpus.Source) (heldCorpus, error) {
	rows, err := source.ReadAll(ctx)
	if err != nil {
		return heldCorpus{}, err
	}
	c.noteSkipped(source)
	return heldCorpus{corpus.FromRows(source.Name(), rows), rows}, nil
}

// trainAndPredict returns the content of predictions.csv.
func (c *runCommand) trainAndPredict(ctx context.Context, train, test heldCorpus) ([]byte, error) {
	c.baseline.Seed = c.result.seed
	t, err := c.baseline.prepare(c.app, &c.arrays.tokens, train.Name(), train.rows, train.Multilabel())
	if err != nil {
		return nil, err
	}
	model, err := t.train(ctx, c.app)
	if err != nil {
		return nil, err
	}
	if err := c.write(filepath.Join(c.dir, "model.assay"), model.Save); err != nil {
		return nil, err
	}
	var predicted bytes.Buffer
	err = c.write(filepath.Join(c.dir, "predictions.csv"), func(w io.Writer) error {
		return c.predict(ctx, io.MultiWriter(w, &predicted), model, test.Source, predictionFlags{withText: true})
	})
	return predicted.Bytes(), err
}

// report scores the predictions as eval would from their file.
func (c *runCommand) report(ctx context.Context, predicted []byte, multilabel bool) error {
	spec := predictions.Spec{
		Files: []string{filepath.Join(c.dir, "predictions.csv")}, Truth: "truth", Pred: "pred", Score: "prob_*", WithText: true, MultiLabel: &multilabel,
		Table: table.Options{Header: table.HeaderYes, BadRows: new(input.BadRows)}, Note: func(...string) {},
		Open: func(ctx context.Context, name string) (*input.File, error) {
			return input.NewFile(ctx, name, bytes.NewReader(predicted), int64(len(predicted)))
		},
	}
	src, state, err := c.readState(ctx, spec, scoring.Settings{})
	if err != nil {
		return err
	}
	e, r, err := c.result.reportOn(ctx, c.app, state, state.Settings)
	if err != nil {
		return src.Explain(err)
	}
	if err := c.write(filepath.Join(c.dir, "report.json"), r.WriteJSON); err != nil {
		return err
	}
	if err := c.result.writePage(c.app, e, r); err != nil {
		return err
	}
	return present(c.app, &c.result, r, r.Warnings)
}
