package table_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"github.com/assay/assay/internal/files/table"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func parquetSample(t testing.TB) []byte {
	type row struct {
		Label string    `parquet:"label,dict"`
		Score *float32  `parquet:"score,optional"`
		Tags  []string  `parquet:"tags,list"`
		Probs []float64 `parquet:"probs,list"`
		Right bool      `parquet:"right"`
	}
	var file bytes.Buffer
	must(t, parquet.Write(&file, []row{{"体育", new(float32(0.5)), []string{"a", `"`}, []float64{0.1, 0.9}, true}, {Label: "b"}}))
	return file.Bytes()
}

func TestParquet(t *testing.T) {
	content := parquetSample(t)
	want := `label|score|tags|probs|right / 1:体育|0.5|["a","\""]|[0.1,0.9]|true / 2:b||[]|[]|false`
	if got := show("f", content, table.Options{}); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if got := show("f", content[:len(content)-9], table.Options{}); !strings.Contains(got, "cut short") {
		t.Errorf("a cut file gave %s", got)
	}
	// The first page's header starts with its type and its expanded size.
	huge := bytes.Clone(content)
	copy(huge[7:], "\xfe\xff\xff\xff\x0f")
	if got := show("f", huge, table.Options{}); !strings.Contains(got, "Parquet") {
		t.Errorf("a page that claims 2 GiB gave %s", got)
	}
}

func workbookSample(t testing.TB) []byte {
	book := excelize.NewFile()
	must(t, book.SetCellValue("Sheet1", "A1", "Notes on the run"))
	_, err := book.NewSheet("Data")
	must(t, err)
	must(t, book.SetCellValue("Data", "A1", "Results"))
	must(t, book.SetSheetRow("Data", "A3", &[]any{"label", "score"}))
	must(t, book.SetSheetRow("Data", "A4", &[]any{true}))
	must(t, book.SetCellFloat("Data", "B4", 0.12345678901234568, 17, 64)) // excelize writes 15 digits unless told
	must(t, book.SetSheetRow("Data", "A6", &[]any{1}))
	file, err := book.WriteToBuffer()
	must(t, err)
	return file.Bytes()
}

func TestWorkbook(t *testing.T) {
	content := workbookSample(t)
	for sheet, want := range map[string]string{
		"":       "label|score / 4:TRUE|0.12345678901234568 / 6:1|",
		"sheet1": "1 / 1:Notes on the run",
		"other":  `f: there is no sheet "other". The sheets are Sheet1, Data`,
	} {
		if got := show("f", content, table.Options{Sheet: sheet}); got != want {
			t.Errorf("sheet %q: got %s, want %s", sheet, got, want)
		}
	}
}

func TestWorkbookWithACutSheet(t *testing.T) {
	content := workbookSample(t)
	whole, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	must(t, err)
	var cut bytes.Buffer
	w := zip.NewWriter(&cut)
	for _, part := range whole.File {
		r, err := part.Open()
		must(t, err)
		text, err := io.ReadAll(r)
		must(t, err)
		text, _, _ = bytes.Cut(text, []byte(`<row r="6"`))
		to, err := w.Create(part.Name)
		must(t, err)
		_, err = to.Write(text)
		must(t, err)
	}
	must(t, w.Close())
	if got := show("f", cut.Bytes(), table.Options{}); !strings.Contains(got, "damaged in xl/worksheets/sheet2.xml") {
		t.Errorf("got %s", got)
	}
}
