package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/work/option"
)

// A flagValue sets an option from the command line.
type flagValue struct{ option.Field }

func addFlag(cmd *cobra.Command, field option.Field) {
	value, shorthand := flagValue{field}, ""
	if field.Key == "output" {
		shorthand = "o"
	}
	flag := cmd.Flags().VarPF(value, field.Flag(), shorthand, value.usage())
	flag.Hidden = field.Help == ""
	if value.item().Kind() == reflect.Bool {
		flag.NoOptDefVal = "true"
	}
	if len(field.Choices) > 0 {
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(field.Choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

var (
	capitals = regexp.MustCompile(`\b[A-Z]+\b`)
	acronyms = strings.Fields("AUC BERT CJK CSV HTML IMDB JSON LLM PNG PR ROC SVG TSV UNK")
)

// usage quotes the word of the help that stands for the value, as pflag expects.
func (v flagValue) usage() string {
	if len(v.Choices) > 0 || v.item().Kind() == reflect.Bool {
		return v.Help
	}
	for _, at := range capitals.FindAllStringIndex(v.Help, -1) {
		word := v.Help[at[0]:at[1]]
		if !slices.Contains(acronyms, word) {
			return v.Help[:at[0]] + "`" + word + "`" + v.Help[at[1]:]
		}
	}
	return v.Help
}

// item is the type of what one use of the flag gives.
func (v flagValue) item() reflect.Type {
	t := v.Value.Type()
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		return t.Elem()
	}
	return t
}

// String is what help shows as the default.
func (v flagValue) String() string { return v.Default }

// Type names the value as pflag's own flags do.
func (v flagValue) Type() string {
	switch {
	case len(v.Choices) > 0:
		return strings.Join(v.Choices, "|")
	case v.Value.Kind() != reflect.Slice:
		return v.item().Kind().String()
	case v.Is(option.Commas):
		return "stringSlice"
	case v.item() == reflect.TypeFor[string]():
		return "stringArray"
	}
	return strings.ToLower(v.item().Name())
}

func (v flagValue) Set(text string) (err error) {
	texts := []string{text}
	if v.Is(option.Commas) && text != "" {
		if texts, err = csv.NewReader(strings.NewReader(text)).Read(); err != nil {
			return err
		}
	}
	for _, text := range texts {
		item := reflect.New(v.item())
		if err := v.parse(text, item.Elem()); err != nil {
			return err
		}
		switch v.Value.Kind() {
		case reflect.Pointer:
			v.Value.Set(item)
		case reflect.Slice:
			v.Value.Set(reflect.Append(v.Value, item.Elem()))
		default:
			v.Value.Set(item.Elem())
		}
	}
	return nil
}

func (v flagValue) parse(text string, into reflect.Value) error {
	if len(v.Choices) > 0 {
		text = strings.ToLower(text)
		if !slices.Contains(v.Choices, text) {
			return fmt.Errorf("choose one of %s", strings.Join(v.Choices, ", "))
		}
	}
	var err error
	switch {
	case into.CanInt():
		var n int64
		n, err = strconv.ParseInt(text, 0, into.Type().Bits())
		into.SetInt(n)
	case into.CanUint():
		var n uint64
		n, err = strconv.ParseUint(text, 0, into.Type().Bits())
		into.SetUint(n)
	case into.CanFloat():
		var x float64
		x, err = strconv.ParseFloat(text, into.Type().Bits())
		into.SetFloat(x)
	case into.Kind() == reflect.Bool:
		var b bool
		b, err = strconv.ParseBool(text)
		into.SetBool(b)
	default:
		into.SetString(text)
	}
	if err == nil && v.Is(option.NonZero) && into.IsZero() {
		return errors.New("it must be above 0")
	}
	return err
}
