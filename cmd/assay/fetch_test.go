package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// mirrored returns a folder whose cache is cache/, and whose mirror is serve, on loopback.
func mirrored(t *testing.T, serve http.HandlerFunc) folder {
	server := httptest.NewServer(serve)
	t.Cleanup(server.Close)
	return newFolder(t, "ASSAY_CACHE=cache", "ASSAY_MIRROR="+server.URL+"/files")
}

func TestFetchKeepsNothingOfAFailure(t *testing.T) {
	t.Parallel()
	for want, serve := range map[string]http.HandlerFunc{
		"the server answered 404": http.NotFound,
		"is published":            func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("{}")) },
		"limit of 256 MiB":        func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "268435457") },
		"cut after 2 bytes": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			_, _ = w.Write([]byte("{}"))
		},
	} {
		f := mirrored(t, serve)
		output, err := f.command("assay", "fetch", "imdb").CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("got %v and %s, want %q", err, output, want)
		}
		if left, _ := os.ReadDir(f.dir); len(left) > 0 {
			t.Errorf("%s: %v is left", want, left)
		}
	}
}

func TestFetchDownloadsOnce(t *testing.T) {
	t.Parallel()
	index := realData(t, "keras/imdb_word_index.json")
	var downloads atomic.Int32
	f := mirrored(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/files/imdb_word_index.json" {
			http.NotFound(w, r)
			return
		}
		downloads.Add(1)
		http.ServeFile(w, r, index)
	})
	cached := filepath.Join("cache", "imdb_word_index.json")
	if f.command("assay", "fetch", "imdb").Run() == nil {
		t.Error("two files are missing from the mirror, and fetch succeeds")
	}
	if got := f.assay("fetch", "imdb_word_index.json"); got != cached+"\n" || downloads.Load() != 1 {
		t.Errorf("got %q after %d downloads, want the file that the first try left", got, downloads.Load())
	}
	f.write(cached, "damaged")
	f.assay("fetch", "imdb_word_index.json")
	f.write("ids.txt", "1 14 22")
	if got := f.assay("decode", "ids.txt", "--vocab", "imdb"); got != "<START> this film\n" {
		t.Errorf("the replaced index gives %q", got)
	}
}

func TestIMDBNamesTheCachedArchive(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "ASSAY_CACHE=.")
	if output, err := f.command("assay", "vocab", "imdb").CombinedOutput(); err == nil || !strings.Contains(string(output), "run assay fetch imdb") {
		t.Errorf("without the archive: %v, %s", err, output)
	}
	f.write("aclImdb_v1.tar.gz", "pos\tfrom the cache\n")
	if got := f.assay("vocab", "imdb"); !strings.Contains(got, "cache") {
		t.Errorf("with the archive: %s", got)
	}
	f.write("imdb", "pos\ta local file\n")
	if got := f.assay("vocab", "imdb"); !strings.Contains(got, "local") {
		t.Errorf("with a file called imdb: %s", got)
	}
}
