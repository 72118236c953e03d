package command

import "github.com/assay/assay"

var decode = Command{
	Use:   "decode FILE (--vocab FILE | --tokenizer PATH)",
	Short: "Turn ids back into text",
	Long: `Turn ids back into text, a row a line. Padding is left out, and an id outside
the vocabulary is shown as ?. The special tokens that a pretrained model puts
around a text are left out too.

FILE is what encode wrote, a .npy array, a data set of Keras such as imdb.npz,
or text with the ids of a row in each line.`,
	Example: `  assay vocab examples/reviews.csv -o vocab.json
  assay encode examples/reviews.csv --vocab vocab.json -o reviews.npz
  assay decode reviews.npz --vocab vocab.json --row 0`,
	Least: 1, Most: 1,
	New: calling(assay.Decode),
}
