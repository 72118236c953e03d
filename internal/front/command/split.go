package command

import "github.com/assay/assay"

var split = Command{
	Use:   "split CORPUS... -o DIR",
	Short: "Divide a corpus into train, validation and test parts",
	Long: `Divide a corpus at random into DIR/train, DIR/val and DIR/test, in its own format.

Each class is divided in the same shares. Equal texts stay in one part, and so do the
rows of a --group and, with --near-copies, texts that are nearly equal. Every class
occurs in train, and rows keep their order and all their columns. Text is written
in UTF-8 and uncompressed; an archive becomes class folders.

Memory is about 100 bytes a row, and up to 128 MiB for the rows themselves. The
rest wait in a temporary file. --near-copies takes about five times the text.`,
	Example: `  assay split examples/reviews.csv -o parts
  assay split examples/news.train.txt --val 0.2 --test 0 --near-copies -o parts`,
	Least: 1, Most: Any,
	Formats: allFormats, Required: []string{"output"},
	New: calling(assay.Split),
}
