package assay

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/notice"
)

// A modelSpec is one of the several models of a job.
type modelSpec struct {
	name string
	predictions.Spec
}

// models describes a model for each file, or several in one file. A column
// is given once for all of them, or once for each: repeated, or with commas.
func (o *Columns) models(ctx context.Context, j *job, files []string) ([]modelSpec, scoring.Settings, error) {
	base, settings, err := o.spec(ctx, j, files)
	if err != nil {
		return nil, settings, err
	}
	count := max(len(files), 1)
	if len(files) <= 1 {
		count = max(count, len(o.Pred), len(o.Score))
	}
	shareAFile := len(files) <= 1 || files[0] == files[1]
	models := make([]modelSpec, count)
	for i := range models {
		m := &models[i]
		m.Spec = base
		if len(files) > 0 {
			m.Files = []string{files[min(i, len(files)-1)]}
		}
		m.Table.BadRows = &input.BadRows{Skip: o.SkipBadRows}
		m.OnlyNamed = count > 1 && len(o.Pred)+len(o.Score) > 0 && shareAFile
		if err := o.assign(&m.Spec, i, count); err != nil {
			return nil, settings, err
		}
	}
	if count == 1 {
		err = j.orStdin(&models[0].Spec)
	}
	nameModels(models)
	return models, settings, err
}

// assign gives the i'th of count models its own columns.
func (o *Columns) assign(spec *predictions.Spec, i, count int) error {
	for _, column := range []struct {
		option string
		values []string
		to     *string
	}{{"truth", o.Truth, &spec.Truth}, {"pred", o.Pred, &spec.Pred}, {"score", o.Score, &spec.Score}, {"id", o.ID, &spec.ID}} {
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

var columnCount = notice.Define(notice.Misuse, "column_count",
	"{--$option} is given {times} times for {models} models. Give it once for all, or once for each",
	"{--$option} 给了 {times} 次，而模型有 {models} 个。请只给一次，或为每个模型各给一次")
