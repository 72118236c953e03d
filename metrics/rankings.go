package metrics

import (
	"errors"
	"fmt"
	"math"
)

// Rankings holds a Ranking for each score column: its class against the rest.
type Rankings[L Label] struct {
	Labels   []L
	Rankings []*Ranking // one for each label

	unscored float64 // the weight of the rows whose class has no column
}

// Class returns the Ranking of one column, or nil if there is none for the label.
func (rs Rankings[L]) Class(label L) *Ranking {
	for i, l := range rs.Labels {
		if l == label {
			return rs.Rankings[i]
		}
	}
	return nil
}

// Defined returns the columns whose Ranking is Defined, to average over them alone.
func (rs Rankings[L]) Defined() Rankings[L] {
	var defined Rankings[L]
	for i, r := range rs.Rankings {
		if r.Defined() {
			defined.Labels, defined.Rankings = append(defined.Labels, rs.Labels[i]), append(defined.Rankings, r)
		}
	}
	return defined
}

// Pooled ranks the scores of all columns together, as the Micro average does. It sorts a copy of them.
func (rs Rankings[L]) Pooled() *Ranking {
	var pos, neg []*group
	var binning Binning
	var rows int64
	for _, r := range rs.Rankings {
		p, n := &group{pile: pile{settled: r.pos}}, &group{pile: pile{settled: r.neg}}
		if r.binned != nil {
			p, n, binning = &group{digest: &r.binned.pos}, &group{digest: &r.binned.neg}, r.binned.Binning
		}
		pos, neg, rows = append(pos, p), append(neg, n), rows+r.rows
	}
	return rankGroups(pos, neg, binning, rows)
}

// Average averages metric, which must be safe for concurrent use, over the
// columns. As in scikit-learn, a NaN spoils Macro (see Defined), and Weighted is
// 0 without any positive row. For Samples there is [SamplesAverage].
func (rs Rankings[L]) Average(metric func(*Ranking) float64, average Average) (float64, error) {
	switch average {
	case Micro:
		return metric(rs.Pooled()), nil
	case Macro, Weighted:
	case Samples:
		return math.NaN(), errors.New("the samples average cannot come from columns: use SamplesAverage on the rows")
	default:
		return math.NaN(), fmt.Errorf("%v is not an average", average)
	}
	var plain, weighted mean
	for i, v := range rs.each(metric) {
		plain.add(v, 1)
		weighted.add(v, rs.Rankings[i].Positives())
	}
	if average == Macro || len(rs.Rankings) == 0 {
		return plain.value(), nil
	}
	return AsZero.divide(weighted.sum, weighted.weight), nil
}

// each computes metric for every column.
func (rs Rankings[L]) each(metric func(*Ranking) float64) []float64 {
	values, items := make([]float64, len(rs.Rankings)), 0
	for _, r := range rs.Rankings {
		items += r.pos.len() + r.neg.len()
	}
	forEach(workersFor(items), len(values), func(_, i int) { values[i] = metric(rs.Rankings[i]) })
	return values
}

func (rs Rankings[L]) sum(metric func(*Ranking) float64) float64 {
	sum := 0.0
	for _, v := range rs.each(metric) {
		sum += v
	}
	return sum
}

// AUC is the Average of the one-vs-rest AUCs, or NaN for Samples.
func (rs Rankings[L]) AUC(average Average) float64 {
	v, _ := rs.Average((*Ranking).AUC, average)
	return v
}

// AUCBounds is the Average of each bound of [Ranking.AUCBounds].
func (rs Rankings[L]) AUCBounds(average Average) (low, high float64) {
	low, _ = rs.Average(func(r *Ranking) float64 { low, _ := r.AUCBounds(); return low }, average)
	high, _ = rs.Average(func(r *Ranking) float64 { _, high := r.AUCBounds(); return high }, average)
	return low, high
}

// AveragePrecision is the Average of the columns' average precisions, or NaN for Samples.
func (rs Rankings[L]) AveragePrecision(average Average) float64 {
	v, _ := rs.Average((*Ranking).AveragePrecision, average)
	return v
}

// Range returns the lowest and highest score in any column.
func (rs Rankings[L]) Range() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, r := range rs.Rankings {
		low, high = min(low, r.low), max(high, r.high)
	}
	return low, high
}

// ofProbabilities is the function of that name, for a value that needs the rows' weight and number.
func (rs Rankings[L]) ofProbabilities(compute func(total float64, rows int64) float64) (float64, error) {
	low, high := rs.Range()
	return ofProbabilities(low, high, func() float64 { return compute(rs.Rankings[0].total(), rs.Rankings[0].rows) })
}

func (rs Rankings[L]) logLoss() float64 {
	return rs.sum(func(r *Ranking) float64 { return r.positiveLoss(logLoss) }) + float64(rs.unscored*surprise(0))
}

func (rs Rankings[L]) squaredLoss() float64 {
	return rs.sum(func(r *Ranking) float64 { return r.loss(squaredLoss) }) + rs.unscored
}

// LogLoss is the mean over rows of −ln(the probability given to the truth),
// summed over a row's true labels. Rows are not rescaled to sum to 1, and a class
// without a column has probability 0. It treats scores as [Ranking.LogLoss] does.
func (rs Rankings[L]) LogLoss() (float64, error) {
	return rs.ofProbabilities(func(total float64, _ int64) float64 { return rs.logLoss() / total })
}

// SummedLogLoss is LogLoss before it is divided by the weight of the rows.
func (rs Rankings[L]) SummedLogLoss() (float64, error) {
	return rs.ofProbabilities(func(float64, int64) float64 { return rs.logLoss() })
}

// A BrierScale is the range of a Brier score over several columns.
type BrierScale uint8

// The scales.
const (
	AutoScale BrierScale = iota // HalfScale for two columns, to equal the score of either alone; else FullScale
	FullScale                   // 0 to 2
	HalfScale                   // 0 to 1
)

// Brier is the mean over rows of the summed squared differences between each probability and 1 or 0.
func (rs Rankings[L]) Brier(scale BrierScale) (float64, error) {
	return rs.ofProbabilities(func(total float64, _ int64) float64 {
		if scale == HalfScale || scale == AutoScale && len(rs.Rankings) == 2 {
			total *= 2
		}
		return rs.squaredLoss() / total
	})
}

// D2LogLoss is the share of log loss saved against always predicting the
// classes' shares of the rows. It is NaN for a single row.
func (rs Rankings[L]) D2LogLoss() (float64, error) {
	return rs.ofProbabilities(func(total float64, rows int64) float64 {
		base := rs.sum(func(r *Ranking) float64 { return baseLogLoss(r.pos.weight, r.total()) })
		return skill(rs.logLoss(), base+baseLogLoss(rs.unscored, total), rows)
	})
}

// D2Brier is D2LogLoss for the Brier score.
func (rs Rankings[L]) D2Brier() (float64, error) {
	return rs.ofProbabilities(func(total float64, rows int64) float64 {
		base := rs.sum((*Ranking).baseSquaredLoss) + float64(rs.unscored*(1-rs.unscored/total))
		return skill(rs.squaredLoss(), base, rows)
	})
}
