package assay

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/notice"
)

// A modelSpec is one of the several models of a job.
type modelSpec struct {
	name, system string
	rule         string // its file
	predictions.Spec
	settings scoring.Settings
}

// Contest holds the options of a job that takes several models.
type Contest struct {
	ModelNames    []string `json:"model_names" option:"commas" help:"the NAMES of the models, in order, with commas between them"`
	Rule          []string `json:"rule" help:"make the predictions by the rule in FILE, which tune wrote; once for all models, or once for each"`
	MinConfidence *float64 `json:"min_confidence" help:"leave rows unanswered whose prediction has a probability below P"`
}

// models describes a model for each file, or several in one file. A column
// is given once for all of them, or once for each: repeated, or with commas.
func (o *Columns) models(ctx context.Context, j *job, files []string, contest Contest) ([]modelSpec, error) {
	base, settings, err := o.spec(ctx, j, files)
	if err != nil {
		return nil, err
	}
	count := max(len(files), 1)
	if len(files) <= 1 {
		count = max(count, len(o.Pred), len(o.Score), len(o.Confidence), len(contest.Rule))
	}
	shareAFile := len(files) <= 1 || files[0] == files[1]
	models := make([]modelSpec, count)
	for i := range models {
		m := &models[i]
		m.Spec, m.settings = base, settings
		if len(files) > 0 {
			m.Files = []string{files[min(i, len(files)-1)]}
		}
		m.Table.BadRows = &input.BadRows{Skip: o.SkipBadRows}
		m.OnlyNamed = count > 1 && len(o.Pred)+len(o.Score) > 0 && shareAFile
		if err := cmp.Or(o.assign(&m.Spec, i, count), contest.giveRule(ctx, m, i, count)); err != nil {
			return nil, err
		}
	}
	if count == 1 {
		if err := j.defaultToStdin(ctx, &models[0].Spec); err != nil {
			return nil, err
		}
	}
	return models, contest.name(models)
}

// giveRule gives the i'th of count models its rule. An empty name is none.
func (o Contest) giveRule(ctx context.Context, m *modelSpec, i, count int) error {
	switch len(o.Rule) {
	case 0:
	case 1, count:
		m.rule = o.Rule[i%len(o.Rule)]
	default:
		return columnCount.Err("rule", len(o.Rule), count)
	}
	ruling := Ruling{Rule: m.rule, MinConfidence: o.MinConfidence}
	return ruling.addRule(ctx, &m.settings)
}

func (o Contest) name(models []modelSpec) error {
	if len(o.ModelNames) == 0 {
		nameModels(models)
		return nil
	}
	if len(o.ModelNames) != len(models) || slices.Contains(o.ModelNames, "") {
		return nameCount.Err(len(models))
	}
	for i, name := range o.ModelNames {
		if slices.Contains(o.ModelNames[:i], name) {
			return nameTwice.Err(name)
		}
		models[i].name = name
	}
	return nil
}

// about returns a sink that names the model, in notices that do not start with its name already.
func (j *job) about(m modelSpec) notice.Sink {
	return func(n notice.Notice) {
		if !strings.HasPrefix(n.String(), m.name+":") {
			n = n.About(m.name)
		}
		j.tell(n)
	}
}

// readModel reads all the rows of a spec.
func readModel(ctx context.Context, spec predictions.Spec, settings scoring.Settings) (*scoring.Model, error) {
	src, err := predictions.Open(ctx, spec)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	return scoring.ReadModel(ctx, src, settings)
}

// allDoubts are those that a report would have, for a job that makes none.
func allDoubts(e *scoring.Evaluation) []notice.Notice {
	return append(e.Evidence.Doubts(e.Options), e.Doubts()...)
}

// assign gives the i'th of count models its own columns.
func (o *Columns) assign(spec *predictions.Spec, i, count int) error {
	for _, column := range []struct {
		option string
		values []string
		to     *string
	}{
		{"truth", o.Truth, &spec.Truth}, {"pred", o.Pred, &spec.Pred}, {"score", o.Score, &spec.Score},
		{"confidence", o.Confidence, &spec.Confidence}, {"id", o.ID, &spec.ID},
	} {
		values := column.values
		if len(values) == 1 && count > 1 && strings.Count(values[0], ",") == count-1 {
			values = strings.Split(values[0], ",")
		}
		if len(values) == count {
			*column.to = values[i]
		} else if len(values) > 1 {
			return columnCount.Err(column.option, len(values), count)
		}
	}
	return nil
}

// nameModels uses the first of these that tells them apart: file, column, both, rule, and place.
func nameModels(models []modelSpec) {
	file := func(m modelSpec) string { return strings.Join(m.Files, "") }
	columns := func(m modelSpec) string { return cmp.Or(m.Pred, m.Score, m.Confidence) }
	scores := func(m modelSpec) string { return m.Score }
	both := func(m modelSpec) string { return file(m) + ":" + columns(m) }
	ruled := func(m modelSpec) string { return strings.TrimSuffix(file(m)+"+"+m.rule, "+") }
	for _, name := range []func(modelSpec) string{file, columns, scores, both, ruled} {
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

var (
	columnCount = notice.Define(notice.Misuse, "column_count",
		"{--$option} is given {times} times for {models} models. Give it once for all, or once for each",
		"{--$option} 给了 {times} 次，而模型有 {models} 个。请只给一次，或为每个模型各给一次")
	nameCount = notice.Define(notice.Misuse, "model_name_count",
		"{--model-names} needs a name for each of the {models#model}", "{--model-names} 需要为 {models#} 个模型各给一个名称")
	nameTwice = notice.Define(notice.Misuse, "model_name_twice", "two models are named {name}", "有两个模型都叫 {name}")
)
