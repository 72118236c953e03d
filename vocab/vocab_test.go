package vocab_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/tokenize"
	"github.com/assay/assay/vocab"
)

var (
	chars = tokenize.Config{Kind: tokenize.Chars}
	space = tokenize.Config{Kind: tokenize.Space}
)

func build(t testing.TB, c vocab.Config, texts ...string) *vocab.Vocabulary {
	t.Helper()
	v, err := vocab.Build(t.Context(), c, texts, nil)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func entries(v *vocab.Vocabulary) []vocab.Entry {
	all := make([]vocab.Entry, v.Len())
	for id := range all {
		all[id], _ = v.Entry(int32(id))
	}
	return all
}

func written(t testing.TB, v *vocab.Vocabulary, form vocab.Form) string {
	t.Helper()
	var file bytes.Buffer
	if err := v.Write(&file, form); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// randomTexts draws words with a long tail, so that most counts are tied.
func randomTexts(rows int, word func(n int) string) []string {
	random := rand.New(rand.NewPCG(1, 2))
	zipf, texts := rand.NewZipf(random, 1.1, 3, 20000), make([]string, rows)
	for i := range texts {
		var text strings.Builder
		for range random.IntN(200) {
			text.WriteString(word(int(zipf.Uint64())))
		}
		texts[i] = text.String()
	}
	return texts
}

func latinWord(n int) string { return fmt.Sprintf("%s%x ", "wordsandmore"[:n%7+n%5*(n%2)], n) }
func hanChar(n int) string {
	return string(rune([]int{0x4e00, 0x4e00, 0x4e00, 0x100, 0x20000}[n%5] + n))
}

// plainRanking is Python's Counter.most_common.
func plainRanking(tokenizer *tokenize.Tokenizer, texts []string) []vocab.Entry {
	var ranking []vocab.Entry
	at := map[string]int{}
	for _, text := range texts {
		for _, token := range tokenizer.Tokens(text) {
			if _, seen := at[token]; !seen {
				at[token], ranking = len(ranking), append(ranking, vocab.Entry{Token: token})
			}
			ranking[at[token]].Count++
		}
	}
	slices.SortStableFunc(ranking, func(a, b vocab.Entry) int { return cmp.Compare(b.Count, a.Count) })
	return ranking
}

func TestTiesFollowFirstAppearanceOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for kind, word := range map[tokenize.Kind]func(int) string{tokenize.Space: latinWord, tokenize.Chars: hanChar} {
		config, texts := vocab.Config{Tokenizer: tokenize.Config{Kind: kind}, Size: 5000}, randomTexts(2000, word)
		tokenizer, err := tokenize.New(config.Tokenizer)
		if err != nil {
			t.Fatal(err)
		}
		want := plainRanking(tokenizer, texts)[:4998]
		for _, cores := range []int{1, 3, 8} {
			runtime.GOMAXPROCS(cores)
			if got := entries(build(t, config, texts...))[2:]; !slices.Equal(got, want) {
				t.Errorf("%s on %d cores: the order differs", kind, cores)
			}
		}
	}
}

// A stop word that never occurs sends the same tokens the general way.
func TestShortcutsChangeNothing(t *testing.T) {
	longWord := func(n int) string {
		return strings.Repeat("Ab", n%97%9*(1+n%101/100*40)) + latinWord(n) + ",é\n"[:n%2]
	}
	for kind, word := range map[tokenize.Kind]func(int) string{tokenize.Keras: longWord, tokenize.Chars: hanChar} {
		texts := randomTexts(150, word)
		texts = append(texts, strings.Join(texts, "\u3000"))
		for _, drop := range []bool{false, true} {
			c := vocab.Config{Tokenizer: tokenize.Config{Kind: kind, Lower: true}, Size: 1500, DropUnknown: drop}
			fast := build(t, c, texts...)
			c.Tokenizer.Stopwords = []string{"never occurs"}
			general := build(t, c, texts...)
			if !slices.Equal(entries(fast), entries(general)) {
				t.Fatalf("%s: the vocabularies differ", kind)
			}
			a, b := fast.NewEncoder(), general.NewEncoder()
			for _, text := range texts {
				if !slices.Equal(a.Append(nil, text), b.Append(nil, text)) || a.Tokens != b.Tokens || a.Unknown != b.Unknown {
					t.Fatalf("%s: %.80q has other ids or counts", kind, text)
				}
			}
		}
	}
}

func TestEncodeAndDecode(t *testing.T) {
	for _, tc := range []struct {
		config            vocab.Config
		train, text, want string // ids, text, unknown/tokens
	}{
		{vocab.Config{Tokenizer: chars}, "甲乙", "甲丙乙", "[2 1 3] 甲<UNK>乙 1/3"},
		{vocab.Config{Tokenizer: chars, DropUnknown: true}, "甲乙", "甲丙乙", "[1 2] 甲乙 1/3"},
		{vocab.Config{Tokenizer: chars}, "😀é\uFFFD힣", "é😀😁힣\uFFFD", "[3 2 1 5 4] é😀<UNK>힣\uFFFD 1/5"},
		{vocab.Config{Size: 4}, "x x x y y z", "z y x", "[1 3 2] <UNK> y x 1/3"},
		{vocab.Config{MinCount: 3}, "x x x y y z", "z y x", "[1 1 2] <UNK> <UNK> x 2/3"},
		{vocab.Config{Tokenizer: space, Size: 3}, "<PAD> <unk> [pad] a", "<PAD> a <unk>", "[1 2 1] <UNK> a <UNK> 2/3"},
		{vocab.Config{Tokenizer: tokenize.Config{Kind: tokenize.Chars, Stopwords: []string{"的"}}}, "我的书", "书的", "[3] 书 0/1"},
		{vocab.CNews(), " 甲 乙\u3000", "甲 乙\u3000\t丙", "[2 3] 甲乙 1/3"},
		{vocab.IMDB(), "Good film", "", "[1] <START> 0/0"},
	} {
		v := build(t, tc.config, tc.train)
		encoder := v.NewEncoder()
		ids := encoder.Append(nil, tc.text)
		if got := fmt.Sprintf("%v %s %d/%d", ids, v.Decode(ids), encoder.Unknown, encoder.Tokens); got != tc.want {
			t.Errorf("%q by %q: got %s, want %s", tc.text, tc.train, got, tc.want)
		}
	}
}

func TestCharactersComeBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := string(rapid.SliceOf(rapid.Byte()).Draw(r, "bytes")) + rapid.String().Draw(r, "text")
		v := build(t, vocab.Config{Tokenizer: chars}, text)
		if got, want := v.Decode(v.Encode(text)), string([]rune(text)); got != want {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestEncoderDoesNotAllocate(t *testing.T) {
	const text = "An extraordinarily good film, 好看😀"
	for _, config := range []vocab.Config{vocab.CNews(), vocab.IMDB(), {}} {
		encoder, ids := build(t, config, text).NewEncoder(), []int32(nil)
		if n := testing.AllocsPerRun(10, func() { ids = encoder.Append(ids[:0], text) }); n != 0 {
			t.Errorf("%v: %v allocations for a text", config.Tokenizer, n)
		}
	}
}

func TestOrderClasses(t *testing.T) {
	cnews, imdb := vocab.CNews(), vocab.IMDB()
	for want, got := range map[string][]string{
		"体育 财经 房产 家居 教育 科技 时尚 时政 游戏 娱乐 军事 星座": cnews.OrderClasses([]string{"星座", "娱乐", "军事"}),
		"军事 星座":   cnews.OrderClasses([]string{"星座", "军事"}),
		"neg pos": imdb.OrderClasses([]string{"pos"}),
		"2 10":    imdb.OrderClasses([]string{"10", "2"}),
	} {
		if strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestBuildRefuses(t *testing.T) {
	for want, config := range map[string]vocab.Config{
		"leaves no id":         {Size: 2},
		"negative":             {Size: -1},
		"not a reserved token": {Reserved: []string{"<s>"}},
		"no id for <PAD>":      {Reserved: []string{vocab.Unknown}},
		"can only be dropped":  {Reserved: []string{vocab.Pad}},
		"listed twice":         {Classes: []string{"a", "a"}},
		"choose pre or post":   {Shape: batch.Shape{Pad: "left"}},
	} {
		if _, err := vocab.Build(t.Context(), config, []string{"a"}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := vocab.Build(t.Context(), vocab.Config{}, []string{"a", "b"}, []string{"pos"}); err == nil {
		t.Error("unequal lengths were accepted")
	}
}

func BenchmarkPresets(b *testing.B) {
	for _, preset := range []struct {
		name   string
		config vocab.Config
		texts  []string
	}{
		{"cnews", vocab.CNews(), randomTexts(20000, func(n int) string { return string(rune(0x4e00 + n%6000)) })},
		{"imdb", vocab.IMDB(), randomTexts(20000, latinWord)},
	} {
		size := int64(len(strings.Join(preset.texts, "")))
		b.Run(preset.name+"/build", func(b *testing.B) {
			b.SetBytes(size)
			for b.Loop() {
				build(b, preset.config, preset.texts...)
			}
		})
		b.Run(preset.name+"/encode", func(b *testing.B) {
			b.SetBytes(size)
			encoder, ids := build(b, preset.config, preset.texts...).NewEncoder(), []int32(nil)
			for b.Loop() {
				for _, text := range preset.texts {
					ids = encoder.Append(ids[:0], text)
				}
			}
		})
	}
}
