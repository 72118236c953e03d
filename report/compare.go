package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/stats"
)

// A comparer fills in a Comparison.
type comparer struct {
	*Comparison
	options Options
	chosen  measure.Metric // if options.Metric is not empty
	sides   []*side
}

// Compare tests each pair of models, or of systems if a model names one. truth
// may be nil if every model has a Sample. Of the options it uses Level, which is
// DefaultLevel if zero, Seed, Labels, ZeroDivision, Unknown and Metric.
func Compare(ctx context.Context, truth []string, models []Model, options Options) (*Comparison, error) {
	options.Level = cmp.Or(options.Level, DefaultLevel)
	if err := checkLevel(options.Level); err != nil {
		return nil, err
	}
	if len(models) < 2 || slices.ContainsFunc(models, func(m Model) bool { return m.Report == nil }) {
		return nil, needsTwoReports.Err()
	}
	c := &comparer{Comparison: &Comparison{Level: ValueOf(options.Level), Models: models, Warnings: []string{}}, options: options}
	c.Notices = []notice.Notice{}
	if err := c.addSides(truth); err != nil {
		return nil, err
	}
	if err := c.chooseMetric(); err != nil {
		return nil, err
	}
	for i, a := range c.sides {
		for _, b := range c.sides[i+1:] {
			p := pairing{comparer: c, a: a, b: b}
			if err := p.fill(ctx); err != nil {
				return nil, aboutPair.Err(a.name, b.name, err)
			}
			c.Pairs = append(c.Pairs, p.pair)
		}
	}
	c.adjust()
	for i := range c.Pairs {
		c.judge(&c.Pairs[i])
	}
	if err := c.addSystems(ctx); err != nil {
		return nil, err
	}
	c.rank()
	return c.Comparison, nil
}

// addSides gathers the runs of each system, and gives any other model a side of its own.
func (c *comparer) addSides(truth []string) error {
	systems := map[string]*side{}
	for _, m := range c.Models {
		r, err := newRun(m, truth, c.options)
		if err != nil {
			return err
		}
		if len(c.sides) == 0 {
			c.Rows = r.Len()
		}
		if r.Len() != c.Rows {
			return otherRowCount.Err(c.Models[0].Name, c.Rows, m.Name, r.Len())
		}
		s := systems[m.System]
		if s == nil || m.System == "" {
			s = &side{name: cmp.Or(m.System, m.Name)}
			systems[m.System], c.sides = s, append(c.sides, s)
		}
		s.runs = append(s.runs, r)
		c.Skipped = max(c.Skipped, m.Report.Skipped)
		for _, n := range m.Report.Notices {
			c.Tell(n.About(m.Name))
		}
	}
	if len(c.sides) < 2 {
		return needsTwoSystems.Err()
	}
	for _, s := range c.sides {
		s.isInSeveralPairs = len(c.sides) > 2
	}
	if first := c.sides[0].runs[0]; first.Groups != nil {
		c.Groups = first.draws(0).Count()
	}
	return nil
}

func (c *comparer) hasSystems() bool {
	return slices.ContainsFunc(c.Models, func(m Model) bool { return m.System != "" })
}

func (c *comparer) chooseMetric() (err error) {
	if c.options.Metric == "" {
		return nil
	}
	if c.chosen, err = measure.Parse(c.options.Metric); err != nil {
		return err
	}
	first := c.sides[0].runs[0]
	if c.chosen, err = c.chosen.Of(first.Classes, first.report.Positive, first.TruthSets != nil); err != nil {
		return err
	}
	c.Metric = c.chosen.Path
	for _, s := range c.sides {
		for _, r := range s.runs {
			if !r.has(c.chosen) {
				return lacksMetric.Err(r.name, c.Metric)
			}
		}
	}
	return nil
}

// adjust corrects each metric's p-values for the number of pairs.
func (c *comparer) adjust() {
	for metric := range c.Pairs[0].differences() {
		values := make([]float64, len(c.Pairs))
		for i := range c.Pairs {
			values[i] = c.Pairs[i].differences()[metric].P.Float()
		}
		values, _ = stats.Holm(values) // they are p-values
		for i, value := range values {
			if d := c.Pairs[i].differences()[metric]; d.Test != "" {
				d.PHolm = ValueOf(value)
			}
		}
	}
	for i := range c.Pairs {
		p := &c.Pairs[i]
		p.McNemarP, p.McNemarHolm = p.Accuracy.pOf(mcNemar)
		p.DeLongP, p.DeLongHolm = p.AUC.pOf(deLong)
	}
}

func (p *Pair) differences() [4]*Difference {
	return [...]*Difference{&p.Metric, &p.Accuracy, &p.MacroF1, &p.AUC}
}

// pOf returns the p-values if they are of this test.
func (d *Difference) pOf(test string) (raw, adjusted Value) {
	if d.Test != test {
		return undefined, undefined
	}
	return d.P, d.PHolm
}

func (c *comparer) addSystems(ctx context.Context) error {
	if !c.hasSystems() {
		return nil
	}
	for _, s := range c.sides {
		system := System{Name: s.name}
		for _, r := range s.runs {
			system.Runs = append(system.Runs, r.name)
		}
		system.Accuracy = s.spread(func(r *Report) Value { return r.Accuracy })
		system.MacroF1 = s.spread(func(r *Report) Value { return r.Macro.F1 })
		system.AUC = s.spread(func(r *Report) Value { return r.AUC })
		system.Spread = cmp.Or(system.Accuracy, system.MacroF1, system.AUC)
		if c.Metric != "" {
			estimates, err := s.estimates(ctx, c.chosen, s.classes(), s.columns(c.options.Labels))
			if err != nil {
				return err
			}
			system.Spread = spreadOf(estimates)
		}
		if len(s.runs) == 1 {
			c.Tell(oneRun.With(s.name))
		}
		c.Systems = append(c.Systems, system)
	}
	return nil
}
