package search

import (
	"context"
	"strconv"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

// MacroF1Cuts returns a cut for each label that makes macro F1 high. scores[j][i] is
// the score of label j in row i, and truth[j][i] says whether the row has the
// label. A rare label's own best cut is mostly noise, so each is drawn toward
// the one cut that is best for all, the more the fewer rows it has.
// It panics unless all the lists are equally long.
func MacroF1Cuts(scores [][]float64, truth [][]bool) []float64 {
	if len(scores) == 0 {
		return nil
	}
	rows, width := len(scores[0]), len(scores)
	s := &stats.Sample{TruthSets: make([][]int, rows), Scores: make([]float64, rows*width)}
	low, high := 0.0, 1.0
	for j, column := range scores {
		if len(truth) != width || len(column) != rows || len(truth[j]) != rows {
			panic("search: MacroF1Cuts needs a score and a truth for each label in each row")
		}
		s.Classes = append(s.Classes, strconv.Itoa(j))
		for i, score := range column {
			s.Scores[i*width+j], low, high = score, min(low, score), max(high, score)
			if truth[j][i] {
				s.TruthSets[i] = append(s.TruthSets[i], j)
			}
		}
	}
	s.Columns = s.Classes
	problem := Problem{Sample: s, Metric: measure.Must("macro.f1"), Probabilities: metrics.AreProbabilities(low, high)}
	cuts, _ := problem.Cuts(context.Background()) // only a context can end it
	return cuts
}
