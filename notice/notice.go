// Package notice holds what assay has to say besides its results: the choices it
// made, its doubts, and its errors.
//
// A Notice is a value, with a code, a level and arguments. It becomes a sentence
// only at the edge, in the reader's language and with options spelt as the reader
// types them: --positive in a shell, positive= in Python.
package notice

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
)

// A Level says how much a notice matters.
type Level string

// The levels, from least to most.
const (
	Note    Level = "note"    // a choice that was made, or a count
	Verdict Level = "verdict" // a remark on the finished result, such as that a gate is met
	Warning Level = "warning" // a reason to doubt the result
	Failure Level = "error"   // bad input, or a fault of the system
	Misuse  Level = "usage"   // options that cannot work, whatever the input
)

// A Notice is one thing that assay has to say. It survives JSON. Programs may
// rely on its code and the names of its arguments, but not on its wording.
type Notice struct {
	Code  string         `json:"code"`
	Level Level          `json:"level"`
	Args  map[string]Arg `json:"args,omitempty"`
}

// String words the notice in English, for a shell.
func (n Notice) String() string { return Reader{}.Word(n) }

// Equal reports whether two notices say the same.
func (n Notice) Equal(other Notice) bool {
	sameArg := func(a, b Arg) bool { return reflect.DeepEqual(a, b) }
	return n.Code == other.Code && n.Level == other.Level && maps.EqualFunc(n.Args, other.Args, sameArg)
}

// Is reports whether n is of the kind, or is a notice of the kind that About has placed.
func (n Notice) Is(kind *Kind) bool {
	if inner := n.Args["notice"].Notices; n.Code == about.Code && len(inner) == 1 {
		return inner[0].Is(kind)
	}
	return n.Code == kind.Code
}

var about = Define(Note, "about", "{subject}: {notice}", "{subject}：{notice}")

// About says which file, model or slice n concerns. The level stays.
func (n Notice) About(subject string) Notice {
	placed := about.With(subject, n)
	placed.Level = n.Level
	return placed
}

// An Arg is an argument of a notice. One field is in use: in JSON it is a
// string, a number, a list of strings or a list of notices.
type Arg struct {
	Text    string
	Number  *float64
	List    []string
	Notices []Notice
}

// MarshalJSON writes the field that is in use.
func (a Arg) MarshalJSON() ([]byte, error) {
	switch {
	case a.Number != nil:
		return json.Marshal(*a.Number)
	case a.List != nil:
		return json.Marshal(a.List)
	case a.Notices != nil:
		return json.Marshal(a.Notices)
	}
	return json.Marshal(a.Text)
}

// UnmarshalJSON reverses MarshalJSON.
func (a *Arg) UnmarshalJSON(data []byte) error {
	var read Arg
	switch {
	case json.Unmarshal(data, &read.Text) == nil:
		*a = Arg{Text: read.Text}
	case json.Unmarshal(data, &read.Number) == nil:
		*a = Arg{Number: read.Number}
	case json.Unmarshal(data, &read.List) == nil:
		*a = Arg{List: read.List}
	default:
		*a = Arg{}
		return json.Unmarshal(data, &a.Notices)
	}
	return nil
}

// A Sink takes notices as they arise. A nil Sink drops them.
type Sink func(Notice)

// Tell passes notices to the sink.
func (s Sink) Tell(notices ...Notice) {
	if s == nil {
		return
	}
	for _, n := range notices {
		s(n)
	}
}

// About returns a sink that says of each notice what it concerns.
func (s Sink) About(subject string) Sink {
	return func(n Notice) { s.Tell(n.About(subject)) }
}

// AtLevel returns the notices of one level.
func AtLevel(level Level, notices []Notice) []Notice {
	return slices.DeleteFunc(slices.Clone(notices), func(n Notice) bool { return n.Level != level })
}

// Strings words each notice as String does. The result is never nil.
func Strings(notices []Notice) []string {
	worded := make([]string, len(notices))
	for i, n := range notices {
		worded[i] = n.String()
	}
	return worded
}
