package search

import (
	"context"
	"math"
	"slices"

	"github.com/assay/assay/internal/arithmetic/measure"
)

// A mover moves the offsets of rows with one label, one class at a time.
type mover struct {
	Problem
	classes []int // of each column
	logits  []float64
	offsets []float64
	top     [][2]int // each row's best column and its second, with the offsets
	table   *measure.Table
}

// Offsets returns an offset for each of two columns or more. What the classes share is a
// multiple of the logarithm of their rarity, which is all that a calibrated model needs.
func (p Problem) Offsets(ctx context.Context) ([]float64, error) {
	const passes, reach = 2, 10
	m := &mover{Problem: p, classes: p.classOfColumns(), logits: make([]float64, len(p.Scores)), top: make([][2]int, p.Len())}
	for i, score := range p.Scores {
		m.logits[i] = Logarithm(score, p.Probabilities)
	}
	m.start(make([]float64, len(p.Columns)))
	deviation := priorDeviation(m.leads())
	shared := m.shared(deviation)
	m.start(slices.Clone(shared))

	var rows bins
	rowsPerWeight := p.rowsPerWeight()
	for step := 0; step < passes*len(shared) && ctx.Err() == nil; step++ {
		column := step % len(shared)
		g := grid{shared[column] - float64(reach*deviation), 2 * reach * deviation / (gridSize - 1)}
		evidence := m.table.RowsPerUnit(p.Metric, m.classes[column]) * rowsPerWeight
		m.move(column, g.shrunk(m.sweep(column, g, &rows), evidence, shared[column], deviation))
	}
	unit := math.Pow(10, math.Floor(math.Log10(deviation))-3)
	for i, offset := range m.offsets {
		m.offsets[i] = Round(math.Round(offset/unit)*unit, 8) + 0 // not −0
	}
	return m.offsets, ctx.Err()
}

func (m *mover) logit(row, column int) float64 { return m.logits[row*len(m.classes)+column] }

func (m *mover) moved(row, column int) float64 { return m.logit(row, column) + m.offsets[column] }

func (m *mover) findTop(row int) {
	first, second := 0, 1
	if m.moved(row, 1) > m.moved(row, 0) {
		first, second = 1, 0
	}
	for column := 2; column < len(m.classes); column++ {
		if moved := m.moved(row, column); moved > m.moved(row, first) {
			first, second = column, first
		} else if moved > m.moved(row, second) {
			second = column
		}
	}
	m.top[row] = [2]int{first, second}
}

// rival is a row's best column but for one.
func (m *mover) rival(row, column int) int {
	if m.top[row][0] == column {
		return m.top[row][1]
	}
	return m.top[row][0]
}

func (m *mover) start(offsets []float64) {
	m.offsets, m.table = offsets, measure.NewTable(m.Classes, m.Scope)
	for row, truth := range m.Truth {
		m.findTop(row)
		m.table.Add(truth, m.classes[m.top[row][0]], measure.Weight(m.Sample, row))
	}
	m.table.Keep()
}

func (m *mover) columnOfClasses() []int {
	columns := slices.Repeat([]int{measure.None}, len(m.Classes))
	for column, class := range m.classes {
		columns[class] = column
	}
	return columns
}

// leads are how far each row's truth is ahead of its best rival.
func (m *mover) leads() (leads []float64) {
	columns := m.columnOfClasses()
	for row, truth := range m.Truth {
		if column := columns[truth]; column != measure.None {
			leads = append(leads, m.logit(row, column)-m.logit(row, m.rival(row, column)))
		}
	}
	return leads
}

// shared returns the best offsets that follow the classes' rarity alone.
func (m *mover) shared(deviation float64) []float64 {
	const tries, perDeviation = 16, 8
	columns, rarity, total := m.columnOfClasses(), make([]float64, len(m.classes)), 0.0
	for row, truth := range m.Truth {
		if column := columns[truth]; column != measure.None {
			rarity[column] += measure.Weight(m.Sample, row)
			total += measure.Weight(m.Sample, row)
		}
	}
	for column, support := range rarity {
		if support > 0 {
			rarity[column] = math.Log(total / float64(len(rarity)) / support)
		}
	}
	best, most := m.offsets, m.worth(m.table)
	for try := 1; try <= tries; try++ {
		offsets := slices.Clone(rarity)
		for column := range offsets {
			offsets[column] *= deviation * float64(try) / perDeviation
		}
		m.start(offsets)
		if worth := m.worth(m.table); worth > most+1e-13 {
			best, most = offsets, worth
		}
	}
	return best
}

func (m *mover) repredict(row, from, to int) {
	if from != to {
		weight := measure.Weight(m.Sample, row)
		m.table.Add(m.Truth[row], m.classes[from], -weight)
		m.table.Add(m.Truth[row], m.classes[to], weight)
	}
}

// sweep returns the worth of each offset of the grid for one column.
func (m *mover) sweep(column int, g grid, rows *bins) []float64 {
	defer m.table.Undo()
	rows.clear()
	for row := range m.top {
		rival := m.rival(row, column)
		m.repredict(row, m.top[row][0], rival)
		wins := math.Ceil((m.moved(row, rival) - m.logit(row, column) - g.low) / g.step)
		if wins < gridSize {
			bin := int(max(wins, 0))
			rows[bin] = append(rows[bin], int32(row))
		}
	}
	worth := make([]float64, gridSize)
	for i := range worth {
		if i > 0 && len(rows[i]) == 0 {
			worth[i] = worth[i-1]
			continue
		}
		for _, row := range rows[i] {
			m.repredict(int(row), m.rival(int(row), column), column)
		}
		worth[i] = m.worth(m.table)
	}
	return worth
}

func (m *mover) move(column int, offset float64) {
	m.offsets[column] = offset
	for row, top := range m.top {
		if top[0] == column || top[1] == column || m.moved(row, column) > m.moved(row, top[1]) {
			m.findTop(row)
			m.repredict(row, top[0], m.top[row][0])
		}
	}
	m.table.Keep()
}
