package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value   *T
	options []T
}

// choiceFlag adds a flag that accepts, and completes, only options. Its default
// is what value holds.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, options ...T) {
	c := choice[T]{value, options}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.words(), cobra.ShellCompDirectiveNoFileComp))
}

func (c choice[T]) words() []string {
	words := make([]string, len(c.options))
	for i, option := range c.options {
		words[i] = string(option)
	}
	return words
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return strings.Join(c.words(), "|") }

func (c choice[T]) Set(word string) error {
	option := T(strings.ToLower(word))
	if !slices.Contains(c.options, option) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words(), ", "))
	}
	*c.value = option
	return nil
}

type format string

const (
	formatText     format = "text"
	formatJSON     format = "json"
	formatMarkdown format = "markdown"
	formatCSV      format = "csv"
)

// formatFlag adds --format. The first of the formats is the default.
func formatFlag(cmd *cobra.Command, value *format, formats ...format) {
	*value = formats[0]
	choiceFlag(cmd, value, "format", "how to print the result", formats...)
}

// seedFlag adds --seed.
func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 0, "seed of all random choices")
}

// takes checks the number of arguments; most is -1 for no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least {
			return usagef("an argument is missing: assay %s", cmd.Use)
		}
		if most >= 0 && len(args) > most {
			return usagef("%q is one argument too many: assay %s", args[most], cmd.Use)
		}
		return nil
	}
}
