package metrics

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// ErrEmpty reports that there is nothing to score.
var ErrEmpty = errors.New("there are no rows, or none with a weight above zero")

// ErrClipped accompanies a value that is usable, but for which probabilities
// within 0.001 of [0, 1] were clipped to that range.
var ErrClipped = errors.New("probabilities just outside [0, 1] were clipped")

// An UndefinedError accompanies a value that is 0/0 for a class.
type UndefinedError struct {
	Metric string // such as "precision"
	Class  string
	Reason string
}

func (e *UndefinedError) Error() string {
	return fmt.Sprintf("the %s of class %s is undefined: %s", e.Metric, e.Class, e.Reason)
}

// checkRows refuses n values, called what, and weights that do not suit rows true labels.
func checkRows(rows, n int, what string, weights []float64) error {
	if n != rows {
		return fmt.Errorf("there are %d true labels but %d %s", rows, n, what)
	}
	if weights != nil && len(weights) != rows {
		return fmt.Errorf("there are %d true labels but %d weights", rows, len(weights))
	}
	total := 0.0
	for i, w := range weights {
		if !validWeight(w) {
			return fmt.Errorf("the weight at index %d is %v: weights are finite and not negative", i, w)
		}
		total += w
	}
	if math.IsInf(total, 0) {
		return errors.New("the weights are too large to add up")
	}
	return nil
}

func validWeight(w float64) bool { return w >= 0 && w <= math.MaxFloat64 }

func finite(x float64) bool { return x-x == 0 }

func checkScores(scores []float64) error {
	for i, s := range scores {
		if !finite(s) {
			return fmt.Errorf("the score at index %d is %v: scores are finite", i, s)
		}
	}
	return nil
}

// checkBinary refuses labels unless they are at most positive and one other.
func checkBinary[L Label](labels []L, positive L) error {
	if len(labels) > 2 {
		return fmt.Errorf("there are %d classes (%s), so no single value: name a class, or an average (micro, macro, weighted)",
			len(labels), list(labels))
	}
	if len(labels) == 2 && labels[0] != positive && labels[1] != positive {
		return unknownClass(positive, labels)
	}
	return nil
}

func unknownClass[L Label](class L, labels []L) error {
	return fmt.Errorf("the class %s is not among the labels (%s)", show(class), list(labels))
}

// show writes a label for a message.
func show[L Label](label L) string {
	if isString[L]() {
		return fmt.Sprintf("%q", text(label))
	}
	return fmt.Sprint(label)
}

// list writes the first few labels for a message.
func list[L Label](labels []L) string {
	const most = 8
	var shown []string
	for _, label := range labels[:min(len(labels), most)] {
		shown = append(shown, show(label))
	}
	if len(labels) > most {
		shown = append(shown, fmt.Sprintf("and %d more", len(labels)-most))
	}
	return strings.Join(shown, ", ")
}
