package table

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/notice"
)

// LongSeparator stands in [Table.Separator] for a separator of several bytes.
const LongSeparator = 0x1f

func separatorByte(separator string) byte {
	switch len(separator) {
	case 0:
		return 0
	case 1:
		return separator[0]
	}
	return LongSeparator
}

func separatorName(separator string) notice.Notice {
	if kind := separatorNames[separator]; kind != nil {
		return kind.With()
	}
	return otherSeparator.With(separator)
}

// CheckDelimiter refuses a value of [Options.Delimiter] that cannot work.
func CheckDelimiter(delimiter string) error {
	if strings.ContainsAny(unescapeDelimiter(delimiter), "\r\n\"") {
		return badDelimiter.Err()
	}
	return nil
}

func unescapeDelimiter(delimiter string) string {
	if unescaped, err := strconv.Unquote(`"` + delimiter + `"`); err == nil {
		return unescaped
	}
	return delimiter
}

func showDelimiter(delimiter string) string { return strings.Trim(strconv.Quote(delimiter), `"`) }

// unusualSeparator finds a run of punctuation, such as _!_, or a control character,
// that nearly all the first lines have equally often. It returns how often.
func unusualSeparator(head []byte) (separator string, count int) {
	lines := slices.DeleteFunc(strings.Split(string(firstLines(head, sampleRows)), "\n"), isBlank)
	if len(lines) == 0 {
		return "", 0
	}
	const signs, longest = "!#$%&*+:;=?@^_|~", 8
	runs := strings.FieldsFuncSeq(lines[0], func(r rune) bool { return !strings.ContainsRune(signs, r) && (r < 1 || r > 8) && r != 0x1f })
	tried := map[string]bool{"__": true} // as in __label__
	for run := range runs {
		if tried[run] || len(tried) > 10 || len(run) > longest || len(run) == 1 && run[0] > ' ' {
			continue
		}
		tried[run] = true
		n, alike := strings.Count(lines[0], run), 0
		for _, line := range lines {
			if strings.Count(line, run) == n {
				alike++
			}
		}
		if 10*alike >= 9*len(lines) && n*len(run) > count*len(separator) {
			separator, count = run, n
		}
	}
	return separator, count
}

// chooseSeparator returns the separator, and where the rows start. It refuses a
// file that has an unusual one for certain, rather than split its texts at commas.
func (t *Table) chooseSeparator(head []byte) (separator string, start int, err error) {
	separator, start = declaredSeparator(head)
	if t.options.like != nil {
		return t.options.like.separator, start, nil
	}
	if t.options.Delimiter != "" {
		return unescapeDelimiter(t.options.Delimiter), start, CheckDelimiter(t.options.Delimiter)
	}
	if separator != "" {
		return separator, start, nil
	}
	separator = t.findSeparator(head)
	unusual, count := unusualSeparator(head)
	rows := dialect{separator: separator, quoting: true}.firstRows(head, 0)
	isTable := separator == "\t" || separator != "" && (t.namedHeader(rows) >= 0 || strings.Trim(unusual, separator) == "")
	if unusual == "" || isTable {
		return separator, 0, nil
	}
	// Texts have runs of one sign, as in "!!!" and "a::b".
	mixed := strings.Trim(unusual, unusual[:1]) != "" && len(unusual) > 2 && unusual[0] == unusual[len(unusual)-1]
	if unusual[0] < ' ' || mixed && (count > 1 || len(rows) > 2) {
		shown := showDelimiter(unusual)
		return "", 0, needsDelimiter.Err(shown, "'"+shown+"'")
	}
	t.unsplit = unusual
	return separator, 0, nil
}

// declaredSeparator reads Excel's first line "sep=;", and tells where the next starts.
func declaredSeparator(head []byte) (separator string, next int) {
	first := bytes.TrimRight(head[:lineEnd(head, 0)], "\r")
	if len(first) == len("sep=;") && bytes.EqualFold(first[:4], []byte("sep=")) && separatorNames[string(first[4:])] != nil {
		return string(first[4:]), min(lineEnd(head, 0)+1, len(head))
	}
	return "", 0
}

// findSeparator returns the separator under which head is most like a table, or
// "" for one column. A header with known names decides; else the share of rows
// of equal width does. On a tie the comma yields, since it may mark decimals.
func (t *Table) findSeparator(head []byte) string {
	var best string
	var bestScore float64
	for _, separator := range []string{"\t", ";", ",", "|", " "} {
		if !bytes.Contains(head, []byte(separator)) || separator == " " && best != "" {
			continue
		}
		rows := quotedDialect(separator, head, false).firstRows(head, 0)
		if separator != " " && len(rows) > 0 && errors.Is(rows[0].err, errTooWide) && best == "" {
			return separator // for the caller to refuse
		}
		score := regularity(rows)
		if separator == "\t" {
			score = tabbedShare(dialect{separator: "\t"}.firstRows(head, 0))
		}
		header := t.namedHeader(rows)
		if separator == " " && !isSpaceTable(rows, header >= 0 && t.knownNames(rows[header]) > 1) {
			continue
		}
		if separator != " " && score < 0.5 && t.checkTitle(rows) != nil {
			return separator // for the caller to refuse
		}
		if header >= 0 && len(rows[header].cells) > 1 {
			score += float64(t.knownNames(rows[header]))
		}
		if score > bestScore && score >= 0.5 {
			best, bestScore = separator, score
		}
	}
	if bestScore >= 1 || best == "" {
		return best
	}
	lines := dialect{quoting: true}.firstRows(head, 0)
	oneName := len(lines) > 0 && t.knownNames(lines[0]) == 1 && !bytes.Contains(head[:lines[0].raw.end], []byte(best))
	if oneName && t.isOneColumn(best, head) {
		return ""
	}
	return best
}

// isOneColumn tells a header of one name, above cells that happen to hold the
// separator, from a title of one word above a header.
func (t *Table) isOneColumn(separator string, head []byte) bool {
	return t.contrastingHeader(dialect{separator: separator, quoting: true}.firstRows(head, 0)) < 0
}

// regularity is the share of rows that have the usual width, if that is above 1.
func regularity(rows []row) float64 {
	width, count := usualWidth(rows)
	if width < 2 {
		return 0
	}
	return float64(count) / float64(len(rows))
}

// tabbedShare is the share of rows with a tab. Their widths may differ, since
// in label-tab-text files further tabs are text. A row with nothing after its
// tab counts half, beside others that have something there.
func tabbedShare(rows []row) float64 {
	var tabbed, trailing float64
	for _, r := range rows {
		if filledWidth(r.cells) > 1 {
			tabbed++
		} else if len(r.cells) > 1 {
			trailing++
		}
	}
	if tabbed == 0 {
		return 0
	}
	return (tabbed + trailing/2) / float64(len(rows))
}

// allQuoted reports whether every cell of several rows stands in quotes. Split
// without quoting, they show that a file's quotes are not text.
func allQuoted(rows []row) bool {
	return len(rows) > 1 && !slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool {
			return len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"'
		})
	})
}

// tabbedWidth is the number of columns in a file with tabs and no header. Where
// many rows have two cells, the wider ones have tabs in their text.
func tabbedWidth(rows []row) int {
	pairs := 0
	for _, r := range rows {
		if len(r.cells) == 2 {
			pairs++
		}
	}
	if 4*pairs >= len(rows) {
		return 2
	}
	return usedWidth(rows)
}

// isSpaceTable accepts spaces as separators only where they cannot be those of
// sentences: in a perfect grid with rows under a header, or only numbers.
func isSpaceTable(rows []row, hasHeader bool) bool {
	return regularity(rows) == 1 && (hasHeader && len(rows) > 1 || !slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return !isNumber(cell) })
	}))
}
