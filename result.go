package assay

import (
	"encoding/json"
	"io"
)

// A Format is a way to write a result.
type Format string

// The formats. Each result says which it has.
const (
	FormatText     Format = "text"
	FormatJSON     Format = "json"
	FormatMarkdown Format = "markdown"
	FormatCSV      Format = "csv"
)

// A Style says how to write a result. The zero value is text of any width.
type Style struct {
	Format Format
	Table  string // which one to write as CSV, of a result that has several
	Width  int    // of the terminal, to which tables are fitted
}

// A Result is what a job returns: plain data that writes itself as the command prints it.
// One that has a page also has the method WriteHTML(io.Writer) error.
type Result interface {
	Write(w io.Writer, style Style) error
	WriteJSON(w io.Writer) error
}

// writeJSON writes value as indented JSON.
func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// writeQuiet is Write for a result that is all in files and notices, and so has only JSON.
func writeQuiet(w io.Writer, style Style, result Result) error {
	if style.Format == FormatJSON {
		return result.WriteJSON(w)
	}
	return nil
}

func writeString(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}
