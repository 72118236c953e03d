package scoring

import (
	"slices"

	"github.com/assay/assay/report"
	"github.com/assay/assay/rule"
)

// A Dial is what --threshold acts on: the scores of one class of two.
type Dial struct {
	Ranked
	Other string // the name of the other class, or of all the others
	// NeedsPositive says that --threshold does not find the class without --positive.
	NeedsPositive bool
	// Binned says that rows may have scores between those of the ranking.
	Binned bool
	// Fixed says that the threshold alone does not give the counts, since a rule applies or rows go unanswered.
	Fixed bool

	class string // as the rows spell it
}

// Dial returns nil if no threshold tells one class from the rest.
func (e *Evaluation) Dial() (*Dial, error) {
	d := e.decision
	class, other := d.positive, d.negative
	switch columns := d.shape.ScoreClasses; {
	case e.Evidence.Scores != nil:
	case e.Evidence.ClassScores == nil || len(columns) != 2:
		return nil, nil
	case class == "" && len(union(d.truths, d.preds, columns)) == 2:
		class, other = columns[1], columns[0]
	case !slices.Contains(columns, class):
		return nil, nil
	}
	r, err := e.Evidence.Ranking(class)
	if err != nil || !r.Defined() {
		return nil, err
	}
	return &Dial{
		Ranked: Ranked{d.settings.name(class), r}, Other: d.settings.name(other),
		NeedsPositive: d.positive == "" || d.settings.Positive != "", Binned: d.Settings.Bins > 0,
		class: class, Fixed: d.settings.hasRule() || e.Options.MayAbstain || d.unknown != "",
	}, nil
}

// ExamplesOn is Examples, with the score that the dial acts on in place of a row's highest.
func (e *Evaluation) ExamplesOn(dial *Dial) []report.Example {
	shape := e.decision.shape
	if dial == nil || shape.Width != 2 {
		return e.Examples()
	}
	column := slices.Index(shape.ScoreClasses, dial.class)
	return e.examples(func(scores []float64) float64 { return scores[column] })
}

// Rest is the name that was made up for all classes but the positive one, such as "not spam". It is empty if none was.
func (e *Evaluation) Rest() string {
	d := e.decision
	if d.negative != "not "+d.settings.name(d.positive) || slices.Contains(union(d.truths, d.preds), d.negative) {
		return ""
	}
	return d.negative
}

// Rule is the rule that was applied, with any threshold and least confidence that came beside it, or nil.
func (e *Evaluation) Rule() *rule.Rule {
	d := e.decision
	if !d.settings.hasRule() {
		return nil
	}
	return d.settings.rule(d.positive, "", d.shape.MultiLabel)
}
