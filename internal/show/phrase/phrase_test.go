package phrase

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/notice"
)

// usedPhrases finds what the Go files and templates of the sibling packages pass to t.
func usedPhrases(t *testing.T) (phrases []string) {
	t.Helper()
	sources, _ := filepath.Glob("../*/*.go")
	for _, path := range sources {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			call, _ := node.(*ast.CallExpr)
			if call == nil {
				continue
			}
			method, _ := call.Fun.(*ast.SelectorExpr)
			if method == nil || method.Sel.Name != "t" {
				continue
			}
			literal, _ := call.Args[0].(*ast.BasicLit)
			if literal == nil {
				t.Errorf("%s: a phrase must be a string literal, for this test to find it", positions.Position(call.Pos()))
				continue
			}
			phrase, _ := strconv.Unquote(literal.Value)
			phrases = append(phrases, phrase)
		}
	}
	templates, _ := filepath.Glob("../*/assets/*.html")
	for _, path := range templates {
		content, _ := os.ReadFile(path)
		for _, match := range regexp.MustCompile(`{{-? ?t "([^"]*)"`).FindAllStringSubmatch(string(content), -1) {
			phrases = append(phrases, match[1])
		}
	}
	return phrases
}

func TestEveryPhraseIsTranslated(t *testing.T) {
	used := usedPhrases(t)
	for _, phrase := range used {
		if chinese()[phrase] == "" {
			t.Errorf("no file in zh/ has %q", phrase)
		}
	}
	paths, _ := filepath.Glob("zh/*.json")
	for _, path := range paths {
		var catalog map[string]string
		content, _ := os.ReadFile(path)
		if err := json.Unmarshal(content, &catalog); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		for phrase, translation := range catalog {
			if !slices.Contains(used, phrase) {
				t.Errorf("%s has %q, which nothing uses", path, phrase)
			}
			if other := chinese()[phrase]; other != translation {
				t.Errorf("%s has %q for %q, and another file %q", path, translation, phrase, other)
			}
		}
	}
}

func TestTranslationsKeepTheirArguments(t *testing.T) {
	for phrase := range chinese() {
		args := strings.Split("①②③④⑤⑥⑦⑧", "")[:strings.Count(phrase, "%s")]
		for _, language := range []notice.Language{notice.English, notice.Chinese} {
			got := In(language, phrase, args...)
			if strings.Contains(got, "%!") || slices.ContainsFunc(args, func(arg string) bool { return strings.Count(got, arg) != 1 }) {
				t.Errorf("%q becomes %q", phrase, got)
			}
		}
	}
}
