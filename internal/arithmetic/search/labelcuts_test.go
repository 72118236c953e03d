package search_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay/assay/internal/arithmetic/search"
)

func TestMacroF1CutsShrinkOnlyRareLabels(t *testing.T) {
	random, scores, truth := rand.New(rand.NewPCG(1, 1)), make([][]float64, 5), make([][]bool, 5)
	for label, parting := range []float64{0.6, 0.6, 0.6, 0.3, 0.999} {
		for range 2000 {
			score := random.Float64()
			if label == 4 { // it hardly ever has a high score, or a row
				score = math.Pow(score, 2000)
			}
			scores[label], truth[label] = append(scores[label], score), append(truth[label], score > parting)
		}
	}
	cuts := search.MacroF1Cuts(scores, truth)
	if !slices.EqualFunc(cuts, []float64{0.6, 0.6, 0.6, 0.3, 0.6}, func(a, b float64) bool { return math.Abs(a-b) < 0.06 }) {
		t.Errorf("got %v", cuts)
	}
}
