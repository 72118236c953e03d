package scoring

import (
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/stats"
)

// samples are the rows one by one, where intervals need them and they were kept.
type samples struct {
	all     *stats.Sample
	bySlice map[string]*stats.Sample // only of rows in groups
}

func intervalsNeedRows(shape predictions.Shape) bool {
	return shape.Weighted || shape.MultiLabel || shape.Width > 2
}

func (e *Evaluation) samples() (s samples, err error) {
	d := e.decision
	if d.kept == nil || len(d.kept.Groups) == 0 && !intervalsNeedRows(d.shape) {
		return s, nil
	}
	m, err := e.Model()
	if err != nil {
		return s, err
	}
	s.all, s.bySlice = m.Sample(), map[string]*stats.Sample{}
	if len(m.Rows.Groups) == 0 {
		return s, nil
	}
	values, parts := m.Source.Slices.Names(), map[int]*predictions.Rows{}
	for row, id := range m.Rows.Slices {
		if parts[id] == nil {
			parts[id] = new(predictions.Rows)
		}
		parts[id].Append(m.Rows, row)
	}
	for id, rows := range parts {
		numberInOrder(rows.Groups)
		s.bySlice[values[id]] = m.sampleOf(rows)
	}
	return s, nil
}

// Sample returns the rows for resampling and paired tests, with the classes as the file has them. It shares their memory.
func (m *Model) Sample() *stats.Sample { return m.sampleOf(m.Rows) }

func (m *Model) sampleOf(rows *predictions.Rows) *stats.Sample {
	s := &stats.Sample{
		Classes: m.Labels, Truth: orNil(rows.Truth), Pred: orNil(rows.Pred),
		TruthSets: orNil(rows.TruthSets), PredSets: orNil(rows.PredSets), Weights: orNil(rows.Weights), Groups: orNil(rows.Groups),
	}
	if m.columns != nil {
		s.Scores, s.Columns = rows.Scores, m.columns
	}
	return s
}

func orNil[T any](values []T) []T {
	if len(values) == 0 {
		return nil
	}
	return values
}
