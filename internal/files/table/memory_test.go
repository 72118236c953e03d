package table_test

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

func openMemory(t *testing.T, held input.Table) (*table.Table, error) {
	ctx := input.WithSources(t.Context(), nil, []input.Table{held})
	f, err := input.Open(ctx, held.Name)
	if err != nil {
		return nil, err
	}
	return table.Open(ctx, f, table.Options{})
}

func TestMemory(t *testing.T) {
	type columns = []input.Column
	for _, c := range []struct {
		name    string
		columns columns
		index   []string
		want    string
	}{
		{"each type", columns{
			{Name: "s", Strings: []string{"'@user", "s"}}, {Name: "c", Strings: []string{"x", "y"}, Codes: []int32{1, -1}},
			{Name: "i", Ints: []int64{7, -1 << 40}}, {Name: "f", Floats: []float64{1, math.NaN()}},
			{Name: "b", Bools: []bool{true, false}}, {Name: "l", Lists: [][]string{{`a"`, "b,\n"}, nil}},
		}, nil, `s|c|i|f|b|l / 1:'@user|y|7|1|true|["a\"","b,\n"] / 2:s||-1099511627776||false|[]`},
		{"matrix", columns{{Name: "p", Floats: []float64{.1, .9, .8, .2}, Width: 2, Missing: []bool{false, false, true, false}}},
			nil, "p.0|p.1 / 1:0.1|0.9 / 2:|0.2"},
		{"no names", columns{{Ints: []int64{0, 1, 2, 3}, Width: 2}}, nil, "1|2 / 1:0|1 / 2:2|3"},
		{"no rows", columns{{Name: "a"}}, nil, "a"},
		{"unequal", columns{{Name: "a", Ints: []int64{1}}, {Name: "b", Ints: []int64{1, 2}}}, nil, `df: "a" has 1 row and "b" has 2`},
		{"ragged", columns{{Name: "a", Ints: []int64{1, 2, 3}, Width: 2}}, nil, `df: "a" has 3 values, which do not make rows of 2`},
		{"short index", columns{{Name: "a", Ints: []int64{1, 2}}}, []string{"r"}, "df: the index has 1 name for 2 rows"},
		{"bad code", columns{{Name: "a", Strings: []string{"x"}, Codes: []int32{0, 1}}}, []string{"r1", "r2"},
			`df, row "r2": "a" has the code 1, and 1 string to look it up in`},
		{"bytes", columns{{Name: "a", Strings: []string{"x", "\xff"}}}, nil, "df:2: a value in this row is not UTF-8 text"},
	} {
		if got := shown(openMemory(t, input.Table{Name: "df", Columns: c.columns, Index: c.index})); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestMemoryInManyBlocks(t *testing.T) {
	const rows = 40_000
	ints, texts := make([]int64, rows), make([]string, rows)
	for i := range rows {
		ints[i], texts[i] = int64(i), strings.Repeat("x", i%50)
	}
	opened, err := openMemory(t, input.Table{Name: "df", Columns: []input.Column{{Name: "i", Ints: ints}, {Name: "s", Strings: texts}}})
	if err != nil {
		t.Fatal(err)
	}
	got, err := scan(opened)
	if err != nil || len(got) != rows {
		t.Fatalf("%d rows, %v", len(got), err)
	}
	for i, row := range got {
		if row[0] != strconv.Itoa(i+1) || row[1] != strconv.Itoa(i) || row[2] != texts[i] {
			t.Fatalf("row %d is %q", i, row)
		}
	}
}
