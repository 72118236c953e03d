package table_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/table"
)

// Each file is written as its second row and then, from another opening, its first.
func TestWrite(t *testing.T) {
	for want, content := range map[string][]byte{
		"label|text / 2:b|z / 3:a|x\ny": []byte("Title\r\nlabel;text\r\na;\"x\r\ny\"\r\nb;z"),
		"1|2 / 1:b|y / 2:a|\"x":         []byte("a\t\"x\nb\ty\n"),
		"label / 1:2 / 2:1":             []byte("{\"label\":1}\n{\"label\":2}"),
		"label / 2:2 / 3:1":             []byte(`[{"label":1},{"label":2}]`),

		"label|score / 2:1| / 3:TRUE|0.12345678901234568": workbookSample(t),

		`label|score|tags|probs|right / 1:b||[]|[]|false / 2:体育|0.5|["a","\""]|[0.1,0.9]|true`: parquetSample(t),
	} {
		var selections []table.Selection
		for _, row := range []int{1, 0} {
			source, err := open("f", content, table.Options{})
			must(t, err)
			var record []byte
			must(t, table.Scan(t.Context(), source, []int{0}, func(_ int, b *table.Block) ([]byte, error) {
				return bytes.Clone(b.Records()[row]), nil
			}, func(r []byte) error { record = r; return nil }))
			selections = append(selections, table.Selection{Table: source, Records: func(yield func([]byte, error) bool) { yield(record, nil) }})
		}
		var written strings.Builder
		must(t, table.Write(&written, selections))
		if got := show("f", []byte(written.String()), table.Options{}); got != want || !selections[0].Table.Like(selections[1].Table) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}
