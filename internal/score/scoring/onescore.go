package scoring

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/rule"
)

// A meaning is what one score a row speaks for.
type meaning int

const (
	forPositive      meaning = iota
	againstPositive          // it is turned round
	confidenceOfTwo          // it is the probability of the prediction, and the other class has the rest
	confidenceOfMany         // the same, and so it ranks no class
)

// A behaviour is how one score goes with the predictions of a class.
type behaviour struct {
	all, pos, neg predictions.Testimony // of all rows, of those predicted as the class, and of the others
}

func (d *decision) behaviourOf(class string) behaviour {
	isUnknownAClass := slices.Contains(d.classes(), d.unknown)
	isPredicted := func(pred string) bool { return pred != "" && (pred != d.unknown || isUnknownAClass) }
	return behaviour{
		all: d.witness.Pooled(isPredicted),
		pos: d.witness.Pooled(func(pred string) bool { return pred == class }),
		neg: d.witness.Pooled(func(pred string) bool { return isPredicted(pred) && pred != class }),
	}
}

func (b behaviour) areProbabilities() bool { return metrics.AreProbabilities(b.all.Low, b.all.High) }

// favours is the share of some rows whose score is above the usual threshold.
func (b behaviour) favours(t predictions.Testimony) float64 {
	if b.areProbabilities() {
		return float64(t.AboveHalf) / float64(t.Rows)
	}
	return float64(t.AboveZero) / float64(t.Rows)
}

// isAbove reports whether some threshold, tuned or not, parts the rows of high from
// those of low, or the usual one nearly does.
func (b behaviour) isAbove(high, low predictions.Testimony) bool {
	const most = 0.9
	if high.Rows == 0 || low.Rows == 0 {
		return false
	}
	return low.High <= high.Low && low.Low < high.High || b.favours(high) >= most && b.favours(low) <= 1-most
}

func (b behaviour) rises() bool { return b.isAbove(b.pos, b.neg) }
func (b behaviour) falls() bool { return b.isAbove(b.neg, b.pos) }

// isAlwaysHighest reports whether each score could be the highest probability of so many classes.
func (b behaviour) isAlwaysHighest(classes int) bool {
	const rounding = 0.005
	return b.areProbabilities() && b.all.Low >= 1/float64(max(classes, 2))-rounding && b.all.High > 1/float64(max(classes, 2))
}

// isHighOnOtherScale reports whether each score could be the higher of two probabilities, in percent or as a logarithm.
func isHighOnOtherScale(low, high float64) bool {
	const least = 0.495
	return low < high && (low >= 100*least && high <= 100 || low >= math.Log(least) && high <= 0)
}

// readScore decides what one score a row means, by how it goes with the predictions.
func (d *decision) readScore(classes []string, basis claim) (claim, error) {
	isStated := d.shape.Confidence || d.settings.Rule != nil && d.settings.Rule.Scale == rule.Confidence
	b := d.behaviourOf(d.positive)
	switch {
	case isStated:
		return basis, d.takeConfidence(classes, b)
	case b.all.Rows == 0 || b.all.Rows < d.Rows() && d.witness.ByPred[""] != nil:
		d.doubtUnwitnessed()
		return basis, nil
	case basis == noClaim && len(classes) > 2:
		isNamedSo := d.basis.Hinted && b.areProbabilities()
		if !b.isAlwaysHighest(len(classes)) && !isNamedSo {
			return basis, nil
		}
		d.choose(takenAsConfidenceOfMany.With())
		return basis, d.takeConfidence(classes, b)
	case basis == noClaim:
		return d.findPositive(classes)
	}
	return basis, d.testPositive(classes, basis, b)
}

// findPositive lets the predictions show which of two classes the score speaks for.
func (d *decision) findPositive(classes []string) (claim, error) {
	if len(classes) < 2 {
		return noClaim, nil
	}
	b := d.behaviourOf(classes[1])
	isParted := b.rises() || b.falls()
	switch {
	case b.isAlwaysHighest(2) && (!isParted || d.basis.Hinted):
		d.tellOfConfidence()
		return noClaim, d.takeConfidence(classes, b)
	case !isParted && isHighOnOtherScale(b.all.Low, b.all.High):
		return noClaim, likeScaledConfidence.Err(b.all.Low, b.all.High)
	case !isParted, !b.isTelling() && (b.isAlwaysHighest(2) || isHighOnOtherScale(b.all.Low, b.all.High)):
		return noClaim, nil
	case b.rises():
		d.positive = classes[1]
	default:
		d.positive = classes[0]
	}
	return byPredictions, nil
}

// isTelling reports whether there are too many rows for chance to have parted them.
func (b behaviour) isTelling() bool { return min(b.pos.Rows, b.neg.Rows) >= 10 }

// testPositive tests the claim that the score speaks for the positive class.
func (d *decision) testPositive(classes []string, basis claim, b behaviour) error {
	const most, enoughRows = 0.9, 20
	name := d.settings.name(d.positive)
	isInsisted := basis == byColumn || basis == byOption && (d.basis.ScoreChosen || len(classes) > 2)
	isHigh, isProven := b.isAlwaysHighest(len(classes)) && b.neg.Rows > 0, (b.rises() || b.falls()) && b.isTelling()
	isScaled := isHighOnOtherScale(b.all.Low, b.all.High) && b.neg.Rows > 0
	isUnparted := b.pos.Rows > 0 && b.neg.Rows > 0 && !b.rises() && !b.falls()
	isMisnamed := d.basis.Hinted && isUnparted
	switch {
	case isHigh && !isProven && !isInsisted && (!b.rises() || d.basis.Hinted):
		d.tellOfConfidence()
		return d.takeConfidence(classes, b)
	case isHigh && !isProven && (len(classes) == 2 || !b.rises()):
		d.doubt(mayBeConfidence.With(name))
	case !isInsisted && (isScaled && (isUnparted || b.falls() && !isProven) || isMisnamed && !b.areProbabilities()):
		return likeScaledConfidence.Err(b.all.Low, b.all.High)
	case isScaled && !isProven:
		d.doubt(mayBeConfidence.With(name))
	case b.falls() && basis == byCustom:
		d.meaning = againstPositive
		d.doubt(scoreTurned.With(name))
	case b.falls():
		d.doubt(scoreAgainst.With(name))
	case b.pos.Rows == 0 && d.basis.Hinted && b.favours(b.neg) > 0.5:
		d.doubt(scoreApart.With(name))
	case b.rises() || b.pos.Rows == 0 || b.neg.Rows == 0:
	case b.areProbabilities() && min(b.favours(b.pos), b.favours(b.neg)) >= most && !isInsisted:
		return likeConfidence.Err(name)
	case isMisnamed && !isInsisted:
		return namedLikeConfidence.Err(name)
	case isMisnamed, b.all.Rows >= enoughRows && b.favours(b.pos)-b.favours(b.neg) < 0.5:
		d.doubt(scoreApart.With(name))
	}
	return nil
}

func (d *decision) tellOfConfidence() {
	if d.basis.Hinted {
		d.choose(hintedConfidence.With())
	} else {
		d.doubt(takenAsConfidence.With())
	}
}

// doubtUnwitnessed warns of scores that look like a confidence, where no predictions can show it.
func (d *decision) doubtUnwitnessed() {
	const enoughRows = 20
	if len(d.truths) != 2 || d.positive == "" || d.Rows() < enoughRows && !d.basis.Hinted && !d.shape.Pred {
		return
	}
	low, high := d.all.scores.Range()
	if low >= 0.5 && high <= 1 && low < high || isHighOnOtherScale(low, high) {
		d.doubt(mayBeConfidence.With(d.settings.name(d.positive)))
	}
}

// takeConfidence reads the score as the probability of each row's prediction.
func (d *decision) takeConfidence(classes []string, b behaviour) error {
	if b.all.Rows > 0 && !b.areProbabilities() {
		return confidenceOutOfRange.Err(b.all.Low, b.all.High)
	}
	if negative, positive, isCustomary := label.Customary(classes); isCustomary {
		classes = union([]string{negative, positive})
	}
	isForConfidence := d.settings.Rule != nil && d.settings.Rule.Scale == rule.Confidence
	showsMoreClasses := !d.basis.ConfidenceChosen && b.all.Low < 0.495
	isAnswered := b.all.Rows == d.Rows() && len(without(d.truths, classes...)) == 0
	d.meaning = confidenceOfMany
	if len(classes) == 2 && isAnswered && !isForConfidence && !showsMoreClasses {
		d.meaning, d.pair = confidenceOfTwo, classes
	}
	return nil
}
