package worker

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/linear"
)

// addProducts adds what a job made besides its JSON, for Python to keep or to pass to the next job.
func (r *reply) addProducts(result assay.Result, streamed bool) error {
	switch made := result.(type) {
	case *assay.TrainResult:
		return r.addModel(made.Model)
	case *assay.RunResult:
		return r.addModel(made.Model)
	case *assay.VocabResult:
		return r.addVocabulary(made)
	case *assay.MergeResult:
		return r.addVocabulary(made.Vocab)
	case *assay.TuneResult:
		return r.write("rule", made.Rule.Write)
	case *assay.SplitResult:
		if made.Assigned != nil {
			r.addAssigned(made.Assigned)
		}
	case *assay.EncodeResult:
		if made.NPZ != nil {
			r.add("npz", made.NPZ)
		}
	case *assay.PredictResult:
		if !streamed && made.Predictions != nil {
			r.addPredictions(made)
		}
	}
	return nil
}

func (r *reply) addVocabulary(made *assay.VocabResult) error {
	if made == nil || made.Vocabulary == nil {
		return nil
	}
	return r.write("vocabulary", func(w io.Writer) error { return made.Vocabulary.Write(w, "json") })
}

// addAssigned adds a byte for each row: 0, 1 and 2 for the parts, and 255 for a row that was skipped.
func (r *reply) addAssigned(parts []string) {
	numbers := make([]byte, len(parts))
	for i, part := range parts {
		numbers[i] = byte(slices.Index([]string{"train", "val", "test"}, part))
	}
	r.add("assigned", numbers)
}

// addPredictions adds two matrices with a column for each class: its probability, and whether it is predicted.
func (r *reply) addPredictions(made *assay.PredictResult) {
	width := len(made.Classes)
	columns := make(map[string]int, width)
	for i, class := range made.Classes {
		columns[class] = i
	}
	probabilities := make([]float64, 0, width*len(made.Predictions))
	chosen := make([]bool, cap(probabilities))
	for i, p := range made.Predictions {
		probabilities = append(probabilities, p.Probabilities...)
		labels := p.Labels
		if labels == nil {
			labels = []string{p.Label}
		}
		for _, label := range labels {
			if column, ok := columns[label]; ok {
				chosen[i*width+column] = true
			}
		}
	}
	r.add("probabilities", bytesOf(probabilities))
	r.add("chosen", bytesOf(chosen))
}

func (r *reply) addModel(model *linear.Model) error {
	if model == nil {
		return nil
	}
	if err := r.write("model", model.Save); err != nil {
		return err
	}
	return r.addFacts(model)
}

func (r *reply) addFacts(model *linear.Model) error {
	return r.write("facts", func(w io.Writer) error {
		return json.NewEncoder(w).Encode(struct {
			Classes     []string `json:"classes"`
			Multilabel  bool     `json:"multilabel"`
			VectorWidth int      `json:"vector_width"`
		}{model.Classes(), model.Multilabel(), model.VectorWidth()})
	})
}

// A modelRequest names a model that Python holds. Python sends its file only once it is told that the worker lacks it.
type modelRequest struct {
	Key  string `json:"key"`
	File *span  `json:"file"`
}

// models are the few that were used last, the latest first.
type models []keptModel

type keptModel struct {
	key   string
	model *linear.Model
}

func (ms *models) get(m *modelRequest, data []byte) (_ *linear.Model, err error) {
	const most = 8
	kept := keptModel{key: m.Key}
	switch at := slices.IndexFunc(*ms, func(k keptModel) bool { return k.key == m.Key }); {
	case at >= 0:
		kept = (*ms)[at]
		*ms = slices.Delete(*ms, at, at+1)
	case m.File == nil:
		return nil, modelNeeded.Err()
	default:
		if kept.model, err = linear.Load(bytes.NewReader(view[uint8](data, m.File))); err != nil {
			return nil, err
		}
	}
	*ms = slices.Insert(*ms, 0, kept)
	*ms = slices.Delete(*ms, min(len(*ms), most), len(*ms))
	return kept.model, nil
}

// describeModel checks a model's file, and replies with its facts.
func (s *server) describeModel(m *modelRequest, data []byte) *reply {
	r := new(reply)
	model, err := s.models.get(m, data)
	if err == nil {
		err = r.addFacts(model)
	}
	if err != nil {
		return failed(err)
	}
	return r
}
