package metrics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/metrics"
)

const benchRows = 10_000_000

// predictions are right for about four rows in five.
func predictions(rows, classes int) (truth, pred []int) {
	random := rand.New(rand.NewPCG(1, 2))
	truth, pred = make([]int, rows), make([]int, rows)
	for i := range truth {
		truth[i] = random.IntN(classes)
		if pred[i] = truth[i]; random.Float64() < 0.2 {
			pred[i] = random.IntN(classes)
		}
	}
	return truth, pred
}

func randomWeights(rows int) []float64 {
	random := rand.New(rand.NewPCG(3, 4))
	weights := make([]float64, rows)
	for i := range weights {
		weights[i] = 0.1 + random.Float64()
	}
	return weights
}

func perRow(b *testing.B, rows int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(rows), "ns/row")
}

func benchTally[L metrics.Label](b *testing.B, truth, pred []L, weights []float64) {
	for b.Loop() {
		c, err := metrics.TallyWeighted(truth, pred, weights)
		if err != nil || c.F1(metrics.Macro) == 0 {
			b.Fatal(err)
		}
	}
	perRow(b, len(truth))
}

func BenchmarkTally(b *testing.B) {
	for _, classes := range []int{2, 10, 1000} {
		truth, pred := predictions(benchRows, classes)
		b.Run(fmt.Sprintf("classes=%d", classes), func(b *testing.B) { benchTally(b, truth, pred, nil) })
		b.Run(fmt.Sprintf("weighted=%d", classes), func(b *testing.B) { benchTally(b, truth, pred, randomWeights(benchRows)) })
		b.Run(fmt.Sprintf("strings=%d", classes), func(b *testing.B) {
			names := strings.Fields("体育 财经 房产 家居 教育 科技 时尚 时政 游戏 娱乐")
			for i := len(names); i < classes; i++ {
				names = append(names, string([]rune{0x4e00 + rune(i), '类'}))
			}
			name := func(id int) string { return strings.Clone(names[id]) }
			benchTally(b, each(truth, name), each(pred, name), nil)
		})
	}
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// scoreShapes turn a margin into the scores that models give.
var scoreShapes = []struct {
	name  string
	shape func(margin float64) float64
}{
	{"probabilities", sigmoid},
	{"margins", func(m float64) float64 { return m }},
	{"confident", func(m float64) float64 { return sigmoid(10 * m) }},
	{"ties", func(m float64) float64 { return math.Round(100*sigmoid(m)) / 100 }},
	{"six-digits", func(m float64) float64 { return math.Round(1e6*sigmoid(m)) / 1e6 }},
}

func scoredRows(rows int, shape func(float64) float64) (truth []int, scores []float64) {
	random := rand.New(rand.NewPCG(5, 6))
	truth, scores = make([]int, rows), make([]float64, rows)
	for i := range truth {
		truth[i] = random.IntN(2)
		scores[i] = shape(random.NormFloat64() + float64(truth[i]) - 0.5)
	}
	return truth, scores
}

func BenchmarkAUC(b *testing.B) {
	for _, s := range scoreShapes {
		b.Run(s.name, func(b *testing.B) {
			truth, scores := scoredRows(benchRows, s.shape)
			for b.Loop() {
				if _, err := metrics.AUC(truth, scores, 1); err != nil {
					b.Fatal(err)
				}
			}
			perRow(b, benchRows)
		})
	}
}

// BenchmarkScores streams batches, as a command does, and takes AUC and average precision.
func BenchmarkScores(b *testing.B) {
	run := func(name string, shape func(float64) float64, bins int, weighted bool) {
		b.Run(name, func(b *testing.B) {
			const batch = 10_000
			truth, scores := scoredRows(benchRows, shape)
			var weights []float64
			if weighted {
				weights = randomWeights(batch)
			}
			b.ReportAllocs()
			for b.Loop() {
				s := metrics.Scores[int]{Binning: metrics.Binning{Bins: bins}}
				for i := 0; i < benchRows; i += batch {
					if err := s.Add(truth[i:i+batch], scores[i:i+batch], weights); err != nil {
						b.Fatal(err)
					}
				}
				if r := s.Ranking(1); r.AUC() < 0.5 || r.AveragePrecision() < 0.5 {
					b.Fatal("no better than chance")
				}
			}
			perRow(b, benchRows)
		})
	}
	for _, s := range scoreShapes {
		run(s.name, s.shape, 0, false)
	}
	run("weighted", sigmoid, 0, true)
	run("binned", sigmoid, 4096, false)
}

func BenchmarkClassScores(b *testing.B) {
	for _, classes := range []int{10, 1000} {
		b.Run(fmt.Sprintf("classes=%d", classes), func(b *testing.B) {
			_, flat := scoredRows(benchRows, sigmoid)
			truth, _ := predictions(benchRows/classes, classes)
			scores := make([][]float64, len(truth))
			for i := range scores {
				scores[i] = flat[i*classes : (i+1)*classes]
			}
			for b.Loop() {
				s := metrics.ClassScores[int]{Classes: upTo(classes)}
				if err := s.Add(truth, scores, nil); err != nil {
					b.Fatal(err)
				}
				if rs, err := s.Rankings(); err != nil || !(rs.AUC(metrics.Macro) > 0) {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/benchRows, "ns/score")
		})
	}
}
