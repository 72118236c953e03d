package tokenize_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/assay/assay/tokenize"
)

func mustNew(t testing.TB, c tokenize.Config) *tokenize.Tokenizer {
	t.Helper()
	tokenizer, err := tokenize.New(c)
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestTokens(t *testing.T) {
	for _, tc := range []struct{ config, text, want string }{
		{`{"tokens":"chars"}`, "甲 a\u3000\u00a0", "甲| |a|\u3000|\u00a0"},
		{`{"tokens":"chars","trim_end":true}`, " 甲\u3000\x1f ", " |甲"},
		{`{}`, "It's 3.5, isn't it? 好看👍 $5 -- e_mail", "It's|3.5|isn't|it|好|看|👍|$|5|e_mail"},
		{`{"tokens":"keras","lower":true}`, "Well-made,\tISN'T it<br />É\u00a0b\r", "well|made|isn't|it|br|é\u00a0b\r"},
		{`{"tokens":"space"}`, " a,b\u3000c\td ", "a,b|c|d"},
		{`{"tokens":"space","lower":true}`, "ΟΔΟΣ İ", "οδος|i̇"}, // as Python's str.lower
		{`{"tokens":"space","nfkc":true,"lower":true}`, "ＡＢＣ１２ ﬁn", "abc12|fin"},
		{`{"tokens":"space","strip_html":true}`, `a<br /><BR>b &amp; <a href="x">c</a> &lt;i&gt;`, "a|b|&|c|<i>"},
		{`{"tokens":"space","strip_html":true}`, "I <3 it, x<y <b>and</b> 2 > 1 <", "I|<3|it,|x<y|and|2|>|1|<"},
		{`{"tokens":"space","strip_html":true}`, "a<!-- b > c -->d<script>if (x<y) z</script>e<!-- f", "a|d|e<!--|f"},
		{`{"lower":true,"stopwords":["The","of"]}`, "THE end of the day", "end|day"},
		{`{"tokens":"chars","stopwords":["的"]}`, "我的书", "我|书"},
	} {
		var config tokenize.Config
		if err := json.Unmarshal([]byte(tc.config), &config); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(mustNew(t, config).Tokens(tc.text), "|"); got != tc.want {
			t.Errorf("%s on %q = %q, want %q", tc.config, tc.text, got, tc.want)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for want, config := range map[string]tokenize.Config{
		"choose chars":         {Kind: "bytes"},
		"tokenize/chinese":     {Kind: tokenize.Chinese},
		"needs chinese tokens": {Dictionary: []string{"甲乙"}},
	} {
		if _, err := tokenize.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%v) = %v, want an error with %q", config, err, want)
		}
	}
}

func TestSplitDoesNotAllocate(t *testing.T) {
	text := []byte("The film<br />isn't BAD, 电影很好看。")
	for _, kind := range []tokenize.Kind{tokenize.Chars, tokenize.Words, tokenize.Keras, tokenize.Space} {
		tokenizer := mustNew(t, tokenize.Config{Kind: kind, Lower: true, StripHTML: true, Stopwords: []string{"the"}})
		var buf tokenize.Buffer
		if n := testing.AllocsPerRun(10, func() { tokenizer.Split(&buf, text) }); n != 0 {
			t.Errorf("%s: %v allocations for a text", kind, n)
		}
	}
}

// The short cuts for ASCII and Chinese must agree with the libraries they bypass.
func FuzzShortCuts(f *testing.F) {
	for _, seed := range []string{"It's 1,000.5; a.b a_b _c \"x\": y.", "ABCDEFGH@[`{XYZ 好看 ÉΣ", "a\r\n \u0301b $\u200d👍 <i>&amp;", "\xe4\xb8", "  \u0301", "中文，1，2。好\u0301看“a”䷀、\u3000々中\u200d👍：カタ中a"} {
		f.Add(seed)
	}
	for _, size := range []int{62, 63, 64, 65, 128} {
		f.Add(strings.Repeat("x", size) + " y")
		f.Add(strings.Repeat("!", size-1) + "x")
	}
	plain := mustNew(f, tokenize.Config{})
	marks := mustNew(f, tokenize.Config{Punctuation: true})
	keras := mustNew(f, tokenize.Config{Kind: tokenize.Keras})
	lower := mustNew(f, tokenize.Config{Lower: true})
	everything := mustNew(f, tokenize.Config{Lower: true, NFKC: true, StripHTML: true, TrimEnd: true})
	f.Fuzz(func(t *testing.T, text string) {
		everything.Tokens(text)
		if !utf8.ValidString(text) {
			return
		}
		var want, wantMarks []string
		fields := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n!\"#$%&()*+,-./:;<=>?@[\\]^_`{|}~", r) })
		if got := keras.Tokens(text); !slices.Equal(got, fields) {
			t.Errorf("Keras's tokens of %q = %q, want %q", text, got, fields)
		}
		for segments := words.FromString(text); segments.Next(); {
			if strings.TrimFunc(segments.Value(), tokenize.IsSpace) != "" {
				wantMarks = append(wantMarks, segments.Value())
			}
			if strings.ContainsFunc(segments.Value(), func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.So, unicode.Sc) }) {
				want = append(want, segments.Value())
			}
		}
		if got := plain.Tokens(text); !slices.Equal(got, want) {
			t.Errorf("words of %q = %q, want %q", text, got, want)
		}
		if got := marks.Tokens(text); !slices.Equal(got, wantMarks) {
			t.Errorf("words and punctuation of %q = %q, want %q", text, got, wantMarks)
		}
		if got, want := lower.Normalize(new(tokenize.Buffer), []byte(text)), cases.Lower(language.Und).String(text); string(got) != want {
			t.Errorf("lower case of %q = %q, want %q", text, got, want)
		}
	})
}

func BenchmarkSplit(b *testing.B) {
	text := []byte(strings.Repeat("The plot isn't new, but I watched it twice.<br />A well-made film. ", 20))
	for _, kind := range []tokenize.Kind{tokenize.Chars, tokenize.Words, tokenize.Keras, tokenize.Space} {
		b.Run(string(kind), func(b *testing.B) {
			tokenizer := mustNew(b, tokenize.Config{Kind: kind, Lower: true})
			var buf tokenize.Buffer
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				tokenizer.Split(&buf, text)
			}
		})
	}
}

func TestRunsHaveTheTokensOfTheWholeText(t *testing.T) {
	bits := []string{" ", " ", "\n", "\r", "a", "The", "3", ".", "'", "_", "中", "文", "。", "\u0301", "\u200d", "🇫", "😀", "\xe4", "\x80", "Σ"}
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for text.Len() < 1<<20 {
		text.WriteString(bits[random.IntN(len(bits))])
	}
	for _, kind := range []tokenize.Kind{tokenize.Chars, tokenize.Words, tokenize.Keras, tokenize.Space} {
		tokenizer := mustNew(t, tokenize.Config{Kind: kind, Lower: true, Punctuation: true, Stopwords: []string{"a"}})
		var got []string
		runs := 0
		tokenizer.SplitRuns(new(tokenize.Buffer), text.String(), func(tokens [][]byte) {
			runs++
			for _, token := range tokens {
				got = append(got, string(token))
			}
		})
		if want := tokenizer.Tokens(text.String()); runs < 10 || !slices.Equal(got, want) {
			t.Errorf("%s: %d tokens in %d runs, want the %d of the whole text in many runs", kind, len(got), runs, len(want))
		}
	}
}

func Example() {
	tokenizer, err := tokenize.New(tokenize.Config{Kind: tokenize.Words, Lower: true, StripHTML: true})
	if err != nil {
		panic(err)
	}
	fmt.Println(tokenizer.Tokens("It isn't bad.<br />好看!"))
	// Output: [it isn't bad 好 看]
}

func ExampleForScript() {
	fmt.Println(tokenize.ForScript([]string{"新款 iPhone 今日上市"}))
	fmt.Println(tokenize.ForScript([]string{"We ordered the 饺子 again"}))
	// Output:
	// chars
	// words
}
