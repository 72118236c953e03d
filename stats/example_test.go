package stats_test

import (
	"context"
	"fmt"
	"log"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

func ExampleWilson() {
	interval, _ := stats.Wilson(918, 1000, 0.95)
	fmt.Printf("%.3f to %.3f\n", interval.Low, interval.High)
	// Output: 0.899 to 0.933
}

// Does 91.8% beat 91.6%? Only the rows on which the models differ can tell.
func ExampleMcNemar() {
	p, _ := stats.McNemar(31, 33)
	fmt.Printf("%.2f\n", p)
	// Output: 0.90
}

func ExampleDeLong() {
	r, _ := metrics.Rank([]int{1, 1, 0, 1, 0, 1, 0, 0}, []float64{8, 7, 6, 5, 4, 3, 2, 1}, 1)
	e, _ := stats.DeLong(r, 0.95)
	fmt.Printf("%.3f, from %.3f to %.3f\n", e.AUC, e.Low, e.High)
	// Output: 0.812, from 0.481 to 1.000
}

func ExampleBootstrap() {
	c, _ := metrics.TallyWeighted(
		[]string{"ham", "ham", "spam", "spam"},
		[]string{"ham", "spam", "ham", "spam"},
		[]float64{4800, 27, 61, 686})
	estimates, err := stats.Bootstrap(context.Background(), c, stats.Resampling{Seed: 1},
		func(c *metrics.Counts[string]) []float64 {
			return []float64{c.F1(metrics.Macro), c.Class("spam").F1()}
		})
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range estimates {
		fmt.Printf("%.2f, from %.2f to %.2f\n", e.Value, e.Low, e.High)
	}
	// Output:
	// 0.97, from 0.96 to 0.97
	// 0.94, from 0.93 to 0.95
}
