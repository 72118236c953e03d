package page

import (
	"cmp"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/report"
)

// A confusion is a heat map or, of too many classes, the pairs that are most confused.
type confusion struct {
	Rows     []heatRow
	Numbered bool // the columns have numbers for headings, since the labels are too wide
	Pairs    *table
	Samples  []sample
}

type heatRow struct {
	Label  string
	Number int
	Cells  []heatCell
}

type heatCell struct {
	Count, Share string
	Heat         string // from 0 to 1
	Right, Empty bool
	Title        string
	Examples     string // the id of its sample
}

// A sample is some rows of one cell.
type sample struct {
	ID, Title string
	Quotes    []quote
}

// A quote is a row's text, under a line that says which row it is.
type quote struct{ Source, Text string }

type pair struct{ truth, pred string }

func (a *author) confusionSection(r *report.Report, examples []report.Example) section {
	const mostClasses, mostPairs = 30, 20
	if r.Confusion == nil && r.Cells == nil {
		return section{}
	}
	s := section{ID: "confusion", Title: a.t("Confusion matrix"), Confusion: &confusion{}}
	cells := r.MostConfused()
	if len(r.Classes) > mostClasses {
		if len(cells) == 0 {
			return section{}
		}
		cells = cells[:min(len(cells), mostPairs)]
		s.Title, s.Confusion.Pairs = a.t("Most confused classes"), a.pairTable(r, cells, a.addSamples(s.Confusion, cells, examples))
		return s
	}
	for i, c := range r.Classes {
		cells = append(cells, report.Cell{Truth: c.Label, Pred: c.Label, Count: r.Confusion[i][i]})
	}
	a.addHeatMap(s.Confusion, r, a.addSamples(s.Confusion, cells, examples))
	return s
}

func (a *author) addHeatMap(c *confusion, r *report.Report, samples map[pair]string) {
	const headingRoom = 90 // terminal cells for all the headings together
	for i, truth := range r.Classes {
		row := heatRow{Label: clip(truth.Label), Number: i + 1}
		c.Numbered = c.Numbered || layout.Width(truth.Label) > min(headingRoom/len(r.Classes), 20)
		for j, n := range r.Confusion[i] {
			share, pred := n/truth.Support, r.Classes[j].Label
			cell := heatCell{Count: count(n), Share: percent(share), Right: i == j, Empty: n == 0}
			if n > 0 {
				// The root keeps rare mistakes visible.
				cell.Heat, cell.Examples = strconv.FormatFloat(0.08+0.92*math.Sqrt(share), 'f', 2, 64), samples[pair{truth.Label, pred}]
				cell.Title = layout.Shorten(truth.Label, 40) + " → " + layout.Shorten(pred, 40)
			}
			row.Cells = append(row.Cells, cell)
		}
		c.Rows = append(c.Rows, row)
	}
}

func (a *author) pairTable(r *report.Report, cells []report.Cell, samples map[pair]string) *table {
	support := map[string]float64{}
	for _, c := range r.Classes {
		support[c.Label] = c.Support
	}
	t := tableOf(cells, nil, []column[report.Cell]{
		{a.t("Truth"), func(c report.Cell) cell { return words(c.Truth) }},
		{a.t("Prediction"), func(c report.Cell) cell { return words(c.Pred) }},
		{a.t("Rows"), func(c report.Cell) cell {
			rows := countCell(c.Count)
			rows.Examples = samples[pair{c.Truth, c.Pred}]
			return rows
		}},
		{a.t("Of the true class"), func(c report.Cell) cell { return shareCell(c.Count / support[c.Truth]) }},
	}...)
	t.Sortable, t.Help = true, a.t("A matrix of %s classes is too large to read, so these are its largest cells off the diagonal. --format json has every cell.", count(len(r.Classes)))
	return t
}

// addSamples gives each cell its first example, then each its second, and so on
// while the page has room. It returns the ids of the samples.
func (a *author) addSamples(c *confusion, cells []report.Cell, examples []report.Example) map[pair]string {
	const mostEach, markup = 8, 120
	room := 600 << 10
	byCell := map[pair][]report.Example{}
	for _, e := range examples {
		byCell[pair{e.Truth, e.Pred}] = append(byCell[pair{e.Truth, e.Pred}], e)
	}
	samples, ids := make([]sample, len(cells)), map[pair]string{}
	for round := range mostEach {
		for i, cell := range cells {
			key := pair{cell.Truth, cell.Pred}
			if round >= len(byCell[key]) || room < 0 || cell.Count == 0 {
				continue
			}
			s, q := &samples[i], a.quote(byCell[key][round])
			s.ID, s.Title = "cell-"+strconv.Itoa(i), a.t("Truth %s, predicted %s: %s", clip(cell.Truth), clip(cell.Pred), a.rows(count(cell.Count)))
			s.Quotes, ids[key] = append(s.Quotes, q), s.ID
			room -= len(template.HTMLEscapeString(q.Source+q.Text)) + markup
		}
	}
	c.Samples = slices.DeleteFunc(samples, func(s sample) bool { return s.ID == "" })
	return ids
}

func (a *author) quote(e report.Example) quote {
	var source []string
	if e.ID != "" {
		source = append(source, "id "+clip(e.ID))
	}
	if isDefined(e.Score) {
		source = append(source, a.t("score %s", strconv.FormatFloat(e.Score.Float(), 'g', a.Digits, 64)))
	}
	return quote{strings.Join(source, " · "), cmp.Or(e.Text, a.t("(empty)"))}
}
