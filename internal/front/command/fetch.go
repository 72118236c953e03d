package command

import "github.com/assay/assay"

var fetch = Command{
	Use:   "fetch imdb",
	Short: "Download the IMDB reviews into the cache",
	Long: `Download the IMDB reviews (Maas et al. 2011), check their hashes, and print their paths.

The files are Keras's imdb_word_index.json and imdb.npz, and the raw aclImdb_v1.tar.gz.
Give one of these names in place of imdb to get that file alone. Afterwards imdb
means the raw archive where a corpus is expected, and the index after --vocab.

The cache is $ASSAY_CACHE, or the folder assay in the user's cache folder.`,
	Example: `  assay fetch imdb
  assay encode imdb --split test --vocab imdb --preset imdb -o test.npz`,
	Least: 1, Most: 1,
	Formats: allFormats[:1],
	New:     calling(assay.Fetch),
}
