package cli

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/assay/assay/internal/front/command"
	"github.com/assay/assay/notice"
)

var (
	field       = regexp.MustCompile(`\{[^{}]*\}`)
	optionField = regexp.MustCompile(`\{--([a-z-]+)`)
	bareOption  = regexp.MustCompile(`(?:^|[^-\w])--([a-z][a-z-]+)`)
	snakeCase   = regexp.MustCompile(`^[a-z0-9_]+$`)
	twoWords    = regexp.MustCompile(`[a-z]{2,} [a-z]{2,}`)
)

// This package links every kind of notice.
func TestEveryNoticeHasBothWordings(t *testing.T) {
	var flags []string
	for _, cmd := range newRoot(newConsole(nil, io.Discard, io.Discard), command.All).Commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) { flags = append(flags, f.Name) })
	}
	for _, kind := range notice.Kinds() {
		if err := kind.Check(); err != nil {
			t.Error(err)
		}
		if !snakeCase.MatchString(kind.Code) {
			t.Errorf("the code %s is not in snake_case", kind.Code)
		}
		isSentence := twoWords.MatchString(field.ReplaceAllString(kind.English, ""))
		if isSentence && !strings.ContainsFunc(kind.Chinese, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("%s has no Chinese: %s", kind.Code, kind.Chinese)
		}
		both := kind.English + "\n" + kind.Chinese
		for _, match := range optionField.FindAllStringSubmatch(both, -1) {
			isKeywordOfScikit := strings.HasPrefix(kind.Code, "scikit")
			if !slices.Contains(flags, match[1]) && !isKeywordOfScikit {
				t.Errorf("%s names --%s, which no command has", kind.Code, match[1])
			}
		}
		for _, match := range bareOption.FindAllStringSubmatch(field.ReplaceAllString(both, ""), -1) {
			if slices.Contains(flags, match[1]) {
				t.Errorf("%s spells --%s itself, in place of {--%[2]s}", kind.Code, match[1])
			}
		}
	}
}
