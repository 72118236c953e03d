package scoring

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
)

// A decision is what all the rows together say about how to score each.
type decision struct {
	*State
	settings Settings // the state's, with what the user has changed since
	note     func(format string, args ...any)
	warnings []string

	truths, preds []string
	swapBooleans  bool // the predictions write 1 where the truth writes true, or the reverse
	ignoreScores  bool
	positive      string
	negative      string  // the other class, or all the others
	threshold     float64 // NaN unless predictions are made with one

	predictionRule string // a note for the first report; curves need none
}

func (d *decision) warnf(format string, args ...any) {
	d.warnings = append(d.warnings, fmt.Sprintf(format, args...))
}

func (d *decision) isThresholded() bool { return !math.IsNaN(d.threshold) }

func (d *decision) decide() error {
	d.threshold = math.NaN()
	d.findLabels()
	for _, step := range []func() error{d.checkLabels, d.choosePositive, d.chooseThreshold} {
		if err := step(); err != nil {
			return err
		}
	}
	d.warnOfOddLabels()
	d.warnOfOddScores()
	return nil
}

func (d *decision) findLabels() {
	var all metrics.Breakdown[string]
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
		if o.TP+o.FP > 0 {
			d.preds = append(d.preds, all.Labels[i])
		}
	}
	label.Sort(d.truths)
	label.Sort(d.preds)
}

func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	label.Sort(all)
	return slices.Compact(all)
}

func (d *decision) checkLabels() error {
	if len(d.truths) == 0 && !d.shape.MultiLabel {
		return metrics.ErrEmpty
	}
	isTwin := func(l string) bool { return label.BooleanTwin(l) != l }
	if both := slices.Concat(d.truths, d.preds); d.all.counts != nil && !slices.ContainsFunc(both, func(l string) bool { return !isTwin(l) }) &&
		predictions.CheckLabels(d.truths, d.preds) != nil {
		d.note("true and false are read as 1 and 0, since one column has each")
		for i, class := range d.preds {
			d.swapBooleans, d.preds[i] = true, label.BooleanTwin(class)
		}
	}
	return predictions.CheckLabels(d.truths, d.preds)
}

func (d *decision) choosePositive() error {
	classes := union(d.truths, d.preds)
	if d.shape.Width > 1 {
		classes = union(classes, d.shape.ScoreClasses)
	}
	if len(d.settings.Names) > 0 {
		classes = union(classes, slices.Collect(maps.Keys(d.settings.Names)))
	}
	negative, positive, isCustomary := label.Customary(classes)
	column, isNamed := "", false
	if d.all.scores != nil && d.shape.ScoreClasses != nil {
		column, isNamed = label.Match(d.settings.ids(d.shape.ScoreClasses[0])[0], classes)
		if usual, _, ok := label.Customary([]string{column}); !isNamed && isCustomary && ok && strings.EqualFold(usual, column) {
			column, isNamed = negative, true // as prob_neg does for the labels 0 and 1
		}
	}
	switch {
	case d.settings.Positive != "":
		var occurs bool
		if d.positive, occurs = label.Match(d.settings.ids(d.settings.Positive)[0], classes); !occurs && len(classes) > 1 {
			return fmt.Errorf("--positive %s is not one of the classes: %s", d.settings.Positive, d.settings.list(classes))
		}
		if isNamed && column != d.positive {
			d.warnf("the score column is named after %s, but is taken to speak for %s, as --positive says", d.settings.name(column), d.settings.Positive)
		}
	case d.shape.MultiLabel:
	case isNamed:
		d.positive = column
		d.note("the positive class is %s, which the score column is named after (--positive chooses)", d.settings.name(column))
	case isCustomary:
		d.positive = positive
		d.note("the positive class is %s, as is usual (--positive chooses)", d.settings.name(positive))
	case d.all.scores != nil && d.shape.Pred && len(classes) > 2 && d.settings.Threshold == nil:
		d.ignoreScores = true
		d.warnf("the scores are not used: one column cannot rank %d classes. If it speaks for one of them, name that with --positive", len(classes))
	case d.all.scores != nil || d.settings.Threshold != nil && d.shape.Width > 0:
		return fmt.Errorf("which class does a high score speak for? Add --positive with one of %s", d.settings.list(classes))
	}
	switch others := slices.DeleteFunc(classes, func(class string) bool { return class == d.positive }); {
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
	if d.settings.Threshold != nil {
		return d.takeThreshold(*d.settings.Threshold)
	}
	if d.shape.Pred {
		return nil
	}
	if d.all.classScores != nil {
		d.predictionRule = "there are no predictions, so each row gets the class with its highest score"
		return nil
	}
	low, high, err := d.all.scoreRange()
	switch {
	case err != nil:
		return err
	case metrics.AreProbabilities(low, high):
		d.threshold = 0.5
		d.predictionRule = "there are no predictions and the scores are probabilities, so 0.5 and above is positive (--threshold chooses)"
	case low < 0 && high > 0:
		d.threshold = 0
		d.predictionRule = "there are no predictions and the scores have both signs, so 0 and above is positive (--threshold chooses)"
	default:
		d.warnf("there are no predictions, and scores from %.6g to %.6g have no usual threshold, so only their ranking is scored. For precision and recall, add --threshold", low, high)
	}
	return nil
}

func (d *decision) takeThreshold(threshold float64) error {
	isSaved := sameThreshold(d.settings.Threshold, d.Settings.Threshold)
	switch {
	case d.shape.Width == 0:
		return errors.New("--threshold needs scores, and there are none. Name them with --score")
	case d.shape.MultiLabel && !slices.Contains(d.setThresholds(), threshold), d.Settings.Bins > 0 && !isSaved && !slices.Contains(usualThresholds, threshold):
		return errors.New("multi-label and binned states cannot take another --threshold. Give it to eval when they are saved")
	case d.all.classScores != nil && !slices.Contains(d.shape.ScoreClasses, d.positive):
		return fmt.Errorf("--threshold needs the scores of %s, which has no column", d.settings.name(d.positive))
	case d.shape.Pred:
		d.predictionRule = fmt.Sprintf("predictions are made from the scores with --threshold %v; those in the file are not used", threshold)
	}
	d.threshold = threshold
	return nil
}

func (d *decision) warnOfOddLabels() {
	if d.shape.MultiLabel {
		return
	}
	all := union(d.truths, d.preds)
	if d.shape.Pred && len(all) == len(d.truths)+len(d.preds) && len(all) > 2 {
		d.warnf("%v", &predictions.Mismatch{Truths: d.truths, Preds: d.preds})
	}
	isClass := make(map[string]bool, len(all))
	for _, class := range all {
		isClass[class] = true
	}
	var lists []string
	for _, class := range all {
		if slices.Contains([]string{"nan", "NaN", "NA", "N/A", "#N/A", "<NA>", "null", "NULL", "None"}, class) {
			d.warnf("%s is scored as a class, but may stand for a missing label", class)
		}
		if at := strings.IndexAny(class, ",;|"); len(lists) < 3 && (at > 0 && isClass[class[:at]] || strings.HasPrefix(class, "[") && strings.HasSuffix(class, "]")) {
			lists = append(lists, fmt.Sprintf("%q", class))
		}
	}
	if len(lists) > 0 {
		d.warnf("labels such as %s are each scored as one class. If they list several, add --multilabel", strings.Join(lists, " and "))
	}
}

func (d *decision) warnOfOddScores() {
	if columns := d.shape.ScoreClasses; d.all.classScores != nil && !d.shape.Pred {
		if all := union(d.truths, columns); len(all) > len(columns) && len(all) > len(d.truths) {
			d.warnf("the score columns (%s) and the true classes (%s) each have one that the other lacks. Is a class spelled in two ways?", d.settings.list(columns), d.settings.list(d.truths))
		}
	}
	if d.all.scores == nil || d.ignoreScores || !d.shape.Pred || len(d.preds) < 2 {
		return
	}
	if low, high := d.all.scores.Range(); low >= 0.5 && high <= 1 {
		d.warnf("every score is 0.5 or more, also where %s is not predicted. If they are the confidence in each row's own prediction, AUC and the losses are wrong: give the probability of %[1]s",
			d.settings.name(d.positive))
	}
}
