package command

import "github.com/assay/assay"

var explore = Command{
	Use:   "explore CORPUS [OTHER...]",
	Short: "Describe corpora: classes, lengths, coverage, repeats and leakage",
	Long: `Describe each corpus: its classes and their telling tokens, its lengths, the
vocabulary size and the length that it calls for, and its empty and repeated texts.

Each corpus is also compared with those before it, so give the training data first.
The train and test folders of a corpus count as two. Keras's .npz files are read too.

Memory grows with the different tokens of each class, and by about 100 bytes a row.`,
	Example: `  assay explore examples/news.train.txt examples/news.test.txt
  assay explore examples/reviews.csv --format csv --table findings`,
	Least: 1, Most: Any,
	Formats: allFormats, Tables: []string{"classes", "histogram", "coverage", "findings"},
	New: calling(assay.Explore),
}
