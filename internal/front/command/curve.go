package command

import "github.com/assay/assay"

var curve = Command{
	Use:   "curve roc|pr|det|calibration|thresholds|coverage|confusion [FILE...]",
	Short: "Print a curve's points, draw it, or choose a threshold",
	Long: `Print the points of a curve, from the highest threshold down. A threshold predicts
the positive class for the scores at or above it. For coverage, it answers the rows
whose prediction has at least that confidence.

Each FILE is a model, read as by eval. With a score for each class, each gets a
curve, unless there is a positive class.`,
	Example: `  assay curve roc examples/model-a.csv
  assay curve pr examples/model-a.csv examples/model-b.csv -o pr.svg
  assay curve thresholds examples/model-a.csv --best recall --floor 0.9`,
	Least: 1, Most: Any,
	New: calling(assay.Curve),
}
