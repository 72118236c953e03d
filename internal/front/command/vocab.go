package command

import "github.com/assay/assay"

var vocab = Command{
	Use:   "vocab CORPUS... -o FILE",
	Short: "Count a corpus's tokens and give them ids",
	Long: `Count a corpus's tokens and give ids to the commonest, with ties in order of appearance.

A FILE that ends in .json also holds the tokenizer, the classes and the shape of
the arrays, so that encode and decode need no other flag. Any other has a token a line.
Memory follows the distinct tokens, not the rows.`,
	Example: `  assay vocab examples/reviews.csv --size 300 --length 20 -o vocab.json
  assay vocab examples/news.train.txt --preset cnews -o vocab.txt`,
	Least: 1, Most: Any,
	New: calling(assay.Vocab),
}
