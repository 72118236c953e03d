// Assay prepares text corpora, trains a baseline and scores classifiers.
// Run "assay help" for its commands.
package main

import (
	"os"

	"github.com/assay/assay/internal/front/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
