package curves

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// A writer writes rows of some texts and some numbers, as CSV or as a JSON array of objects.
type writer struct {
	*bufio.Writer
	names  []string
	asJSON bool
	rows   int
}

func newWriter(w io.Writer, names []string, asJSON bool) *writer {
	out := &writer{Writer: bufio.NewWriter(w), names: names, asJSON: asJSON}
	if asJSON {
		_, _ = out.WriteString("[")
	} else {
		_, _ = out.WriteString(strings.Join(names, ",") + "\n")
	}
	return out
}

// prefix encodes the texts that rows start with.
func (w *writer) prefix(texts ...string) (prefix string) {
	for column, text := range texts {
		prefix += w.cell(column, text)
	}
	return prefix
}

// cell encodes a text, and the comma after it.
func (w *writer) cell(column int, text string) string {
	if w.asJSON {
		quoted, _ := json.Marshal(text)
		return fmt.Sprintf("%q: %s, ", w.names[column], quoted)
	}
	var cell strings.Builder
	_ = csv.NewWriter(&cell).WriteAll([][]string{{layout.SpreadsheetText(text)}})
	return strings.TrimSuffix(cell.String(), "\n") + ","
}

func (w *writer) row(numbers []float64, texts ...string) error {
	line := w.AvailableBuffer()
	w.rows++
	if w.asJSON && w.rows > 1 {
		line = append(line, ",\n{"...)
	} else if w.asJSON {
		line = append(line, "\n{"...)
	}
	for _, text := range texts {
		line = append(line, text...)
	}
	for i, v := range numbers {
		if i > 0 {
			line = append(line, ',')
		}
		if w.asJSON {
			line = append(append(append(line, '"'), w.names[len(w.names)-len(numbers)+i]...), `":`...)
		}
		line = w.appendNumber(line, v)
	}
	end := byte('\n')
	if w.asJSON {
		end = '}'
	}
	_, err := w.Write(append(line, end))
	return err
}

func (w *writer) appendNumber(line []byte, v float64) []byte {
	switch {
	case w.asJSON && v-v != 0:
		return append(line, "null"...)
	case math.IsNaN(v):
		return line
	case math.IsInf(v, 1):
		return append(line, "inf"...)
	case v == math.Trunc(v) && math.Abs(v) < 1<<53:
		return strconv.AppendInt(line, int64(v), 10)
	}
	return strconv.AppendFloat(line, v, 'g', -1, 64)
}

func (w *writer) close() error {
	if w.asJSON {
		_, _ = w.WriteString("\n]\n")
	}
	return w.Flush()
}

// Write writes the points of each series. They have columns for the model and
// the class only where there are several.
func Write(w io.Writer, kind Kind, all []Series, o Options, asJSON bool) error {
	byModel := slices.ContainsFunc(all, func(s Series) bool { return s.Model != all[0].Model })
	byClass := slices.ContainsFunc(all, func(s Series) bool { return s.Class != all[0].Class })
	keys := func(model, class string) (keys []string) {
		if byModel {
			keys = append(keys, model)
		}
		if byClass {
			keys = append(keys, class)
		}
		return keys
	}
	out := newWriter(w, append(keys("model", "class"), columns[kind]...), asJSON)
	for _, s := range all {
		points, err := s.points(kind, o)
		if err != nil {
			return noPoints.Err(s.Model, err)
		}
		prefix := out.prefix(keys(s.Model, s.Class)...)
		for point := range points {
			if err := out.row(point, prefix); err != nil {
				return err
			}
		}
	}
	return out.close()
}

// WriteConfusion writes a row for each cell of a report's matrix. Of a very
// large one it leaves out the cells that are empty. Rows that were predicted as
// no listed class, or not at all, have the predictions (other) and (unanswered).
func WriteConfusion(w io.Writer, r *report.Report, asJSON bool) error {
	out := newWriter(w, []string{"truth", "pred", "count"}, asJSON)
	encoded := [2]map[string]string{{}, {}}
	cell := func(column int, class string) string {
		text, isKnown := encoded[column][class]
		if !isKnown {
			text = out.cell(column, class)
			encoded[column][class] = text
		}
		return text
	}
	// A failed write fails all later ones, and close reports it.
	write := func(truth, pred string, count float64) { _ = out.row([]float64{count}, truth, pred) }
	preds := make([]string, len(r.Confusion))
	for j := range preds {
		preds[j] = cell(1, r.Classes[j].Label)
	}
	for i, row := range r.Confusion {
		truth := cell(0, r.Classes[i].Label)
		for j, count := range row {
			write(truth, preds[j], count)
		}
	}
	for _, c := range r.Cells {
		write(cell(0, c.Truth), cell(1, c.Pred), c.Count)
	}
	for _, c := range r.Classes {
		if c.Unlisted > 0 {
			write(cell(0, c.Label), cell(1, "(other)"), c.Unlisted)
		}
		if c.Unanswered > 0 {
			write(cell(0, c.Label), cell(1, "(unanswered)"), c.Unanswered)
		}
	}
	return out.close()
}
