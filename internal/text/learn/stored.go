package learn

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

var (
	headerMisfit = notice.Define(notice.Failure, "model_header_misfit",
		"its scales, biases and offsets do not fit its classes", "其缩放系数、偏置和偏移量与类别数不符")
	outOfRange = notice.Define(notice.Failure, "model_out_of_range",
		"a number in it is out of range", "其中有数值超出范围")
	impossibleFeatures = notice.Define(notice.Failure, "model_feature_count",
		"its number of features is impossible", "其特征数不合理")
	strayFeature = notice.Define(notice.Failure, "model_stray_feature",
		"a feature lies outside its table", "有特征落在其特征表之外")
	weightsMisfit = notice.Define(notice.Failure, "model_weights_misfit",
		"its weights do not fit its features", "其权重与特征不符")
	unknownRecipe = notice.Define(notice.Failure, "model_recipe",
		"its features are of the unknown kind {recipe:q}", "其特征属于未知的种类 {recipe:q}")
)

// A Header is the part of a model that its file holds as JSON.
type Header struct {
	Recipe      Recipe      `json:"recipe"`
	BucketBits  int         `json:"bucket_bits"`
	Features    int         `json:"features"`
	Sparse      bool        `json:"sparse,omitzero"`
	Scales      []float64   `json:"scales"` // from a column's weights to its score
	Biases      []float64   `json:"biases"`
	Calibration calibration `json:"calibration"`

	VectorWidth  int     `json:"vector_width,omitzero"`
	VectorSpread float64 `json:"vector_spread,omitzero"`
}

// AppendBody appends the rest of m: the vectors' centre and weights, as little-endian
// float32; the gap before each feature's bucket, as a uvarint; and the features' weights.
func (m *Model) AppendBody(file []byte) []byte {
	for _, x := range slices.Concat(m.centre, m.dense) {
		file = binary.LittleEndian.AppendUint32(file, math.Float32bits(x))
	}
	file = slices.Grow(file, 2*m.index.size)
	next := uint32(0)
	for bucket := range m.index.buckets {
		file = binary.AppendUvarint(file, uint64(bucket-next))
		next = bucket + 1
	}
	return m.weights.appendTo(file)
}

// Decode puts a model together from its header and body, which it may keep.
func Decode(o Outcome, t *tokenize.Tokenizer, h Header, body []byte) (*Model, error) {
	columns := o.columns()
	if err := h.check(columns, len(body)); err != nil {
		return nil, err
	}
	m := &Model{Outcome: o, Tokenizer: t, header: h, index: newIndex(h.BucketBits)}
	floats := make([]float32, (1+columns)*h.VectorWidth)
	for i := range floats {
		floats[i], body = math.Float32frombits(binary.LittleEndian.Uint32(body)), body[4:]
		if x := float64(floats[i]); math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, outOfRange.Err()
		}
	}
	m.centre, m.dense = floats[:h.VectorWidth], floats[h.VectorWidth:]

	next, buckets := uint64(0), uint64(1)<<h.BucketBits
	for range h.Features {
		gap, size := binary.Uvarint(body)
		if size <= 0 || gap >= buckets-next {
			return nil, strayFeature.Err()
		}
		m.index.add(uint32(next + gap))
		next, body = next+gap+1, body[size:]
	}
	m.index.number()

	m.weights = fullWeights{columns, body}
	fits := int64(len(body)) == 2*int64(h.Features)*int64(columns)
	if h.Sparse {
		sparse := readSparse(body, h.Features, columns)
		m.weights, fits = sparse, sparse != nil
	}
	if !fits {
		return nil, weightsMisfit.Err()
	}
	return m, nil
}

func (h Header) check(columns, bodySize int) error {
	c := h.Calibration
	huge := func(x float64) bool { return math.Abs(x) > 1e9 }
	switch {
	case h.Recipe != Long && h.Recipe != Short:
		return unknownRecipe.Err(string(h.Recipe))
	case len(h.Scales) != columns || len(h.Biases) != columns || len(c.Offsets) != columns:
		return headerMisfit.Err()
	case slices.ContainsFunc(slices.Concat(h.Scales, h.Biases, c.Offsets, c.Slopes[:], []float64{c.Rivalry}), huge),
		h.VectorWidth > 0 && h.VectorSpread < leastSpread:
		return outOfRange.Err()
	case h.BucketBits < minBucketBits || h.BucketBits > maxBucketBits || h.Features < 0 || h.Features > bodySize,
		h.VectorWidth < 0 || h.VectorWidth > bodySize/4/(1+columns):
		return impossibleFeatures.Err()
	}
	return nil
}
