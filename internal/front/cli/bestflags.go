package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/score/curves"
	"github.com/assay/assay/metrics"
)

// bestFlags choose a threshold.
type bestFlags struct {
	cmd                         *cobra.Command
	best                        string
	beta, floor, costFP, costFN float64
}

func (f *bestFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	choiceFlag(cmd, &f.best, "best", "print only the threshold that is best in this", "f1", "fbeta", "youden", "cost", "recall", "precision")
	cmd.Flags().Float64Var(&f.beta, "beta", 1, "for --best fbeta, recall counts `B` times as much as precision")
	cmd.Flags().Float64Var(&f.floor, "floor", 0, "for --best recall, the least precision `P`; for --best precision, the least recall")
	cmd.Flags().Float64Var(&f.costFP, "cost-fp", 1, "for --best cost, the `COST` of a false positive")
	cmd.Flags().Float64Var(&f.costFN, "cost-fn", 1, "for --best cost, the `COST` of a false negative")
}

// chooser returns nil without --best.
func (f *bestFlags) chooser(kind curves.Kind) (func(*metrics.Ranking) (metrics.Point, bool), error) {
	for _, option := range []struct {
		flag  string
		value float64
		with  []string
	}{{"beta", f.beta, []string{"fbeta"}}, {"floor", f.floor, []string{"recall", "precision"}}, {"cost-fp", f.costFP, []string{"cost"}}, {"cost-fn", f.costFN, []string{"cost"}}} {
		if f.cmd.Flags().Changed(option.flag) && !slices.Contains(option.with, f.best) {
			return nil, usagef("--%s needs --best %s", option.flag, option.with[0])
		}
		if !(option.value >= 0) || math.IsInf(option.value, 0) {
			return nil, usagef("--%s must be a number, and not negative", option.flag)
		}
	}
	switch {
	case f.best == "":
		return nil, nil
	case kind != curves.Thresholds:
		return nil, usagef("--best goes with: assay curve thresholds")
	case (f.best == "recall" || f.best == "precision") && !f.cmd.Flags().Changed("floor"):
		return nil, usagef("--best %s needs --floor", f.best)
	}
	return func(r *metrics.Ranking) (metrics.Point, bool) {
		switch f.best {
		case "youden":
			return r.BestYouden()
		case "cost":
			return r.LeastCost(f.costFP, f.costFN)
		case "recall":
			return r.BestRecall(f.floor)
		case "precision":
			return r.BestPrecision(f.floor)
		}
		return r.BestFBeta(f.beta)
	}, nil
}
