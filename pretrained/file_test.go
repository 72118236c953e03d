package pretrained_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/pretrained"
)

// changed returns a tiny tokenizer.json with a value at a dotted path.
func changed(t *testing.T, name, path, value string) string {
	t.Helper()
	var file map[string]any
	if err := json.Unmarshal([]byte(fileText(t, "testdata/"+name+".json")), &file); err != nil {
		t.Fatal(err)
	}
	object, keys := file, strings.Split(path, ".")
	for _, key := range keys[:len(keys)-1] {
		object = object[key].(map[string]any)
	}
	object[keys[len(keys)-1]] = json.RawMessage(value)
	content, err := json.Marshal(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestWhatCannotBeFollowedIsRefusedByName(t *testing.T) {
	doubling := strings.Repeat(`{"type":"Replace","pattern":{"String":"a"},"content":"aaaa"},`, 6)
	for _, c := range []struct{ file, path, value, want string }{
		{"bert", "normalizer", `{"type":"NFKC"}`, `normalizer "NFKC" is not supported`},
		{"bert", "normalizer", `{"type":"Sequence","normalizers":[{"type":"Prepend","prepend":"x"}]}`, `"Prepend"`},
		{"bert", "normalizer", `{"type":"Replace","pattern":{"Regex":"a+"},"content":""}`, `pattern "a+"`},
		{"bert", "normalizer.fold", `true`, `"normalizer.fold" is not supported`},
		{"bert", "pre_tokenizer", `{"type":"Digits","individual_digits":true}`, `pre_tokenizer "Digits"`},
		{"bert", "pre_tokenizer", `null`, `WordPiece model with the pre_tokenizer "null"`},
		{"bert", "model.type", `"WordLevel"`, `model "WordLevel"`},
		{"bert", "model.extra", `1`, `"model.extra"`},
		{"bert", "extra", `1`, `"extra"`},
		{"bert", "version", `"3.0"`, `version`},
		{"bert", "decoder", `{"type":"CTC"}`, `decoder "CTC"`},
		{"bert", "post_processor", `{"type":"Other"}`, `post_processor "Other"`},
		{"bert", "post_processor.single", `[{"Sequence":{"id":"A","type_id":2}}]`, `type_id "2"`},
		{"bert", "truncation", `{"max_length":9,"strategy":"OnlySecond"}`, `"OnlySecond"`},
		{"bert", "padding", `{"strategy":"BatchLongest","pad_to_multiple_of":8}`, `pad_to_multiple_of "8"`},
		{"roberta", "model.dropout", `0.1`, `dropout "0.1"`},
		{"roberta", "model.byte_fallback", `true`, `byte_fallback`},
		{"roberta", "model.ignore_merges", `true`, `ignore_merges`},
		{"roberta", "model.end_of_word_suffix", `"</w>"`, `end_of_word_suffix`},
		{"roberta", "pre_tokenizer.use_regex", `false`, `use_regex`},
		{"roberta", "pre_tokenizer", `{"type":"Metaspace","replacement":"_"}`, `BPE model with the pre_tokenizer "Metaspace"`},
		{"t5", "pre_tokenizer", `{"type":"Metaspace","replacement":"_","prepend_scheme":"first"}`, `prepend_scheme "first"`},
		{"t5", "pre_tokenizer", `{"type":"Metaspace","replacement":"_","split":false}`, `split`},
		{"t5", "model.unk_id", `null`, `unk_id`},

		{"bert", "model", `null`, `neither a tokenizer.json nor`},
		{"bert", "model.unk_token", `"?!"`, `lacks the unknown token "?!"`},
		{"bert", "model.vocab", `{"[UNK]":-1}`, `damaged: the value of "model.vocab"`},
		{"bert", "model.vocab", `{"[UNK]":4000000000}`, `"model.vocab"`},
		{"bert", "model.vocab", `{"` + strings.Repeat("a", 2000) + `":0}`, `too large`},
		{"bert", "added_tokens", `[` + strings.Repeat(`{},`, 1<<16) + `{}]`, `too large`},
		{"bert", "normalizer", `{"type":"Sequence","normalizers":[` + doubling + `{"type":"Strip"}]}`, `"normalizer" is not valid`},
		{"bert", "normalizer", strings.Repeat(`{"type":"Sequence","normalizers":[`, 99) + strings.Repeat(`]}`, 99), `too large`},
		{"bert", "normalizer.lowercase", `"yes"`, `"normalizer.lowercase" is not valid`},
		{"bert", "post_processor", `{"type":"BertProcessing","cls":["a",9999],"sep":["b",3]}`, `"post_processor" is not valid`},
		{"roberta", "model.merges", `["a 体"]`, `the merge "a 体"`},
		{"roberta", "model.merges", `[["a"]]`, `"model.merges"`},
		{"t5", "model.unk_id", `9999`, `"model.unk_id"`},
		{"t5", "model.vocab", `[["a",1e999]]`, `"model.vocab"`},
		{"t5", "normalizer", `{"type":"Precompiled","precompiled_charsmap":"/////w=="}`, `precompiled_charsmap`},
	} {
		_, err := pretrained.Read(strings.NewReader(changed(t, c.file, c.path, c.value)), "t.json")
		if err == nil || !strings.HasPrefix(err.Error(), "t.json: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s %.60s: %v, want %s", c.file, c.path, c.value, err, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestOtherFilesAreRefused(t *testing.T) {
	for want, r := range map[string]io.Reader{
		"cut short, at byte":  strings.NewReader(fileText(t, "testdata/bert.json")[:3000]),
		"too large":           endless{},
		"SentencePiece":       strings.NewReader("\n\x0e\n\x05<unk>\x15\xff\x80"),
		"git lfs pull":        strings.NewReader("version https://git-lfs.github.com/spec/v1\n"),
		"give it as --vocab":  strings.NewReader(`{"version": 1, "reserved": {}}`),
		`no line is "[CLS]"`:  strings.NewReader("<PAD>\n<UNK>\ngood\n"),
		"neither a tokenizer": strings.NewReader(`{"good": 1}`),
	} {
		if _, err := pretrained.Read(r, "file"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// folder makes a folder of files, given as names and contents.
func folder(t *testing.T, files ...string) string {
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t *testing.T, name string) *pretrained.Tokenizer {
	t.Helper()
	tokenizer, err := pretrained.Open(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

const vocabTxt = "[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\nplay\n##ing\nPlay\ncafe\ncafé\n足\n球\n足球\n"

func TestVocabTxtFollowsTheFilesBesideIt(t *testing.T) {
	const config = "tokenizer_config.json"
	var capitalized strings.Builder
	for i := range 100 {
		fmt.Fprintf(&capitalized, "Name%d\n", i)
	}
	for _, c := range []struct {
		files      []string
		want, note string
	}{
		{nil, "[2 5 6 8 10 11 4 1 3]", "put in lower case"},
		{[]string{"vocab.txt", "\uFEFF" + strings.ReplaceAll(vocabTxt, "\n", "\r\n")}, "[2 5 6 8 10 11 4 1 3]", "put in lower case"},
		{[]string{"vocab.txt", vocabTxt + capitalized.String()}, "[2 7 6 9 10 11 4 1 3]", "case is kept"},
		{[]string{config, `{"do_lower_case": false}`}, "[2 7 6 9 10 11 4 1 3]", ""},
		{[]string{config, `{"do_lower_case": true, "strip_accents": false, "tokenize_chinese_chars": false}`}, "[2 5 6 9 12 4 1 3]", ""},
		{[]string{config, `{"do_lower_case": true}`, "added_tokens.json", `{"new": 14, "ing": 13}`}, "[2 5 13 8 10 11 4 14 3]", ""},
		{[]string{config, `{"do_lower_case": true, "added_tokens_decoder": {"13": {"content": "NEW"}}}`}, "[2 5 6 8 10 11 4 13 3]", ""},
		{[]string{config, `{"do_lower_case": true}`, "special_tokens_map.json", `{"cls_token": {"content": "[MASK]"}}`}, "[4 5 6 8 10 11 4 1 3]", ""},
	} {
		dir := folder(t, append([]string{"vocab.txt", vocabTxt}, c.files...)...)
		for _, name := range []string{dir, filepath.Join(dir, "vocab.txt")} {
			tokenizer := open(t, name)
			got, notes := fmt.Sprint(tokenizer.Encode("Playing café 足球[MASK] NEW")), strings.Join(notice.Strings(tokenizer.Notices()), "")
			if got != c.want || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
				t.Errorf("with %.60q: %s and %q, want %s and %q", c.files, got, notes, c.want, c.note)
			}
		}
	}
	for setting, value := range map[string]string{"tokenizer_class": `"RoFormerTokenizer"`, "do_basic_tokenize": "false", "never_split": `["a"]`} {
		_, err := pretrained.Open(t.Context(), folder(t, "vocab.txt", vocabTxt, config, `{"`+setting+`":`+value+`}`))
		if err == nil || !strings.Contains(err.Error(), setting) {
			t.Errorf("%s: %v", setting, err)
		}
	}
}

func TestSettings(t *testing.T) {
	right := batch.Shape{Pad: batch.Post, Truncate: batch.Post}
	bert, gpt2 := fileText(t, "testdata/bert.json"), recorded(t).Tiny["gpt2"].Files[0]
	for _, c := range []struct {
		file, config string
		want         pretrained.Settings
	}{
		{bert, `{"model_max_length": 1000000000000000019884624838656}`, pretrained.Settings{Shape: right, PadToken: "[PAD]"}},
		{bert, `{"model_max_length": 512}`, pretrained.Settings{Shape: right, CutAt: 512, MaxLength: 512, PadToken: "[PAD]"}},
		{bert, `{"padding_side": "left", "truncation_side": "left", "pad_token": "[MASK]"}`,
			pretrained.Settings{Shape: batch.Shape{Pad: batch.Pre, Truncate: batch.Pre, Value: 4}, PadToken: "[MASK]"}},
		{changed(t, "bert", "truncation", `{"max_length":128,"strategy":"LongestFirst"}`), `{"model_max_length": 512}`,
			pretrained.Settings{Shape: right, CutAt: 128, MaxLength: 512, PadToken: "[PAD]"}},
		{changed(t, "bert", "padding", `{"strategy":{"Fixed":64},"direction":"Left","pad_id":1}`), `{}`,
			pretrained.Settings{Shape: batch.Shape{Length: 64, Pad: batch.Pre, Truncate: batch.Post, Value: 1}, CutAt: 64, PadToken: "[UNK]"}},
		{gpt2, `{"pad_token": null}`, pretrained.Settings{Shape: right}},
	} {
		if got := open(t, folder(t, "tokenizer.json", c.file, "tokenizer_config.json", c.config)).Settings(); got != c.want {
			t.Errorf("with %s: %+v, want %+v", c.config, got, c.want)
		}
	}
}

func TestFilesThatDisagreeAreAWarning(t *testing.T) {
	dir := folder(t, "tokenizer.json", fileText(t, "testdata/bert.json"), "tokenizer_config.json", `{"do_lower_case": false}`)
	if got := notice.AtLevel(notice.Warning, open(t, dir).Notices()); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(vocabTxt, "Playing 足球")
	for _, model := range []string{
		`"normalizer":{"type":"BertNormalizer"},"pre_tokenizer":{"type":"BertPreTokenizer"},"decoder":{"type":"WordPiece","prefix":"##"},
		"post_processor":{"type":"TemplateProcessing","single":[{"ids":[0]},{"seq":"A"}],"pair":[{"seq":"A"},{"seq":"B","type_id":1}]},
		"model":{"type":"WordPiece","unk_token":"?","vocab":{"?":0,"a":1,"##b":2}}`,
		`"pre_tokenizer":{"type":"ByteLevel"},"decoder":{"type":"ByteLevel"},"truncation":{"max_length":4,"strategy":"LongestFirst"},
		"model":{"vocab":{"a":0,"b":1,"ab":2,"aab":3},"merges":["a b",["a","ab"]]}`,
		`"normalizer":{"type":"Sequence","normalizers":[{"type":"Precompiled","precompiled_charsmap":"CAAAAACAAQBhAQAAYgA="},
		{"type":"Replace","pattern":{"Regex":" {2,}"},"content":"_"}]},"pre_tokenizer":{"type":"Metaspace","replacement":"_"},
		"model":{"unk_id":0,"vocab":[["?",0],["_a",-1.5],["b",-2e0]]}`,
	} {
		f.Add(`{"added_tokens":[{"content":"<s>","lstrip":true,"rstrip":true,"normalized":true}],`+model+`}`, "aab  <s> é\u0301\xff")
	}
	f.Fuzz(func(t *testing.T, file, text string) {
		tokenizer, err := pretrained.Read(strings.NewReader(file), "file")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "file: ") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		e := tokenizer.NewEncoder()
		ids := e.Append(nil, text)
		if slices.ContainsFunc(ids, func(id int32) bool { return id < 0 || int(id) >= tokenizer.Len() }) {
			t.Errorf("%v has an id outside the %d", ids, tokenizer.Len())
		}
		if again := e.Append(nil, text); !slices.Equal(again, ids) {
			t.Errorf("%v, and from the cache %v", ids, again)
		}
		pair, _ := e.AppendPair(nil, text, text, batch.Shape{Length: 5, Truncate: batch.Middle})
		tokenizer.Decode(pair)
	})
}
