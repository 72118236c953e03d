// Package tuning fits a rule on validation rows, and finds by cross-validation what it gains.
package tuning

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/internal/arithmetic/search"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/rule"
	"github.com/assay/assay/stats"
)

// A Task is scored rows, and what a rule should do for them. The steps that are
// asked for are fitted in the order of a rule: calibration, predictions, abstaining.
type Task struct {
	// Rows has the predictions as they are without a rule, if there are any. Every column's class is among its classes.
	Rows *stats.Sample
	// Confidence says that the one score of a row is that of its own prediction.
	Confidence bool
	// Given says that the predictions came with the rows, so that they stand unless the rule makes its own.
	Given    bool
	Positive string // may be empty
	Scope    measure.Scope

	Calibrate bool
	Maximize  *measure.Metric
	Target    float64 // the selective accuracy to keep by abstaining, or 0
	Level     float64
	Seed      uint64
}

func (t *Task) isMultilabel() bool { return t.Rows.TruthSets != nil }

// blank is the rule that changes nothing.
func (t *Task) blank() rule.Rule {
	s := t.Rows
	r := rule.Rule{Classes: s.Columns, Multilabel: t.isMultilabel(), Scale: rule.Margins}
	if metrics.AreProbabilities(slices.Min(s.Scores), slices.Max(s.Scores)) {
		r.Scale = rule.Probabilities
	}
	switch {
	case t.Confidence:
		r.Classes, r.Scale = t.knownClasses(), rule.Confidence
	case r.Multilabel:
	case len(s.Columns) == 1:
		r.Classes, r.Positive = t.knownClasses(), s.Columns[0]
	case len(s.Columns) == 2 && r.Scale == rule.Probabilities && (t.Calibrate || t.Maximize != nil):
		// One of two probabilities tells all. Two margins tell it only together.
		r.Positive = s.Columns[1]
		if t.Positive == s.Columns[0] {
			r.Positive = t.Positive
		}
	}
	return r
}

func (t *Task) knownClasses() []string {
	return slices.DeleteFunc(slices.Clone(t.Rows.Classes), func(class string) bool { return class == t.Scope.Unknown })
}

func (t *Task) check() error {
	s := t.Rows
	if err := s.Check(); err != nil {
		return err
	}
	isOneScore := len(s.Columns) == 1 && !t.isMultilabel() && !t.Confidence
	switch {
	case len(s.Scores) == 0:
		return needsScores.Err()
	case t.Target > 0 && t.isMultilabel():
		return setsCannotAbstain.Err()
	case t.Maximize != nil && t.Confidence:
		return confidenceCannotPredict.Err()
	case isOneScore && len(t.knownClasses()) > 2:
		return oneScoreForMany.Err(len(t.knownClasses()))
	case !t.isMultilabel() && !slices.ContainsFunc(s.Truth, func(class int) bool { return class != s.Truth[0] }):
		return oneClass.Err(s.Classes[s.Truth[0]])
	case t.isMultilabel() && !slices.ContainsFunc(s.TruthSets, func(set []int) bool { return len(set) > 0 }):
		return noLabels.Err()
	}
	return nil
}

// fit fits a rule on some of the rows. If no confidence keeps the target, the
// rule answers nothing, and the error is [unreachable].
func (t *Task) fit(ctx context.Context, r rule.Rule, s *stats.Sample) (*rule.Rule, error) {
	if t.Calibrate {
		t.calibrate(&r, s)
	}
	if t.Maximize != nil {
		if err := t.maximize(ctx, &r, t.apply(&r, s)); err != nil {
			return nil, err
		}
	}
	if t.Target == 0 {
		return &r, ctx.Err()
	}
	least, err := t.leastConfidence(&r, t.apply(&r, s))
	r.MinConfidence = &least
	return &r, err
}

// maximize takes rows whose scores are calibrated.
func (t *Task) maximize(ctx context.Context, r *rule.Rule, s *stats.Sample) error {
	p := search.Problem{Sample: s, Scope: t.Scope, Metric: *t.Maximize, Probabilities: r.Scale != rule.Margins || r.Calibrates()}
	byColumn := func(values []float64) map[string]float64 {
		all := make(map[string]float64, len(values))
		for i, value := range values {
			all[s.Columns[i]] = value
		}
		return all
	}
	switch {
	case r.Multilabel:
		cuts, err := p.Cuts(ctx)
		r.Cuts = byColumn(cuts)
		return err
	case r.Positive == "":
		offsets, err := p.Offsets(ctx)
		r.Offsets = byColumn(offsets)
		return err
	}
	column := slices.Index(s.Columns, r.Positive)
	threshold, err := p.Threshold(ctx, column, t.classOfPlaces()[1-column])
	r.Threshold = &threshold
	return err
}

// classOfPlaces returns the class that each answer of a [rule.Decider] stands for.
func (t *Task) classOfPlaces() []int {
	s := t.Rows
	at := make(map[string]int, len(s.Classes))
	for i, class := range s.Classes {
		at[class] = i
	}
	var classes []int
	for _, class := range s.Columns {
		classes = append(classes, at[class])
	}
	if len(s.Columns) == 1 && !t.isMultilabel() {
		other := slices.IndexFunc(s.Classes, func(class string) bool { return class != s.Columns[0] && class != t.Scope.Unknown })
		classes = append(classes, other)
	}
	return classes
}

// placeOfClasses reverses classOfPlaces. A class without a score has the place beyond the last.
func (t *Task) placeOfClasses() []int {
	classes := t.classOfPlaces()
	places := slices.Repeat([]int{len(classes)}, len(t.Rows.Classes))
	for place, class := range classes {
		if class != measure.None {
			places[class] = place
		}
	}
	return places
}

func (t *Task) bind(r *rule.Rule) *rule.Decider {
	d, err := r.Bind(t.Rows.Columns)
	if err != nil {
		panic(err) // the rule was made for these columns
	}
	return d
}

// apply returns the rows with the scores and the predictions that a rule gives them.
func (t *Task) apply(r *rule.Rule, s *stats.Sample) *stats.Sample {
	ruled, d, classes, places := *s, t.bind(r), t.classOfPlaces(), t.placeOfClasses()
	ruled.Scores, ruled.Pred, ruled.PredSets = slices.Clone(s.Scores), nil, nil
	for row := range s.Len() {
		scores := scoresOf(&ruled, row)
		if r.Multilabel {
			set := d.ApplyLabels(nil, scores)
			for i, place := range set {
				set[i] = classes[place]
			}
			ruled.PredSets = append(ruled.PredSets, set)
			continue
		}
		given := rule.None
		if t.Given && s.Pred[row] != measure.None {
			given = places[s.Pred[row]]
		}
		switch place := d.Apply(scores, given); {
		case place == rule.None:
			ruled.Pred = append(ruled.Pred, measure.None)
		case place == given && !r.Predicts():
			ruled.Pred = append(ruled.Pred, s.Pred[row])
		default:
			ruled.Pred = append(ruled.Pred, classes[place])
		}
	}
	if r.Multilabel && t.Given && !r.Predicts() {
		ruled.PredSets = s.PredSets
	}
	return &ruled
}

func scoresOf(s *stats.Sample, row int) []float64 {
	return s.Scores[row*len(s.Columns):][:len(s.Columns)]
}

// weightsOf are scaled to a mean of 1, so that their unit does not matter.
func weightsOf(s *stats.Sample) []float64 {
	weights, total := make([]float64, s.Len()), 0.0
	for row := range weights {
		total += measure.Weight(s, row)
	}
	for row := range weights {
		weights[row] = measure.Weight(s, row) * float64(len(weights)) / max(total, math.SmallestNonzeroFloat64)
	}
	return weights
}
