package cli

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/linear"
)

// predictionFlags say how to write the baseline's predictions. The zero value is plain CSV.
type predictionFlags struct {
	format   format
	explain  bool
	withText bool
}

func (f *predictionFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.withText, "with-text", false, "add each row's text as the last column")
	formatFlag(cmd, &f.format, formatCSV, formatJSON)
}

// A predictionWriter writes rows as CSV, or as a JSON array of objects with the
// same columns. encode is safe for concurrent use; write numbers the rows.
type predictionWriter struct {
	predictionFlags
	w            io.Writer
	truth, lists bool
	names        []string // of the columns after id
	prefixes     []string // what comes before the cell of each
	rows         int
	line         []byte
}

func newPredictionWriter(w io.Writer, flags predictionFlags, classes []string, truth, lists bool) *predictionWriter {
	p := &predictionWriter{predictionFlags: flags, w: w, truth: truth, lists: lists}
	add := func(wanted bool, name string) {
		prefix := ","
		if flags.format == formatJSON {
			prefix += jsonText(name) + ":"
		}
		if wanted {
			p.names, p.prefixes = append(p.names, name), append(p.prefixes, prefix)
		}
	}
	add(truth, "truth")
	add(true, "pred")
	for _, class := range classes {
		add(true, "prob_"+class)
	}
	add(flags.explain, "explanation")
	add(flags.withText, "text")
	return p
}

// encode appends the cells of a row, after its id, to dst. Probabilities keep
// every digit, so that whoever reads them finds the same likeliest class.
func (p *predictionWriter) encode(dst []byte, row corpus.Row, prediction linear.Prediction, why string) []byte {
	column := -1
	next := func() []byte {
		column++
		return append(dst, p.prefixes[column]...)
	}
	if p.truth {
		dst = p.appendLabels(next(), row.Labels)
	}
	if prediction.Labels == nil {
		prediction.Labels = []string{prediction.Label}
	}
	dst = p.appendLabels(next(), prediction.Labels)
	for _, probability := range prediction.Probabilities {
		dst = strconv.AppendFloat(next(), probability, 'g', -1, 64)
	}
	if p.explain {
		dst = p.appendText(next(), why)
	}
	if p.withText {
		dst = p.appendText(next(), row.Text)
	}
	return dst
}

func (p *predictionWriter) appendLabels(dst []byte, labels []string) []byte {
	if !p.lists {
		return p.appendText(dst, strings.Join(labels, ""))
	}
	list := jsonText(append([]string{}, labels...))
	if p.format == formatJSON {
		return append(dst, list...)
	}
	return p.appendText(dst, list)
}

func (p *predictionWriter) appendText(dst []byte, text string) []byte {
	if p.format == formatJSON {
		return append(dst, jsonText(text)...)
	}
	if text = layout.SpreadsheetText(text); strings.ContainsAny(text, "\",;\t\r\n") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return append(dst, text...)
}

func jsonText[T string | []string](value T) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings always encode
	return strings.TrimSuffix(b.String(), "\n")
}

// write writes a row that encode made, after the header if it is the first.
func (p *predictionWriter) write(row corpus.Row, encoded []byte) error {
	line, end := p.line[:0], "\n"
	switch p.rows++; {
	case p.format == formatJSON && p.rows == 1:
		line, end = append(line, "[\n{\"id\":"...), "}"
	case p.format == formatJSON:
		line, end = append(line, ",\n{\"id\":"...), "}"
	case p.rows == 1:
		line = append(line, "id"...)
		for _, name := range p.names {
			line = p.appendText(append(line, ','), name)
		}
		line = append(line, '\n')
	}
	if row.ID != "" {
		line = p.appendText(line, row.ID)
	} else {
		line = strconv.AppendInt(line, int64(p.rows), 10)
	}
	p.line = append(append(line, encoded...), end...)
	_, err := p.w.Write(p.line)
	return err
}

func (p *predictionWriter) close() (err error) {
	if p.format == formatJSON {
		_, err = io.WriteString(p.w, "\n]\n")
	}
	return err
}
