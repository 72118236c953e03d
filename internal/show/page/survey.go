package page

import (
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/internal/show/layout"
)

// WriteSurvey writes the page of some corpora.
func WriteSurvey(w io.Writer, s *corpus.Survey, o Options) error {
	a := newAuthor(o)
	d := &document{Kind: a.t("Corpus survey"), Subject: o.Subject, Tiles: a.surveyTiles(s), Notices: slices.Clone(s.Notices)}
	var names, tokenizers []string
	for _, p := range s.Corpora {
		names = append(names, p.Name)
		if !p.IDs && !slices.Contains(tokenizers, p.Tokenizer) {
			tokenizers = append(tokenizers, p.Tokenizer)
		}
	}
	a.distinguishPaths(names)
	mostFindings := min(mostRows, 3*mostRows/max(len(s.Corpora)+len(s.Leakage), 1)) // of each table
	for i, l := range s.Leakage {
		d.add(a.leakageSection(strconv.Itoa(i+1), l, mostFindings))
	}
	for i, p := range s.Corpora {
		d.Facts, d.Notices = append(d.Facts, a.t("%s: %s", a.name(p.Name), a.rows(count(p.Rows)))), append(d.Notices, p.Notices...)
		d.add(a.profileSection(strconv.Itoa(i+1), p, mostRows/len(s.Corpora), mostFindings))
	}
	for _, tokenizer := range tokenizers {
		if filepath.IsAbs(tokenizer) {
			a.distinguishPaths([]string{tokenizer})
		}
		d.Facts = append(d.Facts, a.t("tokens: %s", a.name(tokenizer)))
	}
	return a.write(w, d)
}

func (a *author) surveyTiles(s *corpus.Survey) []tile {
	var rows, repeats, empty int
	classes := map[string]bool{}
	for _, p := range s.Corpora {
		rows, repeats, empty = rows+p.Rows, repeats+p.Duplicates, empty+len(p.Empty)
		for _, c := range p.Classes {
			classes[c.Label] = true
		}
	}
	tiles := []tile{
		{Name: a.t("Rows"), Value: count(rows)},
		{Name: a.t("Classes"), Value: count(len(classes))},
		{a.t("Repeats"), count(repeats), a.t("copies after the first")},
		{a.t("Conflicts"), count(s.Conflicts), a.t("texts whose labels differ")},
		{Name: a.t("Empty texts"), Value: count(empty)},
	}
	if len(s.Leakage) > 0 {
		tiles = append(tiles, tile{a.t("Leaked rows"), count(s.LeakedRows), a.t("in an earlier corpus too")})
	}
	return tiles
}

func (a *author) profileSection(number string, p corpus.Profile, mostClasses, mostFindings int) section {
	median := func(name string, l corpus.Lengths) tile {
		return tile{name, count(l.P50), a.t("%s to %s", count(l.Min), count(l.Max))}
	}
	s := section{ID: "corpus-" + number, Title: a.name(p.Name), Tiles: []tile{
		{a.t("Tokens"), count(p.Tokens), a.t("%s different ones", count(p.DistinctTokens))},
		median(a.t("Median tokens"), p.TokenLength),
	}}
	if p.Length.Mean != p.TokenLength.Mean {
		s.Tiles = append(s.Tiles, median(a.t("Median characters"), p.Length))
	}
	s.Tiles = append(s.Tiles, tile{a.t("Repeats"), count(p.Duplicates), a.t("texts with conflicting labels: %s", count(p.Conflicts))})
	s.Charts = []*chart{a.lengthChart("lengths-"+number, p), a.vocabularyChart("coverage-"+number, p)}
	s.Tables = []*table{a.fitTable(p), a.balanceTable(p, mostClasses), a.repeatTable(p, mostFindings), a.emptyTable(p, mostFindings)}
	return s
}

func (a *author) fitTable(p corpus.Profile) *table {
	t := tableOf(p.Fits, nil, []column[corpus.Fit]{
		{a.t("Limit"), func(f corpus.Fit) cell { return words(a.t("%s tokens", count(f.Tokens))) }},
		{a.t("Rows that fit"), func(f corpus.Fit) cell { return shareCell(f.Share) }},
		{"", func(f corpus.Fit) cell { return scale{0, 1}.bar(f.Share) }},
	}...)
	t.Title = a.t("Rows that a model reads whole")
	return t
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
		{a.t("Median tokens"), func(c corpus.Class) cell { return countCell(c.TokenLength.P50) }},
		{a.t("Telling tokens"), func(c corpus.Class) cell {
			var tokens []string
			for _, t := range c.Telling {
				tokens = append(tokens, layout.Shorten(visible(t.Token), 24))
			}
			return sentences(strings.Join(tokens, " "))
		}},
	}...)
	t.Sortable, t.Title = true, a.t("Class balance")
	t.Help = a.paragraph(
		a.t("The largest class has %s, and the smallest %s.", a.rows(count(largest)), count(smallest)),
		a.t("Telling tokens are far commoner in their class than elsewhere: look among them for any that give the label away."),
		a.cut(len(classes), len(p.Classes)))
	return t
}

// visible gives a token of white space something to be seen by.
func visible(token string) string {
	if strings.TrimSpace(token) == "" {
		return "␣"
	}
	return token
}

func (a *author) lengthChart(id string, p corpus.Profile) *chart {
	bins := p.TokenLength.Histogram
	if len(bins) == 0 {
		return nil
	}
	c := &chart{ID: id, Title: a.t("Lengths")}
	c.Help = a.t("A bar counts the rows of about that length. Arrays as long as an upright line keep that share of the rows uncut.")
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
		name := a.t("%s of the rows", percent(whole.Share))
		c.Marks = append(c.Marks, mark{"guide", i + 2, c.line(xy(x, 0), xy(x, c.Y.high)), name, "≤ " + count(whole.TokenLength)})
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

func (a *author) vocabularyChart(id string, p corpus.Profile) *chart {
	if len(p.CoverageCurve) == 0 {
		return nil
	}
	c := &chart{
		ID: id, Title: a.t("Vocabulary coverage"),
		X: axis{Name: a.t("Vocabulary size")}, Y: axisOver(a.t("Share of all tokens"), 0, 1, percent),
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
		name := a.t("To cover %s", percent(coverage.Share))
		c.Marks = append(c.Marks, mark{"dots", i + 2, c.dots(point(coverage)), name, count(coverage.Size)})
	}
	return c
}
