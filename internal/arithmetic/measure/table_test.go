package measure_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/assay/assay/internal/arithmetic/measure"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

// The values come from package metrics, which counts the rows afresh.
func TestValuesFollowChangesOfManyClasses(t *testing.T) {
	const classes, rows = 60, 300
	random, s := rand.New(rand.NewPCG(1, 2)), &stats.Sample{Classes: label.Places(classes)}
	for range rows {
		s.Truth, s.Pred = append(s.Truth, random.IntN(classes)), append(s.Pred, random.IntN(classes))
	}
	table := measure.TableOf(s, measure.Scope{})
	for range 3 {
		pred := append([]int(nil), s.Pred...)
		for row, truth := range s.Truth {
			pred[row] = []int{truth, random.IntN(classes)}[row%2]
			table.Add(truth, s.Pred[row], -1)
			table.Add(truth, pred[row], 1)
			counts, err := metrics.Tally(s.Truth, pred)
			if err != nil {
				t.Fatal(err)
			}
			for path, want := range map[string]float64{
				"macro.f1": counts.F1(metrics.Macro), "weighted.precision": counts.Precision(metrics.Weighted), "kappa": counts.Kappa(),
			} {
				if got := table.Value(measure.Must(path)); math.Abs(got-want) > 1e-12 {
					t.Fatalf("after row %d, %s is %v, want %v", row, path, got, want)
				}
			}
		}
		table.Undo()
	}
}
