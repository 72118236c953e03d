package measure

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

// A step is the weight of the positive and the negative rows that tie, in a ranking from the highest score down.
type step struct{ pos, neg float64 }

// Areas is a value for the AUC, and one for average precision.
type Areas[T any] = [2]T

// A pull is how far the areas shift for each unit of weight that is taken from a
// step, times the weight of the rows that they are means over.
type pull struct{ pos, neg Areas[float64] }

// pullsOf returns a ranking's areas, and the pull of each step. The pulls are exact for taking out a row of the weight least.
func pullsOf(steps iter.Seq[step], positives, negatives, least float64) (Areas[float64], iter.Seq2[step, pull]) {
	// A row that goes changes the precision at its own step and at all lower ones.
	changes := func(s step, tp, all float64) (byPositive, byNegative float64) {
		rest := withoutDust(all-least, all)
		if s.pos == 0 || rest == 0 {
			return 0, 0
		}
		return s.pos * (all - tp) / (all * rest), s.pos * tp / (all * rest)
	}
	var areas Areas[float64]
	var tp, fp, byPositives, byNegatives float64
	for s := range steps {
		areas[0] += s.neg / negatives * (tp + s.pos/2) / positives
		tp, fp = tp+s.pos, fp+s.neg
		if s.pos > 0 {
			byPositive, byNegative := changes(s, tp, tp+fp)
			byPositives, byNegatives = byPositives+byPositive, byNegatives+byNegative
			areas[1] += s.pos / positives * tp / (tp + fp)
		}
	}
	return areas, func(yield func(step, pull) bool) {
		tp, fp, byPositives, byNegatives := 0.0, 0.0, byPositives, byNegatives
		for s := range steps {
			outscored, outscoring := 1-(fp+s.neg/2)/negatives, (tp+s.pos/2)/positives
			tp, fp = tp+s.pos, fp+s.neg
			own := 1.0 // the precision at the step, without the row
			if rest := withoutDust(tp+fp-least, tp+fp); rest > 0 {
				own = (tp - least) / rest
			}
			p := pull{
				pos: Areas[float64]{areas[0] - outscored, areas[1] - own - byPositives},
				neg: Areas[float64]{areas[0] - outscoring, byNegatives},
			}
			if !yield(s, p) {
				return
			}
			byPositive, byNegative := changes(s, tp, tp+fp)
			byPositives, byNegatives = byPositives-byPositive, byNegatives-byNegative
		}
	}
}

// AveragePrecision measures that of a ranking of independent rows, whose weights
// are repeats. It reports false without two positive rows and a negative one.
func AveragePrecision(r *metrics.Ranking) (Spread, bool) {
	positives := r.Positives()
	if positives < 2 || r.Negatives() == 0 {
		return Spread{}, false
	}
	steps := func(yield func(step) bool) {
		var tp, fp float64
		for p := range r.Points() {
			if p.TP == tp && p.FN > 0 { // negative rows between two positive ones pull alike
				continue
			}
			if !yield(step{p.TP - tp, p.FP - fp}) || p.FN == 0 {
				return
			}
			tp, fp = p.TP, p.FP
		}
	}
	_, pulls := pullsOf(steps, positives, r.Negatives(), 1)
	s := Spread{Value: r.AveragePrecision()}
	for at, p := range pulls {
		s.add(p.pos[1]/(positives-1), at.pos)
		s.add(p.neg[1]/positives, at.neg)
	}
	s.draws, s.rows = positives+r.Negatives(), positives
	return s, true
}

// Areas measures the scores of some classes, and returns the means over those that
// have the area. each, unless nil, is given the spreads of every class in which
// at least two draws have rows of it, and two have others.
func (d *Draws) Areas(ctx context.Context, classes []string, each func(class string, areas Areas[Spread])) (Areas[Estimate], error) {
	c := newColumn(d)
	var means Areas[Estimate]
	var covered Areas[float64]
	for area := range means {
		means[area].Shifts = make([]float64, d.count)
	}
	columns, labels := places(d.Columns), places(d.Classes)
	for _, class := range classes {
		at, hasColumn := columns[class]
		label, occurs := labels[class]
		if !hasColumn || !occurs || ctx.Err() != nil || !c.measure(at, label) {
			continue
		}
		var spreads Areas[Spread]
		for area, e := range c.areas {
			if area == 0 && c.negatives == 0 {
				continue
			}
			covered[area]++
			means[area].Value += e.Value
			for draw, shift := range e.Shifts {
				means[area].Shifts[draw] += shift
			}
			spreads[area] = d.Spread(e)
			spreads[area].rows = c.effectivePositives()
		}
		if each != nil && !c.isConcentrated && c.negatives > 0 {
			each(class, spreads)
		}
	}
	for area := range means {
		means[area].Value /= covered[area]
		for draw := range means[area].Shifts {
			means[area].Shifts[draw] /= covered[area]
		}
	}
	return means, ctx.Err()
}

func places(names []string) map[string]int {
	at := make(map[string]int, len(names))
	for i, name := range names {
		at[name] = i
	}
	return at
}

// A column measures one class's scores. Its memory serves one class after another.
type column struct {
	*Draws
	least float64 // weight of a row

	isPositive           []bool
	stepOf               []int32
	ofDraw               []step // what goes with each draw
	positives, negatives float64
	isConcentrated       bool // one draw has all the positive rows, or all the others
	areas                Areas[Estimate]
}

func newColumn(d *Draws) *column {
	c := &column{Draws: d, least: math.Inf(1), isPositive: make([]bool, d.Len()), stepOf: make([]int32, d.Len()), ofDraw: make([]step, d.count)}
	for row := range d.Len() {
		if weight := d.taken(row); weight > 0 {
			c.least = min(c.least, weight)
		}
	}
	for area := range c.areas {
		c.areas[area].Shifts = make([]float64, d.count)
	}
	return c
}

// measure reports false if no row has the label.
func (c *column) measure(at, label int) bool {
	steps := c.rank(at, label)
	if c.positives == 0 {
		return false
	}
	areas, each := pullsOf(slices.Values(steps), c.positives, c.negatives, c.least)
	pulls := make([]pull, 0, len(steps))
	for _, p := range each {
		pulls = append(pulls, p)
	}
	for area := range c.areas {
		c.areas[area].Value = areas[area]
		clear(c.areas[area].Shifts)
	}
	c.isConcentrated = false
	aucShifts, precisionShifts := c.areas[0].Shifts, c.areas[1].Shifts
	for row, isPositive := range c.isPositive {
		draw, weight, p := c.drawOf(row), c.taken(row), &pulls[c.stepOf[row]]
		positives := withoutDust(c.positives-c.ofDraw[draw].pos, c.positives)
		negatives := withoutDust(c.negatives-c.ofDraw[draw].neg, c.negatives)
		switch {
		case positives == 0 || negatives == 0:
			c.isConcentrated = true
		case isPositive:
			aucShifts[draw] += weight * p.pos[0] / positives
			precisionShifts[draw] += weight * p.pos[1] / positives
		default:
			aucShifts[draw] += weight * p.neg[0] / negatives
			precisionShifts[draw] += weight * p.neg[1] / positives
		}
	}
	return true
}

// rank has a step for each distinct score of a positive row, and one for each
// gap beside them. Only the positive rows are sorted, which are mostly few.
func (c *column) rank(at, label int) []step {
	width := len(c.Columns)
	var rising []float64
	for row := range c.isPositive {
		if c.TruthSets == nil {
			c.isPositive[row] = c.Truth[row] == label
		} else {
			c.isPositive[row] = slices.Contains(c.TruthSets[row], label)
		}
		if c.isPositive[row] {
			rising = append(rising, c.Scores[row*width+at])
		}
	}
	slices.Sort(rising)
	rising = slices.Compact(rising)
	steps := make([]step, 2*len(rising)+1)
	c.positives, c.negatives = 0, 0
	clear(c.ofDraw)
	for row, isPositive := range c.isPositive {
		below, ties := slices.BinarySearch(rising, c.Scores[row*width+at])
		place := 2 * (len(rising) - below)
		if ties {
			place--
		}
		c.stepOf[row] = int32(place)
		weight, ofDraw := Weight(c.Sample, row), &c.ofDraw[c.drawOf(row)]
		if isPositive {
			steps[place].pos, c.positives, ofDraw.pos = steps[place].pos+weight, c.positives+weight, ofDraw.pos+c.taken(row)
		} else {
			steps[place].neg, c.negatives, ofDraw.neg = steps[place].neg+weight, c.negatives+weight, ofDraw.neg+c.taken(row)
		}
	}
	return steps
}

// effectivePositives is Kish's number of draws with positive rows.
func (c *column) effectivePositives() float64 {
	squares := 0.0
	for draw, s := range c.ofDraw {
		squares += float64(square(s.pos) * c.repeats(draw))
	}
	return square(c.positives) / squares
}
