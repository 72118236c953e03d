package cli

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/front/command"
	"github.com/assay/assay/internal/work/option"
	"github.com/assay/assay/notice"
)

// A jobCommand is the command line of one job.
type jobCommand struct {
	command.Command
	call      *command.Call
	arguments []option.Field
	style     assay.Style
}

func newJobCommand(c *console, job command.Command) *cobra.Command {
	j := &jobCommand{Command: job, call: job.New()}
	cmd := &cobra.Command{
		Use: job.Use, Short: job.Short, Long: job.Long, Example: job.Example,
		Args:              takes(job.Least, job.Most),
		ValidArgsFunction: j.complete,
		RunE:              func(cmd *cobra.Command, args []string) error { return j.run(cmd.Context(), c, args) },
	}
	for _, field := range append(job.Fields(j.call), j.styleFields()...) {
		if field.Is(option.Argument) {
			j.arguments = append(j.arguments, field)
		} else {
			addFlag(cmd, field)
		}
	}
	for _, name := range job.Required {
		_ = cmd.MarkFlagRequired(name) // a test names every flag
	}
	return cmd
}

// styleFields are the flags that say how to print the result.
func (j *jobCommand) styleFields() (fields []option.Field) {
	if len(j.Formats) > 1 {
		format := option.Field{Key: "format", Help: "how to print the result", Default: string(j.Formats[0])}
		for _, f := range j.Formats {
			format.Choices = append(format.Choices, string(f))
		}
		format.Value = reflect.ValueOf(&j.style.Format).Elem()
		fields = append(fields, format)
	}
	if len(j.Tables) > 0 {
		fields = append(fields, option.Field{
			Key: "table", Help: "the table that --format csv prints", Choices: j.Tables, Default: j.Tables[0],
			Value: reflect.ValueOf(&j.style.Table).Elem(),
		})
	}
	return fields
}

func (j *jobCommand) complete(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) < len(j.arguments) && len(j.arguments[len(args)].Choices) > 0 {
		return j.arguments[len(args)].Choices, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

func (j *jobCommand) run(ctx context.Context, c *console, args []string) error {
	c.attach(j.call.Common)
	if err := j.take(args); err != nil {
		return err
	}
	if j.style.Table != "" && j.style.Format != assay.FormatCSV {
		return tableNeedsCSV.Err()
	}
	result, err := j.call.Run(ctx)
	if result == nil || len(j.Formats) == 0 {
		return err
	}
	j.style.Width = c.width
	if err := result.Write(c.stdout, j.style); err != nil {
		return err
	}
	return err
}

// take gives the arguments to their options. A list takes all that are left.
func (j *jobCommand) take(args []string) error {
	for _, field := range j.arguments {
		switch {
		case field.Value.Kind() == reflect.Slice:
			field.Value.Set(reflect.ValueOf(args))
		case len(field.Choices) > 0 && !slices.Contains(field.Choices, args[0]):
			return badArgument.Err(args[0], strings.ToLower(field.Key), field.Choices)
		default:
			field.Value.SetString(args[0])
			args = args[1:]
		}
	}
	return nil
}

// takes checks the number of arguments.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least {
			return argumentMissing.Err(cmd.Use)
		}
		if most != command.Any && len(args) > most {
			return argumentTooMany.Err(args[most], cmd.Use)
		}
		return nil
	}
}

var (
	tableNeedsCSV   = notice.Define(notice.Misuse, "table_needs_csv", "{--table} needs {--format csv}", "{--table} 需要 {--format csv}")
	argumentMissing = notice.Define(notice.Misuse, "argument_missing", "an argument is missing: assay {use}", "缺少参数：assay {use}")
	argumentTooMany = notice.Define(notice.Misuse, "argument_too_many",
		"{argument:q} is one argument too many: assay {use}", "多了一个参数 {argument:q}：assay {use}")
	badArgument = notice.Define(notice.Misuse, "bad_argument",
		"{argument:q} is not a {name} that this command knows: choose one of {choices}", "{argument:q} 不是有效的 {name}：请从 {choices} 中选择")
)
