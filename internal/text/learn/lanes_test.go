package learn

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A model must be the same bytes with and without the assembly.
func TestAssemblyAndGoGiveTheSameBits(t *testing.T) {
	type eight = [8]float32
	random := rand.New(rand.NewPCG(1, 1))
	some := func() (x eight) {
		for i := range x {
			x[i] = float32(random.NormFloat64())
		}
		return x
	}
	for n := range 40 {
		weights, leeway, dense := make([]eight, 50), make([]eight, 50), make([]eight, n+1)
		for i := range weights {
			weights[i], leeway[i] = some(), some()
		}
		features, values := make([]uint32, n), make([]float32, n+1)
		for i := range features {
			features[i] = random.Uint32N(50)
		}
		for i := range dense {
			dense[i], values[i] = some(), some()[0]
		}
		step := some()
		step[n%8] = 0
		results := func(k kernels[eight]) []eight {
			weights, dense, sums := slices.Clone(weights), slices.Clone(dense), make([]eight, 2)
			k.move(&step, weights, leeway, features)
			k.add(&step, dense, values)
			k.gather(&sums[0], weights, features)
			k.dot(&sums[1], dense, values)
			return slices.Concat(sums, weights, dense)
		}
		if got, want := results(eightLanes()), results(eightLanesInGo); !slices.Equal(got, want) {
			t.Errorf("%d features: sums %v, want %v", n, got[:2], want[:2])
		}
	}
}
