package audit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/internal/text/words"
)

func (a *auditor) findCopies(ctx context.Context) (err error) {
	corpora := make([][]string, len(a.report.Corpora))
	for i := range corpora {
		corpora[i] = a.texts[a.starts[i]:a.starts[i+1]]
	}
	if a.found, err = copies.Find(ctx, a.Similarity, corpora...); err != nil {
		return err
	}
	groups, numbers := []Group{}, map[int32]int{}
	var d differ
	for row, first := range a.found.Groups {
		if int(first) == row {
			continue
		}
		number, known := numbers[first]
		if !known {
			number, numbers[first] = len(groups), len(groups)
			groups = append(groups, Group{Text: opening(a.texts[first], 80), Rows: []Copy{{Place: a.place(int(first))}}})
		}
		groups[number].Rows = append(groups[number].Rows, a.copyOf(row, &d))
	}
	for i := range groups {
		a.report.count(&groups[i])
	}
	slices.SortStableFunc(groups, func(g, h Group) int {
		return cmp.Or(trueFirst(g.Conflict, h.Conflict), trueFirst(g.Leak, h.Leak), len(h.Rows)-len(g.Rows))
	})
	a.report.Copies = groups
	return nil
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (a *auditor) copyOf(row int, d *differ) Copy {
	c, match := Copy{Place: a.place(row)}, a.found.Matches[row]
	if match.Row >= 0 {
		c.Of, c.Similarity = new(a.place(match.Row)), match.Similarity
		c.Differs, c.Was, c.Now = d.compare(a.texts[match.Row], a.texts[row])
	}
	return c
}

// count completes a group, and adds its rows to the totals.
func (r *Report) count(g *Group) {
	var labels []string // the first that there are
	for _, c := range g.Rows {
		if len(labels) == 0 {
			labels = c.Labels
		}
		g.Conflict = g.Conflict || len(c.Labels) > 0 && !slices.Equal(c.Labels, labels)
		switch {
		case c.Of == nil:
		case c.Of.Corpus < c.Corpus:
			g.Leak = true
			r.LeakedRows++
			r.Corpora[c.Corpus].LeakedRows++
		default:
			r.RepeatedRows++
			r.Corpora[c.Corpus].RepeatedRows++
		}
	}
}

// A differ compares one pair of texts after another, in memory that it reuses.
type differ struct{ was, now []words.Token }

// compare says how far two texts differ, and gives the first stretch of words that does.
func (d *differ) compare(original, text string) (_ Differs, was, now string) {
	if original == text {
		return InNothing, "", ""
	}
	d.was, d.now = words.Append(d.was[:0], original), words.Append(d.now[:0], text)
	old, changed := d.was, d.now
	for len(old) > 0 && len(changed) > 0 && old[0].Hash == changed[0].Hash {
		old, changed = old[1:], changed[1:]
	}
	if len(old)+len(changed) == 0 {
		return InForm, "", ""
	}
	i, j := rejoin(old, changed)
	return InWords, stretch(original, old[:i]), stretch(text, changed[:j])
}

// rejoin finds the nearest places from which two runs agree for three tokens, or to their ends.
func rejoin(a, b []words.Token) (inA, inB int) {
	const agreeing, farthest = 3, 100
	same := func(x, y words.Token) bool { return x.Hash == y.Hash }
	for distance := 1; distance <= min(farthest, len(a)+len(b)); distance++ {
		for i := max(distance-len(b), 0); i <= min(distance, len(a)); i++ {
			j := distance - i
			if slices.EqualFunc(a[i:min(i+agreeing, len(a))], b[j:min(j+agreeing, len(b))], same) {
				return i, j
			}
		}
	}
	return len(a), len(b)
}

func stretch(text string, run []words.Token) string {
	if len(run) == 0 {
		return ""
	}
	return strings.Join(strings.Fields(opening(text[run[0].Start:run[len(run)-1].End], 40)), " ")
}
