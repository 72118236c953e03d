package page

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
)

func chinese(t *testing.T) (c catalog) {
	t.Helper()
	if err := json.Unmarshal([]byte(asset("zh.json")), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

// formatsIn finds the string literals that the Go files of some folders pass to
// the named functions, each of which takes its format at the given place.
func formatsIn(t *testing.T, places map[string]int, folders ...string) (formats []string) {
	t.Helper()
	for _, folder := range folders {
		paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				call, _ := node.(*ast.CallExpr)
				if call == nil {
					continue
				}
				function, _ := call.Fun.(*ast.SelectorExpr)
				if function == nil {
					continue
				}
				if place, ok := places[function.Sel.Name]; ok {
					if literal, ok := call.Args[place].(*ast.BasicLit); ok {
						format, _ := strconv.Unquote(literal.Value)
						formats = append(formats, format)
					}
				}
			}
		}
	}
	if len(formats) == 0 {
		t.Fatalf("no calls of %v in %v", places, folders)
	}
	return formats
}

func TestEveryPhraseOfThePageIsTranslated(t *testing.T) {
	used := formatsIn(t, map[string]int{"t": 0}, ".")
	templates, _ := filepath.Glob("assets/*.html")
	for _, path := range templates {
		content, _ := os.ReadFile(path)
		for _, match := range regexp.MustCompile(`{{t "([^"]*)"`).FindAllStringSubmatch(string(content), -1) {
			used = append(used, match[1])
		}
	}
	c := chinese(t)
	for _, format := range used {
		if c.Page[format] == "" {
			t.Errorf("zh.json lacks %q", format)
		}
	}
	for format := range c.Page {
		if !slices.Contains(used, format) {
			t.Errorf("zh.json has %q, which no page uses", format)
		}
	}
}

// Warnings that are put together from parts are covered by the scripts of
// cmd/assay, which look for English on Chinese pages.
func TestEveryWarningIsTranslated(t *testing.T) {
	verb, zh := regexp.MustCompile(`%(\[\d\])?[.\d]*[sdgvq]`), newTranslator(Chinese)
	english := regexp.MustCompile(`[a-z]+ [a-z]+ [a-z]+`)
	for _, format := range formatsIn(t, map[string]int{"warnf": 0, "warnOf": 1}, "../../../report", "../../score/scoring") {
		// Some arguments are themselves a phrase.
		example := strings.NewReplacer("average, 1 is", "average, F1 is", "AUC is from 1", "AUC is from 0 to 1").Replace(verb.ReplaceAllString(format, "1"))
		if got := zh.message(example); english.MatchString(got) {
			t.Errorf("the messages of assets/zh.json lack %q", verb.ReplaceAllString(format, "%s"))
		}
	}
}

func TestTranslationsKeepTheirArguments(t *testing.T) {
	c := chinese(t)
	for _, entries := range []map[string]string{c.Page, c.Messages} {
		for format, translation := range entries {
			args := []string{"①", "②", "③"}[:strings.Count(format, "%s")]
			got := fill(translation, args)
			if strings.Contains(got, "%!") || slices.ContainsFunc(args, func(arg string) bool { return strings.Count(got, arg) != 1 }) {
				t.Errorf("%q becomes %q", format, got)
			}
		}
	}
}

func TestMessages(t *testing.T) {
	zh := newTranslator(Chinese)
	for english, want := range map[string]string{
		"precision of accuracy is undefined: no row is predicted as it. It counts as 0":             "accuracy 的查准率无定义：没有样本被预测为该类。该值按 0 计",
		"a is better than b in AUC; no evidence of a difference in accuracy":                        "a 的 AUC 优于 b；没有证据表明两者的准确率有差异",
		"the mean AUC covers 2 of 3 classes":                                                        "3 个类别中，只有 2 个计入了平均 AUC",
		"AUC of each of 30 classes (%d, b and 18 more) is undefined: every row has it as its truth": "%d, b 及另外 18 个（共 30 个） 的 AUC 无定义：所有样本都属于该类",
		"a sentence that is not known":                                                              "a sentence that is not known",
	} {
		if got := zh.message(english); got != want {
			t.Errorf("%q became %q, want %q", english, got, want)
		}
	}
	en := newTranslator(English)
	if got := en.sentence("there is none", "nan") + en.sentence("nan is a class", "nan"); got != "There is none.nan is a class." {
		t.Errorf("got %q", got)
	}
}
