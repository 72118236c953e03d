package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/assay/assay/internal/files/output"
	"github.com/assay/assay/internal/show/layout"
)

// An app is what every command shares: its streams and its staged files.
type app struct {
	stdout  *bufio.Writer // flushed, and checked for errors, when the command ends
	outputs output.Set    // committed when the command succeeds
	bars    bars
	width   int // of the terminal on stdout; 0 for a file or a pipe
	begun   bool
}

func newApp() *app {
	a := &app{}
	var stdout io.Writer = os.Stdout
	if fd := int(os.Stdout.Fd()); term.IsTerminal(fd) {
		a.width, _, _ = term.GetSize(fd)
		stdout = &terminalWriter{bars: &a.bars}
	}
	a.stdout = bufio.NewWriterSize(stdout, 64<<10)
	return a
}

// outputFlags name files to write. Any other argument that names a file is an input.
var outputFlags = []string{"output", "html", "save-state"}

// begin runs once the command line has parsed.
func (a *app) begin(cmd *cobra.Command, args []string) error {
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	if err := cmd.ValidateFlagGroups(); err != nil {
		return err
	}
	a.begun = true
	inputs, outputs := slices.Clone(args), []string(nil)
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if slices.Contains(outputFlags, f.Name) {
			outputs = append(outputs, f.Value.String())
		} else if list, ok := f.Value.(pflag.SliceValue); ok {
			inputs = append(inputs, list.GetSlice()...)
		} else if f.Value.Type() == "string" {
			inputs = append(inputs, f.Value.String())
		}
	})
	a.outputs.Protect(inputs...)
	if stdin, err := os.Stdin.Stat(); err == nil {
		a.outputs.ProtectFile(stdin)
	}
	for _, path := range outputs {
		if err := a.outputs.Check(path); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) finish() error {
	if err := a.stdout.Flush(); err != nil {
		return err
	}
	return a.outputs.Commit()
}

// write stages the file at path, or writes to stdout if path is "" or "-".
func (a *app) write(path string, write func(io.Writer) error) error {
	if path == "" || path == "-" {
		return write(a.stdout)
	}
	return a.outputs.Write(path, write)
}

// print adds text, already escaped, to the result.
func (a *app) print(text string) { _, _ = a.stdout.WriteString(text) }

// notef tells the user, on stderr, of a choice made or a row passed over.
func (a *app) notef(format string, args ...any) { a.note(fmt.Sprintf(format, args...)) }

// note prints each of its arguments as a line of stderr.
func (a *app) note(lines ...string) {
	for _, line := range lines {
		a.bars.printAbove("assay: " + layout.Escape(line) + "\n")
	}
}

func (a *app) printError(err error) {
	if a.begun {
		a.note(err.Error())
		return
	}
	// Cobra's suggestions take several lines.
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(err.Error()), "\t", "  "), "\n")
	a.note(slices.DeleteFunc(lines, func(line string) bool { return line == "" })...)
}

// writeJSON writes value as indented JSON.
func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// A terminalWriter shows control characters in place of obeying them, in every
// format. Files and pipes get the exact bytes.
type terminalWriter struct {
	bars    *bars
	partial []byte
}

func (w *terminalWriter) Write(p []byte) (int, error) {
	w.bars.stop()
	w.partial = append(w.partial, p...)
	end := bytes.LastIndexByte(w.partial, '\n') + 1
	var shown strings.Builder
	for line := range strings.Lines(string(w.partial[:end])) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for i, cell := range cells {
			cells[i] = layout.Escape(cell)
		}
		shown.WriteString(strings.Join(cells, "\t") + "\n")
	}
	w.partial = w.partial[end:]
	_, err := os.Stdout.WriteString(shown.String())
	return len(p), err
}
