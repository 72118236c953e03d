package metrics

import "math"

// ZeroDivision says what a precision, recall, F-score or Jaccard index is when it is 0/0.
type ZeroDivision uint8

// The zero-division policies.
const (
	AsZero ZeroDivision = iota
	AsOne
	AsNaN // and left out of averages
)

func (z ZeroDivision) divide(numerator, denominator float64) float64 {
	switch {
	case denominator != 0:
		return numerator / denominator
	case z == AsZero:
		return 0
	case z == AsOne:
		return 1
	}
	return math.NaN()
}

// Outcomes counts the rows for one class against the rest: true and false
// positives, and false and true negatives.
type Outcomes struct {
	TP, FP, FN, TN float64
	ZeroDivision   ZeroDivision
}

// A Rate is any value of Outcomes. Its methods are Rates: write Outcomes.Recall.
type Rate func(Outcomes) float64

// Defined reports whether rate has a value here without the zero-division policy.
func (o Outcomes) Defined(rate Rate) bool {
	o.ZeroDivision = AsNaN
	return !math.IsNaN(rate(o))
}

// Support is the number of rows that are of the class: TP + FN.
func (o Outcomes) Support() float64 { return o.TP + o.FN }

// Accuracy is the share of rows that are right about the class.
func (o Outcomes) Accuracy() float64 { return (o.TP + o.TN) / (o.TP + o.FP + o.FN + o.TN) }

// Precision is TP / (TP + FP). It is undefined if the class is never predicted.
func (o Outcomes) Precision() float64 { return o.ZeroDivision.divide(o.TP, o.TP+o.FP) }

// Recall is TP / (TP + FN). It is undefined if no row is of the class.
func (o Outcomes) Recall() float64 { return o.ZeroDivision.divide(o.TP, o.TP+o.FN) }

// F1 is 2TP / (2TP + FP + FN), the harmonic mean of precision and recall. It is
// undefined only if both are.
func (o Outcomes) F1() float64 { return o.FBeta(1) }

// FBeta is the F-score in which recall counts beta times as much as precision.
// It is precision for a beta of 0, recall for +Inf, and NaN for a negative one.
func (o Outcomes) FBeta(beta float64) float64 {
	square := float64(beta * beta)
	switch {
	case beta < 0:
		return math.NaN()
	case math.IsInf(square, 1):
		return o.Recall()
	}
	// Conversions keep products from being fused, which would differ between CPUs.
	return o.ZeroDivision.divide((1+square)*o.TP, float64(square*o.Support())+(o.TP+o.FP))
}

// Jaccard is TP / (TP + FP + FN). It is undefined where F1 is.
func (o Outcomes) Jaccard() float64 { return o.ZeroDivision.divide(o.TP, o.TP+o.FP+o.FN) }

// Specificity is TN / (TN + FP), or NaN if every row is of the class.
func (o Outcomes) Specificity() float64 { return o.TN / (o.TN + o.FP) }

// NPV is the negative predictive value, TN / (TN + FN), or NaN if the class is always predicted.
func (o Outcomes) NPV() float64 { return o.TN / (o.TN + o.FN) }

// FPR is the false positive rate, FP / (FP + TN), or NaN if every row is of the class.
func (o Outcomes) FPR() float64 { return o.FP / (o.FP + o.TN) }

// FNR is the false negative rate, FN / (FN + TP), or NaN if no row is of the class.
func (o Outcomes) FNR() float64 { return o.FN / (o.FN + o.TP) }

// tpr is recall without the policy.
func (o Outcomes) tpr() float64 { return o.TP / (o.TP + o.FN) }

// Youden is Youden's J: recall + specificity − 1, or NaN if either is undefined.
func (o Outcomes) Youden() float64 { return o.tpr() - o.FPR() }

// PositiveLikelihoodRatio is recall / FPR, or NaN without false positives or rows of the class.
func (o Outcomes) PositiveLikelihoodRatio() float64 { return AsNaN.divide(o.tpr(), o.FPR()) }

// NegativeLikelihoodRatio is FNR / specificity, or NaN without true negatives or rows of the class.
func (o Outcomes) NegativeLikelihoodRatio() float64 { return AsNaN.divide(o.FNR(), o.Specificity()) }
