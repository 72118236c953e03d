package assay

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/assay/assay/internal/files/fetch"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// imdbName stands for the files of IMDB in the cache.
const imdbName = "imdb"

// FetchOptions are the options of [Fetch].
type FetchOptions struct {
	Name   string `json:"name" option:"argument" choices:"imdb,imdb_word_index.json,imdb.npz,aclImdb_v1.tar.gz" default:"imdb" help:"one file, or imdb for all"`
	Mirror string `json:"mirror" help:"download from under this URL, in place of the makers' sites (default $ASSAY_MIRROR)"`
	Common
}

// A FetchResult tells where the files are.
type FetchResult struct {
	Paths []string `json:"paths"`
}

// Write writes a path a line, or JSON.
func (r *FetchResult) Write(w io.Writer, style Style) error {
	if style.Format == FormatJSON {
		return r.WriteJSON(w)
	}
	return writeString(w, strings.Join(r.Paths, "\n")+"\n")
}

// WriteJSON writes the result as indented JSON.
func (r *FetchResult) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

// Fetch downloads the IMDB reviews into the cache, and checks their hashes. Afterwards
// the path "imdb" means the raw archive where a corpus is expected, and the index as a Vocab.
func Fetch(ctx context.Context, o FetchOptions) (*FetchResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*FetchResult, error) {
		mirror := cmp.Or(o.Mirror, os.Getenv("ASSAY_MIRROR"))
		isWeb := strings.HasPrefix(mirror, "http://") || strings.HasPrefix(mirror, "https://")
		if mirror != "" && !isWeb {
			return nil, badMirror.Err(mirror)
		}
		result := &FetchResult{}
		for _, f := range []fetch.File{fetch.IMDBIndex, fetch.IMDBArrays, fetch.IMDBReviews} {
			if cmp.Or(o.Name, imdbName) != imdbName && o.Name != f.Name {
				continue
			}
			f.Folder = cmp.Or(mirror, f.Folder)
			path, err := j.fetch(ctx, f)
			if err != nil {
				return nil, err
			}
			result.Paths = append(result.Paths, path)
		}
		return result, nil
	})
}

// fetch commits each file by itself, so that a later failure does not lose it.
func (j *job) fetch(ctx context.Context, f fetch.File) (path string, err error) {
	if path, err = f.Path(); err != nil {
		return "", err
	}
	damage := f.Check(path)
	if damage == nil {
		return path, nil
	}
	if !errors.Is(damage, fs.ErrNotExist) {
		j.tell(replacingCached.With(path, damage))
	}
	j.tell(downloading.With(f.Address()))
	if err := j.outputs.Write(path, func(w io.Writer) error { return f.Download(ctx, w) }); err != nil {
		return "", notFetched.Err(f.Name, err)
	}
	return path, j.outputs.Commit()
}

// orCached returns path, or the place of f if path is "imdb" and nothing has that name.
func (j *job) orCached(ctx context.Context, path string, f fetch.File) (string, error) {
	if path != imdbName {
		return path, nil
	}
	if _, err := os.Stat(path); err == nil || input.Exists(ctx, path) {
		return path, nil
	}
	cached, err := f.Path()
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(cached); err != nil {
		return "", notCached.Err(f.Name)
	}
	j.outputs.Protect(cached)
	return cached, nil
}

var (
	badMirror = notice.Define(notice.Misuse, "bad_mirror",
		"the mirror {url:q} must start with https:// or http://", "镜像地址 {url:q} 必须以 https:// 或 http:// 开头")
	replacingCached = notice.Define(notice.Note, "replacing_cached", "replacing {path}: {cause}", "正在替换 {path}：{cause}")
	downloading     = notice.Define(notice.Note, "downloading", "downloading {url}", "正在下载 {url}")
	notFetched      = notice.Define(notice.Failure, "not_fetched",
		"{file} was not fetched: {cause}. Try again, or name another source with {--mirror}",
		"未能下载 {file}：{cause}。请重试，或用 {--mirror} 指定其他来源")
	notCached = notice.Define(notice.Failure, "not_cached",
		"{file} is not in the cache: run {@fetch} imdb", "缓存中没有 {file}：请运行 {@fetch} imdb")
)
