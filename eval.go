package assay

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// EvalOptions are the options of [Eval].
type EvalOptions struct {
	Files  []string `json:"files" option:"argument" help:"tables of predictions, which are read as one"`
	Tables []Table  `json:"-"`

	Weight     string   `json:"weight" help:"the COLUMN of the rows' weights, or a file of them"`
	By         string   `json:"by" help:"also score the rows of each value of this COLUMN"`
	FindSlices bool     `json:"find_slices" help:"search the other columns and the texts for rows on which the model does worse"`
	Group      string   `json:"group" help:"the COLUMN of groups whose rows are not independent; intervals resample whole groups"`
	Mistakes   string   `json:"mistakes" option:"output" help:"write every wrong row to FILE as CSV, the most confident first"`
	Text       string   `json:"text" help:"the COLUMN of the texts, which are shown with the mistakes"`
	OneVsOne   bool     `json:"one_vs_one" help:"add the AUC that averages over pairs of classes"`
	Bins       int      `json:"bins" option:"nonzero" help:"keep at most N bins of scores for a class, and give bounds on AUC"`
	SaveState  string   `json:"save_state" option:"output" help:"write the accumulated rows to FILE, for merge"`
	Classes    []string `json:"classes" option:"commas" help:"the CLASSES of all shards, in any order, for one that may lack some"`
	Columns
	Ruling
	Reporting
	Page
	Common
}

// Eval scores a model's predictions: precision, recall and F1 for each class, the
// confusion matrix and, given scores, AUC, average precision and calibration.
func Eval(ctx context.Context, o EvalOptions) (*EvalResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*EvalResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		spec, settings, err := o.model(ctx, j)
		if err != nil {
			return nil, err
		}
		if len(o.Files) > 1 {
			j.tell(filesAsOne.With(len(o.Files)))
		}
		src, state, err := j.readState(ctx, spec, settings)
		if err != nil {
			return nil, err
		}
		state.Origin = o.origin(spec)
		to := stateReport{&o.Reporting, o.inputs(ctx, o.Files), o.HTML, o.SaveState, src.Explain, nil}
		if o.FindSlices || o.Mistakes != "" {
			to.complete = func(result *EvalResult) error { return o.useRows(ctx, j, result) }
		}
		return to.conclude(ctx, j, state, state.Settings)
	})
}

func (o *EvalOptions) check() error {
	const fewestBins = 4
	switch {
	case o.Bins != 0 && o.Bins < fewestBins:
		return tooFewBins.Err(fewestBins)
	case o.Mistakes == "-":
		return mistakesNeedFile.Err()
	case o.SaveState != "" && o.Group != "":
		return optionsClash.Err("group", "save-state")
	case o.SaveState == "-" && o.FindSlices:
		return optionsClash.Err("find-slices", "save-state")
	case o.SaveState == "-" && o.Mistakes != "":
		return optionsClash.Err("mistakes", "save-state")
	}
	return cmp.Or(o.Reporting.check(), o.Page.check())
}

// model says what to read, and how to score it.
func (o *EvalOptions) model(ctx context.Context, j *job) (predictions.Spec, scoring.Settings, error) {
	spec, settings, err := o.spec(ctx, j, o.Files)
	if err != nil {
		return spec, settings, err
	}
	spec.Weight, spec.By, spec.Group, spec.Text = o.Weight, o.By, o.Group, o.Text
	spec.WithText, spec.WithOthers, spec.Classes = true, o.FindSlices, mapped(o.Classes, label.Canonical)
	spec.WithID = o.Mistakes != ""
	settings.By, settings.OneVsOne, settings.Bins = o.By, o.OneVsOne, o.Bins
	settings.KeepRows = o.FindSlices || o.Mistakes != "" || o.Group != ""
	settings.ForIntervals, settings.Unsaved = o.askedLevel() != 0 || o.HTML != "", o.SaveState == ""
	if err := o.addRule(ctx, &settings); err != nil {
		return spec, settings, err
	}
	err = j.defaultToStdin(ctx, &spec)
	return spec, settings, err
}

// origin tells a state from one of equal rows: by the names of its files, or else by its own.
func (o *EvalOptions) origin(spec predictions.Spec) string {
	var paths []string
	for _, value := range slices.Concat(spec.Files, []string{spec.Truth, spec.Pred, spec.Score}) {
		info, err := os.Stat(value)
		isStored := err == nil && (info.Mode().IsRegular() || info.IsDir()) && !strings.HasPrefix(value, "/dev/")
		if isStored && len(o.Tables) == 0 {
			paths = append(paths, filepath.Clean(value))
		}
	}
	if paths == nil && o.SaveState != "-" {
		return o.SaveState
	}
	return strings.Join(paths, "\n")
}

// useRows does what needs the rows one by one.
func (o *EvalOptions) useRows(ctx context.Context, j *job, result *EvalResult) error {
	m, err := result.evaluation.Model()
	if err == nil && o.FindSlices {
		result.WeakSlices, err = m.WeakSlices(ctx)
	}
	if err == nil && o.Mistakes != "" {
		err = j.write(o.Mistakes, m.WriteMistakes)
	}
	return err
}

var (
	tooFewBins       = notice.Define(notice.Misuse, "too_few_bins", "{--bins} must be at least {least}", "{--bins} 至少为 {least}")
	mistakesNeedFile = notice.Define(notice.Misuse, "mistakes_need_file",
		"{--mistakes} needs the name of a file, since stdout has the result", "{--mistakes} 需要文件名，因为标准输出用来写结果")
	filesAsOne = notice.Define(notice.Note, "files_as_one",
		"the {files} files are scored as one set of rows ({@compare} sets models side by side)",
		"这 {files} 个文件按一组行来评分（{@compare} 可以并排比较模型）")
)
