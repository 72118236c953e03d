package page

import (
	"cmp"
	"html/template"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/report"
)

// A sample is some rows of one cell.
type sample struct {
	ID, Title string
	Quotes    []quote
	Remark    string // that there are more rows
}

// A quote is a row's text, under a line that says which row it is.
type quote struct{ Source, Text string }

type pair struct{ truth, pred string }

// examples are rows to quote, and what their score is of.
type examples struct {
	rows      []report.Example
	scoreName string
}

func (a *author) examplesOf(e *scoring.Evaluation, dial *scoring.Dial) examples {
	name := a.t("score")
	switch {
	case dial != nil:
		name = a.t("score of %s", a.className(dial.Class))
	case e.Evidence.ClassScores != nil:
		name = a.t("highest score")
	}
	return examples{e.ExamplesOn(dial), name}
}

// addSamples gives each cell its first example, then each its second, and so on
// while the page has room. It returns the ids of the samples.
func (a *author) addSamples(c *confusion, cells []report.Cell, examples examples) map[pair]string {
	const mostEach, markup = 20, 120
	room := 600 << 10
	byCell := map[pair][]report.Example{}
	for _, cell := range cells {
		byCell[pair{cell.Truth, cell.Pred}] = []report.Example{}
	}
	for _, e := range examples.rows {
		key := pair{e.Truth, e.Pred}
		if byCell[key] != nil {
			byCell[key] = append(byCell[key], e)
		}
	}
	quotes := make([][]quote, len(cells))
	for round := range mostEach {
		for i, cell := range cells {
			rows := byCell[pair{cell.Truth, cell.Pred}]
			if round < len(rows) && room > 0 && cell.Count > 0 {
				q := a.quote(rows[round], examples.scoreName)
				quotes[i] = append(quotes[i], q)
				room -= len(template.HTMLEscapeString(q.Source+q.Text)) + markup
			}
		}
	}
	ids := map[pair]string{}
	for i, cell := range cells {
		if quotes[i] == nil {
			continue
		}
		s := sample{ID: "cell-" + strconv.Itoa(i), Quotes: quotes[i]}
		s.Title = a.t("Truth %s, predicted %s: %s", a.name(cell.Truth), a.name(cell.Pred), a.rows(count(cell.Count)))
		if float64(len(s.Quotes)) != cell.Count {
			s.Remark = a.t("This page quotes %s of them.", count(len(s.Quotes)))
		}
		c.Samples, ids[pair{cell.Truth, cell.Pred}] = append(c.Samples, s), s.ID
	}
	return ids
}

func (a *author) quote(e report.Example, scoreName string) quote {
	var source []string
	if e.ID != "" {
		source = append(source, "id "+a.name(e.ID))
	}
	if isDefined(e.Score) {
		source = append(source, a.t("%s: %s", scoreName, strconv.FormatFloat(e.Score.Float(), 'g', a.Digits, 64)))
	}
	return quote{strings.Join(source, " · "), cmp.Or(e.Text, a.t("(empty)"))}
}
