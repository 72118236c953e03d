package predictions

import (
	"math"
	"slices"
)

// asProbabilities reads the scores as logits: of rival classes, or of one class or label each.
func (src *Source) asProbabilities(all blocks) blocks {
	return func(yield func(*Rows, error) bool) {
		looksDone := true
		for rows, err := range all {
			if err != nil {
				yield(nil, err)
				return
			}
			areRivals := rows.Width > 1 && !src.opened.MultiLabel
			for scores := range slices.Chunk(rows.Scores, rows.Width) {
				looksDone = looksDone && slices.Min(scores) >= 0 && slices.Max(scores) <= 1 &&
					(!areRivals || math.Abs(sum(scores)-1) <= rounding)
				if areRivals {
					softmax(scores)
				} else {
					sigmoids(scores)
				}
			}
			if !yield(rows, nil) {
				return
			}
		}
		src.Basis.HadLogits = !looksDone
	}
}

func softmax(logits []float64) {
	highest := slices.Max(logits)
	for i, logit := range logits {
		logits[i] = math.Exp(logit - highest)
	}
	total := sum(logits)
	for i := range logits {
		logits[i] /= total
	}
}

func sigmoids(logits []float64) {
	for i, logit := range logits {
		logits[i] = 1 / (1 + math.Exp(-logit))
	}
}
