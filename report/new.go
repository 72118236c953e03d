package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/stats"
)

// Evidence is the accumulators of one model over the same rows: at most one
// for its predictions, and at most one for its scores. [metrics.Relabel] turns
// other labels into strings.
type Evidence struct {
	Rows     int64 // needed only with weights
	Weighted bool

	Counts     *metrics.Counts[string]
	Multilabel *metrics.Multilabel[string]

	Scores      *metrics.Scores[string]
	ClassScores *metrics.ClassScores[string]
	LabelScores *metrics.LabelScores[string]

	// Sample, which may be nil, is the same rows one by one. Intervals need it for
	// groups, fractional weights, and averages over labels or over columns of scores.
	Sample *stats.Sample
}

// Options say what to report. The zero value reports every class, without intervals.
type Options struct {
	// Labels are the classes to report, in order. The default is those that
	// occur or have a name: by value if all are numbers, else by code point.
	Labels []string
	// Names are shown in place of labels. If there are any, every label needs one.
	Names map[string]string
	// Positive is the class that Evidence.Scores speak for, or the one of two that matters.
	Positive     string
	ZeroDivision metrics.ZeroDivision
	// Level, such as 0.95, asks for confidence intervals. Seed is that of their bootstrap.
	Level float64
	Seed  uint64

	// MayAbstain asks for Coverage even if every row was answered.
	MayAbstain bool
	// Unknown is a truth that means "none of the classes". To give NoAnswer is to predict it, and the reverse.
	Unknown string
}

// A builder fills in a Report.
type builder struct {
	*Report
	Evidence
	options   Options
	bootstrap bool     // too slow for each of many slices
	labels    []string // of Report.Classes
	averaged  int      // how many of them, from the first, count in the averages of the rates
	ranked    map[string]*metrics.Ranking
}

// New reports on the evidence, whose own ZeroDivision settings it leaves alone and ignores.
func New(ctx context.Context, e Evidence, options Options) (*Report, error) {
	return build(ctx, e, options, true)
}

func build(ctx context.Context, e Evidence, options Options, bootstrap bool) (*Report, error) {
	b := &builder{bootstrap: bootstrap, Report: &Report{Rows: e.Rows, Multilabel: e.Multilabel != nil || e.LabelScores != nil, Warnings: []string{}, Notices: []notice.Notice{}}, Evidence: e, options: options}
	for _, step := range []func() error{b.addCoverage, b.listClasses, b.addPredictions, b.addScores, b.addDoubts, func() error { return b.addIntervals(ctx) }} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return b.Report, nil
}

func (b *builder) warnf(format string, args ...any) {
	b.Warnings = append(b.Warnings, fmt.Sprintf(format, args...))
}

func (b *builder) name(class string) string { return cmp.Or(b.options.Names[class], class) }

// warnOf warns of each class by itself, unless there are too many to read.
func (b *builder) warnOf(classes []string, format string) {
	const mostLines = 20
	names := make([]string, len(classes))
	for i, class := range classes {
		if names[i] = b.name(class); len(classes) <= mostLines {
			b.warnf(format, names[i])
		}
	}
	if len(classes) > mostLines {
		b.warnf(format, fmt.Sprintf("each of %s (%s)", layout.Count(len(classes), "class"), label.List(names)))
	}
}

// Labels lists the classes that occur as a truth or a prediction, in a report's order.
func (e Evidence) Labels() (labels []string) {
	switch {
	case e.Counts != nil:
		labels = without(e.Counts.Labels(), []string{NoAnswer})
	case e.Multilabel != nil:
		labels = e.Multilabel.Labels()
	case e.Scores != nil:
		labels = e.Scores.Labels()
	}
	label.Sort(labels)
	return labels
}

func (e Evidence) columns() []string {
	switch {
	case e.ClassScores != nil:
		return e.ClassScores.Classes
	case e.LabelScores != nil:
		return e.LabelScores.Labels
	}
	return nil
}

func setOf(labels []string) map[string]bool {
	set := make(map[string]bool, len(labels))
	for _, l := range labels {
		set[l] = true
	}
	return set
}

// without returns the labels that are not among others.
func without(labels, others []string) []string {
	set := setOf(others)
	return slices.DeleteFunc(slices.Clone(labels), func(l string) bool { return set[l] })
}

func (b *builder) listClasses() error {
	seen := b.Labels()
	named := slices.Collect(maps.Keys(b.options.Names))
	label.Sort(named)
	if nameless := slices.DeleteFunc(slices.Clone(seen), func(l string) bool { return b.options.Names[l] != "" }); len(named) > 0 && len(nameless) > 0 {
		return fmt.Errorf("there is no name for %s: the names are those of %s", label.List(nameless), label.List(named))
	}
	switch b.labels = slices.Clone(b.options.Labels); {
	case len(setOf(b.labels)) < len(b.labels):
		return fmt.Errorf("a class is listed twice in %s", label.List(b.labels))
	case len(b.labels) > 0 && len(seen) > 0 && len(without(b.labels, seen)) == len(b.labels):
		return fmt.Errorf("none of the listed classes (%s) occurs. The rows have %s", label.List(b.labels), label.List(seen))
	case len(b.labels) > 0:
		b.warnOf(without(seen, b.labels), "%s is not listed, so its rows count only as errors of the listed classes")
	case len(named) > 0:
		b.labels = named
	default:
		b.labels = seen
	}
	if b.averaged = len(b.labels); len(b.options.Labels) == 0 && b.columns() != nil {
		b.labels = append(b.labels, without(b.columns(), b.labels)...)
	}
	if len(b.labels) == 0 {
		return metrics.ErrEmpty
	}
	b.Classes = make([]Class, 0, len(b.labels))
	for _, class := range b.labels {
		b.Classes = append(b.Classes, Class{Label: b.name(class)})
	}
	if b.options.Positive != "" {
		b.Positive = b.name(b.options.Positive)
	}
	for _, twins := range label.Twins(seen) {
		b.warnf("these labels look alike, and are separate classes: %s", label.List(twins))
	}
	return nil
}

// Ranking sets the scores of one class against the rest. One column of scores
// is taken to speak for that class.
func (e Evidence) Ranking(class string) (*metrics.Ranking, error) {
	if e.Scores != nil {
		return e.Scores.Ranking(class), nil
	}
	all, err := e.Rankings()
	if err == nil && all.Class(class) == nil {
		err = fmt.Errorf("there are no scores for %s", class)
	}
	return all.Class(class), err
}

// Rankings has a Ranking for each class, or none without a score for each.
func (e Evidence) Rankings() (metrics.Rankings[string], error) {
	switch {
	case e.ClassScores != nil:
		return e.ClassScores.Rankings()
	case e.LabelScores != nil:
		return e.LabelScores.Rankings()
	}
	return metrics.Rankings[string]{}, nil
}
