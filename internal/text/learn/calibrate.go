package learn

import (
	"math"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
)

// Priors decide a calibration where held-out rows are few. That of a slope is
// a gamma distribution, which keeps it positive; the others are normal.
const (
	usualSlope       = 3.0
	slopeFirmness    = 4.0
	offsetPrecision  = 5.0
	rivalryPrecision = 5.0

	newtonSteps = 30
	enoughGain  = 1e-3 // of the loss, for another step
	negligible  = 1e-5 // a probability that adds nothing to a derivative

	shared = stretches + 1 // the parameters that all columns share: the slopes, then the rivalry
	shards = 8             // of the held-out rows, added up in order
)

// heldOut holds the scores of rows by fits that did not learn from them.
type heldOut struct {
	rows   []int32
	scores []float32 // the columns of a row are together
}

// widen copies the scores of the i-th row.
func (h heldOut) widen(dst []float64, i int) {
	for column, score := range h.scores[i*len(dst):][:len(dst)] {
		dst[column] = float64(score)
	}
}

// calibrate maximizes the posterior of the held-out labels by Newton's method. It also returns the log loss that remains.
func (t *targets) calibrate(held heldOut) (best calibration, loss float64) {
	best = calibration{Offsets: make([]float64, t.columns())}
	for stretch := range best.Slopes {
		best.Slopes[stretch] = usualSlope
	}
	at := t.expand(held, &best)
	step, length := at.newton(), 1.0
	for range newtonSteps {
		tried := best.moved(step, length)
		there := t.expand(held, &tried)
		gain := at.loss + at.penalty - there.loss - there.penalty
		if gain > 0 {
			best, at, step, length = tried, there, there.newton(), 1
		} else {
			length /= 2
		}
		if math.Abs(gain) < enoughGain*at.loss {
			break
		}
	}
	return best, at.loss
}

// moved returns c after a share of a step. No slope falls below half of what it was.
func (c *calibration) moved(step calibration, share float64) calibration {
	for stretch, slope := range c.Slopes {
		if step.Slopes[stretch] < 0 {
			share = min(share, slope/2/-step.Slopes[stretch])
		}
	}
	moved := calibration{Offsets: slices.Clone(c.Offsets), Rivalry: c.Rivalry + float64(share*step.Rivalry)}
	for stretch, slope := range c.Slopes {
		moved.Slopes[stretch] = slope + float64(share*step.Slopes[stretch])
	}
	for column, by := range step.Offsets {
		moved.Offsets[column] += float64(share * by)
	}
	return moved
}

// An expansion is the log loss and the priors' penalty, with the first and second derivatives of their sum.
type expansion struct {
	loss, penalty float64
	first         [shared]float64
	second        [shared][shared]float64 // the lower triangle
	offsets       []offsetTerms
}

type offsetTerms struct {
	first, second float64
	mixed         [shared]float64 // with each shared parameter
}

func (t *targets) expand(held heldOut, c *calibration) *expansion {
	var parts [shards]*expansion
	parallel.For(shards, func(_, shard int) {
		e := &expansion{offsets: make([]offsetTerms, len(c.Offsets))}
		scores, chances := make([]float64, len(c.Offsets)), make([]float64, t.Classes)
		for i := shard * len(held.rows) / shards; i < (shard+1)*len(held.rows)/shards; i++ {
			held.widen(scores, i)
			copy(chances[t.classOf(0):], scores)
			c.apply(t.Outcome, chances)
			if t.exclusive() {
				e.addExclusive(t, held.rows[i], scores, chances)
			} else {
				e.addSeparate(t, held.rows[i], scores, chances[t.classOf(0):])
			}
		}
		parts[shard] = e
	})
	e := priors(c)
	for _, part := range parts {
		e.add(part)
	}
	return e
}

func priors(c *calibration) *expansion {
	e := &expansion{offsets: make([]offsetTerms, len(c.Offsets))}
	for i, slope := range c.Slopes {
		e.penalty += float64(slopeFirmness * (slope/usualSlope - log(slope)))
		e.first[i], e.second[i][i] = slopeFirmness/usualSlope-slopeFirmness/slope, slopeFirmness/(slope*slope)
	}
	e.penalty += float64(rivalryPrecision / 2 * c.Rivalry * c.Rivalry)
	e.first[stretches], e.second[stretches][stretches] = rivalryPrecision*c.Rivalry, rivalryPrecision
	for column, offset := range c.Offsets {
		e.penalty += float64(offsetPrecision / 2 * offset * offset)
		e.offsets[column] = offsetTerms{first: offsetPrecision * offset, second: offsetPrecision}
	}
	return e
}

func (e *expansion) add(other *expansion) {
	e.loss += other.loss
	addTimes(&e.first, 1, &other.first)
	for i := range e.second {
		addTimes(&e.second[i], 1, &other.second[i])
	}
	for column := range e.offsets {
		to, from := &e.offsets[column], &other.offsets[column]
		to.first += from.first
		to.second += from.second
		addTimes(&to.mixed, 1, &from.mixed)
	}
}

func addTimes(sum *[shared]float64, factor float64, x *[shared]float64) {
	for i, value := range x {
		sum[i] += float64(factor * value)
	}
}

// leverage is how much the log odds change with each slope.
func leverage(score float64) (x [shared]float64) {
	for stretch := range stretches {
		x[stretch] = within(stretch, score)
	}
	return x
}

// addTerm adds one score, whose log odds have the gradient x and the given derivatives of the loss.
func (e *expansion) addTerm(column int, x *[shared]float64, first, second float64) {
	offset := &e.offsets[column]
	offset.first += first
	for i, value := range x {
		if value == 0 {
			continue
		}
		bent := float64(second * value)
		e.first[i] += float64(first * value)
		offset.mixed[i] += bent
		for j, other := range x[:i+1] {
			e.second[i][j] += float64(bent * other)
		}
	}
}

func surprise(chance float64) float64 { return -log(max(chance, 1e-300)) }

// addSeparate adds a row whose columns each have a sigmoid.
func (e *expansion) addSeparate(t *targets, row int32, scores, chances []float64) {
	others := rivalsIn(scores)
	for column, chance := range chances {
		class, x := t.classOf(column), leverage(scores[column])
		x[stretches] = others.of(column)
		weight, miss := t.weightOf(row, class), chance
		if t.has(row, class) {
			miss--
		}
		variance := float64(weight * chance * (1 - chance))
		e.loss += float64(weight * surprise(1-math.Abs(miss)))
		e.offsets[column].second += variance
		e.addTerm(column, &x, float64(weight*miss), variance)
	}
}

// addExclusive adds a row whose columns share a softmax.
func (e *expansion) addExclusive(t *targets, row int32, scores, chances []float64) {
	truth := int(t.rows[row][0])
	weight := t.weightOf(row, int32(truth))
	e.loss += float64(weight * surprise(chances[truth]))
	var mean [shared]float64
	for column, chance := range chances {
		if chance > negligible {
			x := leverage(scores[column])
			addTimes(&mean, chance, &x)
		}
	}
	for column, chance := range chances {
		miss := chance
		if column == truth {
			miss--
		} else if chance <= negligible {
			continue
		}
		x := leverage(scores[column])
		addTimes(&x, -1, &mean)
		// A softmax couples the offsets. Twice the variance bounds that, so their steps cannot overshoot together.
		e.offsets[column].second += float64(2 * weight * chance * (1 - chance))
		e.addTerm(column, &x, float64(weight*miss), float64(weight*chance))
	}
}

// newton returns the step to the minimum of the expansion. It eliminates the
// offsets, which leaves a small system in the shared parameters.
func (e *expansion) newton() calibration {
	a, b := e.second, e.first
	for _, o := range e.offsets {
		addTimes(&b, -o.first/o.second, &o.mixed)
		for i := range a {
			addTimes(&a[i], -o.mixed[i]/o.second, &o.mixed)
		}
	}
	for i := shared - 1; i > 0; i-- { // only the lower triangle is right, and only it is used
		for j := range i {
			factor := -a[i][j] / a[i][i]
			addTimes(&a[j], factor, &a[i])
			b[j] += float64(factor * b[i])
		}
	}
	var x [shared]float64
	for i := range x {
		x[i] = -(b[i] + inner(&a[i], &x)) / a[i][i]
	}
	step := calibration{Slopes: [stretches]float64(x[:]), Rivalry: x[stretches], Offsets: make([]float64, len(e.offsets))}
	for column, o := range e.offsets {
		step.Offsets[column] = -(o.first + inner(&o.mixed, &x)) / o.second
	}
	return step
}

func inner(a, b *[shared]float64) (sum float64) {
	for i, x := range a {
		sum += float64(x * b[i])
	}
	return sum
}

// lossWithoutTexts is the log loss of the best guess that looks at no text.
func (t *targets) lossWithoutTexts(rows []int32) (loss float64) {
	for column := range t.columns() {
		class := t.classOf(column)
		var in, out float64
		for _, row := range rows {
			if t.has(row, class) {
				in += t.weightOf(row, class)
			} else {
				out += t.weightOf(row, class)
			}
		}
		loss += float64(in * surprise(in/(in+out)))
		if !t.exclusive() {
			loss += float64(out * surprise(out/(in+out)))
		}
	}
	return loss
}
