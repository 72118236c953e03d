package command

import "github.com/assay/assay"

var predict = Command{
	Use:   "predict MODEL [INPUT...]",
	Short: "Classify texts with a trained baseline",
	Long: `Classify texts with a model from "assay train". INPUT is a corpus, with or without
labels, or plain lines of text; the default is stdin. Memory does not grow with it.

The columns are id (the input's own, or the row's number from 1), truth if the input
has labels, pred, and prob_CLASS for each class. "assay eval" reads them as they are.

Each line of a pipe is answered as it arrives, so another program can keep this one
running: write a text, read a line. A blank line gets no answer.`,
	Example: `  assay predict news.assay examples/news.test.txt | assay eval -
  echo 国足今晚迎战日本 | assay predict news.assay --explain
  assay predict news.assay examples/news.test.txt --top 2 --min-confidence 0.6 --format jsonl`,
	Least: 1, Most: Any,
	New: calling(assay.Predict),
}
