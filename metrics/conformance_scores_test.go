package metrics_test

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay/metrics"
)

func (c call[L]) scoreName() string {
	for _, name := range []string{"y_proba", "y_prob", "pred_decision"} {
		if c.arg(name) != nil {
			return name
		}
	}
	return "y_score"
}

func (c call[L]) oneColumn() bool { return c.width(c.scoreName()) == 1 && !c.multilabel() }

// classes is the order that scikit-learn gives to the columns.
func (c call[L]) classes() []L {
	if labels := c.labels("labels"); labels != nil {
		if c.Fn != "roc_auc_score" && c.Fn != "top_k_accuracy_score" {
			slices.Sort(labels)
		}
		return labels
	}
	classes := slices.Compact(slices.Sorted(slices.Values(c.labels("y_true"))))
	if strings.HasPrefix(c.Fn, "d2_") && len(c.labels("y_true")) == 1 { // answered before the columns are named
		for len(classes) < c.width(c.scoreName()) {
			classes = append(classes, toLabel[L](float64(-1000-len(classes))))
		}
	}
	return classes
}

// lastClass is the positive class of the functions that have no pos_label.
func (c call[L]) lastClass() (last L) {
	if classes := c.classes(); len(classes) > 0 {
		last = classes[len(classes)-1]
	}
	return last
}

func (c call[L]) scores() (*metrics.Scores[L], error) {
	s := new(metrics.Scores[L])
	return s, s.Add(c.labels("y_true"), c.floats(c.scoreName()), c.weights())
}

func (c call[L]) binary(positive L) (*metrics.Ranking, error) {
	s, err := c.scores()
	if err != nil {
		return nil, err
	}
	return s.Binary(positive)
}

func (c call[L]) classScores() (*metrics.ClassScores[L], error) {
	s := &metrics.ClassScores[L]{Classes: c.classes(), OneVsOne: c.arg("multi_class") == "ovo"}
	return s, s.Add(c.labels("y_true"), c.matrix(c.scoreName()), c.weights())
}

// columns ranks a matrix of scores. The labels are left out, as their type varies.
func (c call[L]) columns() (rs columnRankings, list []*metrics.Ranking, err error) {
	if c.multilabel() {
		s := metrics.LabelScores[int]{Labels: upTo(c.width("y_true"))}
		truth, err := c.sets("y_true")
		if err = errors.Join(err, s.Add(truth, c.matrix(c.scoreName()), c.weights())); err != nil {
			return nil, nil, err
		}
		rs, err := s.Rankings()
		return rs, rs.Rankings, err
	}
	s, err := c.classScores()
	if err != nil {
		return nil, nil, err
	}
	byClass, err := s.Rankings()
	return byClass, byClass.Rankings, err
}

type losses interface {
	LogLoss() (float64, error)
	SummedLogLoss() (float64, error)
	Brier(metrics.BrierScale) (float64, error)
	D2LogLoss() (float64, error)
	D2Brier() (float64, error)
}

type columnRankings interface {
	losses
	Average(func(*metrics.Ranking) float64, metrics.Average) (float64, error)
}

func reversed(values []float64) []float64 {
	slices.Reverse(values)
	return values
}

func (c call[L]) curve() (any, error) {
	r, err := c.binary(c.positive())
	if c.arg("pos_label") != nil && c.Fn != "det_curve" && c.Fn != "calibration_curve" { // one class against any others
		var s *metrics.Scores[L]
		if s, err = c.scores(); err == nil && s.Rows() > 0 {
			r = s.Ranking(c.positive())
		} else if err == nil {
			r, err = s.Binary(c.positive())
		}
	}
	if err != nil {
		return nil, err
	}
	detail := metrics.EveryPoint
	if c.option("drop_intermediate", c.Fn == "roc_curve") == true {
		detail = metrics.Corners
	}
	switch c.Fn {
	case "roc_curve":
		roc := r.ROC(detail)
		return [][]float64{roc.X, roc.Y, roc.Thresholds}, nil
	case "precision_recall_curve":
		pr := r.PR(detail)
		return [][]float64{reversed(pr.Y), reversed(pr.X), reversed(pr.Thresholds[1:])}, nil
	case "det_curve":
		det, err := r.DET(detail)
		return [][]float64{reversed(det.X), reversed(det.Y), reversed(det.Thresholds)}, err
	case "calibration_curve":
		spacing := map[any]metrics.Spacing{"quantile": metrics.Quantile}[c.arg("strategy")]
		bins, err := r.Calibration(int(number(c.option("n_bins", 5.0))), spacing)
		return [][]float64{
			each(bins, func(b metrics.CalibrationBin) float64 { return b.Observed }),
			each(bins, func(b metrics.CalibrationBin) float64 { return b.Predicted }),
		}, err
	}
	table := make([][]float64, 5)
	for p := range r.Points() {
		for i, v := range []float64{p.TN, p.FP, p.FN, p.TP, p.Threshold} {
			table[i] = append(table[i], v)
		}
	}
	return table, nil
}

func (c call[L]) area() (any, error) {
	metric, positive := (*metrics.Ranking).AUC, c.lastClass()
	if c.Fn == "average_precision_score" {
		metric, positive = (*metrics.Ranking).AveragePrecision, c.positive()
	}
	var partialErr error
	if maxFPR := c.arg("max_fpr"); maxFPR != nil {
		_, partialErr = new(metrics.Ranking).PartialAUC(number(maxFPR))
		metric = func(r *metrics.Ranking) float64 {
			v, _ := r.PartialAUC(number(maxFPR)) // its only error is partialErr
			return v
		}
	}
	v, err := c.averageArea(metric, positive)
	return v, errors.Join(err, partialErr)
}

func (c call[L]) averageArea(metric func(*metrics.Ranking) float64, positive L) (any, error) {
	average := c.option("average", "macro")
	switch {
	case c.oneColumn():
		r, err := c.binary(positive)
		if err != nil {
			return nil, err
		}
		return metric(r), nil
	case c.arg("multi_class") == "ovo" && !c.multilabel():
		s, err := c.classScores()
		if err != nil {
			return nil, err
		}
		if average == nil {
			return s.OneVsOneAUC(metrics.Samples) // as little an average of pairs as None is
		}
		return s.OneVsOneAUC(averages[average])
	case average == "samples" && c.multilabel():
		truth, err := c.sets("y_true")
		v, averageErr := metrics.SamplesAverage(upTo(c.width("y_true")), truth, c.matrix("y_score"), c.weights(), metric)
		return v, errors.Join(err, averageErr)
	case average == "samples" && c.Fn == "average_precision_score":
		truth := each(c.labels("y_true"), func(label L) []L { return []L{label} })
		return metrics.SamplesAverage(c.classes(), truth, c.matrix("y_score"), c.weights(), metric)
	}
	rs, list, err := c.columns()
	if err != nil {
		return nil, err
	}
	if average == nil {
		return each(list, metric), nil
	}
	return rs.Average(metric, averages[average])
}

func (c call[L]) ofProbabilities() (any, error) {
	scale := map[any]metrics.BrierScale{true: metrics.HalfScale, false: metrics.FullScale}[c.arg("scale_by_half")]
	summed := c.arg("normalize") == false
	var losses losses
	var err error
	if c.oneColumn() {
		var r *metrics.Ranking
		r, err = c.binary(c.positiveOfProbability())
		losses = oneColumn{r}
	} else {
		losses, _, err = c.columns()
	}
	switch {
	case err != nil:
		return nil, err
	case c.Fn == "log_loss" && summed:
		return losses.SummedLogLoss()
	case c.Fn == "log_loss":
		return losses.LogLoss()
	case c.Fn == "d2_log_loss_score":
		return losses.D2LogLoss()
	case c.Fn == "d2_brier_score":
		return losses.D2Brier()
	}
	return losses.Brier(scale)
}

// oneColumn gives a Ranking the Brier method of Rankings.
type oneColumn struct{ *metrics.Ranking }

func (r oneColumn) Brier(scale metrics.BrierScale) (float64, error) {
	if scale == metrics.FullScale {
		return r.TwoClassBrier()
	}
	return r.Ranking.Brier()
}

// positiveOfProbability is the class that scikit-learn takes a single probability to be of.
func (c call[L]) positiveOfProbability() L {
	if c.Fn == "log_loss" || c.Fn == "d2_log_loss_score" {
		return c.lastClass()
	}
	truth, numbers := any(c.labels("y_true")).([]int)
	if c.arg("pos_label") == nil && numbers && len(truth) > 0 && (slices.Max(truth) > 1 || slices.Min(truth) < -1 ||
		slices.Contains(truth, -1) && slices.Contains(truth, 0)) {
		return toLabel[L](float64(slices.Max(truth)))
	}
	return c.positive()
}

func (c call[L]) ofMargins() (any, error) {
	k := int(number(c.option("k", 2.0)))
	summed := c.arg("normalize") == false
	if c.oneColumn() {
		positive := c.lastClass()
		if truth := slices.Compact(c.labels("y_true")); c.Fn == "hinge_loss" && len(truth) == 1 {
			positive = toLabel[L](-1000.0) // a lone class is taken to be the negative one
		}
		r, err := c.binary(positive)
		switch {
		case err != nil:
			return nil, err
		case c.Fn == "hinge_loss":
			return r.Hinge(), nil
		case summed:
			return r.CorrectInTop(k), nil
		}
		return r.TopK(k)
	}
	s, err := c.classScores()
	switch {
	case err != nil:
		return nil, err
	case c.Fn == "hinge_loss":
		return s.Hinge(), nil
	case summed:
		return s.CorrectInTop(k), nil
	}
	return s.TopK(k)
}
