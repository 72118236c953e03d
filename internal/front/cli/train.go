package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/linear"
)

func newTrainCommand(a *app) *cobra.Command {
	var c trainCommand
	cmd := &cobra.Command{
		Use:   "train CORPUS... -o MODEL",
		Short: "Train the baseline, a linear model over n-grams",
		Long: `Train the baseline: a linear model over n-grams, with calibrated probabilities.
It needs no tuning for English or Chinese, and gives the same file on any machine.

With --folds, every row is also predicted by a model that has not seen it. These
predictions go to stdout, as "assay predict" writes them, and -o is optional.

The corpus is held in memory: allow 100 MB and five to ten times its size.`,
		Example: `  assay train examples/news.train.txt -o news.assay
  assay train examples/reviews.csv --folds 5 | assay eval -`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(a, cmd, args) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "write the model to this `FILE`")
	flags.IntVar(&c.folds, "folds", 0, "cross-validate in `K` folds, and print the out-of-fold predictions")
	c.baseline.register(cmd)
	seedFlag(cmd, &c.baseline.Seed)
	c.columns.register(cmd)
	c.tokens.register(cmd)
	flags.Lookup("tokens").Usage = "how to split text (default: words, which here are also Chinese characters and punctuation)"
	c.corpus.register(cmd)
	return cmd
}

type trainCommand struct {
	output   string
	folds    int
	baseline baselineFlags
	columns  predictionFlags
	tokens   tokenFlags
	corpus   corpusFlags
}

func (c *trainCommand) run(a *app, cmd *cobra.Command, paths []string) error {
	switch folded := cmd.Flags().Changed("folds"); {
	case folded && c.folds < 2:
		return usagef("--folds must be at least 2, not %d", c.folds)
	case folded && (c.output == "-" || strings.EqualFold(filepath.Ext(c.output), ".csv")):
		return usagef("-o names the model, and the predictions of --folds go to stdout: add > FILE to keep them")
	case !folded && c.output == "":
		return usagef("name the model's file with -o, or cross-validate with --folds")
	case !folded && (cmd.Flags().Changed("with-text") || cmd.Flags().Changed("format")):
		return usagef("--with-text and --format apply to the predictions of --folds")
	}
	source, err := c.corpus.open(a, corpus.Train, paths...)
	if err != nil {
		return err
	}
	defer source.Close()
	rows, err := source.ReadAll(cmd.Context())
	if err != nil {
		return err
	}
	a.noteSkipped(source)
	t, err := c.baseline.prepare(a, &c.tokens, source.Name(), rows, source.Multilabel())
	if err != nil {
		return err
	}
	if c.output != "" {
		model, err := t.train(cmd.Context(), a)
		if err != nil {
			return err
		}
		if err := a.write(c.output, model.Save); err != nil {
			return err
		}
	}
	if c.folds > 0 {
		return t.crossValidate(cmd.Context(), a.stdout, c.folds, c.columns)
	}
	return nil
}

// baselineFlags say how to train. The command binds Seed to its own --seed.
type baselineFlags struct{ linear.Options }

func (f *baselineFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.Balanced, "balanced", false, "make every class count alike, which finds more of the rare ones")
}

// A training is rows that are ready for the baseline.
type training struct {
	name       string
	rows       []corpus.Row
	texts      []string
	classes    []string
	multilabel bool
	options    linear.Options
}

// prepare chooses the tokenizer, and notes it and whatever is odd about the rows.
func (f *baselineFlags) prepare(a *app, tokens *tokenFlags, name string, rows []corpus.Row, multilabel bool) (*training, error) {
	t := &training{name: name, rows: rows, multilabel: multilabel, options: f.Options}
	t.texts = column(rows, func(row corpus.Row) string { return row.Text })
	config, err := tokens.over(linear.DefaultTokenizer())
	if err != nil {
		return nil, err
	}
	t.options.Tokenizer = &config
	a.notef("the baseline's tokens: %s (--tokens chooses)", config)

	var seen rowTally
	seen.add(rows)
	t.classes = seen.classes(func(string, int) bool { return true })
	if seen.blank > 0 {
		a.notef("%s: %s without text, from which only the sizes of the classes are learnt", name, layout.Count(seen.blank, "row"))
	}
	if lone := seen.classes(func(_ string, rows int) bool { return rows == 1 }); len(lone) > 0 {
		a.notef("%s: %s with only one row to learn from: %s", name, layout.Count(len(lone), "class"), label.List(lone))
	}
	for _, twins := range label.Twins(t.classes) {
		a.notef("%s: these labels look alike, and are separate classes: %s", name, label.List(twins))
	}
	return t, nil
}

func (t *training) train(ctx context.Context, a *app) (model *linear.Model, err error) {
	if t.multilabel {
		model, err = linear.Train(ctx, t.texts, column(t.rows, labelsOf), t.options)
	} else {
		model, err = linear.Train(ctx, t.texts, column(t.rows, corpus.Row.Label), t.options)
	}
	if err != nil {
		return nil, input.At(t.name, 0, err)
	}
	a.notef("trained on %s: %s, %s", layout.Count(len(t.rows), "row"),
		layout.Count(len(t.classes), "class"), layout.Count(model.Features(), "n-gram"))
	return model, nil
}

func (t *training) crossValidate(ctx context.Context, w io.Writer, folds int, flags predictionFlags) (err error) {
	var predictions []linear.Prediction
	if t.multilabel {
		predictions, err = linear.CrossValidate(ctx, t.texts, column(t.rows, labelsOf), folds, t.options)
	} else {
		predictions, err = linear.CrossValidate(ctx, t.texts, column(t.rows, corpus.Row.Label), folds, t.options)
	}
	if err != nil {
		return input.At(t.name, 0, err)
	}
	out := newPredictionWriter(w, flags, t.classes, true, t.multilabel)
	for i, row := range t.rows {
		if err := out.write(row, out.encode(nil, row, predictions[i], "")); err != nil {
			return err
		}
	}
	return out.close()
}

func labelsOf(row corpus.Row) []string { return row.Labels }

func column[T any](rows []corpus.Row, of func(corpus.Row) T) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = of(row)
	}
	return values
}

// A rowTally counts rows by label, and those without text.
type rowTally struct {
	sizes map[string]int
	blank int
}

func (t *rowTally) add(rows []corpus.Row) {
	if t.sizes == nil {
		t.sizes = map[string]int{}
	}
	for _, row := range rows {
		if strings.TrimSpace(row.Text) == "" {
			t.blank++
		}
		for _, class := range row.Labels {
			t.sizes[class]++
		}
	}
}

// classes returns, in order, the labels that pass a test.
func (t *rowTally) classes(wanted func(class string, rows int) bool) []string {
	var classes []string
	for class, rows := range t.sizes {
		if wanted(class, rows) {
			classes = append(classes, class)
		}
	}
	label.Sort(classes)
	return classes
}
