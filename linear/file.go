package linear

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/tokenize"
)

// Inside its envelope a model is a header, as one line of JSON; the gap before
// each feature's bucket, as a uvarint; and the weights, as little-endian int16.
const (
	fileKind    = "model"
	fileVersion = 1
)

type header struct {
	Tokenizer   tokenize.Config `json:"tokenizer"`
	Classes     []string        `json:"classes"`
	Multilabel  bool            `json:"multilabel"`
	BucketBits  int             `json:"bucket_bits"`
	Features    int             `json:"features"`
	Scales      []float64       `json:"scales"`
	Biases      []float64       `json:"biases"`
	Calibration calibration     `json:"calibration"`
}

// Save writes m, with its tokenizer and classes, a version and a checksum.
func (m *Model) Save(w io.Writer) error {
	if len(m.classes) == 0 {
		return errors.New("the model is empty: get one from Train or Load")
	}
	line, err := json.Marshal(header{
		m.Tokenizer(), m.classes, m.multilabel, m.index.bucketBits(), m.index.size, m.scales, m.biases, m.calibration,
	})
	if err != nil {
		return err
	}
	payload := slices.Grow(append(line, '\n'), 4*m.index.size+len(m.weights))
	next := uint32(0)
	for bucket := range m.index.buckets {
		payload = binary.AppendUvarint(payload, uint64(bucket-next))
		next = bucket + 1
	}
	return envelope.Write(w, envelope.File{Kind: fileKind, Version: fileVersion, Payload: append(payload, m.weights...)})
}

// Load reads a model that [Model.Save] or "assay train" wrote, and refuses a
// file that is cut, damaged or of another kind. A model whose tokens are
// [tokenize.Chinese] loads only in a program that imports tokenize/chinese.
func Load(r io.Reader) (*Model, error) {
	f, err := envelope.Read(r)
	if err != nil {
		return nil, err
	}
	if err := f.Expect(fileKind, fileVersion); err != nil {
		return nil, err
	}
	line, body, _ := bytes.Cut(f.Payload, []byte("\n"))
	var h header
	if err := json.Unmarshal(line, &h); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	m := &Model{outcome: outcome{h.Classes, h.Multilabel}}
	if m.tokenizer, err = tokenize.New(h.Tokenizer); err != nil {
		return nil, err
	}
	if err := m.decode(h, body); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	return m, nil
}

func (m *Model) decode(h header, body []byte) error {
	if err := m.check(); err != nil {
		return err
	}
	huge := func(x float64) bool { return math.Abs(x) > 1e9 }
	switch columns := m.columns(); {
	case len(h.Scales) != columns || len(h.Biases) != columns || len(h.Calibration.Offsets) != columns:
		return errors.New("its scales, biases and offsets do not fit its classes")
	case slices.ContainsFunc(slices.Concat(h.Scales, h.Biases, h.Calibration.Offsets, h.Calibration.Slopes[:]), huge):
		return errors.New("a number in its header is out of range")
	case h.BucketBits < minBucketBits || h.BucketBits > maxBucketBits || h.Features < 0 || h.Features > len(body):
		return errors.New("its number of features is impossible")
	}
	m.scales, m.biases, m.calibration, m.index = h.Scales, h.Biases, h.Calibration, newIndex(h.BucketBits)
	next, buckets := uint64(0), uint64(1)<<h.BucketBits
	for range h.Features {
		gap, size := binary.Uvarint(body)
		if size <= 0 || gap >= buckets-next {
			return errors.New("a feature lies outside its table")
		}
		m.index.add(uint32(next + gap))
		next, body = next+gap+1, body[size:]
	}
	m.index.number()
	if int64(len(body)) != 2*int64(h.Features)*int64(m.columns()) {
		return errors.New("its weights do not fit its features")
	}
	m.weights = body
	return nil
}
