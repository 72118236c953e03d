package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

func TestTheHeaderAgain(t *testing.T) {
	for _, again := range []string{`"label","pred"`, "Label,PRED", " label , pred ", "pred,label", "\uFEFFlabel,pred", "label,pred,", "'label','pred'\r"} {
		got := show("f", []byte("label,pred\n1,1\n0,0\n"+again+"\n1,1\n"), table.Options{})
		if !strings.HasPrefix(got, "f:4: the header is here again") {
			t.Errorf("%q: got %q", again, got)
		}
	}
	for _, content := range []string{"label,pred\nlabel,label\npred,x\n", "0,1\n0.5,0.5\n1,0\n"} {
		if got := show("f", []byte(content), table.Options{Header: table.HeaderYes}); strings.HasPrefix(got, "f:") {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

func TestQuotesThatBreakTheRules(t *testing.T) {
	between := func(row string) string { return strings.Repeat(row, 100) }
	for _, c := range []struct {
		name, content string
		rows          int
		first, told   string
	}{
		{"tabs", "label\ttext\npos\t\"Great\n" + between("neg\tdull\n") + "neg\tends\"\n", 102, `"Great`, "on line 2 and the next is on line 103"},
		{"tabs, two lines", "label\ttext\npos\t\"Great\nneg\tends\"\n", 1, "Great\nneg\tends", "lines 2 to 3 are read as one row"},
		{"tabs, never closed", "label\ttext\npos\t\"Great\nneg\tdull\n", 2, `"Great`, "line 2 has a quote"},
		{"tabs, a quoted word", "label\ttext\npos\t\"Up\" is great\n", 1, `"Up" is great`, "line 2 has a quote"},
		{"commas", "label,text\npos,\"Great\n" + between("neg,dull\n") + "neg,ends\"\n", 1, "Great\nneg", "lines 2 to 103 are read as one row"},
		{"a poem", "label,text\npos,\"one\ntwo, three\nfour, five\"\n", 1, "one\ntwo", ""},
		{"backslashes", "label,text\npos,\"say \\\"hi\\\"\"\nneg,\"x\"\n", 2, `say "hi"`, ""},
		{"a backslash at the end", "label,text\npos,\"C:\\\"\nneg,\"x\"\n", 2, `C:\`, ""},
		{"backslashes late", "label,text\n" + strings.Repeat(between("a,b\n"), 12) + "pos,\"say \\\"hi\\\"\"\n", 1201, "b", ""},
	} {
		bad := &input.BadRows{}
		rows := cellsOf(t, c.content, table.Options{BadRows: bad})
		told := strings.Join(bad.Notes(), "\n")
		if len(rows) != c.rows || !strings.HasPrefix(rows[0][1], c.first) || !strings.Contains(told, c.told) || c.told == "" && told != "" {
			t.Errorf("%s: %d rows, the first %.40q, and %q", c.name, len(rows), rows[0], told)
		}
	}
}

func TestDelimiter(t *testing.T) {
	const toutiao = "1001_!_103_!_news_sports_!_\"主队\"险胜_!_主队,加时赛\n1002_!_104_!_news_finance_!_大涨!_!_股市,新股\n"
	for _, c := range []struct{ content, delimiter, want string }{
		{toutiao, "_!_", `1|2|3|4|5 / 1:1001|103|news_sports|"主队"险胜|主队,加时赛 / 2:1002|104|news_finance|大涨!|股市,新股`},
		{toutiao, "", "f: the cells seem to be separated by _!_. Add --delimiter '_!_'"},
		{"a\x01b\nc\x01d\n", "", `f: the cells seem to be separated by \x01`},
		{"a\x01b\nc\x01d\n", `\x01`, "1|2 / 1:a|b / 2:c|d"},
		{"label::text\na::\"x::y\"\n", "::", "label|text / 2:a|x::y"},
		{"a，b\nc，d\n", "，", "1|2 / 1:a|b / 2:c|d"},
		{"a,x;b\nc,y;d\n", ",", "1|2 / 1:a|x;b / 2:c|y;d"},
		{"a::b\nc::d\n", "", "1 / 1:a::b / 2:c::d"},
		{"a,b\n", `"`, "f: --delimiter cannot hold"},
	} {
		if got := show("f", []byte(c.content), table.Options{Delimiter: c.delimiter}); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestATitlePastTheLimit(t *testing.T) {
	for _, form := range []string{"Note %d,\n", "Note %d\n", "key%d,value\n"} {
		var lines []string
		for i := range 21 {
			lines = append(lines, fmt.Sprintf(form, i))
		}
		title := strings.Join(lines, "")
		for _, rows := range []int{2, 100} {
			content := title + "label,pred\n" + strings.Repeat("a,b\n", rows)
			if got := show("f", []byte(content), table.Options{}); !strings.Contains(got, "line 22 looks like a header, but at most 20 rows") {
				t.Errorf("%q, %d rows: got %.80q", form, rows, got)
			}
		}
	}
}

func FuzzDelimited(f *testing.F) {
	f.Add("t\n\nlabel;pred\n\"a\";1,5\n", "")
	f.Add("label\ttext\na\t\"x\nb\ty\nc\tz\"\n", "")
	f.Add("label_!_text\n\"a\\\"\"_!_ \"b\"\n", "_!_")
	f.Fuzz(func(t *testing.T, content, delimiter string) {
		show("f", []byte(content), table.Options{Delimiter: delimiter, BadRows: &input.BadRows{Skip: true}})
		mustNotPanic(t, "part-00000-0123abcd-c000.csv", []byte(content))
	})
}
