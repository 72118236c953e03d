package assay_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/assay/assay"

// A layer's packages may import each other, and the layers or packages that it stands on.
type layer struct{ name, packages, standsOn string }

// A package is in the first layer that has a pattern for it.
var layers = []layer{
	{"wording", "notice internal/work/option internal/show/layout", "plumbing"},
	{"plumbing", "internal/work/* internal/files/* internal/files/*/* internal/text/label internal/text/words internal/show/phrase internal/testenv", "wording"},
	{"arithmetic", "metrics stats rule internal/arithmetic/*", "wording plumbing"},
	{"text", "tokenize tokenize/* tokenize/*/*/* pretrained batch vocab keras corpus linear audit internal/text/*", "wording plumbing arithmetic"},
	{"jobs", ". internal/score/scikit", "wording plumbing arithmetic text scoring showing"},
	{"scoring", "report internal/score/*", "wording plumbing arithmetic"},
	{"showing", "internal/show/*", "wording plumbing arithmetic text scoring"},
	{"front ends", "internal/front/* internal/front/*/* cmd/assay", "wording jobs linear"},
}

func layerOf(importPath string) (layer, bool) {
	name := path.Clean(strings.TrimPrefix(strings.TrimPrefix(importPath, module), "/"))
	for _, l := range layers {
		for pattern := range strings.FieldsSeq(l.packages) {
			if matches, _ := path.Match(pattern, name); matches {
				return l, true
			}
		}
	}
	return layer{}, false
}

func goList(t *testing.T, args ...string) string {
	output, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func TestImportsPointDown(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		importer, known := layerOf(paths[0])
		isClient := strings.HasPrefix(paths[0], module+"/bench") || paths[0] == module+"/spark" || paths[0] == module+"/python"
		if isClient {
			continue
		}
		if !known {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			l, _ := layerOf(imported)
			below := strings.Fields(importer.standsOn)
			allowed := l == importer || slices.Contains(below, l.name) || slices.Contains(below, strings.TrimPrefix(imported, module+"/"))
			if strings.HasPrefix(imported, module) && !allowed {
				t.Errorf("%s (%s) imports %s (%s)", paths[0], importer.name, imported, l.name)
			}
		}
	}
}

func TestMetricsNeedsOnlyTheStandardLibrary(t *testing.T) {
	needed := strings.TrimSpace(goList(t, "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./metrics"))
	if needed != module+"/metrics" {
		t.Errorf("metrics needs:\n%s", needed)
	}
}
