package page

import (
	"slices"

	"github.com/assay/assay/report"
)

// A measure is one number of a report, with the path of its interval.
type measure struct {
	name, path string
	value      report.Value
	meaning    string
}

func present(measures []measure) []measure {
	return slices.DeleteFunc(measures, func(m measure) bool { return m.value.IsZero() })
}

// metricName is the usual name of the metric at a path of a report, or else the path.
func (a *author) metricName(path string) string {
	name, isKnown := map[string]string{
		"accuracy": a.t("Accuracy"), "precision": a.t("Precision"), "recall": a.t("Recall"), "f1": "F1", "auc": "AUC",
		"macro.precision": a.t("Macro precision"), "macro.recall": a.t("Macro recall"), "macro.f1": a.t("Macro F1"),
		"micro.f1": a.t("Micro F1"), "weighted.f1": a.t("Weighted F1"), "average_precision": a.t("Average precision"),
		"balanced_accuracy": a.t("Balanced accuracy"), "mcc": a.t("Matthews correlation"), "kappa": a.t("Cohen's kappa"),
		"log_loss": a.t("Log loss"), "brier": a.t("Brier score"), "ece": a.t("Calibration error (ECE)"),
		"coverage": a.t("Coverage"), "selective_accuracy": a.t("Selective accuracy"),
	}[path]
	if !isKnown {
		return a.name(path)
	}
	return name
}

// rankingScope says what a report's AUC and average precision are of.
func (a *author) rankingScope(r *report.Report) string {
	switch {
	case r.AUCIsMean():
		return a.t("mean over classes")
	case r.Positive != "":
		return a.t("class %s", a.name(r.Positive))
	}
	return ""
}

func (a *author) headlineMeasures(r *report.Report) []measure {
	accuracy, mean := a.t("Accuracy"), ""
	if r.Multilabel {
		accuracy = a.t("Exact match")
	}
	if r.AUCIsMean() {
		mean = a.rankingScope(r)
	}
	leaks := r.WithoutLeaks
	all := []measure{
		{name: accuracy, path: "accuracy", value: r.Accuracy},
		{a.t("Without leaked rows"), "without_leaks.accuracy", leaks.Accuracy, a.t("on the other %s", a.rows(count(leaks.Rows)))},
		{a.t("Coverage"), "coverage", r.Coverage, a.t("%s unanswered", a.rows(count(r.Unanswered.Float())))},
		{a.t("Selective accuracy"), "selective_accuracy", r.SelectiveAccuracy, a.t("among the answered")},
	}
	if r.F1.IsZero() {
		all = append(all, []measure{
			{name: a.t("Macro precision"), path: "macro.precision", value: r.Macro.Precision},
			{name: a.t("Macro recall"), path: "macro.recall", value: r.Macro.Recall},
			{name: a.t("Macro F1"), path: "macro.f1", value: r.Macro.F1},
		}...)
	}
	return present(append(all, []measure{
		{name: a.t("Precision"), path: "precision", value: r.Precision},
		{name: a.t("Recall"), path: "recall", value: r.Recall},
		{name: "F1", path: "f1", value: r.F1},
		{"AUC", "auc", r.AUC, mean},
		{a.t("Average precision"), "average_precision", r.AveragePrecision, mean},
	}...))
}

func (a *author) otherMeasures(r *report.Report) []measure {
	return present([]measure{
		{a.t("Balanced accuracy"), "balanced_accuracy", r.BalancedAccuracy, a.t("The mean recall: every class counts the same, whatever its size.")},
		{a.t("Matthews correlation"), "mcc", r.MCC, a.t("How truth and prediction go together: 1 is perfect, and 0 is guessing.")},
		{a.t("Cohen's kappa"), "kappa", r.Kappa, a.t("Agreement beyond what chance would give: 1 is perfect, and 0 is none.")},
		{a.t("Hamming loss"), "hamming_loss", r.HammingLoss, a.t("The share of wrong decisions, over all rows and labels. Lower is better.")},
		{a.t("AUC, one against one"), "auc_one_vs_one", r.AUCOneVsOne, a.t("The mean AUC over all pairs of classes.")},
		{a.t("Top-2 accuracy"), "top2_accuracy", r.Top2, a.t("The share of rows whose truth has one of the two highest scores.")},
		{a.t("Top-5 accuracy"), "top5_accuracy", r.Top5, a.t("The share of rows whose truth has one of the five highest scores.")},
		{a.t("Log loss"), "log_loss", r.LogLoss, a.t("Punishes confident mistakes hardest. Lower is better.")},
		{a.t("Brier score"), "brier", r.Brier, a.t("The mean squared error of the probabilities. Lower is better.")},
		{a.t("Calibration error (ECE)"), "ece", r.ECE, a.t("The mean gap between a probability and how often it comes true. Lower is better.")},
	})
}

func (a *author) measureSection(r *report.Report) section {
	t := tableOf(a.otherMeasures(r), nil, []column[measure]{
		{a.t("Measure"), func(m measure) cell { return words(m.name) }},
		{a.t("Value"), func(m measure) cell { return a.estimate(m.value, r.Intervals[m.path]) }},
		{a.t("Meaning"), func(m measure) cell { return sentences(m.meaning) }},
	}...)
	return section{ID: "measures", Title: a.t("More measures"), Tables: []*table{t}}
}
