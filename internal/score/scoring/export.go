package scoring

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/score/weak"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

// WeakSlices searches the texts and the other columns for rows on which the model does worse. It needs Spec.WithOthers.
func (m *Model) WeakSlices(ctx context.Context) ([]report.WeakSlice, error) {
	if !m.HasPredictions() {
		return nil, needsPredictions.Err("find-slices")
	}
	rows := weak.Rows{Wrong: make([]bool, m.Rows.Len()), Texts: m.Rows.Texts.All()}
	for row := range rows.Wrong {
		rows.Wrong[row] = !m.IsRight(row)
	}
	for _, column := range m.Source.Others(m.Rows) {
		rows.Columns = append(rows.Columns, weak.Column(column))
	}
	if by := m.decision.settings.By; by != "" {
		values := m.Source.Slices.Names()
		rows.Columns = append(rows.Columns, weak.Column{Name: by, Values: mapped(m.Rows.Slices, func(id int) string { return values[id] })})
	}
	if rows.Texts == nil && rows.Columns == nil {
		return nil, nothingToSliceBy.Err()
	}
	return weak.Find(ctx, rows)
}

// WriteMistakes writes every wrong row as CSV, the most confident first.
func (m *Model) WriteMistakes(w io.Writer) error {
	if !m.HasPredictions() {
		return needsPredictions.Err("mistakes")
	}
	type mistake struct {
		row        int
		confidence float64
	}
	var mistakes []mistake
	confidenceOf := m.confidences()
	for row := range m.Rows.Len() {
		if !m.IsRight(row) {
			mistakes = append(mistakes, mistake{row, confidenceOf(row)})
		}
	}
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Compare(b.confidence, a.confidence) })
	out := csv.NewWriter(w)
	_ = out.Write([]string{"line", "id", "truth", "pred", "confidence", "text"}) // the writer keeps its error
	for _, wrong := range mistakes {
		rows, confidence := m.Rows, ""
		if !math.IsNaN(wrong.confidence) {
			confidence = strconv.FormatFloat(wrong.confidence, 'g', -1, 64)
		}
		_ = out.Write(mapped([]string{
			strconv.Itoa(rows.Lines[wrong.row]), string(rows.IDs.At(wrong.row)),
			m.cell(rows.Truth, rows.TruthSets, wrong.row), m.cell(rows.Pred, rows.PredSets, wrong.row),
			confidence, string(rows.Texts.At(wrong.row)),
		}, layout.SpreadsheetText))
	}
	out.Flush()
	return out.Error()
}

// cell writes a row's class, or its labels as a JSON list.
func (m *Model) cell(classes []int, sets [][]int, row int) string {
	if len(sets) > 0 {
		list, _ := json.Marshal(appendNames([]string{}, sets[row], m.Classes)) // strings always encode
		return string(list)
	}
	if classes[row] < 0 {
		return ""
	}
	return m.Classes[classes[row]]
}

// confidences returns a function for the score of a row's prediction, which is NaN if it has none.
func (m *Model) confidences() func(row int) float64 {
	rows, placeOf := m.Rows, map[string]int{}
	for place, class := range m.columns {
		placeOf[class] = place
	}
	whole := 0.0 // what the scores of two classes add up to
	if rows.Width == 1 && metrics.AreProbabilities(slices.Min(rows.Scores), slices.Max(rows.Scores)) {
		whole = 1
	}
	return func(row int) float64 {
		if rows.Width == 0 || len(rows.Pred) == 0 || rows.Pred[row] < 0 {
			return math.NaN()
		}
		switch place, hasScore := placeOf[m.Labels[rows.Pred[row]]]; {
		case hasScore || m.columns == nil:
			return rows.ScoresOf(row)[place]
		case rows.Width == 1:
			return whole - rows.Scores[row]
		}
		return math.NaN()
	}
}
