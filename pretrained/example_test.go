package pretrained_test

import (
	"context"
	"fmt"

	"github.com/assay/assay/pretrained"
)

func Example() {
	name := "testdata/bert.json" // or a model's folder, or "google-bert/bert-base-uncased"
	tokenizer, err := pretrained.Open(context.Background(), name)
	if err != nil {
		panic(err)
	}
	ids := tokenizer.Encode("The story!")
	fmt.Println(tokenizer.Token(ids[0]), tokenizer.Decode(ids))
	// Output: [CLS] the story!
}

func ExampleEncoder_AppendPair() {
	tokenizer, err := pretrained.Open(context.Background(), "testdata/bert.json")
	if err != nil {
		panic(err)
	}
	shape := tokenizer.Settings().Shape
	shape.Length = 8
	ids, row := tokenizer.NewEncoder().AppendPair(nil, "the story", "a a a a a a", shape)
	fmt.Println(tokenizer.Decode(ids), row.Length, row.FirstType)
	// Output: the story [SEP] a a a 11 4
}
