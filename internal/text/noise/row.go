package noise

import (
	"math"
	"math/bits"
	"slices"
)

const (
	rivals   = 4 // the classes besides its label that a row keeps by name
	crowds   = 5 // the others are pooled by their probabilities
	entries  = 1 + rivals + crowds
	leastLog = -30
)

// A Row is a label and its probabilities, in a size that does not grow with the classes.
type Row struct {
	named   int
	classes [1 + rivals]int32 // the label, then the likeliest others
	logs    [entries]float32  // of the probabilities: of those, and the mean in each crowd
	counts  [entries]float32  // of the classes in each entry
}

// NewRow keeps what matters of a row's probabilities, of which there are at least two.
func NewRow(probabilities []float64, label int32) Row {
	r := Row{named: 1, classes: [1 + rivals]int32{label}}
	for class, p := range probabilities {
		at := r.named
		for at > 1 && p > probabilities[r.classes[at-1]] {
			at--
		}
		if int32(class) != label && at <= rivals {
			copy(r.classes[at+1:], r.classes[at:])
			r.classes[at], r.named = int32(class), min(r.named+1, 1+rivals)
		}
	}
	for i, class := range r.classes[:r.named] {
		r.logs[i], r.counts[i] = logOf(probabilities[class]), 1
	}
	r.pool(probabilities)
	return r
}

func logOf(p float64) float32 { return float32(max(math.Log(p), leastLog)) }

// pool puts the classes without a name into crowds, each of which spans twice the logs of the one before.
func (r *Row) pool(probabilities []float64) {
	for class, p := range probabilities {
		if slices.Contains(r.classes[:r.named], int32(class)) {
			continue
		}
		log := logOf(p)
		at := 1 + rivals + min(bits.Len(uint(2*(r.logs[rivals]-log))), crowds-1)
		r.counts[at]++
		r.logs[at] += (log - r.logs[at]) / r.counts[at]
	}
}

// Likeliest is the class that the probabilities favour. In a tie it is the label.
func (r *Row) Likeliest() int32 {
	if r.logs[1] > r.logs[0] {
		return r.classes[1]
	}
	return r.classes[0]
}
