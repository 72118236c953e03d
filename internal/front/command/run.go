package command

import "github.com/assay/assay"

var run = Command{
	Use:   "run TRAIN [TEST] -o DIR",
	Short: "Do the whole job: vocabulary, arrays, a baseline and its report",
	Long: `Make a vocabulary and padded arrays from a labelled corpus, train the baseline,
predict the test rows and print the report.

DIR gets vocab.json (vocab.txt with --preset cnews), train.npz, test.npz, model.assay,
predictions.csv, report.json and report.html. Without TEST, the corpus's own train
and test folders are used, or else a stratified fifth of it is held out.

The corpus is held in memory: allow about five times the size of its text.`,
	Example: `  assay run examples/news.train.txt examples/news.test.txt -o out
  assay run examples/reviews.csv -o out --ci`,
	Least: 1, Most: 2,
	Formats: allFormats, Required: []string{"output"},
	Help: map[string]string{"length": "pad or cut each row to N ids (default: enough for 90% of the training rows)"},
	New:  calling(assay.Run),
}
