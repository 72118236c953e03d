// Package curves turns rankings into the points that the curve command prints.
package curves

import (
	"iter"
	"math"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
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
	Coverage    Kind = "coverage"
	Confusion   Kind = "confusion"
)

// A Series is the ranking of one class by one model. For Coverage it is of no
// class: it ranks the answers by their confidence, and the right ones are positive.
type Series struct {
	Model, Class string
	*metrics.Ranking
	Unanswered float64 // the weight of the rows that have no answer at any confidence
	Zoom       float64 // the share of each axis that a picture shows; zero for all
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
	Coverage:    {"threshold", "coverage", "selective_accuracy"},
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
	case Coverage:
		curve = s.coverage()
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
			return nil, noThreshold.Err(s.Class)
		}
		points = slices.Values([]metrics.Point{best})
	}
	return func(yield func([]float64) bool) {
		row := make([]float64, 0, len(columns[Thresholds]))
		for p := range points {
			p.ZeroDivision = metrics.AsNaN
			if !yield(append(row, p.Threshold, p.TP, p.FP, p.FN, p.TN, p.Precision(), p.Recall(), p.F1(), p.Specificity())) {
				return
			}
		}
	}, nil
}

func (s Series) coverageAt(p metrics.Point) float64 {
	return (p.TP + p.FP) / (s.Positives() + s.Negatives() + s.Unanswered)
}

func (s Series) coverage() (c metrics.Curve) {
	for p := range s.Points() {
		c.Thresholds, c.X, c.Y = append(c.Thresholds, p.Threshold), append(c.X, s.coverageAt(p)), append(c.Y, p.Precision())
	}
	return c
}

// Summary gives the numbers that sum a curve up.
func (s Series) Summary(kind Kind, o Options) notice.Notice {
	switch kind {
	case ROC, DET:
		return rocSummary.With(s.Model, s.Class, s.AUC(), s.KS(), s.EqualErrorRate())
	case PR:
		return prSummary.With(s.Model, s.Class, s.AveragePrecision(), s.BreakEven())
	case Calibration:
		brier, _ := s.Brier() // CalibrationBins has refused what this would
		return calibrationSummary.With(s.Model, s.Class, brier)
	case Coverage:
		all := s.At(math.Inf(-1))
		return coverageSummary.With(s.Model, all.Precision(), s.coverageAt(all))
	}
	best, _ := s.BestFBeta(1)
	if o.Choose != nil {
		if chosen, _ := o.Choose(s.Ranking); chosen != best {
			return chosenSummary.With(s.Model, s.Class, chosen.Precision(), chosen.Recall(), chosen.Threshold)
		}
	}
	return thresholdSummary.With(s.Model, s.Class, best.F1(), best.Threshold)
}

var (
	rocSummary = notice.Define(notice.Verdict, "curve_roc_summary",
		"{model}, class {class}: AUC {auc:.4f}, KS {ks:.4f}, equal error rate {rate:.4f}",
		"{model}，类别 {class}：AUC {auc:.4f}，KS {ks:.4f}，等错误率 {rate:.4f}")
	prSummary = notice.Define(notice.Verdict, "curve_pr_summary",
		"{model}, class {class}: average precision {precision:.4f}, break-even point {point:.4f}",
		"{model}，类别 {class}：平均查准率 {precision:.4f}，平衡点 {point:.4f}")
	calibrationSummary = notice.Define(notice.Verdict, "curve_calibration_summary",
		"{model}, class {class}: Brier score {brier:.4f}", "{model}，类别 {class}：Brier 分数 {brier:.4f}")
	chosenSummary = notice.Define(notice.Note, "chosen_threshold",
		"{model}, class {class}: precision {precision:.4f} and recall {recall:.4f} at scores >= {threshold}",
		"{model}，类别 {class}：得分 >= {threshold} 时查准率为 {precision:.4f}，查全率为 {recall:.4f}")
	thresholdSummary = notice.Define(notice.Verdict, "curve_threshold_summary",
		"{model}, class {class}: best F1 {f1:.4f} at scores >= {threshold}", "{model}，类别 {class}：得分 >= {threshold} 时 F1 最高，为 {f1:.4f}")
	coverageSummary = notice.Define(notice.Verdict, "curve_coverage_summary",
		"{model}: selective accuracy {accuracy:.4f} at the most coverage, {coverage:.4f}. {@tune} chooses a point with {--abstain}",
		"{model}：作答率最高为 {coverage:.4f}，此时作答准确率为 {accuracy:.4f}。{@tune} 可用 {--abstain} 选出一个点")

	noThreshold = notice.Define(notice.Failure, "curve_no_threshold",
		"no threshold for {class} meets that condition", "{class} 没有满足该条件的阈值")
	noPoints = notice.Define(notice.Failure, "curve_no_points", "{model}: {cause}", "{model}：{cause}")
)
