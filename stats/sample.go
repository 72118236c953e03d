package stats

// A Sample is a model's rows one by one. Accumulators forget which values were
// in one row, and which rows belong together; some intervals and all paired
// tests need to know. Lists that do not apply are nil.
type Sample struct {
	// Classes are what the numbers in Truth, Pred and the sets stand for. Some may be unused.
	Classes []string

	Truth, Pred         []int   // Pred is −1 where a row has no answer
	TruthSets, PredSets [][]int // in their place, for multi-label rows; no set has a label twice

	// Scores holds row after row, each with a score for each of Columns.
	Scores  []float64
	Columns []string

	Weights []float64
	// Groups numbers the rows' groups. Groups are independent, and rows within one need not be.
	Groups []int
}

// Len is the number of rows.
func (s *Sample) Len() int { return max(len(s.Truth), len(s.TruthSets)) }
