package learn

import (
	"math"
	"sync"

	"github.com/assay/assay/tokenize"
)

// A Model gives texts probabilities. It never changes, and is safe for concurrent use.
type Model struct {
	Outcome
	Tokenizer *tokenize.Tokenizer

	header  Header
	index   *index
	weights weights
	centre  []float32 // of the training vectors
	dense   []float32 // the vectors' weights, one column after another
}

// Header returns the numbers that describe m. The caller must not change them.
func (m *Model) Header() Header { return m.header }

// Probabilities returns one for each class. The vector must have the model's width.
func (m *Model) Probabilities(text string, vector []float32) []float64 {
	row := make([]float64, m.Classes)
	m.score(row[m.classOf(0):], text, vector)
	m.header.Calibration.apply(m.Outcome, row)
	return row
}

// Remoteness is how far a vector lies from the centre of those in training, as a multiple of their own distance.
func (m *Model) Remoteness(vector []float32) float64 {
	return math.Sqrt(squaredDistance(vector, m.centre)) / m.header.VectorSpread
}

type scratch struct {
	extractor
	sums []int64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// score fills scores with a value for each column.
func (m *Model) score(scores []float64, text string, vector []float32) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	copy(scores, m.header.Biases)
	s.sums = resize(s.sums, len(scores))
	for _, part := range s.extract(m.Tokenizer, m.header.Recipe, text) {
		clear(s.sums)
		m.weights.addUp(s.sums, m.index.features(part.features))
		for column, sum := range s.sums {
			scores[column] += float64(float64(sum) * float64(part.value) * m.header.Scales[column])
		}
	}
	if len(vector) > 0 {
		for column := range scores {
			scores[column] += m.vectorScore(column, vector)
		}
	}
}

func (m *Model) vectorScore(column int, vector []float32) (sum float64) {
	weights, centre := m.dense[column*len(vector):][:len(vector)], m.centre[:len(vector)]
	for i, x := range vector {
		sum += float64((float64(x) - float64(centre[i])) * float64(weights[i]))
	}
	return sum / m.header.VectorSpread
}
