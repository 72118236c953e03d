package rule

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/search"
)

// None stands for no class: no prediction came with a row, or the rule abstains.
const None = -1

// A Decider applies a rule to rows whose scores are in one order. It is safe for concurrent use.
type Decider struct {
	scale       Scale
	width       int
	temperature float64
	platt       []*Sigmoid // by column; nil without any

	predicts      bool
	positive      int       // the class that a threshold speaks for, or None
	cuts          []float64 // by column
	offsets       []float64 // by column: factors for probabilities, terms for margins
	minConfidence float64
}

// Bind ties the rule to scores that speak for these classes, in this order, and
// refuses classes other than its own. A Decider names a class by its place
// among the columns. With one column, 0 is that class and 1 is the other.
//
// For the Scale Confidence a row has one score, and columns may be nil.
func (r *Rule) Bind(columns []string) (*Decider, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	d := &Decider{scale: r.Scale, width: len(columns), temperature: r.Temperature, predicts: r.Predicts(), positive: None}
	d.minConfidence = valueOr(r.MinConfidence, math.Inf(-1))
	if r.Scale == Confidence {
		columns, d.width = []string{""}, 1
	} else if err := r.checkColumns(columns); err != nil {
		return nil, err
	}
	usual := 0.0
	areProbabilities := r.Scale != Margins || r.Calibrates()
	if areProbabilities {
		usual = 0.5
	}
	for _, class := range columns {
		cut, hasOwn := r.Cuts[class]
		if !hasOwn {
			cut = valueOr(r.Threshold, usual)
		}
		d.cuts = append(d.cuts, cut)
	}
	if len(r.Platt) > 0 {
		d.platt = make([]*Sigmoid, len(columns))
	}
	for i, class := range columns {
		if sigmoid, has := r.Platt[class]; has {
			d.platt[i] = &sigmoid
		}
		switch {
		case len(r.Offsets) > 0 && areProbabilities:
			d.offsets = append(d.offsets, math.Exp(r.Offsets[class]))
		case len(r.Offsets) > 0:
			d.offsets = append(d.offsets, r.Offsets[class])
		}
	}
	switch {
	case r.Multilabel:
	case len(columns) == 1:
		d.positive = 0
	case r.Threshold != nil || len(r.Platt) > 0:
		d.positive = slices.Index(columns, r.Positive)
	}
	return d, nil
}

func valueOr(optional *float64, otherwise float64) float64 {
	if optional == nil {
		return otherwise
	}
	return *optional
}

func (r *Rule) checkColumns(columns []string) error {
	isOneScore := len(columns) == 1 && !r.Multilabel
	needsPositive := !r.Multilabel && (r.Threshold != nil || len(r.Platt) > 0)
	own := setOf(r.Classes)
	isForeign := func(class string) bool { return !own[class] }
	switch {
	case len(columns) == 0:
		return needsScores.Err()
	case len(own) > 0 && slices.ContainsFunc(columns, isForeign), len(own) > 0 && !isOneScore && len(columns) != len(own):
		return otherClasses.Err(r.Classes, columns)
	case isOneScore && (r.Temperature != 0 || len(r.Offsets) > 0 || len(own) > 2 && r.Positive == ""):
		return needsAllScores.Err(columns[0])
	case isOneScore && r.Positive != "" && r.Positive != columns[0]:
		return otherPositive.Err(r.Positive, columns[0])
	case !isOneScore && needsPositive && (len(columns) > 2 || !slices.Contains(columns, r.Positive)):
		return needsTwoClasses.Err(columns)
	}
	return nil
}

// Apply calibrates a row's scores in place, and returns its class, or None if
// the rule abstains. given is the prediction that came with the row, or None.
// It stands, unless the rule [Rule.Predicts].
func (d *Decider) Apply(scores []float64, given int) int {
	d.Calibrate(scores)
	class := given
	if d.predicts || given == None && d.scale != Confidence {
		class = d.choose(scores)
	}
	if d.Confidence(scores, class) < d.minConfidence {
		return None
	}
	return class
}

// ApplyLabels calibrates a multi-label row's scores in place, and appends the
// places of its labels to dst.
func (d *Decider) ApplyLabels(dst []int, scores []float64) []int {
	d.Calibrate(scores)
	for i, score := range scores {
		if score >= d.cuts[i] {
			dst = append(dst, i)
		}
	}
	return dst
}

func (d *Decider) areProbabilities() bool {
	return d.scale != Margins || d.temperature != 0 || d.platt != nil
}

func (d *Decider) choose(scores []float64) (best int) {
	switch {
	case d.positive != None && scores[d.positive] >= d.cuts[d.positive]:
		return d.positive
	case d.positive != None:
		return 1 - d.positive
	case d.offsets == nil:
		return Argmax(scores)
	}
	highest, multiplies := math.Inf(-1), d.areProbabilities()
	for i, score := range scores {
		moved := score + d.offsets[i]
		if multiplies {
			moved = score * d.offsets[i]
		}
		if moved > highest {
			best, highest = i, moved
		}
	}
	return best
}

// Argmax is the place of the highest score, and of equals the first.
func Argmax(scores []float64) (best int) {
	for i, score := range scores {
		if score > scores[best] {
			best = i
		}
	}
	return best
}

// Confidence is what a row's calibrated scores give to a class. For a class
// beyond the columns, which has no score, it is −Inf.
func (d *Decider) Confidence(scores []float64, class int) float64 {
	switch {
	case d.scale == Confidence:
		return scores[0]
	case class >= 0 && class < d.width:
		return scores[class]
	case d.width > 1 || class != 1:
		return math.Inf(-1)
	case d.areProbabilities():
		return complement(scores[0])
	}
	return 0 - scores[0] // which is never −0
}

// complement is 1 − p, in decimal if p is a short decimal: in binary, 1 − 0.07 falls below 0.93.
func complement(p float64) float64 {
	const whole = 1e15
	if parts := math.Round(p * whole); parts/whole == p {
		return (whole - parts) / whole
	}
	return 1 - p
}

// Calibrate replaces a row's scores by calibrated probabilities, if the rule has a calibration.
func (d *Decider) Calibrate(scores []float64) {
	if d.temperature != 0 {
		for i, score := range scores {
			scores[i] = search.Logarithm(score, d.scale != Margins) / d.temperature
		}
		softmax(scores)
	}
	for i, s := range d.platt {
		if s != nil {
			scores[i] = s.at(search.Logit(scores[i], d.scale != Margins))
		}
	}
	if d.platt != nil && d.positive != None && d.width == 2 {
		scores[1-d.positive] = complement(scores[d.positive])
	}
}

func (s Sigmoid) at(logit float64) float64 {
	return search.Sigmoid(float64(s.Slope*logit) + s.Intercept)
}

func softmax(logits []float64) {
	highest, sum := slices.Max(logits), 0.0
	for i, logit := range logits {
		logits[i] = math.Exp(logit - highest)
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
}
