package table_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/notice"
)

// The files in testdata are written by their real producers: see make.py and make_spark.py.

func openPath(t *testing.T, path string) (*table.Table, error) {
	f, err := input.Open(t.Context(), path)
	if err != nil {
		return nil, err
	}
	t.Cleanup(f.Close)
	return table.Open(t.Context(), f, table.Options{IsColumnName: isColumnName})
}

func fixture(t testing.TB, name string) []byte {
	content, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return content
}

func TestWhatProducersWrite(t *testing.T) {
	const (
		types = "small|wide|half|date|time|stamp|utc|uuid|byte|signed|flag|kind|long" +
			" / 1:1.00|1|0.5|2024-01-02|03:04:05.6|2024-01-02T03:04:05.6|2024-01-02T03:04:05.6Z|" +
			"00000000-0000-0000-0000-0000000000ff|255|-3|true|体育|a" +
			" / 2:-0.05|-1000000000000000000000000000000|-2|1969-12-31|00:00:00|1960-01-01T00:00:00|||0|300|false||" +
			" / 3:|||||||||||体育|"
		nested = "list|deep|fixed|top|meta.by|meta.n" +
			` / 1:[0.5,null]|[[1,2],[],null,[3]]|[1,2]|[{"label":"a","score":0.75},{"label":"b","score":0.25}]|x|1` +
			" / 2:[]|[[4]]|[3,4]|[]||2 / 3:||[5,6]|||"
		plain   = "label|pred / 2:a|b / 3:b|b"
		awkward = `pos|say "hi", C:\dir\`
	)
	for name, want := range map[string]string{
		"types.parquet": types, "types.feather": types, "nested.parquet": nested, "nested.feather": nested,
		"table.csv.zip": plain, "table.csv.bz2": plain, "table.csv.xz": plain,

		"int96.parquet":      "stamp / 1:2024-01-02T03:04:05.6 / 2:1960-01-01T00:00:00 / 3:",
		"views.arrow":        "text|kind / 1:short|b / 2:a text of more than twelve bytes|a / 3:|b",
		"classlabel.parquet": "text|label / 1:good film|1 / 2:dull film|0 / 3:a film|",
		"datasets/test":      "text|label / 1:good film|1 / 2:dull film|0 / 1:a film|",
		"merged.xlsx":        "topic|id|label|pred / 2:t|7|a|b / 3:t|8|b|b",
		"version3.npy":       "1 / 1:0 / 2:1",
		"extras.npz": "y_true|score|probs.0|probs.1|rows.0|rows.1|right|name" +
			" / 1:0|0.25|0.5|0.5|0.5|0.5|true|a / 2:1|1|0.25|0.75|0.25|0.75|false|",

		"spark/csv":  `label|text|topic / 2:pos|back\slash| / 2:` + awkward + "|a/b / 3:neg|two\nlines|a/b",
		"spark/bare": "1|2 / 1:pos|back\\slash / 1:neg|two\nlines / 3:" + awkward,
		"spark/json": "label|text|topic|probability / 1:" + awkward + "|a/b|[0.25,0.75] / 2:neg|two\nlines|a/b|[1.0,0]" +
			` / 1:pos|back\slash||[0.5,0.5]`,
		"spark/parquet": `label|text|probability|index|topic / 1:pos|back\slash|[0.5,0.5]|0| / 1:` + awkward +
			"|[0.25,0.75]|0|a/b / 2:neg|two\nlines|[1,0]|1|a/b",
	} {
		if got := shown(openPath(t, filepath.Join("testdata", name))); got != want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	for name, want := range map[string]string{
		"formulas-openpyxl.xlsx":   ":2: the formula in B2 was never calculated. Open the workbook in a spreadsheet, recalculate",
		"formulas-xlsxwriter.xlsx": ":2: the formula in B2 was never calculated",
		"datasets":                 "holds the splits train, test. Give one",
		"spark":                    "not one of a table's parts",
	} {
		if got := shown(openPath(t, filepath.Join("testdata", name))); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	for content, want := range map[string]string{
		"\x80\x04\x95": "pickle", "\x89HDF\r\n": "HDF5", "Obj\x01": "Avro", "SQLite format 3\x00": "SQLite",
		"version https://git-lfs.github.com/spec/v1\n": "Git LFS",
	} {
		if got := show("f.csv", []byte(content), table.Options{}); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestContentDecidesOnAPipe(t *testing.T) {
	for _, name := range []string{"extras.npz", "types.feather", "table.csv.zip", "table.csv.xz", "merged.xlsx"} {
		got, want := show("stdin", fixture(t, name), table.Options{}), shown(openPath(t, filepath.Join("testdata", name)))
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestACutFileIsNeverRead(t *testing.T) {
	for _, name := range []string{"table.csv.xz", "table.csv.bz2", "table.csv.zip", "views.arrow", "datasets/train/data-00000-of-00001.arrow"} {
		content := fixture(t, name)
		for size := 10; size < len(content); size++ {
			if got := show("f", content[:size], table.Options{}); !strings.HasPrefix(got, "f: ") {
				t.Fatalf("%d bytes of %s gave %q", size, name, got)
			}
		}
	}
}

func TestClassNames(t *testing.T) {
	for name, want := range map[string]string{"classlabel.parquet": "neg pos", "datasets/train": "neg pos", "spark/parquet": "pos neg"} {
		opened, err := openPath(t, filepath.Join("testdata", name))
		must(t, err)
		var got []string
		for column := range opened.Columns {
			got = append(got, opened.ClassNames(column)...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}

func TestArraysThatAreNoColumnsAreNamed(t *testing.T) {
	opened, err := openPath(t, "testdata/extras.npz")
	must(t, err)
	told := strings.Join(notice.Strings(opened.Notices), "\n")
	for _, name := range []string{"classes_", "threshold", "images", "settings"} {
		if !strings.Contains(told, `"`+name+`" is passed over`) {
			t.Errorf("nothing of %s in:\n%s", name, told)
		}
	}
}

func TestFolders(t *testing.T) {
	const part = "label,pred\na,b\n"
	type files = map[string]string
	for _, c := range []struct {
		name  string
		files files
		want  string
	}{
		{"by number", files{"2.part": part, "10.part": "pred,label\nc,d\n", "_SUCCESS": ""}, "label|pred / 2:a|b / 2:d|c"},
		{"empty parts", files{"part-0.csv": "", "part-1.csv": "label,pred\n", "part-2.csv": part}, "label|pred / 2:a|b"},
		{"no header", files{"label=a/part-0.csv": "x,y\n", "label=b/part-0.csv": "z,w\n"}, "1|2|label / 1:x|y|a / 1:z|w|b"},
		{"side by side", files{"train.csv": part, "test.csv": part}, "not one of a table's parts"},
		{"other columns", files{"part-0.csv": part + part[11:], "part-1.csv": "label,text\na,b\n"}, "part-1.csv: its columns are not those of"},
		{"bad row", files{"part-0.csv": part, "part-1.csv": part + "c\n"}, "part-1.csv:3: this row has 1 cell"},
		{"unfinished", files{"part-0.csv": part, "_temporary/0": ""}, "has not finished"},
		{"Delta", files{"part-0.csv": part, "_delta_log/0.json": ""}, "Delta Lake"},
		{"a shard is missing", files{"train-00000-of-00002.csv": part}, "has 1 shard, whose names say that there are 2"},
		{"uneven partitions", files{"a=1/part-0.csv": part, "b=1/part-0.csv": part}, "not partitioned by the same columns"},
	} {
		dir := t.TempDir()
		for name, content := range c.files {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
		}
		if got := shown(openPath(t, dir)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzArrow(f *testing.F) {
	for _, name := range []string{"types.feather", "nested.feather", "views.arrow", "datasets/train/data-00000-of-00001.arrow"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, content []byte) { mustNotPanic(t, "f", content) })
}

func FuzzParquet(f *testing.F) {
	for _, name := range []string{"types.parquet", "nested.parquet", "classlabel.parquet"} {
		f.Add(fixture(f, name))
	}
	f.Fuzz(func(t *testing.T, content []byte) { mustNotPanic(t, "f.parquet", content) })
}

// mustNotPanic reads a file whole, and checks that the sample has the table's width.
func mustNotPanic(t *testing.T, name string, content []byte) {
	opened, err := open(name, content, table.Options{BadRows: &input.BadRows{Skip: true}})
	if err != nil {
		return
	}
	_, _ = opened.Find("a.0.b")
	for _, row := range opened.Sample {
		if len(row) != len(opened.Columns) {
			t.Fatalf("a row of %d cells under %d columns", len(row), len(opened.Columns))
		}
	}
	_, _ = scan(opened)
}
