package assay

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/output"
	"github.com/assay/assay/internal/work/option"
	"github.com/assay/assay/notice"
)

// Common holds the options of every job.
type Common struct {
	Lang notice.Language `json:"lang" choices:"en,zh" help:"the language of pages, figures and messages"`
	// Syntax says how a page spells the options that its notices name.
	Syntax notice.Syntax `json:"-"`

	// OnNotice is told of each choice that the job makes, and of each doubt.
	// OnProgress is told how far long work has come. They may be called from any
	// goroutine, but never two at a time.
	OnNotice   func(notice.Notice) `json:"-"`
	OnProgress func(Progress)      `json:"-"`

	// Stdin is what the path "-" reads, and where Eval and Predict look if they have no other input.
	Stdin io.Reader `json:"-"`
	// Stdout is what the path "-" writes. A job whose rows or points have no
	// Output sends them here; if it is nil too, they are kept in the result.
	Stdout io.Writer `json:"-"`
}

// A job is the state of one call.
type job struct {
	Common
	outputs output.Set // committed when the job succeeds

	mu   sync.Mutex // held during callbacks
	told []notice.Notice
}

// perform does what every job has in common, around its work. A job whose gate
// is missed has done its work, so its files are kept and its result is returned.
func perform[O, R any](ctx context.Context, options *O, work func(context.Context, *job) (*R, error)) (*R, error) {
	j := &job{Common: *option.Named[Common](options, "Common")}
	defer j.outputs.Discard()
	defer context.AfterFunc(ctx, j.outputs.Discard)() // even while a read of a pipe blocks

	if err := checkChoices(option.Fields(options)); err != nil {
		return nil, err
	}
	tables, err := adoptTables(options)
	if err != nil {
		return nil, err
	}
	if err := j.protectInputs(option.Fields(options)); err != nil {
		return nil, err
	}
	ctx = input.Watch(input.WithSources(ctx, j.Stdin, tables), j.outputs.ProtectFile)
	result, err := work(j.withProgress(ctx), j)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil && !errors.Is(err, ErrGateMissed) {
		return nil, err
	}
	if err := j.outputs.Commit(); err != nil {
		return nil, err
	}
	return result, err
}

func checkChoices(fields []option.Field) error {
	for _, field := range fields {
		for _, value := range field.Strings() {
			if len(field.Choices) > 0 && !slices.Contains(field.Choices, value) {
				return badChoice.Err(field.Flag(), value, field.Choices)
			}
		}
	}
	return nil
}

// protectInputs refuses, before any work, an output that another option names.
func (j *job) protectInputs(fields []option.Field) error {
	var outputs []string
	for _, field := range fields {
		if field.Is(option.Output) {
			outputs = append(outputs, field.Strings()...)
		} else if len(field.Choices) == 0 {
			j.outputs.Protect(field.Strings()...)
		}
	}
	if info, err := j.statStdin(); err == nil {
		j.outputs.ProtectFile(info)
	}
	for _, path := range outputs {
		if err := j.outputs.Check(path); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) statStdin() (fs.FileInfo, error) {
	if file, ok := j.Stdin.(*os.File); ok {
		return file.Stat()
	}
	return nil, fs.ErrNotExist
}

// tell passes a notice to the caller, and keeps it for the page.
func (j *job) tell(n notice.Notice) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.told = append(j.told, n)
	notice.Sink(j.OnNotice).Tell(n)
}

func (j *job) tellAll(notices []notice.Notice) { notice.Sink(j.tell).Tell(notices...) }

// writes reports whether what is meant for path has anywhere to go.
func (j *job) writes(path string) bool { return path != "" || j.Stdout != nil }

// write stages the file at path, or writes to Stdout if path is "" or "-".
func (j *job) write(path string, write func(io.Writer) error) error {
	switch {
	case path != "" && path != "-":
		return j.outputs.Write(path, write)
	case j.Stdout == nil:
		return noStdout.Err()
	}
	return write(j.Stdout)
}

// override sets a setting if its option was given.
func override[T any](setting, given *T) {
	if given != nil {
		*setting = *given
	}
}

// valueOr returns an option's value, or its default.
func valueOr[T any](given *T, usual T) T {
	override(&usual, given)
	return usual
}

func mapped[T, U any](values []T, convert func(T) U) []U {
	converted := make([]U, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

var (
	badChoice = notice.Define(notice.Misuse, "bad_choice",
		"{--$option} cannot be {value:q}: choose one of {choices}",
		"{--$option} 不能是 {value:q}，请从 {choices} 中选择")
	noStdout = notice.Define(notice.Misuse, "no_stdout",
		"there is no standard output to write to. Name a file",
		"没有可写入的标准输出，请指定文件")
	badOption = notice.Define(notice.Misuse, "bad_option", "{cause}", "{cause}")
)

// misuse marks an error as one of the options, not of the input.
func misuse(err error) error {
	if err == nil {
		return nil
	}
	return badOption.Err(err)
}
