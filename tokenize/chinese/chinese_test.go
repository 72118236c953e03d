package chinese_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/assay/assay/tokenize"
	_ "github.com/assay/assay/tokenize/chinese"
)

func Example() {
	tokenizer, err := tokenize.New(tokenize.Config{Kind: tokenize.Chinese})
	if err != nil {
		panic(err)
	}
	fmt.Println(tokenizer.Tokens("我们喜欢足球比赛，也喜欢 NBA。"))
	// Output: [我们 喜欢 足球比赛 也 喜欢 NBA]
}

func TestDictionaryStaysWithItsTokenizer(t *testing.T) {
	if testing.Short() {
		t.Skip("loads the dictionary twice")
	}
	for _, dictionary := range [][]string{{"蓝瘦香菇", ""}, nil} {
		tokenizer, err := tokenize.New(tokenize.Config{Kind: tokenize.Chinese, Dictionary: dictionary})
		if err != nil {
			t.Fatal(err)
		}
		tokens := tokenizer.Tokens("今天真是蓝瘦香菇")
		if got, want := slices.Contains(tokens, "蓝瘦香菇"), dictionary != nil; got != want {
			t.Errorf("with dictionary %q: %q", dictionary, tokens)
		}
	}
}
