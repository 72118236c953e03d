package survey

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
)

// CSV returns the table of that name: histogram, coverage, findings, or else classes.
func CSV(s *corpus.Survey, table string) string {
	switch table {
	case "histogram":
		return histogramCSV(s).CSV()
	case "coverage":
		return coverageCSV(s).CSV()
	case "findings":
		return findingsCSV(s).CSV()
	}
	return classesCSV(s).CSV()
}

func fullDigits(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }

func quartiles(l corpus.Lengths) []string {
	return []string{strconv.Itoa(l.Min), fullDigits(l.P25), fullDigits(l.P50), fullDigits(l.P75), strconv.Itoa(l.Max)}
}

// classesCSV has a row for each corpus, without a class, and one for each of its classes.
func classesCSV(s *corpus.Survey) *layout.Table {
	t := &layout.Table{Header: []string{"corpus", "class", "rows", "share"}}
	for _, unit := range []string{"length_", "tokens_"} {
		for _, statistic := range []string{"mean", "std", "min", "p25", "p50", "p75", "max"} {
			t.Header = append(t.Header, unit+statistic)
		}
	}
	t.Header = append(t.Header, "telling")
	cells := func(l corpus.Lengths) []string {
		std := ""
		if l.Std != nil {
			std = fullDigits(*l.Std)
		}
		return append([]string{fullDigits(l.Mean), std}, quartiles(l)...)
	}
	for _, p := range s.Corpora {
		all := corpus.Class{Rows: p.Rows, Share: 1, Length: p.Length, TokenLength: p.TokenLength}
		for _, c := range append([]corpus.Class{all}, p.Classes...) {
			t.Add(slices.Concat([]string{p.Name, c.Label, strconv.Itoa(c.Rows), fullDigits(c.Share)},
				cells(c.Length), cells(c.TokenLength), []string{tellingText(c.Telling)})...)
		}
	}
	return t
}

func histogramCSV(s *corpus.Survey) *layout.Table {
	t := &layout.Table{Header: []string{"corpus", "unit", "low", "high", "rows"}}
	for _, p := range s.Corpora {
		add := func(unit string, l corpus.Lengths) {
			for _, bin := range l.Histogram {
				t.Add(p.Name, unit, strconv.Itoa(bin.Low), strconv.Itoa(bin.High), strconv.Itoa(bin.Rows))
			}
		}
		if !p.IDs {
			add("characters", p.Length)
		}
		add("tokens", p.TokenLength)
	}
	return t
}

func coverageCSV(s *corpus.Survey) *layout.Table {
	t := &layout.Table{Header: []string{"corpus", "size", "share"}}
	for _, p := range s.Corpora {
		for _, c := range p.CoverageCurve {
			t.Add(p.Name, strconv.Itoa(c.Size), fullDigits(c.Share))
		}
	}
	return t
}

// findingsCSV has a row for each row at fault, beside the earlier one that it repeats.
func findingsCSV(s *corpus.Survey) *layout.Table {
	t := &layout.Table{Header: []string{"finding", "file", "line", "labels", "other_file", "other_line", "other_labels", "text"}}
	cells := func(p corpus.Place) []string {
		return []string{p.File, strconv.Itoa(p.Line), strings.Join(p.Labels, ",")}
	}
	add := func(finding string, conflict bool, row, earlier corpus.Place, text string) {
		if conflict {
			finding = "conflicting " + finding
		}
		t.Add(slices.Concat([]string{finding}, cells(row), cells(earlier), []string{text})...)
	}
	for _, p := range s.Corpora {
		for _, place := range p.Empty {
			t.Add(slices.Concat([]string{"empty"}, cells(place), make([]string, 4))...)
		}
		for _, r := range p.Repeats {
			for _, place := range r.Places[1:] {
				add("repeat", !slices.Equal(place.Labels, r.Places[0].Labels), place, r.Places[0], r.Text)
			}
		}
	}
	for _, l := range s.Leakage {
		for _, leak := range l.Leaks {
			add("leak", leak.Conflict, leak.To, leak.From, leak.Text)
		}
	}
	return t
}
