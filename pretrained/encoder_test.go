package pretrained_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/batch"
)

func TestHeadAndTailKeepTheSpecialTokens(t *testing.T) {
	tokenizer := read(t, "[PAD]\n[UNK]\n[CLS]\n[SEP]\n"+strings.Join(strings.Split("abcdefghijkl", ""), "\n"))
	e := tokenizer.NewEncoder()
	ids, row := e.AppendRow(nil, "a b c d e f g h i j k ?", batch.Shape{Length: 10, Truncate: batch.Middle})
	if got := fmt.Sprint(ids, row.Length, e.Tokens, e.Unknown); got != "[2 4 5 10 11 12 13 14 1 3] 14 12 1" {
		t.Errorf("got %s", got)
	}
	if got := tokenizer.Decode(slices.Concat([]int32{0}, ids[:8], []int32{1, 99, 3, 0, 0})); got != "a b g h i j k [UNK]?" {
		t.Errorf("got %s", got)
	}
}

func TestBytesThatBPELacksAreCounted(t *testing.T) {
	e := read(t, recorded(t).Tiny["bpe that lacks bytes"].Files[0]).NewEncoder()
	if ids := e.Append(nil, "a^^"); len(ids) != 1 || e.Tokens != 3 || e.Unknown != 2 {
		t.Errorf("got %v, with %d of %d unknown", ids, e.Unknown, e.Tokens)
	}
}

func TestStrayBytesAreReplacementCharacters(t *testing.T) {
	tokenizer := open(t, "testdata/roberta.json")
	if got := tokenizer.Decode(tokenizer.Encode("a\xffb")); got != "a\uFFFDb" {
		t.Errorf("got %q", got)
	}
}

// More words than the cache holds, of more ids than its overflow does.
func TestAFullCacheChangesNoID(t *testing.T) {
	if testing.Short() {
		t.Skip("hundreds of thousands of words")
	}
	tokenizer := open(t, "testdata/roberta.json")
	e := tokenizer.NewEncoder()
	var ids []int32
	for i := range 400_000 {
		text := fmt.Sprintf("%d %d good", i*7919, i%1000*104729)
		ids = e.Append(ids[:0], text)
		if got := tokenizer.Decode(ids); got != text {
			t.Fatalf("%q came back as %q", text, got)
		}
	}
}

// Each of these would take minutes if its time grew with the square of its length.
func TestVeryLongWords(t *testing.T) {
	if testing.Short() {
		t.Skip("megabytes of text")
	}
	const size = 1 << 18
	for _, name := range []string{"roberta", "t5"} {
		tokenizer, text := open(t, "testdata/"+name+".json"), strings.Repeat("the", size)
		if tokenizer.Decode(tokenizer.Encode(text)) != text {
			t.Errorf("%s does not give the word back", name)
		}
	}
	if got := open(t, "testdata/bert.json").Encode(strings.Repeat("\u302e\U0001d165", size)); !slices.Equal(got, []int32{2, 1, 3}) {
		t.Errorf("got %d ids", len(got))
	}
}

func TestAnEncoderDoesNotAllocate(t *testing.T) {
	for _, name := range []string{"bert", "roberta", "t5"} {
		e := open(t, "testdata/"+name+".json").NewEncoder()
		var ids []int32
		if n := testing.AllocsPerRun(5, func() { ids = e.Append(ids[:0], "A well made story, 足球 [SEP] incomprehensibilities") }); n > 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
}
