// Package fetch downloads public data sets and checks them against their published hashes.
package fetch

import (
	"context"
	"crypto/md5" //nolint:gosec // it is the only hash that two of the files' makers publish
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/assay/assay/internal/work/progress"
)

// A File is something to download.
type File struct {
	Name   string
	Folder string // the address that it is under
	Hash   string // MD5 or SHA-256, in hexadecimal
}

const kerasFolder = "https://storage.googleapis.com/tensorflow/tf-keras-datasets/"

// The files of the IMDB data set.
var (
	IMDBIndex   = File{"imdb_word_index.json", kerasFolder, "bfafd718b763782e994055a2d397834f"}
	IMDBArrays  = File{"imdb.npz", kerasFolder, "69664113be75683a8fe16e3ed0ab59fda8886cb3cd7ada244f7d9544e4676b9f"}
	IMDBReviews = File{"aclImdb_v1.tar.gz", "https://ai.stanford.edu/~amaas/data/sentiment/", "7c2ac02c03563afcf9b574c7e56c153a"}
)

const (
	maxSize  = 256 << 20 // three times the largest file
	patience = time.Minute
)

var (
	errSilent   = silent.Err()
	errTooLarge = tooLarge.Err(maxSize >> 20)
)

// Path returns the place of f in the cache, which is $ASSAY_CACHE or else the
// folder assay in the user's cache folder.
func (f File) Path() (string, error) {
	if cache := os.Getenv("ASSAY_CACHE"); cache != "" {
		return filepath.Join(cache, f.Name), nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", noCache.Err(err)
	}
	return filepath.Join(cache, "assay", f.Name), nil
}

// Address returns where f is downloaded from.
func (f File) Address() string { return strings.TrimSuffix(f.Folder, "/") + "/" + f.Name }

// Check reports whether the file at path is f.
func (f File) Check(path string) error {
	stored, err := os.Open(path)
	if err != nil {
		return err
	}
	defer stored.Close()
	sum := f.newHash()
	if _, err := io.Copy(sum, stored); err != nil {
		return err
	}
	return f.compare(sum)
}

// Download copies f to w. After an error, what w received must be thrown away.
func (f File) Download(ctx context.Context, w io.Writer) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(errSilent) })
	defer watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.Address(), nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept-Encoding", "identity") // or a .gz could arrive unpacked
	response, err := http.DefaultClient.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return refused.Err(response.Status)
	} else if response.ContentLength > maxSize {
		return errTooLarge
	}

	task := progress.Start(ctx, f.Name, max(response.ContentLength, 0))
	defer task.Done()
	sum := f.newHash()
	size, err := io.Copy(io.MultiWriter(w, sum, meter{task, watchdog}), io.LimitReader(response.Body, maxSize+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return cut.Err(size)
	case err != nil:
		return err
	case size > maxSize:
		return errTooLarge
	}
	return f.compare(sum)
}

func (f File) newHash() hash.Hash {
	if len(f.Hash) == hex.EncodedLen(md5.Size) {
		return md5.New() //nolint:gosec // see the import
	}
	return sha256.New()
}

func (f File) compare(sum hash.Hash) error {
	if got := hex.EncodeToString(sum.Sum(nil)); got != f.Hash {
		return wrongHash.Err(got, f.Hash)
	}
	return nil
}

// A meter takes note of the bytes that arrive.
type meter struct {
	task     progress.Task
	watchdog *time.Timer
}

func (m meter) Write(p []byte) (int, error) {
	m.task.Add(int64(len(p)))
	m.watchdog.Reset(patience)
	return len(p), nil
}
