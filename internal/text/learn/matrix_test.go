package learn

import (
	"fmt"
	"testing"
)

// Through Train the limit is reached only by a large corpus with thousands of classes.
func TestTheCommonestFeaturesSurviveTheLimit(t *testing.T) {
	tokenizer := wordTokenizer(t)
	var texts []string
	for i := range 9001 { // each number is in 290 rows, which is past the ceiling of a count
		texts = append(texts, fmt.Sprint("in all ", i%31))
	}
	for name, c := range map[string]struct {
		texts        []string
		limit, least int
	}{
		"saturated counts": {texts, 12, 5},
		"equal counts":     {[]string{"a b c d e f"}, 3, 3},
	} {
		m, err := newMatrix(t.Context(), tokenizer, Long, c.texts, c.limit)
		if err != nil {
			t.Fatal(err)
		}
		if m.index.size > c.limit {
			t.Errorf("%s: %d features", name, m.index.size)
		}
		for _, row := range m.rows {
			if kept := len(row[0].features) + len(row[1].features); kept < c.least {
				t.Fatalf("%s: a row keeps %d features, want at least %d", name, kept, c.least)
			}
		}
	}
}
