package report

import (
	"bytes"
	"encoding/json"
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

// WriteJSON writes the report as indented JSON. Unlike [json.Marshal], it does
// not hold the text of all the classes in memory at once.
func (r *Report) WriteJSON(w io.Writer) error {
	rest := *r
	rest.Classes = []Class{}
	text, err := indented(&rest, "")
	if err != nil {
		return err
	}
	const opening, batch = `"classes": [`, 1024
	at := bytes.Index(text, []byte(opening)) + len(opening) // no text of the user's comes before it
	before := text[:at:at]
	for classes := range slices.Chunk(r.Classes, batch) {
		list, err := indented(classes, "  ")
		if err != nil {
			return err
		}
		if _, err := w.Write(append(before, list[1:len(list)-len("\n  ]\n")]...)); err != nil {
			return err
		}
		before = []byte(",")
	}
	_, err = w.Write(slices.Concat(bytes.TrimPrefix(before, []byte(",")), []byte("\n  "), text[at:]))
	return err
}

// WriteJSON writes the comparison as indented JSON.
func (c *Comparison) WriteJSON(w io.Writer) error {
	text, err := indented(c, "")
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
