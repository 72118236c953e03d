package scoring

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/notice"
)

// A Model is an evaluation with all its rows, as they are scored: after any
// rule or threshold, and with answers and spellings turned into classes.
type Model struct {
	*Evaluation
	Source *predictions.Source
	// Rows has classes as places in Classes, and -1 for a row without an answer.
	// It lacks predictions if the scores gave none. Groups count from 0.
	Rows *predictions.Rows
	// Classes are the names that are shown, and Labels the same classes as the file has them.
	Classes, Labels []string
	// ScoreClasses has the name of each score's class. It is nil for one score
	// that is the confidence of the prediction.
	ScoreClasses []string

	columns []string // the same, as the file has them
}

// ReadModel reads all of a source, and decides how to score it.
func ReadModel(ctx context.Context, src *predictions.Source, settings Settings) (*Model, error) {
	settings.KeepRows = true
	state, err := Accumulate(ctx, src, settings)
	if err != nil {
		return nil, err
	}
	e, err := state.Decide(state.Settings, src.Tell)
	if err != nil {
		return nil, src.Explain(err)
	}
	m, err := e.Model()
	return m, src.Explain(err)
}

// Model returns the rows that Settings.KeepRows kept. Only one evaluation of a state may ask for them.
func (e *Evaluation) Model() (*Model, error) {
	if e.model != nil {
		return e.model, nil
	}
	d := e.decision
	m := &Model{Evaluation: e, Source: d.source, Rows: d.kept}
	t, err := d.newTreatment(&d.source.Classes)
	if err != nil {
		return nil, err
	}
	t.apply(m.Rows)
	switch {
	case d.meaning == confidenceOfMany:
	case d.ignoreScores:
		m.Rows.Scores, m.Rows.Width = nil, 0
	case e.Evidence.Scores != nil:
		m.ScoreClasses = []string{d.positive}
	default:
		m.ScoreClasses = d.shape.ScoreClasses
	}
	m.columns, e.model = m.ScoreClasses, m
	m.numberClasses()
	m.Classes = d.settings.names(m.Labels)
	if m.ScoreClasses != nil {
		m.ScoreClasses = d.settings.names(m.ScoreClasses)
	}
	numberInOrder(m.Rows.Groups)
	return m, nil
}

// numberClasses replaces the ids of reading, which depend on timing, by places in the order of the classes.
func (m *Model) numberClasses() {
	lists := slices.Concat([][]int{m.Rows.Truth, m.Rows.Pred}, m.Rows.TruthSets, m.Rows.PredSets)
	names := m.Source.Classes.Names()
	occurs := make([]bool, len(names))
	for _, ids := range lists {
		for _, id := range ids {
			occurs[id] = true
		}
	}
	labels := slices.Clone(m.ScoreClasses)
	for id, class := range names {
		if occurs[id] && class != predictions.NoAnswer {
			labels = append(labels, class)
		}
	}
	m.Labels = union(labels)
	placeOf := map[string]int{predictions.NoAnswer: -1}
	for place, class := range m.Labels {
		placeOf[class] = place
	}
	places := mapped(names, func(class string) int { return placeOf[class] })
	for i, ids := range lists {
		for row, id := range ids {
			ids[row] = places[id]
		}
		if isSet := i > 1; isSet {
			slices.Sort(ids)
		}
	}
}

// numberInOrder renumbers ids from 0, in the order of their first rows.
func numberInOrder(ids []int) {
	if len(ids) == 0 {
		return
	}
	numbers, count := make([]int, slices.Max(ids)+1), 0
	for row, id := range ids {
		if numbers[id] == 0 {
			count++
			numbers[id] = count
		}
		ids[row] = numbers[id] - 1
	}
}

// AlignWith puts the rows in the order of first's, by any key that both have,
// and returns what completes "the rows are matched". Both need Spec.WithID.
func (m *Model) AlignWith(first *Model) (how notice.Notice, err error) {
	match, err := predictions.Align(first.Source.Keyed(first.Rows), m.Source.Keyed(m.Rows))
	if err != nil {
		return how, err
	}
	m.Rows.Reorder(match)
	m.decision.doubts = append(m.decision.doubts, match.Doubts...)
	return match.How, nil
}

// IsRight reports whether a row's prediction is its truth. To give no answer is to predict the class of --unknown.
func (m *Model) IsRight(row int) bool {
	switch rows := m.Rows; {
	case m.decision.shape.MultiLabel:
		return slices.Equal(rows.TruthSets[row], rows.PredSets[row])
	case rows.Pred[row] < 0:
		return m.Labels[rows.Truth[row]] == m.decision.unknown
	default:
		return rows.Truth[row] == rows.Pred[row]
	}
}

// HasPredictions reports whether the rows have them.
func (m *Model) HasPredictions() bool { return len(m.Rows.Pred)+len(m.Rows.PredSets) > 0 }
