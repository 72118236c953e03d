package report

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/stats"
)

// A run is a model with its rows.
type run struct {
	*stats.Sample
	name   string
	report *Report
	scope  measure.Scope
	// averaged are the classes of its averages: those in use, and the number of others.
	averaged []string
	idle     int

	estimates map[estimateKey]measure.Estimate
}

type estimateKey struct {
	path, columns string
	idle          int
}

func newRun(m Model, truth []string, options Options) (*run, error) {
	r := &run{Sample: m.Sample, name: m.Name, report: m.Report, estimates: map[estimateKey]measure.Estimate{}}
	if r.Sample == nil {
		var err error
		if r.Sample, err = m.sampleOf(truth); err != nil {
			return nil, err
		}
	}
	if err := r.Check(); err != nil {
		return nil, aboutModel.Err(m.Name, err)
	}
	r.scope = measure.Scope{ZeroDivision: options.ZeroDivision, Unknown: options.Unknown, Repeats: r.AreRepeats()}
	if len(options.Labels) > 0 {
		r.scope.Listed = among(r.Classes, options.Labels)
	}
	if !r.hasPredictions() {
		return r, nil
	}
	r.averaged = measure.TableOf(r.Sample, r.scope).InUse(r.Classes)
	if len(options.Labels) > 0 {
		r.idle = len(options.Labels) - len(r.averaged)
	} else if m.Sample != nil {
		r.idle = max(0, len(m.Report.Classes)-m.Report.ScoreOnly-len(r.averaged))
	}
	return r, nil
}

// sampleOf numbers the model's labels.
func (m Model) sampleOf(truth []string) (*stats.Sample, error) {
	s, place := &stats.Sample{}, map[string]int{NoAnswer: measure.None}
	number := func(labels []string) (numbers []int) {
		for _, class := range labels {
			if _, isKnown := place[class]; !isKnown {
				place[class], s.Classes = len(s.Classes), append(s.Classes, class)
			}
			numbers = append(numbers, place[class])
		}
		return numbers
	}
	s.Truth, s.Pred = number(truth), number(m.Pred)
	if m.Scores == nil {
		return s, nil
	}
	if slices.ContainsFunc(m.Scores, func(row []float64) bool { return len(row) != len(m.Classes) }) {
		return nil, scoresPerRow.Err(m.Name, len(m.Classes))
	}
	s.Scores, s.Columns = slices.Concat(m.Scores...), m.Classes
	return s, nil
}

func (r *run) hasPredictions() bool { return r.Pred != nil || r.PredSets != nil }

// hasOpaqueSets reports multi-label rows whose sets are only strings, and so are right or wrong as a whole.
func (r *run) hasOpaqueSets() bool { return r.report.Multilabel && r.TruthSets == nil }

func (r *run) has(m measure.Metric) bool {
	switch {
	case r.hasOpaqueSets():
		return m.Path == "accuracy" && r.hasPredictions()
	case !m.IsOfScores():
		return r.hasPredictions()
	case m.NeedsProbabilities():
		return r.Scores != nil && !r.report.LogLoss.IsZero()
	case m.Class != "":
		return slices.Contains(r.Columns, m.Class)
	}
	return r.Scores != nil && len(r.Columns) > m.Top()
}

func (r *run) isRight(row int) bool {
	if r.TruthSets != nil {
		truth, pred := r.TruthSets[row], r.PredSets[row]
		return len(truth) == len(pred) && !slices.ContainsFunc(pred, func(label int) bool { return !slices.Contains(truth, label) })
	}
	return r.Truth[row] == r.Pred[row] || r.Pred[row] == measure.None && r.scope.Unknown != "" && r.Classes[r.Truth[row]] == r.scope.Unknown
}

func (r *run) draws(idle int) *measure.Draws {
	scope := r.scope
	scope.Idle = idle
	return measure.NewDraws(r.Sample, scope)
}

// A side is a model, or the runs of a system.
type side struct {
	name string
	runs []*run

	isInSeveralPairs bool // so that its estimates are worth their memory
}

func (s *side) has(m measure.Metric) bool {
	return !slices.ContainsFunc(s.runs, func(r *run) bool { return !r.has(m) })
}

// classes is the number of classes in the averages of these sides and s. One
// that only some runs predict counts for all.
func (s *side) classes(others ...*side) (count int) {
	inUse := map[string]bool{}
	for _, s := range append(others, s) {
		for _, r := range s.runs {
			for _, class := range r.averaged {
				inUse[class] = true
			}
			count = max(count, len(r.averaged)+r.idle)
		}
	}
	return max(count, len(inUse))
}

// columns are the classes whose scores all the runs have, and which their reports are about.
func (s *side) columns(listed []string, others ...*side) []string {
	first := s.runs[0]
	columns := first.Columns
	for _, s := range append(others, s) {
		for _, r := range s.runs {
			columns = without(columns, without(columns, r.Columns))
		}
	}
	unlisted := without(columns, listed)
	switch {
	case len(columns) == 2 && slices.Contains(columns, first.report.Positive) && !first.report.AUCIsMean():
		return []string{first.report.Positive}
	case len(unlisted) < len(columns):
		return without(columns, unlisted)
	}
	return columns
}

// estimates measures each run, with so many classes in its averages, or by these columns of scores.
func (s *side) estimates(ctx context.Context, m measure.Metric, classes int, columns []string) ([]measure.Estimate, error) {
	all := make([]measure.Estimate, len(s.runs))
	for i, r := range s.runs {
		key := estimateKey{m.Path, "", classes - len(r.averaged)}
		if m.IsOfScores() {
			key.columns, key.idle = strings.Join(columns, "\x00"), 0
		}
		e, isKnown := r.estimates[key]
		if !isKnown {
			var err error
			if e, err = r.draws(key.idle).Estimate(ctx, m, columns); err != nil {
				return nil, err
			}
		}
		all[i] = e
		if s.isInSeveralPairs {
			r.estimates[key] = e
		}
	}
	return all, nil
}

// spread is zero unless the value applies to every run.
func (s *side) spread(of func(*Report) Value) Spread {
	values := make([]measure.Estimate, len(s.runs))
	for i, r := range s.runs {
		if of(r.report).IsZero() {
			return Spread{}
		}
		values[i].Value = of(r.report).Float()
	}
	return spreadOf(values)
}

func spreadOf(runs []measure.Estimate) Spread {
	mean, deviation := measure.MeanAndDeviation(runs)
	return Spread{ValueOf(mean), ValueOf(deviation)}
}

// f1s is the mean F1 of each class that is in use.
func (s *side) f1s() map[string]float64 {
	sums, runs := map[string]float64{}, map[string]float64{}
	for _, r := range s.runs {
		for c := range r.report.classesInUse {
			sums[c.Label] += c.F1.Float()
			runs[c.Label]++
		}
	}
	for class := range sums {
		sums[class] /= runs[class]
	}
	return sums
}
