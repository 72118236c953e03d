package audit

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/internal/text/deal"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Corpus is rows in memory.
type Corpus struct {
	Name string
	Rows []corpus.Row
}

// Options adjust an audit. The zero value makes every check.
type Options struct {
	// Similarity is the least Jaccard similarity of near-copies, by their sets of three consecutive tokens. 0 stands for 0.8.
	Similarity float64
	// Vectors, if there are any, has an embedding for each row of all the corpora. They help to judge the labels.
	Vectors [][]float32
	// Probabilities, if there are any, judge the labels in place of the built-in model. It has a row for each
	// row of all the corpora, from a model that has not seen it, and a column for each of [Classes].
	Probabilities [][]float64
	Seed          uint64

	SkipLabels, SkipShortcuts, SkipShift bool
}

// Classes returns the labels of the corpora: by value if all are numbers, else by code point.
func Classes(corpora ...Corpus) (classes []string) {
	seen := map[string]bool{}
	for _, c := range corpora {
		for _, row := range c.Rows {
			for _, l := range row.Labels {
				if !seen[l] {
					seen[l], classes = true, append(classes, l)
				}
			}
		}
	}
	label.Sort(classes)
	return classes
}

// Check audits corpora, of which the training data comes first. Labels and
// phrases are judged in all of them together. A check that needs more rows or
// classes than there are is left out, with a notice.
func Check(ctx context.Context, o Options, corpora ...Corpus) (*Report, error) {
	a := newAuditor(o, corpora)
	if err := a.check(); err != nil {
		return nil, err
	}
	a.tell(label.LookAlikes(a.classes)...)
	for _, step := range []struct {
		skip bool
		do   func(context.Context) error
	}{{false, a.findCopies}, {o.SkipLabels, a.judgeLabels}, {o.SkipShortcuts, a.findShortcuts}, {o.SkipShift, a.findShifts}} {
		if step.skip {
			continue
		}
		if err := step.do(ctx); err != nil {
			return nil, err
		}
	}
	return a.report, nil
}

// An auditor holds the rows of all the corpora, numbered through, and fills in a report.
type auditor struct {
	Options
	report *Report

	rows       []corpus.Row
	texts      []string
	starts     []int // of each corpus, and then the number of rows
	classes    []string
	labels     [][]int32 // positions in classes
	labelled   []int     // the rows of the corpora that have labels
	multilabel bool
	found      copies.Result
}

func newAuditor(o Options, corpora []Corpus) *auditor {
	if o.Similarity == 0 {
		o.Similarity = copies.Similarity
	}
	a := &auditor{Options: o, classes: Classes(corpora...), starts: []int{0}}
	a.report = &Report{Similarity: o.Similarity, Notices: []notice.Notice{}}
	positions := make(map[string]int32, len(a.classes))
	for position, class := range a.classes {
		positions[class] = int32(position)
	}
	for _, c := range corpora {
		labelled := slices.ContainsFunc(c.Rows, func(row corpus.Row) bool { return len(row.Labels) > 0 })
		for _, row := range c.Rows {
			labels := make([]int32, len(row.Labels))
			for i, l := range row.Labels {
				labels[i] = positions[l]
			}
			if labelled {
				a.labelled, a.multilabel = append(a.labelled, len(a.texts)), a.multilabel || len(labels) != 1
			}
			slices.Sort(labels)
			a.texts, a.labels = append(a.texts, row.Text), append(a.labels, slices.Compact(labels))
		}
		a.rows, a.starts = append(a.rows, c.Rows...), append(a.starts, len(a.texts))
		a.report.Corpora = append(a.report.Corpora, Summary{Name: c.Name, Rows: len(c.Rows)})
	}
	return a
}

func (a *auditor) tell(notices ...notice.Notice) {
	a.report.Notices = append(a.report.Notices, notices...)
}

func (a *auditor) place(row int) Place {
	next, _ := slices.BinarySearch(a.starts, row+1)
	r := a.rows[row]
	return Place{Corpus: next - 1, Row: row - a.starts[next-1], File: r.File, Line: r.Line, Labels: append([]string{}, r.Labels...)}
}

func (a *auditor) isBlank(row int) bool { return strings.TrimSpace(a.texts[row]) == "" }

// isOriginal reports whether a row has a text, and no earlier row has the same words.
func (a *auditor) isOriginal(row int) bool {
	return a.found.Matches[row].Similarity < 1 && !a.isBlank(row)
}

// dealer is ready to deal rows into folds, by the given labels. It keeps near-copies and groups together.
func (a *auditor) dealer(rows []int, labelsOf func(row int) []string) *deal.Rows {
	var dealer deal.Rows
	first := map[int32]int{}
	for i, row := range rows {
		dealer.Add(a.texts[row], labelsOf(row), a.rows[row].Group)
		if other, seen := first[a.found.Groups[row]]; seen {
			dealer.Join(i, other)
		} else {
			first[a.found.Groups[row]] = i
		}
	}
	return &dealer
}

// sample takes rows at random, until it has the most rows or bytes.
func (a *auditor) sample(rows []int, mostRows, mostBytes int) []int {
	rows = slices.Clone(rows)
	random, taken := rand.NewPCG(a.Seed, uint64(len(rows))), 0
	for bytes := 0; taken < min(len(rows), mostRows) && bytes < mostBytes; taken++ {
		other := taken + int(random.Uint64()%uint64(len(rows)-taken))
		rows[taken], rows[other] = rows[other], rows[taken]
		bytes += len(a.texts[rows[taken]])
	}
	slices.Sort(rows[:taken])
	return rows[:taken]
}

func pick[T any](values []T, rows []int) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}
