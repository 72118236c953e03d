package stats

import (
	"errors"
	"math"

	"github.com/assay/assay/metrics"
)

// ErrTooFewRows reports that the variance of an AUC cannot be estimated.
var ErrTooFewRows = tooFewRows.Err()

// An AUCEstimate is an AUC with its uncertainty.
type AUCEstimate struct {
	AUC, Variance float64
	Interval      // normal, and cut to [0, 1]
}

// DeLong is the interval of DeLong, DeLong and Clarke-Pearson for an AUC, from one pass over a ranking.
func DeLong(r *metrics.Ranking, level float64) (AUCEstimate, error) {
	if err := checkLevel(level); err != nil {
		return AUCEstimate{}, err
	}
	positives, negatives := r.Positives(), r.Negatives()
	if positives < 2 || negatives < 2 {
		return AUCEstimate{}, ErrTooFewRows
	}
	auc := r.AUC()
	var positiveSquares, negativeSquares, tp, fp float64
	for p := range r.Points() {
		positiveSquares += float64((p.TP - tp) * square(1-(fp+p.FP)/(2*negatives)-auc))
		negativeSquares += float64((p.FP - fp) * square((tp+p.TP)/(2*positives)-auc))
		tp, fp = p.TP, p.FP
	}
	variance := positiveSquares/(positives*(positives-1)) + negativeSquares/(negatives*(negatives-1))
	margin := float64(deviations(level) * math.Sqrt(variance))
	return AUCEstimate{auc, variance, Interval{max(0, auc-margin), min(1, auc+margin)}}, nil
}

func square(x float64) float64 { return float64(x * x) }

// An AUCTest compares the AUCs of two models on the same rows.
type AUCTest struct {
	A, B       float64  // the AUCs
	Difference Interval // for B − A
	Z          float64  // A − B in standard errors, with pROC's sign
	P          float64
}

// DeLongTest is DeLong's paired test of two columns of scores, in O(n log n) or better.
func DeLongTest[L metrics.Label](truth []L, a, b []float64, positive L, level float64) (AUCTest, error) {
	var sums aucSums
	if err := addClass(&sums, truth, a, b, positive); err != nil {
		return AUCTest{}, err
	}
	return sums.test(level)
}

// MacroDeLongTest is DeLongTest for the mean of the one-vs-rest AUCs. Each row of
// a and b has a score for each of classes. Classes with fewer than two rows, or
// fewer than two others, are left out.
func MacroDeLongTest[L metrics.Label](truth []L, a, b [][]float64, classes []L, level float64) (AUCTest, error) {
	if len(a) != len(truth) || len(b) != len(truth) {
		return AUCTest{}, unequalScores.Err(len(truth), len(a), len(b))
	}
	for i := range truth {
		if len(a[i]) != len(classes) || len(b[i]) != len(classes) {
			return AUCTest{}, unequalColumns.Err(i, len(a[i]), len(b[i]), len(classes))
		}
	}
	var sums aucSums
	columnA, columnB := make([]float64, len(truth)), make([]float64, len(truth))
	for j, class := range classes {
		for i := range truth {
			columnA[i], columnB[i] = a[i][j], b[i][j]
		}
		if err := addClass(&sums, truth, columnA, columnB, class); err != nil && !errors.Is(err, ErrTooFewRows) {
			return AUCTest{}, err
		}
	}
	return sums.test(level)
}

// aucSums adds up, over classes, both AUCs and each row's influence on their difference.
type aucSums struct {
	a, b, classes float64
	influence     []float64 // its squares sum to the variance
}

func addClass[L metrics.Label](sums *aucSums, truth []L, a, b []float64, positive L) error {
	var positives, negatives float64
	for _, label := range truth {
		if label == positive {
			positives++
		}
	}
	negatives = float64(len(truth)) - positives
	if positives < 2 || negatives < 2 {
		return ErrTooFewRows
	}
	placesA, err := metrics.Placements(truth, a, positive)
	if err != nil {
		return err
	}
	placesB, err := metrics.Placements(truth, b, positive)
	if err != nil {
		return err
	}
	// Placements are multiples of half a negative row. Whole numbers sum exactly,
	// so that equal AUCs differ by exactly 0.
	var halvesA, halvesB float64
	for i, label := range truth {
		if label == positive {
			halvesA += math.Round(placesA[i] * 2 * negatives)
			halvesB += math.Round(placesB[i] * 2 * negatives)
		}
	}
	aucA, aucB := halvesA/(2*positives*negatives), halvesB/(2*positives*negatives)
	if sums.influence == nil {
		sums.influence = make([]float64, len(truth))
	}
	perPositive, perNegative := math.Sqrt(positives*(positives-1)), math.Sqrt(negatives*(negatives-1))
	for i, label := range truth {
		scale := perNegative
		if label == positive {
			scale = perPositive
		}
		sums.influence[i] += ((placesA[i] - placesB[i]) - (aucA - aucB)) / scale
	}
	sums.a, sums.b, sums.classes = sums.a+aucA, sums.b+aucB, sums.classes+1
	return nil
}

func (s *aucSums) test(level float64) (AUCTest, error) {
	if err := checkLevel(level); err != nil {
		return AUCTest{}, err
	}
	if s.classes == 0 {
		return AUCTest{}, ErrTooFewRows
	}
	variance := 0.0
	for _, v := range s.influence {
		variance += square(v / s.classes)
	}
	t := AUCTest{A: s.a / s.classes, B: s.b / s.classes}
	standardError := math.Sqrt(variance)
	if t.A != t.B {
		t.Z = (t.A - t.B) / standardError
	}
	t.P = math.Erfc(math.Abs(t.Z) / math.Sqrt2)
	margin := float64(deviations(level) * standardError)
	t.Difference = Interval{max(-1, t.B-t.A-margin), min(1, t.B-t.A+margin)}
	return t, nil
}
