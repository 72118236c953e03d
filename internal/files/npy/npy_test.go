package npy_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/npy"
)

func open(t *testing.T, path string) *npy.Archive {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := npy.OpenArchive(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func describe(a *npy.Array, err error) string {
	if err != nil {
		return err.Error()
	}
	switch a.Kind {
	case npy.Float:
		return fmt.Sprint(a.Shape, a.Floats)
	case npy.String:
		return fmt.Sprintf("%v %q", a.Shape, a.Strings)
	case npy.List:
		return fmt.Sprint(a.Shape, a.Lists)
	}
	return fmt.Sprint(a.Shape, a.Ints)
}

func TestReadWhatNumPyWrote(t *testing.T) {
	archive := open(t, "testdata/arrays.npz")
	for name, want := range map[string]string{
		"int8":       "[2] [-128 127]",
		"big_endian": "[2] [-2 258]",
		"uint16":     "[1] [65535]",
		"bools":      "[1 2] [1 0]",
		"half":       "[4] [0.5 -2 5.960464477539063e-08 +Inf]",
		"single":     "[1] [0.25]",
		"fortran":    "[2 3] [1 2 3 4 5 6]",
		"unicode":    `[3] ["体育" "a" ""]`,
		"utf8":       `[2] ["ham" "é"]`,
		"empty":      "[0 3] []",
		"lists2":     "[4] [[1 300 70000] [] [4 200] [6]]",
		"lists4":     "[4] [[1 300 70000] [] [4 200] [6]]",
		"objects":    `[2] ["pos" "体育"]`,
		"cube":       "3 dimensions",
		"complex":    "cannot be read",
		"huge":       "too large",
		"mixed":      "mixes several types",
		"dict":       "only arrays, lists",
		"ordered":    "module collections",
		"function":   "io.open",
		"absent":     "there is no array absent",
	} {
		if got := describe(archive.Read(name)); !strings.Contains(got, want) {
			t.Errorf("%s = %s, want %s", name, got, want)
		}
	}
}

func file(descr, shape, data string) []byte {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': %s, }\n", descr, shape)
	return fmt.Appendf(nil, "%s\x01\x00%c\x00%s%s", npy.Magic, len(header), header, data)
}

func TestClaimedSizesAllocateNothing(t *testing.T) {
	for want, data := range map[string][]byte{
		"ends before":        file("<f8", "(100000000000,)", "12345678"),
		"outside the limits": file("<f8", "(9000000000, 9000000000)", ""),
		"cannot be read":     file("<U999999999", "(1,)", ""),
		"longer than":        []byte(npy.Magic + "\x02\x00\xff\xff\xff\xff"),
		"header is damaged":  []byte(npy.Magic + "\x01\x00\x02\x00{}"),
		"array is damaged":   file("|O", "(1,)", "\x80\x02B\xff\xff\xff\xff."),
		"not a .npy":         []byte("label,pred\n0,1\n"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := describe(npy.Read(bytes.NewReader(data)))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; !strings.Contains(got, want) || used > 1<<20 {
			t.Errorf("got %q in %d bytes, want %q", got, used, want)
		}
	}
}

func TestPickleOfTooManyObjects(t *testing.T) {
	got := describe(npy.Read(bytes.NewReader(file("|O", "(1,)", strings.Repeat("(", 1<<20)+"."))))
	if !strings.Contains(got, "past the limits") {
		t.Error(got)
	}
}

func TestWriteThenRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.npz")
	f, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	w := npy.NewWriter(f)
	for _, err := range []error{
		w.StartInt32("x", 2), w.AppendInt32([]int32{1, -2}), w.AppendInt32([]int32{3, 4, 5, 6}),
		w.StartInt32("none", 0),
		w.StartInt32("long", 0), w.AppendInt32(make([]int32, 100_003)),
		w.WriteStrings("classes", []string{"体育", "a"}),
		w.Close(), f.Close(),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	archive := open(t, path) // reading verifies each checksum
	for name, want := range map[string]string{"x": "[3 2] [1 -2 3 4 5 6]", "none": "[0] []", "long": "[100003] [0 0", "classes": `[2] ["体育" "a"]`} {
		if got := describe(archive.Read(name)); !strings.HasPrefix(got, want) {
			t.Errorf("%s = %.80s, want %s", name, got, want)
		}
	}
	r, err := archive.Open("x")
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(r.Next(2)) + describe(r.Next(2)); got != "[2 2] [1 -2 3 4][1 2] [5 6]" || r.Left() != 0 {
		t.Errorf("two rows at a time: %s", got)
	}
}

// The seeds include pickles, so this covers the unpickler too.
func FuzzRead(f *testing.F) {
	seeds, err := zip.OpenReader("testdata/arrays.npz")
	if err != nil {
		f.Fatal(err)
	}
	defer seeds.Close()
	for _, entry := range seeds.File {
		data, err := fs.ReadFile(seeds, entry.Name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := npy.Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		if n := len(a.Ints) + len(a.Floats) + len(a.Strings) + len(a.Lists); n != a.Rows()*a.Columns() {
			t.Errorf("%d values for shape %v", n, a.Shape)
		}
	})
}
