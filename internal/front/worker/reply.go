package worker

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"

	"github.com/assay/assay/notice"
)

// A reply is the header, and the parts that follow it.
type reply struct {
	Working bool   `json:"working,omitempty"` // the answer is still to come
	Tasks   []task `json:"tasks,omitempty"`

	Error   *failure  `json:"error,omitempty"`
	Notices []message `json:"notices,omitempty"`
	Lengths []int     `json:"lengths,omitempty"`
	Names   []string  `json:"names,omitempty"` // of a job's parts, or of a report's rows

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

var badRequest = notice.Define(notice.Misuse, "worker_bad_request",
	"an argument has the wrong type: {cause}", "参数类型有误：{cause}")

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
	s.out.Write(binary.LittleEndian.AppendUint32(nil, uint32(len(header)))) //nolint:errcheck // Flush reports it
	s.out.Write(header)                                                     //nolint:errcheck
	for _, part := range r.parts {
		s.out.Write(part) //nolint:errcheck
	}
	return s.out.Flush()
}
