package report

import (
	"context"
	"iter"
	"slices"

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
	// groups, fractional weights, and averages over labels or over columns of
	// scores.
	Sample *stats.Sample
}

// Options say what to report. The zero value reports every class, without intervals.
type Options struct {
	// Labels are the classes to report, in order. The default is those that
	// occur or have a name: by value if all are numbers, else by code point.
	Labels []string
	// Names are shown in place of labels. If there are any, every label needs one.
	Names map[string]string
	// NamesByPlace, if it has any, stands for Names where the labels are 0, 1, 2 and so on.
	NamesByPlace []string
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
	// Metric is the path, such as "macro.f1", of what alone decides a comparison.
	Metric string
}

func (o Options) names() label.Names { return label.Names{ByID: o.Names, ByPlace: o.NamesByPlace} }

// A builder fills in a Report.
type builder struct {
	*Report
	Evidence
	options   Options
	isSlice   bool     // so that only accuracy and AUC need intervals
	seen      []string // the classes that occur
	labels    []string // of Report.Classes
	averaged  int      // how many of them, from the first, count in the averages of the rates
	ranked    map[string]*metrics.Ranking
	answering answering
}

// New reports on the evidence, whose own ZeroDivision settings it leaves alone
// and ignores. It refuses accumulators that are not of the same rows.
func New(ctx context.Context, e Evidence, options Options) (*Report, error) {
	return build(ctx, e, options, false)
}

func build(ctx context.Context, e Evidence, options Options, isSlice bool) (*Report, error) {
	r := &Report{Rows: e.Rows, Multilabel: e.Multilabel != nil || e.LabelScores != nil, Warnings: []string{}, Notices: []notice.Notice{}}
	b := &builder{Report: r, Evidence: e, options: options, isSlice: isSlice}
	for _, step := range []func() error{
		b.checkKinds, b.addCoverage, b.listClasses, b.checkPositive, b.addPredictions, b.addScores, b.checkRows, b.addDoubts,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if err := b.addIntervals(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

func (b *builder) name(class string) string { return b.options.names().Of(class) }

// warnOf warns of each class by itself, unless there are too many to read. The class is the kind's first argument.
func (b *builder) warnOf(classes []string, kind *notice.Kind) {
	b.warnOfAll(slices.Values(classes), kind)
}

func (b *builder) warnOfAll(classes iter.Seq[string], kind *notice.Kind, more ...any) {
	const mostLines, shown = 20, 12
	var names []string
	count := 0
	for class := range classes {
		count++
		if count <= mostLines {
			names = append(names, b.name(class))
		}
	}
	if count > mostLines {
		b.Tell(kind.With(append([]any{eachOf.With(count, names[:shown], count-shown)}, more...)...))
		return
	}
	for _, name := range names {
		b.Tell(kind.With(append([]any{name}, more...)...))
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
	b.seen = b.Labels()
	if err := b.chooseLabels(); err != nil {
		return err
	}
	b.averaged = len(b.labels)
	if len(b.options.Labels) == 0 && b.columns() != nil {
		b.labels = append(slices.Clip(b.labels), without(b.columns(), b.labels)...)
	}
	if len(b.labels) == 0 {
		return metrics.ErrEmpty
	}
	b.Classes = make([]Class, len(b.labels))
	for i, class := range b.labels {
		b.Classes[i].Label = b.name(class)
	}
	if b.options.Positive != "" {
		b.Positive = b.name(b.options.Positive)
	}
	return nil
}

func (b *builder) chooseLabels() error {
	listed, names := b.options.Labels, b.options.names()
	named, lacking := names.IDs(), slices.DeleteFunc(slices.Clone(b.seen), names.Has)
	needsName := func(class string) bool { return class != b.options.Unknown }
	switch {
	case len(named) > 0 && slices.ContainsFunc(lacking, needsName):
		return nameless.Err(lacking, named)
	case len(setOf(listed)) < len(listed):
		return listedTwice.Err(listed)
	case len(listed) > 0 && len(b.seen) > 0 && len(without(listed, b.seen)) == len(listed):
		return noneListedOccurs.Err(listed, b.seen)
	case len(listed) > 0:
		b.labels = listed
		b.warnOf(without(b.seen, listed), notListed)
	case len(named) > 0:
		b.labels = append(named, lacking...)
	default:
		b.labels = b.seen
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
		err = noScoresFor.Err(class)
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
