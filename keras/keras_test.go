package keras_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/keras"
)

// The expected values in this file are those of Keras 3.15.

func ExampleLoad() {
	d, err := keras.Load("testdata/tiny.npz", keras.Options{NumWords: 8})
	if err != nil {
		panic(err)
	}
	fmt.Println(d.Train.X, d.Train.Y)
	fmt.Println(d.Test.X, d.Test.Y)
	// Output:
	// [[1 6 5 4] [1 4 5] [1 2 5] [1 7] [1 4 4 2]] [0 1 1 0 1]
	// [[1 4] [1 6 5] [1 2 2 7]] [1 0 0]
}

func ExampleTokenizer() {
	tokenizer := keras.Tokenizer{OOVToken: "<UNK>"}
	tokenizer.Fit([]string{"A dull film.", "Good film!"})
	fmt.Println(tokenizer.WordIndex())
	fmt.Println(tokenizer.Sequences([]string{"a good, long film"}))
	// Output:
	// map[<UNK>:1 a:3 dull:4 film:2 good:5]
	// [[3 5 1 2]]
}

func TestTokenizerWithItsOwnSeparators(t *testing.T) {
	tokenizer := keras.Tokenizer{Filters: new("!。"), Split: "|", OOVToken: "b"}
	tokenizer.Fit([]string{"A b|c!b。c||c"})
	got := fmt.Sprint(tokenizer.WordIndex(), tokenizer.Sequences([]string{"c|x|a b"}))
	if want := "map[a b:3 b:4 c:2] [[2 4 3]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReuters(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "data/keras/reuters.npz"))
	if err != nil {
		t.Fatal(err)
	}
	f, err := keras.Read(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	d, err := f.Prepare(keras.Options{NumWords: 10000})
	if err != nil {
		t.Fatal(err)
	}
	for want, got := range map[string]string{
		"11228 [6216 667 1907 1]":                          fmt.Sprint(len(f.Train.X), f.Train.X[0][:4]),
		"8982 [1 2 2 8 43 10 447 5] [3 4 3 4 4]":           fmt.Sprint(len(d.Train.X), d.Train.X[0][:8], d.Train.Y[:5]),
		"2246 [1 4 1378 2025 9 697 4622 111] [3 10 1 4 4]": fmt.Sprint(len(d.Test.X), d.Test.X[0][:8], d.Test.Y[:5]),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	for _, tc := range []struct {
		path    string
		options keras.Options
		want    string
	}{
		{"testdata/tiny.npz", keras.Options{MaxLen: 2}, "no row is shorter"},
		{"testdata/tiny.npz", keras.Options{Seed: new(-1)}, "seed"},
		{"testdata/tiny.npz", keras.Options{IndexFrom: new(keras.None)}, "out of range"},
		{"testdata/tiny.npz", keras.Options{TestSplit: new(1.5)}, "test share"},
		{"testdata/make.py", keras.Options{}, "make.py: this is not a whole .npz file"},
		{"../internal/files/npy/testdata/arrays.npz", keras.Options{}, "not a Keras data set"},
	} {
		if _, err := keras.Load(tc.path, tc.options); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want an error with %q", err, tc.want)
		}
	}
}

func TestTooManyRows(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "many.npz"))
	if err != nil {
		t.Fatal(err)
	}
	w := npy.NewWriter(f)
	if err := errors.Join(w.StartInt32("x_train", 1), w.AppendInt32(make([]int32, 600_000)), w.Close(), f.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := keras.Load(f.Name(), keras.Options{}); err == nil || !strings.Contains(err.Error(), "past the limits") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	seed, err := os.ReadFile("testdata/tiny.npz")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := keras.Read(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		d, err := file.Prepare(keras.Options{NumWords: 5})
		if err != nil || len(d.Train.X)+len(d.Test.X) != len(file.Train.Y)+len(file.Test.Y) {
			t.Errorf("rows were lost: %v", err)
		}
	})
}
