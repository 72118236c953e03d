// Package predicted writes the baseline's predictions in the layout that eval reads back.
package predicted

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/linear"
)

// A Layout says which columns to write, and how. The zero value is plain CSV.
type Layout struct {
	JSON        bool
	Truth       bool
	Lists       bool // the labels of a row are a list
	Explanation bool
	Text        bool
}

// A Writer writes rows as CSV, or as a JSON array of objects with the
// same columns. Encode is safe for concurrent use; Write numbers the rows.
type Writer struct {
	Layout
	w        io.Writer
	names    []string // of the columns after id
	prefixes []string // what comes before the cell of each
	rows     int
	line     []byte
}

// NewWriter returns a Writer with a column for each class.
func NewWriter(w io.Writer, columns Layout, classes []string) *Writer {
	p := &Writer{Layout: columns, w: w}
	add := func(wanted bool, name string) {
		prefix := ","
		if p.JSON {
			prefix += jsonText(name) + ":"
		}
		if wanted {
			p.names, p.prefixes = append(p.names, name), append(p.prefixes, prefix)
		}
	}
	add(p.Truth, "truth")
	add(true, "pred")
	for _, class := range classes {
		add(true, "prob_"+class)
	}
	add(p.Explanation, "explanation")
	add(p.Text, "text")
	return p
}

// Encode appends the cells of a row, after its id, to dst. Probabilities keep
// every digit, so that whoever reads them finds the same likeliest class.
func (p *Writer) Encode(dst []byte, row corpus.Row, prediction linear.Prediction, why string) []byte {
	column := -1
	next := func() []byte {
		column++
		return append(dst, p.prefixes[column]...)
	}
	if p.Truth {
		dst = p.appendLabels(next(), row.Labels)
	}
	if prediction.Labels == nil {
		prediction.Labels = []string{prediction.Label}
	}
	dst = p.appendLabels(next(), prediction.Labels)
	for _, probability := range prediction.Probabilities {
		dst = strconv.AppendFloat(next(), probability, 'g', -1, 64)
	}
	if p.Explanation {
		dst = p.appendText(next(), why)
	}
	if p.Text {
		dst = p.appendText(next(), row.Text)
	}
	return dst
}

func (p *Writer) appendLabels(dst []byte, labels []string) []byte {
	if !p.Lists {
		return p.appendText(dst, strings.Join(labels, ""))
	}
	list := jsonText(append([]string{}, labels...))
	if p.JSON {
		return append(dst, list...)
	}
	return p.appendText(dst, list)
}

func (p *Writer) appendText(dst []byte, text string) []byte {
	if p.JSON {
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

// Write writes a row that Encode made, after the header if it is the first.
func (p *Writer) Write(row corpus.Row, encoded []byte) error {
	line, end := p.line[:0], "\n"
	switch p.rows++; {
	case p.JSON && p.rows == 1:
		line, end = append(line, "[\n{\"id\":"...), "}"
	case p.JSON:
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

// Close ends the output.
func (p *Writer) Close() (err error) {
	if p.JSON {
		_, err = io.WriteString(p.w, "\n]\n")
	}
	return err
}
