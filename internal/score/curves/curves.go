// Package curves turns rankings into the points that the curve command prints.
package curves

import (
	"fmt"
	"iter"
	"slices"

	"github.com/assay/assay/metrics"
)

// A Kind is a kind of curve.
type Kind string

// The kinds. Confusion comes from a report, and the others from rankings.
const (
	ROC         Kind = "roc"
	PR          Kind = "pr"
	DET         Kind = "det"
	Calibration Kind = "calibration"
	Thresholds  Kind = "thresholds"
	Confusion   Kind = "confusion"
)

// Kinds lists them all.
var Kinds = []Kind{ROC, PR, DET, Calibration, Thresholds, Confusion}

// A Series is the ranking of one class by one model.
type Series struct {
	Model, Class string
	*metrics.Ranking
	Zoom float64 // the share of each axis that a picture shows; zero for all
}

// Options say which points to give.
type Options struct {
	Detail  metrics.Detail
	Bins    int // of a calibration curve
	Spacing metrics.Spacing
	// Choose, if not nil, picks the one row of a table of thresholds.
	Choose func(*metrics.Ranking) (metrics.Point, bool)
}

var columns = map[Kind][]string{
	ROC:         {"threshold", "fpr", "tpr"},
	PR:          {"threshold", "recall", "precision"},
	DET:         {"threshold", "fpr", "fnr"},
	Calibration: {"low", "high", "rows", "predicted", "observed"},
	Thresholds:  {"threshold", "tp", "fp", "fn", "tn", "precision", "recall", "f1", "specificity"},
}

// points yields a value for each of the kind's columns.
func (s Series) points(kind Kind, o Options) (iter.Seq[[]float64], error) {
	var curve metrics.Curve
	var err error
	switch kind {
	case Thresholds:
		return s.thresholds(o)
	case Calibration:
		bins, err := s.CalibrationBins(o)
		return func(yield func([]float64) bool) {
			for _, b := range bins {
				if !yield([]float64{b.Low, b.High, b.Weight, b.Predicted, b.Observed}) {
					return
				}
			}
		}, err
	case ROC:
		curve = s.ROC(o.Detail)
	case PR:
		curve = s.PR(o.Detail)
	default:
		curve, err = s.DET(o.Detail)
	}
	return func(yield func([]float64) bool) {
		point := make([]float64, 0, 3)
		for i := 0; i < len(curve.X) && yield(append(point, curve.Thresholds[i], curve.X[i], curve.Y[i])); {
			i++
		}
	}, err
}

// CalibrationBins returns the bins that have rows. Scores that were clipped are no error.
func (s Series) CalibrationBins(o Options) ([]metrics.CalibrationBin, error) {
	bins, err := s.Calibration(o.Bins, o.Spacing)
	if bins != nil {
		err = nil
	}
	return bins, err
}

func (s Series) thresholds(o Options) (iter.Seq[[]float64], error) {
	points := s.Points()
	if o.Choose != nil {
		best, ok := o.Choose(s.Ranking)
		if !ok {
			return nil, fmt.Errorf("no threshold for %s meets that condition", s.Class)
		}
		points = slices.Values([]metrics.Point{best})
	}
	return func(yield func([]float64) bool) {
		row := make([]float64, 0, len(columns[Thresholds]))
		for p := range points {
			if p.ZeroDivision = metrics.AsNaN; !yield(append(row, p.Threshold, p.TP, p.FP, p.FN, p.TN, p.Precision(), p.Recall(), p.F1(), p.Specificity())) {
				return
			}
		}
	}, nil
}

// Summary is a line on the numbers that sum a curve up.
func (s Series) Summary(kind Kind) string {
	switch kind {
	case ROC, DET:
		return fmt.Sprintf("AUC %.4f, KS %.4f, equal error rate %.4f", s.AUC(), s.KS(), s.EqualErrorRate())
	case PR:
		return fmt.Sprintf("average precision %.4f, break-even point %.4f", s.AveragePrecision(), s.BreakEven())
	case Calibration:
		brier, _ := s.Brier() // CalibrationBins has refused what this would
		return fmt.Sprintf("Brier score %.4f", brier)
	}
	best, _ := s.BestFBeta(1)
	return fmt.Sprintf("best F1 %.4f at scores >= %v", best.F1(), best.Threshold)
}
