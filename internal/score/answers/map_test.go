package answers_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/answers"
)

func readMap(t *testing.T, name, content string) (map[string]string, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return answers.ReadMap(t.Context(), path, input.Encoding{})
}

func TestReadMap(t *testing.T) {
	want := map[string]string{"good, really": "1", "bad": "0", "meh": ""}
	for name, content := range map[string]string{
		"bare.csv":   "\"good, really\",1\nbad,0\nmeh,\n",
		"excel.csv":  "\ufeffanswer;class\r\ngood, really;1\r\nbad;0\r\nmeh;\r\n",
		"counts.csv": "text,read_as,rows\n\"good, really\",1,5\nbad,0,4\nmeh,,1\n",
		"tabs.tsv":   "good, really\t1\nbad\t0\nmeh\t\n",
		"map.json":   `{"good, really": 1, "bad": "0", "meh": null}`,
	} {
		if got, err := readMap(t, name, content); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestBadMaps(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"one.csv", "good\nbad\n", "two columns"},
		{"list.json", `["good"]`, "two columns"},
		{"twice.csv", "good,pos\nbad,neg\ngood,neg\n", `twice.csv:3: "good" is read both`},
	} {
		if _, err := readMap(t, c.name, c.content); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
