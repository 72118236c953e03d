package rule

import "github.com/assay/assay/metrics"

// FitCuts returns a cut for each label that makes macro F1 high. scores[j][i] is
// the score of label j in row i, and truth[j][i] says whether the row has the
// label. A rare label's own best cut is mostly noise, so each is drawn toward
// the one cut that is best for all, the more the fewer rows it has.
func FitCuts(scores [][]float64, truth [][]bool) []float64 {
	cuts := make([]float64, len(scores))
	for j := range cuts {
		cuts[j] = 0.5
		if r, err := metrics.Rank(truth[j], scores[j], true); err == nil {
			if best, ok := r.BestFBeta(1); ok {
				cuts[j] = best.Threshold
			}
		}
	}
	return cuts
}
