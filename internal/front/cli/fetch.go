package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/files/fetch"
)

// imdbName stands for the files of IMDB in the cache.
const imdbName = "imdb"

func newFetchCommand(a *app) *cobra.Command {
	files := []fetch.File{fetch.IMDBIndex, fetch.IMDBArrays, fetch.IMDBReviews}
	names := []string{imdbName}
	for _, f := range files {
		names = append(names, f.Name)
	}
	var mirror string
	cmd := &cobra.Command{
		Use:   "fetch imdb",
		Short: "Download the IMDB reviews into the cache",
		Long: `Download the IMDB reviews (Maas et al. 2011), check their hashes, and print their paths.

The files are Keras's imdb_word_index.json and imdb.npz, and the raw aclImdb_v1.tar.gz.
Give one of these names in place of imdb to get that file alone. Afterwards imdb
means the raw archive where a corpus is expected, and the index after --vocab.

The cache is $ASSAY_CACHE, or the folder assay in the user's cache folder.`,
		Example: `  assay fetch imdb
  assay encode imdb --split test --vocab imdb --preset imdb -o test.npz`,
		Args:      takes(1, 1),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(names, args[0]) {
				return usagef("%q cannot be fetched: choose one of %s", args[0], strings.Join(names, ", "))
			}
			mirror = cmp.Or(mirror, os.Getenv("ASSAY_MIRROR"))
			if mirror != "" && !strings.HasPrefix(mirror, "http://") && !strings.HasPrefix(mirror, "https://") {
				return usagef("the mirror %q must start with https:// or http://", mirror)
			}
			for _, f := range files {
				if args[0] == imdbName || args[0] == f.Name {
					f.Folder = cmp.Or(mirror, f.Folder)
					if err := a.fetch(cmd.Context(), f); err != nil {
						return err
					}
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&mirror, "mirror", "", "download from under this `URL`, in place of the makers' sites (default $ASSAY_MIRROR)")
	return cmd
}

// fetch commits each file by itself, so that a later failure does not lose it.
func (a *app) fetch(ctx context.Context, f fetch.File) error {
	path, err := f.Path()
	if err != nil {
		return err
	}
	if err := f.Check(path); err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			a.notef("replacing %s: %v", path, err)
		}
		a.notef("downloading %s", f.Address())
		if err := a.outputs.Write(path, func(w io.Writer) error { return f.Download(ctx, w) }); err != nil {
			return fmt.Errorf("%s was not fetched: %w. Try again, or name another source with --mirror", f.Name, err)
		}
		if err := a.outputs.Commit(); err != nil {
			return err
		}
	}
	a.print(path + "\n")
	return nil
}

// orCached returns path, or the place of f if path is "imdb" and no file has that name.
func (a *app) orCached(path string, f fetch.File) (string, error) {
	if _, err := os.Stat(path); path != imdbName || err == nil {
		return path, nil
	}
	cached, err := f.Path()
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(cached); err != nil {
		return "", fmt.Errorf("%s is not in the cache: run assay fetch imdb", f.Name)
	}
	a.outputs.Protect(cached)
	return cached, nil
}
