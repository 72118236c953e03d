package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
)

// columnFlags say where predictions are, and how to score them.
type columnFlags struct {
	readFlags
	scoreFlags
	truth, pred, score, id []string
	weight, by, text       string
	multilabel             bool
}

func (f *columnFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.truth, "truth", nil, "`COLUMN` of the true labels, or a file of them")
	flags.StringArrayVar(&f.pred, "pred", nil, "`COLUMN` of the predicted labels, or a file of them")
	flags.StringArrayVar(&f.score, "score", nil, "`COLUMN` of the scores, or a file of them; a,b,c or 'prob_*' gives one for each class")
	flags.StringArrayVar(&f.id, "id", nil, "`COLUMN` that identifies a row")
	flags.BoolVar(&f.multilabel, "multilabel", false, multilabelUsage)
	f.scoreFlags.register(cmd)
	f.readFlags.register(cmd)
}

func (f *columnFlags) registerWeight() {
	f.cmd.Flags().StringVar(&f.weight, "weight", "", "`COLUMN` of the rows' weights, or a file of them")
}

// spec describes one model, whose rows are in files or in the files that flags name.
func (f *columnFlags) spec(a *app, files []string) (spec predictions.Spec, settings scoring.Settings, err error) {
	options, err := f.options()
	if err == nil {
		err = f.over(&settings, options.Encoding)
	}
	settings.By = f.by
	var multilabel *bool
	override(f.cmd, "multilabel", &multilabel, &f.multilabel)
	return predictions.Spec{
		Files: files, Truth: strings.Join(f.truth, ","), Pred: strings.Join(f.pred, ","), Score: strings.Join(f.score, ","),
		ID: strings.Join(f.id, ","), Weight: f.weight, By: f.by, Text: f.text, MultiLabel: multilabel,
		Labels: settings.Labels, Names: settings.Names, Table: options, Note: a.note,
	}, settings, err
}

// orStdin makes stdin the file of a spec that has no other.
func orStdin(spec *predictions.Spec) error {
	if len(spec.Files) > 0 || spec.HasOwnFile() {
		return nil
	}
	for _, value := range []string{spec.Truth, spec.Pred, spec.Score} {
		if strings.ContainsAny(value, `/\`) || len(filepath.Ext(value)) == len(".txt") {
			_, err := os.Stat(value)
			return input.At(value, 0, err)
		}
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		return usagef("give a file of predictions, or files for --truth and for --pred or --score")
	}
	spec.Files = []string{"-"}
	return nil
}

// A modelSpec is one of several models on a command line.
type modelSpec struct {
	name string
	predictions.Spec
}

// models describes a model for each file, or several in one file. A column flag
// is given once for all of them, or once for each: repeated, or with commas.
func (f *columnFlags) models(a *app, files []string) ([]modelSpec, scoring.Settings, error) {
	base, settings, err := f.spec(a, files)
	if err != nil {
		return nil, settings, err
	}
	count := max(len(files), 1)
	if len(files) <= 1 {
		count = max(count, len(f.pred), len(f.score))
	}
	models := make([]modelSpec, count)
	for i := range models {
		m := &models[i]
		if m.Spec = base; len(files) > 0 {
			m.Files = []string{files[min(i, len(files)-1)]}
		}
		m.Table.BadRows = &input.BadRows{Skip: f.skipBadRows}
		m.OnlyNamed = count > 1 && len(f.pred)+len(f.score) > 0 && (len(files) <= 1 || files[0] == files[1])
		for flag, to := range map[string]*string{"truth": &m.Truth, "pred": &m.Pred, "score": &m.Score, "id": &m.ID} {
			values, _ := f.cmd.Flags().GetStringArray(flag)
			if len(values) == 1 && count > 1 && strings.Count(values[0], ",") == count-1 {
				values = strings.Split(values[0], ",")
			}
			if len(values) == count {
				*to = values[i]
			} else if len(values) > 1 {
				return nil, settings, usagef("--%s is given %d times for %d models. Give it once for all, or once for each", flag, len(values), count)
			}
		}
		if count == 1 {
			err = orStdin(&m.Spec)
		}
	}
	nameModels(models)
	return models, settings, err
}

// nameModels uses the first of these that tells them apart: file, column, both, and place.
func nameModels(models []modelSpec) {
	file := func(m modelSpec) string { return strings.Join(m.Files, "") }
	columns := func(m modelSpec) string { return cmp.Or(m.Pred, m.Score) }
	scores := func(m modelSpec) string { return m.Score }
	both := func(m modelSpec) string { return file(m) + ":" + columns(m) }
	for _, name := range []func(modelSpec) string{file, columns, scores, both} {
		taken := map[string]bool{"": true}
		for i, m := range models {
			models[i].name, taken[name(m)] = name(m), true
		}
		if len(taken) > len(models) {
			return
		}
	}
	for i, m := range models {
		models[i].name = fmt.Sprintf("%s #%d", file(m), i+1)
	}
}
