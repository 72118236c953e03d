package linear

import (
	"context"
	"math"
	"math/rand/v2"
)

const (
	cost        = 0.7
	leastLeeway = 0.25
	biasLeeway  = 0.1
	tolerance   = 0.1
	maxPasses   = 20

	// A row this far beyond the margin is not visited again. In the first pass
	// the weights have further to move.
	settledAtFirst = 0.3
	settledLater   = 0.1
)

// A solver fits one class against the rest, and reuses its memory for the next.
// It minimizes
//
//	Σ (weight - start)² / (2 leeway)  +  cost Σ max(0, 1 - sign × score)²
//
// over features and rows, by coordinate descent on the dual. Naive Bayes gives
// each weight its start, and its leeway to move from there.
type solver struct {
	*problem
	bayes       bayes
	weights     []float32
	bias        float64
	leeway      []float32
	leewayScale float64   // makes the leeway of an average occurrence 1
	member      []float32 // what a row in the class sees added to each weight
	duals       []dual
	active      []int
}

// A dual is a row's variable, alpha, and what stays fixed about the row.
type dual struct{ alpha, sign, offset, ridge, curvature float64 }

func (s *solver) score(row int) float64 { return s.matrix.rows[row].dot(s.weights) + s.bias }

func (s *solver) fit(ctx context.Context, from sample, class int32) {
	s.bayes.count(s.problem, from, class)
	s.start(from)
	s.duals = resize(s.duals, len(s.matrix.rows))
	for _, row := range from.rows {
		d := dual{sign: -1, ridge: 1 / (2 * cost * s.weightOf(row, class))}
		if s.targets.has(row, class) {
			d.sign, d.offset = 1, s.matrix.rows[row].dot(s.member)
		}
		s.duals[row] = d
	}
	random := rand.NewPCG(s.seed, uint64(class)+1)
	s.active = append(s.active[:0], from.rows...)
	settled := settledAtFirst
	for pass := 0; pass < maxPasses && ctx.Err() == nil; pass++ {
		shuffle(random, s.active)
		if s.sweep(settled) < tolerance {
			break
		}
		settled = settledLater
	}
	s.finish(from)
}

// start sets the weights to naive Bayes. While the solver works, each row sees
// the ratios as they would be without it: with its own counts they would
// classify it too well, and leave nothing to correct.
func (s *solver) start(from sample) {
	n := len(from.counts)
	s.weights, s.member, s.leeway, s.bias = resize(s.weights, n), resize(s.member, n), resize(s.leeway, n), 0
	weights, member, leeway, inside := s.weights[:n], s.member[:n], s.leeway[:n], s.bayes.inside[:n]
	inClass, inRest, share, sum := s.bayes.inClass, s.bayes.inRest, s.bayes.share, 1.0
	for feature, count := range from.counts {
		in, out := inClass[inside[feature]], inRest[count-inside[feature]]
		ratio, forOthers := in.whole-out.whole, in.whole-out.lessOne
		weights[feature] = share * forOthers
		member[feature] = share * (in.lessOne - out.whole - forOthers)
		leeway[feature] = float32(ratio*ratio) + leastLeeway
		sum += float64(leeway[feature] * float32(count))
	}
	s.leewayScale = (from.total + 1) / sum
}

// finish replaces the ratios that the rows saw with those of the whole sample.
func (s *solver) finish(from sample) {
	weights, inside, inRest := s.weights[:len(from.counts)], s.bayes.inside[:len(from.counts)], s.bayes.inRest
	for feature, count := range from.counts {
		out := inRest[count-inside[feature]]
		weights[feature] += float32(s.bayes.share * (out.lessOne - out.whole))
	}
}

// sweep optimizes each active row's variable in turn, and returns the largest gradient that it met.
func (s *solver) sweep(settled float64) float64 {
	weights, leeway := s.weights, s.leeway[:len(s.weights)]
	kept, largest := s.active[:0], 0.0
	for _, row := range s.active {
		d, v := &s.duals[row], &s.matrix.rows[row]
		gradient := float64(d.sign*(s.score(row)+d.offset)) - 1 + float64(d.ridge*d.alpha)
		if d.alpha > 0 || gradient < settled {
			kept = append(kept, row)
		}
		if d.alpha == 0 && gradient >= 0 {
			continue
		}
		largest = max(largest, math.Abs(gradient))
		if d.curvature == 0 {
			squared := vector{{v[0].features, v[0].value * v[0].value}, {v[1].features, v[1].value * v[1].value}}
			d.curvature = float64(squared.dot(leeway)*s.leewayScale) + biasLeeway + d.ridge
		}
		change := max(-gradient/d.curvature, -d.alpha)
		d.alpha += change
		s.bias += float64(change * d.sign * biasLeeway)
		for _, part := range v {
			step := float32(change*d.sign*s.leewayScale) * part.value
			for _, feature := range part.features {
				weights[feature] += float32(step * leeway[feature])
			}
		}
	}
	s.active = kept
	return largest
}
