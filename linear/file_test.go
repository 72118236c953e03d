package linear_test

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/linear"
)

var update = flag.Bool("update", false, "write testdata/current.sha256 again")

// smallModel learns the rows of testdata/version1.assay.
func smallModel(t testing.TB) *linear.Model {
	rows := []string{
		"en A wonderful film, and not at all too long!",
		"en The plot is thin; the acting saves it.",
		"en I would not watch it again.",
		"zh 这部电影很好看，一点也不长！",
		"zh 情节单薄，全靠演员。",
		"zh 我不会再看第二遍。",
		"sum 12 + 30 = 42",
		"sum 7 × 6 = 42, or 3.5 × 12",
	}
	var texts, labels []string
	for _, row := range rows {
		class, text, _ := strings.Cut(row, " ")
		texts, labels = append(texts, text), append(labels, class)
	}
	return train(t, texts, labels, linear.Options{})
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// A model that was saved once must give the same answers for ever.
func TestVersion1(t *testing.T) {
	model, err := linear.Load(bytes.NewReader(readFile(t, "testdata/version1.assay")))
	if err != nil {
		t.Fatal(err)
	}
	if got := model.Classes(); !slices.Equal(got, []string{"en", "sum", "zh"}) {
		t.Errorf("classes = %q", got)
	}
	for text, want := range map[string][]float64{
		"WONDERS of acting, not so thin": {0.8719604487931732, 0.06386665122846412, 0.06417289997836255},
		"这部电影的情节很好，演员也好。":                {0.0002835275314287184, 0.0003236926707751717, 0.9993927797977962},
		"6 + 6 = 12": {0.004578412206340936, 0.9909175293537065, 0.004504058439952666},
		"":           {0.4452781019049371, 0.2039396587877967, 0.3507822393072661},
	} {
		got := model.Predict(text).Probabilities
		if !slices.Equal(got, want) {
			t.Errorf("%q: %v, want %v", text, got, want)
		}
	}
}

// fullModel uses all that version 2 added: short texts, sparse weights, vectors, cuts and names.
func fullModel(t testing.TB) *linear.Model {
	var texts []string
	var vectors [][]float32
	var labels [][]string
	for i := range 120 {
		texts = append(texts, fmt.Sprint(i%20, "topic 话题 ", 100+i))
		vectors = append(vectors, []float32{float32(i % 3), float32(i%7) / 4})
		labels = append(labels, []string{fmt.Sprint(i % 20), fmt.Sprint("v", i%3)})
	}
	model, err := linear.TrainWithVectors(t.Context(), texts, vectors, labels, linear.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return model.WithNames(map[string]string{"20": "v0"})
}

func TestVersion2(t *testing.T) {
	model, err := linear.Load(bytes.NewReader(readFile(t, "testdata/version2.assay")))
	if err != nil {
		t.Fatal(err)
	}
	p, err := model.PredictWithVector("the 7topik 话题", []float32{2, 0.5})
	got := fmt.Sprint(model.Names(), len(model.Rule().Cuts), p.Labels, p.Probabilities[17], p.Probabilities[22], err)
	if want := "map[20:v0] 23 [7 v1 v2] 0.2521411486757141 0.9983202179519172 <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Training must give these bytes on every CPU. After a deliberate change of the method, run with -update.
func TestSameBytesOnAnyMachine(t *testing.T) {
	const path = "testdata/current.sha256"
	got := fmt.Appendf(nil, "%x\n%x\n", sha256.Sum256(saved(t, smallModel(t))), sha256.Sum256(saved(t, fullModel(t))))
	if *update {
		if err := os.WriteFile(path, got, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(got, readFile(t, path)) {
		t.Errorf("training no longer gives the files of %s", path)
	}
}

func wrap(kind string, version int, payload []byte) []byte {
	var file bytes.Buffer
	_ = envelope.Write(&file, envelope.File{Kind: kind, Version: version, Payload: payload})
	return file.Bytes()
}

func payloadOf(file []byte) []byte { return file[bytes.IndexByte(file, '\n')+1:] }

func TestLoadRefuses(t *testing.T) {
	file := readFile(t, "testdata/version1.assay")
	payload := payloadOf(file)
	edited := func(old, with string) []byte {
		return wrap("model", 1, bytes.Replace(payload, []byte(old), []byte(with), 1))
	}
	second := payloadOf(readFile(t, "testdata/version2.assay"))
	editedSecond := func(old, with string) []byte {
		return wrap("model", 2, bytes.Replace(second, []byte(old), []byte(with), 1))
	}
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	for want, bad := range map[string][]byte{
		"unknown kind \"tall\"":   editedSecond(`"short"`, `"tall"`),
		"cuts do not fit":         editedSecond(`"cuts":[`, `"cuts":[0.5,`),
		"is impossible":           editedSecond(`"vector_width":`, `"vector_width":99999`),
		"do not fit its features": wrap("model", 2, second[:len(second)-1]),
		"not a model":             []byte("label,text\n"),
		"cut short":               file[:len(file)-1],
		"checksum":                flipped,
		`kind "state"`:            wrap("state", 1, payload),
		"newer assay":             wrap("model", 3, payload),
		"weights do not fit":      wrap("model", 1, payload[:len(payload)-2]),
		"do not fit its classes":  edited(`"sum",`, ``),
		"features is impossible":  edited(`"features":`, `"features":9999999`),
		"tokenize/chinese":        edited(`"words"`, `"chinese"`),
		"out of range":            edited(`"biases":[`, `"biases":[1e300,1,1],"x":[`),
		"the model is damaged: i": edited(`{`, `[`),
	} {
		if _, err := linear.Load(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for size := range file {
		if _, err := linear.Load(bytes.NewReader(file[:size])); err == nil {
			t.Fatalf("the first %d bytes were loaded", size)
		}
	}
}

// FuzzLoad changes the payload, where the checksum would stop a changed file at once.
func FuzzLoad(f *testing.F) {
	f.Add(payloadOf(saved(f, smallModel(f))), "a wonderful 电影")
	f.Add(payloadOf(readFile(f, "testdata/version2.assay")), "7topic")
	f.Add(payloadOf(saved(f, train(f, []string{"a", "b"}, []string{"x", "y"}, linear.Options{}))), "a")
	f.Add(payloadOf(saved(f, train(f, []string{"a", "b"}, [][]string{{"x"}, nil}, linear.Options{}))), "\xe4\xb8")
	f.Fuzz(func(t *testing.T, payload []byte, text string) {
		model, err := linear.Load(bytes.NewReader(wrap("model", 2, payload)))
		if err != nil {
			return
		}
		vector := make([]float32, model.VectorWidth())
		p, _ := model.PredictWithVector(text, vector)
		if _, err := model.ExplainWithVector(text, vector, p.Label); err != nil {
			t.Error(err)
		}
		if slices.ContainsFunc(p.Probabilities, func(x float64) bool { return math.IsNaN(x) || x < 0 || x > 1 }) {
			t.Errorf("probabilities %v", p.Probabilities)
		}
		again, err := linear.Load(bytes.NewReader(saved(t, model)))
		if err != nil {
			t.Fatal(err)
		}
		if q, _ := again.PredictWithVector(text, vector); !slices.Equal(q.Probabilities, p.Probabilities) {
			t.Error("the model changes when it is saved and loaded")
		}
	})
}

// largeModel has about as many features as a model can.
func largeModel(b *testing.B, classes int) (*linear.Model, []string) {
	texts, labels := topics(1, 0.3, slices.Repeat([]int{14000 / classes}, classes)...)
	for i := range texts {
		texts[i] += fmt.Sprintf(" %d and %d", i, i%997)
	}
	return train(b, texts, labels, linear.Options{}), texts
}

func BenchmarkPredict(b *testing.B) {
	for _, classes := range []int{2, 10} {
		b.Run(fmt.Sprint(classes, " classes, 15 words"), func(b *testing.B) {
			model, texts := largeModel(b, classes)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				model.Predict(texts[i%len(texts)])
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	model, _ := largeModel(b, 10)
	file := saved(b, model)
	b.SetBytes(int64(len(file)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := linear.Load(bytes.NewReader(file)); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(file))/1e6, "MB/model")
}

func BenchmarkTrain(b *testing.B) {
	texts, labels := topics(1, 0.3, slices.Repeat([]int{2000}, 10)...)
	for b.Loop() {
		train(b, texts, labels, linear.Options{})
	}
}

func TestZeroModel(t *testing.T) {
	var m linear.Model
	if p := m.Predict("x"); p.Label != "" || m.Explain("x", "a") != nil || m.Tokenizer().Kind != "" || m.Save(nil) == nil {
		t.Errorf("the zero model predicts %+v, or can be saved", p)
	}
}
