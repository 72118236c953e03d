package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/front/command"
	"github.com/assay/assay/internal/work/option"
	"github.com/assay/assay/notice"
)

type jobRequest struct {
	Name    string          `json:"name"`
	Options json.RawMessage `json:"options"`
	Tables  []table         `json:"tables"`
	Stdin   *span           `json:"stdin"`
	Model   *modelRequest   `json:"model"`

	Dir         string            `json:"dir"`
	Environment map[string]string `json:"environment"`

	Stream bool        `json:"stream"` // give the job a Stdout, and reply with what it wrote there
	Style  assay.Style `json:"style"`  // of the part "text"
	// Page is the number under which to keep the result, since its page takes longer
	// than a small job and is seldom wanted. With 0 the page is written at once.
	Page int `json:"page"`
}

type pageWriter interface{ WriteHTML(io.Writer) error }

func (s *server) runJob(ctx context.Context, j *jobRequest, data []byte, tasks *tasks) *reply {
	at := slices.IndexFunc(command.All, func(c command.Command) bool { return c.Name() == j.Name })
	if at < 0 {
		return failed(unknownJob.Err(j.Name))
	}
	call := command.All[at].New()
	if err := s.prepare(call, j, data); err != nil {
		return failed(err)
	}
	leave, err := j.enter()
	if err != nil {
		return failed(err)
	}
	defer leave()

	var told []notice.Notice
	var stdout bytes.Buffer
	call.Common.OnNotice, call.Common.OnProgress = func(n notice.Notice) { told = append(told, n) }, tasks.update
	if j.Stream {
		call.Common.Stdout = &stdout
	}
	result, err := call.Run(ctx)
	r := &reply{Notices: worded(told, call.Common.Lang)}
	if result != nil && (err == nil || errors.Is(err, assay.ErrGateMissed)) {
		if j.Stream {
			r.add("stdout", stdout.Bytes())
		}
		if failure := s.describe(r, command.All[at], call.Options, j, result); failure != nil {
			err = failure
		}
	}
	if err != nil {
		r.Error = failureOf(err, call.Common.Lang)
	}
	return r
}

// prepare fills in a call's options.
func (s *server) prepare(call *command.Call, j *jobRequest, data []byte) (err error) {
	decoder := json.NewDecoder(bytes.NewReader(j.Options))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(call.Options); err != nil {
		return badRequest.Err(err)
	}
	call.Common.Syntax = notice.Python
	if j.Stdin != nil {
		call.Common.Stdin = bytes.NewReader(view[uint8](data, j.Stdin))
	}
	for _, t := range j.Tables {
		tables := option.Named[[]assay.Table](call.Options, "Tables")
		if tables == nil {
			return onlyFiles.Err(j.Name)
		}
		*tables = append(*tables, t.in(data))
	}
	if predict, ok := call.Options.(*assay.PredictOptions); ok && j.Model != nil {
		predict.Trained, err = s.models.get(j.Model, data)
	}
	return err
}

// enter gives the process Python's environment and folder. It leaves the folder
// afterwards, since Windows cannot remove one that a process is in.
func (j *jobRequest) enter() (leave func(), err error) {
	os.Clearenv()
	for name, value := range j.Environment {
		_ = os.Setenv(name, value) // a name that cannot be set is none of ours
	}
	before, err := os.Getwd()
	if err == nil && j.Dir != "" {
		err = os.Chdir(j.Dir)
	}
	return func() { _ = os.Chdir(before) }, err
}

// describe adds the parts of a result to its reply.
func (s *server) describe(r *reply, c command.Command, options any, j *jobRequest, result assay.Result) error {
	styled := func(style assay.Style) func(io.Writer) error {
		return func(w io.Writer) error { return result.Write(w, style) }
	}
	errs := []error{r.addProducts(result, j.Stream)}
	if !r.has("probabilities") { // which are all the result, and would be slow as JSON
		errs = append(errs, r.write("json", result.WriteJSON))
	}
	if len(c.Formats) > 0 {
		errs = append(errs, r.write("text", styled(j.Style)))
	}
	for _, table := range tablesOf(c, options) {
		errs = append(errs, r.write("csv:"+table, styled(assay.Style{Format: assay.FormatCSV, Table: table})))
	}
	switch page := pageOf(result); {
	case page == nil:
	case j.Page == 0:
		errs = append(errs, r.write("html", page.WriteHTML))
	default:
		s.pages[j.Page], r.HasPage = page, true
	}
	return errors.Join(errs...)
}

// tablesOf lists the tables that a result has as CSV, the default first. A job's only one has no name.
func tablesOf(c command.Command, options any) []string {
	for _, field := range option.Fields(options) {
		if field.Key != "table" {
			continue
		}
		if chosen := field.Strings(); len(chosen) > 0 { // which is all that the job has looked for
			return chosen
		}
		return field.Choices
	}
	if len(c.Tables) == 0 && slices.Contains(c.Formats, assay.FormatCSV) {
		return []string{""}
	}
	return c.Tables
}

// pageOf returns nil for a result without a page.
func pageOf(result assay.Result) pageWriter {
	switch r := result.(type) {
	case *assay.EvalResult:
		if r.Report == nil {
			return nil
		}
	case *assay.MergeResult:
		if r.Report == nil {
			return nil
		}
	}
	page, _ := result.(pageWriter)
	return page
}

func (s *server) writePage(number int) *reply {
	page, ok := s.pages[number]
	if !ok {
		return failed(pageGone.Err())
	}
	r := new(reply)
	if err := r.write("html", page.WriteHTML); err != nil {
		return failed(err)
	}
	return r
}
