package survey

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/work/prose"
)

// usualClasses are listed in full, with their lengths. Of more, only the largest and the smallest are.
const usualClasses = 12

// Text gives the findings in each corpus and between them, and then describes each.
func Text(s *corpus.Survey, o Options) string {
	t := printer{o, new(strings.Builder)}
	for _, p := range s.Corpora {
		t.findings(p)
	}
	for _, l := range s.Leakage {
		t.leakage(l)
	}
	for _, p := range s.Corpora {
		t.profile(p)
	}
	return t.out.String()
}

func factsOf(p corpus.Profile) string {
	facts := []string{prose.Count(p.Rows, "row"), prose.Count(len(p.Classes), "class")}
	if p.SeveralLabels > 0 {
		facts = append(facts, prose.Count(p.SeveralLabels, "row")+" with several labels")
	}
	if p.NoLabel > 0 && len(p.Classes) > 0 {
		facts = append(facts, prose.Count(p.NoLabel, "row")+" without a label")
	}
	if p.Skipped > 0 {
		facts = append(facts, prose.Count(p.Skipped, "bad row")+" skipped")
	}
	return strings.Join(facts, ", ")
}

func (t printer) profile(p corpus.Profile) {
	t.heading(p.Name + ": classes and lengths")
	classes := t.classes(p.Classes)
	if p.Length.Mean != p.TokenLength.Mean { // else every character is a token
		t.table(lengthTable("characters", p.Length, classes, func(c corpus.Class) corpus.Lengths { return c.Length }))
	}
	t.table(lengthTable("tokens", p.TokenLength, classes, func(c corpus.Class) corpus.Lengths { return c.TokenLength }))
	t.table(histogramTable(p.TokenLength.Histogram, t.room(26, 40)))

	t.print("\n")
	t.linef("%s, %s", prose.Count(p.Tokens, "token"), prose.Count(p.DistinctTokens, "different one"))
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
	fits := layout.Table{Header: []string{"max_length", "rows kept whole"}}
	for _, f := range p.Fits {
		fits.Add(strconv.Itoa(f.Tokens), fmt.Sprintf("%.1f%%", math.Floor(1000*f.Share+1e-9)/10)) // 100% only if all are
	}
	t.table(fits)
}

// classes prints the table of classes, and returns them if it had room for all.
func (t printer) classes(all []corpus.Class) []corpus.Class {
	shown := max(usualClasses, t.Shown)
	if len(all) <= shown {
		t.table(classTable(all))
		return all
	}
	bySize := slices.Clone(all)
	slices.SortStableFunc(bySize, func(a, b corpus.Class) int { return b.Rows - a.Rows })
	t.table(classTable(slices.Concat(bySize[:shown/2], bySize[len(all)-shown/2:])))
	t.print("\n")
	t.linef("those are the %d largest and the %[1]d smallest of %d classes (--show %[2]d lists all, with their lengths)", shown/2, len(all))
	return nil
}

func classTable(classes []corpus.Class) layout.Table {
	const tellingShown = 8
	table := layout.Table{Header: []string{"class", "rows", "share", "telling tokens"}, Words: []int{0, 3}}
	for _, c := range classes {
		table.Add(c.Label, strconv.Itoa(c.Rows), percent(c.Share), tellingText(c.Telling[:min(len(c.Telling), tellingShown)]))
	}
	return table
}

func tellingText(telling []corpus.TellingToken) string {
	tokens := make([]string, len(telling))
	for i, t := range telling {
		tokens[i] = layout.Shorten(t.Token, 24)
		if strings.TrimSpace(t.Token) == "" {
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
		table.Add(append([]string{name, fmt.Sprintf("%.1f", l.Mean), std}, quartiles(l)...)...)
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

func (t printer) findings(p corpus.Profile) {
	t.heading(p.Name + ": " + factsOf(p))
	t.print("\n")
	t.linef("empty texts: %d", len(p.Empty))
	listSome(t, p.Empty, func(place corpus.Place) { t.linef("  %s", t.place(place.File, place.Line, place.Labels)) })
	repeat := func(r corpus.Repeat) { t.copies(r.Text, r.Places...) }
	t.linef("repeats (copies after the first): %d", p.Duplicates)
	listSome(t, slices.DeleteFunc(slices.Clone(p.Repeats), func(r corpus.Repeat) bool { return r.Conflict }), repeat)
	t.linef("texts repeated under conflicting labels: %d", p.Conflicts)
	listSome(t, slices.DeleteFunc(slices.Clone(p.Repeats), func(r corpus.Repeat) bool { return !r.Conflict }), repeat)
}

func (t printer) leakage(l corpus.Leakage) {
	t.heading(l.To + " against " + l.From)
	t.print("\n")
	leak := func(leak corpus.Leak) { t.copies(leak.Text, leak.From, leak.To) }
	t.linef("texts in both: %d, in %s of the later corpus", l.Texts, prose.Count(l.Rows, "row"))
	listSome(t, slices.DeleteFunc(slices.Clone(l.Leaks), func(l corpus.Leak) bool { return l.Conflict }), leak)
	t.linef("of those rows, under another label: %d", l.Conflicts)
	listSome(t, slices.DeleteFunc(slices.Clone(l.Leaks), func(l corpus.Leak) bool { return !l.Conflict }), leak)
	t.linef("these are exact copies; audit also finds near-copies")
	if len(l.NewLabels) > 0 {
		t.linef("labels that %s lacks: %s", l.From, prose.List(l.NewLabels))
	}
}

// copies prints a text and where it stands.
func (t printer) copies(text string, places ...corpus.Place) {
	t.quote("  ", text)
	shown := t.telling(len(places), func(i int) bool { return !slices.Equal(places[i].Labels, places[0].Labels) })
	for _, i := range shown {
		t.linef("    %s", t.place(places[i].File, places[i].Line, places[i].Labels))
	}
	if len(shown) < len(places) {
		t.linef("    and %d more", len(places)-len(shown))
	}
}
