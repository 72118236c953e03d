package notice

import (
	"errors"
	"strings"
)

// A Carrier is an error that can be worded for any reader.
type Carrier interface {
	error
	Notice() Notice
}

// Err returns With's notice as an error, which wraps any argument that is one.
func (k *Kind) Err(args ...any) error {
	e := &failure{notice: k.With(args...)}
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			e.causes = append(e.causes, cause)
		}
	}
	return e
}

// In reports whether err is, or wraps, an error that k made.
func (k *Kind) In(err error) bool { return errors.Is(err, &failure{notice: Notice{Code: k.Code}}) }

type failure struct {
	notice Notice
	causes []error
}

func (e *failure) Error() string   { return e.notice.String() }
func (e *failure) Notice() Notice  { return e.notice }
func (e *failure) Unwrap() []error { return e.causes }

func (e *failure) Is(target error) bool {
	other, ok := target.(*failure)
	return ok && other.notice.Args == nil && other.notice.Code == e.notice.Code
}

var (
	foreign = Define(Failure, "failure", "{message}", "{message}")
	wrapped = Define(Failure, "wrapped", "{before}{cause}{after}", "{before}{cause}{after}")
)

// Of returns the notice of an error. What the system or another library said
// stays in its own words, under the code "failure".
func Of(err error) Notice {
	carrier, ok := errors.AsType[Carrier](err)
	if !ok {
		return foreign.With(err.Error())
	}
	inner := carrier.Notice()
	before, after, _ := strings.Cut(err.Error(), carrier.Error())
	if before == "" && after == "" {
		return inner
	}
	outer := wrapped.With(before, inner, after)
	outer.Level = inner.Level
	return outer
}
