package command

import "github.com/assay/assay"

var tune = Command{
	Use:   "tune [FILE...] -o RULE",
	Short: "Fit a rule: thresholds, calibration, or when to abstain",
	Long: `Fit a rule on validation predictions, and say what it gains, cross-validated.
"assay eval", "compare" and "predict" apply it with --rule.

--calibrate fits a temperature, or Platt's sigmoid for two classes and for each label.
--maximize then fits a threshold, a cut for each label or an offset for each class.
--abstain then finds the lowest confidence at which its target holds.

FILE is read as by eval. All rows are held in memory.`,
	Example: `  assay tune examples/model-a.csv --maximize f1 -o rule.json
  assay tune examples/model-a.csv --calibrate --abstain 'selective_accuracy>=0.9' -o rule.json`,
	Least: 0, Most: Any,
	Lacks:   []string{"ci", "threshold"},
	Formats: allFormats,
	Help: map[string]string{
		"digits":  "show N decimals, and at least 4",
		"level":   "the confidence P of the intervals, and of the bound behind abstaining",
		"require": "fail unless this CONDITION on a JSON value holds, as in 'metrics.macro.f1.difference>0' (repeatable)",
	},
	New: calling(assay.Tune),
}
