package scoring

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

// Kind is the kind of a state's envelope. The payload is chunks, each after its
// length as a varint: a header in JSON, then the accumulators of all the rows,
// then those of each slice.
const Kind = "eval-state"

// In version 1, the header ends with the samples, and one score a row is kept by
// the truth alone. Version 2 keeps it by truth and prediction.
const version = 2

type header struct {
	Settings Settings          `json:"settings"`
	Shape    predictions.Shape `json:"shape"`
	Rows     int64             `json:"rows"`
	Skipped  int64             `json:"skipped"`
	Slices   map[string]int64  `json:"slices"` // their rows; their chunks are in order of code point
	Samples  []*sample         `json:"samples"`

	Basis   predictions.Basis   `json:"basis,omitzero"`
	Witness predictions.Witness `json:"witness,omitzero"`
	Raw     rawScores           `json:"raw_scores,omitzero"`
	Doubts  []notice.Notice     `json:"doubts,omitzero"`
	Stamps  []stamp             `json:"stamps,omitzero"`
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
	var body []byte
	for _, p := range s.parts() {
		whole, err := p.undeferred(s)
		if err != nil {
			return err
		}
		for _, a := range whole.accumulators() {
			chunk, err := a.MarshalBinary()
			if err != nil {
				return err
			}
			body = appendChunk(body, chunk)
		}
	}
	h := header{
		Settings: s.Settings, Shape: s.shape, Rows: s.Rows(), Skipped: s.Skipped, Slices: map[string]int64{},
		Samples: s.sortedSamples(), Basis: s.basis, Witness: s.witness, Raw: s.raw, Doubts: s.doubts, Stamps: s.stamps,
	}
	for value, p := range s.slices {
		h.Slices[value] = p.rows
	}
	head, err := json.Marshal(h)
	if err == nil && h.Stamps == nil && h.Rows > 0 {
		h.Stamps = []stamp{newStamp(s.Origin, head, body)}
		head, err = json.Marshal(h)
	}
	if err != nil {
		return err
	}
	return envelope.Write(w, envelope.File{Kind: Kind, Version: version, Payload: slices.Insert(body, 0, appendChunk(nil, head)...)})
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

// Load reads what Save wrote, in any version.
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
		return nil, damaged.Err()
	}
	s := newState(h.Settings, h.Shape)
	s.Skipped, s.basis, s.witness, s.raw, s.doubts, s.stamps = h.Skipped, h.Basis, h.Witness, h.Raw, h.Doubts, h.Stamps
	if h.Stamps == nil && h.Rows > 0 {
		s.stamps = []stamp{newStamp("", f.Payload)}
	}
	for _, examples := range h.Samples {
		s.sample([2]string{examples.Truth, examples.Pred}).merge(examples)
	}
	if h.Rows > 0 {
		if s.all, err = s.loadPart(payload, h.Rows, f.Version); err != nil {
			return nil, err
		}
	}
	for _, value := range slices.Sorted(maps.Keys(h.Slices)) {
		if s.slices[value], err = s.loadPart(payload, h.Slices[value], f.Version); err != nil {
			return nil, err
		}
	}
	if payload.Len() > 0 {
		return nil, damaged.Err()
	}
	return s, nil
}

func (h *header) isSound() bool {
	shape := h.Shape
	hasClasses := len(shape.ScoreClasses) == shape.Width || shape.Width == 1 && !shape.MultiLabel && shape.ScoreClasses == nil
	hasOneConfidence := !shape.Confidence || shape.Width == 1 && shape.Pred && !shape.MultiLabel
	hasFields := (shape.Pred || shape.Width > 0) && shape.Width >= 0 && hasClasses && hasOneConfidence
	return h.Rows >= 0 && h.Skipped >= 0 && h.Settings.ZeroDivision <= metrics.AsNaN && !slices.Contains(h.Samples, nil) &&
		(h.Rows == 0 || hasFields) && h.Witness.IsSound(shape.Width) && slices.IsSortedFunc(h.Stamps, compareStamps)
}

func (s *State) loadPart(payload *bytes.Buffer, rows int64, version int) (*part, error) {
	p := s.newPart()
	p.rows = rows
	for _, a := range p.accumulators() {
		if err := a.UnmarshalBinary(nextChunk(payload)); err != nil {
			return nil, damagedBy.Err(err)
		}
	}
	// The accumulators brought their own settings, which must be the header's.
	if p.merge(s.newPart()) != nil || p.scores != nil && p.scores.Rows() != rows {
		return nil, damaged.Err()
	}
	if version == 1 && p.scores != nil {
		p.scores = metrics.RelabelScores(p.scores, func(truth string) string { return cellKey(truth, "") })
	}
	return p, nil
}
