package metrics_test

import (
	"errors"
	"fmt"
	"math"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

func (c call[L]) policy() metrics.ZeroDivision {
	switch v := c.arg("zero_division"); {
	case v == "NaN":
		return metrics.AsNaN
	case number(v) == 1:
		return metrics.AsOne
	}
	return metrics.AsZero
}

func (c call[L]) counts() (*metrics.Counts[L], error) {
	truth, pred := "y_true", "y_pred"
	if c.Fn == "cohen_kappa_score" {
		truth, pred = "y1", "y2"
	}
	counts, err := metrics.TallyWeighted(c.labels(truth), c.labels(pred), c.weights())
	if err == nil {
		counts.ZeroDivision = c.policy()
	}
	return counts, err
}

// labelSets reads the indicator matrices, and the columns to score.
func (c call[L]) labelSets() (truth, pred [][]int, only []int, err error) {
	if only = call[int](c).labels("labels"); only == nil {
		only = upTo(c.width("y_true"))
	}
	truth, truthErr := c.sets("y_true", only...)
	pred, predErr := c.sets("y_pred", only...)
	return truth, pred, only, errors.Join(truthErr, predErr)
}

func (c call[L]) multilabelCounts() (*metrics.Multilabel[int], error) {
	truth, pred, only, err := c.labelSets()
	if err != nil {
		return nil, err
	}
	m, err := metrics.TallySets(truth, pred, c.weights(), only...)
	if err == nil {
		m.ZeroDivision = c.policy()
	}
	return m, err
}

func (c call[L]) accuracy() (any, error) {
	var counts interface {
		Accuracy() float64
		Correct() float64
		ErrorRate() float64
		Wrong() float64
	}
	var err error
	if c.multilabel() {
		counts, err = c.multilabelCounts()
	} else {
		counts, err = c.counts()
	}
	if err != nil {
		return nil, err
	}
	m, multilabel := counts.(*metrics.Multilabel[int])
	switch normalize := c.option("normalize", true) == true; {
	case c.Fn == "hamming_loss" && multilabel:
		return m.HammingLoss(), nil
	case c.Fn == "accuracy_score" && normalize:
		return counts.Accuracy(), nil
	case c.Fn == "accuracy_score":
		return counts.Correct(), nil
	case normalize:
		return counts.ErrorRate(), nil
	}
	return counts.Wrong(), nil
}

func (c call[L]) perClass() (any, error) {
	if c.multilabel() {
		m, err := c.multilabelCounts()
		if err != nil {
			return nil, err
		}
		if c.arg("samplewise") == true {
			return c.samplewise()
		}
		return call[int](c).ofBreakdown(m.Classes())
	}
	counts, err := c.counts()
	if err != nil {
		return nil, err
	}
	if c.average() == "binary" {
		return c.ofBreakdown(counts.Classes())
	}
	return c.ofBreakdown(counts.Classes(c.labels("labels")...))
}

func (c call[L]) average() any {
	switch c.Fn {
	case "precision_recall_fscore_support", "classification_report", "multilabel_confusion_matrix":
		return c.arg("average")
	}
	return c.option("average", "binary")
}

// samplewise counts each row by itself.
func (c call[L]) samplewise() (any, error) {
	truth, pred, only, err := c.labelSets()
	var matrices []any
	for i := range truth {
		row := metrics.Multilabel[int]{Only: only}
		var weight []float64
		if weights := c.weights(); weights != nil {
			weight = weights[i : i+1]
		}
		err = errors.Join(err, row.Add(truth[i:i+1], pred[i:i+1], weight))
		matrices = append(matrices, twoByTwo(row.Classes().Pooled()))
	}
	return matrices, err
}

func twoByTwo(o metrics.Outcomes) any { return [][]float64{{o.TN, o.FP}, {o.FN, o.TP}} }

func each[E, R any](list []E, f func(E) R) []R {
	results := make([]R, len(list))
	for i, e := range list {
		results[i] = f(e)
	}
	return results
}

func (c call[L]) ofBreakdown(b metrics.Breakdown[L]) (any, error) {
	beta := number(c.option("beta", 1.0))
	fbeta := func(o metrics.Outcomes) float64 { return o.FBeta(beta) }
	switch c.Fn {
	case "classification_report":
		return c.report(b)
	case "multilabel_confusion_matrix":
		if c.arg("samplewise") == true { // of rows with one label
			return b.Average(metrics.Outcomes.Accuracy, metrics.Samples)
		}
		return each(b.Outcomes, twoByTwo), nil
	case "precision_recall_fscore_support":
		var values []any
		for _, rate := range []metrics.Rate{metrics.Outcomes.Precision, metrics.Outcomes.Recall, fbeta} {
			v, _, err := c.rate(b, rate)
			if err != nil {
				return nil, err
			}
			values = append(values, v)
		}
		if c.average() != nil {
			return append(values, nil), nil
		}
		return append(values, each(b.Outcomes, metrics.Outcomes.Support)), nil
	}
	v, undefined, err := c.rate(b, map[string]metrics.Rate{
		"precision_score": metrics.Outcomes.Precision, "recall_score": metrics.Outcomes.Recall,
		"f1_score": metrics.Outcomes.F1, "fbeta_score": fbeta, "jaccard_score": metrics.Outcomes.Jaccard,
	}[c.Fn])
	if err == nil && c.Undefined && !undefined && c.Fn != "fbeta_score" && c.weights() == nil {
		return fmt.Sprint(v, ", but not known to be undefined"), nil
	}
	return v, err
}

// rate applies the call's average, and reports whether any part of it was undefined.
func (c call[L]) rate(b metrics.Breakdown[L], rate metrics.Rate) (v any, undefined bool, err error) {
	undefined = len(b.Undefined(rate)) > 0 || b.UndefinedRows(rate) > 0
	switch c.average() {
	case nil:
		return each(b.Outcomes, rate), undefined, nil
	case "binary":
		o, err := b.Binary(c.positive())
		return rate(o), !o.Defined(rate), err
	}
	v, err = b.Average(rate, averages[c.average()])
	return v, undefined, err
}

func (c call[L]) report(b metrics.Breakdown[L]) (any, error) {
	r, err := report.NewClassification(b, report.ClassificationOptions{
		Names:    call[string](c).labels("target_names"),
		Digits:   int(number(c.option("digits", 2.0))),
		Weighted: c.weights() != nil,
	})
	if err != nil || c.arg("output_dict") != true {
		return r.String(), err
	}
	dict := map[string]any{}
	for _, row := range append(r.Classes, r.Averages...) {
		dict[row.Name] = map[string]any{"precision": row.Precision, "recall": row.Recall, "f1-score": row.F1, "support": row.Support}
		if row.Name == "accuracy" {
			dict[row.Name] = row.Precision
		}
	}
	return dict, nil
}

func (c call[L]) ofCounts() (any, error) {
	counts, err := c.counts()
	if err != nil {
		return nil, err
	}
	labels := c.labels("labels")
	if labels == nil {
		labels = counts.Labels()
	}
	switch c.Fn {
	case "confusion_matrix":
		m, err := counts.Matrix(labels)
		switch c.arg("normalize") {
		case "true":
			m = m.ByTruth()
		case "pred":
			m = m.ByPrediction()
		case "all":
			m = m.ByTotal()
		}
		return [][]float64(m), err
	case "matthews_corrcoef":
		mcc, _ := counts.MCC()
		return mcc, nil
	case "cohen_kappa_score":
		penalty := map[any]metrics.Penalty{"linear": metrics.Linear, "quadratic": metrics.Quadratic}[c.arg("weights")]
		kappa, err := counts.WeightedKappa(penalty, labels)
		return c.replaceUndefined(kappa, ""), err
	case "class_likelihood_ratios":
		o, err := counts.Binary(labels[len(labels)-1])
		positive, negative := o.PositiveLikelihoodRatio(), o.NegativeLikelihoodRatio()
		if o.FP == 0 { // scikit-learn replaces only these kinds of undefined ratio
			positive = c.replaceUndefined(positive, "LR+")
		}
		if o.TN == 0 {
			negative = c.replaceUndefined(negative, "LR-")
		}
		return []float64{positive, negative}, err
	}
	if c.arg("adjusted") == true {
		return counts.AdjustedBalancedAccuracy(), nil
	}
	return counts.BalancedAccuracy(), nil
}

// replaceUndefined stands in for the caller, who in Go tests for NaN.
func (c call[L]) replaceUndefined(v float64, key string) float64 {
	replacement := c.option("replace_undefined_by", "NaN")
	if byKey, ok := replacement.(map[string]any); ok {
		replacement = byKey[key]
	}
	if math.IsNaN(v) {
		return number(replacement)
	}
	return v
}
