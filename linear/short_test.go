package linear_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/linear"
)

func TestMisspeltWordsAndDistantPairsCount(t *testing.T) {
	model := train(t, []string{"transfer", "cancellation", "перевод", "отмена"}, []string{"t", "c", "п", "о"}, linear.Options{})
	for text, want := range map[string]string{"trnsfer": "t", "kancelation": "c", "пиревод": "п", "атмена": "о"} {
		if got := model.Predict(text).Label; got != want {
			t.Errorf("%s is of the class %s, want %s", text, got, want)
		}
	}
	// No word tells the class alone, nor does any run of three.
	var texts, labels []string
	for i := range 80 {
		verb, noun := []string{"open", "shut"}[i%2], []string{"door", "gate"}[i/2%2]
		texts, labels = append(texts, fmt.Sprint(verb, " the ", i/4, " old ", noun)), append(labels, fmt.Sprint(i%2 == i/2%2))
	}
	model = train(t, texts, labels, linear.Options{})
	if got := model.Explain("open that very big door", "true")[0].NGram; got != "open … door" {
		t.Errorf("the best evidence is %q", got)
	}
}

func TestManyClassesAreStoredSparsely(t *testing.T) {
	skipIfShort(t)
	texts, labels := topics(1, 0.7, slices.Repeat([]int{6}, 100)...)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	model := train(t, texts, labels, linear.Options{})
	file := saved(t, model)
	if full := 2 * 100 * model.Features(); len(file) > full/2 {
		t.Errorf("the file has %d bytes, and all weights would take %d", len(file), full)
	}
	runtime.GOMAXPROCS(3)
	if !bytes.Equal(saved(t, train(t, texts, labels, linear.Options{})), file) {
		t.Error("the model differs on 3 cores")
	}
	loaded, err := linear.Load(bytes.NewReader(file))
	if err != nil || !slices.Equal(loaded.Predict(texts[0]).Probabilities, model.Predict(texts[0]).Probabilities) {
		t.Errorf("the model changes when it is saved and loaded (%v)", err)
	}
}

// A label that a word makes 35% likely is never predicted at 0.5, and worth predicting for F1.
func TestRareLabelsGetCutsOfTheirOwn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	texts, labels := make([]string, 1200), make([][]string, 1200)
	for i := range texts {
		word := []string{"sunny", "rainy", "windy", "foggy"}[i%4]
		texts[i] = fmt.Sprint(word, " ", i)
		if word == "sunny" {
			labels[i] = []string{"glad"}
		} else if word == "rainy" && random.Float64() < 0.35 {
			labels[i] = []string{"sad"}
		}
	}
	model, err := linear.Load(bytes.NewReader(saved(t, train(t, texts, labels, linear.Options{}))))
	if err != nil {
		t.Fatal(err)
	}
	rainy, windy := model.Predict("rainy x"), model.Predict("windy x")
	if !slices.Equal(rainy.Labels, []string{"sad"}) || rainy.Probability > 0.5 || len(windy.Labels) > 0 {
		t.Errorf("%+v and %+v, by the rule %+v", rainy, windy, model.Rule())
	}
	if cuts := train(t, texts, labels, linear.Options{Balanced: true}).Rule().Cuts; cuts != nil {
		t.Errorf("a balanced model has the cuts %v", cuts)
	}
}

// blobs gives each label a vector around a point of its class, in odd units and far from the origin.
func blobs(seed uint64, signal float64, labels []string) [][]float32 {
	random := rand.New(rand.NewPCG(seed, 2))
	vectors := make([][]float32, len(labels))
	for i, class := range labels {
		for axis := range 24 {
			x := random.NormFloat64()
			if class == fmt.Sprint(axis) {
				x += signal
			}
			vectors[i] = append(vectors[i], float32(500+30*x))
		}
	}
	return vectors
}

func TestVectorsHelpOrDoNoHarm(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		classes         int
		signal, atLeast float64
	}{{3, 2, 0.08}, {20, 3, 0.08}, {3, 0, -0.02}} {
		sizes := slices.Repeat([]int{900 / c.classes}, c.classes)
		texts, labels := topics(1, 0.3, sizes...)
		newTexts, truth := topics(2, 0.3, sizes...)
		without, _ := judge(train(t, texts, labels, linear.Options{}), newTexts, truth)
		model, err := linear.TrainWithVectors(t.Context(), texts, blobs(1, c.signal, labels), labels, linear.Options{})
		if err != nil {
			t.Fatal(err)
		}
		with, remoteness := 0.0, 0.0
		for i, vector := range blobs(2, c.signal, truth) {
			if p, _ := model.PredictWithVector(newTexts[i], vector); p.Label == truth[i] {
				with += 1 / float64(len(truth))
			}
			remoteness += model.Remoteness(vector) / float64(len(truth))
		}
		if with < without+c.atLeast || math.Abs(remoteness-1) > 0.05 {
			t.Errorf("%+v: accuracy %.3f with vectors and %.3f without; remoteness %.2f", c, with, without, remoteness)
		}
	}
}

func TestVectorsAreChecked(t *testing.T) {
	two, nan := []string{"a", "b"}, float32(math.NaN())
	for want, vectors := range map[string][][]float32{
		"2 texts and 1 vector":       {{1}},
		"2 texts and 0 vectors":      {},
		"hold no numbers":            {{}, {}},
		"vector 2 has 2 numbers":     {{1}, {1, 2}},
		"vector 2: number 1 is NaN,": {{1}, {nan}},
	} {
		if _, err := linear.TrainWithVectors(t.Context(), two, vectors, two, linear.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for _, vectors := range [][][]float32{{{1, 2}, {1, 2}}, {{3e38, 0}, {-3e38, 1e-45}}, {{1e-45, 0}, {0, 0}}} {
		model, err := linear.TrainWithVectors(t.Context(), two, vectors, two, linear.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if model, err = linear.Load(bytes.NewReader(saved(t, model))); err != nil {
			t.Fatal(err)
		}
		if p, _ := model.PredictWithVector("b", vectors[1]); p.Label != "b" || !(p.Probability <= 1) {
			t.Errorf("with %v: %+v", vectors, p)
		}
		for want, vector := range map[string][]float32{"needs them": nil, "these have 1": {1}, "finite": {1, nan}} {
			if _, err := model.PredictWithVector("a", vector); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
	}
}
