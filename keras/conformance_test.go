package keras_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/keras"
)

// arguments holds those of every recorded function. A null leaves a zero.
type arguments struct {
	Sequences           [][]int32
	Padding, Truncating batch.End
	Value               int32
	MaxLen              int

	X          []int32
	NumClasses int `json:"num_classes"`

	Fit, Encode []string
	Lower       bool
	CharLevel   bool   `json:"char_level"`
	OOVToken    string `json:"oov_token"`
	NumWords    int    `json:"num_words"`
	Filters     *string
	Split       string

	SkipTop   int `json:"skip_top"`
	Seed      *int
	StartChar *int `json:"start_char"`
	OOVChar   *int `json:"oov_char"`
	IndexFrom *int `json:"index_from"`
}

type tokenized struct {
	WordIndex map[string]int `json:"word_index"`
	Sequences [][]int32
}

type loaded struct {
	XTrain [][]int32 `json:"x_train"`
	YTrain []int32   `json:"y_train"`
	XTest  [][]int32 `json:"x_test"`
	YTest  []int32   `json:"y_test"`
}

func TestConformance(t *testing.T) {
	testenv.Replay(t, testenv.ConformanceFile(t, "keras.jsonl.gz"), func(c testenv.Case) (string, error) {
		a := arguments{Lower: true}
		encoded, err := json.Marshal(c.Args)
		if err := errors.Join(err, json.Unmarshal(encoded, &a)); err != nil {
			return "", err
		}
		switch c.Fn {
		case "pad_sequences":
			got, err := batch.Pad(a.Sequences, batch.Shape{Length: a.MaxLen, Pad: a.Padding, Truncate: a.Truncating, Value: a.Value})
			return "", agree(c, got, err)
		case "to_categorical":
			got, err := batch.OneHot(a.X, a.NumClasses)
			return "", agree(c, got, err)
		case "Tokenizer":
			tokenizer := keras.Tokenizer{NumWords: a.NumWords, OOVToken: a.OOVToken, CharLevel: a.CharLevel, KeepCase: !a.Lower, Filters: a.Filters, Split: a.Split}
			tokenizer.Fit(a.Fit)
			return "", agree(c, tokenized{tokenizer.WordIndex(), tokenizer.Sequences(a.Encode)}, nil)
		case "imdb.load_data":
			o := keras.Options{NumWords: a.NumWords, SkipTop: a.SkipTop, MaxLen: a.MaxLen, Seed: a.Seed, StartChar: a.StartChar, OOVChar: a.OOVChar, IndexFrom: a.IndexFrom}
			if string(c.Args["start_char"]) == "null" {
				o.StartChar = new(keras.None)
			}
			if string(c.Args["oov_char"]) == "null" {
				o.OOVChar = new(keras.None)
			}
			d, err := keras.Load(testenv.ConformanceFile(t, "imdb-format.npz"), o)
			if err != nil {
				return "", agree(c, loaded{}, err)
			}
			return "", agree(c, loaded{d.Train.X, d.Train.Y, d.Test.X, d.Test.Y}, nil)
		}
		return "", errors.New("unknown function")
	})
}

func agree[T any](c testenv.Case, got T, err error) error {
	if c.Error != nil {
		if err == nil {
			return fmt.Errorf("got %v where Keras refuses: %s", got, c.Error)
		}
		return nil
	}
	var want T
	if err := errors.Join(err, json.Unmarshal(c.Want, &want)); err != nil {
		return err
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		return errors.New(diff)
	}
	return nil
}
