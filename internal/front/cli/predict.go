package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/linear"
)

func newPredictCommand(a *app) *cobra.Command {
	var (
		output  string
		columns predictionFlags
		reading = corpusFlags{labelsOptional: true}
	)
	cmd := &cobra.Command{
		Use:   "predict MODEL [INPUT...]",
		Short: "Classify texts with a trained baseline",
		Long: `Classify texts with a model from "assay train". INPUT is a corpus, with or without
labels, or plain lines of text; the default is stdin. Memory does not grow with it.

The columns are id (the input's own, or the row's number from 1), truth if the input
has labels, pred, and prob_CLASS for each class. "assay eval" reads them as they are.`,
		Example: `  assay predict news.assay examples/news.test.txt | assay eval -
  echo 国足今晚迎战日本 | assay predict news.assay --explain`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				args = append(args, "-")
			}
			if args[0] == "-" && slices.Contains(args[1:], "-") {
				return usagef("the model and the texts cannot both come from stdin")
			}
			model, err := loadModel(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("multilabel") { // labels are read as they were in training
				_ = cmd.Flags().Set("multilabel", strconv.FormatBool(model.Multilabel()))
			}
			source, err := reading.open(a, corpus.Test, args[1:]...)
			if err != nil {
				return err
			}
			defer source.Close()
			return a.write(output, func(w io.Writer) error { return a.predict(cmd.Context(), w, model, source, columns) })
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the predictions to this `FILE` (default: stdout)")
	cmd.Flags().BoolVar(&columns.explain, "explain", false, "add a column with the n-grams that decided each row")
	columns.register(cmd)
	reading.register(cmd)
	return cmd
}

func loadModel(ctx context.Context, path string) (*linear.Model, error) {
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	model, err := linear.Load(f)
	return model, input.At(f.Name, 0, err)
}

// predict streams a model's predictions for source to w, and notes the rows
// that it could not have got right. For rows in memory, see corpus.FromRows.
func (a *app) predict(ctx context.Context, w io.Writer, model *linear.Model, source *corpus.Source, flags predictionFlags) error {
	type batch struct {
		rows    []corpus.Row
		encoded [][]byte
	}
	classes := model.Classes()
	out := newPredictionWriter(w, flags, classes, source.Labelled(), model.Multilabel() || source.Multilabel())
	known := map[string]bool{}
	for _, class := range classes {
		known[class] = true
	}
	var seen rowTally
	strangers := 0
	err := corpus.Scan(ctx, source, func(_ int, rows []corpus.Row) (batch, error) {
		var line []byte
		return batch{rows, column(rows, func(row corpus.Row) []byte {
			p, why := model.Predict(row.Text), ""
			if flags.explain {
				why = explanation(model, row.Text, p)
			}
			line = out.encode(line[:0], row, p, why)
			return slices.Clone(line)
		})}, nil
	}, func(b batch) error {
		seen.add(b.rows)
		for i, row := range b.rows {
			if slices.ContainsFunc(row.Labels, func(class string) bool { return !known[class] }) {
				strangers++
			}
			if err := out.write(row, b.encoded[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	a.noteSkipped(source)
	if seen.blank > 0 {
		a.notef("%s: %s without text, predicted by the model's biases alone", source.Name(), layout.Count(seen.blank, "row"))
	}
	if strangers > 0 {
		unknown := seen.classes(func(class string, _ int) bool { return !known[class] })
		a.notef("%s: %s with a label that training lacked, which the model cannot predict: %s (it knows %s)",
			source.Name(), layout.Count(strangers, "row"), label.List(unknown), label.List(classes))
	}
	return out.close()
}

// explanation lists the n-grams that speak most for each predicted class.
func explanation(model *linear.Model, text string, p linear.Prediction) string {
	const shown = 5
	reasons := func(class string) string {
		var parts []string
		for _, e := range model.Explain(text, class) {
			if e.Weight < 0.005 || len(parts) == shown {
				break
			}
			parts = append(parts, fmt.Sprintf("%s (%+.2f)", e.NGram, e.Weight))
		}
		return strings.Join(parts, " | ")
	}
	if !model.Multilabel() {
		return reasons(p.Label)
	}
	var parts []string
	for _, class := range p.Labels {
		parts = append(parts, class+": "+reasons(class))
	}
	return strings.Join(parts, "; ")
}
