// Package survey shows what explore and audit found, as text, Markdown or CSV.
package survey

import (
	"fmt"
	"strings"

	"github.com/assay/assay/internal/show/layout"
)

// Options say how to show findings to people.
type Options struct {
	Shown    int // findings of each kind
	Width    int // of the terminal; 0 for no limit
	Markdown bool
}

type printer struct {
	Options
	out *strings.Builder
}

func (t printer) print(text string) { t.out.WriteString(text) }

func (t printer) heading(text string) {
	if t.out.Len() > 0 {
		t.print("\n")
	}
	if t.Markdown {
		t.print("## " + layout.MarkdownText(text) + "\n")
	} else {
		t.print("== " + layout.Escape(text) + "\n")
	}
}

// linef prints a line. In Markdown it is an item of a list, as deep as it is indented.
func (t printer) linef(format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	if t.Markdown {
		item := strings.TrimLeft(line, " ")
		t.print(line[:len(line)-len(item)] + "- " + layout.MarkdownText(item) + "\n")
	} else {
		t.print(layout.Escape(line) + "\n")
	}
}

// room is the width that is left beside some cells, up to most.
func (t printer) room(beside, most int) int {
	if t.Width == 0 {
		return most
	}
	return max(min(t.Width-beside, most), 8)
}

func (t printer) table(table layout.Table) {
	switch {
	case len(table.Rows) == 0:
	case t.Markdown:
		t.print("\n" + table.Markdown())
	default:
		t.print("\n" + table.Text(t.Width))
	}
}

func listSome[T any](t printer, findings []T, list func(T)) {
	for _, finding := range findings[:min(len(findings), t.Shown)] {
		list(finding)
	}
	t.more(len(findings))
}

// more says how many findings of a kind were not listed.
func (t printer) more(findings int) {
	if findings > t.Shown && t.Shown > 0 {
		t.linef("  and %d more (--show N lists more)", findings-t.Shown)
	}
}

// quote prints the start of a text on one line.
func (t printer) quote(indent, text string) {
	t.linef("%s\"%s\"", indent, layout.Shorten(layout.Escape(text), t.room(len(indent)+2, 100)))
}

// place gives a row's file and line, and as much of its labels as fits beside them.
func (t printer) place(file string, line int, labels []string) string {
	where := fmt.Sprintf("%s:%d  ", file, line)
	return strings.TrimSpace(where + layout.Shorten(labelsText(labels), t.room(4+layout.Width(where), 60)))
}

func labelsText(labels []string) string { return layout.Shorten(strings.Join(labels, ", "), 60) }

// telling returns the positions of the first few of some copies. If their labels differ, it has one that shows it.
func (t printer) telling(copies int, differs func(i int) bool) (positions []int) {
	shown, odd := min(copies, max(t.Shown/2+1, 2)), 0
	for odd < copies && !differs(odd) {
		odd++
	}
	for i := range shown {
		positions = append(positions, i)
	}
	if odd >= shown && odd < copies {
		positions[shown-1] = odd
	}
	return positions
}
