package report_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/report"
)

func ExampleNew() {
	truth := []string{"ham", "spam", "ham", "spam", "ham"}
	counts, err := metrics.Tally(truth, []string{"ham", "spam", "ham", "spam", "spam"})
	if err != nil {
		log.Fatal(err)
	}
	var scores metrics.Scores[string]
	if err := scores.Add(truth, []float64{0.1, 0.9, 0.3, 0.6, 0.7}, nil); err != nil {
		log.Fatal(err)
	}
	r, err := report.New(context.Background(), report.Evidence{Counts: counts, Scores: &scores}, report.Options{Positive: "spam", Level: 0.95})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("precision", r.Precision, "AUC", r.AUC)
	fmt.Println("accuracy", r.Accuracy, "from", r.Intervals["accuracy"].Low, "to", r.Intervals["accuracy"].High)
	// Output:
	// precision 0.6667 AUC 0.8333
	// accuracy 0.8000 from 0.3755 to 0.9638
}

func ExampleCompare() {
	ctx := context.Background()
	truth := []string{"a", "a", "a", "b", "b", "b"}
	models := []report.Model{
		{Name: "old", Pred: []string{"a", "b", "b", "b", "b", "a"}},
		{Name: "new", Pred: []string{"a", "a", "a", "b", "b", "a"}},
	}
	for i, m := range models {
		counts, err := metrics.Tally(truth, m.Pred)
		if err != nil {
			log.Fatal(err)
		}
		if models[i].Report, err = report.New(ctx, report.Evidence{Counts: counts}, report.Options{}); err != nil {
			log.Fatal(err)
		}
	}
	c, err := report.Compare(ctx, truth, models, report.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Pairs[0].Accuracy.Difference, c.Pairs[0].McNemarP)
	fmt.Println(c.Pairs[0].Verdict)
	// Output:
	// 0.3333 0.5000
	// no evidence that new is better than old, or worse
}
