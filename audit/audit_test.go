package audit_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/notice"
)

const classes = 4

// madeUp has texts of which about every third word belongs to the row's class.
func madeUp(name string, rows int, seed uint64) audit.Corpus {
	random, c := rand.New(rand.NewPCG(seed, 0)), audit.Corpus{Name: name}
	for line := 1; line <= rows; line++ {
		class, words := random.IntN(classes), make([]string, 15+random.IntN(15))
		for i := range words {
			words[i] = fmt.Sprint("w", random.IntN(300))
			if random.IntN(3) == 0 {
				words[i] = fmt.Sprintf("%c%d", 'a'+class, random.IntN(40))
			}
		}
		c.Rows = append(c.Rows, corpus.Row{Text: strings.Join(words, " "), Labels: []string{fmt.Sprint(class)}, File: name, Line: line})
	}
	return c
}

func check(t *testing.T, o audit.Options, corpora ...audit.Corpus) *audit.Report {
	t.Helper()
	r, err := audit.Check(t.Context(), o, corpora...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestCleanCorporaHaveNoFindings(t *testing.T) {
	r := check(t, audit.Options{}, madeUp("train", 600, 1), madeUp("test", 300, 2))
	if len(r.Copies)+len(r.Shortcuts)+len(r.Overlaps)+len(r.Shifts[0].Tokens) > 0 || *r.SuspectRows > 4 || r.Shifts[0].Shifted {
		t.Errorf("got %v, %v, %v, %v and %d suspects", r.Copies, r.Shortcuts, r.Overlaps, r.Shifts, *r.SuspectRows)
	}
}

func TestFlippedLabelsAreFlagged(t *testing.T) {
	for name, shift := range map[string]func(row int) int{
		"to any class": func(row int) int { return 1 + row/10%(classes-1) },
		"to the next":  func(int) int { return 1 },
	} {
		c, truth := madeUp("f", 800, 3), map[int]string{}
		for row := 0; row < len(c.Rows); row += 10 {
			truth[row] = c.Rows[row].Label()
			c.Rows[row].Labels = []string{fmt.Sprint((int(truth[row][0]-'0') + shift(row)) % classes)}
		}
		r, mended := check(t, audit.Options{SkipShortcuts: true}, c), 0
		for _, v := range r.Suspects() {
			if v.Suggested[0] == truth[v.Row] {
				mended++
			}
		}
		if mended < 70 || *r.SuspectRows > 88 || len(r.Labels) != 800 || len(r.Overlaps) == 0 {
			t.Errorf("%s: %d of 80 are mended among %d suspects; overlaps %v", name, mended, *r.SuspectRows, r.Overlaps)
		}
	}
}

func TestSeveralLabelsARow(t *testing.T) {
	c, other := madeUp("f", 800, 4), madeUp("g", 800, 5)
	for row := range c.Rows {
		if row%2 == 0 {
			c.Rows[row].Text += " " + other.Rows[row].Text
			c.Rows[row].Labels = slices.Compact(slices.Sorted(slices.Values(append(c.Rows[row].Labels, other.Rows[row].Label()))))
		}
	}
	truth := map[int][]string{}
	for row := 1; row < len(c.Rows); row += 20 {
		truth[row], c.Rows[row].Labels = c.Rows[row].Labels, nil
	}
	r, mended := check(t, audit.Options{SkipShortcuts: true}, c), 0
	for _, v := range r.Suspects() {
		if slices.Equal(v.Suggested, truth[v.Row]) {
			mended++
		}
	}
	slices.SortFunc(r.Labels, func(a, b audit.Verdict) int { return int(math.Copysign(1, b.Suspicion-a.Suspicion)) })
	ranked := slices.DeleteFunc(r.Labels[:len(truth)], func(v audit.Verdict) bool { return truth[v.Row] == nil })
	if len(ranked) < 28 || mended < 15 || 10*mended < 9**r.SuspectRows {
		t.Errorf("%d of 40 missing labels are in the top 40, and %d are suggested among %d suspects", len(ranked), mended, *r.SuspectRows)
	}
}

func TestVectorsAndProbabilitiesJudgeWhatTextsCannot(t *testing.T) {
	c := madeUp("f", 400, 6)
	var vectors [][]float32
	var probabilities [][]float64
	for row := range c.Rows {
		class := row % classes
		vectors, probabilities = append(vectors, make([]float32, classes)), append(probabilities, slices.Repeat([]float64{0.01}, classes))
		vectors[row][class], probabilities[row][class], c.Rows[row].Labels = 1, 0.97, []string{fmt.Sprint(class)}
	}
	c.Rows[7].Labels = []string{"0"}
	for _, o := range []audit.Options{{Vectors: vectors}, {Probabilities: probabilities}} {
		if found := check(t, o, c).Suspects(); len(found) == 0 || found[0].Line != 8 || found[0].Suggested[0] != "3" {
			t.Errorf("got %v", found)
		}
	}
	for _, row := range probabilities {
		slices.Reverse(row)
	}
	for want, o := range map[string]audit.Options{
		"far higher":     {Probabilities: probabilities},
		"has 399 rows":   {Vectors: vectors[1:]},
		"1 column for":   {Probabilities: slices.Repeat([][]float64{{1}}, 400)},
		"outside 0 to 1": {Probabilities: slices.Repeat([][]float64{{1, 2, 3, 4}}, 400)},
		"from 0.1 to 1":  {Similarity: 80},
	} {
		if _, err := audit.Check(t.Context(), o, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlantedShortcuts(t *testing.T) {
	for want, plant := range map[string]func(text string) string{
		"opening (Wire) -":           func(text string) string { return "(Wire) - " + text },
		"ending Sent from my phone.": func(text string) string { return text + " Sent from my phone." },
		"phrase 本报记者报道":              func(text string) string { return strings.Replace(text, " ", " 本报记者报道 ", 1) },
		"phrase marker":              func(text string) string { return strings.Replace(text, " ", " marker ", 1) },
		"length ":                    func(text string) string { return text + " " + text + " " + text + " " + text },
	} {
		c := madeUp("f", 600, 7)
		for row := range c.Rows {
			if c.Rows[row].Label() == "2" && row%4 > 0 {
				c.Rows[row].Text = plant(c.Rows[row].Text)
			}
		}
		found := check(t, audit.Options{SkipLabels: true}, c).Shortcuts
		if len(found) != 1 || found[0].Class != "2" || !strings.HasPrefix(string(found[0].Kind)+" "+found[0].Value, want) {
			t.Errorf("got %+v, want %s", found, want)
		}
	}
}

func TestSortedFileIsOneShortcut(t *testing.T) {
	c := madeUp("f", 200, 8)
	slices.SortStableFunc(c.Rows, func(a, b corpus.Row) int { return strings.Compare(a.Label(), b.Label()) })
	for row := range c.Rows {
		c.Rows[row].Line = row + 1
	}
	want := []audit.Shortcut{{Kind: audit.Position, Corpus: "f", Value: "1-200", Rows: 200, Precision: 1, Coverage: 1, File: "f", Line: 1}}
	if diff := cmp.Diff(want, check(t, audit.Options{SkipLabels: true}, c).Shortcuts); diff != "" {
		t.Error(diff)
	}
}

func TestPlantedShift(t *testing.T) {
	test := madeUp("test", 300, 10)
	for row := 0; row < len(test.Rows); row += 2 {
		test.Rows[row].Text += " Lately"
	}
	s := check(t, audit.Options{SkipLabels: true}, madeUp("train", 400, 9), test).Shifts[0]
	if !s.Shifted || !slices.Equal(s.Tokens, []audit.ShiftedToken{{Token: "lately", From: 0, To: 0.5}}) {
		t.Errorf("got %+v", s)
	}
}

func rowsOf(name string, rows ...string) audit.Corpus {
	c := audit.Corpus{Name: name}
	for i, row := range rows {
		class, text, _ := strings.Cut(row, "=")
		c.Rows = append(c.Rows, corpus.Row{Text: text, Labels: strings.Fields(class), File: name, Line: i + 1})
	}
	return c
}

func TestCopiesTellWhatDiffers(t *testing.T) {
	long := madeUp("", 1, 0).Rows[0].Text + " " + madeUp("", 1, 1).Rows[0].Text
	r := check(t, audit.Options{},
		rowsOf("train", "a=On Monday "+long, "a=Where is it?", "a=where is it", "a="),
		rowsOf("val", "a=On Friday night "+long, "a="),
		rowsOf("test", "b=Where is it?"))
	var got []string
	for _, c := range r.Copied() {
		got = append(got, fmt.Sprintf("%s:%d %s:%d %s %s>%s", c.File, c.Line, c.Of.File, c.Of.Line, c.Differs, c.Was, c.Now))
	}
	want := []string{"train:3 train:2 form >", "val:1 train:1 words Monday>Friday night", "test:1 train:2 nothing >"}
	if !slices.Equal(got, want) || r.LeakedRows != 2 || r.RepeatedRows != 1 || !r.Copies[0].Conflict || r.Copies[1].Conflict {
		t.Errorf("got %q and %+v", got, r.Copies)
	}
}

func TestSmallCorporaGetWhatApplies(t *testing.T) {
	for code, c := range map[string]audit.Corpus{
		"audit_no_labels":    rowsOf("f", "=x", "=x"),
		"audit_one_class":    rowsOf("f", "a=x", "a=x"),
		"audit_too_few_rows": rowsOf("f", "a=x", "b=x"),
	} {
		r := check(t, audit.Options{}, c)
		told := slices.ContainsFunc(r.Notices, func(n notice.Notice) bool { return n.Code == code })
		if !told || r.RepeatedRows != 1 || r.SuspectRows != nil {
			t.Errorf("%s: got %+v", code, r)
		}
	}
	if _, err := audit.Check(t.Context(), audit.Options{}); err == nil {
		t.Error("no rows were accepted")
	}
}

func TestReportIsTheSameOnAnyCoresAndSurvivesJSON(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	train, test := madeUp("train", 300, 11), madeUp("test", 100, 11)
	test.Rows = append(test.Rows, madeUp("test", 50, 12).Rows...)
	train.Rows[0].Labels = []string{"odd"}
	encoded, err := json.Marshal(check(t, audit.Options{}, train, test))
	var decoded *audit.Report
	if err != nil || json.Unmarshal(encoded, &decoded) != nil {
		t.Fatal(err)
	}
	runtime.GOMAXPROCS(5)
	if diff := cmp.Diff(decoded, check(t, audit.Options{}, train, test)); diff != "" {
		t.Error(diff)
	}
}
