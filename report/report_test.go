package report_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
	"github.com/assay/assay/stats"
)

var worlds = []world{
	{classes: 2, rows: 60, margin: 1.5, oneScore: true},
	{classes: 4, rows: 60, margin: 1.5, abstainBelow: 1},
	{classes: 35, rows: 80, margin: 2},
	{classes: 3, rows: 60, margin: 1.5, weighted: true, groupSize: 3},
	{classes: 4, rows: 60, margin: 2, multilabel: true},
}

type rendering interface {
	Text(digits, width int) string
	Markdown(digits int) string
	CSV() string
	WriteJSON(io.Writer) error
}

func checkSurvivesJSON(t *testing.T, original, blank rendering) {
	t.Helper()
	var encoded bytes.Buffer
	must(original.WriteJSON(&encoded))
	must(json.Unmarshal(encoded.Bytes(), blank))
	render := func(r rendering) string { return r.Text(3, 80) + r.Markdown(3) + r.CSV() }
	if render(blank) != render(original) {
		t.Errorf("got\n%s\nwant\n%s", render(blank), render(original))
	}
}

func TestResultsSurviveJSON(t *testing.T) {
	for _, w := range worlds {
		samples := w.draw(rand.New(rand.NewPCG(1, 1)), 0, 0.2, 0.5, 2)
		checkSurvivesJSON(t, reportOf(t, samples[0], report.Options{Level: 0.9}), new(report.Report))
		checkSurvivesJSON(t, reportOf(t, samples[0], report.Options{Labels: []string{"1"}, ZeroDivision: metrics.AsNaN}), new(report.Report))
		checkSurvivesJSON(t, compare(t, samples[:2], report.Options{}), new(report.Comparison))
		checkSurvivesJSON(t, compare(t, samples, report.Options{Metric: "micro.f1"}), new(report.Comparison))
		checkSurvivesJSON(t, compare(t, samples, report.Options{}, "a", "a", "b", "b"), new(report.Comparison))
	}
}

// The reports' values are those of package metrics, which is checked against scikit-learn.
func TestAComparedMetricIsThatOfTheReports(t *testing.T) {
	const shared = "accuracy macro.precision macro.recall macro.f1 micro.f1 weighted.f1 classes.1.f1 classes.1.specificity auc average_precision "
	own := []string{"f1 log_loss brier mcc", "kappa mcc coverage selective_accuracy top2_accuracy classes.1.auc", "", "balanced_accuracy", "samples.f1 hamming_loss"}
	for i, w := range worlds {
		w.rows *= 10 // so that every class occurs
		samples := w.draw(rand.New(rand.NewPCG(2, 2)), 0, 0.3)
		for path := range strings.FieldsSeq(shared + own[i]) {
			c := compare(t, samples, report.Options{Metric: path}, "a", "b")
			got, want := c.Pairs[0].Metric.B.Float(), valueAt(c.Models[1].Report, path)
			if !(math.Abs(got-want) < 1e-12) {
				t.Errorf("world %d, %s: got %v, want %v", i, path, got, want)
			}
		}
	}
}

func TestAModelHasOneAUCUnderLabels(t *testing.T) {
	c := compare(t, worlds[1].draw(rand.New(rand.NewPCG(3, 3)), 0, 1), report.Options{Labels: []string{"2", "0"}})
	if got, want := c.Pairs[0].AUC.A.Float(), c.Models[0].Report.AUC.Float(); math.Abs(got-want) > 1e-12 {
		t.Errorf("the pair has %v, and the report %v", got, want)
	}
}

func TestRankingHasTies(t *testing.T) {
	w := world{classes: 3, rows: 1000, margin: 1}
	var ranks []int
	ranking := compare(t, w.draw(rand.New(rand.NewPCG(4, 4)), 0, 2, 0), report.Options{}).Ranking
	for _, place := range ranking {
		ranks = append(ranks, place.Rank)
	}
	if !slices.Equal(ranks, []int{1, 2, 2}) || ranking[0].Name != "m1" || !slices.Equal(ranking[1].TiedWith, []string{ranking[2].Name}) {
		t.Errorf("got %v", ranking)
	}
}

func TestMacroF1ContestsAWin(t *testing.T) {
	// The first model never predicts the rare class. The second always finds it, at the cost of more mistakes.
	var truth, cautious, bold []int
	for row := range 2000 {
		truth, cautious = append(truth, 1-min(1, row/100)), append(cautious, 0)
		bold = append(bold, 1-min(1, row/300))
	}
	var models []report.Model
	for i, pred := range [][]int{cautious, bold} {
		s := &stats.Sample{Classes: []string{"common", "rare"}, Truth: truth, Pred: pred}
		counts := metrics.Relabel(ok(metrics.Tally(truth, pred)), func(class int) string { return s.Classes[class] })
		r := ok(report.New(t.Context(), report.Evidence{Counts: counts}, report.Options{}))
		models = append(models, report.Model{Name: []string{"cautious", "bold"}[i], Sample: s, Report: r})
	}
	for metric, want := range map[string]string{
		"": "cautious is better in accuracy, and bold in macro F1", "macro.f1": "bold is better than cautious in macro F1",
	} {
		if got := ok(report.Compare(t.Context(), nil, models, report.Options{Metric: metric})).Pairs[0].Verdict; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnansweredRowsCreateNoClass(t *testing.T) {
	none := report.NoAnswer
	counts := ok(metrics.Tally([]string{"a", "a", "b", "oos", "oos"}, []string{"a", none, "b", none, "b"}))
	r := ok(report.New(t.Context(), report.Evidence{Counts: counts}, report.Options{}))
	got := []float64{float64(len(r.Classes)), r.Accuracy.Float(), r.Coverage.Float(), r.Classes[0].Precision.Float(), r.Classes[0].Recall.Float()}
	if !slices.Equal(got, []float64{3, 0.4, 0.6, 1, 0.5}) {
		t.Errorf("got %v", got)
	}
	r = ok(report.New(t.Context(), report.Evidence{Counts: counts}, report.Options{Unknown: "oos"}))
	if r.Accuracy.Float() != 0.6 || r.OutOfScope.Caught != 1 || r.OutOfScope.Rows != 2 {
		t.Errorf("got %v and %+v", r.Accuracy, r.OutOfScope)
	}
}

func TestInconsistentInputIsRefused(t *testing.T) {
	truth := []string{"a", "b", "a"}
	counts, scores := ok(metrics.Tally(truth, truth)), new(metrics.Scores[string])
	must(scores.Add(slices.Concat(truth, truth), []float64{1, 0, 1, 1, 0, 1}, nil))
	refusal := func(e report.Evidence, positive string) error {
		_, err := report.New(t.Context(), e, report.Options{Positive: positive})
		return err
	}
	_, unequal := report.NewClassification(metrics.Breakdown[string]{Labels: truth}, report.ClassificationOptions{})
	for want, err := range map[string]error{
		"of 3 rows and the scores of 6": refusal(report.Evidence{Counts: counts, Scores: scores}, "a"),
		"c is not one of the classes":   refusal(report.Evidence{Counts: counts}, "c"),
		"the sample has 0 rows":         refusal(report.Evidence{Counts: counts, Sample: new(stats.Sample)}, ""),
		"0 sets of counts for 3":        unequal,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTinySlicesComeLast(t *testing.T) {
	part := func(truth, pred string) report.Evidence {
		return report.Evidence{Counts: ok(metrics.Tally(strings.Fields(truth), strings.Fields(pred)))}
	}
	r := new(report.Report)
	must(r.AddSlices(t.Context(), map[string]report.Evidence{"lone": part("a", "b"), "full": part("a a a b b", "a a b b b")}, report.Options{}))
	if r.Slices[0].Value != "full" {
		t.Errorf("got %v", r.Slices)
	}
}
