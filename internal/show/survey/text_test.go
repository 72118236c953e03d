package survey

import (
	"fmt"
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

func TestFindingsComeFirstAndManyClassesFold(t *testing.T) {
	var rows []corpus.Row
	for i := range 200 {
		rows = append(rows, corpus.Row{Text: fmt.Sprint("text ", max(i, 5)), Labels: []string{fmt.Sprint("c", max(i, 4)%100)}, File: "f", Line: i + 1})
	}
	tokenizer, _ := tokenize.New(tokenize.Config{Kind: tokenize.Space})
	found, err := corpus.Explore(t.Context(), tokenizer, corpus.FromRows("f", rows))
	if err != nil {
		t.Fatal(err)
	}
	findings, rest, _ := strings.Cut(Text(found, Options{Shown: 3}), "classes and lengths")
	if !strings.Contains(findings, "f:6  c5") || strings.Count(rest, "\n") > 50 { // the odd one of six copies
		t.Error(findings, rest)
	}
	if all := Text(found, Options{Shown: 100}); strings.Count(all, "\nc57 ") != 3 {
		t.Error(all)
	}
}
