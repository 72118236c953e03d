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

	"github.com/assay/assay/internal/work/parallel"
)

const (
	mostFitted = 30_000 // rows
	steps      = 30
	mostPower  = 8
	mostRate   = 0.45
	// Real mistakes gather where rows are hard, which the fit takes for a weak model. So it assumes this many at least.
	leastRate    = 0.02
	leastFlagged = 0.25 // suspicion

	// A class's rate starts from that of all classes, with the weight of so many rows.
	ratePrior = 1000
	// Where its wrong labels go starts from an even spread, with the weight of so many.
	spreadPrior = 2
	// The labels must be this much likelier to be taken as directed, in nats a row and in all.
	worthDirecting, worthInAll = 0.01, 10
)

// A Model says how labels go wrong.
type Model struct {
	power, rate float64
	first       float64 // what rate is multiplied by for class 0
	// directed lets a class's wrong labels favour certain others. Otherwise they are spread evenly.
	directed bool
	rows     []float64            // by true class
	wrong    []float64            // of those, under another label
	flipped  map[[2]int32]float64 // by true class and label; nil before the first step
	fit      float64              // the mean log-likelihood of the labels, a step ago
}

// Fit learns from rows whose probabilities come from a model that has not seen them.
func Fit(rows []Row, classes int) *Model {
	rows = sample(len(rows), func(i int) Row { return rows[i] })
	if classes == 2 {
		return fit(rows, classes, 1, false)
	}
	var models [2]*Model
	parallel.For(len(models), func(_, i int) { models[i] = fit(rows, classes, 1, i == 1) })
	even, directed := models[0], models[1]
	if directed.fit > even.fit+worthDirecting+worthInAll/float64(len(rows)) {
		return directed
	}
	return even
}

// FitCells is Fit for a multi-label corpus. Each cell is a row of its own, whose classes are no and yes.
// It starts from as many labels too many as too few.
func FitCells(rows, classes int, cell func(row, class int) Row) *Model {
	cells := sample(rows*classes, func(i int) Row { return cell(i/classes, i%classes) })
	yes := 0
	for _, cell := range cells {
		yes += int(cell.classes[0])
	}
	return fit(cells, 2, min(float64(yes+1)/float64(len(cells)-yes+1), 1), false)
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

func fit(rows []Row, classes int, first float64, directed bool) *Model {
	m := &Model{power: 1.5, rate: 0.1, first: first, directed: directed, rows: make([]float64, classes), wrong: make([]float64, classes)}
	for range steps {
		m = m.step(rows)
	}
	return m
}

// step is one round of expectation-maximization, with one step of Newton's method for the power.
func (m *Model) step(rows []Row) *Model {
	classes, n := len(m.rows), float64(len(rows))
	next := &Model{first: m.first, directed: m.directed, flipped: map[[2]int32]float64{}}
	next.rows, next.wrong = make([]float64, classes), make([]float64, classes)
	var wrong, slope, curvature float64
	for i := range rows {
		r := &rows[i]
		before, after, likelihood := m.beliefs(r)
		var mean, square float64
		for k, log := range r.logs {
			log := float64(log)
			mean, square, slope = mean+before[k]*log, square+before[k]*log*log, slope+(after[k]-before[k])*log
		}
		curvature, wrong = curvature+square-mean*mean, wrong+1-after[0]
		next.fit += math.Log(likelihood) / n
		next.count(r, &after)
	}
	// Where the rows cannot tell wrong labels from a weak model, the larger denominator lets the rate sink.
	exposed := n - (1-m.first)*next.rows[0]
	next.rate = min(max(wrong/(exposed+2*math.Sqrt(exposed)), leastRate), mostRate)
	next.power = min(max(m.power+slope/(curvature+1), m.power/2), m.power*2, mostPower)
	return next
}

func (m *Model) count(r *Row, belief *[entries]float64) {
	const negligible = 1e-3
	label := r.classes[0]
	m.rows[label] += belief[0]
	for k := 1; k < r.named; k++ {
		if belief[k] < negligible {
			continue
		}
		class := r.classes[k]
		m.rows[class] += belief[k]
		m.wrong[class] += belief[k]
		if m.directed {
			m.flipped[[2]int32{class, label}] += belief[k]
		}
	}
}

// beliefs returns the probabilities of a row's entries before its label is seen and after, and that of the label.
func (m *Model) beliefs(r *Row) (before, after [entries]float64, likelihood float64) {
	highest := float64(max(r.logs[0], r.logs[1]))
	var sumBefore, sumAfter float64
	for k, count := range r.counts {
		if count == 0 {
			continue
		}
		class := r.classes[min(k, rivals)] // the last rival stands for the crowds
		before[k] = float64(count) * math.Exp(m.power*(float64(r.logs[k])-highest))
		after[k] = before[k] * m.chance(class, r.classes[0], k < r.named)
		sumBefore, sumAfter = sumBefore+before[k], sumAfter+after[k]
	}
	for k := range entries {
		before[k], after[k] = before[k]/sumBefore, after[k]/sumAfter
	}
	return before, after, sumAfter / sumBefore
}

// chance is the probability that a row of a class gets the label.
func (m *Model) chance(class, label int32, named bool) float64 {
	usual := m.rate
	if class == 0 {
		usual *= m.first
	}
	rate := min((m.wrong[class]+ratePrior*usual)/(m.rows[class]+ratePrior), mostRate)
	even := 1 / float64(len(m.rows)-1)
	switch {
	case class == label:
		return 1 - rate
	case !m.directed:
		return rate * even
	case m.flipped == nil: // any class may turn out to be the favourite
		return rate
	}
	others := 0.0
	if named {
		others = max(m.flipped[[2]int32{class, label}]-1, 0) // a row is no evidence for itself
	}
	return rate * (others + spreadPrior*even) / (max(m.wrong[class]-1, 0) + spreadPrior)
}

// Judge returns the probability that a row's label is wrong, and its likeliest class if so.
func (m *Model) Judge(r *Row) (suspicion float64, instead int32) {
	_, after, _ := m.beliefs(r)
	for _, p := range after[1:] {
		suspicion += p
	}
	named := after[1:r.named]
	return min(suspicion, 1), r.classes[1+slices.Index(named, slices.Max(named))]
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
