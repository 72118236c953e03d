package page

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

var (
	aboutClass = notice.Define(notice.Warning, "test_class", "{class} is rare", "{class} 很少见")
	aboutFile  = notice.Define(notice.Note, "test_file", "rows of {name} were skipped, as {--skip-bad-rows} asks", "{name} {--skip-bad-rows}")
)

func TestSentences(t *testing.T) {
	paths := []string{"/home/me/train/data.csv", "/home/me/test/data.csv"}
	for want, c := range map[string]struct {
		Options
		notice.Notice
	}{
		"nan is rare.":                                    {Options{}, aboutClass.With("nan")},
		"3 classes 很少见。":                                  {Options{Language: notice.Chinese}, aboutClass.With("3 classes")},
		"/a/label is rare.":                               {Options{Paths: paths}, aboutClass.With("/a/label")},
		"a.csv: b is rare.":                               {Options{Paths: []string{"/x/a.csv"}}, aboutClass.With("b").About("/x/a.csv")},
		"test/data.csv:7: b is rare.":                     {Options{Paths: paths}, aboutClass.With("b").About(paths[1] + ":7")},
		"Rows of r were skipped, as skip_bad_rows= asks.": {Options{Syntax: notice.Python}, aboutFile.With("r")},
	} {
		if got := newAuthor(c.Options).sentence(c.Notice); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCounts(t *testing.T) {
	for n, want := range map[float64]string{
		912.5: "912.5", 1090.5: "1,090.5", 25000: "25,000", 0.1 + 0.2: "0.3", 1999.99999999999: "2,000", 1e300: "1e+300",
	} {
		if got := count(n); got != want {
			t.Errorf("%v is written %s, want %s", n, got, want)
		}
	}
}

func TestLongLabelsStayApart(t *testing.T) {
	start := strings.Repeat("a long label ", 20)
	rows := tableOf([]string{start + "one", start + "two"}, nil, column[string]{"Class", words}).Rows
	for i, end := range []string{" one", " two"} {
		if got := rows[i][0].Text; !strings.HasSuffix(got, end) || len([]rune(got)) > longestName {
			t.Errorf("got %q", got)
		}
	}
}

func TestStoredReportHasAPage(t *testing.T) {
	var counts metrics.Counts[string]
	if err := counts.Add([]string{"a", "a", "a", "b", "c"}, []string{"a", "c", report.NoAnswer, "b", "c"}, nil); err != nil {
		t.Fatal(err)
	}
	r, err := report.New(context.Background(), report.Evidence{Counts: &counts}, report.Options{Labels: []string{"a", "b"}})
	if err != nil {
		t.Fatal(err)
	}
	r.Tell(aboutClass.With("b"))
	r.WeakSlices = []report.WeakSlice{}
	r.Answers = []report.Answer{{Text: "**A**", ReadAs: new("a"), Rows: 1}, {Text: "I cannot say", Rows: 1}}
	var stored report.Report
	encoded, _ := json.Marshal(r)
	if err := json.Unmarshal(encoded, &stored); err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := WriteReport(&page, nil, &stored, Options{Notices: []notice.Notice{aboutClass.With("b"), aboutFile.With("p.csv")}}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"<h1>Evaluation</h1>", "b is rare.", "Rows of p.csv were skipped", "<dt>Coverage</dt><dd>0.8000",
		`title="a → (other)"`, `title="a → (no answer)"`, "I cannot say", "The search found no set of rows",
	} {
		if n := strings.Count(page.String(), want); n != 1 {
			t.Errorf("the page has %q %d times", want, n)
		}
	}
}
