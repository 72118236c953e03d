package table

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// maxTitleRows is how many rows may stand above a header.
const maxTitleRows = 20

// A row is one of a file's first rows that are not empty.
type row struct {
	line  int
	raw   span
	cells []string
	err   error
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func (r row) filled() int {
	n := 0
	for _, cell := range r.cells {
		if !isBlank(cell) {
			n++
		}
	}
	return n
}

// checkTitle refuses rows whose header stands too low to be taken for one.
func (t *Table) checkTitle(rows []row) error {
	if t.options.Header == HeaderNo || t.namedHeader(rows) >= 0 {
		return nil
	}
	for i := maxTitleRows + 1; i < len(rows); i++ {
		if names := t.knownNames(rows[i]); names > 1 && 2*names > rows[i].filled() && !anyRecurs(rows[i:]) && !hasRowAbove(rows, i) {
			return longTitle.Err(rows[i].line, maxTitleRows)
		}
	}
	return nil
}

// findHeader sets the columns of t, and returns the index of their row, or -1.
func (t *Table) findHeader(rows []row) int {
	header := -1
	if len(rows) > 0 && t.options.Header != HeaderNo {
		header = t.namedHeader(rows)
		if header < 0 {
			header = t.contrastingHeader(rows)
		}
		if header < 0 && t.options.Header == HeaderYes {
			header = belowTitle(rows)
		}
	}
	if header < 0 {
		t.Columns = numberedColumns(usedWidth(rows))
		if t.options.Header != HeaderNo && len(rows) > 0 && (standsOut(rows) > 0 || numbersColumns(rows[0])) {
			t.tell(firstIsRow.With(rows[0].line))
		}
		return -1
	}

	names, body := rows[header], rows[header+1:]
	t.HasHeader, t.Columns = true, make([]string, max(filledWidth(names.cells), min(len(names.cells), usedWidth(body))))
	for i := range t.Columns {
		t.Columns[i] = names.cell(i)
	}
	if hasRowNames(names, body) {
		t.Columns = slices.Insert(t.Columns, 0, "")
	}
	if header > 0 {
		t.tell(titleAboveHeader.With(names.line))
	} else if t.knownNames(names) == 0 && t.options.Header != HeaderYes {
		t.tell(firstIsHeader.With(names.line))
	}
	return header
}

func (t *Table) knownNames(r row) int {
	const longestName = 200
	n := 0
	for i := range r.cells {
		if name := r.cell(i); name != "" && len(name) <= longestName && !isNumber(name) && t.options.IsColumnName(name) {
			n++
		}
	}
	return n
}

// namedHeader finds the row with the most known column names. One name alone
// could be a class or a text, so it counts only in the table's first row.
func (t *Table) namedHeader(rows []row) int {
	header, most := -1, 0
	for i, r := range rows[:min(len(rows), maxTitleRows+1)] {
		names := t.knownNames(r)
		if names <= most {
			continue
		}
		_, fullRows := usualWidth(rows[:i])
		first := i == belowTitle(rows)
		switch {
		case first && (names > 1 && !allRecur(rows[i:]) || !anyRecurs(rows[i:])):
		case !first && names > 1 && r.filled() > 1 && !anyRecurs(rows[i:]) && (header < 0 || fullRows < 2) && !hasRowAbove(rows, i):
		case i == 0 && r.filled() > 1 && !anyRecurs(rows): // above rows that are all too wide
		default:
			continue
		}
		header, most = i, names
	}
	return header
}

// contrastingHeader finds a header of unknown names by how it differs from the rows below.
func (t *Table) contrastingHeader(rows []row) int {
	header := belowTitle(rows)
	rows = rows[header:]
	if len(rows) < 2 || anyRecurs(rows) {
		return -1
	}
	if width, _ := usualWidth(rows[1:]); filledWidth(rows[0].cells) > width {
		return -1 // a row with a separator in its text
	}
	numbersBelow := func(column int) bool {
		return !slices.ContainsFunc(rows[1:], func(r row) bool { return !isNumber(r.cell(column)) && r.cell(column) != "" }) &&
			rows[1].cell(column) != ""
	}
	for column := range rows[0].cells {
		name := rows[0].cell(column)
		pandasIndex := column == 0 && name == "" && rows[0].filled() == len(rows[0].cells)-1 && countsRows(rows[1:])
		if pandasIndex || numbersBelow(column) && !isNumber(name) && !isMissing(name) {
			return header
		}
	}
	if n := standsOut(rows); n > 1 && rows[0].cell(0) != rows[0].cell(1) || n == 1 && namesProse(rows) || numbersFloatColumns(rows) {
		return header
	}
	return -1
}

// namesProse reports whether the first row has a word above a column of much longer texts.
func namesProse(rows []row) bool {
	const longestName, shortestProse = 12, 16
	for column := range rows[0].cells {
		name, longer := rows[0].cell(column), 0
		for _, r := range rows[1:] {
			if len(r.cell(column)) >= max(shortestProse, 3*len(name)) {
				longer++
			}
		}
		isWord := !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if isWord && name != "" && len(name) <= longestName && longer >= len(rows)*9/10 {
			return true
		}
	}
	return false
}

// bareTitle counts the rows of a title above a table without a header: a
// spreadsheet has padded them, and their one word is no class of the rows below.
func (t *Table) bareTitle(rows []row) int {
	if len(rows) == 0 || t.options.Header == HeaderNo {
		return 0
	}
	title := belowTitle(rows)
	if title == 0 || standsOut(rows[title-1:]) == 0 || slices.ContainsFunc(rows[:title], func(r row) bool {
		return r.err != nil || r.cell(0) == "" || len(r.cells) != len(rows[title].cells)
	}) {
		return 0
	}
	t.Notices = nil // of the first row as a header
	t.tell(titleAboveRows.With(rows[title].line))
	return title
}

// belowTitle is the first row that is not a title: one with a single filled
// cell, or with fewer cells, above a wider table.
func belowTitle(rows []row) int {
	width, _ := usualWidth(rows)
	for i, r := range rows[:min(len(rows), maxTitleRows+1)] {
		if r.err == nil && len(r.cells) >= width && (r.filled() > 1 || usedWidth(rows) < 2 || r.cell(0) == "" && countsRows(rows[i+1:])) ||
			hasRowNames(r, rows[i+1:]) {
			return i
		}
	}
	return 0
}

// recurs reports whether the first row's word in a column is also in a row
// below, as a class would be. Copies of the whole row may be repeated headers.
func recurs(rows []row, column int) bool {
	word := rows[0].cell(column)
	keys := sync.OnceValue(rows[0].keys)
	return word != "" && !isNumber(word) && slices.ContainsFunc(rows[1:], func(r row) bool {
		return r.cell(column) == word && (len(r.cells) == 1 || !slices.Equal(r.keys(), keys()))
	})
}

// keys are the words of a row, whatever their spelling and order.
func (r row) keys() (keys []string) {
	for _, cell := range r.cells {
		if !isBlank(cell) {
			keys = append(keys, Key(cell))
		}
	}
	slices.Sort(keys)
	return keys
}

// hasRowAbove reports whether one of the rows above the i-th is like those below it, and so no title.
func hasRowAbove(rows []row, i int) bool {
	return slices.ContainsFunc(rows[:i], func(above row) bool {
		isLike := len(above.cells) == len(rows[i].cells) && above.filled() > 1
		for column := 0; isLike && column < len(above.cells); column++ {
			isLike = slices.ContainsFunc(rows[i+1:], func(r row) bool {
				return r.cell(column) == above.cell(column) || isNumber(r.cell(column)) && isNumber(above.cell(column))
			})
		}
		return isLike
	})
}

func anyRecurs(rows []row) bool {
	for column := range rows[0].cells {
		if recurs(rows, column) {
			return true
		}
	}
	return false
}

func allRecur(rows []row) bool {
	for column := range rows[0].cells {
		if !recurs(rows, column) {
			return false
		}
	}
	return true
}

// standsOut counts the columns in which every value occurs again, apart from
// a word in the first row.
func standsOut(rows []row) int {
	const enoughRows = 6
	n := 0
	for column := range rows[0].cells {
		counts := map[string]int{}
		for _, r := range rows {
			counts[r.cell(column)]++
		}
		single := 0
		for _, count := range counts {
			if count == 1 {
				single++
			}
		}
		if first := rows[0].cell(column); len(rows) >= enoughRows && single == 1 && counts[first] == 1 && !isNumber(first) {
			n++
		}
	}
	return n
}

// numbersColumns reports whether a row is 0, 1, 2, as the header is that pandas gives unnamed columns.
func numbersColumns(r row) bool {
	for column := range r.cells {
		if r.cell(column) != strconv.Itoa(column) {
			return false
		}
	}
	return true
}

// numbersFloatColumns recognizes the header 0, 1, 2 that pandas gives a matrix of scores.
func numbersFloatColumns(rows []row) bool {
	for column := range rows[0].cells {
		if slices.ContainsFunc(rows[1:], func(r row) bool {
			return !isNumber(r.cell(column)) || !strings.ContainsAny(r.cell(column), ".,e")
		}) {
			return false
		}
	}
	return len(rows[0].cells) > 1 && numbersColumns(rows[0])
}

// hasRowNames recognizes R's write.table, whose header has no cell for the row numbers.
func hasRowNames(header row, body []row) bool {
	return len(body) > 1 && countsRows(body) && body[0].cell(0) == "1" && body[len(body)-1].cell(0) == strconv.Itoa(len(body)) &&
		len(header.cells) > 1 && usedWidth(body) == len(header.cells)+1
}

// countsRows reports whether the first column holds distinct whole numbers, as an index does.
func countsRows(rows []row) bool {
	seen := map[int]bool{}
	for _, r := range rows {
		n, err := strconv.Atoi(r.cell(0))
		if err != nil || seen[n] {
			return false
		}
		seen[n] = true
	}
	return len(rows) > 0
}

// usualWidth is the commonest number of cells, and how many rows have it. On
// a tie it is the one that came first, unless that is 1.
func usualWidth(rows []row) (width, count int) {
	counts := map[int]int{}
	for _, r := range rows {
		if r.err == nil {
			counts[len(r.cells)]++
		}
	}
	for _, r := range rows {
		if n := counts[len(r.cells)]; n > count || n == count && width == 1 {
			width, count = len(r.cells), n
		}
	}
	return width, count
}

// usedWidth is the usual width without the columns on the right that are always empty.
func usedWidth(rows []row) int {
	usual, _ := usualWidth(rows)
	used := 1
	for _, r := range rows {
		used = max(used, min(usual, filledWidth(r.cells)))
	}
	return used
}

func filledWidth(cells []string) int {
	n := len(cells)
	for n > 0 && isBlank(cells[n-1]) {
		n--
	}
	return n
}

// isMissing recognizes the words that programs write for a missing number.
func isMissing(cell string) bool {
	return slices.Contains([]string{"", "nan", "na", "null", "none", "inf"}, Key(cell))
}
