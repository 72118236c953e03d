package corpus

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/assay/assay/internal/files/input"
)

// A Plan says how to split a corpus. Training gets the rows that are left.
type Plan struct {
	Validation, Test float64 // shares of the rows, from 0 to 1
	Seed             uint64
}

// Partition divides rows at random, and keeps their order within each part.
//
// Each class (in a multi-label corpus, each set of labels) is divided in the
// plan's shares, to within a row. Two rules come before the shares: equal
// texts go to one part, and every label occurs in train. It is an error if
// that leaves no row for a part that has a share.
func Partition(rows []Row, plan Plan) (train, validation, test []Row, err error) {
	var g grouper
	g.add(hashRows(rows))
	if err := g.deal(plan); err != nil {
		return nil, nil, nil, err
	}
	var parts [len(splitNames)][]Row
	for i, row := range rows {
		parts[g.partOf(i)] = append(parts[g.partOf(i)], row)
	}
	return parts[0], parts[1], parts[2], nil
}

// TrainTest returns the corpus's own train and test folders if it has both.
// Otherwise it reads the corpus (of one with other splits, the train folder)
// into memory and holds out a fifth of it, as [Partition] does. own tells which it was.
func (s *Source) TrainTest(ctx context.Context, seed uint64) (train, test *Source, own bool, err error) {
	train = s
	if splits := s.Splits(); slices.Contains(splits, Train) {
		if train, err = s.Select(Train); err != nil {
			return nil, nil, false, err
		}
		if slices.Contains(splits, Test) {
			test, err = s.Select(Test)
			return train, test, true, err
		}
	}
	rows, err := train.ReadAll(ctx)
	if err != nil {
		return nil, nil, false, err
	}
	kept, _, held, err := Partition(rows, Plan{Test: 0.2, Seed: seed})
	if err != nil {
		return nil, nil, false, input.At(s.name, 0, err)
	}
	return FromRows(s.name+" (train)", kept), FromRows(s.name+" (test)", held), false, nil
}

// splitNames are the parts by their numbers.
var splitNames = [...]string{Train, Validation, Test}

// A grouper gathers rows into groups of equal texts, and deals those to the parts.
type grouper struct {
	rows    []groupedRow
	groups  []group
	byText  map[fingerprint]int32
	sets    [][]string // the sets of labels
	setsKey map[string]int32
}

type groupedRow struct{ group, set int32 }

type group struct {
	set, rows int32 // set is that of its first row
	part      int8
}

func (g *grouper) partOf(row int) int { return int(g.groups[g.rows[row].group].part) }

func (g *grouper) add(batch hashedRows) {
	if g.byText == nil {
		g.byText, g.setsKey = map[fingerprint]int32{}, map[string]int32{}
	}
	for i, row := range batch.rows {
		key := setKey(row.Labels)
		set, ok := g.setsKey[key]
		if !ok {
			set = int32(len(g.sets))
			g.setsKey[key], g.sets = set, append(g.sets, row.Labels)
		}
		number, ok := g.byText[batch.prints[i]]
		if !ok {
			number = int32(len(g.groups))
			g.byText[batch.prints[i]], g.groups = number, append(g.groups, group{set: set})
		}
		g.groups[number].rows++
		g.rows = append(g.rows, groupedRow{number, set})
	}
}

// Check refuses shares that no corpus could meet.
func (p Plan) Check() error {
	if !(p.Validation >= 0 && p.Test >= 0 && p.Validation+p.Test < 1) {
		return errors.New("the shares for validation and test must not be negative, and must leave a share for training")
	}
	return nil
}

func (g *grouper) deal(plan Plan) error {
	if err := plan.Check(); err != nil {
		return err
	}
	order := rand.New(rand.NewPCG(plan.Seed, 0)).Perm(len(g.groups))
	pinned := g.pin(order)
	strata := make([][]int, len(g.sets))
	for _, number := range order {
		set := g.groups[number].set
		strata[set] = append(strata[set], number)
	}

	// A stratum gives a part its share, rounded up if the part is behind. That
	// keeps the sums right, however small the strata.
	shares := [len(splitNames)]float64{1 - plan.Validation - plan.Test, plan.Validation, plan.Test}
	var dealt [len(splitNames)]int
	rows := 0
	for _, stratum := range strata {
		size := 0
		for _, number := range stratum {
			size += int(g.groups[number].rows)
		}
		rows += size
		var room [len(splitNames)]int
		for part, share := range shares {
			const slack = 1e-9 // 0.1*30 is a little over 3
			room[part] = min(int(math.Round(share*float64(rows)))-dealt[part], int(math.Ceil(float64(share*float64(size))-slack)))
		}
		for _, number := range stratum {
			next := &g.groups[number]
			for _, part := range []int8{2, 1} {
				if !pinned[number] && int(next.rows) <= room[part] {
					next.part = part
					break
				}
			}
			room[next.part] -= int(next.rows)
			dealt[next.part] += int(next.rows)
		}
	}
	for part, share := range shares {
		if share > 0 && dealt[part] == 0 {
			return fmt.Errorf("there are too few different texts (%d) to leave any for the %s part", len(g.groups), splitNames[part])
		}
	}
	return nil
}

// pin marks, for each label, the group that comes first in order among those that have it.
func (g *grouper) pin(order []int) []bool {
	rank := make([]int, len(order))
	for i, number := range order {
		rank[number] = i
	}
	first := map[string]int32{}
	for _, row := range g.rows {
		for _, l := range g.sets[row.set] {
			if number, ok := first[l]; !ok || rank[row.group] < rank[number] {
				first[l] = row.group
			}
		}
	}
	pinned := make([]bool, len(order))
	for _, number := range first {
		pinned[number] = true
	}
	return pinned
}
