package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/work/prose"
)

// Text lays out the models, then each pair with its verdict. If width is
// positive, tables are fitted to it as far as they can be.
func (c *Comparison) Text(digits, width int) string {
	sections := c.sections(max(digits, fineDigits))
	if width > 0 {
		c.shortenNames(sections, width)
	}
	return textOf(sections, width)
}

// shortenNames keeps the part of each model's name that tells it from the others, in tables that are too wide.
func (c *Comparison) shortenNames(sections []section, width int) {
	const narrowest = 12
	names, widest := make([]string, len(c.Models)), 0
	for i, m := range c.Models {
		names[i], widest = m.Name, max(widest, layout.Width(m.Name))
	}
	for _, s := range sections {
		if s.table == nil || fits(s.table, width) {
			continue
		}
		header, _, _ := strings.Cut(s.table.Text(0), "\n")
		short := layout.Distinct(names, max(narrowest, widest-(layout.Width(header)-width)))
		for _, row := range s.table.Rows {
			for _, column := range s.table.Words {
				if at := slices.Index(names, row[column]); at >= 0 {
					row[column] = short[at]
				}
			}
		}
	}
}

// Markdown is the content of Text, and the warnings, in GitHub's tables.
func (c *Comparison) Markdown(digits int) string {
	return markdownOf(c.sections(max(digits, fineDigits)), c.Warnings)
}

// CSV has a row for each pair and metric, at full precision.
func (c *Comparison) CSV() string {
	t := layout.Table{Header: []string{"a", "b", "metric", "value_a", "value_b", "difference", "low", "high", "p", "p_holm", "verdict"}}
	for _, p := range c.Pairs {
		for _, m := range c.lines(p) {
			row := []string{p.A, p.B, m.key}
			for _, v := range []Value{m.A, m.B, m.Difference.Difference, m.Low, m.High, m.P, m.PHolm} {
				row = append(row, v.Text(-1))
			}
			t.Add(append(row, p.Verdict)...)
		}
	}
	return t.CSV()
}

// A line is a difference, with the key and the name of its metric.
type line struct {
	key, name string
	Difference
}

var testNames = map[string]string{mcNemar: "McNemar", deLong: "DeLong", jackknife: "jackknife"}

func (c *Comparison) lines(p Pair) []line {
	all := []line{{"accuracy", "accuracy", p.Accuracy}, {"macro_f1", "macro F1", p.MacroF1}, {"auc", "AUC", p.AUC}}
	if !slices.Contains([]string{accuracyMetric.Path, macroF1Metric.Path, aucMetric.Path}, c.Metric) {
		all = slices.Insert(all, 0, line{c.Metric, c.Metric, p.Metric})
	}
	return slices.DeleteFunc(all, func(l line) bool { return l.A.IsZero() })
}

// mostPairsInFull is the most pairs that get a section each.
const mostPairsInFull = 3

func (c *Comparison) sections(digits int) []section {
	title := prose.Count(c.Rows, "row")
	if c.Groups > 0 {
		title += " in " + prose.Count(c.Groups, "group")
	}
	sections := []section{{title, c.modelTable(digits)}}
	if len(c.Systems) > 0 {
		sections = append(sections, section{"Systems: the mean over runs, and the standard deviation", c.systemTable(digits)})
	}
	if len(c.Ranking) > 0 {
		title := fmt.Sprintf("Ranking by %s. A rank is 1 and the number of those that are surely better", metricName(c.RankedBy))
		sections = append(sections, section{title, c.rankingTable(digits)})
	}
	if len(c.Pairs) > mostPairsInFull && len(c.Ranking) > 0 {
		return append(sections, section{"The pairs behind it (JSON and CSV have every metric)", c.pairsTable(digits)})
	}
	for _, p := range c.Pairs {
		sections = append(sections, c.pairSections(p, digits)...)
	}
	return sections
}

func (c *Comparison) modelTable(digits int) *layout.Table {
	header := []string{"model", "system", "accuracy", "macro F1", "coverage", "selective accuracy", "AUC", "average precision"}
	t := &layout.Table{Header: header, Words: []int{0, 1}}
	for _, m := range c.Models {
		r, row := m.Report, []string{m.Name, m.System}
		for _, v := range []Value{r.Accuracy, r.Macro.F1, r.Coverage, r.SelectiveAccuracy, r.AUC, r.AveragePrecision} {
			row = append(row, v.Text(digits))
		}
		t.Add(row...)
		if r.AUCIsMean() {
			header[len(header)-2], header[len(header)-1] = "mean AUC", "mean average precision"
		}
	}
	t.DropEmptyColumns()
	return t
}

func (c *Comparison) systemTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{"system", "runs", "accuracy", "macro F1", "AUC", c.Metric}, Words: []int{0}}
	text := func(s Spread) string {
		if !s.SD.isDefined() {
			return s.Mean.Text(digits)
		}
		return s.Mean.Text(digits) + " ± " + s.SD.Text(digits)
	}
	for _, s := range c.Systems {
		chosen := ""
		if c.lines(c.Pairs[0])[0].name == c.Metric && c.Metric != accuracyMetric.Path {
			chosen = text(s.Spread)
		}
		t.Add(s.Name, strconv.Itoa(len(s.Runs)), text(s.Accuracy), text(s.MacroF1), text(s.AUC), chosen)
	}
	t.DropEmptyColumns()
	return t
}

func (c *Comparison) rankingTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{"rank", "name", metricName(c.RankedBy).String(), "tied with"}, Words: []int{1, 3}}
	for _, place := range c.Ranking {
		t.Add(strconv.Itoa(place.Rank), place.Name, place.Value.Text(digits), prose.List(place.TiedWith))
	}
	t.DropEmptyColumns()
	return t
}

func (c *Comparison) pairsTable(digits int) *layout.Table {
	t := &layout.Table{Header: []string{"A", "B", "B - A", levelText(c.Level) + " interval", "p (Holm)"}, Words: []int{0, 1}}
	for _, p := range c.Pairs {
		d := p.Accuracy
		if c.Metric != "" {
			d = p.Metric
		} else if c.RankedBy == aucMetric.Path {
			d = p.AUC
		}
		t.Add(p.A, p.B, signed(d.Difference, digits), d.text(digits), pText(d.PHolm, digits))
	}
	return t
}

func (c *Comparison) pairSections(p Pair, digits int) []section {
	sections := []section{{fmt.Sprintf("A = %s, B = %s", p.A, p.B), c.pairTable(p, digits)}}
	if len(p.Moved) > 0 {
		moved := &layout.Table{Header: []string{"class", "A", "B", "B - A"}, Words: []int{0}}
		for _, m := range p.Moved {
			moved.Add(m.Label, m.A.Text(digits), m.B.Text(digits), signed(m.Difference, digits))
		}
		title := fmt.Sprintf("Only A is right in %s, only B in %d. F1 moved most in:", prose.Count(p.OnlyA, "row"), p.OnlyB)
		if len(c.Systems) > 0 {
			title = "Mean F1 moved most in:"
		}
		sections = append(sections, section{title, moved})
	}
	if p.ROC != "" {
		sections = append(sections, section{title: enclosure("ROC", p.ROC) + " " + enclosure("PR", p.PR)})
	}
	return append(sections, section{title: "Verdict: " + p.Verdict + "."})
}

func (c *Comparison) pairTable(p Pair, digits int) *layout.Table {
	t := &layout.Table{Header: []string{"metric", "B - A", levelText(c.Level) + " interval", "test", "p", "p (Holm)"}, Words: []int{0, 3}}
	for _, l := range c.lines(p) {
		if len(c.Pairs) == 1 {
			l.PHolm = Value{}
		}
		t.Add(l.name, signed(l.Difference.Difference, digits), l.text(digits), testNames[l.Test], pText(l.P, digits), pText(l.PHolm, digits))
	}
	t.DropEmptyColumns()
	return t
}

func signed(v Value, digits int) string {
	if v.Float() > 0 {
		return "+" + v.Text(digits)
	}
	return v.Text(digits)
}

func pText(p Value, digits int) string {
	if !p.isDefined() {
		return p.Text(digits)
	}
	return strconv.FormatFloat(p.Float(), 'g', digits, 64)
}

func enclosure(curve, outer string) string {
	return fmt.Sprintf(map[string]string{
		"a": "A's %s curve encloses B's.", "b": "B's %s curve encloses A's.",
		"neither": "The %s curves cross.", "same": "The %s curves coincide.",
	}[outer], curve)
}
