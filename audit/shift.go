package audit

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/learn"
	"github.com/assay/assay/internal/text/words"
	"github.com/assay/assay/metrics"
)

const (
	harmlessAUC = 0.55

	// The most that is taken of each corpus.
	learntRows, learntBytes   = 3000, 3 << 20
	countedRows, countedBytes = 50_000, 10 << 20
)

func (a *auditor) findShifts(ctx context.Context) error {
	from := a.originalsOf(0)
	for later := 1; later < len(a.report.Corpora); later++ {
		s, to := Shift{From: a.report.Corpora[0].Name, To: a.report.Corpora[later].Name}, a.originalsOf(later)
		if min(len(from), len(to)) < leastJudged {
			a.tell(tooFewForShift.With(s.To, s.From, leastJudged))
			continue
		}
		learnFrom, learnTo := a.sample(from, learntRows, learntBytes), a.sample(to, learntRows, learntBytes)
		var err error
		if s.AUC, err = a.tellApart(ctx, learnFrom, learnTo); err != nil {
			return err
		}
		m, n := float64(len(learnFrom)), float64(len(learnTo))
		const deviations = 3 // since folds learn from each other, their AUC varies more than one test set's
		s.Shifted = s.AUC > harmlessAUC+deviations*math.Sqrt((m+n+1)/(12*m*n))
		s.Tokens = a.shiftedTokens(a.sample(from, countedRows, countedBytes), a.sample(to, countedRows, countedBytes))
		a.report.Shifts = append(a.report.Shifts, s)
	}
	return nil
}

// originalsOf lists the rows of a corpus that come first in their groups of near-copies.
func (a *auditor) originalsOf(corpus int) []int {
	var rows []int
	for row := a.starts[corpus]; row < a.starts[corpus+1]; row++ {
		if int(a.found.Groups[row]) == row && !a.isBlank(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// tellApart returns the AUC of a model that says which of two lists a row is from.
func (a *auditor) tellApart(ctx context.Context, from, to []int) (float64, error) {
	rows := slices.Concat(from, to)
	sides := slices.Concat(slices.Repeat([][]int32{{0}}, len(from)), slices.Repeat([][]int32{{1}}, len(to)))
	problem, err := a.newProblem(ctx, rows, learn.Corpus{Texts: pick(a.texts, rows), Labels: sides, Classes: 2})
	if err != nil {
		return 0, err
	}
	dealt := a.dealer(rows, func(row int) []string {
		if row < to[0] {
			return []string{"from"}
		}
		return []string{"to"}
	}).Folds(folds, a.Seed)
	probabilities, err := problem.OutOfFold(ctx, dealt, nil, problem.Usual())
	if err != nil {
		return 0, err
	}
	later, scores := make([]int32, len(rows)), make([]float64, len(rows))
	for i, p := range probabilities {
		later[i], scores[i] = sides[i][0], p[1]
	}
	return metrics.AUC(later, scores, 1)
}

// shiftedTokens tests each token, and each two Han characters, with Bonferroni's correction.
func (a *auditor) shiftedTokens(from, to []int) []ShiftedToken {
	const falseAlarms, most = 0.01, 20
	type counted struct {
		spelling string
		rows     [2]int
		last     int // 1 more than the last row that had it
		surprise float64
	}
	var all []counted
	numbers := map[uint64]int{}
	var tokens []words.Token
	for side, rows := range [][]int{from, to} {
		for _, row := range rows {
			tokens = words.Append(tokens[:0], a.texts[row])
			for term := range words.Terms(tokens) {
				number, known := numbers[term.Hash]
				if !known {
					number, numbers[term.Hash] = len(all), len(all)
					all = append(all, counted{spelling: a.texts[row][term.Start:term.End]})
				}
				if c := &all[number]; c.last != row+1 {
					c.last = row + 1
					c.rows[side]++
				}
			}
		}
	}
	for i, c := range all {
		all[i].surprise = evidence{c.rows[0], c.rows[0] + c.rows[1], len(from), len(from) + len(to)}.surprise()
	}
	least := math.Log(float64(len(all)) / falseAlarms)
	all = slices.DeleteFunc(all, func(c counted) bool { return c.surprise < least })
	slices.SortStableFunc(all, func(c, d counted) int { return cmp.Compare(d.surprise, c.surprise) })
	shifted := []ShiftedToken{}
	for _, c := range all[:min(len(all), most)] {
		token := opening(strings.ToLower(c.spelling), 40)
		shifted = append(shifted, ShiftedToken{token, float64(c.rows[0]) / float64(len(from)), float64(c.rows[1]) / float64(len(to))})
	}
	return shifted
}
