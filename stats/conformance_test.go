package stats_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/stats"
)

func TestConformance(t *testing.T) {
	testenv.Replay(t, testenv.ConformanceFile(t, "stats.jsonl.gz"), func(c testenv.Case) (string, error) {
		got, err := answer(c)
		switch {
		case c.Error != nil && err == nil:
			return "", fmt.Errorf("got %v, want the refusal %s", got, c.Error)
		case c.Error != nil:
			return "", nil
		case err != nil:
			return "", err
		case !agrees(got, c.Want):
			return "", fmt.Errorf("got %v, want %s", got, c.Want)
		}
		return "", nil
	})
}

func decode[V any](raw json.RawMessage) (v V) {
	if err := json.Unmarshal(raw, &v); err != nil {
		panic(err)
	}
	return v
}

func floats(raw json.RawMessage) (values []float64) {
	for _, v := range decode[[]testenv.Float](raw) {
		values = append(values, float64(v))
	}
	return values
}

func agrees(got any, want json.RawMessage) bool {
	same := func(g float64, w testenv.Float) bool { return testenv.Close(g, float64(w)) }
	switch got := got.(type) {
	case float64:
		return same(got, decode[testenv.Float](want))
	case []float64:
		return slices.EqualFunc(got, floats(want), testenv.Close)
	}
	return maps.EqualFunc(got.(map[string]float64), decode[map[string]testenv.Float](want), same)
}

func answer(c testenv.Case) (any, error) {
	level := 0.95
	if raw, ok := c.Args["level"]; ok {
		level = decode[float64](raw)
	}
	switch c.Fn {
	case "wilson_interval":
		i, err := stats.Wilson(decode[float64](c.Args["successes"]), decode[float64](c.Args["trials"]), level)
		return map[string]float64{"low": i.Low, "high": i.High}, err
	case "mcnemar_exact":
		return stats.McNemar(decode[int64](c.Args["only_a_right"]), decode[int64](c.Args["only_b_right"]))
	case "holm":
		return stats.Holm(floats(c.Args["p"]))
	case "delong_interval":
		r, err := metrics.Rank(decode[[]int](c.Args["y_true"]), floats(c.Args["y_score"]), 1)
		if err != nil {
			return nil, err
		}
		e, err := stats.DeLong(r, level)
		return map[string]float64{"auc": e.AUC, "variance": e.Variance, "low": e.Low, "high": e.High}, err
	case "delong_test":
		d, err := stats.DeLongTest(decode[[]int](c.Args["y_true"]), floats(c.Args["score_a"]), floats(c.Args["score_b"]), 1, level)
		return map[string]float64{"auc_a": d.A, "auc_b": d.B, "z": d.Z, "p": d.P}, err
	}
	panic("unknown function " + c.Fn)
}
