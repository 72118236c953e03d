package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/work/prose"
)

// AuditText gives the counts of an audit, and then the first findings of each check that it made.
func AuditText(r *audit.Report, o Options) string {
	t := printer{o, new(strings.Builder)}
	t.table(summaryTable(r))
	t.copyGroups(r)
	if r.Labels != nil {
		t.suspects(r)
		t.overlaps(r.Overlaps)
	}
	if r.Shortcuts != nil {
		t.shortcuts(r.Shortcuts)
	}
	for _, s := range r.Shifts {
		t.shift(s)
	}
	return strings.TrimPrefix(t.out.String(), "\n")
}

func summaryTable(r *audit.Report) layout.Table {
	table := layout.Table{Header: []string{"corpus", "rows", "skipped", "leaked", "repeated", "suspect labels"}, Words: []int{0}}
	for _, c := range r.Corpora {
		var skipped, leaked, suspects string
		if c.Skipped > 0 {
			skipped = strconv.Itoa(c.Skipped)
		}
		if len(table.Rows) > 0 {
			leaked = strconv.Itoa(c.LeakedRows)
		}
		if c.SuspectRows != nil {
			suspects = strconv.Itoa(*c.SuspectRows)
		}
		table.Add(c.Name, strconv.Itoa(c.Rows), skipped, leaked, strconv.Itoa(c.RepeatedRows), suspects)
	}
	table.DropEmptyColumns()
	return table
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func (t printer) copyGroups(r *audit.Report) {
	t.heading(fmt.Sprintf("copies and near-copies (similarity %v or more): %s", r.Similarity, prose.Count(len(r.Copies), "group")))
	kinds := map[string][]audit.Group{}
	const conflicts, leaks, repeats = "under conflicting labels", "others across corpora", "others within a corpus"
	for _, g := range r.Copies {
		switch {
		case g.Conflict:
			kinds[conflicts] = append(kinds[conflicts], g)
		case g.Leak:
			kinds[leaks] = append(kinds[leaks], g)
		default:
			kinds[repeats] = append(kinds[repeats], g)
		}
	}
	for _, kind := range []string{conflicts, leaks, repeats} {
		if groups := kinds[kind]; groups != nil {
			t.print("\n")
			t.linef("%s: %d", kind, len(groups))
			listSome(t, groups, t.copyGroup)
		}
	}
}

func (t printer) copyGroup(g audit.Group) {
	t.quote("  ", g.Text)
	shown := t.telling(len(g.Rows), func(i int) bool {
		if g.Conflict {
			return !slices.Equal(g.Rows[i].Labels, g.Rows[0].Labels)
		}
		return g.Rows[i].Corpus != g.Rows[0].Corpus
	})
	for _, i := range shown {
		c := g.Rows[i]
		t.linef("    %s%s", t.place(c.File, c.Line, c.Labels), difference(c, g.Rows[0].Place))
	}
	if len(shown) < len(g.Rows) {
		t.linef("    and %d more", len(g.Rows)-len(shown))
	}
}

// difference says how a copy departs from its original, which it names unless that is the group's first row.
func difference(c audit.Copy, first audit.Place) string {
	if c.Of == nil {
		return ""
	}
	was, now := layout.Shorten(c.Was, 30), layout.Shorten(c.Now, 30)
	var what string
	switch {
	case c.Differs == audit.InNothing:
		what = "the same"
	case c.Differs == audit.InForm:
		what = "other case, spacing or punctuation"
	case was == "":
		what = fmt.Sprintf(`%.2f, adds "%s"`, c.Similarity, now)
	case now == "":
		what = fmt.Sprintf(`%.2f, lacks "%s"`, c.Similarity, was)
	default:
		what = fmt.Sprintf(`%.2f, "%s" for "%s"`, c.Similarity, now, was)
	}
	if c.Of.Corpus != first.Corpus || c.Of.Row != first.Row {
		return fmt.Sprintf("  (beside %s:%d: %s)", c.Of.File, c.Of.Line, what)
	}
	return "  (" + what + ")"
}

func (t printer) suspects(r *audit.Report) {
	suspects := r.Suspects()
	share := percent(float64(len(suspects)) / float64(len(r.Labels)))
	t.heading(fmt.Sprintf("suspect labels: %d of %s (%s)", len(suspects), prose.Count(len(r.Labels), "row"), share))
	if len(suspects) > 0 && t.Shown > 0 {
		t.print("\n")
	}
	listSome(t, suspects, func(v audit.Verdict) {
		t.linef("%s:%d  %s, perhaps %s (suspicion %.2f)", v.File, v.Line,
			cmp.Or(labelsText(v.Labels), "no label"), cmp.Or(labelsText(v.Suggested), "no label"), v.Suspicion)
		t.quote("  ", v.Text)
	})
}

func (t printer) overlaps(overlaps []audit.Overlap) {
	if len(overlaps) == 0 {
		return
	}
	t.heading("classes that overlap")
	table := layout.Table{Header: []string{"a", "b", "a looks like b", "b looks like a", "of their rows"}, Words: []int{0, 1}}
	for _, o := range overlaps[:min(len(overlaps), t.Shown)] {
		table.Add(o.A, o.B, strconv.Itoa(o.AAsB), strconv.Itoa(o.BAsA), percent(o.Share))
	}
	t.tableOfSome(table, len(overlaps))
}

func (t printer) tableOfSome(table layout.Table, findings int) {
	t.table(table)
	if t.Markdown && findings > t.Shown {
		t.print("\n")
	}
	t.more(findings)
}

func (t printer) shortcuts(shortcuts []audit.Shortcut) {
	t.heading(fmt.Sprint("shortcuts: ", len(shortcuts)))
	table := layout.Table{Header: []string{"shortcut", "gives away", "rows", "right in", "of the class"}, Words: []int{0, 1}}
	for _, s := range shortcuts[:min(len(shortcuts), t.Shown)] {
		what, class := fmt.Sprintf(`"%s"`, layout.Shorten(s.Value, 50)), cmp.Or(s.Class, "every class")
		switch s.Kind {
		case audit.Opening:
			what = "starts with " + what
		case audit.Ending:
			what = "ends with " + what
		case audit.Phrase:
			what = "has " + what
		case audit.Length:
			what = s.Value + " characters"
		case audit.Position:
			what = "lines " + s.Value + " of " + s.Corpus
			if s.Class == "" {
				what = "the order of " + s.Corpus
			}
		}
		table.Add(what, class, strconv.Itoa(s.Rows), percent(s.Precision), percent(s.Coverage))
	}
	t.tableOfSome(table, len(shortcuts))
}

func (t printer) shift(s audit.Shift) {
	t.heading("shift from " + s.From + " to " + s.To)
	verdict := "a model cannot clearly tell them apart"
	if s.Shifted {
		verdict = "a model can tell them apart"
	}
	t.print("\n")
	t.linef("%s: AUC %.2f, where 0.5 is chance", verdict, s.AUC)
	table := layout.Table{Header: []string{"token", "earlier rows", "later rows"}, Words: []int{0}}
	for _, token := range s.Tokens[:min(len(s.Tokens), t.Shown)] {
		table.Add(token.Token, percent(token.From), percent(token.To))
	}
	t.tableOfSome(table, len(s.Tokens))
}
