package command

import "github.com/assay/assay"

var eval = Command{
	Use:   "eval [FILE...]",
	Short: "Score a model's predictions",
	Long: `Score predictions: precision, recall and F1 for each class, the confusion matrix
and, given scores, AUC, average precision and calibration.

FILE is a table (CSV, TSV, JSON, Parquet, xlsx, .npz); several are read as one, and the
default is stdin. Columns with usual names are found, and the choice is printed.
--truth, --pred and --score may each name a file of their own, as PATH or PATH:COLUMN.

Memory does not grow with the rows, apart from 8 bytes a score; --bins fixes that too.`,
	Example: `  assay eval examples/model-a.csv --ci
  assay eval examples/model-a.csv --by length --require 'macro.f1>=0.7'`,
	Least: 0, Most: Any,
	Formats: allFormats,
	New:     calling(assay.Eval),
}
