package metrics

import (
	"math"
	"slices"
)

// Accuracy is the share of predictions that equal the truth.
func Accuracy[L Label](truth, pred []L) (float64, error) {
	c, err := Tally(truth, pred)
	if err != nil {
		return math.NaN(), err
	}
	return c.Accuracy(), nil
}

// Precision is the share of the rows predicted as positive that are. If there
// are none, it returns 0, as scikit-learn does, and an [*UndefinedError].
//
// Like the other one-line forms it sets positive against all other classes, and
// refuses a positive class that is missing from rows with several classes.
func Precision[L Label](truth, pred []L, positive L) (float64, error) {
	return rateOf(truth, pred, positive, Outcomes.Precision, "precision", "it is never predicted")
}

// Recall is the share of the positive rows that were predicted so. If there are
// none, it returns 0 and an [*UndefinedError].
func Recall[L Label](truth, pred []L, positive L) (float64, error) {
	return rateOf(truth, pred, positive, Outcomes.Recall, "recall", noPositives)
}

// F1 is the harmonic mean of precision and recall. If both are undefined, it
// returns 0 and an [*UndefinedError].
func F1[L Label](truth, pred []L, positive L) (float64, error) {
	return rateOf(truth, pred, positive, Outcomes.F1, "F1", "it is neither a truth nor a prediction")
}

const noPositives = "no row is of that class"

func rateOf[L Label](truth, pred []L, positive L, rate Rate, name, reason string) (float64, error) {
	c, err := Tally(truth, pred)
	if err != nil {
		return math.NaN(), err
	}
	if _, ok := c.index.ids[positive]; !ok && len(c.classes) > 1 {
		return math.NaN(), unknownClass(positive, c.Labels())
	}
	o := c.Class(positive)
	if !o.Defined(rate) {
		return rate(o), &UndefinedError{name, show(positive), reason}
	}
	return rate(o), nil
}

// AUC is the area under the ROC curve: the chance that a positive row outscores
// another row, ties counting half. Without rows of both kinds it returns NaN
// and an [*UndefinedError].
func AUC[L Label](truth []L, scores []float64, positive L) (float64, error) {
	if len(truth) == len(scores) && len(scores) > 4*cachedItems && len(scores) < math.MaxInt32 {
		w, allFinite := countWins(truth, scores, positive)
		if allFinite && w.positives > 0 && w.negatives > 0 {
			return float64(w.halves) / 2 / (float64(w.negatives) * float64(w.positives)), nil
		}
	}
	r, err := Rank(truth, scores, positive) // which also says what is wrong
	switch {
	case err != nil:
		return math.NaN(), err
	case r.Positives() == 0:
		return math.NaN(), &UndefinedError{"AUC", show(positive), noPositives}
	case r.Negatives() == 0:
		return math.NaN(), &UndefinedError{"AUC", show(positive), "every row is of that class"}
	}
	return r.AUC(), nil
}

// AveragePrecision is the mean precision at the scores of the positive rows. If
// there are none, it returns 0 and an [*UndefinedError].
func AveragePrecision[L Label](truth []L, scores []float64, positive L) (float64, error) {
	r, err := Rank(truth, scores, positive)
	switch {
	case err != nil:
		return math.NaN(), err
	case r.Positives() == 0:
		return 0, &UndefinedError{"average precision", show(positive), noPositives}
	}
	return r.AveragePrecision(), nil
}

// Rank sorts the scores of positive rows and of all others. It refuses empty
// slices, and a positive class that is missing from rows with several classes.
// For weights or batches, use [Scores].
func Rank[L Label](truth []L, scores []float64, positive L) (*Ranking, error) {
	if err := checkRows(len(truth), len(scores), "scores", nil); err != nil {
		return nil, err
	}
	if len(truth) == 0 {
		return nil, ErrEmpty
	}
	pos, neg, ok := splitKeys(truth, scores, positive)
	if !ok {
		return nil, checkScores(scores)
	}
	r := rankGroups([]*group{{pile: pos}}, []*group{{pile: neg}}, Binning{}, int64(len(truth)))
	if r.Positives() == 0 && slices.ContainsFunc(truth, func(label L) bool { return label != truth[0] }) {
		c, _ := Tally(truth, truth)
		return nil, unknownClass(positive, c.Labels())
	}
	return r, nil
}

// splitKeys parts the scores of positive rows from the others, and reports whether all are finite.
func splitKeys[L Label](truth []L, scores []float64, positive L) (pos, neg pile, ok bool) {
	chunks := (len(truth) + cachedItems - 1) / cachedItems
	pos.units, neg.units = make([][]unit, chunks), make([][]unit, chunks)
	allFinite := make([]bool, chunks)
	forEach(workersFor(len(truth)), chunks, func(_, i int) {
		pos.units[i], neg.units[i], allFinite[i] = splitChunk(share(truth, i, chunks), share(scores, i, chunks), positive)
	})
	return pos, neg, !slices.Contains(allFinite, false)
}

func splitChunk[L Label](truth []L, scores []float64, positive L) (pos, neg []unit, allFinite bool) {
	keys, truth := make([]unit, len(scores)), truth[:len(scores)]
	front, back, largest := 0, len(keys)-1, uint64(0)
	for i, s := range scores { // writing to both ends saves a branch that cannot be predicted
		k, is := unit{keyOf(s)}, oneIf(truth[i] == positive)
		keys[front], keys[back] = k, k
		front, back, largest = front+is, back-1+is, max(largest, math.Float64bits(s)<<1)
	}
	return keys[:front], keys[front:], largest < math.Float64bits(math.Inf(1))<<1
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
