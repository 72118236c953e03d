package assay

import (
	"cmp"
	"io"

	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// Reporting says what a report or a comparison holds, and what it must meet.
type Reporting struct {
	Digits  *int        `json:"digits" default:"2" help:"show N decimals in the table of classes, and at least 4 elsewhere"`
	CI      bool        `json:"ci" help:"add confidence intervals"`
	Level   float64     `json:"level" option:"nonzero" default:"0.95" help:"the intervals' confidence P; giving it asks for intervals"`
	Seed    uint64      `json:"seed" help:"seed of all random choices"`
	Require []Condition `json:"require" help:"fail unless this CONDITION on a JSON value holds, as in 'macro.f1>=0.9' (repeatable)"`
}

const usualDigits = 2

func (o *Reporting) check() error {
	const mostDigits = 17
	if o.digits() < 0 || o.digits() > mostDigits {
		return badDigits.Err(mostDigits)
	}
	if !(o.level() > 0 && o.level() < 1) {
		return badLevel.Err()
	}
	_, err := parseGates(o.Require)
	return err
}

func (o *Reporting) digits() int    { return valueOr(o.Digits, usualDigits) }
func (o *Reporting) level() float64 { return cmp.Or(o.Level, report.DefaultLevel) }

// askedLevel is 0 if no intervals were asked for.
func (o *Reporting) askedLevel() float64 {
	if o.CI || o.Level != 0 || needIntervals(o.Require) {
		return o.level()
	}
	return 0
}

// A rendering is a comparison or a tuning.
type rendering interface {
	Text(digits, width int) string
	Markdown(digits int) string
	CSV() string
	WriteJSON(io.Writer) error
}

func (o *Reporting) write(w io.Writer, r rendering, style Style) error {
	switch style.Format {
	case FormatJSON:
		return r.WriteJSON(w)
	case FormatMarkdown:
		return writeString(w, r.Markdown(o.digits()))
	case FormatCSV:
		return writeString(w, r.CSV())
	}
	return writeString(w, r.Text(o.digits(), style.Width))
}

var (
	badDigits = notice.Define(notice.Misuse, "bad_digits", "{--digits} must be from 0 to {most}", "{--digits} 必须在 0 到 {most} 之间")
	badLevel  = notice.Define(notice.Misuse, "bad_level",
		"{--level} must be between 0 and 1, such as 0.95", "{--level} 必须在 0 和 1 之间，例如 0.95")
)
