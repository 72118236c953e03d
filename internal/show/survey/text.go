// Package survey shows what explore found, as text, Markdown or CSV.
package survey

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
)

// Options say how to show a survey to people.
type Options struct {
	Shown    int // findings of each kind
	Width    int // of the terminal; 0 for no limit
	Markdown bool
}

// Text describes each corpus, and then what they share.
func Text(s *corpus.Survey, o Options) string {
	t := surveyText{o, new(strings.Builder)}
	t.survey(s)
	return t.out.String()
}

type surveyText struct {
	Options
	out *strings.Builder
}

func (t surveyText) print(text string) { t.out.WriteString(text) }

func (t surveyText) survey(s *corpus.Survey) {
	for i, p := range s.Corpora {
		if i > 0 {
			t.print("\n")
		}
		t.profile(p)
	}
	for _, l := range s.Leakage {
		t.print("\n")
		t.leakage(l)
	}
}

func (t surveyText) heading(text string) {
	if t.Markdown {
		t.print("## " + layout.MarkdownText(text) + "\n")
	} else {
		t.print("== " + layout.Escape(text) + "\n")
	}
}

// linef prints a line. In Markdown it is an item of a list, as deep as it is indented.
func (t surveyText) linef(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	if t.Markdown {
		item := strings.TrimLeft(line, " ")
		t.print(line[:len(line)-len(item)] + "- " + layout.MarkdownText(item) + "\n")
	} else {
		t.print(layout.Escape(line) + "\n")
	}
}

// room is the width that is left beside some cells, up to most.
func (t surveyText) room(beside, most int) int {
	if t.Width == 0 {
		return most
	}
	return max(min(t.Width-beside, most), 8)
}

func (t surveyText) table(table layout.Table) {
	switch {
	case len(table.Rows) == 0:
	case t.Markdown:
		t.print("\n" + table.Markdown())
	default:
		t.print("\n" + table.Text(t.Width))
	}
}

func (t surveyText) profile(p corpus.Profile) {
	facts := []string{layout.Count(p.Rows, "row"), layout.Count(len(p.Classes), "class")}
	if p.SeveralLabels > 0 {
		facts = append(facts, layout.Count(p.SeveralLabels, "row")+" with several labels")
	}
	if p.NoLabel > 0 && len(p.Classes) > 0 {
		facts = append(facts, layout.Count(p.NoLabel, "row")+" without a label")
	}
	if p.Skipped > 0 {
		facts = append(facts, layout.Count(p.Skipped, "bad row")+" skipped")
	}
	t.heading(p.Name + ": " + strings.Join(facts, ", "))
	t.table(classTable(p.Classes))
	if p.Length.Mean != p.TokenLength.Mean { // else every character is a token
		t.table(lengthTable("characters", p.Length, p.Classes, func(c corpus.Class) corpus.Lengths { return c.Length }))
	}
	t.table(lengthTable("tokens", p.TokenLength, p.Classes, func(c corpus.Class) corpus.Lengths { return c.TokenLength }))
	t.table(histogramTable(p.TokenLength.Histogram, t.room(26, 40)))

	t.print("\n")
	t.linef("%s, %s", layout.Count(p.Tokens, "token"), layout.Count(p.DistinctTokens, "different one"))
	sizes := layout.Table{Header: []string{"to cover", "vocabulary size"}}
	for _, c := range p.Coverage {
		sizes.Add(fmt.Sprintf("%.3g%%", 100*c.Share), strconv.Itoa(c.Size))
	}
	t.table(sizes)
	whole := layout.Table{Header: []string{"to keep whole", "tokens", "characters"}}
	for _, w := range p.Whole {
		whole.Add(fmt.Sprintf("%.3g%%", 100*w.Share), strconv.Itoa(w.TokenLength), strconv.Itoa(w.Length))
	}
	if p.Length.Mean == p.TokenLength.Mean {
		whole.Header = whole.Header[:2]
		for i, row := range whole.Rows {
			whole.Rows[i] = row[:2]
		}
	}
	t.table(whole)
	t.print("\n")
	t.findings(p)
}

func classTable(classes []corpus.Class) layout.Table {
	const tellingShown = 8
	table := layout.Table{Header: []string{"class", "rows", "share", "telling tokens"}, Words: []int{0, 3}}
	for _, c := range classes {
		table.Add(c.Label, strconv.Itoa(c.Rows), fmt.Sprintf("%.1f%%", 100*c.Share), tellingText(c.Telling[:min(len(c.Telling), tellingShown)]))
	}
	return table
}

func tellingText(telling []corpus.TellingToken) string {
	tokens := make([]string, len(telling))
	for i, t := range telling {
		if tokens[i] = layout.Shorten(t.Token, 24); strings.TrimSpace(t.Token) == "" {
			tokens[i] = strconv.Quote(t.Token)
		}
	}
	return strings.Join(tokens, " ")
}

func lengthTable(unit string, all corpus.Lengths, classes []corpus.Class, of func(corpus.Class) corpus.Lengths) layout.Table {
	table := layout.Table{Header: []string{unit, "mean", "std", "min", "25%", "50%", "75%", "max"}, Words: []int{0}}
	add := func(name string, l corpus.Lengths) {
		std := "-"
		if l.Std != nil {
			std = fmt.Sprintf("%.1f", *l.Std)
		}
		table.Add(name, fmt.Sprintf("%.1f", l.Mean), std, strconv.Itoa(l.Min), fullDigits(l.P25), fullDigits(l.P50), fullDigits(l.P75), strconv.Itoa(l.Max))
	}
	add("all rows", all)
	for _, c := range classes {
		add(c.Label, of(c))
	}
	return table
}

func histogramTable(bins []corpus.Bin, longestBar int) layout.Table {
	fullest := slices.MaxFunc(bins, func(a, b corpus.Bin) int { return a.Rows - b.Rows }).Rows
	table := layout.Table{Header: []string{"tokens", "rows", ""}, Words: []int{2}}
	for _, bin := range bins {
		span := strconv.Itoa(bin.Low)
		if bin.High > bin.Low {
			span += "-" + strconv.Itoa(bin.High)
		}
		table.Add(span, strconv.Itoa(bin.Rows), strings.Repeat("█", (bin.Rows*longestBar+fullest-1)/fullest))
	}
	return table
}

func (t surveyText) findings(p corpus.Profile) {
	t.linef("empty texts: %d", len(p.Empty))
	listSome(t, p.Empty, func(place corpus.Place) { t.linef("  %s", placeText(place)) })
	repeat := func(r corpus.Repeat) { t.copies(r.Text, r.Places...) }
	t.linef("repeats (copies after the first): %d", p.Duplicates)
	listSome(t, slices.DeleteFunc(slices.Clone(p.Repeats), func(r corpus.Repeat) bool { return r.Conflict }), repeat)
	t.linef("texts repeated under conflicting labels: %d", p.Conflicts)
	listSome(t, slices.DeleteFunc(slices.Clone(p.Repeats), func(r corpus.Repeat) bool { return !r.Conflict }), repeat)
}

func (t surveyText) leakage(l corpus.Leakage) {
	t.heading(l.To + " against " + l.From)
	t.print("\n")
	leak := func(leak corpus.Leak) { t.copies(leak.Text, leak.From, leak.To) }
	t.linef("texts in both: %d, in %s of the later corpus", l.Texts, layout.Count(l.Rows, "row"))
	listSome(t, slices.DeleteFunc(slices.Clone(l.Leaks), func(l corpus.Leak) bool { return l.Conflict }), leak)
	t.linef("of those rows, under another label: %d", l.Conflicts)
	listSome(t, slices.DeleteFunc(slices.Clone(l.Leaks), func(l corpus.Leak) bool { return !l.Conflict }), leak)
	if len(l.NewLabels) > 0 {
		t.linef("labels that %s lacks: %s", l.From, label.List(l.NewLabels))
	}
}

// copies prints a text and where it stands.
func (t surveyText) copies(text string, places ...corpus.Place) {
	t.linef("  \"%s\"", layout.Shorten(layout.Escape(text), t.room(4, 70)))
	shown := min(len(places), max(t.Shown, 2))
	for _, place := range places[:shown] {
		t.linef("    %s", placeText(place))
	}
	if shown < len(places) {
		t.linef("    and %d more", len(places)-shown)
	}
}

func listSome[T any](t surveyText, findings []T, list func(T)) {
	for _, finding := range findings[:min(len(findings), t.Shown)] {
		list(finding)
	}
	if more := len(findings) - t.Shown; more > 0 && t.Shown > 0 {
		t.linef("  and %d more (--show N lists more)", more)
	}
}

func placeText(p corpus.Place) string {
	return strings.TrimSpace(fmt.Sprintf("%s:%d  %s", p.File, p.Line, layout.Shorten(strings.Join(p.Labels, ", "), 30)))
}
