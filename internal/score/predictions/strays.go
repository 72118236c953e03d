package predictions

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/text/label"
)

// dropStrays leaves out columns that were taken for classes, though no row has
// these and the numbers do not behave as their scores would.
func (b *binder) dropStrays(classes, seen []string, respelling Respelling) error {
	src, s := b.src, b.src.fields[score]
	isClass := label.NewMatcher(slices.Concat(seen, src.spec.Labels)).Has
	var proven, strays []int
	for place, class := range classes {
		if isClass(class) || src.Names.Has(class) {
			proven = append(proven, place)
		} else {
			strays = append(strays, place)
		}
	}
	if len(strays) == 0 || src.spec.Score != "" || s.fields[score].pairs != nil || b.sumsToOne(nil) {
		return nil
	}
	dropped, isSure := b.straysOfSum(strays)
	if !isSure {
		winning := b.winning(strays, respelling, classes)
		switch {
		case !s.byClassName && (len(winning) == 0 || !src.opened.Pred):
			return nil
		case !s.byClassName:
			dropped = winning
		case len(winning) > 0 && !src.opened.Pred:
			return strayWins.Err(pick(classes, winning))
		default:
			dropped = strays
		}
		isSure = len(winning) == len(dropped)
	}
	if len(classes)-len(dropped) < 2 {
		return strayWins.Err(pick(classes, dropped))
	}
	b.kept = slices.Concat(proven, slices.DeleteFunc(slices.Clone(strays), func(place int) bool { return slices.Contains(dropped, place) }))
	slices.Sort(b.kept)
	if isSure {
		src.Tell(strayDropped.With(pick(classes, dropped)).About(s.Name))
	} else {
		src.Doubts = append(src.Doubts, strayDoubted.With(pick(classes, dropped)))
	}
	return nil
}

// straysOfSum finds the strays without which each row sums to 1: all of them, or one.
func (b *binder) straysOfSum(strays []int) ([]int, bool) {
	if b.sumsToOne(strays) {
		return strays, true
	}
	for _, place := range strays {
		if b.sumsToOne([]int{place}) {
			return []int{place}, true
		}
	}
	return nil, false
}

func (b *binder) sumsToOne(without []int) bool {
	for _, rows := range b.held {
		for scores := range slices.Chunk(rows.Scores, rows.Width) {
			total := sum(scores)
			for _, place := range without {
				total -= scores[place]
			}
			if math.Abs(total-1) > rounding {
				return false
			}
		}
	}
	return true
}

// winning returns the strays that reach the score of a row's prediction or, without predictions, the row's highest.
// A class that the model has would then have been predicted.
func (b *binder) winning(strays []int, respelling Respelling, classes []string) []int {
	placeOf := map[string]int{}
	for place, class := range classes {
		placeOf[class] = place
	}
	names, wins := b.src.Classes.Names(), map[int]int{}
	for _, rows := range b.held {
		for row := range rows.Len() {
			scores := rows.ScoresOf(row)
			bar := slices.Max(scores)
			if len(rows.Pred) > 0 {
				if place, has := placeOf[respelling.Of(names[rows.Pred[row]])]; has {
					bar = scores[place]
				}
			}
			for _, place := range strays {
				if scores[place] >= bar {
					wins[place]++
				}
			}
		}
	}
	// A column with the family's affix may be a rare class that a tuned rule never predicts.
	fewest := 1
	if !b.src.fields[score].byClassName {
		fewest = b.rows/2 + 1
	}
	return slices.DeleteFunc(slices.Clone(strays), func(place int) bool { return wins[place] < fewest })
}

// narrow drops the strays from each row's scores.
func (b *binder) narrow(rows *Rows) *Rows {
	if b.kept == nil {
		return rows
	}
	kept := rows.Scores[:0]
	for scores := range slices.Chunk(rows.Scores, rows.Width) {
		for _, place := range b.kept {
			kept = append(kept, scores[place])
		}
	}
	rows.Scores, rows.Width = kept, len(b.kept)
	return rows
}

// checkUnread refuses a choice of score columns that later rows have shown to be too narrow.
func (src *Source) checkUnread() error {
	s := src.fields[score]
	if s == nil || !s.byClassName {
		return nil
	}
	isClass, isRead := label.NewMatcher(src.Classes.Names()).Has, label.NewMatcher(src.Shape.ScoreClasses).Has
	for _, column := range slices.Concat(s.free(anyColumn), s.fields[score].columns) {
		class := src.idFor(cleanLabel(s.Table, s.Columns[column]))
		isTheScore := slices.Equal(s.fields[score].columns, []int{column}) && s.isUnnamedSeries(column)
		if isClass(class) && !isRead(class) && s.isNumeric(column) && !isTheScore {
			return unreadColumn.Err(s.Named(column))
		}
	}
	return nil
}
