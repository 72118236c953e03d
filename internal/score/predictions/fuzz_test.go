package predictions

import (
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/table"
)

func FuzzPairs(f *testing.F) {
	for _, cell := range []string{`[{"label": "a", "score": 0.9}]`, `{'a': 0.9, 'b': 0.1}`, `__label__a 0.9 __label__b`, `["a"]`} {
		f.Add(cell, `[0.9]`)
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		for _, p := range []*pairs{inOneCell, inTwoLists, inColumns} {
			labels, scores, ok := p.read(new(table.Table), []string{first, second})
			if ok && (len(labels) == 0 || len(labels) != len(scores)) {
				t.Errorf("%q and %q give the labels %q and the scores %v", first, second, labels, scores)
			}
		}
		for _, class := range markedLabels(first) {
			if !strings.Contains(first, labelMark+class) || strings.ContainsFunc(class, separatesWords) {
				t.Errorf("%q gives the label %q", first, class)
			}
		}
	})
}
