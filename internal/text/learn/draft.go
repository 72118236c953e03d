package learn

import (
	"encoding/binary"
	"math"

	"github.com/assay/assay/internal/work/parallel"
)

const (
	// Sparse weights are multiples of this. A text has a length of 1, so rounding moves its score by less.
	sparseStep  = 1.0 / 64
	mostEntries = 1 << 25 // in all columns together
)

// A draft is a model whose columns arrive one by one, in the matrix's order of features.
type draft struct {
	*Model
	place  []uint32
	full   [][]int16
	sparse [][]featureWeight
}

type featureWeight struct {
	feature uint32
	weight  int16
}

func (p *Problem) newDraft() *draft {
	columns := p.targets.columns()
	m := &Model{Outcome: p.targets.Outcome, Tokenizer: p.tokenizer, index: p.matrix.index}
	m.header = Header{
		Recipe: p.recipe, BucketBits: m.index.bucketBits(), Features: m.index.size, Sparse: p.targets.many(),
		Scales: make([]float64, columns), Biases: make([]float64, columns),
		VectorWidth: p.vectors.width, VectorSpread: p.vectors.spread,
	}
	m.centre, m.dense = p.vectors.centre, make([]float32, columns*p.vectors.width)
	return &draft{m, p.matrix.place, make([][]int16, columns), make([][]featureWeight, columns)}
}

// store rounds the solver's weights to 16 bits, and gives them to the draft.
func (s *solver[L]) store(d *draft, first int) {
	var largest L
	for i := range s.weights {
		for lane := range len(largest) {
			size := float32(math.Abs(float64(s.weights[i][lane])))
			if size > largest[lane] {
				largest[lane] = size
			}
		}
	}
	for lane := range s.used(first) {
		column, scale := first+lane, max(float64(largest[lane]), 1e-9)/math.MaxInt16
		if d.header.Sparse {
			d.sparse[column], scale = s.roundSparse(lane, max(scale, sparseStep))
		} else {
			d.full[column] = s.round(lane, scale)
		}
		d.header.Scales[column], d.header.Biases[column] = scale, float64(s.bias[lane])
		for i := range s.dense {
			d.dense[column*len(s.dense)+i] = s.dense[i][lane]
		}
	}
}

func (s *solver[L]) round(lane int, scale float64) []int16 {
	rounded, inverse := make([]int16, len(s.weights)), 1/scale
	for feature := range rounded {
		rounded[feature] = int16(math.RoundToEven(float64(s.weights[feature][lane]) * inverse))
	}
	return rounded
}

// roundSparse returns the weights that do not round to 0, and their scale, which it doubles until they are few enough.
func (s *solver[L]) roundSparse(lane int, scale float64) ([]featureWeight, float64) {
	s.rounded = resize(s.rounded, len(s.weights))
	for ; ; scale *= 2 {
		kept, inverse := 0, 1/scale
		for feature := range s.weights {
			weight := int16(math.RoundToEven(float64(s.weights[feature][lane]) * inverse))
			s.rounded[kept] = featureWeight{uint32(feature), weight}
			if weight != 0 {
				kept++
			}
		}
		if kept <= mostEntries/s.targets.columns() {
			return append([]featureWeight(nil), s.rounded[:kept]...), scale
		}
	}
}

// finish puts the columns of each feature together, in the order of the index.
func (d *draft) finish(c calibration) *Model {
	d.header.Calibration = c
	if d.header.Sparse {
		d.weights = d.gatherSparse()
	} else {
		d.weights = d.gatherFull()
	}
	return d.Model
}

func (d *draft) gatherFull() fullWeights {
	w := fullWeights{len(d.full), make([]byte, 2*len(d.full)*len(d.place))}
	parallel.For(shards, func(_, shard int) {
		for feature := shard * len(d.place) / shards; feature < (shard+1)*len(d.place)/shards; feature++ {
			to, place := w.bytes[2*feature*w.columns:], d.place[feature]
			for column, weights := range d.full {
				binary.LittleEndian.PutUint16(to[2*column:], uint16(weights[place]))
			}
		}
	})
	return w
}

func (d *draft) gatherSparse() *sparseWeights {
	next := make([]uint32, len(d.place)) // at first the number of a feature's entries, then where its next one goes
	for _, weights := range d.sparse {
		for _, w := range weights {
			next[w.feature]++
		}
	}
	starts := make([]uint32, len(d.place)+1)
	for feature, place := range d.place {
		starts[feature+1] = starts[feature] + next[place]
		next[place] = starts[feature]
	}
	entries := make([]entry, starts[len(d.place)])
	for column, weights := range d.sparse {
		for _, w := range weights {
			entries[next[w.feature]] = entry{uint16(column), w.weight}
			next[w.feature]++
		}
	}
	return &sparseWeights{starts, entries}
}
