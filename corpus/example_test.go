package corpus_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/tokenize"
)

func ExampleOpen() {
	ctx := context.Background()
	source, err := corpus.Open(ctx, corpus.Options{}, "../examples/reviews.csv")
	if err != nil {
		log.Fatal(err)
	}
	defer source.Close()
	rows, err := source.ReadAll(ctx)
	if err != nil {
		log.Fatal(err)
	}
	train, _, test, err := corpus.Partition(rows, corpus.Plan{Test: 0.2, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(train), len(test), rows[0].Label())
	// Output: 160 40 pos
}

func ExampleScan() {
	ctx := context.Background()
	source, err := corpus.Open(ctx, corpus.Options{}, "../examples/news.train.txt")
	if err != nil {
		log.Fatal(err)
	}
	defer source.Close()
	total := 0
	err = corpus.Scan(ctx, source, func(_ int, rows []corpus.Row) (int, error) {
		return len(rows), nil // on all cores
	}, func(rows int) error {
		total += rows // in order, on this goroutine
		return nil
	})
	fmt.Println(total, err)
	// Output: 160 <nil>
}

func ExampleExplore() {
	train := corpus.FromRows("train", []corpus.Row{
		{Text: "a good film", Labels: []string{"pos"}},
		{Text: "a dull film", Labels: []string{"neg"}},
	})
	test := corpus.FromRows("test", []corpus.Row{{Text: "a dull film", Labels: []string{"neg"}}})
	words, err := tokenize.New(tokenize.Config{Kind: tokenize.Words})
	if err != nil {
		log.Fatal(err)
	}
	survey, err := corpus.Explore(context.Background(), words, train, test)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(survey.Corpora[0].DistinctTokens, "different words")
	fmt.Println("in both:", survey.Leakage[0].Leaks[0].Text)
	// Output:
	// 4 different words
	// in both: a dull film
}
