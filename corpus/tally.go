package corpus

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/vocab"
)

// A tally counts the lengths and tokens of some rows.
type tally struct {
	rows                  int
	lengths, tokenLengths lengthCounts
	tokens                vocab.Counter
}

func newTally() *tally { return &tally{lengths: lengthCounts{}, tokenLengths: lengthCounts{}} }

func (t *tally) merge(other *tally) {
	t.rows += other.rows
	t.lengths.merge(other.lengths)
	t.tokenLengths.merge(other.tokenLengths)
	t.tokens.Merge(&other.tokens)
}

// A tallier is one worker's tallies: one for each set of labels, so that every
// token is counted once.
type tallier struct {
	split func(text string, each func(tokens [][]byte))
	sets  map[string]labelledTally
}

type labelledTally struct {
	*tally
	labels []string
}

// setKey is equal for equal lists of labels. No label holds the byte between them.
func setKey(labels []string) string { return strings.Join(labels, "\xff") }

func (w *tallier) add(tokenizer Tokens, rows []Row, ids bool) {
	if w.sets == nil {
		w.split, w.sets = tokenizer.NewSplitter(), map[string]labelledTally{}
	}
	for _, row := range rows {
		key := setKey(row.Labels)
		t, ok := w.sets[key]
		if !ok {
			t = labelledTally{newTally(), row.Labels}
			w.sets[key] = t
		}
		tokens := 0
		w.split(row.Text, func(run [][]byte) {
			tokens += len(run)
			t.tokens.Add(run)
		})
		length := tokens
		if !ids {
			length = utf8.RuneCountInString(row.Text)
		}
		t.rows++
		t.lengths[length]++
		t.tokenLengths[tokens]++
	}
}

// describe fills in what follows from the workers' tallies.
func (p *Profile) describe(workers []tallier, limits []int) {
	all, classes := newTally(), map[string]*tally{}
	for _, w := range workers {
		for _, t := range w.sets {
			all.merge(t.tally)
			for _, l := range t.labels {
				if classes[l] == nil {
					classes[l] = newTally()
				}
				classes[l].merge(t.tally)
			}
			if len(t.labels) == 0 {
				p.NoLabel += t.rows
			} else if len(t.labels) > 1 {
				p.SeveralLabels += t.rows
			}
		}
	}
	p.Rows, p.Tokens, p.DistinctTokens = all.rows, all.tokens.Total(), all.tokens.Len()
	lengths, tokenLengths := all.lengths.sorted(), all.tokenLengths.sorted()
	p.Length, p.TokenLength = lengths.describe(), tokenLengths.describe()
	p.Length.Histogram, p.TokenLength.Histogram = lengths.histogram(), tokenLengths.histogram()
	for _, percent := range []int{50, 90, 99} {
		p.Whole = append(p.Whole, Whole{float64(percent) / 100, lengths.holding(percent), tokenLengths.holding(percent)})
	}
	for _, limit := range limits {
		p.Fits = append(p.Fits, Fit{limit, tokenLengths.shareUpTo(limit)})
	}
	for _, share := range []float64{0.95, 0.99, 0.999} {
		p.Coverage = append(p.Coverage, Coverage{share, all.tokens.Cover(share)})
	}
	p.CoverageCurve = coverageCurve(&all.tokens)

	labels := sortedLabels(classes)
	p.Classes = make([]Class, len(labels))
	for i, l := range labels {
		t := classes[l]
		p.Classes[i] = Class{
			Label: l, Rows: t.rows, Share: float64(t.rows) / float64(all.rows),
			Length: t.lengths.sorted().describe(), TokenLength: t.tokenLengths.sorted().describe(),
			Telling: telling(&t.tokens, &all.tokens, p.Tokens),
		}
	}
}

// coverageCurve has points at sizes about a quarter apart, for a logarithmic axis.
func coverageCurve(tokens *vocab.Counter) []Coverage {
	curve, next := []Coverage{}, 1
	var covered int64
	for i, entry := range tokens.Ranked() {
		covered += entry.Count
		size := i + 1
		if size == next || size == tokens.Len() {
			curve = append(curve, Coverage{float64(covered) / float64(tokens.Total()), size})
			next += max(next/4, 1)
		}
	}
	return curve
}

// A TellingToken is a token that marks a class. Tokens are ranked by the z-score of
// the log of Ratio, among those that occur twice and have a Ratio of at least 1.5.
type TellingToken struct {
	Token string `json:"token"`
	Count int64  `json:"count"` // in the class
	// Ratio is the token's rate in the class over its rate in the other rows,
	// after adding one to both counts.
	Ratio float64 `json:"ratio"`
}

func telling(class, all *vocab.Counter, total int64) []TellingToken {
	const listed, leastCount, leastRatio = 10, 2, 1.5
	type scored struct {
		TellingToken
		z float64
	}
	var candidates []scored
	scale := float64(total-class.Total()) / float64(class.Total())
	for _, entry := range class.Ranked() {
		inside, outside := float64(entry.Count+1), float64(all.Count(entry.Token)-entry.Count+1)
		ratio := inside / outside * scale
		if entry.Count >= leastCount && ratio >= leastRatio {
			z := math.Log(ratio) / math.Sqrt(1/inside+1/outside)
			candidates = append(candidates, scored{TellingToken{entry.Token, entry.Count, ratio}, z})
		}
	}
	slices.SortFunc(candidates, func(a, b scored) int { return cmp.Or(cmp.Compare(b.z, a.z), strings.Compare(a.Token, b.Token)) })
	best := make([]TellingToken, min(listed, len(candidates)))
	for i := range best {
		best[i] = candidates[i].TellingToken
	}
	return best
}
