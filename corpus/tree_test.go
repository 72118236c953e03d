package corpus_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay/assay/corpus"
)

// reviewFiles are laid out as the IMDB archive is, with what a Mac adds.
var reviewFiles = map[string]string{
	"acl/README":                "about",
	"acl/.DS_Store":             "\xff",
	"acl/train/pos/10_9.txt":    "great\r\nfilm\r\n",
	"acl/train/pos/2_8.txt":     "\uFEFFgood",
	"acl/train/pos/._2_8.txt":   "\xff",
	"acl/train/neg/0_1.txt":     "dull",
	"acl/train/unsup/0_0.txt":   "unrated",
	"acl/train/urls_pos.txt":    "addresses",
	"acl/train/labeledBow.feat": "9 0:9",
	"acl/test/pos/2_8.txt":      "fine",
	"acl/test/neg/0_1.txt":      "dull",
}

// tarOf writes the members in reverse, since their order must not matter.
func tarOf(t testing.TB, files map[string]string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		if err := w.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(files[name])), Format: tar.FormatGNU}); err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write([]byte(files[name]))
	}
	w.Close()
	return b.String()
}

func zipOf(t testing.TB, files map[string]string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, err := w.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = member.Write([]byte(files[name]))
	}
	w.Close()
	return b.String()
}

func folderOf(t testing.TB, files map[string]string) string {
	tree, dir := fstest.MapFS{}, t.TempDir()
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func containers(t testing.TB, files map[string]string) []string {
	return []string{folderOf(t, files), write(t, "a.tgz", gzipped(tarOf(t, files))), write(t, "a.zip", zipOf(t, files))}
}

func TestSplitFolders(t *testing.T) {
	for _, path := range containers(t, reviewFiles) {
		s := open(t, corpus.Options{}, path)
		train, test, own, err := s.TrainTest(t.Context(), 0)
		if err != nil || !own {
			t.Fatal(own, err)
		}
		if got := showRows(readAll(t, train)); got != "neg=dull / pos=great\nfilm / pos=good" {
			t.Errorf("%s: train is %q", path, got)
		}
		if rows := readAll(t, test); showRows(rows) != "neg=dull / pos=fine" || rows[1].File != path+"/acl/test/pos/2_8.txt" {
			t.Errorf("%s: test is %v", path, rows)
		}
		for _, passed := range []string{"README", ".DS_Store", "unsup/", "urls_pos.txt", "labeledBow.feat"} {
			if notes := strings.Join(s.Notes(), "\n"); !strings.Contains(notes, passed) {
				t.Errorf("%s is not in the notes: %s", passed, notes)
			}
		}
		if _, err := s.Select(corpus.Validation); err == nil || !strings.Contains(err.Error(), "only train, test") {
			t.Errorf("got %v", err)
		}
	}
}

func TestLayouts(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		files   files
		options corpus.Options
		want    string
	}{
		{files{"b/1": "x", "a/1": "y"}, corpus.Options{}, "a=y / b=x"},
		{files{"all/of/it/b/1.txt": "x", "all/of/it/a/deep/1.txt": "y"}, corpus.Options{}, "a=y / b=x"},
		{files{"test/1.txt": "x", "exam/1.txt": "y"}, corpus.Options{}, "exam=y / test=x"},
		{files{"news-train/a/1": "x", "news-train/b/1": "y", "news-test/a/2": "z"}, corpus.Options{}, "a=z / a=x / b=y"},
		{files{"a/1.txt": "\xc7\xf2", "b/1.txt": "y"}, corpus.Options{Encoding: "gbk"}, "a=球 / b=y"},
		{files{"a/1.txt": "ok\n\xc7\xf2", "b/1.txt": "y"}, corpus.Options{}, "a/1.txt:2: this is not UTF-8"},
		{files{"a/1.txt": "\xc7\xf2", "b/1.txt": "y"}, corpus.Options{SkipBadRows: true}, "b=y"},
		{files{"1.txt": "x", "2.txt": "y"}, corpus.Options{LabelsOptional: true}, "=x#1.txt / =y#2.txt"},
		{files{"train.txt": "a\tx", "test.txt": "a\ty"}, corpus.Options{}, "give that file: test.txt, train.txt"},
	} {
		for _, path := range containers(t, c.files) {
			got := show(c.options, path)
			if isRows := strings.Contains(c.want, "="); isRows && got != c.want || !strings.Contains(got, c.want) {
				t.Errorf("%s of %v: got %q, want %q", path, c.files, got, c.want)
			}
		}
	}
}

func TestArchives(t *testing.T) {
	table := map[string]string{"data/reviews.csv": "text,label\ngood,pos\n", "__MACOSX/._reviews.csv": "\xff"}
	windows := map[string]string{"\xcc\xe5\xd3\xfd\\1.txt": "\xc7\xf2", "b\\1.txt": "y"}
	whole := tarOf(t, reviewFiles)
	for content, want := range map[string]string{
		zipOf(t, table):             "pos=good",
		tarOf(t, table):             "pos=good",
		zipOf(t, windows):           "b=y / 体育=球",
		whole[:len(whole)/2+1]:      "cut short",
		zipOf(t, reviewFiles)[:400]: "damaged or cut short",
	} {
		if got := show(corpus.Options{Encoding: "gbk"}, write(t, "a", content)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	_, err := corpus.Open(t.Context(), corpus.Options{}, write(t, "a", zipOf(t, map[string]string{"x.npy": "", "y.npy": ""})))
	if !errors.Is(err, corpus.ErrArrays) {
		t.Errorf("got %v", err)
	}
}

func TestExpansionLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("compresses 200 MiB")
	}
	blank := strings.Repeat(" ", 50<<20)
	files := map[string]string{"a/1.txt": blank, "b/1.txt": blank}
	for _, content := range []string{gzipped(tarOf(t, files)), zipOf(t, files)} {
		if got := show(corpus.Options{}, write(t, "a", content)); !strings.Contains(got, "expands to over 200 times") {
			t.Errorf("got %.100q", got)
		}
	}
}

func TestLinkInACircle(t *testing.T) {
	dir := folderOf(t, map[string]string{"a/1.txt": "x", "b/1.txt": "y"})
	if err := os.Symlink(dir, dir+"/a/again"); err != nil {
		t.Skip(err)
	}
	if got := show(corpus.Options{}, dir); !strings.Contains(got, "at most 16 deep") {
		t.Errorf("got %q", got)
	}
}
