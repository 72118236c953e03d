package worker

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/notice"
)

// A reply is the header, and the parts that follow it.
type reply struct {
	Working bool             `json:"working,omitempty"` // the answer is still to come
	Tasks   []assay.Progress `json:"tasks,omitempty"`

	Error   *failure  `json:"error,omitempty"`
	Notices []message `json:"notices,omitempty"`
	Lengths []int     `json:"lengths,omitempty"`
	Names   []string  `json:"names,omitempty"` // of a job's parts, or of a report's rows

	HasPage bool `json:"has_page,omitempty"` // and it is kept

	Text      string `json:"text,omitempty"`
	Fractions bool   `json:"fractions,omitempty"`
	PerClass  bool   `json:"per_class,omitempty"`

	parts [][]byte
}

// A message is a notice with its wording.
type message struct {
	notice.Notice
	Message string `json:"message"`
}

// A failure is an error. Its kind chooses the exception.
type failure struct {
	Kind    string `json:"kind"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (r *reply) add(name string, part []byte) {
	r.Names, r.parts = append(r.Names, name), append(r.parts, part)
}

func (r *reply) has(name string) bool { return slices.Contains(r.Names, name) }

func (r *reply) write(name string, write func(io.Writer) error) error {
	var part bytes.Buffer
	err := write(&part)
	r.add(name, part.Bytes())
	return err
}

func reader(language notice.Language) notice.Reader {
	return notice.Reader{Language: language, Syntax: notice.Python}
}

func worded(notices []notice.Notice, language notice.Language) (messages []message) {
	for _, n := range notices {
		messages = append(messages, message{n, reader(language).Word(n)})
	}
	return messages
}

func failureOf(err error, language notice.Language) *failure {
	n := notice.Of(err)
	f := &failure{Kind: string(n.Level), Code: n.Code, Message: reader(language).Word(n)}
	switch {
	case errors.Is(err, assay.ErrGateMissed):
		f.Kind = "gate"
	case errors.Is(err, fs.ErrNotExist):
		f.Kind = "missing"
	case errors.Is(err, fs.ErrPermission):
		f.Kind = "denied"
	}
	return f
}

func failed(err error) *reply { return &reply{Error: failureOf(err, notice.English)} }

func (s *server) send(r *reply) error {
	for _, part := range r.parts {
		r.Lengths = append(r.Lengths, len(part))
	}
	header, err := json.Marshal(r)
	if err != nil {
		return err
	}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(header)))
	for _, part := range append([][]byte{length, header}, r.parts...) {
		if _, err := s.out.Write(part); err != nil {
			return err
		}
	}
	return s.out.Flush()
}
