package predictions

import (
	"maps"
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

// A Witness is what rows show of how their scores go with their predictions,
// whichever class each score is taken for. It holds only counts and extremes,
// so it is the same under any order and any sharding of the rows.
type Witness struct {
	// ByPred is keyed by the prediction as it was read, or by "" for rows without.
	ByPred map[string]*Testimony `json:"by_pred,omitzero"`
	// Unsorted says that some row's scores do not fall from the first to the last.
	Unsorted bool `json:"unsorted,omitzero"`
}

// A Testimony is that of the rows with one prediction.
type Testimony struct {
	Rows int64 `json:"rows"`
	// Low and High bound the rows' only score, or how far they lean to the second of two.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// AboveZero and AboveHalf count the rows in which that value is.
	AboveZero int64 `json:"above_zero,omitzero"`
	AboveHalf int64 `json:"above_half,omitzero"`
	// Winners counts the rows by the place of their highest score, ties left out.
	Winners map[int]int64 `json:"winners,omitzero"`
}

func (t *Testimony) merge(other *Testimony) {
	if t.Rows == 0 {
		t.Low, t.High = other.Low, other.High
	}
	t.Rows, t.Low, t.High = t.Rows+other.Rows, min(t.Low, other.Low), max(t.High, other.High)
	t.AboveZero, t.AboveHalf = t.AboveZero+other.AboveZero, t.AboveHalf+other.AboveHalf
	for place, rows := range other.Winners {
		t.addWinner(place, rows)
	}
}

func (t *Testimony) addWinner(place int, rows int64) {
	if t.Winners == nil {
		t.Winners = map[int]int64{}
	}
	t.Winners[place] += rows
}

// Merge adds the rows of other.
func (w *Witness) Merge(other Witness) {
	w.Unsorted = w.Unsorted || other.Unsorted
	for class, t := range other.ByPred {
		w.of(class).merge(t)
	}
}

func (w *Witness) of(class string) *Testimony {
	if w.ByPred == nil {
		w.ByPred = map[string]*Testimony{}
	}
	if w.ByPred[class] == nil {
		w.ByPred[class] = new(Testimony)
	}
	return w.ByPred[class]
}

// Relabel returns w with each prediction renamed, and without the rows that then have none.
func (w Witness) Relabel(rename func(string) string) Witness {
	renamed := Witness{Unsorted: w.Unsorted}
	for class, t := range w.ByPred {
		if class = rename(class); class != NoAnswer {
			renamed.of(class).merge(t)
		}
	}
	return renamed
}

// Pooled is the testimony of all the rows whose prediction passes a test.
func (w Witness) Pooled(test func(class string) bool) (all Testimony) {
	for class, t := range w.ByPred {
		if test(class) {
			all.merge(t)
		}
	}
	return all
}

// IsSound reports whether a witness that came from a file suits rows with so many scores.
func (w Witness) IsSound(width int) bool {
	for _, t := range w.ByPred {
		if t == nil || t.Rows <= 0 {
			return false
		}
		for place, rows := range t.Winners {
			if place < 0 || place >= width || rows <= 0 {
				return false
			}
		}
	}
	return true
}

// A Hearing makes a Witness of rows whose labels are ids. The zero value has heard none.
type Hearing struct {
	spans    []Testimony         // by prediction, plus one
	winners  metrics.Counts[int] // a prediction, then a place
	unsorted bool
	places   []int
}

// Add takes rows with one label each.
func (h *Hearing) Add(rows *Rows) {
	h.addSpans(rows)
	if rows.Width < 2 {
		return
	}
	for row := 0; row < rows.Len() && !h.unsorted; row++ {
		h.unsorted = !isDescending(rows.ScoresOf(row))
	}
	if len(rows.Pred) == 0 {
		return
	}
	h.places = sized(h.places, rows.Len())
	for row := range h.places {
		h.places[row] = winner(rows.ScoresOf(row))
	}
	_ = h.winners.Add(rows.Pred, h.places, nil) // the lengths are equal
}

func (h *Hearing) addSpans(rows *Rows) {
	preds, scores, width, spans := rows.Pred, rows.Scores, rows.Width, h.spans
	for row := range rows.Len() {
		at, v := 0, 0.0
		if row < len(preds) {
			at = preds[row] + 1
		}
		switch width {
		case 1:
			v = scores[row]
		case 2:
			v = scores[2*row+1]/2 - scores[2*row]/2 // halved, so that it cannot overflow
		}
		for at >= len(spans) {
			spans = append(spans, Testimony{Low: math.Inf(1), High: math.Inf(-1)})
		}
		s := &spans[at]
		s.Rows, s.AboveZero, s.AboveHalf = s.Rows+1, s.AboveZero+oneIf(v > 0), s.AboveHalf+oneIf(v > 0.5)
		if v < s.Low {
			s.Low = v
		}
		if v > s.High {
			s.High = v
		}
	}
	h.spans = spans
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// winner is one more than the place of the highest score, or 0 if several share it.
func winner(scores []float64) int {
	best, highest := 1, scores[0]
	for i, v := range scores[1:] {
		if v > highest {
			best, highest = i+2, v
		} else if v == highest {
			best = 0
		}
	}
	return best
}

// Witness returns what was heard. names has the label of each id.
func (h *Hearing) Witness(names []string) Witness {
	w := Witness{Unsorted: h.unsorted}
	for at, s := range h.spans {
		switch {
		case s.Rows == 0:
		case at == 0:
			*w.of("") = s
		default:
			*w.of(names[at-1]) = s
		}
	}
	for cell := range h.winners.Cells() {
		if cell.Pred > 0 {
			w.of(names[cell.Truth]).addWinner(cell.Pred-1, int64(cell.Weight))
		}
	}
	return w
}

// predictions lists them in a fixed order.
func (w Witness) predictions() []string { return slices.Sorted(maps.Keys(w.ByPred)) }
