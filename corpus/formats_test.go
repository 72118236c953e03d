package corpus_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
)

const produced = "../internal/files/table/testdata/"

func TestLabelsInAFileOfTheirOwn(t *testing.T) {
	for _, c := range []struct{ name, file, texts, labels, want string }{
		{"lines", "t.txt", "\"good, really\nbad, sadly\n", "1\n0\n", "1=\"good, really / 0=bad, sadly"},
		{"an empty text", "t.txt", "good\n\nbad\n", "a\nb\nc\n", "a=good / b= / c=bad"},
		{"empty lines in both", "t.txt", "good\n\nbad\n", "a\n\nc\n", "a=good / c=bad"},
		{"lists", "t.txt", "x\ny\n", "3,12\n5\n", "3+12=x / 5=y"},
		{"fastText", "t.txt", "x\ny\n", "__label__a\n__label__b\n", "a=x / b=y"},
		{"tables", "t.csv", "text,label\n\"x\ny\",old\nz,old\n", "label\na\nb\n", "a=x\ny / b=z"},
		{"by id", "t.csv", "id,text\n1,x\n2,y\n", "id,gold\n3,c\n2,b\n1,a\n", "a=x#1 / b=y#2"},
		{"too few", "t.txt", "x\ny\nz\n", "a\nb\n", "t.txt: it has 3 texts, and"},
		{"too many", "t.txt", "x\n", "a\nb\n", "labels has 2 labels"},
		{"an empty label", "t.txt", "x\ny\nz\n", "a\n\nb\n", "labels:2: the label is empty"},
		{"an id is missing", "t.csv", "id,text\n1,x\n2,y\n", "id,label\n1,a\n", `has no label for the id "2"`},
		{"an id twice", "t.csv", "id,text\n1,x\n", "id,label\n1,a\n1,b\n", `labels:3: the id "1" is here a second time`},
	} {
		got := show(corpus.Options{Label: write(t, "labels", c.labels)}, write(t, c.file, c.texts))
		if got != c.want && (strings.Contains(c.want, "=") || !strings.Contains(got, c.want)) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	got := show(corpus.Options{Label: write(t, "labels", "a\nb\n"), SkipBadRows: true}, write(t, "t.csv", "text,n\nx\ny,1\nz,2\n"))
	if !strings.Contains(got, "a row cannot be skipped") {
		t.Errorf("skipping a text gave %q", got)
	}
}

func TestSpellingsOfLabels(t *testing.T) {
	type o = corpus.Options
	const joined = "text,label\nw,delivery#service\nx,delivery\ny,service\nz,C#\n"
	var toutiao, wantToutiao string
	for i := range 12 {
		class := []string{"news_sports", "news_finance"}[i%2]
		toutiao += fmt.Sprintf("%d_!_%d_!_%s_!_主队加时赛险胜对手%d_!_主队,加时赛%d\n", 1000+i, 103+i%2, class, i, i)
		wantToutiao += fmt.Sprintf(" / %s=主队加时赛险胜对手%d", class, i)
	}
	for _, c := range []tableCase{
		{"fastText, anywhere", "f", "good __label__a film __label__b\n__label__b x__label__c\n", o{}, "a+b=good film / b=x__label__c"},
		{"joined", "f.csv", joined, o{}, "delivery+service=w / delivery=x / service=y / C#=z"},
		{"joined, on request", "f.csv", "text,label\nx,a#b\n", o{Multilabel: new(true)}, "a+b=x"},
		{"not joined, on request", "f.csv", joined, o{Multilabel: new(false)}, "delivery#service=w / delivery=x / service=y / C#=z"},
		{"aspects", "f.csv", "text,label\nx,FOOD#PRICE\ny,FOOD#STYLE\n", o{}, "FOOD#PRICE=x / FOOD#STYLE=y"},
		{"Toutiao", "f.txt", toutiao, o{Delimiter: "_!_"}, wantToutiao[3:]},
	} {
		if got := show(c.options, write(t, c.file, c.content)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	s := open(t, o{}, write(t, "f.csv", "text,label\n"+strings.Repeat("x,delivery\ny,service\n", 200)+"z,delivery#service\n"))
	readAll(t, s)
	if _, told := s.Skipped(); len(told) != 1 || !strings.Contains(told[0], "--multilabel") {
		t.Errorf("labels that are joined only late gave %q", told)
	}
}

func TestDataSetsOfHuggingFace(t *testing.T) {
	s := open(t, corpus.Options{SkipBadRows: true}, produced+"datasets")
	if got := fmt.Sprint(s.Splits()); got != "[train test]" {
		t.Fatalf("the splits are %s", got)
	}
	test, err := s.Select(corpus.Test)
	if err != nil {
		t.Fatal(err)
	}
	rows := readAll(t, test)
	if skipped, _ := test.Skipped(); showRows(rows) != "1=good film / 0=dull film" || skipped != 1 || !strings.HasSuffix(rows[0].File, ".arrow") {
		t.Errorf("got %v, and %d skipped", rows, skipped)
	}
}

func TestGroupsAndPairsInMemory(t *testing.T) {
	ctx := input.WithSources(t.Context(), nil, []input.Table{{Name: "df", Index: []string{"r7"}, Columns: []input.Column{
		{Name: "text", Strings: []string{"a"}}, {Name: "other", Strings: []string{"b"}},
		{Name: "label", Ints: []int64{1}}, {Name: "author", Floats: []float64{3}},
	}}})
	s, err := corpus.Open(ctx, corpus.Options{Group: "author", Pair: "other"}, "df")
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		row := readAll(t, s)[0]
		if got := fmt.Sprintln(row.Text, row.Pair, row.Labels, row.ID, row.Group, row.File, row.Line); got != "a b [1] r7 3 df 1\n" {
			t.Errorf("got %s", got)
		}
	}
}

func TestATarThatIsCutBetweenMembers(t *testing.T) {
	var whole bytes.Buffer
	w := tar.NewWriter(&whole)
	for _, name := range []string{"a/1.txt", "b/1.txt", "b/2.txt"} {
		_ = w.WriteHeader(&tar.Header{Name: name, Size: 1, Mode: 0o666})
		_, _ = w.Write([]byte("x"))
	}
	w.Close()
	for size := 512; size < whole.Len(); size += 256 {
		for _, content := range []string{whole.String()[:size], gzipped(whole.String()[:size])} {
			if got := show(corpus.Options{}, write(t, "f.tar", content)); !strings.HasSuffix(got, "the file is cut short") {
				t.Errorf("%d bytes gave %q", size, got)
			}
		}
	}
	if got := show(corpus.Options{}, write(t, "f.tar", whole.String()+whole.String())); !strings.Contains(got, "more follows") {
		t.Errorf("two archives gave %q", got)
	}
}

func TestTheEncodingDecidesTheNamesInAZip(t *testing.T) {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	// 小说 and 医学 are valid UTF-8 too, 俓 ends in a backslash, and 体育 is marked as UTF-8.
	for _, name := range []string{"\xd0\xa1\xcb\xb5/1.txt", "\xd2\xbd\xd1\xa7/1.txt", "\x82\x5c\\1.txt", "体育/1.txt"} {
		member, _ := w.CreateHeader(&zip.FileHeader{Name: name, NonUTF8: name != "体育/1.txt"})
		_, _ = member.Write([]byte("x"))
	}
	w.Close()
	if got := show(corpus.Options{Encoding: "gbk"}, write(t, "f.zip", content.String())); got != "体育=x / 俓=x / 医学=x / 小说=x" {
		t.Errorf("got %q", got)
	}
}

func TestTheLabelPastTheLimitIsBlamed(t *testing.T) {
	var content strings.Builder
	for i := range 70_000 {
		fmt.Fprintf(&content, "c%d\tsome text\n", i)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	if got := show(corpus.Options{Label: "1", Text: "2"}, write(t, "f", content.String())); !strings.Contains(got, "f:65537: there are over 65536") {
		t.Errorf("got %.200q", got)
	}
}

// The next line is written only once the last has been read, so a reader that waits for more never ends.
func TestLiveRowsArriveOneByOne(t *testing.T) {
	for _, form := range []string{"%s\n", `{"text":%q}` + "\n"} {
		stdin, feed := io.Pipe()
		texts, read := []string{"B", "so, so", "体育"}, make(chan string)
		go func() {
			defer feed.Close()
			for _, text := range texts {
				fmt.Fprintf(feed, form, text)
				if got := <-read; got != text {
					t.Errorf("got %q, want %q", got, text)
				}
			}
		}()
		s, err := corpus.Open(input.WithSources(t.Context(), stdin, nil), corpus.Options{Live: true, LabelsOptional: true}, "-")
		if err == nil {
			first := func(_ int, rows []corpus.Row) (string, error) { return rows[0].Text, nil }
			err = corpus.Scan(t.Context(), s, first, func(text string) error { read <- text; return nil })
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheZeroSourceIsAnError(t *testing.T) {
	for _, s := range []*corpus.Source{nil, {}} {
		if _, err := s.ReadAll(t.Context()); err == nil || s.Sample() != nil {
			t.Errorf("%v can be read", s)
		}
	}
}
