package testenv

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// A Case is one recorded call of another tool.
type Case struct {
	Fn        string                     `json:"fn"`
	Args      map[string]json.RawMessage `json:"args"`
	Want      json.RawMessage            `json:"want"`
	Error     json.RawMessage            `json:"error"` // set if the tool refused
	Undefined bool                       `json:"undefined"`
}

// ConformanceFile is the path of a file in the folder that ASSAY_CONFORMANCE
// names, by default ../shared/conformance.
func ConformanceFile(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("ASSAY_CONFORMANCE")
	if dir == "" {
		return Shared(t, "conformance/"+name)
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(Root(t), dir)
	}
	if _, err := os.Stat(dir); err != nil {
		t.Fatalf("ASSAY_CONFORMANCE: %v", err)
	}
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("ASSAY_CONFORMANCE has no %s", name)
	}
	return path
}

// Replay runs check on each case of a gzipped JSON Lines file, and logs the
// tally. check returns an error for a wrong answer, or a reason for waiving a refusal.
func Replay(t *testing.T, path string, check func(Case) (waiver string, err error)) {
	t.Helper()
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	lines, err := gzip.NewReader(f)
	if err != nil {
		t.Fatal(err)
	}
	var matched, wrong, waived int
	for decoder, line := json.NewDecoder(lines), 1; decoder.More(); line++ {
		var c Case
		if err := decoder.Decode(&c); err != nil {
			t.Fatalf("%s:%d: %v", path, line, err)
		}
		switch waiver, err := check(c); {
		case err != nil:
			wrong++
			t.Errorf("line %d, %s: %v", line, c.Fn, err)
		case waiver == "":
			matched++
		case c.Error == nil:
			wrong++
			t.Errorf("line %d, %s: only a refusal may be waived: %s", line, c.Fn, waiver)
		default:
			waived++
		}
	}
	t.Logf("conformance %s: %d matched, %d wrong, %d waived", filepath.Base(path), matched, wrong, waived)
}

// Float is a number in a case, where NaN and the infinities are strings.
type Float float64

// UnmarshalJSON reads a number, "NaN", "Inf" or "-Inf".
func (f *Float) UnmarshalJSON(data []byte) error {
	text := string(data)
	if text == `"NaN"` || text == `"Inf"` || text == `"-Inf"` {
		text = text[1 : len(text)-1]
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return fmt.Errorf("%s is not a number", data)
	}
	*f = Float(v)
	return nil
}

// Close reports whether two numbers agree within 1e-9, relative or absolute.
// NaN agrees with NaN.
func Close(got, want float64) bool {
	if math.IsNaN(want) || math.IsInf(want, 0) {
		return got == want || math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Abs(got-want) <= 1e-9*max(1, math.Abs(want))
}
