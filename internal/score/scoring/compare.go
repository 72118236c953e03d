package scoring

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// A Contestant is one model of a comparison, with its rows in memory.
type Contestant struct {
	Name string
	*Evaluation
	src  *predictions.Source
	rows *predictions.Rows
}

// ReadContestant reads all of a source.
func ReadContestant(ctx context.Context, name string, src *predictions.Source, settings Settings, note func(...string)) (*Contestant, error) {
	rows, err := predictions.Collect(src.Rows(ctx))
	if err != nil {
		return nil, err
	}
	state, err := Read(src, func(yield func(*predictions.Rows, error) bool) { yield(rows, nil) }, settings, note)
	if err != nil {
		return nil, err
	}
	e, err := state.Evaluate(state.Settings, note)
	if err != nil {
		return nil, src.Explain(err)
	}
	return &Contestant{name, e, src, rows}, nil
}

// Compare lines the rows of the others up with those of the first, by id where
// both have ids and else by order, checks that their truths agree, and tests each pair.
func Compare(ctx context.Context, contestants []*Contestant, level float64, seed uint64, note func(...string)) (*report.Comparison, error) {
	first := contestants[0]
	truth := first.truths()
	models := make([]report.Model, len(contestants))
	for i, c := range contestants {
		if i > 0 {
			if err := c.alignWith(first, truth, note); err != nil {
				return nil, err
			}
		}
		r, err := c.Report(ctx, level, seed)
		if err != nil {
			return nil, c.src.Explain(err)
		}
		models[i] = c.model(r)
	}
	options := report.Options{ZeroDivision: first.Options.ZeroDivision, Level: level, Seed: seed}
	for _, class := range first.decision.settings.ids(first.decision.settings.Labels...) {
		options.Labels = append(options.Labels, first.decision.settings.name(class))
	}
	return report.Compare(ctx, truth, models, options)
}

func (c *Contestant) alignWith(first *Contestant, truth []string, note func(...string)) (err error) {
	how := "by their order"
	if first.rows.IDs.Len() > 0 && c.rows.IDs.Len() > 0 {
		how = "by id"
		if c.rows, err = predictions.AlignByID(first.rows, first.src.Name, c.rows, c.src.Name); err != nil {
			return err
		}
	}
	if c.rows.Len() != len(truth) {
		return fmt.Errorf("%s has %s and %s has %s: models are compared on the same rows",
			first.src.Name, layout.Count(len(truth), "row"), c.src.Name, layout.Count(c.rows.Len(), "row"))
	}
	for row, class := range c.truths() {
		if class != truth[row] {
			return input.At(c.src.Name, c.rows.Lines[row], fmt.Errorf("the truth is %q, but %q at %s:%d, with rows matched %s. The files must have the same rows, in the same order unless --id names a column of both",
				class, truth[row], first.src.Name, first.rows.Lines[row], how))
		}
	}
	if row, other := misplacedText(first.rows, c.rows); row >= 0 {
		return input.At(c.src.Name, c.rows.Lines[row], fmt.Errorf("this text is at %s:%d, but with rows matched %s it meets line %d. Put the files in the same order, or name a column of both with --id",
			first.src.Name, first.rows.Lines[other], how, first.rows.Lines[row]))
	}
	if c.src.Name != first.src.Name {
		note(fmt.Sprintf("%s: rows are matched with those of %s %s, and every truth agrees", c.src.Name, first.src.Name, how))
	}
	return nil
}

// misplacedText finds a row of b whose text a has in another row, or returns -1.
// Texts that merely differ prove nothing: each model may have cleaned them.
func misplacedText(a, b *predictions.Rows) (row, rowOfA int) {
	rowOf := map[string]int{}
	for row := range min(a.Texts.Len(), b.Texts.Len()) {
		if !bytes.Equal(a.Texts.At(row), b.Texts.At(row)) {
			rowOf[string(a.Texts.At(row))] = row
		}
	}
	for row := range min(a.Texts.Len(), b.Texts.Len()) {
		if other, found := rowOf[string(b.Texts.At(row))]; found && !bytes.Equal(a.Texts.At(row), b.Texts.At(row)) {
			return row, other
		}
	}
	return -1, -1
}

func (c *Contestant) truths() []string {
	d, names := c.decision, c.src.Classes.Names()
	truths := make([]string, c.rows.Len())
	for row := range truths {
		if d.shape.MultiLabel {
			truths[row] = c.setName(appendNames(nil, c.rows.TruthSets[row], names))
		} else {
			truths[row] = d.settings.name(d.truthOf(names[c.rows.Truth[row]]))
		}
	}
	return truths
}

// setName is the same for equal sets of labels, and for no others.
func (c *Contestant) setName(set []string) string {
	for i, class := range set {
		set[i] = c.decision.settings.name(class)
	}
	slices.Sort(set)
	return strings.Join(set, "\x00")
}

func (c *Contestant) model(r *report.Report) report.Model {
	d, m := c.decision, report.Model{Name: c.Name, Report: r}
	if r.HasPredictions() {
		names := c.src.Classes.Names()
		for row := range c.rows.Len() {
			m.Pred = append(m.Pred, c.pred(row, names))
		}
	}
	classes := d.shape.ScoreClasses
	switch {
	case c.Evidence.Scores != nil:
		classes = []string{d.positive}
	case c.Evidence.ClassScores == nil:
		return m
	}
	for _, class := range classes {
		m.Classes = append(m.Classes, d.settings.name(class))
	}
	m.Scores = slices.Collect(slices.Chunk(c.rows.Scores, c.rows.Width))
	return m
}

func (c *Contestant) pred(row int, names []string) string {
	d, scores, read := c.decision, c.rows.ScoresOf(row), ""
	switch {
	case d.shape.MultiLabel && d.isThresholded():
		return c.setName(atOrAbove(d.threshold, scores, d.shape.ScoreClasses))
	case d.shape.MultiLabel:
		return c.setName(appendNames(nil, c.rows.PredSets[row], names))
	case d.shape.Pred:
		read = names[c.rows.Pred[row]]
	case d.shape.Width > 1:
		read = d.shape.ScoreClasses[argmax(scores)]
	}
	return d.settings.name(d.predOf(read, scores))
}
