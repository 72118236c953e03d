package command

import "github.com/assay/assay"

var compare = Command{
	Use:   "compare A B [C...]",
	Short: "Test whether one model really beats another on the same rows",
	Long: `Compare models on the same rows: differences with intervals, McNemar's test of
accuracy, DeLong's test of AUC, the classes that moved most, and a verdict.
--metric lets any other metric decide. Three models or more are also ranked.

With --system, the runs of a system count as one model, and its intervals cover
both the choice of runs and the choice of rows.

Rows are matched by an id or the text, and else by order; their truths must agree.
Give --truth, --pred, --score or --id once for all files, or once for each. With one
file, repeat --pred or --score to compare its columns. All rows are held in memory.`,
	Example: `  assay compare examples/model-a.csv examples/model-b.csv
  assay compare examples/model-a.csv examples/model-b.csv --metric macro.f1 --model-names old,new
  assay compare examples/model-a.csv examples/model-b.csv --require 'pairs.0.accuracy.low>-0.05'`,
	Least: 0, Most: Any,
	Formats: allFormats,
	Help: map[string]string{
		"ci":      "",
		"require": "fail unless this CONDITION on a JSON value holds, as in 'pairs.0.mcnemar_p<0.05' (repeatable)",
	},
	New: calling(assay.Compare),
}
