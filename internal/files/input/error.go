package input

import (
	"errors"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zstd"

	"github.com/assay/assay/notice"
)

// An Error is a fault in a file, at a line (or row) counted from 1. Line is 0
// for a fault of the whole file.
type Error struct {
	File string
	Line int
	Row  string // the name that a table in memory has for the row, if any
	Err  error
}

func (e *Error) Error() string { return e.Notice().String() }
func (e *Error) Unwrap() error { return e.Err }

// Notice has the level of the cause.
func (e *Error) Notice() notice.Notice {
	cause := causeOf(e.Err)
	placed := inFile.With(e.File, cause)
	if e.Row != "" {
		placed = atRow.With(e.File, e.Row, cause)
	} else if e.Line > 0 {
		placed = atLine.With(e.File, e.Line, cause)
	}
	placed.Level = cause.Level
	return placed
}

// causeOf gives a wording to the faults of the system that users often meet.
func causeOf(err error) notice.Notice {
	_, worded := errors.AsType[notice.Carrier](err)
	switch {
	case !worded && errors.Is(err, fs.ErrNotExist):
		return missingFile.With()
	case !worded && errors.Is(err, fs.ErrPermission):
		return forbidden.With()
	}
	return notice.Of(err)
}

// At places err in a file, unless it is nil or has a place already.
func At(file string, line int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		err = CutShort.Err()
	} else if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		err = zstdWindow.Err(maxWindow >> 20)
	}
	return &Error{File: file, Line: line, Err: err}
}
