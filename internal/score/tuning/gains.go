package tuning

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
	"github.com/assay/assay/rule"
	"github.com/assay/assay/stats"
)

const usualFolds = 5

// Run fits the rule on all the rows, and again on each four fifths of them to judge the rest.
func (t Task) Run(ctx context.Context) (*report.Tuning, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	t.Scope.Repeats = t.Rows.AreRepeats()
	blank := t.blank()
	fitted, err := t.fit(ctx, blank, t.Rows)
	if err != nil {
		return nil, err
	}
	folds := t.folds()
	if len(folds) < 2 {
		return nil, oneGroup.Err()
	}
	held, err := t.crossValidate(ctx, blank, folds)
	if err != nil {
		return nil, err
	}
	result := &report.Tuning{
		Rows: int64(t.Rows.Len()), Folds: len(folds), Level: report.ValueOf(t.Level), Rule: fitted,
		Warnings: []string{}, Notices: []notice.Notice{},
	}
	stages := stages{Task: &t, after: held, fitted: t.apply(fitted, t.Rows)}
	if result.Metrics, err = stages.changes(ctx); err != nil {
		return nil, err
	}
	result.Tell(t.doubts(result)...)
	return result, nil
}

// folds deals out the groups, or else the rows class by class.
func (t *Task) folds() [][]int {
	s := t.Rows
	order := rand.New(rand.NewPCG(t.Seed, 0)).Perm(s.Len())
	if s.Groups == nil && s.Truth != nil {
		slices.SortStableFunc(order, func(a, b int) int { return s.Truth[a] - s.Truth[b] })
	}
	folds, foldOfGroup := make([][]int, usualFolds), map[int]int{}
	for dealt, row := range order {
		fold := dealt % usualFolds
		if s.Groups != nil {
			if _, isDealt := foldOfGroup[s.Groups[row]]; !isDealt {
				foldOfGroup[s.Groups[row]] = len(foldOfGroup) % usualFolds
			}
			fold = foldOfGroup[s.Groups[row]]
		}
		folds[fold] = append(folds[fold], row)
	}
	return slices.DeleteFunc(folds, func(rows []int) bool { return len(rows) == 0 })
}

// crossValidate returns the rows as judged by rules that were fitted without them.
func (t *Task) crossValidate(ctx context.Context, blank rule.Rule, folds [][]int) (*stats.Sample, error) {
	held, errs := t.apply(&blank, t.Rows), make([]error, len(folds))
	held.PredSets = slices.Clone(held.PredSets)
	parallel.For(len(folds), func(_, fold int) {
		others := slices.Concat(slices.Concat(folds[:fold], folds[fold+1:])...)
		slices.Sort(others)
		r, err := t.fit(ctx, blank, subset(t.Rows, others))
		if err != nil && !unreachable.In(err) {
			errs[fold] = err
			return
		}
		judged := t.apply(r, subset(t.Rows, folds[fold]))
		for i, row := range folds[fold] {
			copy(scoresOf(held, row), scoresOf(judged, i))
			if r.Multilabel {
				held.PredSets[row] = judged.PredSets[i]
			} else {
				held.Pred[row] = judged.Pred[i]
			}
		}
	})
	return held, cmp.Or(errs...)
}

func subset(s *stats.Sample, rows []int) *stats.Sample {
	part := &stats.Sample{
		Classes: s.Classes, Columns: s.Columns, Scores: make([]float64, 0, len(rows)*len(s.Columns)),
		Truth: pick(s.Truth, rows), Pred: pick(s.Pred, rows), TruthSets: pick(s.TruthSets, rows), PredSets: pick(s.PredSets, rows),
		Weights: pick(s.Weights, rows), Groups: pick(s.Groups, rows),
	}
	for _, row := range rows {
		part.Scores = append(part.Scores, scoresOf(s, row)...)
	}
	return part
}

func pick[T any](all []T, rows []int) []T {
	if all == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = all[row]
	}
	return picked
}

// stages are the rows without a rule, cross-validated, and under the rule that was fitted on them.
type stages struct {
	*Task
	after, fitted *stats.Sample
}

func (s stages) changes(ctx context.Context) (changes []report.Change, err error) {
	var wanted []measure.Metric
	if s.Maximize != nil {
		wanted = append(wanted, *s.Maximize)
	}
	if s.Target > 0 {
		wanted = append(wanted, measure.Must("selective_accuracy"), measure.Must("coverage"))
	}
	if unknown := slices.Index(s.Rows.Classes, s.Scope.Unknown); s.Target > 0 && slices.Contains(s.Rows.Truth, unknown) {
		caught := measure.Must("classes." + s.Scope.Unknown + ".recall")
		caught.Path = "out_of_scope.recall"
		wanted = append(wanted, caught)
	}
	asked := len(wanted)
	usual := "accuracy"
	if s.isMultilabel() {
		usual = "micro.f1"
	}
	for _, path := range []string{usual, "macro.f1"} {
		if s.Target == 0 && (s.Maximize == nil || s.Maximize.Path != path) {
			wanted = append(wanted, measure.Must(path))
		}
	}
	for _, m := range wanted {
		change, err := s.change(ctx, m)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	if s.Calibrate {
		changes = slices.Insert(changes, asked, s.calibrationChanges()...)
	}
	return changes, nil
}

func changeOf(name string, before, after, fitted float64) report.Change {
	return report.Change{
		Name: name, Before: report.ValueOf(before), After: report.ValueOf(after),
		Difference: report.ValueOf(after - before), Fitted: report.ValueOf(fitted),
	}
}

func (s stages) change(ctx context.Context, m measure.Metric) (report.Change, error) {
	draws := measure.NewDraws(s.after, s.Scope)
	after, err := draws.Estimate(ctx, m, nil)
	fitted := measure.TableOf(s.fitted, s.Scope).Value(m.Among(s.Rows.Classes))
	if hasPredictions := s.Rows.Pred != nil || s.Rows.PredSets != nil; err != nil || !hasPredictions {
		return changeOf(m.Path, math.NaN(), after.Value, fitted), err
	}
	before, err := measure.NewDraws(s.Rows, s.Scope).Estimate(ctx, m, nil)
	test := draws.Difference([]measure.Estimate{before}, []measure.Estimate{after}, s.Level)
	change := changeOf(m.Path, before.Value, after.Value, fitted)
	change.Interval = report.Interval{Low: report.ValueOf(test.Low), High: report.ValueOf(test.High), Method: "jackknife"}
	return change, err
}

func (s stages) calibrationChanges() []report.Change {
	errorBefore, lossBefore := s.calibration(s.Rows)
	errorAfter, lossAfter := s.calibration(s.after)
	errorFitted, lossFitted := s.calibration(s.fitted)
	return []report.Change{changeOf("ece", errorBefore, errorAfter, errorFitted), changeOf("log_loss", lossBefore, lossAfter, lossFitted)}
}

// calibration returns the calibration error and the log loss, as a report has them, or NaN for scores that are
// no probabilities. Of multi-label rows, it takes each label of each row as one prediction.
func (t *Task) calibration(s *stats.Sample) (ece, loss float64) {
	if !metrics.AreProbabilities(slices.Min(s.Scores), slices.Max(s.Scores)) {
		return math.NaN(), math.NaN()
	}
	var scores, weights []float64
	var cameTrue []bool
	classes := t.classOfPlaces()
	isByColumn := t.isMultilabel() || len(s.Columns) == 1
	for row := range s.Len() {
		own := scoresOf(s, row)
		add := func(column int, happened bool) {
			scores, cameTrue, weights = append(scores, own[column]), append(cameTrue, happened), append(weights, measure.Weight(s, row))
		}
		switch {
		case t.Confidence:
			add(0, t.Rows.Pred[row] == s.Truth[row])
		case t.isMultilabel():
			for column, label := range classes {
				add(column, slices.Contains(s.TruthSets[row], label))
			}
		default:
			add(rule.Argmax(own), s.Truth[row] == classes[rule.Argmax(own)])
		}
	}
	var all metrics.Scores[bool]
	_ = all.Add(cameTrue, scores, weights) // the sample has been checked
	ece, _ = all.Ranking(true).ECE(report.ECEBins)
	if isByColumn {
		loss, _ = all.Ranking(true).LogLoss()
		return ece, loss
	}
	e, _ := measure.NewDraws(s, t.Scope).Estimate(context.Background(), measure.Must("log_loss"), nil)
	return ece, e.Value
}

func (t *Task) doubts(result *report.Tuning) (doubts []notice.Notice) {
	find := func(name string) report.Change {
		return result.Metrics[slices.IndexFunc(result.Metrics, func(c report.Change) bool { return c.Name == name })]
	}
	if m := t.Maximize; m != nil && m.IsOneSided(t.isMultilabel()) {
		doubts = append(doubts, oneSided.With(m.Path))
	}
	if m := t.Maximize; m != nil && t.Target == 0 && m.Sign()*find(m.Path).Difference.Float() <= 0 {
		doubts = append(doubts, noGain.With(m.Path))
	}
	if t.Calibrate && find("log_loss").Difference.Float() >= 0 {
		doubts = append(doubts, noGain.With("log_loss"))
	}
	if t.Target > 0 && !(find("selective_accuracy").After.Float() >= t.Target) {
		doubts = append(doubts, targetMissed.With(t.Target))
	}
	if sigmoid, has := result.Rule.Platt[result.Rule.Positive]; has && sigmoid.Slope < 0 {
		doubts = append(doubts, reversed.With())
	}
	return doubts
}
