package survey

import (
	"strings"
	"testing"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/tokenize"
)

func TestSurveyFitsTheTerminal(t *testing.T) {
	const width = 60
	var rows []corpus.Row
	for _, class := range []string{strings.Repeat("很长的类别", 10), "short"} {
		row := corpus.Row{Text: strings.Repeat(class+" 一二三四五六七八九十 ", 9), Labels: []string{class}, File: "f", Line: 1}
		rows = append(rows, row, row)
	}
	tokenizer, _ := tokenize.New(tokenize.Config{Kind: tokenize.Space})
	found, err := corpus.Explore(t.Context(), tokenizer, corpus.FromRows("f", rows))
	if err != nil {
		t.Fatal(err)
	}
	shown := Text(found, Options{Shown: 3, Width: width})
	if !strings.Contains(shown, "很长的类") {
		t.Fatal(shown)
	}
	for line := range strings.SplitSeq(shown, "\n") {
		if layout.Width(line) > width {
			t.Errorf("too wide: %s", line)
		}
	}
}
