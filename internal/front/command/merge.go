package command

import "github.com/assay/assay"

var merge = Command{
	Use:   "merge STATE...",
	Short: "Join states that eval or vocab saved, as if their rows were one file",
	Long: `Join the states of "eval --save-state" and report on all their rows, or those of
"vocab --save-state", in the order of the rows, and write the vocabulary.

The states must have the same settings, which merge takes from them. A flag given
here changes the report. With --save-state the result can be merged again.`,
	Example: `  head -n 101 examples/model-a.csv | assay eval --save-state first.state
  sed 2,101d examples/model-a.csv | assay eval --save-state second.state
  assay merge first.state second.state`,
	Least: 1, Most: Any,
	Formats: allFormats,
	New:     calling(assay.Merge),
}
