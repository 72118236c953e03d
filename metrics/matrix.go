package metrics

import "fmt"

// A Matrix is a confusion matrix, with a row for each true class and a column for each predicted one.
type Matrix [][]float64

// maxMatrixSide keeps a Matrix within 2 GiB.
const maxMatrixSide = 1 << 14

// Matrix lays out the cells between labels, in that order; pass Labels for all
// of them. It refuses a label given twice, a list of which none is a truth, and
// more than 16,384 labels, for which there is Cells.
func (c *Counts[L]) Matrix(labels []L) (Matrix, error) {
	if len(labels) > maxMatrixSide {
		return nil, fmt.Errorf("a matrix of %d classes is too large, the limit is %d: list the cells in use", len(labels), maxMatrixSide)
	}
	m := newMatrix(len(labels))
	if err := c.within(labels, func(t, p int, weight float64) { m[t][p] = weight }); err != nil {
		return nil, err
	}
	return m, nil
}

func newMatrix(side int) Matrix {
	m := make(Matrix, side)
	for i := range m {
		m[i] = make([]float64, side)
	}
	return m
}

// ByTruth returns m with each row divided by its sum. An empty row stays zero.
func (m Matrix) ByTruth() Matrix { return m.shares(func(t, _ int) int { return t }) }

// ByPrediction returns m with each column divided by its sum. An empty column stays zero.
func (m Matrix) ByPrediction() Matrix { return m.shares(func(_, p int) int { return p }) }

// ByTotal returns m divided by the sum of all its cells.
func (m Matrix) ByTotal() Matrix { return m.shares(func(_, _ int) int { return 0 }) }

// shares divides each cell by the sum of the cells in its group.
func (m Matrix) shares(group func(truth, pred int) int) Matrix {
	sums, shares := make([]float64, len(m)), newMatrix(len(m))
	for t, row := range m {
		for p, weight := range row {
			sums[group(t, p)] += weight
		}
	}
	for t, row := range m {
		for p, weight := range row {
			shares[t][p] = AsZero.divide(weight, sums[group(t, p)])
		}
	}
	return shares
}
