package command

import "github.com/assay/assay"

var audit = Command{
	Use:   "audit CORPUS [OTHER...]",
	Short: "Find near-copies, suspect labels, shortcuts and shift",
	Long: `Find what makes a score misleading: copies and near-copies within and between the
corpora, labels that are probably wrong, phrases, lengths or an order that give a class
away, and a shift from the first corpus to the others. Give the training data first.

With -o, each corpus is written again in its own format, without the rows that have an
earlier copy. DIR/removed.csv lists those. No label and no input is changed.

The corpora are held in memory: allow about eight times the size of their text.`,
	Example: `  assay audit examples/news.train.txt examples/news.test.txt
  assay audit examples/reviews.csv --format csv --table labels
  assay audit examples/news.train.txt examples/news.test.txt -o clean`,
	Least: 1, Most: Any,
	Formats: allFormats,
	New:     calling(assay.Audit),
}
