package assay_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/assay/assay"
	"github.com/assay/assay/notice"
)

// Score rows in memory, slice by slice, and write the page.
func ExampleEval() {
	ctx := context.Background()
	var page bytes.Buffer

	rows := assay.Table{Columns: []assay.Column{
		{Name: "truth", Strings: []string{"pos", "neg", "pos", "neg", "pos", "neg"}},
		{Name: "score", Floats: []float64{0.9, 0.2, 0.8, 0.6, 0.4, 0.1}},
		{Name: "source", Strings: []string{"web", "web", "web", "app", "app", "app"}},
	}}
	result, err := assay.Eval(ctx, assay.EvalOptions{Tables: []assay.Table{rows}, By: "source"})
	if err != nil {
		log.Fatal(err)
	}
	err = result.WriteHTML(&page)

	fmt.Printf("AUC %.2f\n", result.AUC.Float())
	for _, slice := range result.Slices {
		fmt.Printf("%s: accuracy %.2f\n", slice.Value, slice.Accuracy.Float())
	}
	fmt.Println(bytes.Contains(page.Bytes(), []byte("<html")), err)
	// Output:
	// AUC 0.89
	// app: accuracy 0.33
	// web: accuracy 1.00
	// true <nil>
}

// Go from a corpus to a report and a model, without writing a file.
func ExampleRun() {
	result, err := assay.Run(context.Background(), assay.RunOptions{
		Files: []string{"examples/news.train.txt", "examples/news.test.txt"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows, "test rows")
	fmt.Println(result.Model.Predict("国足今晚迎战日本").Label)
	// Output:
	// 60 test rows
	// 体育
}

// Word an error for a reader who types Go, not flags.
func Example_errors() {
	_, err := assay.Eval(context.Background(), assay.EvalOptions{Files: []string{"examples/model-a.csv"}, Bins: 2})
	n := notice.Of(err)
	fmt.Println(n.Code, n.Level)
	fmt.Println(notice.Reader{Syntax: notice.Go}.Word(n))
	fmt.Println(notice.Reader{Language: notice.Chinese}.Word(n))
	// Output:
	// too_few_bins usage
	// Bins must be at least 4
	// --bins 至少为 4
}
