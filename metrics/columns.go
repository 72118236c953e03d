package metrics

import (
	"errors"
	"fmt"
	"slices"
)

// columns holds the scores of several columns, each in the same number of groups.
type columns[L Label] struct {
	index  index[L]
	groups [][]group // by column; nil before the first use
	rows   int64
}

// start checks the settings and makes the groups, once.
func (c *columns[L]) start(labels []L, groups int, b Binning) (err error) {
	if c.groups != nil {
		if len(labels) != len(c.groups) || groups != len(c.groups[0]) {
			return fmt.Errorf("the settings were changed after rows were added, to the columns (%s)", list(labels))
		}
		return nil
	}
	if len(labels) == 0 {
		return errors.New("no label is given for the score columns")
	}
	if err := b.check(); err != nil {
		return err
	}
	if c.index, err = newIndex(labels); err != nil {
		return err
	}
	c.groups = make([][]group, len(labels))
	for i := range c.groups {
		c.groups[i] = make([]group, groups)
	}
	return nil
}

// checkScoreRows refuses scores and weights that do not suit rows true labels and these columns.
func checkScoreRows(rows, columns int, scores [][]float64, weights []float64) error {
	if err := checkRows(rows, len(scores), "rows of scores", weights); err != nil {
		return err
	}
	for i, row := range scores {
		if len(row) != columns {
			return fmt.Errorf("the row at index %d has %d scores, for %d classes", i, len(row), columns)
		}
		if err := checkScores(row); err != nil {
			return fmt.Errorf("in the row at index %d, %w", i, err)
		}
	}
	return nil
}

func (c *columns[L]) missingColumn(label L, row int) error {
	return fmt.Errorf("the true label %s at index %d has no score column (%s)", show(label), row, list(c.index.labels))
}

func checkSameColumns[L Label](a, b []L) error {
	if !slices.Equal(a, b) {
		return fmt.Errorf("scores for (%s) cannot be merged with scores for (%s)", list(a), list(b))
	}
	return nil
}

func (c *columns[L]) merge(other *columns[L], b Binning) {
	for i, groups := range other.groups {
		for j := range groups {
			c.groups[i][j].merge(&groups[j], b)
		}
	}
	c.rows += other.rows
}

// rankings sets, in each column, the group that positive names against the others.
func (c *columns[L]) rankings(positive func(column int) int, b Binning) (Rankings[L], error) {
	rs := Rankings[L]{Labels: slices.Clone(c.index.labels), Rankings: make([]*Ranking, len(c.groups))}
	forEach(c.workers(), len(c.groups), func(_, column int) {
		var pos, neg []*group
		for i := range c.groups[column] {
			if g := &c.groups[column][i]; i == positive(column) {
				pos = append(pos, g)
			} else {
				neg = append(neg, g)
			}
		}
		rs.Rankings[column] = rankGroups(pos, neg, b, c.rows)
	})
	if len(rs.Rankings) == 0 || rs.Rankings[0].total() == 0 {
		return Rankings[L]{}, ErrEmpty
	}
	return rs, nil
}

func (c *columns[L]) workers() int {
	return workersFor(int(min(c.rows, 1<<20)) * min(len(c.groups), 1<<10))
}
