package metrics_test

import (
	"fmt"
	"log"

	"github.com/assay/assay/metrics"
)

func Example() {
	truth := []int{0, 1, 0, 1, 0}
	pred := []int{0, 1, 0, 1, 1}
	accuracy, _ := metrics.Accuracy(truth, pred)
	precision, _ := metrics.Precision(truth, pred, 1)
	recall, _ := metrics.Recall(truth, pred, 1)
	f1, _ := metrics.F1(truth, pred, 1)
	fmt.Printf("%.3f %.3f %.3f %.3f\n", accuracy, precision, recall, f1)
	// Output: 0.800 0.667 1.000 0.800
}

func ExampleTally() {
	c, err := metrics.Tally([]int{0, 1, 0, 1, 0, 1, 2}, []int{0, 1, 0, 1, 1, 2, 2})
	if err != nil {
		log.Fatal(err)
	}
	for _, label := range c.Labels() {
		o := c.Class(label)
		fmt.Printf("%d: %.3f %.3f %.3f\n", label, o.Precision(), o.Recall(), o.F1())
	}
	fmt.Printf("macro F1: %.3f\n", c.F1(metrics.Macro))
	_, err = c.Binary(1)
	fmt.Println(err)
	// Output:
	// 0: 1.000 0.667 0.800
	// 1: 0.667 0.667 0.667
	// 2: 0.500 1.000 0.667
	// macro F1: 0.711
	// there are 3 classes (0, 1, 2), so no single value: name a class, or an average (micro, macro, weighted)
}

func ExampleCounts_Undefined() {
	c, _ := metrics.Tally([]string{"体育", "体育", "财经"}, []string{"体育", "体育", "体育"})
	fmt.Println(c.Class("财经").Precision(), c.Undefined(metrics.Outcomes.Precision))
	c.ZeroDivision = metrics.AsNaN
	fmt.Println(c.Class("财经").Precision())
	// Output:
	// 0 [财经]
	// NaN
}

func ExampleCounts_Merge() {
	shard, _ := metrics.Tally([]bool{true, false, false}, []bool{false, false, true})
	state, _ := shard.MarshalBinary()

	var received metrics.Counts[bool]
	if err := received.UnmarshalBinary(state); err != nil {
		log.Fatal(err)
	}
	all, _ := metrics.Tally([]bool{true}, []bool{true})
	all.Merge(&received)
	fmt.Println(all.Total(), all.Accuracy())
	// Output: 4 0.5
}

func ExampleTallySets() {
	truth := [][]string{{"joy", "pride"}, {"fear"}}
	pred := [][]string{{"joy"}, {"fear"}}
	m, _ := metrics.TallySets(truth, pred, nil)
	fmt.Printf("%.3f %.3f %.3f\n", m.Accuracy(), m.HammingLoss(), m.Classes().F1(metrics.Samples))
	// Output: 0.500 0.167 0.833
}

func ExampleAUC() {
	auc, err := metrics.AUC([]string{"spam", "ham", "spam", "ham"}, []float64{0.9, 0.6, 0.6, 0.2}, "spam")
	fmt.Println(auc, err)
	// Output: 0.875 <nil>
}

func ExampleRank() {
	r, err := metrics.Rank([]int{1, 0, 1, 0}, []float64{0.9, 0.6, 0.6, 0.2}, 1)
	if err != nil {
		log.Fatal(err)
	}
	roc := r.ROC(metrics.EveryPoint)
	fmt.Println(r.AUC(), roc.X, roc.Y)
	if best, ok := r.BestFBeta(1); ok {
		fmt.Println("F1", best.F1(), "from", best.Threshold)
	}
	// Output:
	// 0.875 [0 0 0.5 1] [0 0.5 1 1]
	// F1 0.8 from 0.6
}

func ExampleBinning() {
	s := metrics.Scores[bool]{Binning: metrics.Binning{Bins: 1000}}
	for i := range 100_000 {
		if err := s.Add([]bool{i%10 < i/10_000}, []float64{float64(i) / 100_000}, nil); err != nil {
			log.Fatal(err)
		}
	}
	low, high := s.Ranking(true).AUCBounds()
	fmt.Printf("%.3f to %.3f\n", low, high)
	// Output: 0.831 to 0.835
}

func ExampleClassScores() {
	s := metrics.ClassScores[string]{Classes: []string{"体育", "财经", "房产"}}
	err := s.Add([]string{"体育", "体育", "财经", "财经"},
		[][]float64{{.7, .2, .1}, {.4, .5, .1}, {.3, .6, .1}, {.5, .3, .2}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	rs, _ := s.Rankings()
	top2, _ := s.TopK(2)
	logLoss, _ := rs.LogLoss()
	fmt.Printf("%v %.3f\n", top2, logLoss)
	fmt.Println(rs.Defined().AUC(metrics.Macro), "over", rs.Defined().Labels)
	// Output:
	// 1 0.747
	// 0.75 over [体育 财经]
}
