package pretrained_test

import (
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/pretrained"
)

// A recording is what testdata/make.py got from the tokenizers package.
type recording struct {
	Texts, Plain []string
	Tiny         map[string]struct {
		Files   []string // as tokenizers 0.23 and 1.0 save it
		IDs     [][]int32
		Decoded []string
		Pairs   []struct {
			Length             int
			Left               bool
			Single, IDs, Types []int32
		}
	}
	Digests map[string]uint64
}

func recorded(t testing.TB) (r recording) {
	t.Helper()
	unpacked, err := gzip.NewReader(strings.NewReader(fileText(t, "testdata/recorded.json.gz")))
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func fileText(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func read(t testing.TB, content string) *pretrained.Tokenizer {
	t.Helper()
	tokenizer, err := pretrained.Read(strings.NewReader(content), "tiny")
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

func TestIDsAreThoseOfTokenizers(t *testing.T) {
	r := recorded(t)
	for name, want := range r.Tiny {
		t.Run(name, func(t *testing.T) {
			for version, file := range want.Files {
				e := read(t, file).NewEncoder()
				for i, text := range slices.Concat(r.Texts, r.Texts) { // the second time, from the cache
					if got := e.Append(nil, text); !slices.Equal(got, want.IDs[i%len(r.Texts)]) {
						t.Fatalf("version %d: %+q is\n%v, want\n%v", version+1, text, got, want.IDs[i%len(r.Texts)])
					}
				}
			}
		})
	}
}

func TestRowsAreCutAndJoinedAsByTokenizers(t *testing.T) {
	r := recorded(t)
	for name, tiny := range r.Tiny {
		for _, file := range tiny.Files {
			e := read(t, file).NewEncoder()
			for i, want := range tiny.Pairs {
				shape := batch.Shape{Length: want.Length, Truncate: batch.Post}
				if want.Left {
					shape.Truncate = batch.Pre
				}
				single, row := e.AppendRow(nil, r.Texts[i], shape)
				if !slices.Equal(single, want.Single) || row != (pretrained.Row{Length: len(tiny.IDs[i]), FirstType: len(single)}) {
					t.Fatalf("%s, text %d: %v, %+v, want %v", name, i, single, row, want.Single)
				}
				pair, row := e.AppendPair([]int32{7}, r.Texts[i], r.Texts[i+i%3], shape)
				firstType := slices.Index(append(want.Types, 1), 1)
				if !slices.Equal(pair[1:], want.IDs) || row.FirstType != firstType {
					t.Fatalf("%s, pair %d: %v, %+v, want %v with types %v", name, i, pair[1:], row, want.IDs, want.Types)
				}
			}
		}
	}
}

func TestDecodeIsThatOfTokenizers(t *testing.T) {
	r := recorded(t)
	for name, want := range r.Tiny {
		tokenizer := read(t, want.Files[0])
		for i, text := range r.Plain {
			if got := tokenizer.Decode(tokenizer.Encode(text)); got != want.Decoded[i] {
				t.Errorf("%s: %q came back as %q, want %q", name, text, got, want.Decoded[i])
			}
		}
	}
}

func TestEncodeIsSafeForConcurrentUse(t *testing.T) {
	r := recorded(t)
	tokenizer := read(t, r.Tiny["t5"].Files[0])
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i, text := range r.Texts[:20] {
				if !slices.Equal(tokenizer.Encode(text), r.Tiny["t5"].IDs[i]) {
					t.Errorf("text %d has other ids", i)
				}
			}
		})
	}
	wg.Wait()
}

// openReal downloads a model's tokenizer only in CI.
func openReal(t *testing.T, name string) *pretrained.Tokenizer {
	if testing.Short() {
		t.Skip("real tokenizers are large")
	}
	if os.Getenv("CI") != "true" {
		t.Setenv("HF_HUB_OFFLINE", "1")
	}
	tokenizer, err := pretrained.Open(t.Context(), name)
	if err != nil {
		testenv.Missing(t, "needs a tokenizer from the hub: "+err.Error())
	}
	return tokenizer
}

// digest is the sum of the CRC-32 of each text's ids.
func digest(tokenizer *pretrained.Tokenizer, texts []string) (sum uint64) {
	for _, text := range texts {
		ids, _ := binary.Append(nil, binary.LittleEndian, tokenizer.Encode(text))
		sum += uint64(crc32.ChecksumIEEE(ids))
	}
	return sum
}

func TestRealTokenizersOnRandomText(t *testing.T) {
	r := recorded(t)
	for name, want := range r.Digests {
		t.Run(name, func(t *testing.T) {
			if got := digest(openReal(t, name), r.Texts); got != want {
				t.Errorf("the digest is %d, want %d", got, want)
			}
		})
	}
}

func TestRealTokenizersOnRealCorpora(t *testing.T) {
	var reviews, news []string
	for name, want := range map[string][2]uint64{ // from tokenizers 0.23
		"google-bert/bert-base-uncased": {53775620041325, 21320996225780},
		"FacebookAI/roberta-base":       {53761710262903, 21397915768240},
		"FacebookAI/xlm-roberta-base":   {53808148520164, 21449089540220},
	} {
		t.Run(name, func(t *testing.T) {
			tokenizer := openReal(t, name)
			if reviews == nil {
				reviews, news = sharedTexts(t, "aclImdb.tar.gz"), sharedTexts(t, "news.test.txt.gz")
			}
			if got := [2]uint64{digest(tokenizer, reviews), digest(tokenizer, news)}; got != want {
				t.Errorf("the digests are %d, want %d", got, want)
			}
		})
	}
}

// sharedTexts reads a corpus, or its training folder.
func sharedTexts(t *testing.T, name string) (texts []string) {
	source, err := corpus.Open(t.Context(), corpus.Options{}, testenv.Shared(t, "data/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	if train, err := source.Select(corpus.Train); err == nil {
		source = train
	}
	rows, err := source.ReadAll(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		texts = append(texts, row.Text)
	}
	return texts
}
