package page

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/notice"
)

type translator struct {
	Messages map[string]string `json:"messages"`
	language notice.Language
	patterns func() []pattern
}

func newTranslator(language notice.Language) *translator {
	t := &translator{language: language}
	if language == notice.Chinese {
		_ = json.Unmarshal([]byte(asset("zh.json")), t)
	}
	t.patterns = sync.OnceValue(t.compile)
	return t
}

func fill(format string, args []string) string {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return fmt.Sprintf(format, values...)
}

// A pattern recognizes the messages that were made with one format.
type pattern struct {
	*regexp.Regexp
	format string
}

// compile puts the longest format first, since a short one may match a part of it.
func (t *translator) compile() (patterns []pattern) {
	for format := range t.Messages {
		literals := strings.Split(format, "%s")
		for i, literal := range literals {
			literals[i] = regexp.QuoteMeta(literal)
		}
		patterns = append(patterns, pattern{regexp.MustCompile("(?s)^" + strings.Join(literals, "(.*?)") + "$"), format})
	}
	slices.SortFunc(patterns, func(a, b pattern) int {
		return cmp.Or(len(b.format)-len(a.format), strings.Compare(a.format, b.format))
	})
	return patterns
}

// message translates a finished English sentence, by finding the format that
// made it. One that the catalog lacks stays as it is.
func (t *translator) message(english string) string {
	for _, p := range t.patterns() {
		if match := p.FindStringSubmatch(english); match != nil {
			args := match[1:]
			for i, arg := range args {
				args[i] = t.message(arg)
			}
			return fill(t.Messages[p.format], args)
		}
	}
	return english
}

// sentence is a message with a full stop, and with a capital unless it starts with one of the user's names.
func (a *author) oldSentence(english string, names ...string) string {
	message := a.message(english)
	if message != "" && unicode.IsLower(rune(message[0])) && message[0] < utf8.RuneSelf &&
		!slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(message, name+" ") }) {
		message = strings.ToUpper(message[:1]) + message[1:]
	}
	return a.t("%s.", message)
}

func (a *author) oldWarnings(warnings []string, notices []notice.Notice, names ...string) (worded []string) {
	known := notice.Strings(slices.Concat(notices, a.Notices))
	for _, warning := range warnings[:min(len(warnings), 100)] {
		if !slices.Contains(known, warning) {
			worded = append(worded, a.oldSentence(warning, names...))
		}
	}
	return worded
}
