package metrics_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/metrics"
)

func TestConformance(t *testing.T) {
	testenv.Replay(t, testenv.ConformanceFile(t, "sklearn.jsonl.gz"), checkCase)
}

// The answers are scikit-learn's, written by testdata/record.py.
func TestRecordedAnswers(t *testing.T) {
	testenv.Replay(t, "testdata/recorded.jsonl.gz", checkCase)
}

// waivers are the kinds of refusal that assay does not share, by scikit-learn's function, if just one, and message.
var waivers = []struct{ fn, message, reason string }{
	{"roc_auc_score", "need to be probabilities", "on purpose: AUC depends on order alone, so margins are scored"},
	{"roc_auc_score", "'labels' must be ordered", "on purpose: columns may come in any order"},
	{"top_k_accuracy_score", "'labels' must be ordered", "on purpose: columns may come in any order"},
	{"roc_auc_score", "sample_weight is not supported", "on purpose: one-vs-one AUC takes weights"},
	{"roc_auc_score", "Partial AUC computation not available", "on purpose: any metric of a ranking can be averaged"},
	{"roc_auc_score", "At least 2 points", "on purpose: a class without weight leaves the AUC undefined, so it is NaN"},
	{"", "y should be a 1d array", "on purpose: two classes may have a column each"},
	{"top_k_accuracy_score", "is binary while y_score is 2d with 2", "on purpose: two classes may have a column each"},
	{"", "y_true contains only one label", "on purpose: the positive class is named, so one class is enough"},
	{"roc_auc_score", "multi_class must be in", "not expressible: one-vs-rest and one-vs-one are different methods"},
	{"average_precision_score", "pos_label is fixed to 1", "not expressible: columns have no positive class"},
}

func checkCase(c testenv.Case) (waiver string, err error) {
	var got any
	if truth := string(c.Args["y_true"]) + string(c.Args["y1"]); hasWords(truth) {
		got, err = call[string]{c}.answer()
	} else {
		got, err = call[int]{c}.answer()
	}
	if c.Error == nil {
		if err != nil {
			return "", fmt.Errorf("refused: %w", err)
		}
		var want any
		if err := json.Unmarshal(c.Want, &want); err != nil {
			return "", err
		}
		if !agrees(got, want) {
			return "", fmt.Errorf("got %v, want %v", got, want)
		}
		return "", nil
	}
	if err == nil {
		return waive(c, got)
	}
	return "", nil // both refused
}

// waive excuses an answer where scikit-learn refused, if it is of a known kind.
func waive(c testenv.Case, got any) (string, error) {
	for _, w := range waivers {
		if (w.fn == "" || w.fn == c.Fn) && strings.Contains(string(c.Error), w.message) {
			return w.reason, nil
		}
	}
	return "", fmt.Errorf("got %v, want the refusal %s", got, c.Error)
}

func hasWords(array string) bool { return strings.Contains(array, `"`) }

// agrees compares an answer with decoded JSON.
func agrees(got, want any) bool {
	switch got := got.(type) {
	case nil:
		return want == nil
	case float64:
		return testenv.Close(got, number(want))
	case string:
		text, _ := want.(string)
		if layout.Width(strings.ReplaceAll(text, "\n", "")) != len([]rune(strings.ReplaceAll(text, "\n", ""))) {
			padding := regexp.MustCompile(`(?m)^ +`)
			return padding.ReplaceAllString(got, "") == padding.ReplaceAllString(text, "")
		}
		return got == text
	case []float64:
		return allAgree(got, want)
	case [][]float64:
		return allAgree(got, want)
	case []any:
		return allAgree(got, want)
	case map[string]any:
		fields, ok := want.(map[string]any)
		for key, v := range got {
			ok = ok && agrees(v, fields[key])
		}
		return ok && len(fields) == len(got)
	}
	panic(fmt.Sprintf("cannot compare a %T", got))
}

func allAgree[E any](got []E, want any) bool {
	list, ok := want.([]any)
	return ok && slices.EqualFunc(got, list, func(g E, w any) bool { return agrees(g, w) })
}

// number reads a decoded number. What is none becomes a value that no metric has.
func number(v any) float64 {
	switch v {
	case "NaN":
		return math.NaN()
	case "Inf":
		return math.Inf(1)
	case "-Inf":
		return math.Inf(-1)
	case true:
		return 1
	case false:
		return 0
	}
	if x, ok := v.(float64); ok {
		return x
	}
	return -math.MaxFloat64
}

// A call translates one recorded call of scikit-learn, whose labels are of type L.
type call[L int | string] struct{ testenv.Case }

func (c call[L]) answer() (any, error) {
	switch c.Fn {
	case "accuracy_score", "zero_one_loss", "hamming_loss":
		return c.accuracy()
	case "precision_score", "recall_score", "f1_score", "fbeta_score", "jaccard_score", "precision_recall_fscore_support",
		"classification_report", "multilabel_confusion_matrix":
		return c.perClass()
	case "confusion_matrix", "matthews_corrcoef", "cohen_kappa_score", "balanced_accuracy_score", "class_likelihood_ratios":
		return c.ofCounts()
	case "roc_curve", "precision_recall_curve", "det_curve", "confusion_matrix_at_thresholds", "calibration_curve":
		return c.curve()
	case "roc_auc_score", "average_precision_score":
		return c.area()
	case "log_loss", "brier_score_loss", "d2_log_loss_score", "d2_brier_score":
		return c.ofProbabilities()
	case "hinge_loss", "top_k_accuracy_score":
		return c.ofMargins()
	case "auc":
		return metrics.Curve{X: c.floats("x"), Y: c.floats("y")}.Trapezoid()
	}
	panic("unknown function " + c.Fn)
}

// arg decodes an argument. It is nil if absent or None.
func (c call[L]) arg(name string) (v any) {
	if raw, ok := c.Args[name]; ok {
		if err := json.Unmarshal(raw, &v); err != nil {
			panic(err)
		}
	}
	return v
}

// option is an argument, or its default if it is absent.
func (c call[L]) option(name string, otherwise any) any {
	if _, ok := c.Args[name]; !ok {
		return otherwise
	}
	return c.arg(name)
}

// listOf converts each element of a decoded list. None gives nil.
func listOf[E any](v any, convert func(any) E) []E {
	list, ok := v.([]any)
	if !ok {
		return nil
	}
	converted := make([]E, len(list))
	for i, e := range list {
		converted[i] = convert(e)
	}
	return converted
}

// scalar unwraps the element of a column vector.
func scalar(v any) any {
	if list, ok := v.([]any); ok && len(list) == 1 {
		return list[0]
	}
	return v
}

func (c call[L]) floats(name string) []float64 {
	return listOf(c.arg(name), func(v any) float64 { return number(scalar(v)) })
}

func (c call[L]) weights() []float64 { return c.floats("sample_weight") }

func (c call[L]) matrix(name string) [][]float64 {
	return listOf(c.arg(name), func(row any) []float64 { return listOf(row, number) })
}

// width is the number of columns of an argument, and 1 for a vector.
func (c call[L]) width(name string) int {
	if rows := c.matrix(name); len(rows) > 0 {
		return max(1, len(rows[0]))
	}
	return 1
}

func toLabel[L int | string](v any) (label L) {
	switch p := any(&label).(type) {
	case *int:
		*p = int(number(scalar(v)))
	case *string:
		*p = fmt.Sprint(scalar(v))
	}
	return label
}

func (c call[L]) labels(name string) []L { return listOf(c.arg(name), toLabel[L]) }

func (c call[L]) multilabel() bool { return c.width("y_true") > 1 }

// sets reads an indicator matrix.
func (c call[L]) sets(name string, columns ...int) ([][]int, error) {
	return metrics.LabelSets(listOf(c.arg(name), func(row any) []bool {
		return listOf(row, func(v any) bool { return number(v) != 0 })
	}), columns...)
}

func upTo(n int) []int {
	ids := make([]int, n)
	for i := range ids {
		ids[i] = i
	}
	return ids
}

// positive is pos_label, which is 1 unless given.
func (c call[L]) positive() L {
	if v := c.arg("pos_label"); v != nil {
		return toLabel[L](v)
	}
	return toLabel[L](1.0)
}

var averages = map[any]metrics.Average{
	"macro": metrics.Macro, "micro": metrics.Micro, "weighted": metrics.Weighted, "samples": metrics.Samples,
}
