package report_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
	"github.com/assay/assay/rule"
	"github.com/assay/assay/stats"
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func must(err error) { ok(0, err) }

// A world draws rows, and the scores of models that see each row's truth through noise.
type world struct {
	classes, rows int
	margin        float64 // by which the score of a true class is raised
	multilabel    bool
	oneScore      bool // only that of class 1
	weighted      bool // with fractions, and heavier on hard rows
	groupSize     int  // the mean; a group's rows share a difficulty, and often a class
	abstainBelow  float64
}

// draw returns the same rows as scored by models whose margins are raised by so much. They share a part of their noise.
func (w world) draw(random *rand.Rand, raised ...float64) []*stats.Sample {
	rows := &stats.Sample{}
	for class := range w.classes {
		rows.Classes = append(rows.Classes, strconv.Itoa(class))
	}
	var shared []float64
	var group, left, usual int
	var ease float64
	for range w.rows {
		if left == 0 {
			group, left = group+1, 1+random.IntN(max(1, 2*w.groupSize-1))
			usual, ease = w.class(random), 0.7*random.NormFloat64()
		}
		left--
		set := []int{usual}
		if random.IntN(2) == 0 {
			set[0] = w.class(random)
		}
		if w.multilabel && random.IntN(3) == 0 {
			set = append(set, (set[0]+1)%w.classes)
		}
		for class := range w.classes {
			shared = append(shared, 0.7*random.NormFloat64())
			if slices.Contains(set, class) {
				shared[len(shared)-1] += w.margin + ease
			}
		}
		rows.TruthSets, rows.Truth = append(rows.TruthSets, set), append(rows.Truth, set[0])
		if w.weighted {
			rows.Weights = append(rows.Weights, math.Exp(0.5*random.NormFloat64()-0.5*ease))
		}
		if w.groupSize > 0 {
			rows.Groups = append(rows.Groups, group)
		}
	}
	var models []*stats.Sample
	for _, by := range raised {
		models = append(models, w.score(*rows, shared, by, random))
	}
	return models
}

// class is twice as likely to be the first as the last.
func (w world) class(random *rand.Rand) int {
	return int(float64(w.classes) * (2 - math.Sqrt(4-3*random.Float64())))
}

func (w world) score(s stats.Sample, shared []float64, raised float64, random *rand.Rand) *stats.Sample {
	s.Columns = s.Classes
	for row, set := range s.TruthSets {
		scores := slices.Clone(shared[row*w.classes:][:w.classes])
		for _, class := range set {
			scores[class] += raised
		}
		labels := []int{}
		for class := range scores {
			scores[class] += 0.7 * random.NormFloat64()
			if scores[class] > 0.6*w.margin {
				labels = append(labels, class)
			}
		}
		pred := rule.Argmax(scores)
		if w.abstainBelow != 0 && scores[pred] < w.abstainBelow {
			pred = rule.None
		}
		if w.oneScore {
			s.Columns, scores = s.Classes[1:2], []float64{1 / (1 + math.Exp(scores[0]-scores[1]))}
		}
		s.Scores, s.Pred, s.PredSets = append(s.Scores, scores...), append(s.Pred, pred), append(s.PredSets, labels)
	}
	if w.multilabel {
		s.Truth, s.Pred = nil, nil
	} else {
		s.TruthSets, s.PredSets = nil, nil
	}
	return &s
}

func evidenceOf(s *stats.Sample) report.Evidence {
	named := func(classes []int) (names []string) {
		for _, class := range classes {
			name := report.NoAnswer
			if class >= 0 {
				name = s.Classes[class]
			}
			names = append(names, name)
		}
		return names
	}
	e := report.Evidence{Rows: int64(s.Len()), Weighted: s.Weights != nil, Sample: s}
	scores := slices.Collect(slices.Chunk(s.Scores, len(s.Columns)))
	if s.TruthSets != nil {
		var truth, pred [][]string
		for row := range s.Len() {
			truth, pred = append(truth, named(s.TruthSets[row])), append(pred, named(s.PredSets[row]))
		}
		e.Multilabel, e.LabelScores = ok(metrics.TallySets(truth, pred, s.Weights)), &metrics.LabelScores[string]{Labels: s.Columns}
		must(e.LabelScores.Add(truth, scores, s.Weights))
		return e
	}
	e.Counts = new(metrics.Counts[string])
	must(e.Counts.Add(named(s.Truth), named(s.Pred), s.Weights))
	if len(s.Columns) == 1 {
		e.Scores = new(metrics.Scores[string])
		must(e.Scores.Add(named(s.Truth), s.Scores, s.Weights))
	} else {
		e.ClassScores = &metrics.ClassScores[string]{Classes: s.Columns}
		must(e.ClassScores.Add(named(s.Truth), scores, s.Weights))
	}
	return e
}

func reportOf(t *testing.T, s *stats.Sample, options report.Options) *report.Report {
	if len(s.Columns) == 1 {
		options.Positive = s.Columns[0]
	}
	return ok(report.New(t.Context(), evidenceOf(s), options))
}

// compare names the models by their places, and puts each in the system at its place, if there is one.
func compare(t *testing.T, samples []*stats.Sample, options report.Options, systems ...string) *report.Comparison {
	models := make([]report.Model, len(samples))
	for i, s := range samples {
		models[i] = report.Model{Name: "m" + strconv.Itoa(i), Sample: s, Report: reportOf(t, s, report.Options{Labels: options.Labels})}
		if systems != nil {
			models[i].System = systems[i]
		}
	}
	return ok(report.Compare(t.Context(), nil, models, options))
}

// valueAt reads a report's value by its path. Classes are named by their places.
func valueAt(r *report.Report, path string) float64 {
	c := r.Classes[1]
	return map[string]report.Value{
		"accuracy": r.Accuracy, "macro.f1": r.Macro.F1, "macro.precision": r.Macro.Precision, "macro.recall": r.Macro.Recall,
		"micro.f1": r.Micro.F1, "weighted.f1": r.Weighted.F1, "weighted.precision": r.Weighted.Precision, "samples.f1": r.Samples.F1,
		"balanced_accuracy": r.BalancedAccuracy, "mcc": r.MCC, "kappa": r.Kappa, "hamming_loss": r.HammingLoss,
		"auc": r.AUC, "average_precision": r.AveragePrecision, "log_loss": r.LogLoss, "brier": r.Brier, "top2_accuracy": r.Top2,
		"coverage": r.Coverage, "selective_accuracy": r.SelectiveAccuracy, "f1": r.F1,
		"classes.1.precision": c.Precision, "classes.1.recall": c.Recall, "classes.1.f1": c.F1, "classes.1.specificity": c.Specificity,
		"classes.1.auc": c.AUC, "classes.1.average_precision": c.AveragePrecision,
	}[path].Float()
}
