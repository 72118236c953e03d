package layout

import (
	"encoding/csv"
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
	rows := t.escaped(Escape)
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
	rule := make([]string, len(t.Header))
	for i := range rule {
		rule[i] = "---:"
		if slices.Contains(t.Words, i) {
			rule[i] = "---"
		}
	}
	var b strings.Builder
	for _, row := range slices.Insert(t.escaped(MarkdownText), 1, rule) {
		b.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return b.String()
}

// MarkdownText escapes s so that Markdown shows it as written.
func MarkdownText(s string) string {
	var b strings.Builder
	for _, r := range Escape(s) {
		if strings.ContainsRune("\\`*_[]<>|&~$", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// CSV writes the table for a spreadsheet, in which no cell becomes a formula.
func (t *Table) CSV() string {
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(t.escaped(SpreadsheetText)) // a Builder cannot fail
	return b.String()
}

// escaped returns a copy of the header and the rows, passed through escape.
func (t *Table) escaped(escape func(string) string) [][]string {
	rows := append([][]string{t.Header}, t.Rows...)
	for i, row := range rows {
		rows[i] = make([]string, len(row))
		for j, cell := range row {
			rows[i][j] = escape(cell)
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
