package predictions

import (
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// A sample is what the first rows of a table show of one column. It leaves out
// empty cells, which are for the decoder to refuse with their line.
type sample struct {
	table *table.Table
	cells []string
}

func sampleOf(t *table.Table, column int) sample {
	s := sample{table: t}
	for _, row := range t.Sample {
		if cell := strings.TrimSpace(row[column]); cell != "" {
			s.cells = append(s.cells, cell)
		}
	}
	return s
}

func (s sample) all(holds func(cell string) bool) bool {
	return !slices.ContainsFunc(s.cells, func(cell string) bool { return !holds(cell) })
}

// isNumeric lets a few faulty cells pass, so that they are reported as such.
func (s sample) isNumeric() bool {
	numbers := 0
	for _, cell := range s.cells {
		if _, isNumber := s.table.Number(cell); isNumber {
			numbers++
		}
	}
	return 2*numbers >= len(s.cells)
}

func (s sample) hasFractions() bool {
	return s.isNumeric() && slices.ContainsFunc(s.cells, func(cell string) bool {
		v, isNumber := s.table.Number(cell)
		return isNumber && v != math.Trunc(v)
	})
}

// isWithin reports whether every cell that is a number lies in a range.
func (s sample) isWithin(low, high float64) bool {
	return s.all(func(cell string) bool {
		v, isNumber := s.table.Number(cell)
		return !isNumber || v >= low && v <= high
	})
}

// isDistinct reports whether nine values in ten are there only once, as ids and texts are.
func (s sample) isDistinct() bool { return len(s.cells) > 0 && 10*len(s.labels()) >= 9*len(s.cells) }

func (s sample) isIndicator() bool {
	return s.all(func(cell string) bool { return table.IsIndicator(s.table.Label(cell)) })
}

func (s sample) isLists() bool { return len(s.cells) > 0 && s.all(table.IsList) }

// lists returns the items of each cell that is a well-formed list.
func (s sample) lists() [][]string {
	var lists [][]string
	for _, cell := range s.cells {
		if items, err := table.List(cell); err == nil {
			lists = append(lists, items)
		}
	}
	return lists
}

// labels returns the distinct labels, in order.
func (s sample) labels() []string {
	labels := make([]string, len(s.cells))
	for i, cell := range s.cells {
		labels[i] = cleanLabel(s.table, cell)
	}
	label.Sort(labels)
	return slices.Compact(labels)
}

// mayBeLabels tells classes, which repeat and are short, from ids and texts.
func (s sample) mayBeLabels() bool {
	const enoughRows, longestLabel = 10, 60
	labels := s.labels()
	return !s.hasFractions() && (len(s.cells) < enoughRows || len(labels) < len(s.cells)) &&
		s.all(func(cell string) bool { return len(cell) <= longestLabel || table.IsList(cell) })
}

// rounding is how far from 1 the sum of a row's rounded probabilities may be.
const rounding = 0.02

// sumToOne reports whether these columns hold a distribution in every sampled row.
func sumToOne(t *table.Table, columns []int) bool {
	return !slices.ContainsFunc(t.Sample, func(row []string) bool {
		sum := 0.0
		for _, column := range columns {
			v, _ := t.Number(row[column])
			sum += v
		}
		return math.Abs(sum-1) > rounding
	})
}
