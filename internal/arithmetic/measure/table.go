// Package measure gives a metric, named by its path in a report, as rows come
// and go. That is what both the search for a rule and the jackknife need: each
// change costs only the classes that it touches.
package measure

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

// None is no class: an unanswered row, or a name that a sample lacks.
const None = -1

// A Scope says how a sample's rows are scored.
type Scope struct {
	// Listed says which of the sample's classes count in averages. Nil is all.
	Listed []bool
	// Idle is the number of classes that count in averages without having rows.
	Idle         int
	ZeroDivision metrics.ZeroDivision
	// Unknown, unless empty, is the class that unanswered rows are predicted as.
	Unknown string
	// Repeats takes a weight as a number of independent rows.
	Repeats bool
}

// A tally is the weight of the rows where a class is true, predicted, and both.
type tally struct{ actual, predicted, hits float64 }

// The rates, as indexes.
const (
	precision = iota
	recall
	f1
	specificity
)

// fraction is a rate as its numerator and denominator, among rows of some total weight.
func (c tally) fraction(rate int, total float64) (part, whole float64) {
	switch rate {
	case precision:
		return c.hits, c.predicted
	case recall:
		return c.hits, c.actual
	case f1:
		return 2 * c.hits, c.actual + c.predicted
	}
	return total - c.actual - c.predicted + c.hits, total - c.actual
}

type mean struct{ sum, weight float64 }

func (m *mean) add(value, weight float64) {
	if !math.IsNaN(value) {
		m.sum += float64(value * weight)
		m.weight += weight
	}
}

func (m mean) value() float64 { return m.sum / m.weight }

// classSums and rowSums are all that the metrics depend on.
type classSums struct {
	macro, weighted [3]mean
	pooled          tally
	recalls         mean
	// Over all classes, listed or not: actual × predicted, actual², predicted².
	chance, actualSquares, predictedSquares float64
}

type rowSums struct {
	total, right, answered, answeredRight float64
	samples                               [3]mean
}

// A Table counts rows by class. Changes can be kept or taken back.
type Table struct {
	scope     Scope
	unknown   int
	undefined float64 // the value of 0/0
	tallies   []tally // the last is that of unanswered rows

	classes        classSums // as of the last Keep
	rows, keptRows rowSums
	changed        []change
	isChanged      []bool

	// Once many classes have changed, their sums are carried on from one value to the next.
	carried   *classSums
	sinceThen []change
	isSince   []bool
}

// A change is a class whose tally has moved since the last Keep.
type change struct {
	class int
	was   tally
}

// NewTable returns an empty table for rows with these classes.
func NewTable(classes []string, scope Scope) *Table {
	t := &Table{scope: scope, unknown: None, tallies: make([]tally, len(classes)+1), isChanged: make([]bool, len(classes)+1)}
	t.isSince = make([]bool, len(t.tallies))
	if scope.Unknown != "" {
		t.unknown = slices.Index(classes, scope.Unknown)
	}
	t.undefined = metrics.Outcomes{ZeroDivision: scope.ZeroDivision}.Precision()
	for rate := range t.classes.macro {
		t.classes.macro[rate].add(t.undefined, float64(scope.Idle))
	}
	return t
}

// TableOf returns a table of the sample's predictions.
func TableOf(s *stats.Sample, scope Scope) *Table {
	t := NewTable(s.Classes, scope)
	for row := range s.Len() {
		t.addRow(s, row, Weight(s, row))
	}
	t.Keep()
	return t
}

// Weight is that of one of the sample's rows.
func Weight(s *stats.Sample, row int) float64 {
	if s.Weights == nil {
		return 1
	}
	return s.Weights[row]
}

func (t *Table) touch(class int) *tally {
	if !t.isChanged[class] {
		t.isChanged[class] = true
		t.changed = append(t.changed, change{class, t.tallies[class]})
	}
	if t.carried != nil && !t.isSince[class] {
		t.isSince[class] = true
		t.sinceThen = append(t.sinceThen, change{class, t.tallies[class]})
	}
	return &t.tallies[class]
}

// Add counts a row with one label. A negative weight takes it out again.
func (t *Table) Add(truth, pred int, weight float64) {
	isAnswered := pred != None && pred != t.unknown
	switch {
	case isAnswered:
		t.rows.answered += weight
	case t.unknown != None:
		pred = t.unknown
	default:
		pred = len(t.tallies) - 1
	}
	t.rows.total += weight
	t.touch(truth).actual += weight
	t.touch(pred).predicted += weight
	if truth != pred {
		return
	}
	t.tallies[truth].hits += weight
	t.rows.right += weight
	if isAnswered {
		t.rows.answeredRight += weight
	}
}

// AddTruth counts a true label of a multi-label row.
func (t *Table) AddTruth(label int, weight float64) { t.touch(label).actual += weight }

// AddLabel counts a predicted label of a multi-label row.
func (t *Table) AddLabel(label int, isTrue bool, weight float64) {
	c := t.touch(label)
	c.predicted += weight
	if isTrue {
		c.hits += weight
	}
}

// AddShape counts a multi-label row as a whole, by the sizes of its sets.
func (t *Table) AddShape(actual, predicted, hits int, weight float64) {
	t.rows.total += weight
	if hits == actual && hits == predicted {
		t.rows.right += weight
	}
	row := tally{float64(actual), float64(predicted), float64(hits)}
	for rate := range t.rows.samples {
		t.rows.samples[rate].add(t.rate(row, rate), weight)
	}
}

func (t *Table) addRow(s *stats.Sample, row int, weight float64) {
	if s.TruthSets == nil {
		t.Add(s.Truth[row], s.Pred[row], weight)
		return
	}
	truth, pred, hits := s.TruthSets[row], s.PredSets[row], 0
	for _, label := range truth {
		t.AddTruth(label, weight)
	}
	for _, label := range pred {
		isTrue := slices.Contains(truth, label)
		t.AddLabel(label, isTrue, weight)
		if isTrue {
			hits++
		}
	}
	t.AddShape(len(truth), len(pred), hits, weight)
}

func (t *Table) rate(c tally, rate int) float64 {
	part, whole := c.fraction(rate, t.rows.total)
	if whole == 0 {
		return t.undefined
	}
	return part / whole
}

func (t *Table) isListed(class int) bool {
	return class < len(t.tallies)-1 && (t.scope.Listed == nil || t.scope.Listed[class])
}

// InUse lists those of the table's classes that are listed, and are some row's truth or prediction.
func (t *Table) InUse(classes []string) (inUse []string) {
	for i, class := range classes {
		if t.isListed(i) && t.tallies[i] != (tally{}) {
			inUse = append(inUse, class)
		}
	}
	return inUse
}

// addClass adds a class to the sums, or with a sign of −1 takes it out. One without rows is in no average.
func (t *Table) addClass(sums *classSums, class int, c tally, sign float64) {
	if c == (tally{}) {
		return
	}
	sums.chance += float64(sign * c.actual * c.predicted)
	sums.actualSquares += float64(sign * c.actual * c.actual)
	sums.predictedSquares += float64(sign * c.predicted * c.predicted)
	if c.actual > 0 {
		sums.recalls.add(c.hits/c.actual, sign)
	}
	if !t.isListed(class) {
		return
	}
	sums.pooled.actual += float64(sign * c.actual)
	sums.pooled.predicted += float64(sign * c.predicted)
	sums.pooled.hits += float64(sign * c.hits)
	for rate := range sums.macro {
		value := t.rate(c, rate)
		sums.macro[rate].add(value, sign)
		sums.weighted[rate].add(value, sign*c.actual)
	}
}

// current returns the sums over classes with the changes so far. A few changes are
// added afresh each time, so that no rounding builds up.
func (t *Table) current() classSums {
	const few = 16
	sums, changes := t.classes, t.changed
	if t.carried != nil {
		sums, changes = *t.carried, t.sinceThen
	}
	for _, c := range changes {
		now := &t.tallies[c.class]
		*now = tally{withoutDust(now.actual, c.was.actual), withoutDust(now.predicted, c.was.predicted), withoutDust(now.hits, c.was.hits)}
		t.addClass(&sums, c.class, c.was, -1)
		t.addClass(&sums, c.class, *now, 1)
	}
	if len(t.changed) > few {
		t.carry(new(sums))
	}
	return sums
}

// carry starts from these sums, or with nil from those of the last Keep.
func (t *Table) carry(sums *classSums) {
	for _, c := range t.sinceThen {
		t.isSince[c.class] = false
	}
	t.carried, t.sinceThen = sums, t.sinceThen[:0]
}

// withoutDust is 0 for what rounding leaves when all the weights of a sum are taken out.
func withoutDust(now, was float64) float64 {
	if now < was*1e-11 {
		return 0
	}
	return now
}

// Keep makes the changes so far lasting.
func (t *Table) Keep() {
	t.classes, t.keptRows = t.current(), t.rows
	t.forget()
}

// Undo takes back the changes since the last Keep.
func (t *Table) Undo() {
	for _, c := range t.changed {
		t.tallies[c.class] = c.was
	}
	t.rows = t.keptRows
	t.forget()
}

func (t *Table) forget() {
	for _, c := range t.changed {
		t.isChanged[c.class] = false
	}
	t.changed = t.changed[:0]
	t.carry(nil)
}
