package command

import "github.com/assay/assay"

var encode = Command{
	Use:   "encode CORPUS... (--vocab FILE | --tokenizer PATH) -o OUT",
	Short: "Turn a corpus into padded arrays of ids",
	Long: `Turn a corpus into padded arrays of ids, and print the shares of unknown tokens and cut rows.

OUT ends in .npz (x, y, lengths and classes, for NumPy), .parquet (input_ids and labels,
for datasets and a Trainer) or .jsonl; - is JSON Lines on stdout. Memory does not grow
with the rows.

--tokenizer gives a pretrained model's own ids, and adds attention_mask. A name such as
google-bert/bert-base-uncased is looked for in the Hugging Face cache, then downloaded.

CORPUS may also be a data set of Keras, such as imdb.npz. That needs no --vocab:
--size or --preset imdb stands for num_words.`,
	Example: `  assay vocab examples/news.train.txt --preset cnews -o vocab.json
  assay encode examples/news.test.txt --vocab vocab.json -o test.npz`,
	Least: 1, Most: Any,
	Formats: allFormats[:2], Required: []string{"output"},
	New: calling(assay.Encode),
}
