package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/layout"
)

// fileNames gives each file of the places a name that tells it from the others.
func fileNames(places []corpus.Place) map[string]string {
	paths, names := make([]string, len(places)), map[string]string{}
	for i, p := range places {
		paths[i] = p.File
	}
	for i, name := range layout.Distinct(layout.BriefPaths(paths), longestName) {
		names[paths[i]] = name
	}
	return names
}

// places says where some rows are, with a line for each label. The rarest comes first, being the likeliest to be wrong.
func (a *author) places(files map[string]string, all ...corpus.Place) cell {
	const mostLabels, mostEach = 10, 3
	var labels []string
	byLabel := map[string][]corpus.Place{}
	for _, p := range all {
		label := strings.Join(p.Labels, ", ")
		if byLabel[label] == nil {
			labels = append(labels, label)
		}
		byLabel[label] = append(byLabel[label], p)
	}
	slices.SortStableFunc(labels, func(x, y string) int { return len(byLabel[x]) - len(byLabel[y]) })
	var shown []string
	for i, name := range layout.Distinct(labels[:min(len(labels), mostLabels)], longestName) {
		places := byLabel[labels[i]]
		var where []string
		for j, p := range places {
			if j < mostEach-1 || j == len(places)-1 { // the last may be the only one in a later corpus
				where = append(where, files[p.File]+":"+strconv.Itoa(p.Line))
			}
		}
		line := strings.Join(where, ", ")
		if len(places) > mostEach {
			line = a.t("%s and %s more", line, count(len(places)-mostEach))
		}
		shown = append(shown, a.t("%s: %s", cmp.Or(name, a.t("(no label)")), line))
	}
	if len(labels) > mostLabels {
		shown = append(shown, a.t("More labels: %s", count(len(labels)-mostLabels)))
	}
	return sentences(lines(shown...))
}

func (a *author) finding(text string, conflict bool) cell {
	c := sentences(cmp.Or(text, a.t("(empty)")))
	if conflict {
		c.Detail = a.t("The labels conflict.")
	}
	return c
}

func conflictsFirst(x, y bool) int {
	switch {
	case x == y:
		return 0
	case x:
		return -1
	}
	return 1
}

func (a *author) repeatTable(p corpus.Profile, most int) *table {
	repeats := slices.SortedStableFunc(slices.Values(p.Repeats), func(x, y corpus.Repeat) int {
		return cmp.Or(conflictsFirst(x.Conflict, y.Conflict), len(y.Places)-len(x.Places))
	})
	repeats = repeats[:min(len(repeats), most)]
	var all []corpus.Place
	for _, r := range repeats {
		all = append(all, r.Places...)
	}
	files := fileNames(all)
	t := tableOf(repeats, nil, []column[corpus.Repeat]{
		{a.t("Start of the text"), func(r corpus.Repeat) cell { return a.finding(r.Text, r.Conflict) }},
		{a.t("Copies"), func(r corpus.Repeat) cell { return countCell(len(r.Places)) }},
		{a.t("Label and place"), func(r corpus.Repeat) cell { return a.places(files, r.Places...) }},
	}...)
	t.Title, t.Folded, t.Help = a.t("Repeated texts: %s", count(len(p.Repeats))), true, a.cut(len(repeats), len(p.Repeats))
	return t
}

func (a *author) emptyTable(p corpus.Profile, most int) *table {
	empty := p.Empty[:min(len(p.Empty), most)]
	files := fileNames(empty)
	t := tableOf(empty, nil, column[corpus.Place]{a.t("Label and place"), func(p corpus.Place) cell { return a.places(files, p) }})
	t.Title, t.Folded, t.Help = a.t("Empty texts: %s", count(len(p.Empty))), true, a.cut(len(empty), len(p.Empty))
	return t
}

func (a *author) leakageSection(number string, l corpus.Leakage, most int) section {
	leaks := slices.SortedStableFunc(slices.Values(l.Leaks), func(x, y corpus.Leak) int { return conflictsFirst(x.Conflict, y.Conflict) })
	leaks = leaks[:min(len(leaks), most)]
	var all []corpus.Place
	for _, leak := range leaks {
		all = append(all, leak.From, leak.To)
	}
	files := fileNames(all)
	t := tableOf(leaks, nil, []column[corpus.Leak]{
		{a.t("Start of the text"), func(l corpus.Leak) cell { return a.finding(l.Text, l.Conflict) }},
		{a.t("Label and place"), func(l corpus.Leak) cell { return a.places(files, l.From, l.To) }},
	}...)
	t.Title, t.Folded, t.Help = a.t("Leaked rows: %s", count(l.Rows)), true, a.cut(len(leaks), len(l.Leaks))
	return section{
		ID: "leakage-" + number, Title: a.t("Leakage from %s into %s", a.name(l.From), a.name(l.To)), Tables: []*table{t},
		Tiles: []tile{
			{a.t("Texts in both"), count(l.Texts), a.t("exact copies; audit also finds near-copies")},
			{Name: a.t("Leaked rows"), Value: count(l.Rows)},
			{Name: a.t("Under another label"), Value: count(l.Conflicts)},
		},
	}
}
