package scoring

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// A decision is what all the rows together say about how to score each. Its
// State starts as a copy of the one that was read, and ends as the one that is scored.
type decision struct {
	*State
	read     *State   // as it was accumulated
	settings Settings // the state's, with what the user has changed since
	notify   notice.Sink
	doubts   []notice.Notice

	truths, preds []string
	respelling    predictions.Respelling
	answered      map[string]string // the class of each answer, or NoAnswer
	answers       []report.Answer
	unknown       string

	meaning      meaning  // of one score a row
	pair         []string // the classes of confidenceOfTwo
	ignoreScores bool     // they rank no class
	positive     string
	negative     string  // the other class, or all the others
	threshold    float64 // NaN unless predictions are made with one from the sorted scores

	predictionRule []notice.Notice // a note for the first report; curves need none
}

func (d *decision) choose(n notice.Notice) { d.notify.Tell(n) }

func (d *decision) doubt(n notice.Notice) { d.doubts = append(d.doubts, n) }

func (d *decision) isThresholded() bool { return !math.IsNaN(d.threshold) }

func (d *decision) decide() error {
	for _, step := range []func() error{
		d.readLabels, d.checkClasses, d.checkColumns, d.checkRule, d.choosePositive, d.rescore, d.chooseThreshold,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// findLabels lists the true classes and the predicted ones.
func (d *decision) findLabels() {
	var all metrics.Breakdown[string]
	d.truths, d.preds = nil, nil
	switch p := d.all; {
	case p.counts != nil:
		all = p.counts.Classes()
	case p.sets != nil:
		all = p.sets[0].Classes()
	default:
		d.truths = p.scores.Labels()
	}
	for i, o := range all.Outcomes {
		if o.Support() > 0 {
			d.truths = append(d.truths, all.Labels[i])
		}
		if o.TP+o.FP > 0 && all.Labels[i] != predictions.NoAnswer {
			d.preds = append(d.preds, all.Labels[i])
		}
	}
	label.Sort(d.truths)
	label.Sort(d.preds)
}

// classes lists those that occur, have a score or have a name. Of many names it takes enough to show that there are many.
func (d *decision) classes() []string {
	const fewNames = 1000
	classes := slices.Concat(d.truths, d.preds)
	if d.shape.Width > 1 {
		classes = append(classes, d.shape.ScoreClasses...)
	}
	if names := d.settings.Names; names.Len() > fewNames {
		classes = append(classes, label.Places(fewNames)...)
	} else {
		classes = append(classes, names.IDs()...)
	}
	classes = union(classes)
	if len(classes) == 2 && slices.Contains(d.truths, d.unknown) { // a score that speaks for one speaks against the other
		return classes
	}
	return without(classes, d.unknown)
}

// A claim is a reason to take a class for the positive one. The stronger comes later.
type claim int

const (
	noClaim claim = iota
	byCustom
	byPredictions
	byColumn
	byOption
)

// claimPositive finds the positive class by all but the scores themselves.
func (d *decision) claimPositive(classes []string) (claim, error) {
	negative, positive, isCustomary := label.Customary(classes)
	if !isCustomary {
		negative, positive, isCustomary = label.Customary(without(classes, d.unknown))
	}
	column, isNamed := "", false
	if d.all.scores != nil && d.shape.ScoreClasses != nil {
		column, isNamed = d.match(d.shape.ScoreClasses[0], classes)
		usual, _, ok := label.Customary([]string{column})
		if !isNamed && isCustomary && ok && strings.EqualFold(usual, column) {
			column, isNamed = negative, true // as prob_neg does for the labels 0 and 1
		}
	}
	switch r := d.settings.Rule; {
	case d.settings.Positive != "":
		var occurs bool
		d.positive, occurs = d.match(d.settings.Positive, classes)
		if !occurs && len(classes) > 1 {
			return noClaim, positiveNoClass.Err(d.settings.Positive, d.settings.names(classes))
		}
		if isNamed && column != d.positive {
			d.doubt(positiveAgainstColumn.With(d.settings.name(column), d.settings.Positive))
		}
		return byOption, nil
	case d.shape.MultiLabel:
	case isNamed:
		d.positive = column
		return byColumn, nil
	case r != nil && r.Positive != "" && slices.Contains(classes, r.Positive):
		d.positive = r.Positive
		return byOption, nil
	case isCustomary:
		d.positive = positive
		return byCustom, nil
	}
	return noClaim, nil
}

// match finds the class that a user or a column has named.
func (d *decision) match(name string, classes []string) (string, bool) {
	id := d.settings.id(name)
	if d.settings.Names.Has(id) {
		return id, true
	}
	return label.Match(id, classes)
}

func (d *decision) choosePositive() error {
	classes := d.classes()
	basis, err := d.claimPositive(classes)
	if err == nil && d.all.scores != nil {
		basis, err = d.readScore(classes, basis)
	}
	if err != nil {
		return err
	}
	isThresholded := d.settings.Threshold != nil && d.shape.Width > 0 && !d.shape.MultiLabel
	switch name := d.settings.name(d.positive); {
	case basis == byColumn:
		d.choose(positiveByColumn.With(name))
	case basis == byCustom:
		d.choose(positiveByCustom.With(name))
	case basis == byPredictions:
		d.choose(positiveByPredictions.With(name))
	case basis == byOption, d.meaning == confidenceOfMany, d.meaning == confidenceOfTwo && !isThresholded:
	case d.all.scores != nil && d.shape.Pred && len(classes) > 2 && !isThresholded && !d.settings.hasRule():
		d.ignoreScores = true
		d.doubt(scoresUnused.With(max(len(classes), d.settings.Names.Len())))
	case isThresholded && d.shape.Width > 2:
		return thresholdNeedsTwo.Err()
	case d.all.scores != nil || isThresholded:
		return whichPositive.Err(d.settings.names(classes))
	}
	negative, positive, isCustomary := label.Customary(classes)
	switch others := without(classes, d.positive); {
	case len(others) == 1:
		d.negative = others[0]
	case isCustomary && d.positive == positive:
		d.negative = negative
	default:
		d.negative = "not " + d.settings.name(d.positive)
	}
	return nil
}

// scoreRange is the lowest and highest score of a part with one score a row or a label.
func (p *part) scoreRange() (low, high float64, err error) {
	if p.scores != nil {
		low, high = p.scores.Range()
		return low, high, nil
	}
	rankings, err := p.labelScores.Rankings()
	if err == nil {
		low, high = rankings.Range()
	}
	return low, high, err
}

func (d *decision) chooseThreshold() error {
	switch {
	case d.settings.hasRule():
		if d.read.shape.Pred && d.settings.rule(d.positive, "", d.shape.MultiLabel).Predicts() {
			d.predictBy(predictedByRule.With())
		}
		return nil
	case d.settings.Threshold != nil:
		return d.takeThreshold(*d.settings.Threshold)
	case d.shape.Pred:
		return nil
	case d.all.classScores != nil:
		d.predictBy(predictedByHighest.With())
		return nil
	}
	low, high, err := d.all.scoreRange()
	switch {
	case err != nil:
		return err
	case metrics.AreProbabilities(low, high):
		d.threshold = 0.5
		d.predictBy(predictedByHalf.With())
	case low < 0 && high > 0:
		d.threshold = 0
		d.predictBy(predictedBySign.With())
	default:
		d.doubt(noUsualThreshold.With(low, high))
	}
	return nil
}

func (d *decision) predictBy(note notice.Notice) { d.predictionRule = []notice.Notice{note} }

func (d *decision) takeThreshold(threshold float64) error {
	isSaved := sameNumber(d.settings.Threshold, d.Settings.Threshold)
	isBetweenBins := d.Settings.Bins > 0 && !isSaved && !slices.Contains(usualThresholds, threshold)
	switch {
	case d.shape.Width == 0:
		return ruleNeedsScores.Err("threshold")
	case d.meaning == confidenceOfMany:
		return thresholdOnConfidence.Err()
	case d.shape.MultiLabel && !slices.Contains(d.setThresholds(), threshold), isBetweenBins:
		return thresholdIsFixed.Err()
	case d.all.classScores != nil && !slices.Contains(d.shape.ScoreClasses, d.positive):
		return thresholdNeedsColumn.Err(d.settings.name(d.positive))
	case d.all.classScores != nil && d.shape.Width > 2:
		return thresholdNeedsTwo.Err()
	case d.shape.Pred:
		d.predictBy(predictedByThreshold.With(threshold))
	}
	d.threshold = threshold
	return nil
}

// tell records a notice as a doubt or as a choice, by its level.
func (d *decision) tell(n notice.Notice) {
	if n.Level == notice.Warning {
		d.doubt(n)
	} else {
		d.choose(n)
	}
}
