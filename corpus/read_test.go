package corpus_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/assay/assay/corpus"
)

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func readAll(t testing.TB, s *corpus.Source) []corpus.Row {
	t.Helper()
	rows, err := s.ReadAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// show reads a corpus into "labels=text / labels=text#id", or its error.
func show(options corpus.Options, paths ...string) string {
	s, err := corpus.Open(context.Background(), options, paths...)
	if err != nil {
		return err.Error()
	}
	defer s.Close()
	rows, err := s.ReadAll(context.Background())
	if err != nil {
		return err.Error()
	}
	return showRows(rows)
}

func showRows(rows []corpus.Row) string {
	var shown []string
	for _, row := range rows {
		shown = append(shown, strings.TrimSuffix(strings.Join(row.Labels, "+")+"="+row.Text+"#"+row.ID, "#"))
	}
	return strings.Join(shown, " / ")
}

func gzipped(content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(content))
	w.Close()
	return b.String()
}

type tableCase struct {
	name, file, content string
	options             corpus.Options
	want                string
}

func tableCases() []tableCase {
	const two = "pos=good film / neg=dull film"
	type o = corpus.Options
	optional := o{LabelsOptional: true}
	zstdWriter, _ := zstd.NewWriter(nil)
	return []tableCase{
		{"label, tab, text", "f", "pos\tgood film\nneg\tdull film\n", o{}, two},
		{"text, tab, label", "f", "good film\tpos\ndull film\tneg", o{}, two},
		{"text, tab, id", "f", "新股上市首日大涨\t2\n国足今晚迎战日本\t7\n", o{}, "2=新股上市首日大涨 / 7=国足今晚迎战日本"},
		{"one text under two labels", "f", "pos\tgood film\nneg\tgood film\n", o{}, "pos=good film / neg=good film"},
		{"labels longer than texts", "f", "entertainment\tok\nsports\thi\n", o{}, "entertainment=ok / sports=hi"},
		{"BOM", "f", "\uFEFF体育\t球赛\n", o{}, "体育=球赛"},
		{"UTF-16", "f", "\xff\xfe\x53\x4f\xb2\x80\t\x00\x03\x74\x5b\x8d", o{}, "体育=球赛"},
		{"GB18030", "f", "\xcc\xe5\xd3\xfd\t\xc7\xf2\xc8\xfc\n", o{Encoding: "gb18030"}, "体育=球赛"},
		{"space after a label", "f", "体育 \t甲\n体育\t乙\n军事\t丙\n", o{}, "体育=甲 / 体育=乙 / 军事=丙"},
		{"tabs in a text", "f", "体育\t甲\t乙\n财经 丙\n房产\t丁\n", o{SkipBadRows: true}, "体育=甲\t乙 / 房产=丁"},
		{"tabs in a text before its label", "f", "a b\tc d\t1\ng h\t1\ne f\t2\t\n", o{}, "1=a b\tc d / 1=g h / 2=e f"},
		{"a quote is text", "f", "ham\t\"Sorry, later\nspam\tWin\n", o{}, "ham=\"Sorry, later / spam=Win"},
		{"empty text", "f", "pos\tgood film\nneg\t\n", o{}, "pos=good film / neg="},
		{"gzip", "f", gzipped("pos\tgood film\r\nneg\tdull film\r\n"), o{}, two},
		{"zstd", "f", string(zstdWriter.EncodeAll([]byte("pos\tgood film\nneg\tdull film\n"), nil)), o{}, two},

		{"CSV", "f.csv", "Review,Sentiment\ngood film,pos\n\"dull film\",neg\n", o{}, two},
		{"CSV without a header", "f.csv", "pos,good film\nneg,dull film\n", o{}, two},
		{"Chinese names", "f.csv", "内容;类别\n球赛;体育\n", o{}, "体育=球赛"},
		{"title and index", "f.csv", "My reviews,,\n,text,label\n0,good film,pos\n1,dull film,neg\n", o{}, two},
		{"first rank of names", "f.csv", "title,content,label,label_text\nx,good film,1.0,pos\n", o{}, "1=good film"},
		{"id", "f.csv", "ID,text,label\nr7,good film,pos\n", o{}, "pos=good film#r7"},
		{"other names", "f.csv", "a,b,c\nx,good film,pos\ny,dull film,neg\n", o{Text: "B", Label: "c", ID: "1"}, "pos=good film#x / neg=dull film#y"},
		{"one known name", "f.csv", "text,verdict\ngood film,pos\ndull film,neg\n", o{}, two},
		{"unknown names above prose", "f.csv", "v1,v2\n" + strings.Repeat("a,see you at the station\nb,you have won a prize\n", 3),
			o{}, strings.Repeat(" / a=see you at the station / b=you have won a prize", 3)[3:]},
		{"names", "f", "good film\t1\ndull film\t0\n", o{Names: map[string]string{"0": "neg", "1": "pos"}}, two},
		{"JSON Lines", "f", `{"text":"good film","label":"pos"}` + "\n" + `{"label":"neg","text":"dull film"}`, o{}, two},
		{"JSON array", "f", `[{"text":"good film","label":"pos"},{"label":"neg","text":"dull film"}]`, o{}, two},

		{"fastText", "f", "__label__pos good film\n__label__neg\tdull film\n", o{}, two},
		{"fastText, labels last", "f", "good film\t__label__pos\ndull film __label__neg\n", o{}, two},
		{"fastText with commas", "f", "__label__a so, so\n__label__b __label__a \"no\", no\n", o{}, "a=so, so / a+b=\"no\", no"},
		{"fastText that looks like a header", "f", "__label__1 , title , text\n__label__2 , t , u\n", o{}, "1=, title , text / 2=, t , u"},
		{"fastText's labels in a CSV", "f", "__label__a,hi there\n__label__b,bye now\n", o{}, "__label__a=hi there / __label__b=bye now"},
		{"lists of ids", "f", "a b\t4\te1\nc d\t27,4\te2\ne f\t27\te3\ng h\t4\te4\n", o{}, "4=a b / 4+27=c d / 27=e f / 4=g h"},
		{"lists of ids that do not stand alone", "f", "a b\t3,12\nc d\t5\n", o{}, "3+12=a b / 5=c d"},
		{"half stars", "f.csv", "text;label\nx;4,5\ny;4\nz;5\n", o{}, "4,5=x / 4=y / 5=z"},
		{"lists in brackets", "f", `{"text":"x","labels":["b","a"]}` + "\n" + `{"text":"y","labels":[]}`, o{}, "a+b=x / =y"},
		{"a comma in a class", "f.csv", "text,label\nx,\"food, drink\"\ny,food\n", o{}, "food, drink=x / food=y"},
		{"lists on request", "f.csv", "text,label\nx,b|a\n", o{Multilabel: new(true)}, "a+b=x"},
		{"no lists on request", "f.csv", "text,label\nx,[a]\n", o{Multilabel: new(false)}, "[a]=x"},
		{"decimal comma", "f.csv", "text;label\nx;1,0\ny;1\nz;0\n", o{}, "1=x / 1=y / 0=z"},
		{"indicators", "f.csv", "text,rude,spam\nx,1,1\ny,0,0\n", o{Label: "rude,spam"}, "rude+spam=x / =y"},

		{"plain lines", "f", "\"Well, good\nso, so\n", optional, "=\"Well, good / =so, so"},
		{"one line", "f", "足球联赛", optional, "=足球联赛"},
		{"lines that all have a comma", "f", "good, really\nbad, sadly\n", optional, "=good, really / =bad, sadly"},
		{"a column of texts", "f.csv", "id,text,source\n7,\"so, so\",web\n", optional, "=so, so#7"},
		{"an empty label column", "f.csv", "text,label\ngood,\n", optional, "=good"},
		{"labels where none are needed", "f", "pos\tgood film\nneg\tdull film\n", optional, two},
	}
}

func TestTables(t *testing.T) {
	for _, c := range tableCases() {
		if got := show(c.options, write(t, c.file, c.content)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	type o = corpus.Options
	for _, c := range []tableCase{
		{"empty", "f", "", o{}, "f: there are no rows"},
		{"header alone", "f", "text,label\n", o{}, "f: there are no rows"},
		{"GB18030", "f", "a\tb\n\xcc\xe5\xd3\xfd\t\xc7\xf2\n", o{}, "f:2: this is not UTF-8. If the file comes from Chinese Windows, add --encoding gb18030"},
		{"all rows bad", "f", "\xcc\xe5\xd3\xfd\t\xc7\xf2\n", o{SkipBadRows: true}, "every row is bad"},
		{"no tab", "f", "体育\t甲\t乙\n财经 丙\n房产\t丁\n", o{}, "f:2: this row has 1 cell where other rows have 2: there is no tab in it"},
		{"no labels", "f", "good film\ndull film\n", o{}, "there are no labels"},
		{"empty label", "f", "text,label\na,pos\nb, \n", o{}, "f:3: the label is empty"},
		{"two texts", "f", "text,review,label\na,b,c\n", o{}, `the text could be any of "text", "review". Choose with --text`},
		{"two labels", "f", "text,class,label\na,b,c\n", o{}, `the label could be any of "class", "label". Choose with --label`},
		{"two texts without names", "f", "1,a b c,d e f g\n2,h i j,k l m n\n", o{}, "the text could be any of column 2, column 3"},
		{"a class called question", "f", "question\tis it far\nanswer\tit is not\n", o{}, "Add --header yes or --header no"},
		{"indicators unasked", "f", "text,a,b\nw,1,0\nx,0,0\ny,0,0\nz,1,1\n", o{}, "give --label all their columns"},
		{"sentences with a comma", "f", "it was a long and dull film, and we left before the end of it\n", o{}, "the text could be any of column 1, column 2"},
		{"no such column", "f", "text,label\na,b\n", o{Label: "gold"}, `there is no column "gold". The columns are text, label`},
		{"one column twice", "f", "text,label\na,b\n", o{Text: "1", Label: "1"}, "cannot be both"},
		{"no name", "f", "a b\t0\nc d\t2\n", o{Names: map[string]string{"0": "x"}}, "f:2: --names has no name for the label 2"},
		{"indicator", "f", "text,a,b\nx,1,2\n", o{Label: "a,b"}, `f:2: "b" is "2", not 0 or 1`},
		{"fastText without a label", "f", "__label__a x\n__label__b y\nz\n", o{}, "f:3: this line has no __label__ word"},
		{"a late list", "f", strings.Repeat("a b\t1\n", 300) + "c d\t1,2\n", o{}, "f:301: this row has several labels"},
		{"gzip cut short", "f", gzipped(strings.Repeat("a\tb\n", 100))[:25], o{}, "cut short"},
	} {
		if got := show(c.options, write(t, c.file, c.content)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestClassLimit(t *testing.T) {
	content := []byte("label,text\n")
	for i := range 70_000 {
		content = fmt.Appendf(content, "c%d,x\n", i)
	}
	if got := show(corpus.Options{SkipBadRows: true}, write(t, "f", string(content))); !strings.Contains(got, "over 65536 different labels") {
		t.Errorf("got %.100q", got)
	}
}

func TestSeveralFilesAreReadAgain(t *testing.T) {
	s := open(t, corpus.Options{SkipBadRows: true}, write(t, "a", "pos\tgood film\nno tab\nneg\tdull\n"), write(t, "b", "text,label\nfine,pos\nx,\n"))
	for range 2 {
		got := showRows(readAll(t, s))
		if skipped, _ := s.Skipped(); got != "pos=good film / neg=dull / pos=fine" || skipped != 2 {
			t.Errorf("got %q, and %d skipped", got, skipped)
		}
	}
}

func TestLargeFileOnAnyCores(t *testing.T) {
	var content strings.Builder
	var want []corpus.Row
	for i := range 20_000 {
		row := corpus.Row{Text: fmt.Sprint("文本 ", strings.Repeat("x", i%90), i), Labels: []string{fmt.Sprint("c", i%7)}, Line: i + 1}
		fmt.Fprintf(&content, "%s\t%s\n", row.Label(), row.Text)
		want = append(want, row)
	}
	path := write(t, "f", content.String())
	for i := range want {
		want[i].File = path
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		if diff := cmp.Diff(want, readAll(t, open(t, corpus.Options{}, path))); diff != "" {
			t.Errorf("on %d cores: %.500s", cores, diff)
		}
	}
	s := open(t, corpus.Options{}, path)
	rows := 0
	if allocations := testing.AllocsPerRun(1, func() { rows, _ = countRows(t, s) }); allocations > float64(rows)/2 {
		t.Errorf("%v allocations for %d rows", allocations, rows)
	}
}

func TestCancel(t *testing.T) {
	s := open(t, corpus.Options{}, write(t, "f", "a\tb\n"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.ReadAll(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Whatever the bytes, rows are valid and labelled, or there is an error.
func FuzzOpen(f *testing.F) {
	for _, c := range tableCases() {
		f.Add([]byte(c.content), c.options.LabelsOptional)
	}
	f.Add([]byte(tarOf(f, reviewFiles)), false)
	f.Add([]byte(zipOf(f, reviewFiles)), false)
	path := filepath.Join(f.TempDir(), "f")
	f.Fuzz(func(t *testing.T, content []byte, optional bool) {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			t.Fatal(err)
		}
		s, err := corpus.Open(t.Context(), corpus.Options{LabelsOptional: optional, SkipBadRows: true}, path)
		if err != nil {
			return
		}
		defer s.Close()
		s.Sample()
		rows, _ := s.ReadAll(t.Context())
		for _, row := range rows {
			if row.Text != strings.ToValidUTF8(row.Text, "") || !optional && !s.Multilabel() && row.Label() == "" {
				t.Errorf("got the row %+v", row)
			}
		}
	})
}
