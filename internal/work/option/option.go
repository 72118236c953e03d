// Package option reads the fields of a job's options by their tags, so that the
// command line, Python and the job itself all know an option from one declaration.
//
//	json     the option's name: skip_bad_rows is --skip-bad-rows, and the keyword skip_bad_rows
//	help     what it does; a WORD in capitals stands for its value
//	choices  the only values that it takes, with commas between them
//	default  what its zero value stands for
//	option   any of the marks below, with commas between them
package option

import (
	"reflect"
	"slices"
	"strings"
)

// A Mark is a word in the tag "option".
type Mark string

// The marks.
const (
	Argument Mark = "argument" // it is given by position
	Output   Mark = "output"   // it names a file or folder to write
	Commas   Mark = "commas"   // one value on a command line may hold several
	NonZero  Mark = "nonzero"  // 0 stands for its absence, so a command line cannot give it
)

// A Field is one option. A field without help, such as a callback, is none.
type Field struct {
	Key     string // in JSON and Python
	Help    string
	Default string
	Choices []string
	Value   reflect.Value // can be set
	marks   []string
}

// Flag is the option's name on a command line, without its dashes.
func (f Field) Flag() string { return strings.ReplaceAll(f.Key, "_", "-") }

// Is reports whether the field has the mark.
func (f Field) Is(mark Mark) bool { return slices.Contains(f.marks, string(mark)) }

// Strings returns the texts that the field holds, without empty ones.
func (f Field) Strings() (texts []string) {
	add := func(v reflect.Value) {
		if v.Kind() == reflect.String && v.Len() > 0 {
			texts = append(texts, v.String())
		}
	}
	if f.Value.Kind() != reflect.Slice {
		add(f.Value)
		return texts
	}
	for _, item := range f.Value.Seq2() {
		add(item)
	}
	return texts
}

// Fields lists the options of a struct that is pointed to, those of embedded structs included.
func Fields(options any) (fields []Field) {
	value := reflect.ValueOf(options).Elem()
	for _, field := range reflect.VisibleFields(value.Type()) {
		help := field.Tag.Get("help")
		if help == "" {
			continue
		}
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		fields = append(fields, Field{
			Key: key, Help: help, Default: field.Tag.Get("default"), Choices: words(field.Tag.Get("choices")),
			Value: value.FieldByIndex(field.Index), marks: words(field.Tag.Get("option")),
		})
	}
	return fields
}

// Named returns the address of the field of that Go name, or nil if there is no such field of type T.
func Named[T any](options any, name string) *T {
	field := reflect.ValueOf(options).Elem().FieldByName(name)
	if !field.IsValid() {
		return nil
	}
	address, _ := reflect.TypeAssert[*T](field.Addr())
	return address
}

func words(tag string) []string {
	return strings.FieldsFunc(tag, func(r rune) bool { return r == ',' })
}
