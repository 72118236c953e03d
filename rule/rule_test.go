package rule_test

import (
	"bytes"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/assay/assay/rule"
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestVersion1Opens(t *testing.T) {
	stored := ok(os.ReadFile("testdata/version1.json"))
	r := ok(rule.Read(bytes.NewReader(stored)))
	d := ok(r.Bind([]string{"fox", "dog", "cat"}))
	scores := []float64{0.4, 0.1, 0.5}
	if class := d.Apply(scores, rule.None); class != 0 || math.Abs(scores[0]-0.16/0.42) > 1e-15 {
		t.Errorf("got class %d and %v", class, scores)
	}
	if class := d.Apply([]float64{0.3, 0.3, 0.4}, rule.None); class != rule.None { // fox wins, with 0.09 / 0.34
		t.Errorf("got class %d", class)
	}
	var written bytes.Buffer
	if err := r.Write(&written); err != nil || written.String() != string(stored) {
		t.Errorf("wrote %s, %v", &written, err)
	}
}

func TestApply(t *testing.T) {
	for i, c := range []struct {
		rule        rule.Rule
		scores      []float64
		given, want int
	}{
		{rule.Rule{}, []float64{0.4, 0.4, 0.2}, rule.None, 0},
		{rule.Rule{}, []float64{0.5}, rule.None, 0},
		{rule.Rule{Scale: rule.Margins}, []float64{-0.1}, rule.None, 1},
		{rule.Rule{Positive: "b", Threshold: new(0.2)}, []float64{0.8, 0.2}, 0, 1},
		{rule.Rule{MinConfidence: new(0.7)}, []float64{0.2}, rule.None, 1},
		{rule.Rule{MinConfidence: new(0.7)}, []float64{0.8, 0.2}, 1, rule.None},
		{rule.Rule{Scale: rule.Confidence, MinConfidence: new(0.7)}, []float64{0.7}, 5, 5},
		{rule.Rule{Scale: rule.Margins, Offsets: map[string]float64{"b": 3}}, []float64{1, -1}, 0, 1},
	} {
		if got := ok(c.rule.Bind([]string{"a", "b", "c"}[:len(c.scores)])).Apply(c.scores, c.given); got != c.want {
			t.Errorf("case %d: got %d, want %d", i, got, c.want)
		}
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	const start = `{"format": "assay rule", "version": 1, `
	for text, want := range map[string]string{
		`[1]`:                                    "not a rule",
		`{"format": "assay rule", "version": 2}`: "has version 2",
		start:                                    "cannot be read",
		start + `"treshold": 1}`:                 "treshold",
		start + `"temperature": -1}`:             "must be above 0",
		start + `"cuts": {"a": 0.1}}`:            "cannot have both",
		start + `"classes": ["a", "x"]}`:         "for other classes",
		start + `"classes": ["a", "b"], "offsets": {"x": 1}}`: "speaks of x",
	} {
		r, err := rule.Read(strings.NewReader(text))
		if err == nil {
			_, err = r.Bind([]string{"a", "b"})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(ok(os.ReadFile("testdata/version1.json")))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := rule.Read(bytes.NewReader(data))
		if err != nil {
			return
		}
		d, err := r.Bind([]string{"cat", "dog", "fox"})
		if err == nil && !r.Multilabel && d.Apply([]float64{0.2, 0.3, 0.5}, rule.None) > 2 {
			t.Error("the rule predicts a class that has no score")
		}
	})
}
