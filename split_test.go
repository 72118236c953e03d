package assay_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/assay/assay"
)

func TestSplitOfATableNamesEachRowsPart(t *testing.T) {
	texts, labels := assay.Column{Name: "text"}, assay.Column{Name: "label"}
	for row := range 21 {
		texts.Strings, labels.Strings = append(texts.Strings, fmt.Sprint("text ", row)), append(labels.Strings, []string{"a", "b"}[row%2])
	}
	labels.Strings[4] = ""
	o := assay.SplitOptions{Tables: []assay.Table{{Columns: []assay.Column{texts, labels}}}}
	o.SkipBadRows = true
	result, err := assay.Split(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	want := slices.Concat([]string{"", "test", "test"}, slices.Repeat([]string{"train"}, 16), []string{"val", "val"})
	if result.Assigned[4] != "" || !slices.Equal(slices.Sorted(slices.Values(result.Assigned)), want) {
		t.Errorf("got %q", result.Assigned)
	}
}
