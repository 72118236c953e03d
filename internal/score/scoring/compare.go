package scoring

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
	"github.com/assay/assay/stats"
)

// A Contestant is one model of a comparison, and the system that it is a run of, if any.
type Contestant struct {
	Name, System string
	*Model
}

// Join lines the rows up with those of the first contestant, whose groups they
// take on, and checks that their truths agree. notify is told how they were matched.
func (c *Contestant) Join(first *Contestant, notify notice.Sink) error {
	how, err := c.AlignWith(first.Model)
	if err != nil {
		return err
	}
	if row := c.firstOtherTruth(first.Model); row >= 0 {
		own, other := c.truthText(row), first.truthText(row)
		return input.At(c.Source.Name, c.Rows.Lines[row], otherTruth.Err(own, other, first.Source.Name, first.Rows.Lines[row], how))
	}
	c.Rows.Groups = first.Rows.Groups
	c.DropKeys()
	if c.Source.Name != first.Source.Name {
		notify.Tell(rowsMatched.With(c.Source.Name, first.Source.Name, how))
	}
	return nil
}

// DropKeys frees the ids and texts, once no more rows are to be matched with these.
func (c *Contestant) DropKeys() {
	c.Rows.IDs, c.Rows.Texts = predictions.Strings{}, predictions.Strings{}
}

// firstOtherTruth finds a row whose truth is not that of the same row of other, or returns −1.
func (m *Model) firstOtherTruth(other *Model) int {
	if m.decision.shape.MultiLabel || other.decision.shape.MultiLabel {
		for row := range m.Rows.Len() {
			if m.decision.shape.MultiLabel != other.decision.shape.MultiLabel || m.truthText(row) != other.truthText(row) {
				return row
			}
		}
		return -1
	}
	for row, truth := range m.Rows.Truth {
		if m.Classes[truth] != other.Classes[other.Rows.Truth[row]] {
			return row
		}
	}
	return -1
}

// truthText is the same for equal truths.
func (m *Model) truthText(row int) string {
	if !m.decision.shape.MultiLabel {
		return m.Classes[m.Rows.Truth[row]]
	}
	set := mapped(m.Rows.TruthSets[row], func(class int) string { return m.Classes[class] })
	slices.Sort(set)
	return "[" + strings.Join(set, ", ") + "]"
}

// Compare tests contestants that have been joined. Of the options it takes Level, Seed and Metric.
func Compare(ctx context.Context, contestants []*Contestant, options report.Options) (*report.Comparison, error) {
	models := make([]report.Model, len(contestants))
	for i, c := range contestants {
		r, err := c.Report(ctx, options.Level, options.Seed)
		if err != nil {
			return nil, c.Source.Explain(err)
		}
		models[i] = report.Model{Name: c.Name, System: c.System, Report: r, Sample: c.namedSample()}
	}
	first := contestants[0]
	settings := first.decision.settings
	options.ZeroDivision, options.Unknown = first.Options.ZeroDivision, settings.name(first.Options.Unknown)
	if len(settings.Labels) > 0 {
		options.Labels = settings.names(first.Options.Labels)
	}
	return report.Compare(ctx, nil, models, options)
}

// namedSample is the rows with their classes under the names that are shown.
func (m *Model) namedSample() *stats.Sample {
	s := m.Sample()
	s.Classes, s.Columns = m.Classes, m.ScoreClasses
	return s
}

var (
	otherTruth = notice.Define(notice.Failure, "compare_other_truth",
		"the truth is {truth:q}, but {other:q} at {file}:{line}, with rows matched {how}. "+
			"The files must have the same rows, in the same order unless {--id} names a column of both",
		"真实标签是 {truth:q}，而 {file}:{line} 处是 {other:q}（各行{how}匹配）。各文件的行必须相同；除非用 {--id} 指定共有的列，否则顺序也须相同")
	rowsMatched = notice.Define(notice.Note, "compare_rows_matched",
		"{file}: rows are matched with those of {first} {how}, and every truth agrees",
		"{file}：各行与 {first} 的行{how}匹配，真实标签全部一致")
)
