package linear

import (
	"context"
	"math"
	"math/rand/v2"
)

const (
	cost      = 1.0
	smoothing = 1.0
	floor     = 0.25
	tolerance = 0.05
	maxPasses = 50
)

// A sample is the rows that one model learns from.
type sample struct {
	rows   []int
	counts []uint32 // how many of them have each feature
}

func (m *matrix) sample(rows []int) sample {
	s := sample{rows, make([]uint32, m.index.size)}
	for _, row := range rows {
		for _, feature := range m.rows[row] {
			s.counts[feature]++
		}
	}
	return s
}

// A solver fits one class against the rest, and reuses its memory for the next.
type solver struct {
	*problem
	weights []float32
	bias    float64
	freedom []float32
	inClass []uint32
	duals   []dual
	active  []int
}

type dual struct{ sign, alpha, ridge, curvature float64 }

func (s *solver) score(row int) float64 {
	return float64(sumAt(s.weights, s.matrix.rows[row])*s.matrix.values[row]) + s.bias
}

func (s *solver) fit(ctx context.Context, from sample, class int32) {
	s.weigh(from, class)
	s.duals = resize(s.duals, len(s.matrix.rows))
	for _, row := range from.rows {
		d := dual{sign: -1, ridge: 1 / (2 * cost * s.weightOf(row, class))}
		if s.targets.has(row, class) {
			d.sign = 1
		}
		s.duals[row] = d
	}
	random := rand.NewPCG(s.seed, uint64(class)+1)
	s.active = append(s.active[:0], from.rows...)
	for pass := 0; pass < maxPasses && ctx.Err() == nil; pass++ {
		shuffle(random, s.active)
		if s.sweep() < tolerance {
			break
		}
	}
}

func (s *solver) weigh(from sample, class int32) {
	n := len(from.counts)
	s.weights, s.freedom, s.inClass, s.bias = resize(s.weights, n), resize(s.freedom, n), resize(s.inClass, n), 0
	clear(s.weights)
	clear(s.inClass)
	for _, row := range from.rows {
		if s.targets.has(row, class) {
			for _, feature := range s.matrix.rows[row] {
				s.inClass[feature]++
			}
		}
	}
	inside, outside := float64(n), float64(n)
	for feature, count := range s.inClass {
		inside += float64(count)
		outside += float64(from.counts[feature] - count)
	}
	for feature, count := range s.inClass {
		ratio := log((float64(count) + smoothing) * outside / ((float64(from.counts[feature]-count) + smoothing) * inside))
		s.freedom[feature] = float32(float64(ratio*ratio) + floor)
	}
}

func (s *solver) sweep() float64 {
	kept, worst := s.active[:0], 0.0
	for _, row := range s.active {
		d, features, value := &s.duals[row], s.matrix.rows[row], float64(s.matrix.values[row])
		gradient := float64(d.sign*s.score(row)) - 1 + float64(d.ridge*d.alpha)
		if d.alpha > 0 || gradient < 0.5 {
			kept = append(kept, row)
		}
		if d.alpha == 0 && gradient >= 0 {
			continue
		}
		worst = max(worst, math.Abs(gradient))
		if d.curvature == 0 {
			d.curvature = float64(float64(sumAt(s.freedom, features))*value*value) + 0.1 + d.ridge
		}
		change := max(-gradient/d.curvature, -d.alpha)
		d.alpha += change
		s.bias += float64(change * d.sign * 0.1)
		step := float32(change * d.sign * value)
		for _, feature := range features {
			s.weights[feature] += float32(step * s.freedom[feature])
		}
	}
	s.active = kept
	return worst
}
