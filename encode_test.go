package assay_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/files/npy"
)

const tinyBERT = "pretrained/testdata/bert.json"

func tableOfPairs() []assay.Table {
	return []assay.Table{{Columns: []assay.Column{
		{Name: "text", Strings: []string{"a", "a a a a a a"}},
		{Name: "second", Strings: []string{"the", "the"}},
		{Name: "label", Strings: []string{"pos", "neg"}},
	}}}
}

func TestEncodeKeepsItsArraysInMemory(t *testing.T) {
	result, err := assay.Encode(t.Context(), assay.EncodeOptions{
		Tables: tableOfPairs(), Tokenizer: tinyBERT, Pair: "second", Shaping: assay.Shaping{Length: new(7)},
	})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := npy.OpenArchive(bytes.NewReader(result.NPZ), int64(len(result.NPZ)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"attention_mask": "[2 7] [1 1 1 1 1 0 0 1 1 1 1 1 1 1]",
		"token_type_ids": "[2 7] [0 0 0 1 1 0 0 0 0 0 0 0 1 1]",
		"lengths":        "[2] [5 10]",
		"y":              "[2] [1 0]",
	} {
		array, err := archive.Read(name)
		if err != nil || fmt.Sprint(array.Shape, array.Ints) != want {
			t.Errorf("%s is %v, %v, want %s", name, array, err, want)
		}
	}
	x, err := archive.Read("x")
	if err != nil {
		t.Fatal(err)
	}
	texts, err := assay.Decode(t.Context(), assay.DecodeOptions{
		Tables: []assay.Table{{Columns: []assay.Column{{Ints: x.Ints, Width: 7}}}}, Tokenizer: tinyBERT,
	})
	if got := fmt.Sprint(texts); err != nil || got != "&[{0 a [SEP] the} {1 a a a [SEP] the}]" {
		t.Errorf("decoded %s, %v", got, err)
	}
}

func TestAVocabularyGoesFromJobToJob(t *testing.T) {
	counted, err := assay.Vocab(t.Context(), assay.VocabOptions{Tables: tableOfPairs()})
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := assay.Encode(t.Context(), assay.EncodeOptions{Tables: tableOfPairs(), Vocabulary: counted.Vocabulary})
	if err != nil {
		t.Fatal(err)
	}
	texts, err := assay.Decode(t.Context(), assay.DecodeOptions{
		Files: []string{"-"}, Vocabulary: counted.Vocabulary, Common: assay.Common{Stdin: bytes.NewReader(encoded.NPZ)},
	})
	if got := fmt.Sprint(texts); err != nil || got != "&[{0 a} {1 a a a a a a}]" {
		t.Errorf("decoded %s, %v", got, err)
	}
}

func TestParquetHasAModelsArguments(t *testing.T) {
	type row struct {
		IDs    []int32 `parquet:"input_ids,list"`
		Mask   []int32 `parquet:"attention_mask,list"`
		Labels int64   `parquet:"labels,optional"`
	}
	path := filepath.Join(t.TempDir(), "rows.parquet")
	_, err := assay.Encode(t.Context(), assay.EncodeOptions{Tables: tableOfPairs(), Tokenizer: tinyBERT, Output: path})
	if err != nil {
		t.Fatal(err)
	}
	rows, err := parquet.ReadFile[row](path)
	if err != nil || len(rows) != 2 {
		t.Fatal(rows, err)
	}
	if first := rows[0]; first.Labels != 1 || first.IDs[0] != 2 || !slices.Equal(first.Mask, []int32{1, 1, 1, 0, 0, 0, 0, 0}) {
		t.Errorf("the first row is %v", first)
	}
}

func TestVocabKeepsToTheLimitOfOneHotClasses(t *testing.T) {
	labels := make([]string, 1<<15+1)
	for i := range labels {
		labels[i] = "c" + strconv.Itoa(i)
	}
	columns := []assay.Column{{Name: "text", Strings: labels}, {Name: "label", Strings: labels}}
	_, err := assay.Vocab(t.Context(), assay.VocabOptions{
		Tables: []assay.Table{{Columns: columns}}, Shaping: assay.Shaping{OneHot: new(true)},
	})
	if err == nil || !strings.Contains(err.Error(), "the limit is 32768") {
		t.Errorf("got %v", err)
	}
}
