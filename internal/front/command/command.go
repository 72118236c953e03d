// Package command describes assay's jobs to its front ends, with a file for each.
// Their options describe themselves: see package option.
package command

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/work/option"
)

// All lists the commands, in the order of the work.
var All = []Command{
	run,
	explore, audit, split,
	vocab, encode, decode, fetch,
	train, predict,
	eval, curve, compare, tune, merge,
}

// Any is the Most of a command that takes any number of arguments.
const Any = -1

// A Command is a job and its help.
type Command struct {
	Use, Short, Long, Example string

	Least, Most int               // arguments
	Required    []string          // options that a command line must give
	Lacks       []string          // options that the job shares with others, and has no use for
	Help        map[string]string // where an option's own help does not fit this job; "" hides the option

	// Formats are those in which the result is printed, the default first. There
	// are none if the job writes all that it makes to its output.
	Formats []assay.Format
	Tables  []string // that the result has as CSV, the default first

	New func() *Call
}

var allFormats = []assay.Format{assay.FormatText, assay.FormatJSON, assay.FormatMarkdown, assay.FormatCSV}

// Name is the word after "assay".
func (c Command) Name() string {
	name, _, _ := strings.Cut(c.Use, " ")
	return name
}

// Fields lists the options of a call, with their help for this job.
func (c Command) Fields(call *Call) (fields []option.Field) {
	for _, field := range option.Fields(call.Options) {
		if help, ok := c.Help[field.Key]; ok {
			field.Help = help
		}
		if !slices.Contains(c.Lacks, field.Key) {
			fields = append(fields, field)
		}
	}
	return fields
}

// A Call is one call of a job. Fill in its options, then run it.
type Call struct {
	Options any           // points to the job's options
	Common  *assay.Common // inside them
	// Run returns a nil result if the job has none.
	Run func(context.Context) (assay.Result, error)
}

// A result points to what a job returns.
type result[R any] interface {
	*R
	assay.Result
}

func calling[O, R any, P result[R]](job func(context.Context, O) (P, error)) func() *Call {
	return func() *Call {
		options := new(O)
		run := func(ctx context.Context) (assay.Result, error) {
			result, err := job(ctx, *options)
			if result == nil {
				return nil, err
			}
			return result, err
		}
		return &Call{options, option.Named[assay.Common](options, "Common"), run}
	}
}
