package scoring

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/rule"
)

// hasRule reports whether each row must be judged by itself. A threshold alone can be applied to sorted scores.
func (s Settings) hasRule() bool { return s.Rule != nil || s.MinConfidence != nil }

// rule is the one value that says how scores become predictions under the
// settings. The arguments stand in for what a rule's file leaves open.
func (s Settings) rule(positive string, scale rule.Scale, multilabel bool) *rule.Rule {
	r := rule.Rule{Multilabel: multilabel, Scale: scale}
	if s.Rule != nil {
		r = *s.Rule
	}
	r.Threshold, r.MinConfidence = cmp.Or(s.Threshold, r.Threshold), cmp.Or(s.MinConfidence, r.MinConfidence)
	if r.Threshold != nil && !multilabel {
		r.Positive = cmp.Or(r.Positive, positive)
	}
	return &r
}

// isRuledInReading reports whether the rule was applied as the rows came. One
// score a row waits until all have shown what it speaks for.
func (s *State) isRuledInReading() bool {
	return s.Settings.hasRule() && (s.shape.Width > 1 || s.shape.MultiLabel)
}

// A ruling applies a rule to rows whose labels are ids.
type ruling struct {
	*rule.Rule
	decider *rule.Decider
	labels  *predictions.Labels
	classes []string // by place
	matcher label.Matcher

	ids    []int // of classes
	places []int // by id
}

// newRuling binds a rule to the classes of the scores. others is the class that one column speaks against.
func newRuling(r *rule.Rule, labels *predictions.Labels, columns []string, others ...string) (*ruling, error) {
	decider, err := r.Bind(inSpellingOf(r, columns))
	if err != nil {
		return nil, err
	}
	classes := slices.Concat(columns, others)
	return &ruling{
		Rule: r, decider: decider, labels: labels, classes: classes,
		matcher: label.NewMatcher(classes), ids: mapped(classes, labels.ID),
	}, nil
}

// inSpellingOf writes true and false as the rule does.
func inSpellingOf(r *rule.Rule, columns []string) []string {
	twins := mapped(columns, label.BooleanTwin)
	if len(r.Classes) > 0 && len(without(columns, r.Classes...)) > 0 && len(without(twins, r.Classes...)) == 0 {
		return twins
	}
	return columns
}

// placeOf is the place of a prediction's class, or one beyond the last.
func (r *ruling) placeOf(id int) int {
	if id < len(r.places) {
		return r.places[id]
	}
	placeOf := make(map[string]int, len(r.classes))
	for place, class := range r.classes {
		placeOf[class] = place
	}
	for _, written := range r.labels.Names()[len(r.places):] {
		class, found := r.matcher.Match(written)
		if !found {
			class, found = r.matcher.Match(strings.TrimPrefix(written, "LABEL_"))
		}
		place := len(r.classes)
		if found {
			place = placeOf[class]
		}
		r.places = append(r.places, place)
	}
	return r.places[id]
}

// apply calibrates the rows' scores, and gives each row its prediction.
func (r *ruling) apply(rows *predictions.Rows) {
	if r.Multilabel {
		r.applyToSets(rows)
		return
	}
	isGiven, noAnswer := len(rows.Pred) > 0, r.labels.ID(predictions.NoAnswer)
	if !isGiven {
		rows.Pred = slices.Grow(rows.Pred, rows.Len())[:rows.Len()]
	}
	for row := range rows.Len() {
		given := rule.None
		if isGiven {
			given = r.placeOf(rows.Pred[row])
		}
		switch place := r.decider.Apply(rows.ScoresOf(row), given); {
		case place == rule.None:
			rows.Pred[row] = noAnswer
		case place < len(r.ids) && (place != given || r.Predicts()):
			rows.Pred[row] = r.ids[place]
		}
	}
}

func (r *ruling) applyToSets(rows *predictions.Rows) {
	sets := make([][]int, rows.Len())
	for row := range sets {
		sets[row] = r.decider.ApplyLabels(nil, rows.ScoresOf(row))
		for i, place := range sets[row] {
			sets[row][i] = r.ids[place]
		}
	}
	if r.Predicts() || len(rows.PredSets) == 0 {
		rows.PredSets = sets
	}
}

// rawScores is what is kept of the scores as they were before any rule.
type rawScores struct {
	Fingerprint rule.Fingerprint `json:"fingerprint"`
	Low         float64          `json:"low"`
	High        float64          `json:"high"`
}

func (r *rawScores) add(rows *predictions.Rows) {
	if len(rows.Scores) == 0 {
		return
	}
	block := rawScores{Low: slices.Min(rows.Scores), High: slices.Max(rows.Scores)}
	for scores := range slices.Chunk(rows.Scores, rows.Width) {
		block.Fingerprint.Add(scores)
	}
	r.merge(block)
}

func (r *rawScores) merge(other rawScores) {
	if r.Fingerprint.Rows == 0 {
		r.Low, r.High = other.Low, other.High
	}
	r.Low, r.High = min(r.Low, other.Low), max(r.High, other.High)
	r.Fingerprint.Merge(other.Fingerprint)
}

// checkRuleFits refuses a rule for another kind of rows.
func (s *State) checkRuleFits() error {
	r := s.Settings.Rule
	switch {
	case !s.Settings.hasRule():
		return nil
	case s.shape.Width == 0:
		return ruleNeedsScores.Err(s.Settings.ruleOption())
	case s.shape.MultiLabel && s.Settings.MinConfidence != nil:
		return setsCannotAbstain.Err()
	case r != nil && r.Multilabel && !s.shape.MultiLabel:
		return ruleForSets.Err()
	case r != nil && !r.Multilabel && s.shape.MultiLabel:
		return ruleForClasses.Err()
	case r != nil && r.Scale == rule.Confidence && (s.shape.Width > 1 || !s.shape.Pred):
		return ruleForConfidence.Err()
	case s.Settings.Answers && s.shape.Width > 1:
		return answersWithRule.Err(s.Settings.ruleOption())
	}
	return nil
}

func (s Settings) ruleOption() string {
	if s.Rule != nil {
		return "rule"
	}
	return "min-confidence"
}

// checkRule tests the rule against all the scores that it was given.
func (d *decision) checkRule() error {
	if !d.Settings.hasRule() {
		return nil
	}
	if err := d.checkRuleFits(); err != nil {
		return err
	}
	if d.isRuledInReading() && !sameNumber(d.settings.Threshold, d.Settings.Threshold) {
		return thresholdIsFixed.Err()
	}
	r, areProbabilities := d.settings.rule("", rule.Probabilities, d.shape.MultiLabel), metrics.AreProbabilities(d.raw.Low, d.raw.High)
	isForMargins := r.Scale == rule.Margins
	switch {
	case !areProbabilities && (!isForMargins || d.settings.MinConfidence != nil && !r.Calibrates()):
		return ruleNeedsProbabilities.Err(d.settings.ruleOption(), d.raw.Low, d.raw.High)
	case areProbabilities && isForMargins:
		d.doubt(ruleForMargins.With())
	}
	if r.FittedOn == d.raw.Fingerprint {
		d.doubt(rule.ScoredOnFittedRows.With())
	}
	return nil
}

// readingRule returns what gives rows with several scores their predictions as they come, or nil.
func (s *State) readingRule(labels *predictions.Labels) (*ruling, error) {
	if err := s.checkRuleFits(); err != nil {
		return nil, err
	}
	columns := s.shape.ScoreClasses
	if !s.isRuledInReading() {
		if s.shape.Pred || s.shape.Width < 2 || s.shape.MultiLabel {
			return nil, nil
		}
		return newRuling(new(rule.Rule), labels, columns)
	}
	_, positive, _ := label.Customary(columns)
	if s.Settings.Positive != "" {
		positive, _ = label.Match(s.Settings.id(s.Settings.Positive), columns)
	}
	r := s.Settings.rule(positive, rule.Probabilities, s.shape.MultiLabel)
	if r.Threshold != nil && r.Positive == "" && !r.Multilabel {
		return nil, whichPositive.Err(s.Settings.names(columns))
	}
	return newRuling(r, labels, columns)
}
