package table_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/notice"
)

func isColumnName(cell string) bool {
	return slices.Contains([]string{"label", "pred", "score", "text", "review"}, table.Key(cell))
}

func open(name string, content []byte, options table.Options) (*table.Table, error) {
	f, err := input.NewFile(context.Background(), name, bytes.NewReader(content), 0)
	if err != nil {
		return nil, err
	}
	options.IsColumnName = isColumnName
	return table.Open(context.Background(), f, options)
}

// scan returns every row, with its line first.
func scan(t *table.Table) ([][]string, error) {
	var columns []int
	for i := range t.Columns {
		columns = append(columns, i)
	}
	var all [][]string
	err := table.Scan(context.Background(), t, columns, func(_ int, b *table.Block) ([][]string, error) {
		rows := make([][]string, b.Len())
		for i := range rows {
			rows[i] = []string{strconv.Itoa(b.Line(i))}
			for k := range columns {
				rows[i] = append(rows[i], string(b.Column(k).Bytes(i)))
			}
		}
		return rows, nil
	}, func(rows [][]string) error { all = append(all, rows...); return nil })
	return all, err
}

// show reads a file into "header / line:row / line:row", or its error.
func show(name string, content []byte, options table.Options) string {
	return shown(open(name, content, options))
}

func shown(t *table.Table, err error) string {
	if err != nil {
		return err.Error()
	}
	rows, err := scan(t)
	if err != nil {
		return err.Error()
	}
	parts := []string{strings.Join(t.Columns, "|")}
	for _, row := range rows {
		parts = append(parts, row[0]+":"+strings.Join(row[1:], "|"))
	}
	return strings.Join(parts, " / ")
}

func TestShapes(t *testing.T) {
	const plain = "label|pred / 2:a|b / 3:b|b"
	for _, c := range []struct{ name, content, want string }{
		{"comma", "label,pred\na,b\nb,b\n", plain},
		{"no last line ending", "label,pred\na,b\nb,b", plain},
		{"tab", "label\tpred\na\tb\nb\tb\n", plain},
		{"bar", "label|pred\na|b\nb|b\n", plain},
		{"space", "label pred\na b\nb b\n", plain},
		{"BOM and CRLF", "\uFEFFlabel,pred\r\na,b\r\nb,b\r\n", plain},
		{"CR", "label,pred\ra,b\rb,b\r", plain},
		{"CR CR LF", "label,pred\r\r\na,b\r\r\nb,b\r\r\n", plain},
		{"UTF-16", "\xff\xfel\x00\t\x001\x00\n\x00", "1|2 / 1:l|1"},
		{"quoted", `"label", "pred"` + "\n" + `"a","b" ` + "\n" + `"b","b"`, plain},
		{"padded with empty columns", "label,pred,,\na,b,,\nb,b\n", plain},
		{"separator after each row", "label,pred\na,b,\nb,b,\n", plain},
		{"declared separator", "sep=;\nlabel;pred\na,x;b\n", "label|pred / 3:a,x|b"},
		{"decimal commas", "label;score\na;0,5\nb;1,5\n", "label|score / 2:a|0,5 / 3:b|1,5"},
		{"decimal commas, no header", "a;0,5\nb;1,5\n", "1|2 / 1:a|0,5 / 2:b|1,5"},
		{"empty rows", "\n\nlabel,pred\n,\na,b\n \n , \nb,b\n\n", "label|pred / 5:a|b / 8:b|b"},
		{"title", "Results of May\n\nlabel,pred\na,b\n", "label|pred / 4:a|b"},
		{"title from a spreadsheet", "Results,\nScore,\n,\nlabel,pred\na,b\n", "label|pred / 5:a|b"},
		{"title of key and value", "Model,bert\nDate,today\nlabel,pred\na,b\n", "label|pred / 4:a|b"},
		{"title above unknown names", "Results\nx,y\n1,0.5\n0,0.2\n", "x|y / 3:1|0.5 / 4:0|0.2"},
		{"unknown names above classes", "gold,mine\na,a\nb,a\na,b\nb,b\na,a\n", "gold|mine / 2:a|a / 3:b|a / 4:a|b / 5:b|b / 6:a|a"},
		{"pandas index", ",x,y\n0,a,c\n1,b,d\n", "|x|y / 2:0|a|c / 3:1|b|d"},
		{"pandas series", ",label\n0,a\n1,b\n", "|label / 2:0|a / 3:1|b"},
		{"pandas matrix", "0,1\n0.2,0.8\n1.0,0.0\n", "0|1 / 2:0.2|0.8 / 3:1.0|0.0"},
		{"R row names", "\"label\"\t\"pred\"\n\"1\"\ta\tb\n\"2\"\tb\tb\n", "|label|pred / 2:1|a|b / 3:2|b|b"},
		{"no header", "0,1\n1,1\n", "1|2 / 1:0|1 / 2:1|1"},
		{"a class called review", "review\tgood\nnews\tbad\nreview\tfine\n", "1|2 / 1:review|good / 2:news|bad / 3:review|fine"},
		{"a missing number is no header", "1,NaN\n0,0.5\n", "1|2 / 1:1|NaN / 2:0|0.5"},
		{"quotes are text in a bare TSV", "a\t\"so, so\nb\tfine\"\n", "1|2 / 1:a|\"so, so / 2:b|fine\""},
		{"unless every cell is in quotes", "\"a\"\t\"x \"\"y\"\"\"\n\"b\"\t\"z\"\n", "1|2 / 1:a|x \"y\" / 2:b|z"},
		{"tabs with mostly nothing after them", "a\tx\nb\t\na\t\n", "1|2 / 1:a|x / 2:b| / 3:a|"},
		{"title without a header", "Report\t\n\t\na\tu\nb\tv\na\tw\nb\tx\na\ty\n", "1|2 / 3:a|u / 4:b|v / 5:a|w / 6:b|x / 7:a|y"},
		{"an empty first text is no title", "a\t\na\tu\nb\tv\na\tw\nb\tx\na\ty\n", "1|2 / 1:a| / 2:a|u / 3:b|v / 4:a|w / 5:b|x / 6:a|y"},
		{"quoted line break", "label,text\r\na,\"x\r\n\"\"y\"\"\"\r\nb,5\" disk\r\n", "label|text / 2:a|x\n\"y\" / 4:b|5\" disk"},
		{"one column", "label\na\nb\n", "label / 2:a / 3:b"},
		{"one column with commas", "text\nso, so\nwell, well\nyes, no\n", "text / 2:so, so / 3:well, well / 4:yes, no"},
		{"joined files keep their BOMs", "a\tx\n\uFEFFb\ty\n", "1|2 / 1:a|x / 2:b|y"},
		{"numbers with spaces", "0.1 0.9\n0.7 0.3\n", "1|2 / 1:0.1|0.9 / 2:0.7|0.3"},

		{"short row", "label,pred\na,b\nb\n", "f:3: this row has 1 cell where the header has 2: there is no comma in it"},
		{"long row", "label,text\na,b\na,c\nb,so, so\n", "f:4: this row has 3 cells where the header has 2. A cell with a comma in it needs quotes"},
		{"open quote", "label,text\na,\"b\nb,c\n", "f:2: a quote opens a cell and is never closed"},
		{"repeated header", "label,pred\na,b\nlabel,pred\n", "f:3: the header is here again. To read several files as one, give each as an argument"},

		{"JSON Lines", "{\"label\":\"a\",\"pred\":\"b\"}\r\n\n{\"pred\": \"\\u0062\", \"label\": null}\n", "label|pred / 1:a|b / 3:|b"},
		{"JSON with nested values", `{"label":["a"],"p":{"a":0.5,"b":NaN}}` + "\n" + `{"label":[]}`, `label|p.a|p.b / 1:["a"]|0.5|NaN / 2:[]||`},
		{"JSON array", "[\n{\"label\":\"a\",\"pred\":\"b\"},\n{\"label\":\"b\",\"pred\":\"b\"}\n]\n", plain},
		{"indented objects", "{\n \"label\": 1\n}\n{\n \"label\": 2\n}\n", "label / 1:1 / 4:2"},
		{"JSON columns", `{"label":{"0":"a","1":"b"},"pred":{"0":1,"1":2}}`, "label|pred / 1:a|1 / 2:b|2"},
		{"JSON lists", `{"label":["a","b"],"pred":[1,2]}`, "label|pred / 1:a|1 / 2:b|2"},
		{"JSON split", `{"columns":["label","pred"],"index":[0,1],"data":[["a",1],["b",2]]}`, "label|pred / 1:a|1 / 2:b|2"},
		{"JSON index", `{"0":{"label":"a"},"1":{"label":"b"}}`, "label / 1:a / 2:b"},
		{"JSON wrapper", `{"model":"m","rows":[{"label":"a"},{"label":"b"}]}`, "label / 1:a / 2:b"},
		{"JSON lists of two lengths", `{"label":["a","b"],"pred":[1]}`, `f: "label" has 2 values and "pred" has 1`},
		{"JSON array cut short", `[{"label":"a"},{"label":"b"}`, "f:1: the file is cut short: its JSON array is not closed"},
		{"JSON key twice", `{"label":1}` + "\n" + `{"label":1,"label":2}`, `f:2: the key "label" is here twice`},
		{"bad JSON", `{"label":1}` + "\n" + `{"label":}`, "f:2: this is not valid JSON: invalid character '}' looking for beginning of value"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := show("f", []byte(c.content), table.Options{}); got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestJSONArraysOfValues(t *testing.T) {
	for content, want := range map[string]string{
		`[0, 1, "x"]`:        "1 / 1:0 / 1:1 / 1:x",
		`[[1, 2], [3, 4]]`:   "1|2 / 1:1|2 / 1:3|4",
		"[1, 2]\n[3, 4]\n":   "1|2 / 1:1|2 / 2:3|4",
		`[["a"], ["a","b"]]`: `1 / 1:["a"] / 1:["a","b"]`,
		`[]`:                 "1",
	} {
		if got := show("f.json", []byte(content), table.Options{}); got != want {
			t.Errorf("%s: got %q, want %q", content, got, want)
		}
	}
}

func TestOneFaultCostsOneRow(t *testing.T) {
	bad := &input.BadRows{Skip: true}
	got := show("f", []byte("label,text\na,\"open\nb,fine\nc,\"fine\"\nd,\xff\ne,fine\n"), table.Options{BadRows: bad})
	if want := "label|text / 3:b|fine / 4:c|fine / 6:e|fine"; got != want || bad.Count != 2 {
		t.Errorf("got %q with %d bad rows, want %q with 2", got, bad.Count, want)
	}
}

func TestLimits(t *testing.T) {
	var workbook strings.Builder
	parts := zip.NewWriter(&workbook)
	for _, name := range []string{"xl/workbook.xml", "xl/styles.xml"} {
		part, _ := parts.Create(name)
		_, _ = part.Write([]byte(strings.Repeat("<a>", table.MaxDepth+1)))
	}
	if err := parts.Close(); err != nil {
		t.Fatal(err)
	}
	for want, content := range map[string]string{
		"XML nests more than 64": workbook.String(),
		"limit of 128 MiB":       "\x28\xb5\x2f\xfd\x00\x90\x09\x00\x00a",
		"JSON may nest at most":  `{"label":` + strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000) + `,"text":""}`,
		"longer than the limit":  "label,text\na,\"" + strings.Repeat("x\n", input.MaxLine/2+1),
		"at most 100000 column":  strings.Repeat("a,", table.MaxColumns+5) + "\n",
		"nest at most 64 deep":   `{"label":1,` + strings.Repeat(`"a":{`, 100) + strings.Repeat("}", 101),
	} {
		if got := show("f", []byte(content), table.Options{}); !strings.Contains(got, want) {
			t.Errorf("got %.200q, want %q", got, want)
		}
	}
}

// Files of many chunks must come out as they were written, on both paths.
func TestLargeFiles(t *testing.T) {
	for _, alphabet := range []string{"ab1", "ab \",\n体"} {
		random, letters := rand.New(rand.NewPCG(1, 2)), []rune(alphabet)
		var csvFile, arrayFile bytes.Buffer
		var want [][]string
		w := csv.NewWriter(&csvFile)
		_ = w.Write([]string{"label", "text"})
		for i := range 40_000 {
			text := make([]rune, random.IntN(30))
			for j := range text {
				text[j] = letters[random.IntN(len(letters))]
			}
			want = append(want, []string{strconv.Itoa(i), string(text)})
			_ = w.Write(want[i])
			fmt.Fprintf(&arrayFile, `,{"label":%d,"text":%q}`, i, string(text))
		}
		w.Flush()
		for _, content := range []string{csvFile.String(), "[" + arrayFile.String()[1:] + "]"} {
			if diff := cmp.Diff(want, cellsOf(t, content, table.Options{})); diff != "" {
				t.Errorf("%.20q: %.500s", content, diff)
			}
		}
	}
}

func cellsOf(t *testing.T, content string, options table.Options) [][]string {
	t.Helper()
	tab, err := open("f", []byte(content), options)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := scan(tab)
	if err != nil {
		t.Fatal(err)
	}
	for i := range rows {
		rows[i] = rows[i][1:]
	}
	return rows
}

func FuzzAgreesWithEncodingCSV(f *testing.F) {
	f.Add("a,b\n\"c\"\"\n\",d\r\n")
	f.Add("\"a\nb,\nc\\\",d\n")
	f.Add(strings.Repeat("1,0.5\n,x\n", 30))
	f.Fuzz(func(t *testing.T, body string) {
		reader := csv.NewReader(strings.NewReader(body))
		reader.FieldsPerRecord = 2
		want, err := reader.ReadAll()
		// On purpose, assay reads a lone CR as a line ending and drops a BOM.
		if err != nil || strings.ToValidUTF8(body, "") != body || strings.ContainsAny(strings.ReplaceAll(body, "\r\n", ""), "\r\uFEFF") ||
			strings.Contains(strings.ToLower(body), "label") {
			return
		}
		want = slices.DeleteFunc(want, func(row []string) bool { return strings.TrimSpace(row[0]+row[1]) == "" })
		if got := cellsOf(t, "sep=,\nlabel,pred\n"+body, table.Options{}); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func FuzzAnyFile(f *testing.F) {
	for _, seed := range []string{"t\n\nlabel;pred\n\"a\";1,5\n", `[{"a":{"b":[1]}}]`, `{"a":[1],"b":{"0":2}}`, "{\"a\":1}\n[2]\n"} {
		f.Add([]byte(seed))
	}
	f.Add(parquetSample(f))
	f.Add(workbookSample(f))
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, name := range []string{"f", "f.json"} {
			if show(name, content, table.Options{BadRows: &input.BadRows{Skip: true}}) == "" && len(content) == 0 {
				t.Error("neither columns nor an error")
			}
		}
	})
}

func floats(t *testing.T, cells []string) []float64 {
	t.Helper()
	tab, err := open("f", []byte("score\n"+strings.Join(cells, "\n")+"\n"), table.Options{BadRows: &input.BadRows{Skip: true}})
	if err != nil {
		t.Fatal(err)
	}
	var all []float64
	err = table.Scan(t.Context(), tab, []int{0}, func(_ int, b *table.Block) ([]float64, error) {
		values := make([]float64, b.Len())
		b.Numbers(0, notice.Notice{}, values, 1)
		for row, rejected := range b.Rejected() {
			if rejected {
				values[row] = math.NaN()
			}
		}
		return values, nil
	}, func(values []float64) error { all = append(all, values...); return nil })
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestFloatsAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cells := []string{"9007199254740993", "9007199254740992.5", "0.000000000000000000000000001", "-0.0", "18446744073709551616", "1e+02"}
	for range 100_000 {
		v := random.NormFloat64() * math.Pow(10, float64(random.IntN(20)-12))
		cells = append(cells, strconv.FormatFloat(v, "gfe"[random.IntN(3)], random.IntN(22)-1, 64))
	}
	for range 50_000 { // any digits, also where they fall halfway between two floats
		digits := fmt.Sprintf("%012d%012d", random.Int64N(1e12)>>random.IntN(60), random.Int64N(1e12))
		cells = append(cells, fmt.Sprintf("%d.%s", random.IntN(10)*random.IntN(2), digits[:1+random.IntN(24)]))
	}
	for i, got := range floats(t, cells) {
		if want, _ := strconv.ParseFloat(cells[i], 64); math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s: got %v, want %v", cells[i], got, want)
		}
	}
}

func FuzzFloatsAgreeWithStrconv(f *testing.F) {
	f.Add("0.12345678901234567")
	f.Add("-12.5e-07")
	f.Fuzz(func(t *testing.T, cell string) {
		if cell == "" || strings.Trim(cell, "0123456789.eE+-") != "" || strings.ContainsFunc(cell, func(r rune) bool { return !strings.ContainsRune("0123456789.eE+-", r) }) {
			return
		}
		want, err := strconv.ParseFloat(cell, 64)
		if err != nil {
			want = math.NaN()
		}
		if got := floats(t, []string{strings.Repeat("0", 32), cell})[1]; got != want && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Errorf("%s: got %v, want %v", cell, got, want)
		}
	})
}

func TestSpreadsheetNumbers(t *testing.T) {
	got := floats(t, []string{" 0.5 ", "93.5%", "−2", "+.5", `"0,25"`, "NaN", "inf", "0x10"})
	if want := "[0.5 0.935 -2 0.5 0.25 NaN NaN NaN]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if got := floats(t, []string{"2", `"1,234"`}); !math.IsNaN(got[1]) {
		t.Errorf("1,234 is ambiguous, and was read as %v", got[1])
	}
}

func TestList(t *testing.T) {
	for cell, want := range map[string][]string{
		`["a, b", "\u4f53"]`:         {"a, b", "体"},
		`['it\'s' 'b']`:              {"it's", "b"},
		"[0.1  0.9\n 1e-03]":         {"0.1", "0.9", "1e-03"},
		"3,12":                       {"3", "12"},
		"science fiction| drama":     {"science fiction", "drama"},
		"[np.float32(0.5), np.x(1)]": {"0.5", "1"},
		"[]":                         nil,
	} {
		if got, err := table.List(cell); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", cell, got, err, want)
		}
	}
}

func BenchmarkScanScores(b *testing.B) {
	content := []byte("label,pred,score\n")
	for range 1_000_000 {
		content = fmt.Appendf(content, "%d,%d,%v\n", rand.IntN(2), rand.IntN(2), rand.Float64())
	}
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		t, _ := open("f", content, table.Options{})
		scores := make([][1 << 16]float64, 64)
		err := table.Scan(b.Context(), t, []int{0, 1, 2}, func(worker int, block *table.Block) (int, error) {
			block.Numbers(2, notice.Notice{}, scores[worker][:], 1)
			return 0, nil
		}, func(int) error { return nil })
		if err != nil {
			b.Fatal(err)
		}
	}
}
