package layout

import (
	"bufio"
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Table is rows of cells under a header. Cells hold raw text: each format
// escapes them in its own way. Rows are as long as the header.
type Table struct {
	Header []string
	Rows   [][]string
	// Words lists the columns that hold words. They are aligned left, and may
	// be shortened to fit. The others hold numbers and are aligned right.
	Words []int
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

const gap = "  "

// Text aligns the table by display width. If width is positive, the widest
// word columns are shortened until lines fit in it, as far as they can be.
func (t *Table) Text(width int) string {
	rows := t.escaped()
	columns := make([]int, len(t.Header))
	for _, row := range rows {
		for i, cell := range row {
			columns[i] = max(columns[i], Width(cell))
		}
	}
	if width > 0 {
		t.narrow(columns, width)
		for _, column := range t.Words {
			shortenColumn(rows, column, columns[column])
		}
	}
	var b strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if slices.Contains(t.Words, i) {
				row[i] = PadRight(cell, columns[i])
			} else {
				row[i] = PadLeft(cell, columns[i])
			}
		}
		b.WriteString(strings.TrimRight(strings.Join(row, gap), " ") + "\n")
	}
	return b.String()
}

func shortenColumn(rows [][]string, column, width int) {
	cells := make([]string, len(rows))
	for i, row := range rows {
		cells[i] = row[column]
	}
	for i, cell := range Distinct(cells, width) {
		rows[i][column] = cell
	}
}

func (t *Table) narrow(columns []int, width int) {
	excess := len(gap)*(len(columns)-1) - width
	for _, w := range columns {
		excess += w
	}
	for ; excess > 0 && len(t.Words) > 0; excess-- {
		widest := slices.MaxFunc(t.Words, func(a, b int) int { return columns[a] - columns[b] })
		if columns[widest] <= narrowest {
			return
		}
		columns[widest]--
	}
}

// Markdown writes the table in GitHub's syntax.
func (t *Table) Markdown() string {
	return Written(func(w *bufio.Writer) { WriteMarkdown(w, t.all(), t.Words...) })
}

// WriteMarkdown is [Table.Markdown] for a header and rows that need not be in memory at once.
func WriteMarkdown(w *bufio.Writer, rows iter.Seq[[]string], words ...int) {
	line := func(cells []string, escape func(string) string) {
		for _, cell := range cells {
			w.WriteString("| ")
			w.WriteString(escape(cell))
			w.WriteString(" ")
		}
		w.WriteString("|\n")
	}
	isHeader := true
	for row := range rows {
		line(row, MarkdownText)
		if isHeader {
			rule := slices.Repeat([]string{"---:"}, len(row))
			for _, column := range words {
				rule[column] = "---"
			}
			line(rule, Escape)
		}
		isHeader = false
	}
}

// MarkdownText escapes s so that Markdown shows it as written.
func MarkdownText(s string) string { return markdownEscapes.Replace(Escape(s)) }

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "|", `\|`, "&", `\&`, "~", `\~`, "$", `\$`)

// CSV writes the table for a spreadsheet, in which no cell becomes a formula.
func (t *Table) CSV() string { return Written(func(w *bufio.Writer) { WriteCSV(w, t.all()) }) }

// WriteCSV is [Table.CSV] for a header and rows that need not be in memory at once.
func WriteCSV(w *bufio.Writer, rows iter.Seq[[]string]) {
	out, cells := csv.NewWriter(w), []string(nil)
	for row := range rows {
		cells = cells[:0]
		for _, cell := range row {
			cells = append(cells, SpreadsheetText(cell))
		}
		_ = out.Write(cells) // w keeps the error
	}
	out.Flush()
}

// Written returns what write writes.
func Written(write func(*bufio.Writer)) string {
	var text strings.Builder
	_ = WriteTo(&text, write) // a Builder cannot fail
	return text.String()
}

// WriteTo passes on what write writes, and returns the first error.
func WriteTo(w io.Writer, write func(*bufio.Writer)) error {
	out := bufio.NewWriterSize(w, 64<<10)
	write(out)
	return out.Flush()
}

// all yields the header and the rows.
func (t *Table) all() iter.Seq[[]string] {
	return slices.Values(append([][]string{t.Header}, t.Rows...))
}

// escaped returns a copy of the header and the rows, passed through Escape.
func (t *Table) escaped() [][]string {
	rows := slices.Collect(t.all())
	for i, row := range rows {
		rows[i] = make([]string, len(row))
		for j, cell := range row {
			rows[i][j] = Escape(cell)
		}
	}
	return rows
}

// DropEmptyColumns removes the columns in which no row has anything.
func (t *Table) DropEmptyColumns() {
	for column := range slices.Backward(t.Header) {
		if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[column] != "" }) {
			continue
		}
		t.Header = slices.Delete(t.Header, column, column+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, column, column+1)
		}
		t.Words = slices.DeleteFunc(t.Words, func(word int) bool { return word == column })
		for i, word := range t.Words {
			if word > column {
				t.Words[i]--
			}
		}
	}
}

// AddColumn appends a column, with a cell for each row that there is.
func (t *Table) AddColumn(name string, cell func(row int) string) {
	t.Header = append(t.Header, name)
	for i := range t.Rows {
		t.Rows[i] = append(t.Rows[i], cell(i))
	}
}
