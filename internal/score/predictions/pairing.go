package predictions

import (
	"maps"
	"slices"
)

// A Verdict is what the predictions say of the classes that score columns are taken for.
type Verdict int

// The verdicts, from the best down.
const (
	// Agreed means that some rule makes these predictions from these scores.
	Agreed Verdict = iota
	// Loose means that no rule does, for many rows, and that no other pairing does better.
	Loose
	// Contradicted means that the pairing is wrong, or the scores are sorted in each row.
	Contradicted
	// Reordered means that the rows show the right pairing.
	Reordered
)

// A Pairing is the outcome of [Witness.Test].
type Pairing struct {
	Verdict Verdict
	// Classes has the class of each place, if the Verdict is Reordered.
	Classes []string
	// Agreement is the share of rows whose highest score is that of their prediction.
	Agreement float64
}

// Test judges the claim that the places of the scores are these classes.
//
// A model need not predict the class with its highest score: a tuned threshold or
// offset favours some classes over others. But favour cannot go in a circle. If
// rows predicted as a mostly score highest for b, and those predicted as b for
// a, no tuning explains it, and the columns are mixed up. The truth plays no
// part, so a bad model passes.
func (w Witness) Test(classes []string) Pairing {
	t := newTrial(w, classes)
	if t.rows == 0 {
		return Pairing{Agreement: 1}
	}
	p := Pairing{Agreement: float64(t.agreeing) / float64(t.rows)}
	gain, misses := t.explained-t.agreeing, t.rows-t.explained
	order, isComplete := t.order()
	isCircular := t.isCircular()
	switch {
	case len(classes) == 2 && t.leansBackward():
		p.Verdict, p.Classes = Reordered, []string{classes[1], classes[0]}
	case isCircular && isComplete && 10*misses <= gain:
		p.Verdict, p.Classes = Reordered, order
	case isCircular && 2*misses <= gain:
		p.Verdict = Contradicted
	case len(t.usual) > 1 && t.agreeing == 0 && t.isOneToOne():
		p.Verdict = Contradicted
	case len(t.usual) > 1 && len(classes) > 2 && !w.Unsorted && 2*t.agreeing < t.rows+t.rows/2:
		p.Verdict = Contradicted
	case 10*t.crossed() > t.rows, len(t.usual) > 1 && t.isOneToOne() && misses == 0 && 10*gain > t.rows:
		p.Verdict = Loose
	}
	return p
}

// Places finds the class of each of so many places, if the predictions show them all.
func (w Witness) Places(width int) ([]string, bool) {
	classes, rows, explained := make([]string, width), int64(0), int64(0)
	for _, class := range w.predictions() {
		place, most, total := w.ByPred[class].usualWinner(-1)
		if total == 0 {
			continue
		}
		if classes[place] != "" {
			return nil, false
		}
		classes[place], rows, explained = class, rows+total, explained+most
	}
	return classes, !slices.Contains(classes, "") && 10*explained >= 9*rows
}

// usualWinner is the place that most often has the highest score: of equals the favoured one, or the first.
func (t *Testimony) usualWinner(favoured int) (place int, most, total int64) {
	for _, p := range slices.Sorted(maps.Keys(t.Winners)) {
		rows := t.Winners[p]
		if rows > most || rows == most && p == favoured {
			place, most = p, rows
		}
		total += rows
	}
	return place, most, total
}

// A trial is a witness's rows, counted under one pairing.
type trial struct {
	classes []string
	byPlace map[int]*Testimony // of the class that the place is taken for
	usual   map[int]int        // the usual winner of the rows that are predicted as a place's class

	rows, agreeing int64
	explained      int64 // rows that have their usual winner
}

func newTrial(w Witness, classes []string) *trial {
	t := &trial{classes: classes, byPlace: map[int]*Testimony{}, usual: map[int]int{}}
	for place, class := range classes {
		testimony := w.ByPred[class]
		if testimony == nil || len(testimony.Winners) == 0 {
			continue
		}
		usual, most, total := testimony.usualWinner(place)
		t.byPlace[place], t.usual[place] = testimony, usual
		t.rows, t.agreeing, t.explained = t.rows+total, t.agreeing+testimony.Winners[place], t.explained+most
	}
	return t
}

// leansBackward reports whether, of two classes, a threshold parts the predictions the wrong way round.
func (t *trial) leansBackward() bool {
	first, second := t.byPlace[0], t.byPlace[1]
	return first != nil && second != nil && second.High <= first.Low && second.Low < first.High
}

// isCircular reports whether following usual winners leads back to where it began, by way of another place.
func (t *trial) isCircular() bool {
	walkOf := map[int]int{} // one more than the start of the walk that came by a place
	for start := range t.usual {
		for place := start; walkOf[place] == 0; {
			next, isPredicted := t.usual[place]
			walkOf[place] = start + 1
			if isPredicted && next != place && walkOf[next] == start+1 {
				return true
			}
			if isPredicted {
				place = next
			}
		}
	}
	return false
}

func (t *trial) isOneToOne() bool {
	return len(slices.Compact(slices.Sorted(maps.Values(t.usual)))) == len(t.usual)
}

// order gives each predicted class its usual winner. It is complete if at most one class is left for one place.
func (t *trial) order() (classes []string, isComplete bool) {
	if !t.isOneToOne() || len(t.classes)-len(t.usual) > 1 {
		return nil, false
	}
	classes = make([]string, len(t.classes))
	for place, usual := range t.usual {
		classes[usual] = t.classes[place]
	}
	for place, class := range t.classes {
		if _, isPredicted := t.usual[place]; !isPredicted {
			classes[slices.Index(classes, "")] = class
		}
	}
	return classes, true
}

// crossed counts the rows that pair up against any rule: one is predicted as a and scores highest for b, the other the reverse.
func (t *trial) crossed() (rows int64) {
	for place, testimony := range t.byPlace {
		for winner, n := range testimony.Winners {
			if other := t.byPlace[winner]; other != nil && winner != place {
				rows += min(n, other.Winners[place])
			}
		}
	}
	return rows
}
