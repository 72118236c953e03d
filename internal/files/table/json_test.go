package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/table"
)

func TestJSONLayouts(t *testing.T) {
	const (
		square = "0|1|2 / 1:0.5|0.3|0.2 / 2:0.6|0.3|0.1 / 3:0.1|0.1|0.8"
		top    = `[{"label":"a","score":0.9},{"label":"b","score":0.1}]`
	)
	for _, c := range []struct{ name, content, want string }{
		{"columns", `{"0":{"0":0.5,"1":0.6,"2":0.1},"1":{"0":0.3,"1":0.3,"2":0.1},"2":{"0":0.2,"1":0.1,"2":0.8}}`, square},
		{"index", `{"0":{"0":0.5,"1":0.3,"2":0.2},"1":{"0":0.6,"1":0.3,"2":0.1},"2":{"0":0.1,"1":0.1,"2":0.8}}`, square},
		{"split", `{"columns":[0,1,2],"index":[0,1,2],"data":[[0.5,0.3,0.2],[0.6,0.3,0.1],[0.1,0.1,0.8]]}`, square},
		{"wide, columns", `{"0":{"0":0.5,"1":0.6},"1":{"0":0.3,"1":0.3},"2":{"0":0.2,"1":0.1}}`, "0|1|2 / 1:0.5|0.3|0.2 / 2:0.6|0.3|0.1"},
		{"margins, columns", `{"0":{"0":2,"1":-1,"2":3},"1":{"0":4,"1":5,"2":6}}`, "0|1 / 1:2|4 / 2:-1|5 / 3:3|6"},
		{"margins, index", `{"0":{"0":2,"1":4},"1":{"0":-1,"1":5},"2":{"0":3,"1":6}}`, "0|1 / 1:2|4 / 2:-1|5 / 3:3|6"},
		{"named rows, index", `{"r1":{"label":"a","pred":"b"},"r2":{"label":"b","pred":"b"}}`, "label|pred / 1:a|b / 2:b|b"},
		{"named rows, columns", `{"label":{"r1":"a","r2":"b"},"pred":{"r1":"b","r2":"b"}}`, "label|pred / 1:a|b / 2:b|b"},
		{"table", `{"schema":{"fields":[{"name":"label"}]},"data":[{"index":0,"label":"a"}]}`, "index|label / 1:0|a"},
		{"Series", `{"0":"a","1":"b"}`, "1 / 1:a / 2:b"},
		{"Series, split", `{"name":"pred","index":[0,1],"data":[0.5,0.25]}`, "1 / 1:0.5 / 2:0.25"},
		{"Series of lists", `{"0":[0.5,0.5],"1":[0.25,0.75]}`, "1|2 / 1:0.5|0.5 / 2:0.25|0.75"},
		{"one row", `{"label":"a","pred":"b"}`, "label|pred / 1:a|b"},

		{"joined arrays", `[{"label":1},{"label":0}][{"label":2}]`, "label / 1:1 / 1:0 / 1:2"},
		{"joined arrays on lines", `[{"label":1},{"label":0}]` + "\n[]\n" + `[{"label":2}]` + "\n", "label / 1:1 / 1:0 / 3:2"},
		{"joined indented arrays", "[\n 1,\n 0\n]\n[\n 2\n]", "1 / 2:1 / 3:0 / 6:2"},
		{"joined matrices", "[[1,2]]\n[[3,4]]\n", "1|2 / 1:1|2 / 2:3|4"},
		{"joined objects", `{"label":1}{"label":2}`, "label / 1:1 / 1:2"},
		{"an array, then something else", `[{"label":1}]{"label":2}`, "f.json:1: this is not valid JSON"},
		{"the second array is cut", `[{"label":1}][{"label":2}`, "f.json:1: the file is cut short"},

		{"top k", "[" + top + "," + top + "]", "1 / 1:" + top + " / 1:" + top},
		{"top k on lines", top + "\n" + top + "\n", "1 / 1:" + top + " / 2:" + top},
		{"parallel lists", strings.Repeat(`{"labels":["a","b"],"scores":[0.9,0.1]}`+"\n", 2), `labels|scores / 1:["a","b"]|[0.9,0.1] / 2:`},
	} {
		if got := show("f.json", []byte(c.content), table.Options{}); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestPathsGoThroughLists(t *testing.T) {
	row := func(answer string) string {
		return `{"response":{"body":{"choices":[{"message":{"content":"` + answer + `"}},{"message":{"content":"x"}}]}}}` + "\n"
	}
	content := row("pos") + row(`n\u0065g`) + `{"response":null}`
	for path, want := range map[string]string{
		"response.body.choices.0.message.content": "pos neg ",
		"response.body.choices.message.content":   `["pos","x"] ["n\u0065g","x"] `,
		"response.body.choices.2.message.content": "there is no column",
	} {
		opened, err := open("f", []byte(content), table.Options{})
		must(t, err)
		column, err := opened.Find(path)
		if err != nil {
			if !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", path, err)
			}
			continue
		}
		rows, err := scan(opened)
		must(t, err)
		if got := rows[0][column+1] + " " + rows[1][column+1] + " " + rows[2][column+1]; got != want || opened.Sample[1][column] != rows[1][column+1] {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func FuzzJSON(f *testing.F) {
	for _, seed := range []string{
		`[{"a":[{"b":[1]}]}][{"a":NaN}]`, `{"0":{"0":0.5,"1":0.5},"1":{"0":1,"1":0}}`, `{"columns":["a"],"index":[3],"data":[[1]]}`,
		`{"a":{"type":0,"size":2,"indices":[0],"values":[1.0]}}` + "\n[2]\n", `[{"label":"a","score":1},{"label":"b","score":0}]` + "\n[]",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) { mustNotPanic(t, "f.json", content) })
}

func TestScored(t *testing.T) {
	const two = `["it's" "1"] [0.75 0.25] true`
	for cell, want := range map[string]string{
		`[{"label":"it's","score":0.75},{"score":2.5e-1,"label":1,"rank":null}]`:          two,
		`[[{'label': "it's", 'score': np.float32(0.75)}, {'label': '1', 'score': 0.25}]]`: two,
		"[{'label': 'it\\'s', 'score': 0.75}\n {'label': np.str_('1'), 'score': 0.25}]":   two,
		`[{"label":"a"}]`: "[] [] false", `[{"label":null,"score":1}]`: "[] [] false", `["a"]`: "[] [] false", "[]": "[] [] true",
	} {
		labels, scores, ok := table.Scored(cell)
		if got := fmt.Sprintf("%q %v %v", labels, scores, ok); got != want {
			t.Errorf("%s: got %s", cell, got)
		}
	}
}

func FuzzCells(f *testing.F) {
	f.Add(`[{'label': 'a\'', "score": np.float32(0.5)} {"label":1,"score":1}]`)
	f.Add(`tensor([[np.True_, np.str_('a'): -1 ... 0]], device='a')`)
	f.Fuzz(func(t *testing.T, cell string) {
		_, _ = table.List(cell)
		_ = table.FindIndicators([]string{cell}, false)
		_, _ = table.FeatureNames([]byte(`{"features":`+cell+"}"), "")
		if labels, scores, _ := table.Scored(cell); len(labels) != len(scores) {
			t.Errorf("%d labels, %d scores", len(labels), len(scores))
		}
	})
}
