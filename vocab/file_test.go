package vocab_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
	"github.com/assay/assay/vocab"
)

func read(t testing.TB, content string) *vocab.File {
	t.Helper()
	f, err := vocab.Read(strings.NewReader(content), "file")
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func testdata(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestEveryFormKeepsEveryToken(t *testing.T) {
	const text = "甲 \u3000\u00a0\t\n\r\"{\\\ufeff\u2028"
	v := build(t, vocab.Config{Tokenizer: chars, Reserved: vocab.IMDB().Reserved}, text)
	for _, form := range []vocab.Form{vocab.JSON, vocab.Lines, vocab.WordIndex} {
		f := read(t, written(t, v, form))
		if got := f.Encode(text); f.Form != form || !slices.Equal(got, v.Encode(text)) || f.Decode(got[1:]) != text {
			t.Errorf("%s: read as %s, ids %v", form, f.Form, got)
		}
	}
}

func TestJSONKeepsSettingsAndCounts(t *testing.T) {
	config := vocab.CNews()
	config.Tokenizer = tokenize.Config{Kind: tokenize.Words, NFKC: true, Stopwords: []string{"a"}}
	v, err := vocab.Build(t.Context(), config, []string{"a ｂ b c", " "}, []string{"体育", "军事"})
	if err != nil {
		t.Fatal(err)
	}
	f := read(t, written(t, v, vocab.JSON))
	if !reflect.DeepEqual(f.Config(), v.Config()) || fmt.Sprint(entries(f.Vocabulary), len(f.Config().Classes)) != "[{<PAD> 0} {b 2} {c 1}] 10" {
		t.Errorf("got %+v with %v", f.Config(), entries(f.Vocabulary))
	}
}

func TestVersion1(t *testing.T) {
	const want = "[1 4 2 5] [neg pos] 6"
	b, err := vocab.ReadState(strings.NewReader(testdata(t, "v1.state")))
	if err != nil {
		t.Fatal(err)
	}
	counted, err := b.Vocabulary()
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range []*vocab.Vocabulary{counted, read(t, testdata(t, "v1.json")).Vocabulary} {
		if got := fmt.Sprint(v.Encode("A long FILM"), v.Config().Classes, v.Config().Shape.Length); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFilesOfOtherTools(t *testing.T) {
	for _, tc := range []struct{ file, text, want string }{
		{"<PAD>\n甲\n乙\n", "甲丙乙", "[1 2] pad 0, chars"},
		{"\ufeff<PAD>\r\n甲 \r\n乙\r\n\r\n", "甲丙乙", "[1 2] pad 0, chars"},
		{"\xff\xfe<\x00P\x00A\x00D\x00>\x00\n\x00\x32\x75", "甲", "[1] pad 0, chars"},
		{"甲\n乙\n", "甲丙乙", "[2 1 3] pad 0, chars, noted"},
		{"<PAD>\n甲\n\n甲\n乙", "甲乙", "[3 4] pad 0, chars"},
		{"\n[UNK]\nthe\nfilm\n", "The long film", "[2 1 3] pad 0, words, lower case"},
		{"<PAD>\ngood\nfilm,\n", "Good film,", "[1 2] pad 0, space, lower case"},
		{"<PAD>\nactors'\nfilm\n", "actors' film.", "[1 2] pad 0, keras, lower case"},
		{"The\nfilm\n<unk>\n<pad>\n", "The long film", "[0 2 1] pad 3, words"},
		{"{\n\"\n<PAD>\n甲\n", "甲{", "[3 0] pad 2, chars"},
		{`{"version": 1, "tokenizer": 2, "tokens": 4}`, "Tokens, version", "[1 7 4] pad 0, keras, lower case, noted"},
		{`{"[PAD]": 0, "[UNK]": 1, "film": 2}`, "a film", "[1 2] pad 0, words, lower case, noted"},
	} {
		f := read(t, tc.file)
		got := fmt.Sprintf("%v pad %d, %v%s", f.Encode(tc.text), f.Config().Shape.Value, f.Config().Tokenizer, strings.Repeat(", noted", len(f.Notes)))
		if got != tc.want {
			t.Errorf("%q: got %s, want %s", tc.file, got, tc.want)
		}
	}
}

func TestOnlyBERTsListIsDoubted(t *testing.T) {
	for file, doubts := range map[string]int{
		"[PAD]\n[UNK]\n[CLS]\nplay\n##ing\n": 1,
		"<PAD>\n<UNK>\n[CLS]\nplay\n##ing\n": 0, // as counted from text that was in pieces
		"[PAD]\n[UNK]\n[CLS]\nplay\n###\n":   0,
	} {
		if got := notice.AtLevel(notice.Warning, read(t, file).Notices); len(got) != doubts {
			t.Errorf("%q: %v", file, got)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	v1 := testdata(t, "v1.json")
	for content, want := range map[string]string{
		"":                                     "no tokens",
		"{}":                                   "no tokens",
		"<PAD>\n\xbc\xd7\n":                    "file:2: a vocabulary must be UTF-8",
		"<PAD>\nthe\t90\nfilm\t7\n":            "file:2: a vocabulary has one token a line",
		"a\n\n" + strings.Repeat("b\n", 1<<21): "at most",
		strings.Repeat("b\r", 1<<21) + "b":     "at most",
		`{"tokens": [` + strings.Repeat(`"\\",`, 1<<21):        "at most",
		"{" + strings.Repeat(`"a":1,`, 1<<21):                  "at most",
		`{"a": 1, "b": 1}`:                                     "Are they counts",
		`{"a": 2000000000}`:                                    "cannot have the ranks",
		`{"a": "b"}`:                                           "neither",
		`{"class_name": "Tokenizer"}`:                          "save its word_index",
		testdata(t, "v1.state"):                                "merge",
		v1[:len(v1)/2]:                                         "cut short",
		strings.Replace(v1, `"version": 1`, `"version": 2`, 1): "newer assay",
		strings.Replace(v1, `"lower"`, `"lowr"`, 1):            "lowr",
		strings.Replace(v1, `"<UNK>": 2`, `"<UNK>": 3`, 1):     "reserved ids",
		strings.Replace(v1, `"film",`, ``, 1):                  "counts",
	} {
		if _, err := vocab.Read(strings.NewReader(content), "file"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want an error with %q", content, err, want)
		}
	}
}

func TestWriteRefusesWhatWouldNotComeBack(t *testing.T) {
	for text, form := range map[string]vocab.Form{"a␊": vocab.Lines, "\xff": vocab.JSON, "": vocab.WordIndex, "a": "yaml"} {
		if build(t, vocab.Config{Tokenizer: space}, text).Write(io.Discard, form) == nil {
			t.Errorf("%q was written as %s", text, form)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{testdata(f, "v1.json"), "<PAD>\n甲\n \n␊\n", `{"good": 1, "film": 3}`, `{"[PAD]": 0, "a": 1}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		const text = "A good 甲 film\n"
		first, err := vocab.Read(strings.NewReader(content), "file")
		if err != nil {
			return
		}
		ids := first.Encode(text)
		if slices.ContainsFunc(ids, func(id int32) bool { return id < 0 || int(id) >= first.Len() }) {
			t.Fatalf("ids %v in a vocabulary of %d", ids, first.Len())
		}
		var saved bytes.Buffer
		if first.Write(&saved, vocab.JSON) == nil && !slices.Equal(read(t, saved.String()).Encode(text), ids) {
			t.Error("saving changed the ids")
		}
	})
}
