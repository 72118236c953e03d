package page

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/corpus"
)

// mostAudited is how many suspects, and how many groups of copies, a page lists.
const mostAudited = 500

// WriteAudit writes the page of an audit.
func WriteAudit(w io.Writer, r *audit.Report, o Options) error {
	a := newAuthor(o)
	d := &document{Kind: a.t("Audit"), Subject: o.Subject, Tiles: a.auditTiles(r), Notices: r.Notices}
	var names []string
	for _, c := range r.Corpora {
		names = append(names, c.Name)
	}
	a.distinguishPaths(names)
	for _, c := range r.Corpora {
		d.Facts = append(d.Facts, a.t("%s: %s", a.name(c.Name), a.rows(count(c.Rows))))
	}
	d.TilesHelp = a.t("These are suspects. Only a person who reads the rows can tell which are errors.")
	if len(r.Corpora) > 1 {
		d.Headline = a.corpusTable(r)
	}
	d.add(a.copySection(r), a.suspectSection(r), a.shortcutSection(r))
	for i, shift := range r.Shifts {
		d.add(a.shiftSection(strconv.Itoa(i+1), shift))
	}
	return a.write(w, d)
}

func (a *author) auditTiles(r *audit.Report) (tiles []tile) {
	if r.Copies != nil && len(r.Corpora) > 1 {
		tiles = append(tiles, tile{a.t("Leaked rows"), count(r.LeakedRows), a.t("copies of an earlier corpus's rows")})
	}
	if r.Copies != nil {
		tiles = append(tiles, tile{a.t("Repeated rows"), count(r.RepeatedRows), a.t("copies within a corpus")})
	}
	if r.Labels != nil {
		tiles = append(tiles, tile{a.t("Suspect labels"), count(len(r.Suspects())), a.t("among %s", a.rows(count(len(r.Labels))))})
	}
	if r.Shortcuts != nil {
		tiles = append(tiles, tile{Name: a.t("Shortcuts"), Value: count(len(r.Shortcuts))})
	}
	if len(r.Shifts) > 0 {
		highest := r.Shifts[0].AUC
		for _, s := range r.Shifts {
			highest = max(highest, s.AUC)
		}
		tiles = append(tiles, tile{a.t("Shift"), a.number(highest), a.t("as an AUC, where 0.5 is none")})
	}
	return tiles
}

func (a *author) corpusTable(r *audit.Report) *table {
	suspects := map[string]int{}
	for _, v := range r.Suspects() {
		suspects[r.Corpora[v.Corpus].Name]++
	}
	checked := func(wasChecked bool, n int) cell {
		if !wasChecked {
			return cell{}
		}
		return countCell(n)
	}
	return tableOf(r.Corpora, nil, []column[audit.Summary]{
		{a.t("Corpus"), func(c audit.Summary) cell { return words(a.name(c.Name)) }},
		{a.t("Rows"), func(c audit.Summary) cell { return countCell(c.Rows) }},
		{a.t("Leaked rows"), func(c audit.Summary) cell { return checked(r.Copies != nil, c.LeakedRows) }},
		{a.t("Repeated rows"), func(c audit.Summary) cell { return checked(r.Copies != nil, c.RepeatedRows) }},
		{a.t("Suspect labels"), func(c audit.Summary) cell { return checked(r.Labels != nil, suspects[c.Name]) }},
	}...)
}

// checkSection shows what one check found. That it found nothing is said, unless it was not made.
func checkSection(id, title string, wasMade bool, nothing string, findings *table) section {
	s := section{ID: id, Title: title, Tables: []*table{findings}}
	if wasMade && len(findings.Rows) == 0 {
		s.Verdict = &verdict{Text: nothing}
	}
	return s
}

func placeOf(p audit.Place) corpus.Place {
	return corpus.Place{File: p.File, Line: p.Line, Labels: p.Labels}
}

func (a *author) copySection(r *audit.Report) section {
	groups := r.Copies[:min(len(r.Copies), mostAudited)]
	places := func(g audit.Group) (all []corpus.Place) {
		for _, row := range g.Rows {
			all = append(all, placeOf(row.Place))
		}
		return all
	}
	var all []corpus.Place
	for _, g := range groups {
		all = append(all, places(g)...)
	}
	files := fileNames(all)
	t := tableOf(groups, nil, []column[audit.Group]{
		{a.t("Start of the text"), func(g audit.Group) cell {
			c := a.finding(g.Text, g.Conflict)
			if g.Leak {
				c.Detail = a.paragraph(c.Detail, a.t("It leaks from one corpus into another."))
			}
			return c
		}},
		{a.t("Rows"), func(g audit.Group) cell { return countCell(len(g.Rows)) }},
		{a.t("Label and place"), func(g audit.Group) cell { return a.places(files, places(g)...) }},
		{a.t("What differs"), a.difference},
	}...)
	t.Help = a.paragraph(
		a.t("Rows are near-copies if they share at least %s of their runs of three words.", percent(r.Similarity)),
		a.t("Groups whose labels conflict come first, then leaks."), a.cut(len(groups), len(r.Copies)))
	return checkSection("copies", a.t("Copies and near-copies"), r.Copies != nil, a.t("No row is a near-copy of another."), t)
}

// difference describes the copy that departs furthest from its original.
func (a *author) difference(g audit.Group) cell {
	degrees := []audit.Differs{audit.InNothing, audit.InForm, audit.InWords}
	furthest := audit.Copy{Similarity: 1, Differs: audit.InNothing}
	for _, c := range g.Rows {
		further := slices.Index(degrees, c.Differs) - slices.Index(degrees, furthest.Differs)
		if further > 0 || further == 0 && c.Similarity < furthest.Similarity {
			furthest = c
		}
	}
	c := sentences(a.t("“%s” becomes “%s”", furthest.Was, furthest.Now))
	switch {
	case furthest.Differs == audit.InNothing:
		return sentences(a.t("Nothing"))
	case furthest.Differs == audit.InForm:
		return sentences(a.t("Case, spacing or punctuation"))
	case furthest.Was == "":
		c = sentences(a.t("“%s” is added", furthest.Now))
	case furthest.Now == "":
		c = sentences(a.t("“%s” is dropped", furthest.Was))
	}
	c.Detail = a.t("similarity %s", percent(furthest.Similarity))
	return c
}

func (a *author) labelList(labels []string) cell {
	if len(labels) == 0 {
		return words(a.t("(no label)"))
	}
	return words(strings.Join(labels, ", "))
}

func (a *author) suspectSection(r *audit.Report) section {
	suspects := r.Suspects()
	shown := suspects[:min(len(suspects), mostAudited)]
	var places []corpus.Place
	for _, v := range shown {
		places = append(places, placeOf(v.Place))
	}
	files := fileNames(places)
	t := tableOf(shown, nil, []column[audit.Verdict]{
		{a.t("Start of the text"), func(v audit.Verdict) cell {
			c := a.finding(v.Text, false)
			c.Detail = files[v.File] + ":" + strconv.Itoa(v.Line)
			return c
		}},
		{a.t("Label"), func(v audit.Verdict) cell { return a.labelList(v.Labels) }},
		{a.t("Suggested"), func(v audit.Verdict) cell { return a.labelList(v.Suggested) }},
		{a.t("Suspicion"), func(v audit.Verdict) cell { return shareCell(v.Suspicion) }},
	}...)
	t.Sortable = true
	t.Help = a.paragraph(a.t("Suspicion is the estimated chance that the label is wrong."), a.cut(len(shown), len(suspects)))
	s := checkSection("suspects", a.t("Suspect labels"), r.Labels != nil, a.t("No label looks wrong."), t)
	s.Tables = append(s.Tables, a.overlapTable(r.Overlaps))
	return s
}

func (a *author) overlapTable(overlaps []audit.Overlap) *table {
	shown := overlaps[:min(len(overlaps), mostAudited)]
	t := tableOf(shown, nil, []column[audit.Overlap]{
		{a.t("Class A"), func(o audit.Overlap) cell { return words(o.A) }},
		{a.t("Class B"), func(o audit.Overlap) cell { return words(o.B) }},
		{"A → B", func(o audit.Overlap) cell { return countCell(o.AAsB) }},
		{"B → A", func(o audit.Overlap) cell { return countCell(o.BAsA) }},
		{a.t("Share"), func(o audit.Overlap) cell { return shareCell(o.Share) }},
	}...)
	t.Title, t.Sortable = a.t("Classes that overlap"), true
	t.Help = a.paragraph(a.t("A → B counts the rows labelled A that look like B. The share is of the rows of both classes."),
		a.cut(len(shown), len(overlaps)))
	return t
}

func (a *author) shortcutName(s audit.Shortcut) string {
	switch {
	case s.Kind == audit.Opening:
		return a.t("Starts with “%s”", s.Value)
	case s.Kind == audit.Ending:
		return a.t("Ends with “%s”", s.Value)
	case s.Kind == audit.Length:
		return a.t("%s characters long", s.Value)
	case s.Kind == audit.Position && s.Class == "":
		return a.t("%s is sorted by class", a.name(s.Corpus))
	case s.Kind == audit.Position:
		return a.t("Lines %s of %s", s.Value, a.name(s.Corpus))
	}
	return a.t("Contains “%s”", s.Value)
}

func (a *author) shortcutSection(r *audit.Report) section {
	shown := r.Shortcuts[:min(len(r.Shortcuts), mostAudited)]
	t := tableOf(shown, nil, []column[audit.Shortcut]{
		{a.t("Shortcut"), func(s audit.Shortcut) cell { return sentences(a.shortcutName(s)) }},
		{a.t("Class"), func(s audit.Shortcut) cell { return words(s.Class) }},
		{a.t("Rows"), func(s audit.Shortcut) cell { return countCell(s.Rows) }},
		{a.t("Precision"), func(s audit.Shortcut) cell { return shareCell(s.Precision) }},
		{a.t("Recall"), func(s audit.Shortcut) cell { return shareCell(s.Coverage) }},
	}...)
	t.Sortable = true
	t.Help = a.paragraph(
		a.t("A model can learn a shortcut in place of the meaning, and then fails on texts that lack it."),
		a.t("Precision and recall are those of predicting the class from the shortcut alone."), a.cut(len(shown), len(r.Shortcuts)))
	return checkSection("shortcuts", a.t("Shortcuts"), r.Shortcuts != nil, a.t("Nothing was found that gives a class away."), t)
}

func (a *author) shiftSection(number string, s audit.Shift) section {
	from, to := a.name(s.From), a.name(s.To)
	v := verdict{Text: a.t("No clear shift: a model tells their rows apart with an AUC of %s, where 0.5 is chance.", a.number(s.AUC))}
	if s.Shifted {
		v = verdict{a.t("They differ: a model tells their rows apart with an AUC of %s, where 0.5 is chance.", a.number(s.AUC)), true}
	}
	t := tableOf(s.Tokens, nil, []column[audit.ShiftedToken]{
		{a.t("Token"), func(t audit.ShiftedToken) cell { return words(visible(t.Token)) }},
		{a.t("Before"), func(t audit.ShiftedToken) cell { return shareCell(t.From) }},
		{a.t("After"), func(t audit.ShiftedToken) cell { return shareCell(t.To) }},
	}...)
	t.Help = a.t("The share of the rows that have the token: before in %s, and after in %s.", from, to)
	return section{ID: "shift-" + number, Title: a.t("Shift from %s to %s", from, to), Verdict: &v, Tables: []*table{t}}
}
