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
func (w *writer) prefix(texts ...string) string {
	var b strings.Builder
	for i, text := range texts {
		if w.asJSON {
			quoted, _ := json.Marshal(text)
			fmt.Fprintf(&b, "%q: %s, ", w.names[i], quoted)
			continue
		}
		var cell strings.Builder
		_ = csv.NewWriter(&cell).WriteAll([][]string{{layout.SpreadsheetText(text)}})
		b.WriteString(strings.TrimSuffix(cell.String(), "\n") + ",")
	}
	return b.String()
}

func (w *writer) row(prefix string, numbers []float64) error {
	line := w.AvailableBuffer()
	if w.rows++; w.asJSON && w.rows > 1 {
		line = append(line, ",\n{"...)
	} else if w.asJSON {
		line = append(line, "\n{"...)
	}
	line = append(line, prefix...)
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
			return fmt.Errorf("%s: %w", s.Model, err)
		}
		prefix := out.prefix(keys(s.Model, s.Class)...)
		for point := range points {
			if err := out.row(prefix, point); err != nil {
				return err
			}
		}
	}
	return out.close()
}

// WriteConfusion writes a row for each cell of a report's matrix. Of a very
// large one it leaves out the cells that are empty.
func WriteConfusion(w io.Writer, r *report.Report, asJSON bool) error {
	cells := slices.Clone(r.Cells)
	for i, row := range r.Confusion {
		for j, count := range row {
			cells = append(cells, report.Cell{Truth: r.Classes[i].Label, Pred: r.Classes[j].Label, Count: count})
		}
	}
	out := newWriter(w, []string{"truth", "pred", "count"}, asJSON)
	for _, cell := range cells {
		if err := out.row(out.prefix(cell.Truth, cell.Pred), []float64{cell.Count}); err != nil {
			return err
		}
	}
	return out.close()
}
