package vocab_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/vocab"
)

// shard counts texts, each labelled by its first byte, and returns the state after saving it.
func shard(t *testing.T, c vocab.Config, texts ...string) *vocab.Builder {
	t.Helper()
	b, err := vocab.NewBuilder(c)
	if err != nil {
		t.Fatal(err)
	}
	b.Add(b.Count(0, func(yield func(string, []string) bool) {
		for _, text := range texts {
			if !yield(text, []string{text[:1]}) {
				return
			}
		}
	}))
	if b, err = vocab.ReadState(strings.NewReader(saved(t, b))); err != nil {
		t.Fatal(err)
	}
	return b
}

func saved(t *testing.T, b *vocab.Builder) string {
	t.Helper()
	var state bytes.Buffer
	if err := b.WriteState(&state); err != nil {
		t.Fatal(err)
	}
	return state.String()
}

func TestAnyTreeOfMergesEqualsOnePass(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		config := vocab.Config{Tokenizer: space, Size: 9}
		texts := rapid.SliceOf(rapid.StringMatching(`[a-d][a-d ]{0,9}`)).Draw(r, "texts")
		var tree func(texts []string, depth int) *vocab.Builder
		tree = func(texts []string, depth int) *vocab.Builder {
			if depth == 0 {
				return shard(t, config, texts...)
			}
			cut := rapid.IntRange(0, len(texts)).Draw(r, "cut")
			b := tree(texts[:cut], depth-1)
			if err := b.Merge(tree(texts[cut:], depth-1)); err != nil {
				r.Fatal(err)
			}
			return b
		}
		if got, want := saved(t, tree(texts, 3)), saved(t, tree(texts, 0)); got != want {
			r.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestMergeComparesSettings(t *testing.T) {
	err := shard(t, vocab.Config{Size: 9}, "a").Merge(shard(t, vocab.Config{}))
	if err == nil || !strings.Contains(err.Error(), "size is not set, and was 9") {
		t.Errorf("sizes: %v", err)
	}
	b := shard(t, vocab.Config{Tokenizer: space}) // without rows, so its tokenizer does not count
	if err := b.Merge(shard(t, vocab.Config{Tokenizer: chars}, "ab")); err != nil {
		t.Fatal(err)
	}
	if err := b.Merge(shard(t, vocab.Config{Tokenizer: space}, "ab")); err == nil || !strings.Contains(err.Error(), "tokenizer") {
		t.Errorf("tokenizers: %v", err)
	}
}

// The payload is fuzzed inside a sound envelope, or the checksum would stop every input.
func FuzzReadState(f *testing.F) {
	_, payload, _ := strings.Cut(testdata(f, "v1.state"), "\n")
	f.Add([]byte(payload))
	f.Add([]byte(`{"rows":1,"tokens":["a","a"],"counts":[1,9223372036854775807]}`))
	f.Fuzz(func(t *testing.T, payload []byte) {
		var state bytes.Buffer
		if err := envelope.Write(&state, envelope.File{Kind: "vocab-state", Version: 1, Payload: payload}); err != nil {
			t.Fatal(err)
		}
		b, err := vocab.ReadState(&state)
		if err != nil {
			return
		}
		if b.Counter().Total() < int64(b.Counter().Len()) {
			t.Errorf("%d tokens were counted %d times", b.Counter().Len(), b.Counter().Total())
		}
		if v, err := b.Vocabulary(); err == nil {
			_ = v.Write(io.Discard, vocab.JSON)
		}
	})
}
