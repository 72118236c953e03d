package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/text/phrases"
	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/internal/work/progress"
)

const (
	leastPhrase     = 0.1 // of a class's rows
	phrasesPerClass = 3
	// Among more classes than this, short texts are intents, which a keyword should give away.
	fewClasses = 20
)

// A suspectPhrase is common in one class.
type suspectPhrase struct {
	phrases.Phrase
	class   int
	formula bool  // else a keyword
	marked  int   // the rows that have it
	rows    []int // those of them in the class
}

// phraseShortcuts mines a sample of each class, tries the phrases on a sample of all, and counts the best in full.
func (a *auditor) phraseShortcuts(ctx context.Context, rows []int) ([]Shortcut, error) {
	task := progress.Start(ctx, "shortcuts", int64(len(a.classes)))
	defer task.Done()
	members := a.byClass(rows)
	mined := make([][]suspectPhrase, len(members))
	parallel.For(len(members), func(_, class int) {
		if ctx.Err() == nil {
			mined[class] = a.minePhrases(class, a.sample(members[class], 500, 400<<10))
			task.Add(1)
		}
	})
	suspects := slices.Concat(mined...)
	if err := a.countPhrases(ctx, suspects, a.sample(rows, 20_000, 4<<20)); err != nil {
		return nil, err
	}
	suspects = slices.DeleteFunc(suspects, func(s suspectPhrase) bool { return s.marked > 2*len(s.rows)+3 })
	if err := a.countPhrases(ctx, suspects, rows); err != nil {
		return nil, err
	}
	slices.SortStableFunc(suspects, func(s, t suspectPhrase) int {
		return cmp.Or(s.class-t.class, len(t.rows)-len(s.rows), t.Len-s.Len)
	})
	var found []Shortcut
	var taken []suspectPhrase // of the latest class
	for _, s := range suspects {
		if len(taken) > 0 && taken[0].class != s.class {
			taken = nil
		}
		e := evidence{len(s.rows), s.marked, len(members[s.class]), len(rows)}
		if len(taken) < phrasesPerClass && s.givesAway(e) && !slices.ContainsFunc(taken, s.goesWith) {
			taken, found = append(taken, s), append(found, a.shortcut(s.kind(), s.class, s.Spelling, e, s.rows[0]))
		}
	}
	return found, nil
}

// minePhrases keeps the common phrases that could be shortcuts.
func (a *auditor) minePhrases(class int, rows []int) (suspects []suspectPhrase) {
	const longestText, leastRows = 64 << 10, 5
	texts, tokens := make([]phrases.Text, len(rows)), 0
	for i, row := range rows {
		texts[i].Set(opening(a.texts[row], longestText))
		tokens += texts[i].Len()
	}
	usualLength := float64(tokens) / float64(len(rows))
	for _, p := range phrases.Common(texts, max(int(math.Ceil(0.7*leastPhrase*float64(len(rows)))), leastRows)) {
		switch {
		case isFormula(p, usualLength):
			suspects = append(suspects, suspectPhrase{Phrase: p, class: class, formula: true})
		case len(a.classes) <= fewClasses || usualLength >= 30*float64(p.Len):
			suspects = append(suspects, suspectPhrase{Phrase: p, class: class})
		}
	}
	return suspects
}

// isFormula tells a byline or boilerplate from the subject. It is long or at an end of its texts. In
// short texts, where the subject is at an end too, its words must not turn up in other wordings.
func isFormula(p phrases.Phrase, usualLength float64) bool {
	const long, veryLong = 5, 10
	standsOut := p.Len >= long || (p.Starts || p.Ends) && (p.Len > 1 || p.Fixed)
	share := float64(p.Len) / usualLength
	return p.Len >= veryLong || standsOut && (share <= 0.05 || p.Fixed && share <= 0.5)
}

// countPhrases counts the suspects anew, in these rows.
func (a *auditor) countPhrases(ctx context.Context, suspects []suspectPhrase, rows []int) error {
	if len(suspects) == 0 {
		return ctx.Err()
	}
	list := make([]phrases.Phrase, len(suspects))
	for i, s := range suspects {
		list[i], suspects[i].marked, suspects[i].rows = s.Phrase, 0, nil
	}
	matcher, texts := phrases.NewMatcher(list), make([]phrases.Text, parallel.Workers())
	for block := range slices.Chunk(rows, 4096) {
		if err := ctx.Err(); err != nil {
			return err
		}
		found := make([][]int, len(block))
		parallel.For(len(block), func(worker, i int) {
			texts[worker].Set(a.texts[block[i]])
			found[i] = matcher.In(&texts[worker])
		})
		for i, row := range block {
			for _, number := range found[i] {
				s := &suspects[number]
				s.marked++
				if slices.Contains(a.labels[row], int32(s.class)) {
					s.rows = append(s.rows, row)
				}
			}
		}
	}
	return nil
}

// givesAway asks more of a keyword, since a class's subject has those too.
func (s suspectPhrase) givesAway(e evidence) bool {
	const keywordPrecision = 0.98
	if s.formula {
		return e.givesAway(leastPhrase)
	}
	return e.givesAway(leastRange) && e.precision() >= keywordPrecision
}

// goesWith reports whether most rows of s also have other.
func (s suspectPhrase) goesWith(other suspectPhrase) bool {
	shared := 0
	for _, row := range s.rows {
		if _, found := slices.BinarySearch(other.rows, row); found {
			shared++
		}
	}
	return 5*shared >= 4*len(s.rows)
}

func (s suspectPhrase) kind() ShortcutKind {
	switch {
	case s.Starts:
		return Opening
	case s.Ends:
		return Ending
	}
	return Phrase
}
