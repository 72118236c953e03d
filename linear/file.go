package linear

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/internal/text/learn"
	"github.com/assay/assay/tokenize"
)

// Inside its envelope a model is a header, as one line of JSON, and the body that package learn
// describes. Version 2 added the recipe for short texts, sparse weights, vectors, cuts and names.
const (
	fileKind    = "model"
	fileVersion = 2
)

type header struct {
	Tokenizer  tokenize.Config   `json:"tokenizer"`
	Classes    []string          `json:"classes"`
	Multilabel bool              `json:"multilabel"`
	Names      map[string]string `json:"names,omitempty"`
	Cuts       []float64         `json:"cuts,omitempty"`
	learn.Header
}

// Save writes m, with its tokenizer and classes, a version and a checksum.
func (m *Model) Save(w io.Writer) error {
	if m.learnt == nil {
		return emptyModel.Err()
	}
	line, err := json.Marshal(header{m.Tokenizer(), m.classes, m.Multilabel(), m.names, m.cuts, m.header()})
	if err != nil {
		return err
	}
	payload := m.learnt.AppendBody(append(line, '\n'))
	return envelope.Write(w, envelope.File{Kind: fileKind, Version: fileVersion, Payload: payload})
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
		return nil, damaged.Err(err)
	}
	if f.Version == 1 {
		h.Recipe = learn.Long
	}
	tokenizer, err := tokenize.New(h.Tokenizer)
	if err != nil {
		return nil, err
	}
	m, err := h.decode(tokenizer, body)
	if err != nil {
		return nil, damaged.Err(err)
	}
	return m, nil
}

func (h *header) decode(tokenizer *tokenize.Tokenizer, body []byte) (*Model, error) {
	if err := checkClasses(h.Classes, h.Multilabel); err != nil {
		return nil, err
	}
	if h.Cuts != nil && (!h.Multilabel || len(h.Cuts) != len(h.Classes)) {
		return nil, cutsMisfit.Err()
	}
	learnt, err := learn.Decode(learn.Outcome{Classes: len(h.Classes), Multilabel: h.Multilabel}, tokenizer, h.Header, body)
	if err != nil {
		return nil, err
	}
	m, err := newModel(h.Classes, h.Cuts, learnt)
	m.names = h.Names
	return m, err
}
