package assay

import (
	"cmp"
	"context"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/show/page"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// CompareOptions are the options of [Compare]. A comparison always has intervals.
type CompareOptions struct {
	Files  []string `json:"files" option:"argument" help:"a table of predictions for each model, or one with the columns of all"`
	Tables []Table  `json:"-"`

	Metric string   `json:"metric" help:"let the metric at this PATH alone decide, such as macro.f1 (default: accuracy and AUC)"`
	System []string `json:"system" help:"NAME=GLOB makes some files the runs of one system, such as its seeds (repeatable)"`
	Group  string   `json:"group" help:"the first file's COLUMN of groups whose rows are not independent; tests resample whole groups"`
	Contest
	Columns
	Reporting
	Page
	Common
}

// A CompareResult sets models side by side.
type CompareResult struct {
	*report.Comparison

	options     Reporting
	page        page.Options
	contestants []*scoring.Contestant // the scores behind the page's curves, which JSON does not carry
}

// Write writes the comparison in any format.
func (r *CompareResult) Write(w io.Writer, style Style) error {
	return r.options.write(w, r.Comparison, style)
}

// WriteHTML writes the comparison as a web page, complete in one file.
func (r *CompareResult) WriteHTML(w io.Writer) error {
	return page.WriteComparison(w, r.contestants, r.Comparison, r.page)
}

// Compare tests whether one model really beats another on the same rows.
func Compare(ctx context.Context, o CompareOptions) (*CompareResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*CompareResult, error) {
		if err := o.check(); err != nil {
			return nil, err
		}
		models, err := o.contestants(ctx, j)
		if err != nil {
			return nil, err
		}
		contestants, err := j.readContestants(ctx, models)
		if err != nil {
			return nil, err
		}
		comparison, err := scoring.Compare(ctx, contestants, report.Options{Level: o.level(), Seed: o.Seed, Metric: o.Metric})
		if err != nil {
			return nil, err
		}
		result := &CompareResult{comparison, o.Reporting, j.pageOptions(o.inputs(ctx, o.Files), o.digits()), contestants}
		if err := j.writePage(o.HTML, result.WriteHTML); err != nil {
			return nil, err
		}
		j.tellAll(comparison.Notices)
		return result, judge(j, o.Require, comparison)
	})
}

func (o *CompareOptions) check() error {
	if o.Metric != "" {
		if _, err := measure.Parse(o.Metric); err != nil {
			return err
		}
	}
	return cmp.Or(o.Reporting.check(), o.Page.check())
}

// contestants describes the models, among them the files that only a system names.
func (o *CompareOptions) contestants(ctx context.Context, j *job) ([]modelSpec, error) {
	systems, err := parseSystems(ctx, o.System)
	if err != nil {
		return nil, err
	}
	o.Files = systems.addFiles(ctx, o.Files, o.modelsWithoutFiles(ctx))
	if len(systems) > 0 && len(o.Files)+len(o.Pred)+len(o.Score) == 0 {
		return nil, systems.assign(nil)
	}
	o.splitColumns()
	models, err := o.models(ctx, j, o.Files, o.Contest)
	if err != nil {
		return nil, err
	}
	if err := systems.assign(models); err != nil {
		return nil, err
	}
	if len(models) < 2 {
		return nil, needsTwoModels.Err()
	}
	models[0].Group = o.Group
	return models, nil
}

// modelsWithoutFiles lists the names of tables in memory and of columns, and those that were given to models.
func (o *CompareOptions) modelsWithoutFiles(ctx context.Context) (names []string) {
	for _, value := range slices.Concat(o.Files, o.Pred, o.Score, o.ModelNames) {
		if input.InMemory(ctx, value) != nil {
			names = append(names, value)
		} else if !input.IsFile(value) {
			names = append(names, strings.Split(value, ",")...)
		}
	}
	return names
}

// splitColumns reads "a,b" as two models, where nothing else gives two.
func (o *CompareOptions) splitColumns() {
	for _, values := range []*[]string{&o.Pred, &o.Score} {
		isOneModel := len(o.Files) <= 1 && len(o.Pred) <= 1 && len(o.Score) <= 1
		if isOneModel && len(*values) == 1 {
			*values = strings.Split((*values)[0], ",")
		}
	}
}

// readContestants puts the rows of each model in the order of the first's.
func (j *job) readContestants(ctx context.Context, models []modelSpec) ([]*scoring.Contestant, error) {
	contestants := make([]*scoring.Contestant, len(models))
	for i, m := range models {
		m.WithID, m.WithText, m.Notify = true, true, j.about(m)
		model, err := readModel(ctx, m.Spec, m.settings)
		if err != nil {
			return nil, err
		}
		collectAfter(model)
		contestants[i] = &scoring.Contestant{Name: m.name, System: m.system, Model: model}
		if i == 0 {
			continue
		}
		if err := contestants[i].Join(contestants[0], j.tell); err != nil {
			return nil, err
		}
	}
	contestants[0].DropKeys()
	collectAfter(contestants[0].Model)
	return contestants, nil
}

// collectAfter gives back what reading or joining many rows has left. That is as much again
// as the rows, in pieces too small for the next step to reuse. Rows hold few pointers, so it is quick.
func collectAfter(m *scoring.Model) {
	const manyRows = 500_000
	if m.Rows.Len() >= manyRows {
		debug.FreeOSMemory()
	}
}

var needsTwoModels = notice.Define(notice.Misuse, "compare_needs_two",
	"a comparison needs two models: two files, or one with {--pred} or {--score} given twice",
	"比较需要两个模型：两个文件，或一个文件加两次 {--pred} 或 {--score}")
