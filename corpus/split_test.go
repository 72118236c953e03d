package corpus_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay/assay/corpus"
)

// distinctRows has as many rows of each class as sizes says.
func distinctRows(sizes ...int) []corpus.Row {
	var rows []corpus.Row
	for class, size := range sizes {
		for range size {
			rows = append(rows, corpus.Row{Text: fmt.Sprint("text ", len(rows)), Labels: []string{fmt.Sprint(class)}, Line: len(rows) + 1})
		}
	}
	return rows
}

func TestPartitionIsStratified(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(20, 200), 1, 6).Draw(t, "sizes")
		plan := corpus.Plan{Validation: rapid.Float64Range(0.05, 0.4).Draw(t, "val"), Test: rapid.Float64Range(0.05, 0.4).Draw(t, "test")}
		_, validation, test, err := corpus.Partition(distinctRows(sizes...), plan)
		if err != nil {
			t.Fatal(err)
		}
		for i, part := range [][]corpus.Row{validation, test} {
			for class, size := range sizes {
				got := len(slices.DeleteFunc(slices.Clone(part), func(r corpus.Row) bool { return r.Label() != fmt.Sprint(class) }))
				if want := []float64{plan.Validation, plan.Test}[i] * float64(size); math.Abs(float64(got)-want) > 1+1e-6 {
					t.Fatalf("class %d has %d rows where its share is %v", class, got, want)
				}
			}
		}
	})
}

func TestPartitionKeepsEqualTextsTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := distinctRows(60, 40, 1)
		for i := range rows {
			rows[i].Text = fmt.Sprint(rapid.IntRange(0, 3).Draw(t, "text"), i%40)
		}
		train, validation, test, err := corpus.Partition(rows, corpus.Plan{Validation: 0.2, Test: 0.2, Seed: rapid.Uint64().Draw(t, "seed")})
		if err != nil {
			t.Fatal(err)
		}
		partOf := map[string]int{}
		for i, part := range [][]corpus.Row{train, validation, test} {
			for _, row := range part {
				if other, seen := partOf[row.Text]; seen && other != i {
					t.Fatalf("%q is in two parts", row.Text)
				}
				partOf[row.Text] = i
			}
		}
		all := slices.Concat(train, validation, test)
		slices.SortFunc(all, func(a, b corpus.Row) int { return a.Line - b.Line })
		if !cmp.Equal(all, rows) || train[len(train)-1].Label() != "2" {
			t.Fatal("rows were lost, or train lacks the rare class")
		}
	})
}

func TestPartitionOfRareLabelSets(t *testing.T) {
	rows := distinctRows(400)
	for i := range rows {
		rows[i].Labels = []string{fmt.Sprint("a", i/20), fmt.Sprint("b", i%20)}
	}
	_, validation, test, err := corpus.Partition(rows, corpus.Plan{Validation: 0.1, Test: 0.1})
	if err != nil || len(validation) < 39 || len(test) < 39 || len(validation) > 40 || len(test) > 40 {
		t.Errorf("got %d and %d rows, want 40 each: %v", len(validation), len(test), err)
	}
}

func TestPartitionRefuses(t *testing.T) {
	for _, plan := range []corpus.Plan{{Test: 1}, {Test: -0.1}, {Test: math.NaN()}, {Test: 0.1}} {
		if _, _, _, err := corpus.Partition(distinctRows(1, 1), plan); err == nil {
			t.Errorf("%v was accepted", plan)
		}
	}
}

func TestTrainTestHoldsOutAFifth(t *testing.T) {
	held := func(seed uint64) string {
		train, test, own, err := corpus.FromRows("rows", distinctRows(50, 25)).TrainTest(t.Context(), seed)
		if err != nil || own || len(readAll(t, train)) != 60 || len(readAll(t, test)) != 15 {
			t.Fatal(own, err)
		}
		return showRows(readAll(t, test))
	}
	if first := held(1); first != held(1) || first == held(2) {
		t.Error("the seed does not decide the split")
	}
}

// Written parts must read back as the rows that Partition gives.
func TestDivide(t *testing.T) {
	lines := func(format string) (content string) {
		for i := range 40 {
			content += fmt.Sprintf(format, i, i%2)
		}
		return content
	}
	folders := map[string]string{}
	for i := range 40 {
		folders[fmt.Sprintf("c%d/%02d.txt", i%2, i)] = fmt.Sprint("text\n", i, "\n\n")
	}
	array := lines(`,{"text":"a\n%d","label":%d}`)
	csv := "Title\r\n\r\nid;text;label\r\n" + lines("x;\"a;\r\n\"\"%d\";%d\r\n")
	for ending, paths := range map[string][]string{
		".txt":   {write(t, "f.txt.gz", gzipped(lines("\"a b %d\t%d\n")+"no label\t\nno tab\n"))},
		".csv":   {write(t, "f", csv), write(t, "g", csv+"y;b;0\n")},
		".tsv":   {write(t, "f.tsv", lines("__label__%[2]d a %[1]d\n"))},
		".jsonl": {write(t, "f", lines(`{"text":"a %d","label":%d}`+"\n"))},
		".json":  {write(t, "f", "["+array[1:]+"]")},
		"/":      {write(t, "f.zip", zipOf(t, folders))},
	} {
		t.Run(ending, func(t *testing.T) {
			options, plan := corpus.Options{SkipBadRows: true}, corpus.Plan{Validation: 0.2, Test: 0.3, Seed: 5}
			s := open(t, options, paths...)
			d, err := corpus.Divide(t.Context(), s, plan)
			if err != nil {
				t.Fatal(err)
			}
			defer d.Close()
			files := map[string]string{}
			if err := d.Write(t.Context(), func(name string, write func(io.Writer) error) error {
				var b strings.Builder
				err := write(&b)
				files[name] = b.String()
				return err
			}); err != nil {
				t.Fatal(err)
			}
			dir := folderOf(t, files)
			train, validation, test, _ := corpus.Partition(readAll(t, s), plan)
			for i, want := range [][]corpus.Row{train, validation, test} {
				part := d.Parts[i]
				if got := show(options, dir+"/"+part.Name+ending); got != showRows(want) || part.Rows != len(want) {
					t.Errorf("%s: got %q, want %q", part.File, got, showRows(want))
				}
			}
		})
	}
}

func TestDivideRefusesUnlikeFiles(t *testing.T) {
	s := open(t, corpus.Options{}, write(t, "f", "text,label\na,b\n"), write(t, "g", "label,text\nb,a\n"))
	if _, err := corpus.Divide(t.Context(), s, corpus.Plan{}); err == nil || !strings.Contains(err.Error(), "differ") {
		t.Errorf("got %v", err)
	}
}

func TestPartitionKeepsGroupsAndNearCopiesTogether(t *testing.T) {
	rows := distinctRows(100, 100)
	for i := range rows {
		rows[i].Text = fmt.Sprintf("text %d %s", i/2, strings.Repeat("!", i%2))
		rows[i].Group = fmt.Sprint(i % 100 / 2)
	}
	rows[0].Group, rows[100].Group = "", ""
	train, _, test, err := corpus.Partition(rows, corpus.Plan{Test: 0.2, Similarity: 0.8})
	if err != nil || len(test) != 40 {
		t.Fatal(len(test), err)
	}
	for _, held := range test {
		tied := func(r corpus.Row) bool {
			return r.Group != "" && r.Group == held.Group || (r.Line-1)/2 == (held.Line-1)/2
		}
		if slices.ContainsFunc(train, tied) {
			t.Errorf("line %d is parted from its group or its copy", held.Line)
		}
	}
}
