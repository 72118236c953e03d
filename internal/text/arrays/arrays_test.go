package arrays_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/vocab"
)

func oneWord(t *testing.T) arrays.Scheme {
	v, err := vocab.Build(t.Context(), vocab.Config{}, []string{"word"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return arrays.ByVocabulary(v)
}

func TestKeepWhole(t *testing.T) {
	var rows []corpus.Row
	for words := range 10 {
		rows = append(rows, corpus.Row{Text: strings.Repeat("word ", words+1)})
	}
	for share, length := range map[float64]int{0: 10, 1: 10, 0.95: 10, 0.9: 9, 0.5: 5} {
		s, err := arrays.Encode(t.Context(), arrays.Output{JSONL: io.Discard, KeepWhole: share}, corpus.FromRows("rows", rows), oneWord(t))
		if err != nil || s.Length != length || s.Cut != int64(10-length) {
			t.Errorf("keeping %v whole: %v, %v, want a length of %d", share, s, err, length)
		}
	}
}

// A heapProbe measures the live heap when the arrays' headers are written, after the last row.
type heapProbe struct{ live uint64 }

func (*heapProbe) Write(p []byte) (int, error) { return len(p), nil }

func (h *heapProbe) WriteAt(p []byte, _ int64) (int, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	h.live = stats.HeapAlloc
	return len(p), nil
}

func TestMemoryDoesNotFollowTheRows(t *testing.T) {
	if testing.Short() {
		t.Skip("millions of rows")
	}
	live := func(rows int) uint64 {
		path := filepath.Join(t.TempDir(), "rows.txt")
		if err := os.WriteFile(path, bytes.Repeat([]byte("a\tword word\n"), rows), 0o666); err != nil {
			t.Fatal(err)
		}
		source, err := corpus.Open(t.Context(), corpus.Options{}, path)
		if err != nil {
			t.Fatal(err)
		}
		defer source.Close()
		var probe heapProbe
		if _, err := arrays.Encode(t.Context(), arrays.Output{NPZ: &probe}, source, oneWord(t)); err != nil {
			t.Fatal(err)
		}
		return probe.live
	}
	if few, many := live(1_100_000), live(4_400_000); many > few+3<<20 {
		t.Errorf("the heap grows from %d to %d bytes with 3.3 million more rows", few, many)
	}
}

func FuzzRead(f *testing.F) {
	dataset, err := os.ReadFile("../../../keras/testdata/tiny.npz")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(dataset)
	f.Add([]byte("1 2,3\n[4, -5]\r\n{\"x\": [99999999999]}\n"))
	header := "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 1), }\n"
	f.Add(fmt.Appendf(nil, "\x93NUMPY\x01\x00%c\x00%s\x01\x00\x02\x00", len(header), header))
	f.Fuzz(func(t *testing.T, content []byte) {
		file, err := input.NewFile(t.Context(), "ids", bytes.NewReader(content), 0)
		if err != nil {
			return
		}
		defer file.Close()
		err = arrays.Read(t.Context(), file, func([]int32) bool { return true })
		if err != nil && !strings.HasPrefix(err.Error(), "ids:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
