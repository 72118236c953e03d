package assay

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

// Choosing picks one row of a table of thresholds.
type Choosing struct {
	Best   string   `json:"best" choices:"f1,fbeta,youden,cost,recall,precision" help:"give only the threshold that is best in this"`
	Beta   *float64 `json:"beta" default:"1" help:"for the best fbeta, recall counts B times as much as precision"`
	Floor  *float64 `json:"floor" help:"for the best recall, the least precision P; for the best precision, the least recall"`
	CostFP *float64 `json:"cost_fp" default:"1" help:"for the best cost, the COST of a false positive"`
	CostFN *float64 `json:"cost_fn" default:"1" help:"for the best cost, the COST of a false negative"`
}

func (o *Choosing) check(kind curves.Kind) error {
	for _, given := range []struct {
		option string
		value  *float64
		with   []string
	}{
		{"beta", o.Beta, []string{"fbeta"}}, {"floor", o.Floor, []string{"recall", "precision"}},
		{"cost-fp", o.CostFP, []string{"cost"}}, {"cost-fn", o.CostFN, []string{"cost"}},
	} {
		switch {
		case given.value == nil:
		case !slices.Contains(given.with, o.Best):
			return needsBest.Err(given.option, given.with[0])
		case !(*given.value >= 0) || math.IsInf(*given.value, 0):
			return negativeOption.Err(given.option)
		}
	}
	switch {
	case o.Best != "" && kind != curves.Thresholds:
		return bestNeedsThresholds.Err()
	case (o.Best == "recall" || o.Best == "precision") && o.Floor == nil:
		return bestNeedsFloor.Err(o.Best)
	}
	return nil
}

func (o *Choosing) choose(r *metrics.Ranking) (metrics.Point, bool) {
	switch o.Best {
	case "youden":
		return r.BestYouden()
	case "cost":
		return r.LeastCost(valueOr(o.CostFP, 1), valueOr(o.CostFN, 1))
	case "recall":
		return r.BestRecall(*o.Floor)
	case "precision":
		return r.BestPrecision(*o.Floor)
	}
	return r.BestFBeta(valueOr(o.Beta, 1))
}

var (
	needsBest      = notice.Define(notice.Misuse, "needs_best", "{--$option} needs {--best $best}", "{--$option} 需要 {--best $best}")
	negativeOption = notice.Define(notice.Misuse, "negative_option",
		"{--$option} must be a number, and not negative", "{--$option} 必须是非负数")
	bestNeedsThresholds = notice.Define(notice.Misuse, "best_needs_thresholds",
		"{--best} goes with: {@curve} thresholds", "{--best} 只用于：{@curve} thresholds")
	bestNeedsFloor = notice.Define(notice.Misuse, "best_needs_floor", "{--best $best} needs {--floor}", "{--best $best} 需要 {--floor}")
)
