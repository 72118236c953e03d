// Package noise turns a model's probabilities into the chance that a label is wrong.
//
// It takes a row's true class to follow the probabilities, raised to some power,
// and its label to be that class or, at some rate, another. The power, the rates
// and where wrong labels go are fitted by expectation-maximization, and Bayes'
// rule then gives each row's answer. What tells wrong labels from hard rows is
// that they are as common where the model is sure as where it is not.
package noise

import (
	"cmp"
	"math"
	"slices"
)

const (
	mostFitted = 50_000 // rows
	steps      = 60
	// Real mistakes gather where rows are hard, which the fit takes for a weak model. So it assumes this many at least.
	leastRate    = 0.02
	leastFlagged = 0.25 // suspicion
	mostRate     = 0.45
	mostPower    = 8
)

// Each class's rate, and where its wrong labels go, start from those of all classes with the weight of so many rows.
var (
	RatePrior        = 1000.0
	DestinationPrior = 1000.0 // for each other class
)

// A Model says how labels go wrong.
type Model struct {
	power   float64
	rate    float64
	rows    []float64            // by true class
	wrong   []float64            // of those, under another label
	flipped map[[2]int32]float64 // by true class and label
}

// Fit learns from rows whose probabilities come from a model that has not seen them.
func Fit(rows []Row, classes int) *Model {
	return fit(sample(len(rows), func(i int) Row { return rows[i] }), classes, leastRate)
}

// FitCells is Fit for the cells of a multi-label corpus, whose classes are no and yes.
func FitCells(rows, classes int, cell func(row, class int) Row) *Model {
	cells := sample(rows*classes, func(i int) Row { return cell(i/classes, i%classes) })
	return fit(cells, 2, leastRate/float64(classes))
}

func fit(rows []Row, classes int, least float64) *Model {
	m := &Model{power: 1.5, rate: 0.05, rows: make([]float64, classes), wrong: make([]float64, classes)}
	for range steps {
		m = m.step(rows)
		m.rate = max(m.rate, least)
	}
	return m
}

// sample takes all rows, or some at steps of the golden ratio, which no period in their order can match.
func sample(n int, row func(i int) Row) []Row {
	taken := make([]Row, min(n, mostFitted))
	for i := range taken {
		at := i
		if n > mostFitted {
			at = int(math.Mod(float64(i)*math.Phi, 1) * float64(n))
		}
		taken[i] = row(at)
	}
	return taken
}

// step is one round of expectation-maximization, with one step of Newton's method for the power.
func (m *Model) step(rows []Row) *Model {
	next := &Model{rows: make([]float64, len(m.rows)), wrong: make([]float64, len(m.rows)), flipped: map[[2]int32]float64{}}
	var wrong, slope, curvature float64
	for i := range rows {
		r := &rows[i]
		before, after := m.beliefs(r)
		var mean, square float64
		for k, log := range r.logs {
			log := float64(log)
			mean, square, slope = mean+before[k]*log, square+before[k]*log*log, slope+(after[k]-before[k])*log
		}
		curvature, wrong = curvature+square-mean*mean, wrong+1-after[0]
		next.rows[r.classes[0]] += after[0]
		for k := 1; k < r.named; k++ {
			if after[k] > 1e-3 {
				next.rows[r.classes[k]] += after[k]
				next.wrong[r.classes[k]] += after[k]
				next.flipped[[2]int32{r.classes[k], r.classes[0]}] += after[k]
			}
		}
	}
	// Where the rows cannot tell wrong labels from a weak model, the larger denominator lets the rate sink.
	n := float64(len(rows))
	next.rate = min(wrong/(n+3*math.Sqrt(n)), mostRate)
	next.power = min(max(m.power+slope/(curvature+1), m.power/2), m.power*2, mostPower)
	return next
}

// beliefs returns the probabilities of a row's classes before its label is seen, and after.
func (m *Model) beliefs(r *Row) (before, after [entries]float64) {
	highest := float64(max(r.logs[0], r.logs[1]))
	var sumBefore, sumAfter float64
	for k, count := range r.counts {
		if count == 0 {
			continue
		}
		chance := m.rate / float64(len(m.rows)-1)
		if k < r.named {
			chance = m.chance(r.classes[k], r.classes[0])
		}
		before[k] = float64(count) * math.Exp(m.power*(float64(r.logs[k])-highest))
		after[k] = before[k] * chance
		sumBefore, sumAfter = sumBefore+before[k], sumAfter+after[k]
	}
	for k := range entries {
		before[k], after[k] = before[k]/sumBefore, after[k]/sumAfter
	}
	return before, after
}

// chance is the probability that a row of a class gets the label.
func (m *Model) chance(class, label int32) float64 {
	rate := min((m.wrong[class]+RatePrior*m.rate)/(m.rows[class]+RatePrior), mostRate)
	if class == label {
		return 1 - rate
	}
	others := float64(len(m.rows) - 1)
	return rate * (m.flipped[[2]int32{class, label}] + DestinationPrior) / (m.wrong[class] + DestinationPrior*others)
}

// Judge returns the probability that a row's label is wrong, and its likeliest class if so.
func (m *Model) Judge(r *Row) (suspicion float64, instead int32) {
	_, after := m.beliefs(r)
	for _, p := range after[1:] {
		suspicion += p
	}
	return min(suspicion, 1), r.classes[1+slices.Index(after[1:r.named], slices.Max(after[1:r.named]))]
}

// Flag marks the most suspect rows, as many as are expected to be wrong, unless they are hardly suspect.
func Flag(suspicions []float64) []bool {
	order, expected := make([]int, len(suspicions)), 0.0
	for row, suspicion := range suspicions {
		order[row], expected = row, expected+suspicion
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(suspicions[b], suspicions[a]) })
	flagged := make([]bool, len(suspicions))
	for _, row := range order[:int(math.Round(expected))] {
		flagged[row] = suspicions[row] >= leastFlagged
	}
	return flagged
}
