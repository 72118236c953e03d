package answers

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

// ReadMap reads spellings for [NewMatcher]: a JSON object from answers to classes, or
// a table of an answer and its class. A class that is empty, or null, means unanswered.
func ReadMap(ctx context.Context, path string, encoding input.Encoding) (map[string]string, error) {
	if strings.HasSuffix(strings.ToLower(path), ".json") {
		return readJSONMap(ctx, path, encoding)
	}
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	t, err := table.Open(ctx, f, table.Options{Encoding: encoding, IsColumnName: isMapColumn})
	if err != nil {
		return nil, err
	}
	hasCounts := t.HasHeader && len(t.Columns) == 3 && t.Columns[2] == "rows" // as in the result of eval
	if len(t.Columns) != 2 && !hasCounts {
		return nil, input.At(t.Name, 0, mapNeedsTwoColumns.Err())
	}
	spellings := map[string]string{}
	if t.HasHeader && t.Format == table.Text && !isMapColumn(t.Columns[1]) { // it only looked like one
		spellings[t.Columns[0]] = t.Columns[1]
	}
	type entry struct {
		answer, class string
		line          int
	}
	return spellings, table.Scan(ctx, t, []int{0, 1}, func(_ int, b *table.Block) (entries []entry, _ error) {
		for row := range b.Len() {
			entries = append(entries, entry{string(b.Column(0).Bytes(row)), string(b.Column(1).Bytes(row)), b.Line(row)})
		}
		return entries, nil
	}, func(entries []entry) error {
		for _, e := range entries {
			if earlier, isKnown := spellings[e.answer]; isKnown && earlier != e.class {
				return t.At(e.line, mappedTwice.Err(e.answer, earlier, e.class))
			}
			spellings[e.answer] = e.class
		}
		return nil
	})
}

func isMapColumn(cell string) bool {
	return slices.Contains([]string{"read_as", "class", "label", "to", "类别", "标签"}, strings.ToLower(strings.TrimSpace(cell)))
}

func readJSONMap(ctx context.Context, path string, encoding input.Encoding) (map[string]string, error) {
	lines, err := input.ReadLines(ctx, path, encoding)
	if err != nil {
		return nil, err
	}
	var members map[string]json.RawMessage
	if json.Unmarshal([]byte(strings.Join(lines, "\n")), &members) != nil {
		return nil, input.At(path, 0, mapNeedsTwoColumns.Err())
	}
	spellings := map[string]string{}
	for answer, value := range members {
		var class string
		if json.Unmarshal(value, &class) != nil {
			class = string(value) // a number, true or false
		}
		spellings[answer] = class
	}
	return spellings, nil
}
