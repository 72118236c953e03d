// Pack writes dictionary.txt.zst: the words and frequencies of gse's two Chinese
// dictionaries, in a quarter of their size. gse's own loader cannot be called
// without linking its 24 MB of Japanese as well.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/go-ego/gse"
	"github.com/klauspost/compress/zstd"
)

func main() {
	if err := pack("dictionary.txt.zst"); err != nil {
		log.Fatal(err)
	}
}

func pack(path string) error {
	segmenter := gse.Segmenter{NotLoadHMM: true}
	if err := segmenter.LoadDictEmbed("zh"); err != nil {
		return err
	}
	var lines []string
	for _, token := range segmenter.Dict.Tokens {
		lines = append(lines, fmt.Sprintf("%s %.0f\n", token.Text(), token.Freq()))
	}
	slices.Sort(lines) // the words are distinct by now, so their order changes no result
	packer, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return err
	}
	return os.WriteFile(path, packer.EncodeAll([]byte(strings.Join(lines, "")), nil), 0o600)
}
