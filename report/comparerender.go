package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/show/layout"
)

// Text lays out the models, then each pair with its verdict. If width is
// positive, tables are fitted to it as far as they can be.
func (c *Comparison) Text(digits, width int) string {
	return textOf(c.sections(max(digits, fineDigits)), width)
}

// Markdown is the content of Text, and the warnings, in GitHub's tables.
func (c *Comparison) Markdown(digits int) string {
	return markdownOf(c.sections(max(digits, fineDigits)), c.Warnings)
}

// CSV has a row for each pair and metric, at full precision.
func (c *Comparison) CSV() string {
	t := layout.Table{Header: []string{"a", "b", "metric", "value_a", "value_b", "difference", "low", "high", "p", "p_holm", "verdict"}}
	for _, p := range c.Pairs {
		for _, m := range p.measures() {
			row := []string{p.A, p.B, m.key}
			for _, v := range []Value{m.A, m.B, m.Difference.Difference, m.Low, m.High, m.p, m.holm} {
				row = append(row, v.Text(-1))
			}
			t.Add(append(row, p.Verdict)...)
		}
	}
	return t.CSV()
}

// A measure is a difference and its test.
type measure struct {
	key, name, test string
	Difference
	p, holm Value
}

func (p Pair) measures() []measure {
	return slices.DeleteFunc([]measure{
		{"accuracy", "accuracy", "McNemar", p.Accuracy, p.McNemarP, p.McNemarHolm},
		{"macro_f1", "macro F1", "", p.MacroF1, Value{}, Value{}},
		{"auc", "AUC", "DeLong", p.AUC, p.DeLongP, p.DeLongHolm},
	}, func(m measure) bool { return m.A.IsZero() })
}

func (c *Comparison) sections(digits int) []section {
	models := &layout.Table{Header: []string{"model", "accuracy", "macro F1", "AUC", "average precision"}, Words: []int{0}}
	for _, m := range c.Models {
		r := m.Report
		models.Add(m.Name, r.Accuracy.Text(digits), r.Macro.F1.Text(digits), r.AUC.Text(digits), r.AveragePrecision.Text(digits))
	}
	models.DropEmptyColumns()
	sections := []section{{layout.Count(c.Rows, "row"), models}}
	for _, p := range c.Pairs {
		sections = append(sections, section{fmt.Sprintf("A = %s, B = %s", p.A, p.B), c.pairTable(p, digits)})
		if len(p.Moved) > 0 {
			moved := &layout.Table{Header: []string{"class", "A", "B", "B - A"}, Words: []int{0}}
			for _, m := range p.Moved {
				moved.Add(m.Label, m.A.Text(digits), m.B.Text(digits), signed(m.Difference, digits))
			}
			title := fmt.Sprintf("Only A is right in %s, only B in %d. F1 moved most in:", layout.Count(p.OnlyA, "row"), p.OnlyB)
			sections = append(sections, section{title, moved})
		}
		if p.ROC != "" {
			sections = append(sections, section{title: enclosure("ROC", p.ROC) + " " + enclosure("PR", p.PR)})
		}
		sections = append(sections, section{title: "Verdict: " + p.Verdict + "."})
	}
	return sections
}

func (c *Comparison) pairTable(p Pair, digits int) *layout.Table {
	t := &layout.Table{Header: []string{"metric", "B - A", levelText(c.Level) + " interval", "test", "p", "p (Holm)"}, Words: []int{0, 3}}
	for _, m := range p.measures() {
		if len(c.Pairs) == 1 {
			m.holm = Value{}
		}
		t.Add(m.name, signed(m.Difference.Difference, digits), m.text(digits), m.test, pText(m.p, digits), pText(m.holm, digits))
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
		"a": "A's %s curve encloses B's.", "b": "B's %s curve encloses A's.", "neither": "The %s curves cross.", "same": "The %s curves coincide.",
	}[outer], curve)
}
