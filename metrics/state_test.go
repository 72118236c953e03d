package metrics_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/assay/assay/metrics"
)

var writeStates = flag.Bool("write-states", false, "write the state files that are missing from testdata")

// storedRows are the rows of the states in testdata.
func storedRows() []row {
	rows := randomRows(rand.New(rand.NewPCG(4, 0)), 12)
	rows[0].weight, rows[1].weight = 0.25, 3
	return rows
}

func TestVersion1StatesOpen(t *testing.T) {
	for _, bins := range []int{0, 4} {
		want, stored := newSuite(suiteNames, bins).add(t, storedRows()), &suite[string]{names: suiteNames}
		for i, kind := range []string{"counts", "multilabel", "scores", "classscores", "labelscores"} {
			if i >= 2 && bins > 0 {
				kind += "-binned"
			}
			path := fmt.Sprintf("testdata/v1/%s.state", kind)
			if _, err := os.Stat(path); err != nil && *writeStates {
				must(t, os.WriteFile(path, want.states(t)[i], 0o644))
			}
			state, err := os.ReadFile(path)
			must(t, err, stored.accumulators()[i].UnmarshalBinary(state))
		}
		stored.values(t).compare(t, want.values(t), func(a, b float64) bool { return agrees(a, b) })
	}
}

func TestForeignStatesAreRefused(t *testing.T) {
	s := newSuite(suiteNames, 4).add(t, storedRows())
	states := s.states(t)
	for i, a := range s.accumulators() {
		refused(t, a.UnmarshalBinary(states[(i+1)%len(states)]), "kind of accumulator")
		refused(t, a.UnmarshalBinary(append(slices.Clone(states[i]), 0)), "damaged")
		refused(t, a.UnmarshalBinary(slices.Concat(states[i][:1], []byte{2}, states[i][2:])), "version 2")
		for n := range states[i] {
			refused(t, a.UnmarshalBinary(states[i][:n]), "cut short")
		}
	}
	if !slices.EqualFunc(s.states(t), states, bytes.Equal) {
		t.Error("a refused state changed the accumulator")
	}
	refused(t, new(metrics.Counts[int]).UnmarshalBinary(states[0]), "type int")

	wide, err := metrics.Tally([]int{300}, []int{-1})
	must(t, err)
	state, err := wide.MarshalBinary()
	must(t, err, new(metrics.Counts[int16]).UnmarshalBinary(state))
	refused(t, new(metrics.Counts[int8]).UnmarshalBinary(state), "damaged")
}

// Whatever decodes can be read, merged and written again without a panic.
func FuzzStates(f *testing.F) {
	for _, bins := range []int{0, 4} {
		for _, state := range slices.Concat(
			newSuite(suiteNames, bins).add(f, storedRows()[:3]).states(f),
			newSuite([]int16{-1, 0, 1, 300}, bins).add(f, storedRows()[2:5]).states(f)) {
			f.Add(state)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		useState[string](t, data)
		useState[int16](t, data)
		useState[bool](t, data)
	})
}

func useState[L metrics.Label](t *testing.T, data []byte) {
	s, again, vs := new(suite[L]), new(suite[L]), values{}
	for i, a := range s.accumulators() {
		if a.UnmarshalBinary(data) != nil {
			continue
		}
		state, err := a.MarshalBinary()
		must(t, err, again.accumulators()[i].UnmarshalBinary(state))
		vs.collect("", a)
		switch a := a.(type) {
		case *metrics.Counts[L]:
			a.Merge(&again.counts)
		case *metrics.Multilabel[L]:
			must(t, a.Merge(&again.multilabel))
			vs.collect("", a.Classes())
		case *metrics.Scores[L]:
			must(t, a.Merge(&again.scores))
			for _, label := range a.Labels() {
				vs.collect("", a.Ranking(label))
			}
		case *metrics.ClassScores[L]:
			must(t, a.Merge(&again.classScores))
			rs, _ := a.Rankings()
			vs.collect("", rs)
		case *metrics.LabelScores[L]:
			must(t, a.Merge(&again.labelScores))
			rs, _ := a.Rankings()
			vs.collect("", rs)
		}
	}
}
