package table

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
)

// jsonRows is the source of JSON Lines, of a JSON array, and of objects that
// simply follow one another. An object's members are its columns, and those of
// an object inside it are named outer.inner.
type jsonRows struct {
	stream   *stream
	encoding input.Encoding
	lines    bool           // a row is a line, so a bad one can be passed over
	array    bool           // the rows are inside brackets
	columns  map[string]int // nil if the rows are not objects
	width    int
}

func looksLikeJSON(head []byte, extension string) bool {
	start := bytes.Join(bytes.Fields(head[:min(len(head), 200)]), nil)
	named := slices.Contains([]string{".json", ".jsonl", ".ndjson"}, extension)
	return bytes.HasPrefix(start, []byte(`{"`)) || bytes.HasPrefix(start, []byte(`[{"`)) || bytes.HasPrefix(start, []byte(`[[{"`)) ||
		named && len(start) > 0 && (start[0] == '[' || start[0] == '{' || bytes.Contains(head, []byte("\n{")))
}

func (t *Table) openJSON(s *stream) error {
	j := &jsonRows{stream: s, encoding: t.options.Encoding}
	t.Format, t.source = JSON, j
	start := skipSpace(s.ahead, 0)
	end, next, err := s.firstValue(start)
	if err != nil {
		return err
	}
	alone := end < 0 || next == len(s.ahead) && s.ended
	if s.ahead[start] == '[' && (alone || !isRow(s.ahead[start:end], s.ahead[end:next])) {
		j.array = true
		s.take(start + 1)
		return t.sampleJSON(j)
	}
	if end < 0 && !s.ended && !s.paused() {
		return longDocument.Err(input.MaxLine >> 20)
	}
	if alone && end >= 0 && s.ahead[start] == '{' {
		rows, err := t.documentRows(s.ahead[start:end])
		if err != nil {
			return err
		} else if rows != nil {
			s.ahead, j.lines = rows, true
			return t.sampleJSON(j)
		}
	}
	// Only an object that is indented, as jq prints it, takes several lines.
	isIndented := len(bytes.TrimSpace(s.ahead[start:lineEnd(s.ahead, start)])) <= 1
	isJoined := end >= 0 && next < len(s.ahead) && s.ahead[next] == '{' && next < lineEnd(s.ahead, start)
	j.lines = !isIndented && !isJoined
	if j.lines {
		t.Format = JSONLines
	}
	return t.sampleJSON(j)
}

// firstValue reads ahead to the end of the value at start, and to what follows
// it. The end is -1 for a value that is cut, or too long to be a row.
func (s *stream) firstValue(start int) (end, next int, err error) {
	const longestArrayRow = 4 << 20
	for {
		end = valueEnd(s.ahead, start)
		next = skipSpace(s.ahead, max(end, 0))
		tooLong := len(s.ahead) > input.MaxLine || s.ahead[start] == '[' && len(s.ahead) > longestArrayRow
		if end >= 0 && next < len(s.ahead) || s.ended || s.paused() || tooLong {
			return end, next, nil
		}
		if err := s.fill(2 * len(s.ahead)); err != nil {
			return 0, 0, err
		}
	}
}

// isRow tells an array that is a row of JSON Lines from the first of several
// arrays of rows that cat has joined. gap is the white space that follows it.
func isRow(array, gap []byte) bool {
	if bytes.IndexByte(array, '\n') >= 0 || bytes.IndexByte(gap, '\n') < 0 {
		return false
	}
	if checkJSON(array) != nil || !isContainer(array[skipSpace(array, 1):]) {
		return true
	}
	// A score for each of a row's classes, as a pipeline gives them with top_k.
	seen := map[string]bool{}
	for item := range items(array) {
		if item[0] != '{' {
			return false
		}
		scored := newDocument(item)
		class := scored.get("label")
		if len(scored.keys) != 2 || class == nil || scored.get("score") == nil || seen[string(class)] {
			return false
		}
		seen[string(class)] = true
	}
	return len(seen) > 1
}

// sampleJSON takes the columns from the first rows.
func (t *Table) sampleJSON(j *jsonRows) error {
	s := j.stream
	for !s.ended && j.wholeRows(s.ahead) == 0 && len(s.ahead) <= input.MaxLine {
		if err := s.fill(max(chunkSize, 2*len(s.ahead))); err != nil {
			return err
		}
	}
	whole := s.ahead
	if j.lines && !s.ended {
		whole = s.head() // the last line may be cut short, and very long
	}
	head, count := whole, 0
	var fault error
	widths := map[int]bool{}
	for r := range j.records(whole, s.line) {
		value := s.ahead[r.raw.start:r.raw.end]
		if r.err == nil {
			r.err = checkJSON(value)
		}
		if r.err == nil {
			r.err = t.learnColumns(j, value, widths)
		}
		count++
		if fault == nil && (s.ended || int(r.raw.end) < len(s.ahead)) {
			fault = input.At(t.Name, r.line, r.err)
		}
		head = s.ahead[:r.raw.end]
		if count == sampleRows || len(t.Columns) > MaxColumns {
			break
		}
	}
	t.HasHeader = j.columns != nil
	if !t.HasHeader {
		t.Columns = numberedColumns(1)
		for width := range widths {
			if len(widths) == 1 && width > 1 {
				t.Columns = numberedColumns(min(width, MaxColumns+1))
			}
		}
	}
	j.width = len(t.Columns)
	if j.width > MaxColumns {
		return errTooWide
	}
	t.Sample = t.sample(func(b *Block, columns []int) {
		b.data = slices.Clip(head)
		j.parse(b, s.line, columns)
	})
	if len(t.Sample) == 0 {
		return fault
	}
	return nil
}

func (t *Table) learnColumns(j *jsonRows, value []byte, widths map[int]bool) error {
	if holdsRows(value) { // a list of objects is one cell
		widths[1] = true
		return nil
	}
	if value[0] != '{' {
		widths[len(elements(value))] = true
		return nil
	}
	if j.columns == nil {
		j.columns = map[string]int{}
	}
	return flatten(value, nil, 1, func(path, _ []byte) error {
		if _, known := j.columns[string(path)]; !known && len(t.Columns) <= MaxColumns {
			j.columns[string(path)] = len(t.Columns)
			t.Columns = append(t.Columns, string(path))
		}
		return nil
	})
}

// records finds the values in text. One that is cut short comes last, with an error.
func (j *jsonRows) records(text []byte, line int) iter.Seq[record] {
	return func(yield func(record) bool) {
		for at, counted := 0, 0; ; {
			at = j.skipBetween(text, at)
			if at == len(text) || j.array && text[at] == ']' && skipSpace(text, at+1) == len(text) {
				return
			}
			line, counted = line+bytes.Count(text[counted:at], newline), at
			r := record{line: line}
			var end int
			if j.lines {
				end = at + len(bytes.TrimRight(text[at:lineEnd(text, at)], " \t\r"))
			} else if end = valueEnd(text, at); end < 0 {
				end, r.err = len(text), openValue.Err()
			}
			r.raw, at = span{uint32(at), uint32(end)}, end
			if !yield(r) {
				return
			}
		}
	}
}

// skipBetween passes what stands between two rows, which includes the end of one array and the start of another.
func (j *jsonRows) skipBetween(text []byte, at int) int {
	for {
		at = skipSpace(text, at)
		if !j.array || at == len(text) {
			return at
		}
		if next := skipSpace(text, at+1); text[at] == ']' && next < len(text) && text[next] == '[' {
			at = next
		} else if text[at] != ',' {
			return at
		}
		at++
	}
}

func (j *jsonRows) wholeRows(text []byte) int {
	if j.lines {
		return wholeLines(text)
	}
	whole := 0
	for r := range j.records(text, 0) {
		if int(r.raw.end) < len(text) {
			whole = int(r.raw.end)
		}
	}
	return whole
}

func (j *jsonRows) pieces(columns []int) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		s, closed := j.stream, false
		for c, err := range s.chunks(j.wholeRows) {
			if rest := bytes.TrimSpace(c.text); len(rest) > 0 {
				closed = j.endsArray(rest)
			}
			if !yield(func(b *Block) { s.load(b, c); j.parse(b, c.line, columns) }, err) {
				return
			}
		}
		if j.array && !closed {
			yield(nil, input.At(s.name, s.line, unclosedArray.Err()))
		}
	}
}

// endsArray reports whether text, the last of the file, ends in a bracket that belongs to no row.
func (j *jsonRows) endsArray(text []byte) bool {
	return j.array && j.stream.ended && j.wholeRows(append(slices.Clip(text), ' ')) < len(text) && text[len(text)-1] == ']'
}

func (j *jsonRows) parse(b *Block, line int, columns []int) {
	text := b.data
	wanted := make([]bool, j.width)
	for _, column := range columns {
		wanted[column] = true
	}
	cells, seenAt, path := make([]span, j.width), make([]uint32, j.width), make([]byte, 0, 64)
	for r := range j.records(text, line) {
		set := func(column int, value []byte) error {
			if seenAt[column] == r.raw.end {
				return keyTwice.Err(b.part.Columns[column])
			}
			seenAt[column] = r.raw.end
			if wanted[column] {
				start := len(b.data)
				b.data = appendCell(b.data, value)
				cells[column] = span{uint32(start), uint32(len(b.data))}
			}
			return nil
		}
		for _, column := range columns {
			cells[column] = span{}
		}
		if r.err == nil {
			r.err = j.split(text[r.raw.start:r.raw.end], path, set)
		}
		if r.err != nil {
			b.fail(r.line, r.err)
		} else {
			b.add(r.line, r.raw, cells, columns)
		}
	}
}

// split hands each value of a row to set, with its column.
func (j *jsonRows) split(value, path []byte, set func(column int, value []byte) error) error {
	if err := j.encoding.Check(value); err != nil {
		return err
	}
	if err := checkJSON(value); err != nil {
		return err
	}
	switch {
	case (value[0] == '{') != (j.columns != nil):
		return mixedRows.Err()
	case j.columns != nil:
		return flatten(value, path, 1, func(path, member []byte) error {
			if column, ok := j.columns[string(path)]; ok {
				return set(column, member)
			}
			return nil
		})
	case j.width == 1:
		return set(0, value)
	}
	items := elements(value)
	if len(items) != j.width {
		return unlikeValues.Err(len(items), j.width)
	}
	for column, item := range items {
		_ = set(column, item) // each column is set once
	}
	return nil
}

func checkJSON(value []byte) error {
	if json.Valid(value) {
		return nil
	}
	if nestsTooDeep(value) {
		return deepJSON.Err(MaxDepth)
	}
	// Python writes these for floats, and they matter only in a column that is read.
	lenient := bytes.ReplaceAll(bytes.ReplaceAll(value, []byte("NaN"), []byte("0")), []byte("Infinity"), []byte("0"))
	if json.Valid(lenient) {
		return nil
	}
	return badJSON.Err(json.Unmarshal(value, new(json.RawMessage)))
}
