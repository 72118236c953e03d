package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

func indented[T any](value T, prefix string) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, "  ")
	err := encoder.Encode(value)
	return b.Bytes(), err
}

// WriteJSON writes the report as indented JSON, with a line for each row of the
// confusion matrix. Unlike [json.Marshal], it does not hold all the text in memory.
func (r *Report) WriteJSON(w io.Writer) error {
	outline := *r
	outline.Classes = []Class{}
	if r.Confusion != nil {
		outline.Confusion = [][]float64{}
	}
	text, err := indented(&outline, "")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	// No text of the user's comes before these two lists.
	fill := func(key string, items int, item func(i int) ([]byte, error)) error {
		before, after, found := bytes.Cut(text, []byte(`"`+key+`": [`))
		if !found || items == 0 {
			return nil
		}
		fmt.Fprintf(out, "%s%q: [", before, key)
		for i := range items {
			encoded, err := item(i)
			if err != nil {
				return err
			}
			if i > 0 {
				_ = out.WriteByte(',') // Flush reports errors
			}
			_, _ = out.WriteString("\n    ")
			_, _ = out.Write(bytes.TrimSpace(encoded))
		}
		text = append([]byte("\n  "), after...)
		return nil
	}
	err = errors.Join(
		fill("classes", len(r.Classes), classEncoder(r.Classes)),
		fill("confusion", len(r.Confusion), func(i int) ([]byte, error) { return json.Marshal(r.Confusion[i]) }))
	_, _ = out.Write(text)
	return errors.Join(err, out.Flush())
}

// classEncoder encodes classes in order. Of very many, most differ from the last
// only in their label, and take over the rest of its text.
func classEncoder(classes []Class) func(i int) ([]byte, error) {
	const start = "{\n      \"label\": "
	var rest []byte
	var text bytes.Buffer
	labels := json.NewEncoder(&text)
	labels.SetEscapeHTML(false)
	return func(i int) ([]byte, error) {
		if i == 0 || !classes[i].hasValuesOf(&classes[i-1]) {
			nameless := classes[i]
			nameless.Label = ""
			whole, err := indented(&nameless, "    ")
			if err != nil {
				return nil, err
			}
			rest = whole[len(start+`""`):]
		}
		text.Reset()
		text.WriteString(start)
		if err := labels.Encode(&classes[i].Label); err != nil {
			return nil, err
		}
		text.Truncate(text.Len() - len("\n"))
		text.Write(rest)
		return text.Bytes(), nil
	}
}

func (c *Class) hasValuesOf(other *Class) bool {
	values := func(c *Class) [13]Value {
		return [...]Value{
			c.Precision, c.Recall, c.F1, ValueOf(c.Support), c.Specificity, c.TP, c.FP, c.FN, c.TN,
			c.AUC, c.AveragePrecision, ValueOf(c.Unanswered), ValueOf(c.Unlisted),
		}
	}
	return values(c) == values(other) && slices.Equal(c.Undefined, other.Undefined)
}

// WriteJSON writes the comparison as indented JSON.
func (c *Comparison) WriteJSON(w io.Writer) error { return writeIndented(w, c) }

func writeIndented[T any](w io.Writer, value T) error {
	text, err := indented(value, "")
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
