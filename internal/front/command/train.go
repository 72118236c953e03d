package command

import "github.com/assay/assay"

var train = Command{
	Use:   "train CORPUS... -o MODEL",
	Short: "Train the baseline, a linear model over n-grams",
	Long: `Train the baseline: a linear model over n-grams, with calibrated probabilities.
It needs no tuning for English or Chinese, and gives the same file on any machine.
With --vectors it also learns from any embedding model, and then needs them to predict.

With --folds, every row is also predicted by a model that has not seen it. These
predictions go to stdout, as "assay predict" writes them, and -o is optional.

The corpus is held in memory: allow 100 MB and five times its size, or forty
times if the texts are short.`,
	Example: `  assay train examples/news.train.txt -o news.assay
  assay train examples/reviews.csv --folds 5 | assay eval -`,
	Least: 1, Most: Any,
	Help: map[string]string{"tokens": "how to split text (default: words, which here are also Chinese characters and punctuation)"},
	New:  calling(assay.Train),
}
