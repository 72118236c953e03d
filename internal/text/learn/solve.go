package learn

import (
	"context"
	"math/rand/v2"
)

var (
	biasLeeway  float32 = 0.1
	tolerance = 0.01 // a pass that adds this share to the gains so far is the last
	usualPasses         = 20

	// A row this far beyond the margin is not visited again. In the first pass
	// the weights have further to move.
	settledAtFirst float32 = 0.3
	settledLater   float32 = 0.1
)

// A solver fits a class against the rest in each lane, and reuses its memory for the next. It minimizes
//
//	Σ (weight - start)² / (2 leeway)  +  cost Σ max(0, 1 - sign × score)²
//
// over features and rows, by coordinate descent on the dual. Naive Bayes gives
// each weight its start, and its leeway to move from there.
type solver[L lanes] struct {
	*Problem
	kernels[L]
	setting Setting

	cells       []cell[L]
	dense       []L // the weights of the vectors
	bias        L
	leewayScale L // makes the leeway of an average occurrence 1
	duals       []dual[L]
	active      []int32

	bayes  bayes
	member []float32 // by feature, for the class that is being started
	// Most features are not in a class, and then their count says all. The last entries, for common features, stay 0.
	usualCells  [common + 1]cell[L]
	usualFinals [common + 1]L
	patches     []patch // for the other features

	rounded   []featureWeight
	sum, step L // what the kernels point to; a local variable would escape to the heap
}

// A dual is a row's variable, alpha, and what stays fixed about the row. In a lane without a class the sign is 0.
type dual[L lanes] struct{ alpha, sign, offset, ridge, curvature L }

// A patch is a belief about one feature in one lane. Its final is on top of the usual one.
type patch struct {
	feature, lane        uint32
	start, leeway, final float32
}

// fit learns the columns from first on, as many as there are lanes.
func (s *solver[L]) fit(ctx context.Context, from *sample, first int) {
	s.start(from, first)
	random := rand.NewPCG(s.seed, uint64(first)+1)
	s.active = append(s.active[:0], from.rows...)
	settled, gained := settledAtFirst, 0.0
	for pass := 0; pass < s.setting.passes() && ctx.Err() == nil; pass++ {
		shuffle(random, s.active)
		gain := s.sweep(settled)
		gained += gain
		if gain <= tolerance*gained {
			break
		}
		settled = settledLater
	}
	s.finish(from)
}

func (s *solver[L]) used(first int) int { return min(len(s.bias), s.targets.columns()-first) }

// start sets the weights to naive Bayes.
func (s *solver[L]) start(from *sample, first int) {
	var zero L
	s.bias, s.leewayScale, s.patches = zero, zero, s.patches[:0]
	s.cells, s.member = resize(s.cells, len(from.counts)), resize(s.member, len(from.counts))
	s.dense, s.duals = resize(s.dense, s.vectors.width), resize(s.duals, len(s.matrix.rows))
	clear(s.dense)
	clear(s.duals)
	for lane := range s.used(first) {
		s.startLane(from, lane, s.targets.classOf(first+lane))
	}
	cells := s.cells[:len(from.counts)]
	for feature, count := range from.counts {
		cells[feature] = s.usualCells[min(count, common)]
	}
	for _, p := range s.patches {
		c := &cells[p.feature]
		c.weights[p.lane], c.leeway[p.lane] = p.start, p.leeway
	}
}

func (s *solver[L]) startLane(from *sample, lane int, class int32) {
	b, members := &s.bayes, s.targets.members[class]
	b.count(s.matrix, from, members, s.setting.Bayes)
	b.leastLeeway = s.leastLeeway()
	sum := 1.0 // of the leeway of all occurrences
	for count, features := range from.tally {
		usual := b.believe(logCount{}, b.inRest.table[count])
		s.usualCells[count].weights[lane], s.usualCells[count].leeway[lane] = usual.start, usual.leeway
		s.usualFinals[count][lane] = usual.final
		sum += float64(float64(usual.leeway) * float64(count) * float64(features))
	}
	for _, feature := range b.seen {
		count, inside := from.counts[feature], b.inside[feature]
		own, usual := b.believe(b.inClass.at(inside), b.inRest.at(count-inside)), min(count, common)
		b.inside[feature], s.member[feature] = 0, own.member
		s.patches = append(s.patches, patch{feature, uint32(lane), own.start, own.leeway, own.final - s.usualFinals[usual][lane]})
		sum += float64((own.leeway - s.usualCells[usual].leeway[lane]) * float32(count))
	}
	s.leewayScale[lane] = float32((from.total + 1) / sum)

	for _, row := range from.rows {
		d := &s.duals[row]
		d.sign[lane], d.ridge[lane] = -1, float32(1/(2*s.setting.Cost*s.targets.weightOf(row, class)))
	}
	for _, row := range members {
		if !from.holds[row] {
			continue
		}
		d := &s.duals[row]
		d.sign[lane] = 1
		for _, part := range s.matrix.rows[row] {
			d.offset[lane] += float32(part.value * sumOf(part.features, func(f uint32) float32 { return s.member[f] }))
		}
	}
}

// finish replaces the ratios that the rows saw with those of the whole sample.
func (s *solver[L]) finish(from *sample) {
	cells := s.cells[:len(from.counts)]
	for feature, count := range from.counts {
		weights, final := &cells[feature].weights, &s.usualFinals[min(count, common)]
		for lane := range len(*weights) {
			(*weights)[lane] += (*final)[lane]
		}
	}
	for _, p := range s.patches {
		cells[p.feature].weights[p.lane] += p.final
	}
}

func (s *solver[L]) score(row int32) L {
	score := s.bias
	for _, part := range &s.matrix.rows[row] {
		s.weights(&s.sum, s.cells, part.features)
		for lane := range len(score) {
			score[lane] += float32(s.sum[lane] * part.value)
		}
	}
	if len(s.dense) > 0 {
		s.dot(&s.sum, s.dense, s.vectors.row(row))
		for lane := range len(score) {
			score[lane] += s.sum[lane]
		}
	}
	return score
}

// sweep optimizes each active row's variables in turn, and returns about twice the gain in the dual.
func (s *solver[L]) sweep(settled float32) (gain float64) {
	kept := s.active[:0]
	for _, row := range s.active {
		d, score := &s.duals[row], s.score(row)
		var gradient L
		keep, moves := false, false
		for lane := range len(score) {
			alpha := d.alpha[lane]
			g := float32(d.sign[lane]*(score[lane]+d.offset[lane])) - 1 + float32(d.ridge[lane]*alpha)
			if alpha == 0 && g >= settled || d.sign[lane] == 0 {
				continue
			}
			keep = true
			if alpha > 0 || g < 0 {
				gradient[lane], moves = g, true
			}
		}
		if keep {
			kept = append(kept, row)
		}
		if moves {
			gain += s.descend(row, &gradient)
		}
	}
	s.active = kept
	return gain
}

// descend takes a row's variables to their optimum, and the weights with them.
func (s *solver[L]) descend(row int32, gradient *L) (gain float64) {
	d, text := &s.duals[row], &s.matrix.rows[row]
	if d.curvature[0] == 0 {
		s.measureCurvature(row)
	}
	var change L
	for lane := range len(change) {
		by := max(-(*gradient)[lane]/d.curvature[lane], -d.alpha[lane])
		d.alpha[lane] += by
		gain -= float64(by * (*gradient)[lane])
		change[lane] = by * d.sign[lane]
		s.bias[lane] += float32(change[lane] * biasLeeway)
	}
	for _, part := range text {
		for lane := range len(change) {
			s.step[lane] = change[lane] * s.leewayScale[lane] * part.value
		}
		s.move(&s.step, s.cells, part.features)
	}
	if len(s.dense) > 0 {
		for lane := range len(change) {
			s.step[lane] = change[lane] * float32(s.setting.Vectors)
		}
		s.add(&s.step, s.dense, s.vectors.row(row))
	}
	return gain
}

func (s *solver[L]) measureCurvature(row int32) {
	d, fixed := &s.duals[row], biasLeeway
	if len(s.dense) > 0 {
		fixed += float32(float32(s.setting.Vectors) * s.vectors.squares[row])
	}
	for lane := range len(d.curvature) {
		d.curvature[lane] = fixed + d.ridge[lane]
	}
	for _, part := range &s.matrix.rows[row] {
		s.leeway(&s.sum, s.cells, part.features)
		for lane := range len(d.curvature) {
			d.curvature[lane] += float32(s.sum[lane] * part.value * part.value * s.leewayScale[lane])
		}
	}
}
