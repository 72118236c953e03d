package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/stats"
)

// A Model is one side of a comparison: its report, and its output for each row.
type Model struct {
	Name   string  `json:"name"`
	Report *Report `json:"report"`

	// Pred may be nil. For multi-label rows, it and the truth hold one string for each distinct set.
	Pred []string `json:"-"`
	// Scores may be nil. A row has one for each of Classes.
	Scores  [][]float64 `json:"-"`
	Classes []string    `json:"-"`
}

// A Comparison is paired tests between models on the same rows.
type Comparison struct {
	Rows     int             `json:"rows"`
	Level    Value           `json:"level"`
	Models   []Model         `json:"models"`
	Pairs    []Pair          `json:"pairs"`
	Warnings []string        `json:"warnings"`
	Notices  []notice.Notice `json:"notices"`
}

// Tell records notices, and words those that are warnings.
func (c *Comparison) Tell(notices ...notice.Notice) { record(&c.Notices, &c.Warnings, notices) }

// A Pair compares two models. A p-value is undefined where its test cannot be made.
type Pair struct {
	A string `json:"a"`
	B string `json:"b"`

	Accuracy Difference `json:"accuracy,omitzero"`
	MacroF1  Difference `json:"macro_f1,omitzero"`
	AUC      Difference `json:"auc,omitzero"`

	OnlyA       int64 `json:"only_a_right"`
	OnlyB       int64 `json:"only_b_right"`
	McNemarP    Value `json:"mcnemar_p"`
	McNemarHolm Value `json:"mcnemar_p_holm"` // adjusted for the number of pairs
	DeLongZ     Value `json:"delong_z"`       // positive if A has the larger AUC
	DeLongP     Value `json:"delong_p"`
	DeLongHolm  Value `json:"delong_p_holm"`

	// ROC and PR say whose curve encloses the other's: "a", "b", "neither" or "same".
	ROC   string  `json:"roc_encloses,omitzero"`
	PR    string  `json:"pr_encloses,omitzero"`
	Moved []Moved `json:"moved"` // the classes whose F1 differs most

	// Better names the model that the adjusted tests favour, if one does and none is against it.
	Better  string `json:"better,omitzero"`
	Verdict string `json:"verdict"`
}

// A Difference is B's value minus A's, with its interval.
type Difference struct {
	A          Value `json:"a"`
	B          Value `json:"b"`
	Difference Value `json:"difference"`
	Interval
}

// Moved is a class's F1 under two models.
type Moved struct {
	Label      string `json:"label"`
	A          Value  `json:"a"`
	B          Value  `json:"b"`
	Difference Value  `json:"difference"`
}

func differenceOf(a, b float64, interval stats.Interval, method string) Difference {
	return Difference{ValueOf(a), ValueOf(b), ValueOf(b - a), intervalOf(interval, method)}
}

// Compare tests each pair of models. Of the options it uses Level, which is
// DefaultLevel if zero, Seed, Labels and ZeroDivision.
func Compare(ctx context.Context, truth []string, models []Model, options Options) (*Comparison, error) {
	options.Level = cmp.Or(options.Level, DefaultLevel)
	if err := checkLevel(options.Level); err != nil {
		return nil, err
	}
	if len(models) < 2 || slices.ContainsFunc(models, func(m Model) bool { return m.Report == nil }) {
		return nil, errors.New("a comparison needs two models or more, each with its report")
	}
	c := &Comparison{Rows: len(truth), Level: ValueOf(options.Level), Models: models, Warnings: []string{}, Notices: []notice.Notice{}}
	undefined := ValueOf(math.NaN())
	for i, a := range models {
		for _, warning := range a.Report.Warnings {
			c.Warnings = append(c.Warnings, a.Name+": "+warning)
		}
		for _, b := range models[i+1:] {
			p := pairing{Pair: Pair{A: a.Name, B: b.Name, McNemarP: undefined, DeLongP: undefined, DeLongZ: undefined}, truth: truth, a: a, b: b, options: options}
			if err := errors.Join(p.comparePredictions(ctx), p.compareScores()); err != nil {
				return nil, fmt.Errorf("%s and %s: %w", a.Name, b.Name, err)
			}
			if p.Accuracy.A.IsZero() && p.AUC.A.IsZero() && p.warning == "" {
				return nil, fmt.Errorf("%s and %s have nothing to compare: both need predictions, or scores for the same class", a.Name, b.Name)
			}
			if p.findMoved(); p.warning != "" {
				c.Warnings = append(c.Warnings, a.Name+" and "+b.Name+": "+p.warning)
			}
			c.Pairs = append(c.Pairs, p.Pair)
		}
	}
	c.adjust(func(p *Pair) (raw Value, adjusted *Value) { return p.McNemarP, &p.McNemarHolm })
	c.adjust(func(p *Pair) (raw Value, adjusted *Value) { return p.DeLongP, &p.DeLongHolm })
	for i := range c.Pairs {
		c.Pairs[i].judge(1 - options.Level)
	}
	return c, nil
}

func (c *Comparison) adjust(test func(*Pair) (raw Value, adjusted *Value)) {
	values := make([]float64, len(c.Pairs))
	for i := range c.Pairs {
		raw, _ := test(&c.Pairs[i])
		values[i] = raw.Float()
	}
	values, _ = stats.Holm(values) // they are p-values
	for i, value := range values {
		_, adjusted := test(&c.Pairs[i])
		*adjusted = ValueOf(value)
	}
}

// A pairing fills in a Pair.
type pairing struct {
	Pair
	truth   []string
	a, b    Model
	options Options
	warning string
}

func (p *pairing) comparePredictions(ctx context.Context) error {
	if p.a.Pred == nil || p.b.Pred == nil {
		return nil
	}
	paired := stats.Paired[string]{ZeroDivision: p.options.ZeroDivision}
	if err := paired.Add(p.truth, p.a.Pred, p.b.Pred); err != nil {
		return err
	}
	p.OnlyA, p.OnlyB = paired.Discordant()
	value, err := stats.McNemar(p.OnlyA, p.OnlyB)
	if err != nil {
		return err
	}
	p.McNemarP = ValueOf(value)

	a, b := paired.Counts()
	labels := p.options.Labels
	if len(labels) == 0 { // a class that only one model predicts counts for both
		labels = append(a.Labels(), without(b.Labels(), a.Labels())...)
	}
	measure := func(c *metrics.Counts[string]) []float64 {
		return []float64{c.Accuracy(), c.Classes(labels...).F1(metrics.Macro)}
	}
	estimates, err := stats.BootstrapDifference(ctx, &paired, stats.Resampling{Level: p.options.Level, Seed: p.options.Seed}, measure)
	if err != nil {
		return err
	}
	p.Accuracy = differenceOf(a.Accuracy(), b.Accuracy(), estimates[0].Interval, "bootstrap")
	p.MacroF1 = differenceOf(measure(a)[1], measure(b)[1], estimates[1].Interval, "bootstrap")
	if p.a.Report.Multilabel {
		p.MacroF1 = differenceOf(p.a.Report.Macro.F1.Float(), p.b.Report.Macro.F1.Float(), undefinedInterval, "none")
	}
	return nil
}

func (p *pairing) compareScores() error {
	if p.a.Scores == nil || p.b.Scores == nil {
		return nil
	}
	classes := without(p.a.Classes, without(p.a.Classes, p.b.Classes))
	if positive := p.a.Report.Positive; len(classes) == 2 && slices.Contains(classes, positive) {
		classes = []string{positive}
	}
	a, errA := p.a.columns(classes)
	b, errB := p.b.columns(classes)
	var test stats.AUCTest
	err := errors.Join(errA, errB)
	switch {
	case err != nil:
	case len(classes) == 0:
		return fmt.Errorf("their scores speak for different classes (%s and %s)", strings.Join(p.a.Classes, ", "), strings.Join(p.b.Classes, ", "))
	case len(classes) == 1:
		test, err = p.compareColumns(slices.Concat(a...), slices.Concat(b...), classes[0])
	default:
		test, err = stats.MacroDeLongTest(p.truth, a, b, classes, p.options.Level)
	}
	if _, undefined := errors.AsType[*metrics.UndefinedError](err); undefined || errors.Is(err, stats.ErrTooFewRows) {
		p.warning = "their AUCs cannot be compared: " + err.Error()
		return nil
	}
	p.AUC, p.DeLongZ, p.DeLongP = differenceOf(test.A, test.B, test.Difference, "delong"), ValueOf(test.Z), ValueOf(test.P)
	return err
}

// columns returns each row's scores for some of the model's classes.
func (m Model) columns(classes []string) ([][]float64, error) {
	if slices.ContainsFunc(m.Scores, func(row []float64) bool { return len(row) != len(m.Classes) }) {
		return nil, fmt.Errorf("each row of %s needs %d scores", m.Name, len(m.Classes))
	}
	if slices.Equal(classes, m.Classes) {
		return m.Scores, nil
	}
	rows := make([][]float64, len(m.Scores))
	for _, class := range classes {
		at := slices.Index(m.Classes, class)
		for i, row := range m.Scores {
			rows[i] = append(rows[i], row[at])
		}
	}
	return rows, nil
}

func (p *pairing) compareColumns(a, b []float64, positive string) (stats.AUCTest, error) {
	test, err := stats.DeLongTest(p.truth, a, b, positive, p.options.Level)
	if err != nil {
		return test, err
	}
	rankedA, errA := metrics.Rank(p.truth, a, positive)
	rankedB, errB := metrics.Rank(p.truth, b, positive)
	if err := errors.Join(errA, errB); err != nil {
		return test, err
	}
	words := map[metrics.Enclosure]string{metrics.Encloses: "a", metrics.Enclosed: "b", metrics.Crosses: "neither", metrics.Coincides: "same"}
	p.ROC, p.PR = words[rankedA.CompareROC(rankedB)], words[rankedA.ComparePR(rankedB)]
	return test, nil
}

func (p *pairing) findMoved() {
	const shown = 5
	after := map[string]Value{}
	for _, c := range p.b.Report.Classes {
		after[c.Label] = c.F1
	}
	p.Moved = []Moved{}
	for _, c := range p.a.Report.Classes {
		if difference := after[c.Label].Float() - c.F1.Float(); difference != 0 && !math.IsNaN(difference) {
			p.Moved = append(p.Moved, Moved{c.Label, c.F1, after[c.Label], ValueOf(difference)})
		}
	}
	slices.SortStableFunc(p.Moved, func(x, y Moved) int {
		return cmp.Compare(math.Abs(y.Difference.Float()), math.Abs(x.Difference.Float()))
	})
	p.Moved = p.Moved[:min(len(p.Moved), shown)]
}

func (p *Pair) judge(alpha float64) {
	won := map[string][]string{}
	for _, test := range []struct {
		metric        string
		p, difference Value
	}{{"accuracy", p.McNemarHolm, p.Accuracy.Difference}, {"AUC", p.DeLongHolm, p.AUC.Difference}} {
		switch {
		case !test.p.isDefined():
		case test.p.Float() >= alpha:
			won[""] = append(won[""], test.metric)
		case test.difference.Float() > 0:
			won["b"] = append(won["b"], test.metric)
		default:
			won["a"] = append(won["a"], test.metric)
		}
	}
	a, b, open := strings.Join(won["a"], " and "), strings.Join(won["b"], " and "), strings.Join(won[""], " and ")
	switch {
	case a != "" && b != "":
		p.Verdict = fmt.Sprintf("%s is better in %s, and %s in %s", p.A, a, p.B, b)
	case a != "":
		p.Better, p.Verdict = p.A, fmt.Sprintf("%s is better than %s in %s", p.A, p.B, a)
	case b != "":
		p.Better, p.Verdict = p.B, fmt.Sprintf("%s is better than %s in %s", p.B, p.A, b)
	default:
		p.Verdict = fmt.Sprintf("no evidence that %s is better than %s, or worse", p.B, p.A)
	}
	if p.Better != "" && open != "" {
		p.Verdict += "; no evidence of a difference in " + open
	}
}
