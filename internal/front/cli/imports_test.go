package cli

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
)

const module = "github.com/assay/assay/"

// Each list is in order: a package may import those before it, and the plumbing.
var (
	plumbing = strings.Fields(`notice internal/work/progress internal/work/parallel internal/files/envelope internal/files/output internal/text/label
		internal/show/layout internal/files/input internal/files/npy internal/files/table internal/testenv`)
	textSide    = strings.Fields(`tokenize tokenize/chinese batch vocab keras corpus linear internal/text/arrays internal/files/fetch`)
	scoringSide = strings.Fields(`metrics stats report internal/score/predictions internal/score/scoring internal/score/curves internal/show/figure internal/score/gate`)
	top         = strings.Fields(`internal/show/page internal/front/cli cmd/assay`)
)

func goList(t *testing.T, args ...string) string {
	cmd := exec.Command("go", append([]string{"list"}, args...)...)
	cmd.Dir = testenv.Root(t)
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func mayImport(pkg string) (allowed []string, known bool) {
	for _, order := range [][]string{
		slices.Concat(plumbing, textSide), slices.Concat(plumbing, scoringSide), slices.Concat(plumbing, textSide, scoringSide, top),
	} {
		if at := slices.Index(order, pkg); at >= 0 {
			return order[:at], true
		}
	}
	return nil, false
}

func TestImportsPointOneWay(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		pkg := strings.TrimPrefix(paths[0], module)
		allowed, known := mayImport(pkg)
		if isClient := strings.HasPrefix(pkg, "bench") || pkg == "spark"; isClient {
			continue
		} else if !known {
			t.Errorf("%s has no place in the order of packages", pkg)
		}
		for _, path := range paths[1:] {
			if imported, ours := strings.CutPrefix(path, module); ours && !slices.Contains(allowed, imported) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

func TestMetricsNeedsOnlyTheStandardLibrary(t *testing.T) {
	if got := strings.TrimSpace(goList(t, "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./metrics")); got != module+"metrics" {
		t.Errorf("metrics needs:\n%s", got)
	}
}
