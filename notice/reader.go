package notice

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/work/prose"
)

// A Language is one that notices and pages are worded in. The zero value is English.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// A Syntax is a way to spell options and jobs. The zero value is Shell.
type Syntax string

// The syntaxes.
const (
	Shell  Syntax = "shell"  // --skip-bad-rows, assay explore
	Python Syntax = "python" // skip_bad_rows=, assay.explore()
	Go     Syntax = "go"     // SkipBadRows, assay.Explore
)

// A Reader is whoever a notice is worded for.
type Reader struct {
	Language Language
	Syntax   Syntax
}

// Word makes a sentence of n, without a full stop. Users' text in it is not escaped.
// A code that this program does not know is shown as it is.
func (r Reader) Word(n Notice) string {
	kind := kinds[n.Code]
	if kind == nil {
		return n.Code
	}
	var sentence strings.Builder
	for p := range pieces(r.either(kind.English, kind.Chinese)) {
		if p.isField {
			sentence.WriteString(r.field(p.text, n.Args))
		} else {
			sentence.WriteString(p.text)
		}
	}
	return sentence.String()
}

func (r Reader) either(english, chinese string) string {
	if r.Language == Chinese {
		return chinese
	}
	return english
}

func (r Reader) field(field string, args map[string]Arg) string {
	if job, ok := strings.CutPrefix(field, "@"); ok {
		return r.job(job)
	}
	if option, ok := strings.CutPrefix(field, "--"); ok {
		resolve := func(word string) string {
			if name, isArgument := strings.CutPrefix(word, "$"); isArgument {
				return r.argument(args[name], "")
			}
			return word
		}
		name, value, _ := strings.Cut(option, " ")
		return r.option(resolve(name), resolve(value))
	}
	name, style := splitField(field)
	return r.argument(args[name], style)
}

func (r Reader) argument(arg Arg, style string) string {
	switch {
	case arg.Number != nil:
		return number(*arg.Number, style)
	case arg.List != nil && r.Language == Chinese:
		return prose.ChineseList(arg.List)
	case arg.List != nil:
		return prose.List(arg.List)
	case arg.Notices != nil:
		worded := make([]string, len(arg.Notices))
		for i, n := range arg.Notices {
			worded[i] = r.Word(n)
		}
		return strings.Join(worded, r.either(", ", "，"))
	case style == ":q":
		return strconv.Quote(arg.Text)
	}
	return arg.Text
}

func number(v float64, style string) string {
	if noun, isCount := strings.CutPrefix(style, "#"); isCount {
		return prose.Count(int64(v), noun)
	}
	verb := strings.TrimPrefix(style, ":")
	if precision, isShare := strings.CutSuffix(verb, "%"); isShare {
		return fmt.Sprintf("%"+precision+"f%%", 100*v)
	}
	switch {
	case verb != "":
		return fmt.Sprintf("%"+verb, v)
	case v == math.Trunc(v) && math.Abs(v) < 1e18:
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

func (r Reader) option(name, value string) string {
	switch r.Syntax {
	case Python:
		return strings.ReplaceAll(name, "-", "_") + "=" + literal(value)
	case Go:
		if value == "" {
			return exported(name)
		}
		return exported(name) + ": " + literal(value)
	}
	return strings.TrimSpace("--" + name + " " + value)
}

// literal quotes a value, unless it is a number or a placeholder such as FILE.
func literal(value string) string {
	_, notNumber := strconv.ParseFloat(value, 64)
	isPlaceholder := !strings.ContainsFunc(value, func(r rune) bool { return r < 'A' || r > 'Z' })
	if notNumber == nil || isPlaceholder {
		return value
	}
	return strconv.Quote(strings.Trim(value, "'"))
}

func (r Reader) job(name string) string {
	switch {
	case r.Syntax == Python && name == "eval":
		return "assay.evaluate()"
	case r.Syntax == Python:
		return "assay." + name + "()"
	case r.Syntax == Go:
		return "assay." + exported(name)
	}
	return "assay " + name
}

var initialisms = map[string]bool{"ci": true, "fn": true, "fp": true, "html": true, "id": true, "nfkc": true}

// exported turns strip-html into StripHTML.
func exported(name string) string {
	var field strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '-' }) {
		if initialisms[word] {
			field.WriteString(strings.ToUpper(word))
		} else {
			field.WriteString(string(unicode.ToUpper(rune(word[0]))) + word[1:])
		}
	}
	return field.String()
}
