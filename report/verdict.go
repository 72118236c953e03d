package report

import (
	"cmp"
	"slices"

	"github.com/assay/assay/notice"
)

var (
	accuracyName = note("name_accuracy", "accuracy", "准确率")
	macroF1Name  = note("name_macro_f1", "macro F1", "宏平均 F1")
	aucName      = note("name_auc", "AUC", "AUC")
	pathName     = note("name_path", "{path}", "{path}")
	bothNames    = note("name_both", "{first} and {second}", "{first}和 {second}")

	isBetter = note("verdict_better",
		"{winner} is better than {loser} in {metrics}", "{winner} 优于 {loser}（{metrics}）")
	isBetterInSome = note("verdict_better_in_some",
		"{winner} is better than {loser} in {metrics}; no evidence of a difference in {others}",
		"{winner} 优于 {loser}（{metrics}）；没有证据表明 {others} 有差异")
	eachIsBetter = note("verdict_split",
		"{a} is better in {metrics}, and {b} in {others}", "{a} 的{metrics}更好，而 {b} 的 {others} 更好")
	noEvidence = note("verdict_open",
		"no evidence that {b} is better than {a}, or worse", "没有证据表明 {b} 比 {a} 更好或更差")
	noEvidenceIn = note("verdict_open_in",
		"no evidence that {b} is better than {a} in {metric}, or worse", "没有证据表明 {b} 的 {metric} 比 {a} 更好或更差")
	onlyMacroF1 = note("verdict_open_but_macro_f1",
		"no evidence that {b} is better than {a} in {metrics}, or worse. Macro F1 favours {winner}, and {--metric macro.f1} lets it decide",
		"没有证据表明 {b} 比 {a} 更好或更差（{metrics}）。宏平均 F1 支持 {winner}，可用 {--metric macro.f1} 以它为准")
)

// metricName words a metric's path.
func metricName(path string) notice.Notice {
	switch path {
	case accuracyMetric.Path:
		return accuracyName.With()
	case macroF1Metric.Path:
		return macroF1Name.With()
	case aucMetric.Path:
		return aucName.With()
	}
	return pathName.With(path)
}

// joined words one metric or two.
func joined(paths []string) notice.Notice {
	if len(paths) == 1 {
		return metricName(paths[0])
	}
	return bothNames.With(metricName(paths[0]), metricName(paths[1]))
}

// A lean is the side that an adjusted test favours.
type lean int

const (
	neither lean = iota
	towardA
	towardB
)

// leanOf takes a sign of −1 for a loss.
func (c *comparer) leanOf(d Difference, sign float64) lean {
	switch {
	case !(d.PHolm.Float() < 1-c.options.Level):
		return neither
	case sign*d.Difference.Float() > 0:
		return towardB
	}
	return towardA
}

func (c *comparer) judge(p *Pair) {
	var won [3][]string // the metrics, by their lean
	add := func(path string, d Difference, sign float64) {
		if d.PHolm.isDefined() {
			won[c.leanOf(d, sign)] = append(won[c.leanOf(d, sign)], path)
		}
	}
	// Unless it is chosen, macro F1 can only contest a win. Were it to give one, equal models would differ too often.
	contest := neither
	if c.Metric != "" {
		add(c.Metric, p.Metric, c.chosen.Sign())
	} else {
		add(accuracyMetric.Path, p.Accuracy, 1)
		add(aucMetric.Path, p.AUC, 1)
		contest = c.leanOf(p.MacroF1, 1)
	}
	p.Decided = len(won[towardA])+len(won[towardB]) > 0
	if p.Decided && contest != neither && len(won[contest]) == 0 {
		won[contest] = []string{macroF1Metric.Path}
	}
	names := [...]string{towardA: p.A, towardB: p.B}
	winner, loser := towardA, towardB
	if len(won[towardA]) == 0 {
		winner, loser = loser, winner
	}
	switch {
	case !p.Decided && c.Metric != "":
		p.Finding = noEvidenceIn.With(p.B, p.A, metricName(c.Metric))
	case !p.Decided && contest != neither && len(won[neither]) > 0:
		p.Finding = onlyMacroF1.With(p.B, p.A, joined(won[neither]), names[contest])
	case !p.Decided:
		p.Finding = noEvidence.With(p.B, p.A)
	case len(won[loser]) > 0:
		p.Finding = eachIsBetter.With(p.A, joined(won[towardA]), p.B, joined(won[towardB]))
	case len(won[neither]) > 0:
		p.Better, p.Finding = names[winner], isBetterInSome.With(names[winner], names[loser], joined(won[winner]), joined(won[neither]))
	default:
		p.Better, p.Finding = names[winner], isBetter.With(names[winner], names[loser], joined(won[winner]))
	}
	p.Verdict = p.Finding.String()
}

// rankingMetric is the chosen one, or else the first that every pair has. Its path is empty if there is none.
func (c *comparer) rankingMetric() (path string, sign float64, of func(Pair) Difference) {
	allHave := func(of func(Pair) Difference) bool {
		return !slices.ContainsFunc(c.Pairs, func(p Pair) bool { return of(p).A.IsZero() })
	}
	chosen := func(p Pair) Difference { return p.Metric }
	accuracy := func(p Pair) Difference { return p.Accuracy }
	auc := func(p Pair) Difference { return p.AUC }
	switch {
	case c.Metric != "":
		return c.Metric, c.chosen.Sign(), chosen
	case allHave(accuracy):
		return accuracyMetric.Path, 1, accuracy
	case allHave(auc):
		return aucMetric.Path, 1, auc
	}
	return "", 0, nil
}

func (c *comparer) rank() {
	path, sign, of := c.rankingMetric()
	if len(c.sides) < 3 || path == "" {
		return
	}
	places := make([]Place, len(c.sides))
	for i, s := range c.sides {
		places[i] = Place{Rank: 1, Name: s.name, TiedWith: []string{}}
	}
	pairs := c.Pairs
	for i := range places {
		for j := i + 1; j < len(places); j++ {
			a, b, d := &places[i], &places[j], of(pairs[0])
			a.Value, b.Value, pairs = cmp.Or(a.Value, d.A), cmp.Or(b.Value, d.B), pairs[1:]
			switch c.leanOf(d, sign) {
			case towardA:
				b.Rank++
			case towardB:
				a.Rank++
			default:
				a.TiedWith, b.TiedWith = append(a.TiedWith, b.Name), append(b.TiedWith, a.Name)
			}
		}
	}
	slices.SortStableFunc(places, func(a, b Place) int {
		return cmp.Or(a.Rank-b.Rank, cmp.Compare(sign*b.Value.Float(), sign*a.Value.Float()))
	})
	c.RankedBy, c.Ranking = path, places
}
