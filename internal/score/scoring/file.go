package scoring

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/metrics"
)

// Kind is the kind of a state's envelope. The payload is chunks, each after its
// length as a varint: a header in JSON, then the accumulators of all the rows,
// then those of each slice.
const Kind = "eval-state"

const version = 1

var errDamaged = errors.New("the state is damaged")

type header struct {
	Settings Settings          `json:"settings"`
	Shape    predictions.Shape `json:"shape"`
	Rows     int64             `json:"rows"`
	Skipped  int64             `json:"skipped"`
	Slices   map[string]int64  `json:"slices"` // their rows; their chunks are in order of code point
	Samples  []*sample         `json:"samples"`
}

// parts lists the parts in the order of a file.
func (s *State) parts() []*part {
	if s.all == nil {
		return nil
	}
	parts := []*part{s.all}
	for _, value := range slices.Sorted(maps.Keys(s.slices)) {
		parts = append(parts, s.slices[value])
	}
	return parts
}

func (s *State) sortedSamples() []*sample {
	return slices.SortedFunc(maps.Values(s.samples), func(a, b *sample) int {
		return slices.Compare([]string{a.Truth, a.Pred}, []string{b.Truth, b.Pred})
	})
}

// Save writes the state.
func (s *State) Save(w io.Writer) error {
	h := header{s.Settings, s.shape, s.Rows(), s.Skipped, map[string]int64{}, s.sortedSamples()}
	for value, p := range s.slices {
		h.Slices[value] = p.rows
	}
	chunk, err := json.Marshal(h)
	if err != nil {
		return err
	}
	payload := appendChunk(nil, chunk)
	for _, p := range s.parts() {
		for _, a := range p.accumulators() {
			if chunk, err = a.MarshalBinary(); err != nil {
				return err
			}
			payload = appendChunk(payload, chunk)
		}
	}
	return envelope.Write(w, envelope.File{Kind: Kind, Version: version, Payload: payload})
}

func appendChunk(payload, chunk []byte) []byte {
	return append(binary.AppendUvarint(payload, uint64(len(chunk))), chunk...)
}

// nextChunk returns nil if no whole chunk is left.
func nextChunk(payload *bytes.Buffer) []byte {
	size, err := binary.ReadUvarint(payload)
	if err != nil || size > uint64(payload.Len()) {
		return nil
	}
	return payload.Next(int(size))
}

// Load reads what Save wrote.
func Load(r io.Reader) (*State, error) {
	f, err := envelope.Read(r)
	if err == nil {
		err = f.Expect(Kind, version)
	}
	if err != nil {
		return nil, err
	}
	payload := bytes.NewBuffer(f.Payload)
	var h header
	if json.Unmarshal(nextChunk(payload), &h) != nil || !h.isSound() {
		return nil, errDamaged
	}
	s := &State{Settings: h.Settings, Skipped: h.Skipped, shape: h.Shape, slices: map[string]*part{}, samples: map[[2]string]*sample{}}
	for _, examples := range h.Samples {
		s.sample([2]string{examples.Truth, examples.Pred}).merge(examples)
	}
	if h.Rows > 0 {
		if s.all, err = s.loadPart(payload, h.Rows); err != nil {
			return nil, err
		}
	}
	for _, value := range slices.Sorted(maps.Keys(h.Slices)) {
		if s.slices[value], err = s.loadPart(payload, h.Slices[value]); err != nil {
			return nil, err
		}
	}
	if payload.Len() > 0 {
		return nil, errDamaged
	}
	return s, nil
}

func (h *header) isSound() bool {
	shape := h.Shape
	return h.Rows >= 0 && h.Skipped >= 0 && h.Settings.ZeroDivision <= metrics.AsNaN && !slices.Contains(h.Samples, nil) &&
		(h.Rows == 0 || (shape.Pred || shape.Width > 0) && shape.Width >= 0 && (len(shape.ScoreClasses) == shape.Width || shape.Width == 1 && !shape.MultiLabel))
}

func (s *State) loadPart(payload *bytes.Buffer, rows int64) (*part, error) {
	p := s.newPart()
	p.rows = rows
	for _, a := range p.accumulators() {
		if err := a.UnmarshalBinary(nextChunk(payload)); err != nil {
			return nil, fmt.Errorf("%w: %w", errDamaged, err)
		}
	}
	// The accumulators brought their own settings, which must be the header's.
	if p.merge(s.newPart()) != nil {
		return nil, errDamaged
	}
	return p, nil
}
