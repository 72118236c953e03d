package metrics

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// An Average is a way to make one value from those of several classes.
type Average uint8

// The averages.
const (
	Macro    Average = iota // the plain mean over classes
	Micro                   // the value of all classes' counts pooled
	Weighted                // the mean over classes, weighted by support
	Samples                 // the mean over rows; for multi-label rows only
)

var averageNames = [...]string{"macro", "micro", "weighted", "samples"}

// String is the average's name in lower case.
func (a Average) String() string {
	if int(a) < len(averageNames) {
		return averageNames[a]
	}
	return fmt.Sprintf("Average(%d)", uint8(a))
}

// A Breakdown is the Outcomes of each of a list of classes.
type Breakdown[L Label] struct {
	Labels   []L
	Outcomes []Outcomes // one for each label

	policy     ZeroDivision
	complete   bool
	multilabel bool
	allWrong   bool
	rows       []weightedOutcomes // the kinds of multi-label rows, unless labels were left out
}

type weightedOutcomes struct {
	Outcomes
	weight float64
}

// Complete reports whether the list has every label that occurs.
func (b Breakdown[L]) Complete() bool { return b.complete }

// Multilabel reports whether a row may have several labels.
func (b Breakdown[L]) Multilabel() bool { return b.multilabel }

// AllWrong reports whether rows have one label each and none was predicted
// right, counting those of classes that are not in the list.
func (b Breakdown[L]) AllWrong() bool { return b.allWrong }

// Pooled is the sum of the classes' Outcomes, from which micro averages come.
func (b Breakdown[L]) Pooled() Outcomes {
	sum := Outcomes{ZeroDivision: b.policy}
	for _, o := range b.Outcomes {
		sum.TP += o.TP
		sum.FP += o.FP
		sum.FN += o.FN
		sum.TN += o.TN
	}
	return sum
}

// Binary returns the Outcomes of the positive class in a task with two classes.
// With more there is no single precision, and the error names the choices. It
// also refuses two classes of which neither is positive, and multi-label rows.
func (b Breakdown[L]) Binary(positive L) (Outcomes, error) {
	if b.multilabel {
		return Outcomes{}, errors.New("multi-label rows have no single value: name a label, or an average (micro, macro, weighted, samples)")
	}
	if err := checkBinary(b.Labels, positive); err != nil {
		return Outcomes{}, err
	}
	if i := slices.Index(b.Labels, positive); i >= 0 {
		return b.Outcomes[i], nil
	}
	o := b.Pooled() // of the one other class
	return Outcomes{TN: o.TP + o.FP + o.FN + o.TN, ZeroDivision: b.policy}, nil
}

// Undefined lists the classes for which rate is 0/0.
func (b Breakdown[L]) Undefined(rate Rate) []L {
	var labels []L
	for i, o := range b.Outcomes {
		if !o.Defined(rate) {
			labels = append(labels, b.Labels[i])
		}
	}
	return labels
}

// UndefinedRows is the weight of the multi-label rows for which rate is 0/0.
func (b Breakdown[L]) UndefinedRows(rate Rate) float64 {
	weight := 0.0
	for _, row := range b.rows {
		if !row.Defined(rate) {
			weight += row.weight
		}
	}
	return weight
}

// Average averages rate over the classes, leaving out those where it is NaN.
// If none of the others has support, Weighted is Macro. The error is for an
// average that does not apply, and the value is then NaN.
func (b Breakdown[L]) Average(rate Rate, average Average) (float64, error) {
	var plain, weighted mean
	switch average {
	case Micro:
		return rate(b.Pooled()), nil
	case Macro, Weighted:
		for _, o := range b.Outcomes {
			if v := rate(o); !math.IsNaN(v) {
				plain.add(v, 1)
				weighted.add(v, o.Support())
			}
		}
		if average == Macro || weighted.weight == 0 {
			return plain.value(), nil
		}
	case Samples:
		if !b.multilabel {
			return math.NaN(), errSamples
		}
		if !b.complete {
			return math.NaN(), errors.New("the samples average over some of the labels needs Multilabel.Only, set before rows are added")
		}
		for _, row := range b.rows {
			if v := rate(row.Outcomes); !math.IsNaN(v) {
				weighted.add(v, row.weight)
			}
		}
	default:
		return math.NaN(), fmt.Errorf("%v is not an average", average)
	}
	return weighted.value(), nil
}

var errSamples = errors.New("the samples average is for multi-label rows: use micro, macro or weighted")

// Precision is the Average of precision.
func (b Breakdown[L]) Precision(average Average) float64 { return b.value(Outcomes.Precision, average) }

// Recall is the Average of recall.
func (b Breakdown[L]) Recall(average Average) float64 { return b.value(Outcomes.Recall, average) }

// F1 is the Average of F1.
func (b Breakdown[L]) F1(average Average) float64 { return b.value(Outcomes.F1, average) }

// FBeta is the Average of the F-score for beta.
func (b Breakdown[L]) FBeta(beta float64, average Average) float64 {
	return b.value(func(o Outcomes) float64 { return o.FBeta(beta) }, average)
}

// Jaccard is the Average of the Jaccard index.
func (b Breakdown[L]) Jaccard(average Average) float64 { return b.value(Outcomes.Jaccard, average) }

func (b Breakdown[L]) value(rate Rate, average Average) float64 {
	v, _ := b.Average(rate, average) // NaN with an error
	return v
}

// A mean is a running weighted mean. Values without weight, even NaN, leave it alone.
type mean struct{ sum, weight float64 }

func (m *mean) add(value, weight float64) {
	if weight != 0 {
		m.sum += float64(value * weight)
		m.weight += weight
	}
}

func (m mean) value() float64 { return m.sum / m.weight }
