package learn

import (
	"context"
	"math/rand/v2"
)

const (
	biasLeeway  = 0.1
	tolerance   = 0.01 // a pass that adds this share to the gains so far is the last
	usualPasses = 20

	// A row this far beyond the margin is not visited again. In the first pass
	// the weights have further to move.
	settledAtFirst = 0.2
	settledLater   = 0.03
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

	weights, leeway []L // by feature
	dense           []L // the weights of the vectors
	bias            L
	leewayScale     L // makes the leeway of an average occurrence 1
	duals           []dual[L]
	active          []int32

	bayes  bayes
	member [][1]float32 // by feature, for the class that is being started
	// Most features are not in a class, and then their count says all. The last entries, for common features, stay 0.
	usual   [common + 1]struct{ start, leeway, final L }
	patches []patch // for the other features

	rounded   []featureWeight // for store
	sum, step L               // what the kernels point to; a local variable would escape to the heap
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
	settled, gained := float32(settledAtFirst), 0.0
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
	n := len(from.counts)
	s.weights, s.leeway, s.member = resize(s.weights, n), resize(s.leeway, n), resize(s.member, n)
	s.dense, s.duals = resize(s.dense, s.vectors.width), resize(s.duals, len(s.matrix.rows))
	clear(s.dense)
	clear(s.duals)
	for lane := range s.used(first) {
		s.startLane(from, lane, s.targets.classOf(first+lane))
	}
	weights, leeway := s.weights[:n], s.leeway[:n]
	for feature, count := range from.counts {
		usual := &s.usual[min(count, common)]
		weights[feature], leeway[feature] = usual.start, usual.leeway
	}
	for _, p := range s.patches {
		weights[p.feature][p.lane], leeway[p.feature][p.lane] = p.start, p.leeway
	}
}

func (s *solver[L]) startLane(from *sample, lane int, class int32) {
	b, members := &s.bayes, s.targets.members[class]
	b.count(s.matrix, from, members, s.setting.Bayes)
	b.leastLeeway = s.leastLeeway()
	sum := 1.0 // of the leeway of all occurrences
	for count, features := range from.tally {
		absent, usual := b.believe(logCount{}, b.inRest.table[count]), &s.usual[count]
		usual.start[lane], usual.leeway[lane], usual.final[lane] = absent.start, absent.leeway, absent.final
		sum += float64(float64(absent.leeway) * float64(count) * float64(features))
	}
	for _, feature := range b.seen {
		count, inside := from.counts[feature], b.inside[feature]
		own, usual := b.believe(b.inClass.at(inside), b.inRest.at(count-inside)), &s.usual[min(count, common)]
		b.inside[feature], s.member[feature][0] = 0, own.member
		s.patches = append(s.patches, patch{feature, uint32(lane), own.start, own.leeway, own.final - usual.final[lane]})
		sum += float64((own.leeway - usual.leeway[lane]) * float32(count))
	}
	s.leewayScale[lane] = float32((from.total + 1) / sum)
	if s.targets.Multilabel && !s.targets.balanced { // or a text with nothing known in it would be halfway to every label
		s.bias[lane] = float32(float64(2*len(members))/float64(len(s.targets.rows)) - 1)
	}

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
			var sum [1]float32
			gatherOne(&sum, s.member, part.features)
			d.offset[lane] += float32(part.value * sum[0])
		}
	}
}

// finish replaces the ratios that the rows saw with those of the whole sample.
func (s *solver[L]) finish(from *sample) {
	weights := s.weights[:len(from.counts)]
	for feature, count := range from.counts {
		w, final := &weights[feature], &s.usual[min(count, common)].final
		for lane := range len(*w) {
			(*w)[lane] += (*final)[lane]
		}
	}
	for _, p := range s.patches {
		weights[p.feature][p.lane] += p.final
	}
}

func (s *solver[L]) score(row int32) L {
	score := s.bias
	for _, part := range &s.matrix.rows[row] {
		s.gather(&s.sum, s.weights, part.features)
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
	for i, row := range s.active {
		s.lookAhead(s.active[i+1:])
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

// lookAhead fetches what the next rows will need. In their random order the CPU cannot foresee it.
func (s *solver[L]) lookAhead(next []int32) {
	const most = 128 // features of a part; the rest follow in a line
	if len(next) < 4 {
		return
	}
	prefetch(s.matrix.rows[next[3]:][:1])
	prefetch(s.duals[next[1]:][:1])
	for _, part := range &s.matrix.rows[next[1]] {
		prefetch(part.features[:min(len(part.features), most)])
	}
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
		s.move(&s.step, s.weights, s.leeway, part.features)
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
	d, fixed := &s.duals[row], float32(biasLeeway)
	if len(s.dense) > 0 {
		fixed += float32(float32(s.setting.Vectors) * s.vectors.squares[row])
	}
	for lane := range len(d.curvature) {
		d.curvature[lane] = fixed + d.ridge[lane]
	}
	for _, part := range &s.matrix.rows[row] {
		s.gather(&s.sum, s.leeway, part.features)
		for lane := range len(d.curvature) {
			d.curvature[lane] += float32(s.sum[lane] * part.value * part.value * s.leewayScale[lane])
		}
	}
}
