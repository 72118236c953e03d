package metrics_test

import (
	"bytes"
	"encoding"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/metrics"
)

// A row has something for every accumulator. Classes are numbered from 0.
type row struct {
	truth, pred       int
	truthSet, predSet []int
	scores            []float64
	weight            float64
}

const suiteClasses = 4

func randomRows(random *rand.Rand, n int) []row {
	steps := []float64{4, 50, 1 << 40}[random.IntN(3)] // from heavy ties to none
	rows := make([]row, n)
	for i := range rows {
		r := row{truth: random.IntN(suiteClasses), pred: random.IntN(suiteClasses), weight: 1}
		for class := range suiteClasses {
			r.scores = append(r.scores, math.Round(random.Float64()*steps)/steps)
			if random.IntN(3) == 0 {
				r.truthSet = append(r.truthSet, class)
			}
			if random.IntN(3) == 0 {
				r.predSet = append(r.predSet, class)
			}
		}
		rows[i] = r
	}
	return rows
}

// A suite is one accumulator of each kind, with a name for each class.
type suite[L metrics.Label] struct {
	names       []L
	counts      metrics.Counts[L]
	multilabel  metrics.Multilabel[L]
	scores      metrics.Scores[L]
	classScores metrics.ClassScores[L]
	labelScores metrics.LabelScores[L]
}

func newSuite[L metrics.Label](names []L, bins int) *suite[L] {
	b := metrics.Binning{Bins: bins, Cut: 0.3}
	return &suite[L]{
		names:       names,
		scores:      metrics.Scores[L]{Binning: b},
		classScores: metrics.ClassScores[L]{Classes: names, OneVsOne: true, Binning: b},
		labelScores: metrics.LabelScores[L]{Labels: names, Binning: b},
	}
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func (s *suite[L]) add(t testing.TB, rows []row) *suite[L] {
	name := func(class int) L { return s.names[class] }
	truth, scores := each(rows, func(r row) L { return name(r.truth) }), each(rows, func(r row) []float64 { return r.scores })
	sets := each(rows, func(r row) []L { return each(r.truthSet, name) })
	var weights []float64
	if slices.ContainsFunc(rows, func(r row) bool { return r.weight != 1 }) {
		weights = each(rows, func(r row) float64 { return r.weight })
	}
	must(t,
		s.counts.Add(truth, each(rows, func(r row) L { return name(r.pred) }), weights),
		s.multilabel.Add(sets, each(rows, func(r row) []L { return each(r.predSet, name) }), weights),
		s.scores.Add(truth, each(rows, func(r row) float64 { return r.scores[0] }), weights),
		s.classScores.Add(truth, scores, weights),
		s.labelScores.Add(sets, scores, weights))
	return s
}

func (s *suite[L]) merge(t testing.TB, other *suite[L]) {
	s.counts.Merge(&other.counts)
	must(t, s.multilabel.Merge(&other.multilabel), s.scores.Merge(&other.scores),
		s.classScores.Merge(&other.classScores), s.labelScores.Merge(&other.labelScores))
}

type stateful interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

func (s *suite[L]) accumulators() []stateful {
	return []stateful{&s.counts, &s.multilabel, &s.scores, &s.classScores, &s.labelScores}
}

func (s *suite[L]) states(t testing.TB) [][]byte {
	return each(s.accumulators(), func(a stateful) []byte {
		state, err := a.MarshalBinary()
		must(t, err)
		return state
	})
}

// shipped is s after a trip through its states.
func (s *suite[L]) shipped(t testing.TB) *suite[L] {
	arrived := &suite[L]{names: s.names}
	for i, state := range s.states(t) {
		must(t, arrived.accumulators()[i].UnmarshalBinary(state))
	}
	return arrived
}

// values holds the numbers that each metric gave.
type values map[string][]float64

// argumentsByType are passed to the methods that collect calls.
var argumentsByType = map[reflect.Type][]any{
	reflect.TypeFor[float64]():            {0.3, 0.5},
	reflect.TypeFor[int]():                {1, 3},
	reflect.TypeFor[metrics.Average]():    {metrics.Macro, metrics.Micro, metrics.Weighted, metrics.Samples},
	reflect.TypeFor[metrics.Detail]():     {metrics.EveryPoint, metrics.Corners},
	reflect.TypeFor[metrics.Spacing]():    {metrics.Uniform, metrics.Quantile},
	reflect.TypeFor[metrics.BrierScale](): {metrics.AutoScale, metrics.HalfScale},
}

// collect calls every exported method of v that it has arguments for, so that a
// new metric joins the suite by existing.
func (vs values) collect(prefix string, v any) {
	for method, call := range reflect.ValueOf(v).Methods() {
		if slices.Contains([]string{"Reset", "Rows", "Labels", "MarshalBinary", "Class", "Binary"}, method.Name) || call.Type().IsVariadic() {
			continue
		}
		calls := [][]reflect.Value{nil}
		for in := range call.Type().Ins() {
			var longer [][]reflect.Value
			for _, args := range calls {
				for _, arg := range argumentsByType[in] {
					longer = append(longer, append(slices.Clone(args), reflect.ValueOf(arg)))
				}
			}
			calls = longer
		}
		for _, args := range calls {
			for _, result := range call.Call(args) {
				vs.flatten(prefix+"."+method.Name, result)
			}
		}
	}
}

func (vs values) flatten(name string, v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		vs[name] = append(vs[name], v.Float())
	case reflect.Slice:
		for i := range v.Len() {
			vs.flatten(name, v.Index(i))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				vs.flatten(name, value)
			}
		}
	}
}

func (s *suite[L]) values(t testing.TB) values {
	vs := values{}
	byClass, classErr := s.classScores.Rankings()
	byLabel, labelErr := s.labelScores.Rankings()
	matrix, matrixErr := s.counts.Matrix(s.names)
	kappa, kappaErr := s.counts.WeightedKappa(metrics.Quadratic, s.names)
	must(t, classErr, labelErr, matrixErr, kappaErr)
	vs["kappa"] = []float64{kappa}
	vs["enclosure"] = []float64{float64(byClass.Rankings[0].CompareROC(byLabel.Rankings[0])), float64(byClass.Rankings[0].ComparePR(byLabel.Rankings[0]))}
	vs["range"] = make([]float64, 2)
	vs["range"][0], vs["range"][1] = s.scores.Range()
	vs["cut"] = []float64{s.scores.Counts(0.3, s.names[0], s.names[1]).Accuracy()}
	for name, v := range map[string]any{
		"matrix": matrix, "counts.Classes": s.counts.Classes(s.names...), "multilabel.Classes": s.multilabel.Classes(s.names...),
		"multilabel": &s.multilabel, "classScores": &s.classScores, "byClass": byClass, "byLabel": byLabel,
		"confidence": s.classScores.Confidence(), "pooled": byClass.Pooled(), "counts": &s.counts,
	} {
		vs.collect(name, v)
	}
	for i, name := range s.names {
		vs.collect(fmt.Sprint("counts.Class", i), s.counts.Class(name))
		vs.collect(fmt.Sprint("multilabel.Class", i), s.multilabel.Class(name))
		vs.collect(fmt.Sprint("ranking", i), s.scores.Ranking(name))
	}
	return vs
}

func (vs values) compare(t *testing.T, want values, same func(got, want float64) bool) {
	t.Helper()
	if len(vs) < 200 {
		t.Fatalf("only %d metrics were collected", len(vs))
	}
	for name := range want {
		if !slices.EqualFunc(vs[name], want[name], same) {
			t.Errorf("%s is %v, want %v", name, vs[name], want[name])
		}
	}
}

func identical(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

var suiteNames = []string{"a", "b", "c", "d"}

// forAll runs a property on seeded rows, with exact and with binned scores.
func forAll(t *testing.T, property func(t *testing.T, random *rand.Rand, rows []row, bins int)) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		bins, n := []int{0, 0, 4, 32}[seed%4], []int{2, 7, 40, 300, 2500}[seed%5]
		if testing.Short() {
			n = min(n, 100)
		}
		t.Run(fmt.Sprintf("seed=%d", seed), func(t *testing.T) { property(t, random, randomRows(random, n), bins) })
	}
}

func shuffled[E any](random *rand.Rand, list []E) []E {
	list = slices.Clone(list)
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

func sameSuites(t *testing.T, got, want *suite[string]) {
	t.Helper()
	got.values(t).compare(t, want.values(t), identical)
	if !slices.EqualFunc(got.states(t), want.states(t), bytes.Equal) {
		t.Error("the states differ")
	}
}

func TestRowOrderChangesNothing(t *testing.T) {
	forAll(t, func(t *testing.T, random *rand.Rand, rows []row, bins int) {
		sameSuites(t, newSuite(suiteNames, bins).add(t, shuffled(random, rows)), newSuite(suiteNames, bins).add(t, rows))
	})
}

// inShards adds rows in random parts, some empty and some shipped, and merges those in a random tree.
func inShards(t *testing.T, random *rand.Rand, rows []row, bins int) *suite[string] {
	shards := []*suite[string]{newSuite(suiteNames, bins)}
	for rest := shuffled(random, rows); len(rest) > 0; {
		n := random.IntN(len(rest) + 1)
		shards, rest = append(shards, newSuite(suiteNames, bins).add(t, rest[:n])), rest[n:]
	}
	for len(shards) > 1 {
		if shards = shuffled(random, shards); random.IntN(2) == 0 {
			shards[0] = shards[0].shipped(t)
		}
		shards[1].merge(t, shards[0])
		shards = shards[1:]
	}
	return shards[0]
}

func TestShardingChangesNothing(t *testing.T) {
	forAll(t, func(t *testing.T, random *rand.Rand, rows []row, bins int) {
		sameSuites(t, inShards(t, random, rows, bins), newSuite(suiteNames, bins).add(t, rows))
	})
}

func TestShardingWeightedRowsOnlyRounds(t *testing.T) {
	forAll(t, func(t *testing.T, random *rand.Rand, rows []row, bins int) {
		for i := range rows {
			rows[i].weight = 0.1 + random.Float64()
		}
		got, want := inShards(t, random, rows, bins).values(t), newSuite(suiteNames, bins).add(t, rows).values(t)
		got.compare(t, want, testenv.Close)
	})
}

func TestRenamingLabelsChangesNothing(t *testing.T) {
	forAll(t, func(t *testing.T, random *rand.Rand, rows []row, bins int) {
		names := shuffled(random, []int64{-3, 0, 70_000, math.MaxInt64})
		newSuite(names, bins).add(t, rows).shipped(t).values(t).compare(t, newSuite(suiteNames, bins).add(t, rows).values(t), testenv.Close)
	})
}

func TestWholeWeightsAreRepeats(t *testing.T) {
	forAll(t, func(t *testing.T, random *rand.Rand, rows []row, bins int) {
		repeated := slices.Clone(rows)
		for i, r := range rows {
			extra := random.IntN(4)
			repeated, rows[i].weight = append(repeated, slices.Repeat([]row{r}, extra)...), float64(1+extra)
		}
		weightless := rows[0]
		weightless.weight, weightless.scores = 0, []float64{7, -7, 0.123, 0.456}
		got := newSuite(suiteNames, bins).add(t, append(rows, weightless))
		got.values(t).compare(t, newSuite(suiteNames, bins).add(t, repeated).values(t), identical)
	})
}

func TestMergedAccumulatorsStayIndependent(t *testing.T) {
	forAll(t, func(t *testing.T, random *rand.Rand, rows []row, bins int) {
		more, other := randomRows(random, 20), randomRows(random, 20)
		a, b := newSuite(suiteNames, bins), newSuite(suiteNames, bins).add(t, rows)
		a.merge(t, b)
		a.add(t, more)
		b.add(t, other)
		b.merge(t, b)
		sameSuites(t, a, newSuite(suiteNames, bins).add(t, slices.Concat(rows, more)))
		sameSuites(t, b, newSuite(suiteNames, bins).add(t, slices.Concat(rows, other, rows, other)))
	})
}
