package cli

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/notice"
)

// A console is a command's streams.
type console struct {
	stdin  io.Reader
	stdout *bufio.Writer // a job that answers line by line flushes it
	bars   *bars         // owns stderr
	width  int           // of the terminal on stdout; 0 for a file or a pipe

	begun  bool // the command line has parsed
	reader notice.Reader
	held   []notice.Notice // until the result is out, so that it does not bury them
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) *console {
	c := &console{stdin: stdin, bars: &bars{stderr: stderr}}
	if fd, ok := terminal(stdout); ok {
		c.width, _, _ = term.GetSize(fd)
		stdout = &terminalWriter{terminal: stdout, bars: c.bars}
	}
	c.stdout = bufio.NewWriterSize(stdout, 64<<10)
	return c
}

func terminal(w io.Writer) (fd int, ok bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// attach connects a job to the console.
func (c *console) attach(job *assay.Common) {
	c.begun, c.reader = true, notice.Reader{Language: job.Lang}
	job.Stdin, job.Stdout, job.OnProgress = c.stdin, c.stdout, c.bars.callback()
	job.OnNotice = func(n notice.Notice) {
		if n.Level == notice.Note {
			c.show(n)
		} else {
			c.held = append(c.held, n)
		}
	}
}

// finish puts out the result, and then what was held back.
func (c *console) finish() error {
	err := c.stdout.Flush()
	c.bars.stop()
	for _, n := range c.held {
		c.show(n)
	}
	return err
}

var warning = notice.Define(notice.Note, "warning", "warning: {notice}", "警告：{notice}")

func (c *console) show(n notice.Notice) {
	if n.Level == notice.Warning {
		n = warning.With(n)
	}
	c.showLine("assay: " + c.reader.Word(n))
}

func (c *console) showLine(line string) { c.bars.printAbove(layout.Escape(line) + "\n") }

// showParseError shows an error of Cobra, whose suggestions take several lines.
func (c *console) showParseError(err error) {
	lines := strings.FieldsFunc(strings.ReplaceAll(err.Error(), "\t", "  "), func(r rune) bool { return r == '\n' })
	for _, line := range lines {
		c.showLine("assay: " + line)
	}
}

// A terminalWriter shows control characters in place of obeying them, in every
// format. Files and pipes get the exact bytes.
type terminalWriter struct {
	terminal io.Writer
	bars     *bars
	partial  []byte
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
	_, err := io.WriteString(w.terminal, shown.String())
	return len(p), err
}
