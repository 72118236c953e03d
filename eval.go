package assay

import (
	"cmp"
	"context"

	"github.com/assay/assay/notice"
)

// EvalOptions are the options of [Eval].
type EvalOptions struct {
	Files  []string `json:"files" option:"argument" help:"tables of predictions, which are read as one"`
	Tables []Table  `json:"-"`

	Weight    string `json:"weight" help:"the COLUMN of the rows' weights, or a file of them"`
	By        string `json:"by" help:"also score the rows of each value of this COLUMN"`
	Text      string `json:"text" help:"the COLUMN of the texts, which are shown with the mistakes"`
	OneVsOne  bool   `json:"one_vs_one" help:"add the AUC that averages over pairs of classes"`
	Bins      int    `json:"bins" option:"nonzero" help:"keep at most N bins of scores for a class, and give bounds on AUC"`
	SaveState string `json:"save_state" option:"output" help:"write the accumulated rows to FILE, for merge"`
	Columns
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
		spec, settings, err := o.spec(ctx, j, o.Files)
		if err != nil {
			return nil, err
		}
		spec.Weight, spec.By, spec.Text, spec.WithText = o.Weight, o.By, o.Text, true
		settings.By, settings.OneVsOne, settings.Bins = o.By, o.OneVsOne, o.Bins
		if err := j.orStdin(&spec); err != nil {
			return nil, err
		}
		if len(o.Files) > 1 {
			j.tell(filesAsOne.With(len(o.Files)))
		}
		src, state, err := j.readState(ctx, spec, settings)
		if err != nil {
			return nil, err
		}
		to := stateReport{&o.Reporting, o.inputs(ctx, o.Files), o.HTML, o.SaveState, src.Explain}
		return to.conclude(ctx, j, state, state.Settings)
	})
}

func (o *EvalOptions) check() error {
	const fewestBins = 4
	if o.Bins != 0 && o.Bins < fewestBins {
		return tooFewBins.Err(fewestBins)
	}
	return cmp.Or(o.Reporting.check(), o.Page.check())
}

var (
	tooFewBins = notice.Define(notice.Misuse, "too_few_bins", "{--bins} must be at least {least}", "{--bins} 至少为 {least}")
	filesAsOne = notice.Define(notice.Note, "files_as_one",
		"the {files} files are scored as one set of rows ({@compare} sets models side by side)",
		"这 {files} 个文件按一组行来评分（{@compare} 可以并排比较模型）")
)
