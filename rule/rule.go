// Package rule says how scores become predictions: by the highest score, a
// threshold, a cut for each label or an offset for each class, after a
// calibration, and with the choice to abstain.
//
// A [Rule] is plain data, kept as a small JSON file. [Rule.Bind] ties it to the
// order of a model's scores, and the [Decider] that it returns judges rows.
package rule

import (
	"maps"
	"math"
	"slices"
)

// A Rule is the steps from a row's scores to its prediction, in the order of its
// fields. The zero Rule predicts the class with the highest score.
type Rule struct {
	// Classes are those that the rule is for. Without any, it is for all.
	Classes    []string `json:"classes,omitzero"`
	Multilabel bool     `json:"multilabel,omitzero"`
	Scale      Scale    `json:"scale,omitzero"`

	// Temperature, unless zero, divides the logits of a score for each class,
	// which a softmax then turns into probabilities.
	Temperature float64 `json:"temperature,omitzero"`
	// Platt calibrates scores one by one: that of the Positive class of two, that
	// of each label of multi-label rows, or under the key "" a Confidence.
	Platt map[string]Sigmoid `json:"platt,omitzero"`

	// Threshold is the least score at which the Positive class of two is predicted,
	// or any label of a multi-label row that has no cut of its own. One column of
	// scores and multi-label rows always need one, and the default is 0.5, or 0 for Margins.
	Positive  string             `json:"positive,omitzero"`
	Threshold *float64           `json:"threshold,omitzero"`
	Cuts      map[string]float64 `json:"cuts,omitzero"`
	// Offsets are added to the classes' margins, or to the logarithms of their
	// probabilities, before the highest is taken.
	Offsets map[string]float64 `json:"offsets,omitzero"`

	// MinConfidence is the least score of the predicted class at which a row is answered.
	MinConfidence *float64 `json:"min_confidence,omitzero"`

	FittedOn Fingerprint `json:"fitted_on,omitzero"`
}

// A Scale says what a model's scores are.
type Scale string

// The scales. The zero value is read as Probabilities.
const (
	Probabilities Scale = "probabilities"
	Margins       Scale = "margins"    // any real numbers, such as logits
	Confidence    Scale = "confidence" // one probability a row: that its own prediction is right
)

// A Sigmoid turns a logit x into the probability 1 / (1 + exp(−(Slope·x + Intercept))).
type Sigmoid struct {
	Slope     float64 `json:"slope"`
	Intercept float64 `json:"intercept"`
}

// Calibrates reports whether the rule changes scores.
func (r *Rule) Calibrates() bool { return r.Temperature != 0 || len(r.Platt) > 0 }

// Predicts reports whether the rule's predictions replace any that came with the scores.
func (r *Rule) Predicts() bool { return r.Threshold != nil || len(r.Cuts) > 0 || len(r.Offsets) > 0 }

// Abstains reports whether the rule may leave a row unanswered.
func (r *Rule) Abstains() bool { return r.MinConfidence != nil }

// Check reports a rule whose parts contradict each other, or are out of range.
func (r *Rule) Check() error {
	numbers := slices.Concat([]float64{r.Temperature}, slices.Collect(maps.Values(r.Cuts)), slices.Collect(maps.Values(r.Offsets)))
	for _, s := range r.Platt {
		numbers = append(numbers, s.Slope, s.Intercept)
	}
	for _, optional := range []*float64{r.Threshold, r.MinConfidence} {
		if optional != nil {
			numbers = append(numbers, *optional)
		}
	}
	switch {
	case slices.ContainsFunc(numbers, func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }):
		return notFinite.Err()
	case !slices.Contains([]Scale{"", Probabilities, Margins, Confidence}, r.Scale):
		return unknownScale.Err(string(r.Scale))
	case r.Temperature < 0:
		return negativeTemperature.Err(r.Temperature)
	case len(setOf(r.Classes)) < len(r.Classes):
		return classTwice.Err(r.Classes)
	}
	if err := r.checkParts(); err != nil {
		return err
	}
	return r.checkNames()
}

func (r *Rule) checkParts() error {
	_, calibratesPositive := r.Platt[r.Positive]
	isPlattOfPositive := len(r.Platt) == 0 || len(r.Platt) == 1 && calibratesPositive
	for _, clash := range []struct {
		found bool
		a, b  string
	}{
		{r.Temperature != 0 && len(r.Platt) > 0, "temperature", "platt"},
		{r.Threshold != nil && len(r.Offsets) > 0, "threshold", "offsets"},
		{r.Multilabel && r.Temperature != 0, "multilabel", "temperature"},
		{r.Multilabel && len(r.Offsets) > 0, "multilabel", "offsets"},
		{r.Multilabel && r.Abstains(), "multilabel", "min_confidence"},
		{!r.Multilabel && len(r.Cuts) > 0, "multilabel: false", "cuts"},
		{!r.Multilabel && !isPlattOfPositive, "multilabel: false", "platt"},
		{r.Scale == Confidence && (r.Predicts() || r.Temperature != 0 || r.Multilabel), "scale: confidence", "threshold, cuts, offsets, temperature"},
	} {
		if clash.found {
			return partsClash.Err(clash.a, clash.b)
		}
	}
	return nil
}

func (r *Rule) checkNames() error {
	if len(r.Classes) == 0 {
		return nil
	}
	named := slices.Concat(slices.Sorted(maps.Keys(r.Cuts)), slices.Sorted(maps.Keys(r.Offsets)), slices.Sorted(maps.Keys(r.Platt)))
	known := setOf(r.Classes)
	for _, class := range append(named, r.Positive) {
		if class != "" && !known[class] {
			return unlistedClass.Err(class, r.Classes)
		}
	}
	return nil
}

func setOf(classes []string) map[string]bool {
	set := make(map[string]bool, len(classes))
	for _, class := range classes {
		set[class] = true
	}
	return set
}
