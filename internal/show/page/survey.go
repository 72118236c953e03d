package page

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
)

// WriteSurvey writes the page of some corpora.
func WriteSurvey(w io.Writer, s *corpus.Survey, o Options) error {
	a := newAuthor(o)
	d := &document{Kind: a.t("Corpus survey"), Subject: o.Subject}
	var names []string
	for _, p := range s.Corpora {
		names = append(names, p.Name)
	}
	brief := layout.WithoutSharedFolder(names)
	a.distinguishPaths(names)
	mostFindings := min(mostRows, 3*mostRows/(len(s.Corpora)+len(s.Leakage)))
	var rows, repeats, conflicts, empty, leaks int
	classes := map[string]bool{}
	var profiles []section
	for i, p := range s.Corpora {
		p.Name = brief.Replace(p.Name)
		rows, repeats, conflicts, empty = rows+p.Rows, repeats+p.Duplicates, conflicts+p.Conflicts, empty+len(p.Empty)
		for _, c := range p.Classes {
			classes[c.Label] = true
		}
		for _, warning := range p.Warnings {
			if !strings.HasPrefix(warning, " ") { // an indented line quotes the error of one bad row
				d.Warnings = append(d.Warnings, a.t("%s: %s", p.Name, a.t("%s.", a.message(warning))))
			}
		}
		d.Facts = append(d.Facts, a.t("%s: %s", p.Name, a.rows(count(p.Rows))))
		profiles = append(profiles, a.profileSection(strconv.Itoa(i+1), p, mostRows/len(s.Corpora), mostFindings))
	}
	d.add(profiles...)
	for i, l := range s.Leakage {
		l.From, l.To, leaks = brief.Replace(l.From), brief.Replace(l.To), leaks+l.Rows
		if l.Rows > 0 {
			d.Warnings = append(d.Warnings, a.t("%s has %s whose text is also in %s. A model that has seen them will score too well.", l.To, a.rows(count(l.Rows)), l.From))
		}
		if len(l.NewLabels) > 0 {
			d.Warnings = append(d.Warnings, a.t("%s has labels that %s lacks: %s.", l.To, l.From, a.message(label.List(l.NewLabels))))
		}
		d.add(a.leakageSection(strconv.Itoa(i+1), l, mostFindings))
	}
	d.Tiles = []tile{
		{Name: a.t("Rows"), Value: count(rows)},
		{Name: a.t("Classes"), Value: count(len(classes))},
		{a.t("Repeats"), count(repeats), a.t("copies after the first")},
		{a.t("Conflicts"), count(conflicts), a.t("labels that differ")},
		{Name: a.t("Empty texts"), Value: count(empty)},
	}
	if len(s.Leakage) > 0 {
		d.Tiles = append(d.Tiles, tile{a.t("Leaked rows"), count(leaks), a.t("in two corpora")})
	}
	return a.write(w, d)
}

func (a *author) profileSection(number string, p corpus.Profile, mostClasses, mostFindings int) section {
	s := section{ID: "corpus-" + number, Title: p.Name, Tiles: []tile{
		{a.t("Tokens"), count(p.Tokens), a.t("%s different ones", count(p.DistinctTokens))},
		{a.t("Median length"), count(p.TokenLength.P50), a.t("%s to %s", count(p.TokenLength.Min), count(p.TokenLength.Max))},
	}}
	if p.Length.Mean != p.TokenLength.Mean {
		s.Tiles = append(s.Tiles, tile{a.t("Median characters"), count(p.Length.P50), a.t("%s to %s", count(p.Length.Min), count(p.Length.Max))})
	}
	s.Tiles = append(s.Tiles, tile{a.t("Repeats"), count(p.Duplicates), a.t("texts with conflicting labels: %s", count(p.Conflicts))})
	s.Charts = []*chart{a.lengthChart("lengths-"+number, p), a.coverageChart("coverage-"+number, p)}
	s.Tables = []*table{a.balanceTable(p, mostClasses), a.repeatTable(p, mostFindings), a.emptyTable(p, mostFindings)}
	return s
}

func (a *author) balanceTable(p corpus.Profile, mostClasses int) *table {
	if len(p.Classes) == 0 {
		return nil
	}
	classes := slices.Clone(p.Classes)
	slices.SortStableFunc(classes, func(x, y corpus.Class) int { return y.Rows - x.Rows })
	largest, smallest := classes[0].Rows, classes[len(classes)-1].Rows
	classes = classes[:min(len(classes), mostClasses)]
	t := tableOf(classes, nil, []column[corpus.Class]{
		{a.t("Class"), func(c corpus.Class) cell { return words(c.Label) }},
		{a.t("Rows"), func(c corpus.Class) cell { return countCell(c.Rows) }},
		{a.t("Share"), func(c corpus.Class) cell { return shareCell(c.Share) }},
		{"", func(c corpus.Class) cell { return scale{0, float64(largest)}.bar(float64(c.Rows)) }},
		{a.t("Median length"), func(c corpus.Class) cell { return countCell(c.TokenLength.P50) }},
		{a.t("Telling tokens"), func(c corpus.Class) cell {
			var tokens []string
			for _, t := range c.Telling {
				if strings.TrimSpace(t.Token) == "" {
					t.Token = "␣"
				}
				tokens = append(tokens, layout.Shorten(t.Token, 24))
			}
			return prose(strings.Join(tokens, " "))
		}},
	}...)
	t.Sortable, t.Title = true, a.t("Class balance")
	t.Help = a.paragraph(
		a.t("The largest class has %s, and the smallest %s.", a.rows(count(largest)), count(smallest)),
		a.t("Telling tokens are far commoner in their class than elsewhere: look among them for any that give the label away."),
		a.cut(len(classes), len(p.Classes)))
	return t
}

func (a *author) lengthChart(id string, p corpus.Profile) *chart {
	bins := p.TokenLength.Histogram
	if len(bins) == 0 {
		return nil
	}
	c := &chart{ID: id, Title: a.t("Lengths"), Help: a.t("A bar counts the rows of about that length. Arrays as long as an upright line keep that share of the rows uncut.")}
	// A last bin of another width has the longest rows. It is drawn as wide as the others, in grey.
	width, last := bins[0].High-bins[0].Low+1, bins[len(bins)-1]
	fullest := slices.MaxFunc(bins, func(x, y corpus.Bin) int { return x.Rows - y.Rows }).Rows
	c.X = axisOver(a.t("Tokens in a row"), float64(bins[0].Low), float64(last.Low+width), count[float64])
	c.Y = axisOver(a.t("Rows"), 0, float64(max(fullest, 5)), compact)
	bars, tail := mark{Shape: "area", Series: 1}, mark{Shape: "area"}
	for _, b := range bins {
		path := c.bar(float64(b.Low), float64(b.Low+width), float64(b.Rows))
		if b.High-b.Low+1 > width {
			tail.Path, tail.Name, tail.Value = path, a.t("Longer, up to %s:", count(b.High)), a.rows(count(b.Rows))
		} else {
			bars.Path += path
		}
	}
	c.Marks = []mark{bars}
	for i, whole := range p.Whole {
		x := float64(whole.TokenLength)
		c.Marks = append(c.Marks, mark{"guide", i + 2, c.line(xy(x, 0), xy(x, c.Y.high)), a.t("%s of the rows", percent(whole.Share)), "≤ " + count(whole.TokenLength)})
	}
	c.Marks = append(c.Marks, tail)
	return c
}

// compact writes a round number in few characters, for a tick.
func compact(n float64) string {
	switch {
	case n >= 1e6:
		return short(n/1e6) + "M"
	case n >= 1e4:
		return short(n/1e3) + "k"
	}
	return count(n)
}

func (a *author) coverageChart(id string, p corpus.Profile) *chart {
	if len(p.CoverageCurve) == 0 {
		return nil
	}
	c := &chart{
		ID: id, Title: a.t("Vocabulary coverage"), X: axis{Name: a.t("Vocabulary size")}, Y: axisOver(a.t("Share of all tokens"), 0, 1, percent),
		Help: a.t("How much of the text a vocabulary of the commonest tokens covers. Where the curve levels off, a larger one adds little."),
	}
	c.X.high = max(1, math.Ceil(math.Log10(float64(p.DistinctTokens))))
	for power := range int(c.X.high) + 1 {
		c.X.tick(float64(power), compact(math.Pow10(power)))
	}
	point := func(c corpus.Coverage) curves.XY { return xy(math.Log10(float64(max(c.Size, 1))), c.Share) }
	var line []curves.XY
	for _, coverage := range p.CoverageCurve {
		line = append(line, point(coverage))
	}
	c.Marks = []mark{{Shape: "line", Series: 1, Path: c.line(line...)}}
	for i, coverage := range p.Coverage {
		c.Marks = append(c.Marks, mark{"dots", i + 2, c.dots(point(coverage)), a.t("To cover %s", percent(coverage.Share)), count(coverage.Size)})
	}
	return c
}
