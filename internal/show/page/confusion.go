package page

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// A confusion is a heat map or, of too many classes, the pairs that are most confused.
type confusion struct {
	Columns  []heatColumn
	Rows     []heatRow
	Numbered bool    // the classes' columns have numbers for headings, since the labels are too wide
	Dense    bool    // on a phone it needs small print, and headings on their side
	Need     float64 // the width, in rem, below which the map may have to scroll
	Name     float64 // the least width of the rows' labels, in rem
	Pairs    *table
	Samples  []sample
}

type heatColumn struct {
	Label  string
	Number int // of the class, which stands for its label; else zero
}

type heatRow struct {
	heatColumn
	Cells []heatCell
}

type heatCell struct {
	Count, Percent  string
	Heat, ShareHeat string // from 0 to 1
	Right, Empty    bool
	Title           string
	Examples        string // the id of its sample
}

func (a *author) confusionSection(r *report.Report, examples examples) section {
	const mostClasses, mostPairs = 30, 20
	if r.Confusion == nil && r.Cells == nil {
		return section{}
	}
	c, cells := &confusion{}, r.MostConfused()
	s := section{ID: "confusion", Title: a.t("Confusion matrix"), Confusion: c}
	if len(r.Classes) > mostClasses {
		if len(cells) == 0 {
			return section{}
		}
		cells = cells[:min(len(cells), mostPairs)]
		s.Title, c.Pairs = a.t("Most confused classes"), a.pairTable(r, cells, a.addSamples(c, cells, examples))
		return s
	}
	for i, class := range r.Classes {
		cells = append(cells, report.Cell{Truth: class.Label, Pred: class.Label, Count: r.Confusion[i][i]})
	}
	a.addHeatMap(c, r, a.addSamples(c, cells, examples))
	return s
}

// wholeRows returns the matrix with the columns that make each row add up to its class's support.
func (a *author) wholeRows(r *report.Report) (columns []string, counts [][]float64) {
	for i, c := range r.Classes {
		columns, counts = append(columns, a.name(c.Label)), append(counts, slices.Clone(r.Confusion[i]))
	}
	add := func(name string, of func(report.Class) float64) {
		if !slices.ContainsFunc(r.Classes, func(c report.Class) bool { return of(c) > 0 }) {
			return
		}
		columns = append(columns, name)
		for i, c := range r.Classes {
			counts[i] = append(counts[i], of(c))
		}
	}
	add(a.t("(other)"), func(c report.Class) float64 { return c.Unlisted })
	add(a.t("(no answer)"), func(c report.Class) float64 { return c.Unanswered })
	return columns, counts
}

func (a *author) addHeatMap(c *confusion, r *report.Report, samples map[pair]string) {
	const headingRoom, wrappedName = 90, 12 // cells for all the headings together, and for a line of a row's label
	columns, counts := a.wholeRows(r)
	var shares []float64
	widest := 0
	for i, class := range r.Classes {
		widest = max(widest, layout.Width(columns[i]))
		for _, n := range counts[i] {
			shares = append(shares, n/class.Support)
		}
	}
	c.Numbered = widest > min(headingRoom/len(columns), 20)
	c.Dense = len(columns) > 4 || !c.Numbered && longestWord(strings.Join(columns, " "))*float64(len(columns)) > 34
	c.Name = math.Ceil(10*smallPrint*cellWidth*float64(min(widest, wrappedName))) / 10
	c.Need = math.Ceil(c.Name + 1 + 2*float64(len(columns)))
	for j, name := range columns {
		c.Columns = append(c.Columns, heatColumn{Label: name})
		if c.Numbered && j < len(r.Classes) {
			c.Columns[j].Number = j + 1
		}
	}
	heat, shareHeat, titles := layout.Heat(slices.Concat(counts...)), layout.Heat(shares), layout.Distinct(columns, 40)
	for i, truth := range r.Classes {
		row := heatRow{heatColumn: c.Columns[i]}
		for j, n := range counts[i] {
			cell := heatCell{Empty: n == 0}
			if n > 0 {
				share := n / truth.Support
				cell = heatCell{
					Count: plainCount(n), Percent: percentage(share), Right: i == j, Title: titles[i] + " → " + titles[j],
					Heat: strconv.FormatFloat(heat(n), 'f', 2, 64), ShareHeat: strconv.FormatFloat(shareHeat(share), 'f', 2, 64),
				}
			}
			if j < len(r.Classes) {
				cell.Examples = samples[pair{truth.Label, r.Classes[j].Label}]
			}
			row.Cells = append(row.Cells, cell)
		}
		c.Rows = append(c.Rows, row)
	}
}

func (a *author) pairTable(r *report.Report, cells []report.Cell, samples map[pair]string) *table {
	support := map[string]float64{}
	for _, c := range r.Classes {
		if c.Support > 0 {
			support[c.Label] = c.Support
		}
	}
	t := tableOf(cells, nil, []column[report.Cell]{
		{a.t("Truth"), func(c report.Cell) cell { return words(a.name(c.Truth)) }},
		{a.t("Prediction"), func(c report.Cell) cell { return words(a.name(c.Pred)) }},
		{a.t("Rows"), func(c report.Cell) cell {
			rows := countCell(c.Count)
			rows.Examples = samples[pair{c.Truth, c.Pred}]
			return rows
		}},
		{a.t("Of the true class"), func(c report.Cell) cell { return shareCell(c.Count / support[c.Truth]) }},
	}...)
	t.Sortable = true
	t.Help = a.paragraph(
		a.t("A matrix of %s classes is too large to read, so these are its largest cells off the diagonal.", count(len(r.Classes))),
		a.t("The result's JSON has every cell."))
	return t
}
