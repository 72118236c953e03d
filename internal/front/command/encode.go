package command

import "github.com/assay/assay"

var encode = Command{
	Use:   "encode CORPUS... --vocab FILE -o OUT",
	Short: "Turn a corpus into padded arrays of ids",
	Long: `Turn a corpus into padded arrays of ids, and print the shares of unknown tokens and cut rows.

OUT ends in .npz (x, y, lengths and classes, for NumPy) or .jsonl; - is JSON Lines
on stdout. Memory does not grow with the rows.

CORPUS may also be a data set of Keras, such as imdb.npz. That needs no --vocab:
--size or --preset imdb stands for num_words.`,
	Example: `  assay vocab examples/news.train.txt --preset cnews -o vocab.json
  assay encode examples/news.test.txt --vocab vocab.json -o test.npz`,
	Least: 1, Most: Any,
	Formats: allFormats[:2], Required: []string{"output"},
	New: calling(assay.Encode),
}
