// Package weak searches for sets of rows on which a model does clearly worse than on the rest.
//
// Every candidate gets a one-sided Fisher exact test. Bonferroni's correction
// then holds the chance of any false finding to 5%, which is shared equally
// among the columns, the lengths, the words and the pairs of columns, so that
// thousands of words do not drown one column.
package weak

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/report"
	"github.com/assay/assay/stats"
)

const (
	falseAlarms = 0.05
	leastRows   = 10   // in a slice, and outside it
	leastGap    = 0.02 // between its accuracy and that of the rest
	leastRatio  = 1.25 // of its rate of mistakes to theirs
	mostWeighed = 200  // of the significant candidates
	mostSlices  = 10
)

// Rows are scored rows. Texts may be nil.
type Rows struct {
	Wrong   []bool
	Texts   []string
	Columns []Column
}

// A Column has a value for each row. One of many different numbers is cut at its quantiles.
type Column struct {
	Name   string
	Values []string
}

// Find returns up to ten weak slices, the surest first, and never nil. A slice
// is left out if the rows of those before it explain its mistakes.
func Find(ctx context.Context, rows Rows) ([]report.WeakSlice, error) {
	if err := rows.check(); err != nil {
		return nil, err
	}
	s := search{wrong: rows.Wrong}
	for row := range rows.Wrong {
		s.all.add(rows.Wrong[row])
	}
	families := rows.families()
	var candidates []*candidate
	for _, family := range families {
		significant, err := s.test(ctx, family, falseAlarms/float64(len(families)))
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, significant...)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(a.logP, b.logP) })
	candidates = candidates[:min(len(candidates), mostWeighed)]
	s.collectRows(candidates)
	return s.choose(candidates)
}

func (r Rows) check() error {
	if r.Texts != nil && len(r.Texts) != len(r.Wrong) {
		return fmt.Errorf("weak: %d texts for %d rows", len(r.Texts), len(r.Wrong))
	}
	for _, c := range r.Columns {
		if len(c.Values) != len(r.Wrong) {
			return fmt.Errorf("weak: %d values of %q for %d rows", len(c.Values), c.Name, len(r.Wrong))
		}
	}
	return nil
}

// A tally counts rows, and the mistakes among them.
type tally struct{ rows, wrong int }

func (t *tally) add(wrong bool) {
	t.rows++
	if wrong {
		t.wrong++
	}
}

func (t tally) without(part tally) tally { return tally{t.rows - part.rows, t.wrong - part.wrong} }
func (t tally) rate() float64            { return float64(t.wrong) / float64(t.rows) }

func (t tally) testableIn(all tally) bool { return t.rows >= leastRows && all.rows-t.rows >= leastRows }

func (t tally) clearlyWorseIn(all tally) bool {
	rest := all.without(t).rate()
	return t.rate() >= rest+leastGap && t.rate() >= leastRatio*rest
}

// logTail is the log of the chance that as many rows, drawn at random from all,
// hold at least as many mistakes. t has more than its share of them.
func (t tally) logTail(all tally) float64 {
	right := all.rows - all.wrong
	first := logChoose(all.wrong, t.wrong) + logChoose(right, t.rows-t.wrong) - logChoose(all.rows, t.rows)
	sum := 1.0
	for k, term := t.wrong, 1.0; k < min(t.rows, all.wrong) && term > 1e-12; k++ {
		term *= float64(all.wrong-k) * float64(t.rows-k) / (float64(k+1) * float64(right-t.rows+k+1))
		sum += term
	}
	return first + math.Log(sum)
}

func logChoose(n, k int) float64 {
	whole, _ := math.Lgamma(float64(n + 1))
	taken, _ := math.Lgamma(float64(k + 1))
	left, _ := math.Lgamma(float64(n - k + 1))
	return whole - taken - left
}

// A candidate is one value of a facet.
type candidate struct {
	tally
	facet   *facet
	value   int
	penalty float64 // the log of what its p-value is multiplied by
	logP    float64 // with the penalty
	members []int32
}

type search struct {
	wrong []bool
	all   tally
}

// test returns the candidates of a family that are significant, if it may raise so many false alarms.
func (s *search) test(ctx context.Context, family []*facet, level float64) ([]*candidate, error) {
	var worse []*candidate
	tried := 0
	for _, f := range family {
		var tallies []tally
		for row, wrong := range s.wrong {
			if row%4096 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			for _, value := range f.values(row) {
				for len(tallies) <= value {
					tallies = append(tallies, tally{})
				}
				tallies[value].add(wrong)
			}
		}
		for value, t := range tallies {
			if !t.testableIn(s.all) {
				continue
			}
			tried++
			if t.clearlyWorseIn(s.all) {
				worse = append(worse, &candidate{tally: t, facet: f, value: value})
			}
		}
	}
	for _, c := range worse {
		c.penalty = math.Log(float64(tried) * falseAlarms / level)
		c.logP = c.logTail(s.all) + c.penalty
	}
	return slices.DeleteFunc(worse, func(c *candidate) bool { return c.logP > math.Log(falseAlarms) }), nil
}

func (s *search) collectRows(candidates []*candidate) {
	wanted := map[*facet]map[int]*candidate{}
	for _, c := range candidates {
		if wanted[c.facet] == nil {
			wanted[c.facet] = map[int]*candidate{}
		}
		wanted[c.facet][c.value] = c
	}
	for f, byValue := range wanted {
		for row := range s.wrong {
			for _, value := range f.values(row) {
				if c := byValue[value]; c != nil {
					c.members = append(c.members, int32(row))
				}
			}
		}
	}
}

// choose takes each candidate that is still significant among the rows outside those taken before.
func (s *search) choose(candidates []*candidate) ([]report.WeakSlice, error) {
	chosen, covered, left := []report.WeakSlice{}, make([]bool, len(s.wrong)), s.all
	for _, c := range candidates {
		var own tally
		for _, row := range c.members {
			if !covered[row] {
				own.add(s.wrong[row])
			}
		}
		if !own.testableIn(left) || !own.clearlyWorseIn(left) || own.logTail(left)+c.penalty > math.Log(falseAlarms) {
			continue
		}
		for _, row := range c.members {
			covered[row] = true
		}
		left = left.without(own)
		interval, err := stats.Wilson(float64(c.rows-c.wrong), float64(c.rows), 0.95)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, report.WeakSlice{
			By: c.facet.name, Value: c.facet.spell(c.value), Rows: int64(c.rows), P: report.ValueOf(math.Exp(c.logP)),
			Accuracy: report.ValueOf(1 - c.rate()), RestAccuracy: report.ValueOf(1 - s.all.without(c.tally).rate()),
			Interval: report.Interval{Low: report.ValueOf(interval.Low), High: report.ValueOf(interval.High), Method: "wilson"},
		})
		if len(chosen) == mostSlices {
			break
		}
	}
	return chosen, nil
}
