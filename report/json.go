package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	if outline.Classes = []Class{}; r.Confusion != nil {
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
			fmt.Fprintf(out, "%s\n    %s", ","[:min(i, 1)], bytes.TrimSpace(encoded))
		}
		text = append([]byte("\n  "), after...)
		return nil
	}
	err = errors.Join(
		fill("classes", len(r.Classes), func(i int) ([]byte, error) { return indented(&r.Classes[i], "    ") }),
		fill("confusion", len(r.Confusion), func(i int) ([]byte, error) { return json.Marshal(r.Confusion[i]) }))
	_, _ = out.Write(text) // Flush reports it
	return errors.Join(err, out.Flush())
}

// WriteJSON writes the comparison as indented JSON.
func (c *Comparison) WriteJSON(w io.Writer) error {
	text, err := indented(c, "")
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
