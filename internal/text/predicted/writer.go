// Package predicted writes the baseline's predictions in the layout that eval reads back.
package predicted

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/linear"
)

// A Format is a kind of file. The zero value is CSV.
type Format string

// The other formats have an object for each row, with the columns as its keys.
const (
	JSON      Format = "json"
	JSONLines Format = "jsonl"
)

// A Layout says which columns to write, and how. The zero value is plain CSV.
type Layout struct {
	Format      Format
	Truth       bool
	Lists       bool // the labels of a row are a list
	Abstained   bool
	Top         int // unless it is 0, only so many of the likeliest classes are given
	Explanation bool
	Text        bool
}

// An Answer is what is said of one row.
type Answer struct {
	linear.Prediction
	Abstained   bool
	Explanation string
}

// Likeliest returns the places of the k highest probabilities, the highest first, and of equals the earlier.
func Likeliest(probabilities []float64, k int) []int {
	before := func(a, b int) int { return cmp.Or(cmp.Compare(probabilities[b], probabilities[a]), a-b) }
	places := make([]int, 0, k+1)
	for place := range probabilities {
		if len(places) < k || before(place, places[k-1]) < 0 {
			at, _ := slices.BinarySearchFunc(places, place, before)
			places = slices.Insert(places, at, place)[:min(len(places)+1, k)]
		}
	}
	return places
}

// A Writer writes rows. Encode is safe for concurrent use; Write numbers the rows.
type Writer struct {
	Layout
	w        io.Writer
	json     bool
	classes  []string
	names    []string // of the columns after id
	prefixes []string // what comes before the cell of each
	rows     int
	line     []byte
}

// NewWriter returns a Writer for a model with these classes, which are at least as many as the layout's Top.
func NewWriter(w io.Writer, columns Layout, classes []string) *Writer {
	p := &Writer{Layout: columns, w: w, json: columns.Format == JSON || columns.Format == JSONLines, classes: classes}
	add := func(wanted bool, name string) {
		if !wanted {
			return
		}
		prefix := ","
		if p.json {
			prefix += jsonText(name) + ":"
		}
		p.names, p.prefixes = append(p.names, name), append(p.prefixes, prefix)
	}
	add(p.Truth, "truth")
	add(true, "pred")
	add(p.Abstained, "abstained")
	for _, class := range classes {
		add(p.Top == 0, "prob_"+class)
	}
	for rank := 1; rank <= p.Top; rank++ {
		add(true, "label_"+strconv.Itoa(rank))
		add(true, "score_"+strconv.Itoa(rank))
	}
	add(p.Explanation, "explanation")
	add(p.Text, "text")
	return p
}

// Encode appends the cells of a row, after its id, to dst. Probabilities keep
// every digit, so that whoever reads them finds the same likeliest class.
func (p *Writer) Encode(dst []byte, row corpus.Row, answer Answer) []byte {
	column := -1
	next := func() []byte {
		column++
		return append(dst, p.prefixes[column]...)
	}
	if p.Truth {
		dst = p.appendLabels(next(), row.Labels)
	}
	switch {
	case answer.Labels != nil:
		dst = p.appendLabels(next(), answer.Labels)
	case !answer.Abstained || answer.Label != "":
		dst = p.appendLabels(next(), []string{answer.Label})
	case p.json:
		dst = append(next(), "null"...)
	default:
		dst = next()
	}
	if p.Abstained {
		dst = strconv.AppendBool(next(), answer.Abstained)
	}
	if p.Top == 0 {
		for _, probability := range answer.Probabilities {
			dst = strconv.AppendFloat(next(), probability, 'g', -1, 64)
		}
	} else {
		for _, class := range Likeliest(answer.Probabilities, p.Top) {
			dst = p.appendText(next(), p.classes[class])
			dst = strconv.AppendFloat(next(), answer.Probabilities[class], 'g', -1, 64)
		}
	}
	if p.Explanation {
		dst = p.appendText(next(), answer.Explanation)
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
	if p.json {
		return append(dst, list...)
	}
	return p.appendText(dst, list)
}

func (p *Writer) appendText(dst []byte, text string) []byte {
	if p.json {
		return append(dst, jsonText(text)...)
	}
	text = layout.SpreadsheetText(text)
	if strings.ContainsAny(text, "\",;\t\r\n") {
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
	p.rows++
	switch {
	case p.Format == JSONLines:
		line, end = append(line, `{"id":`...), "}\n"
	case p.json && p.rows == 1:
		line, end = append(line, "[\n{\"id\":"...), "}"
	case p.json:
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
	if p.Format == JSON {
		_, err = io.WriteString(p.w, "\n]\n")
	}
	return err
}
