package notice

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
)

// A Kind is a code with its level and wordings. A wording is text with fields:
//
//	{name}             an argument: text, a number, a list, or notices
//	{name:q}           text in quotes
//	{share:.1f}        a number, by a verb of package fmt
//	{share:.1%}        a share, as a percentage
//	{rows#bad row}     a count and its English noun: "1 bad row", "1,200 bad rows"
//	{rows#}            a count alone: "1,200"
//	{--positive}       an option, spelt for the reader
//	{--truth gold}     an option with a value
//	{--truth $column}  an option whose value is an argument
//	{--$option}        an option whose name is an argument
//	{@explore}         a job: "assay explore" in a shell
//	{{                 a brace
type Kind struct {
	Code             string
	Level            Level
	English, Chinese string
}

var kinds = map[string]*Kind{}

// Define declares a kind of notice, in a package-level variable beside the code
// that raises it. It panics if the code is taken.
func Define(level Level, code, english, chinese string) *Kind {
	if kinds[code] != nil {
		panic("notice: the code " + code + " is defined twice")
	}
	kinds[code] = &Kind{code, level, english, chinese}
	return kinds[code]
}

// Kinds returns every kind that the program links, in the order of their codes.
func Kinds() []*Kind {
	return slices.SortedFunc(maps.Values(kinds), func(a, b *Kind) int { return strings.Compare(a.Code, b.Code) })
}

// Check reports a wording that is missing, or whose arguments differ from the other's.
func (k *Kind) Check() error {
	if k.English == "" || k.Chinese == "" {
		return fmt.Errorf("%s lacks a wording", k.Code)
	}
	english, chinese := argumentNames(k.English), argumentNames(k.Chinese)
	slices.Sort(english)
	slices.Sort(chinese)
	if !slices.Equal(english, chinese) {
		return fmt.Errorf("%s has the arguments %v in English, and %v in Chinese", k.Code, english, chinese)
	}
	return nil
}

// With returns a notice of the kind. The arguments are in the order in which the
// English wording first names them. Each is a string, a number, a []string, a
// Notice, a []Notice, an error or a fmt.Stringer. It panics if their count is wrong.
func (k *Kind) With(args ...any) Notice {
	names := argumentNames(k.English)
	if len(names) != len(args) {
		panic(fmt.Sprintf("notice: %s takes %d arguments, not %d", k.Code, len(names), len(args)))
	}
	n := Notice{Code: k.Code, Level: k.Level}
	if len(args) > 0 {
		n.Args = make(map[string]Arg, len(args))
	}
	for i, arg := range args {
		n.Args[names[i]] = newArg(arg)
	}
	return n
}

func newArg(value any) Arg {
	switch v := value.(type) {
	case []string:
		return Arg{List: append([]string{}, v...)}
	case Notice:
		return Arg{Notices: []Notice{v}}
	case []Notice:
		if len(v) == 0 {
			return Arg{}
		}
		return Arg{Notices: slices.Clone(v)}
	case error:
		return Arg{Notices: []Notice{Of(v)}}
	case fmt.Stringer:
		return Arg{Text: v.String()}
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt():
		return Arg{Number: new(float64(v.Int()))}
	case v.CanUint():
		return Arg{Number: new(float64(v.Uint()))}
	case v.CanFloat() && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0): // JSON has no others
		return Arg{Number: new(v.Float())}
	}
	return Arg{Text: fmt.Sprint(value)}
}
