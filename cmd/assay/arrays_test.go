package main

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/testenv"
)

// A folder is a test's working folder.
type folder struct {
	*testing.T
	dir string
	env []string
}

func newFolder(t *testing.T, env ...string) folder { return folder{t, t.TempDir(), env} }

func (f folder) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(f.Context(), program, args...)
	cmd.Dir, cmd.Env = f.dir, slices.Concat(os.Environ(), f.env, []string{"GORACE=atexit_sleep_ms=0"})
	return cmd
}

// assay runs a command that must succeed, and returns its stdout.
func (f folder) assay(args ...string) string {
	f.Helper()
	var stderr strings.Builder
	cmd := f.command("assay", args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		f.Fatalf("assay %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(stdout)
}

func (f folder) read(name string) []byte {
	f.Helper()
	content, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	return content
}

func (f folder) write(name, content string) {
	f.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o666); err != nil {
		f.Fatal(err)
	}
}

func (f folder) array(file, name string) *npy.Array {
	f.Helper()
	content := strings.NewReader(string(f.read(file)))
	archive, err := npy.OpenArchive(content, content.Size())
	if err != nil {
		f.Fatal(err)
	}
	array, err := archive.Read(name)
	if err != nil {
		f.Fatal(err)
	}
	return array
}

// numpy runs Python code that has numpy as np, and returns what it prints.
func (f folder) numpy(code string) string {
	f.Helper()
	python := testenv.Program(f, "python3")
	if f.command(python, "-c", "import numpy").Run() != nil {
		testenv.Missing(f, "needs NumPy")
	}
	output, err := f.command(python, "-c", "import numpy as np\n"+code).CombinedOutput()
	if err != nil {
		f.Fatalf("%v\n%s", err, output)
	}
	return strings.TrimSpace(string(output))
}

func digest(content []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(content)) }

// expectArray compares an array's shape and the digest of its values as int32.
func (f folder) expectArray(file, name, want string) {
	f.Helper()
	array := f.array(file, name)
	values := make([]byte, 0, 4*len(array.Ints))
	for _, v := range array.Ints {
		values = binary.LittleEndian.AppendUint32(values, uint32(v))
	}
	if got := fmt.Sprint(array.Shape, " ", digest(values)); got != want {
		f.Errorf("%s of %s is %s, want %s", name, file, got, want)
	}
}

func realData(t *testing.T, name string) string {
	if testing.Short() {
		t.Skip("the real corpora are large")
	}
	return testenv.Shared(t, "data/"+name)
}

// The digests are those of the arrays that the tutorials' own Python makes.
func TestCNewsPresetOnRealData(t *testing.T) {
	t.Parallel()
	f, train := newFolder(t), realData(t, "news.train.txt.gz")
	f.assay("vocab", train, "--preset", "cnews", "-o", "vocab.txt")
	if got := digest(f.read("vocab.txt")); got != "7540ed779ffbc5ca" {
		t.Errorf("the vocabulary's digest is %s", got)
	}
	f.assay("encode", train, "--preset", "cnews", "--vocab", "vocab.txt", "-o", "train.npz")
	f.expectArray("train.npz", "x", "[39999 600] c60be11a0cfe3add")
	f.expectArray("train.npz", "y", "[39999 10] 45647161697c701d")
	f.assay("encode", realData(t, "news.test.txt.gz"), "--preset", "cnews", "--vocab", "vocab.txt", "-o", "test.npz")
	f.expectArray("test.npz", "x", "[10000 600] 03940c894f3487c3")

	f.assay("encode", realData(t, "cnews/cnews.1000.txt"), "--preset", "cnews", "--vocab", realData(t, "cnews/cnews.vocab.txt"), "-o", "cnews.npz")
	f.expectArray("cnews.npz", "x", "[1000 600] 0ff3441f1d745274")
	f.expectArray("cnews.npz", "y", "[1000 10] 5ceb2573bcf6fbe6")
}

func TestIMDBPresetOnRealData(t *testing.T) {
	t.Parallel()
	f, index := newFolder(t), realData(t, "keras/imdb_word_index.json")
	f.assay("encode", realData(t, "aclImdb.tar.gz"), "--preset", "imdb", "--vocab", index, "-o", "train.npz")
	f.expectArray("train.npz", "x", "[25000 256] 8b7b16d805330063")
	x, lengths := f.array("train.npz", "x"), f.array("train.npz", "lengths").Ints
	var total int64
	for _, length := range lengths {
		total += length
	}
	if mean := float64(total) / 25000; mean != 238.71364 {
		t.Errorf("the mean length is %v", mean)
	}

	f.write("row.txt", "pos\tThis FILM")
	if got := f.assay("encode", "row.txt", "--vocab", index, "--length", "3", "-o", "-"); !strings.Contains(got, "[1,14,22]") {
		t.Errorf("without the preset, capitals give %s", got)
	}

	// The first review of Keras's tutorial is pos/576_10.txt, at this place in the order of the paths.
	const row = 20298
	ids := x.IntRow(row)[:min(lengths[row], 256)]
	if got := fmt.Sprint(len(ids), ids[:10], ids[len(ids)-3:]); got != "218 [1 14 22 16 43 530 973 1622 1385 65] [19 178 32]" {
		t.Errorf("the review is %s", got)
	}
	text := f.assay("decode", "train.npz", "--vocab", index, "--row", fmt.Sprint(row))
	if !strings.HasPrefix(text, "<START> this film was just brilliant casting ") || !strings.Contains(text, " <UNK> ") {
		t.Errorf("the review decodes to %s", text)
	}
}

func TestReutersOnRealData(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.assay("encode", realData(t, "keras/reuters.npz"), "--length", "50", "-o", "all.npz")
	if shape := f.array("all.npz", "x").Shape; !slices.Equal(shape, []int{11228, 50}) {
		t.Errorf("the shape is %v", shape)
	}
}

func TestNumPyLoadsTheArrays(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("train.txt", "体育\t甲乙丙\n财经新闻\t乙\n")
	f.assay("vocab", "train.txt", "-o", "vocab.json")
	f.assay("encode", "train.txt", "--vocab", "vocab.json", "--length", "2", "-o", "train.npz")
	got := f.numpy(`
for name, a in np.load("train.npz", allow_pickle=False).items():
    print(name, a.dtype, ascii(a.tolist()))
np.save("x.npy", np.asfortranarray([[3, 2], [4, 0]]))`)
	want := `x int32 [[2, 4], [0, 2]]
y int32 [0, 1]
lengths int32 [3, 1]
classes <U4 ['\u4f53\u80b2', '\u8d22\u7ecf\u65b0\u95fb']`
	if got != want {
		t.Errorf("NumPy reads\n%s\nwant\n%s", got, want)
	}
	if got := f.assay("decode", "x.npy", "--vocab", "vocab.json"); got != "甲乙\n丙\n" {
		t.Errorf("NumPy's array decodes to %q", got)
	}
}

// There are enough rows for several blocks, and for what waits to reach the disk.
func TestArraysDoNotDependOnCoresOrWaiting(t *testing.T) {
	t.Parallel()
	var rows strings.Builder
	for i := range 150_000 {
		fmt.Fprintf(&rows, "c%d\tw%d w%d w%d and w%d\n", i%7, i%9973, i*i%5003, i%3, i%4001)
	}
	var first string
	for _, cores := range []string{"1", "5"} {
		f := newFolder(t, "GOMAXPROCS="+cores)
		f.write("rows.txt", rows.String())
		f.assay("vocab", "rows.txt", "-o", "vocab.json")
		f.assay("encode", "rows.txt", "--vocab", "vocab.json", "-o", "waited.npz")
		f.assay("encode", "rows.txt", "--vocab", "vocab.json", "--length", "5", "-o", "direct.npz")
		if digest(f.read("waited.npz")) != digest(f.read("direct.npz")) {
			t.Error("the longest row's length gives another file than the same length as a flag")
		}
		if got := digest(f.read("vocab.json")) + digest(f.read("direct.npz")); first == "" {
			first = got
		} else if got != first {
			t.Error("the files depend on the number of cores")
		}
	}
}
