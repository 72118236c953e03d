package corpus_test

import (
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/tokenize"
)

func explore(t *testing.T, sources ...*corpus.Source) *corpus.Survey {
	t.Helper()
	words, err := tokenize.New(tokenize.Config{Kind: tokenize.Space})
	if err != nil {
		t.Fatal(err)
	}
	survey, err := corpus.Explore(t.Context(), words, sources...)
	if err != nil {
		t.Fatal(err)
	}
	return survey
}

// rowsOf makes a corpus of "label=text" rows.
func rowsOf(name string, rows ...string) *corpus.Source {
	var all []corpus.Row
	for i, row := range rows {
		class, text, _ := strings.Cut(row, "=")
		all = append(all, corpus.Row{Text: text, Labels: strings.Split(class, "+"), File: name, Line: i + 1})
	}
	return corpus.FromRows(name, all)
}

func TestLengths(t *testing.T) {
	p := explore(t, rowsOf("f", "a=甲", "a=x y", "b=x x y z", "b=甲乙丙丁 x x x")).Corpora[0]
	// pandas.Series([1, 3, 7, 10]).describe()
	l := p.Length
	if l.Mean != 5.25 || math.Abs(*l.Std-4.031128874149275) > 1e-12 || l.Min != 1 || l.P25 != 2.5 || l.P50 != 5 || l.P75 != 7.75 || l.Max != 10 {
		t.Errorf("got %+v", l)
	}
	if want := "[{0.5 3 2} {0.9 10 4} {0.99 10 4}]"; fmt.Sprint(p.Whole) != want {
		t.Errorf("got %v, want %v", p.Whole, want)
	}
	if p.Tokens != 11 || p.DistinctTokens != 5 || p.Coverage[0].Size != 5 || p.CoverageCurve[0].Share != 6.0/11 || p.Classes[1].TokenLength.Mean != 4 {
		t.Errorf("got %+v", p)
	}
	if one := explore(t, rowsOf("f", "a=")).Corpora[0]; one.Length.Std != nil || len(one.Empty) != 1 {
		t.Errorf("got %+v", one)
	}
}

func TestFindings(t *testing.T) {
	train := rowsOf("train", "pos=good film", "neg=dull", "pos=good film", "neg= ", "pos=odd", "Neg=odd")
	test := rowsOf("test", "pos=good film", "pos=dull", "pos=dull", "so-so=new")
	survey := explore(t, train, test)
	p, l := survey.Corpora[0], survey.Leakage[0]
	if p.Duplicates != 2 || p.Conflicts != 1 || p.Repeats[0].Places[1].Line != 3 || !p.Repeats[1].Conflict || p.Empty[0].Line != 4 {
		t.Errorf("got %+v", p)
	}
	if len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "Neg, neg") {
		t.Errorf("got %q", p.Warnings)
	}
	if l.Texts != 2 || l.Rows != 3 || l.Conflicts != 2 || l.Leaks[1].From.Line != 2 || !cmp.Equal(l.NewLabels, []string{"so-so"}) {
		t.Errorf("got %+v", l)
	}
	if alone, err := corpus.FindLeakage(t.Context(), train, test); err != nil || !cmp.Equal(alone, l) {
		t.Errorf("got %+v, %v", alone, err)
	}
}

func TestTellingTokensOfSeveralLabels(t *testing.T) {
	p := explore(t, rowsOf("f", "joy=the sun", "joy=the sun too", "fear+joy=the storm", "fear=the storm again")).Corpora[0]
	fear, joy := p.Classes[0], p.Classes[1]
	if p.SeveralLabels != 1 || fear.Rows != 2 || joy.Rows != 3 || len(fear.Telling) != 1 || fear.Telling[0] != (corpus.TellingToken{Token: "storm", Count: 2, Ratio: 3}) {
		t.Errorf("got %+v", p)
	}
}

func TestSurveyOnAnyCores(t *testing.T) {
	var rows []string
	for i := range 5000 {
		rows = append(rows, fmt.Sprint(i%7, "=", strings.Repeat(fmt.Sprint(i%140, " "), i*i%23), i%1900))
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []string
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		survey := explore(t, rowsOf("f", rows...))
		encoded, err := json.Marshal(survey)
		binned := 0
		for _, bin := range survey.Corpora[0].Length.Histogram {
			binned += bin.Rows
		}
		if results = append(results, string(encoded)); err != nil || binned != len(rows) {
			t.Fatal(binned, err)
		}
	}
	if results[0] != results[1] {
		t.Error("the survey depends on the cores")
	}
}

func TestSurveyCountsEachLeakAndConflictOnce(t *testing.T) {
	s := explore(t, rowsOf("train", "a=x", "a=y", "a= "), rowsOf("val", "a=x", "b=y", "a= "), rowsOf("test", "a=x", "b=y", "a=z", "b=z"))
	if s.LeakedRows != 4 || s.Conflicts != 2 || s.Leakage[0].Rows != 2 {
		t.Errorf("got %d leaked rows, %d of them in val, and %d conflicts", s.LeakedRows, s.Leakage[0].Rows, s.Conflicts)
	}
	if want := "val: the text of 2 rows is also in train, 1 of them under another label"; s.Notices[0].String() != want {
		t.Errorf("got %q", s.Notices[0])
	}
}

func TestZeroValuesAreErrors(t *testing.T) {
	words, _ := tokenize.New(tokenize.Config{})
	good := rowsOf("f", "a=x")
	for _, zero := range []*tokenize.Tokenizer{nil, {}} {
		if _, err := corpus.Explore(t.Context(), zero, good); err == nil {
			t.Error("Explore accepted a zero Tokenizer")
		}
	}
	for _, zero := range []*corpus.Source{nil, {}} {
		_, exploring := corpus.Explore(t.Context(), words, zero)
		_, finding := corpus.FindLeakage(t.Context(), good, zero)
		_, dividing := corpus.Divide(t.Context(), zero, corpus.Plan{})
		if exploring == nil || finding == nil || dividing == nil {
			t.Errorf("got %v, %v and %v", exploring, finding, dividing)
		}
	}
}
