package linear_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/linear"
	"github.com/assay/assay/tokenize"
)

// topics makes texts of twelve words, each of which comes from the text's own
// class with the given chance, and otherwise from any class.
func topics(seed uint64, signal float64, sizes ...int) (texts, labels []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	for class, size := range sizes {
		for range size {
			words := make([]string, 12)
			for i := range words {
				topic := class
				if random.Float64() >= signal {
					topic = random.IntN(len(sizes))
				}
				words[i] = fmt.Sprintf("%dw%d", random.IntN(20), topic)
			}
			texts, labels = append(texts, strings.Join(words, " ")), append(labels, fmt.Sprint(class))
		}
	}
	return texts, labels
}

func train[L linear.Label](t testing.TB, texts []string, labels []L, options linear.Options) *linear.Model {
	t.Helper()
	model, err := linear.Train(t.Context(), texts, labels, options)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
}

func saved(t testing.TB, model *linear.Model) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := model.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// judge returns the share of right answers and the mean probability given to the answers.
func judge(model *linear.Model, texts, labels []string) (accuracy, confidence float64) {
	for i, text := range texts {
		p := model.Predict(text)
		if confidence += p.Probability; p.Label == labels[i] {
			accuracy++
		}
	}
	return accuracy / float64(len(texts)), confidence / float64(len(texts))
}

func TestLearnsAndKnowsHowWell(t *testing.T) {
	for _, c := range []struct {
		name        string
		signal      float64
		sizes       []int
		least, most float64
	}{
		{"two classes", 0.3, []int{1500, 1500}, 0.8, 0.9},
		{"five classes", 0.3, []int{600, 600, 600, 600, 600}, 0.72, 0.85},
		{"uneven classes", 0.2, []int{2400, 400, 200}, 0.8, 0.9},
		{"noise", 0, []int{1000, 1000, 1000}, 0.3, 0.37},
		{"300 classes", 0.7, slices.Repeat([]int{8}, 300), 0.98, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			if len(c.sizes) > 2 {
				skipIfShort(t)
			}
			texts, labels := topics(1, c.signal, c.sizes...)
			model := train(t, texts, labels, linear.Options{})
			texts, labels = topics(2, c.signal, c.sizes...)
			accuracy, confidence := judge(model, texts, labels)
			if accuracy < c.least || accuracy > c.most || math.Abs(accuracy-confidence) > 0.03 {
				t.Errorf("accuracy %.3f with confidence %.3f, want both from %v to %v", accuracy, confidence, c.least, c.most)
			}
			if classes := model.Classes(); !slices.Equal(classes, slices.Compact(labels)) {
				t.Errorf("classes = %v, want them in order of value", classes)
			}
		})
	}
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	texts, labels := topics(1, 0.3, 1200, 900, 400)
	given := slices.Concat(texts, labels)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := saved(t, train(t, texts, labels, linear.Options{}))
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		if !bytes.Equal(saved(t, train(t, texts, labels, linear.Options{})), want) {
			t.Errorf("the model differs on %d cores", cores)
		}
	}
	if bytes.Equal(saved(t, train(t, texts, labels, linear.Options{Seed: 1})), want) {
		t.Error("the seed changes nothing")
	}
	if !slices.Equal(given, slices.Concat(texts, labels)) {
		t.Error("Train changed its arguments")
	}
}

func TestBalancedFindsTheRareClass(t *testing.T) {
	skipIfShort(t)
	for _, sizes := range [][]int{{60, 2000}, {60, 1000, 1000}} {
		texts, labels := topics(1, 0.3, sizes...)
		sizes[0] = 500
		rare, truth := topics(2, 0.3, sizes...)
		plain, _ := judge(train(t, texts, labels, linear.Options{}), rare[:500], truth)
		balanced, _ := judge(train(t, texts, labels, linear.Options{Balanced: true}), rare[:500], truth)
		if balanced < plain+0.3 {
			t.Errorf("%d classes: recall %.2f balanced, and %.2f not", len(sizes), balanced, plain)
		}
	}
}

func TestMultilabel(t *testing.T) {
	var texts []string
	var labels [][]string
	for i := range 400 {
		text, set := fmt.Sprint("item ", i), []string{"all", "all"}
		for bit, colour := range []string{"blue", "green", "red"} {
			if i>>bit&1 == 1 {
				text, set = text+" is "+colour, append(set, colour)
			}
		}
		texts, labels = append(texts, text), append(labels, set)
	}
	for _, balanced := range []bool{false, true} {
		model := train(t, texts, labels, linear.Options{Balanced: balanced})
		for text, want := range map[string][]string{"item x is blue is red": {"all", "blue", "red"}, "item x": {"all"}} {
			if got := model.Predict(text); !model.Multilabel() || !slices.Equal(got.Labels, want) {
				t.Errorf("balanced %v: %q gives %+v, want %v", balanced, text, got, want)
			}
		}
	}
	model := train(t, []string{"win cash", "win money", "see you", "see me"}, [][]string{{"spam"}, {"spam"}, nil, {}}, linear.Options{})
	if spam, ham := model.Predict("win cash").Labels, model.Predict("see you").Labels; len(spam) != 1 || ham == nil || len(ham) > 0 {
		t.Errorf("with one label: %q and %q", spam, ham)
	}
}

func TestTinyCorporaAreLearnt(t *testing.T) {
	for _, corpus := range []string{
		"pos good film/neg dull",
		"a x/b y/c z",
		"a one/a two/a three/a four/b five/b six/b seven/b eight",
		"pos good film/pos great film/pos good plot/pos fine cast/neg bad film/neg dull plot/lone zebra",
		"ham see you/ham call me/ham on my way/ham ok/ham at home/ham later/ham see me/spam win cash",
	} {
		texts, labels := []string{"", " \t"}, []string(nil)
		for row := range strings.SplitSeq(corpus, "/") {
			class, text, _ := strings.Cut(row, " ")
			texts, labels = append(texts, text), append(labels, class)
		}
		for _, options := range []linear.Options{{}, {Balanced: true}} {
			plain := train(t, texts[2:], labels, options)
			withBlanks := train(t, texts, slices.Concat(labels[:1], labels[:1], labels), options)
			for _, model := range []*linear.Model{plain, withBlanks} {
				if accuracy, _ := judge(model, texts[2:], labels); accuracy != 1 {
					t.Errorf("%s, %+v: accuracy %v on the training rows", corpus, options, accuracy)
				}
				sum := 0.0
				for _, p := range model.Predict("").Probabilities {
					sum += p
				}
				if !(math.Abs(sum-1) < 1e-12) {
					t.Errorf("%s: the probabilities of an empty text sum to %v", corpus, sum)
				}
			}
		}
	}
}

func TestAnyTinyCorpusGivesAModelOrAnError(t *testing.T) {
	skipIfShort(t)
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 40 {
		var texts, labels []string
		var sets [][]string
		for range 1 + random.IntN(5) {
			texts, labels = append(texts, pick("", "a", "a", "a b", "好")), append(labels, pick("x", "y", "z"))
			sets = append(sets, strings.Fields(pick("", "x", "x y")))
		}
		options := linear.Options{Balanced: random.IntN(2) == 0}
		single, _ := linear.Train(t.Context(), texts, labels, options)
		multi, _ := linear.Train(t.Context(), texts, sets, options)
		predictions, _ := linear.CrossValidate(t.Context(), texts, sets, 2, options)
		for _, model := range []*linear.Model{single, multi} {
			if model != nil {
				saved(t, model)
				predictions = append(predictions, model.Predict("a 好"))
			}
		}
		if slices.ContainsFunc(predictions, func(p linear.Prediction) bool { return !(p.Probability > 0 && p.Probability < 1) }) {
			t.Errorf("%q with %q or %q: %+v", texts, labels, sets, predictions)
		}
	}
}

func TestHugeText(t *testing.T) {
	skipIfShort(t)
	model := train(t, []string{"good film", "dull film"}, []string{"pos", "neg"}, linear.Options{})
	got, want := model.Predict(strings.Repeat("good film ", 600_000)), model.Predict(strings.Repeat("good film ", 100))
	if !slices.Equal(got.Probabilities, want.Probabilities) {
		t.Errorf("%+v, and with fewer repeats %+v", got, want)
	}
}

func TestLineEndingChangesNothing(t *testing.T) {
	for _, options := range []linear.Options{{}, {Tokenizer: &tokenize.Config{Kind: tokenize.Chars}}} {
		model := train(t, []string{"足球比赛\n", "股票上涨"}, []string{"体育", "财经"}, options)
		want := model.Predict("足球联赛")
		for _, ending := range []string{"\n", "\r\n"} {
			if got := model.Predict("足球联赛" + ending); got.Label != "体育" || !slices.Equal(got.Probabilities, want.Probabilities) {
				t.Errorf("with %q: %+v, without: %+v", ending, got, want)
			}
		}
	}
}

func TestTrainRefuses(t *testing.T) {
	two := []string{"a", "b"}
	ids := make([]string, 5000)
	for i := range ids {
		ids[i] = fmt.Sprint(i)
	}
	for want, c := range map[string]struct {
		texts, labels []string
		options       linear.Options
	}{
		"no rows":                     {},
		"2 texts and 1 labels":        {texts: two, labels: two[:1]},
		`every row has the label "a"`: {texts: two, labels: []string{"a", "a"}},
		"every text is empty":         {texts: []string{"", " "}, labels: two},
		"5000 classes":                {texts: ids, labels: ids},
		"not UTF-8":                   {texts: two, labels: []string{"\xff", "\xfe"}},
		"unknown kind of token":       {two, two, linear.Options{Tokenizer: &tokenize.Config{Kind: "bytes"}}},
		"tokenize/chinese":            {two, two, linear.Options{Tokenizer: &tokenize.Config{Kind: tokenize.Chinese}}},
	} {
		if _, err := linear.Train(t.Context(), c.texts, c.labels, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := linear.Train(t.Context(), two, [][]string{nil, nil}, linear.Options{}); err == nil {
		t.Error("no error without any label")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := linear.Train(ctx, two, two, linear.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v from a cancelled context", err)
	}
}

func TestCrossValidate(t *testing.T) {
	// Every text is there twice, so that on noise a leak would show as accuracy.
	for signal, bounds := range map[float64][2]float64{0: {0.4, 0.6}, 0.7: {0.95, 1}} {
		texts, labels := topics(1, signal, 200, 200)
		texts, labels = append(slices.Repeat(texts, 2), "alone"), append(slices.Repeat(labels, 2), "2")
		predictions, err := linear.CrossValidate(t.Context(), texts, labels, 4, linear.Options{Balanced: signal > 0})
		if err != nil {
			t.Fatal(err)
		}
		accuracy := 0.0
		for i, p := range predictions {
			if len(p.Probabilities) != 3 || math.IsNaN(p.Probability) {
				t.Fatalf("row %d: %+v, want a probability for each of 3 classes", i, p)
			}
			if p.Label == labels[i] {
				accuracy += 1 / float64(len(texts))
			}
		}
		if accuracy < bounds[0] || accuracy > bounds[1] {
			t.Errorf("signal %v: accuracy %v, want within %v", signal, accuracy, bounds)
		}
	}
	for _, k := range []int{1, 3, math.MaxInt} {
		if _, err := linear.CrossValidate(t.Context(), []string{"a", "b", "b"}, []string{"x", "y", "y"}, k, linear.Options{}); err == nil {
			t.Errorf("no error for %d folds of two distinct texts", k)
		}
	}
}

func TestEvidenceAddsUpToTheLogOdds(t *testing.T) {
	for _, sizes := range [][]int{{100, 100}, {100, 100, 100}} {
		texts, labels := topics(1, 0.3, sizes...)
		model := train(t, texts, labels, linear.Options{})
		biases := model.Predict("").Probabilities
		long := strings.Join(texts[90:110], " ")
		for _, text := range []string{texts[0], "1w0 1w0 1w0 unknown, 2w1", "1w0", long} {
			p := model.Predict(text).Probabilities
			rival := 1 + slices.Index(p[1:], slices.Max(p[1:]))
			want := math.Log(p[0]/p[rival]) - math.Log(biases[0]/biases[rival])
			evidence, sum := model.Explain(text, "0"), 0.0
			for i, e := range evidence {
				if sum += e.Weight; i > 0 && e.Weight > evidence[i-1].Weight {
					t.Errorf("evidence is out of order: %v", evidence)
				}
			}
			if math.Abs(sum-want) > 1e-6 {
				t.Errorf("the evidence in %q sums to %v, want %v", text, sum, want)
			}
		}
		if got := model.Explain(texts[0], "no such class"); got != nil {
			t.Errorf("evidence for an unknown class: %v", got)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	texts, labels := topics(1, 0.3, 50, 50, 50)
	model := train(t, texts, labels, linear.Options{})
	file := saved(t, model)
	var want []linear.Prediction
	for _, text := range texts {
		want = append(want, model.Predict(text))
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			loaded, err := linear.Load(bytes.NewReader(file))
			if err != nil {
				t.Error(err)
				return
			}
			for i, text := range texts {
				model.Explain(text, "1")
				for _, m := range []*linear.Model{model, loaded} {
					if got := m.Predict(text); !slices.Equal(got.Probabilities, want[i].Probabilities) {
						t.Errorf("row %d: %v, want %v", i, got, want[i])
					}
				}
			}
		})
	}
	wg.Wait()
}
