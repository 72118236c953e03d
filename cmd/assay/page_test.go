package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/report"
)

func example(t *testing.T, name string) string {
	return filepath.Join(testenv.Root(t), "examples", name)
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func outputOf(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr, cmd.Env = &stderr, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, &stderr)
	}
	return out
}

func runAssay(t *testing.T, args ...string) {
	t.Helper()
	outputOf(t, exec.Command("assay", args...))
}

// writePage runs a command with --html, and returns the page's path.
func writePage(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	runAssay(t, append(args, "--html", path)...)
	return path
}

func readPage(t *testing.T, args ...string) string {
	t.Helper()
	content, err := os.ReadFile(writePage(t, args...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// atThreshold pastes flags into a shell after eval's arguments, and returns a
// class's numbers as the slider should show them.
func atThreshold(t *testing.T, class, flags string, args ...string) map[string]string {
	t.Helper()
	var r report.Report
	shell := exec.Command(testenv.Program(t, "sh"), append([]string{"-c", `assay eval --format json --zero-division nan "$@" ` + flags, "sh"}, args...)...)
	if err := json.Unmarshal(outputOf(t, shell), &r); err != nil {
		t.Fatal(err)
	}
	count := func(v report.Value) string { return strconv.FormatFloat(v.Float(), 'g', 10, 64) }
	for _, c := range r.Classes {
		if c.Label == class {
			return map[string]string{
				"tp": count(c.TP), "fp": count(c.FP), "fn": count(c.FN), "tn": count(c.TN),
				"precision": c.Precision.String(), "recall": c.Recall.String(), "f1": c.F1.String(), "accuracy": r.Accuracy.String(),
			}
		}
	}
	t.Fatalf("eval has no class %q", class)
	return nil
}

func randomRows(header string, rows int, row func(*rand.Rand) string) string {
	random := rand.New(rand.NewPCG(1, 2))
	var b strings.Builder
	b.WriteString(header + "\n")
	for range rows {
		b.WriteString(row(random) + "\n")
	}
	return b.String()
}

func TestSliderStopsAgreeWithEval(t *testing.T) {
	binary := func(r *rand.Rand) string { y := r.IntN(2); return fmt.Sprintf("%d,%v", y, float64(y)+r.NormFloat64()) }
	for name, c := range map[string]struct {
		header, class string
		row           func(*rand.Rand) string
		flags         []string
	}{
		"many scores":  {"truth,score", "1", binary, nil},
		"bins":         {"truth,score", "1", binary, []string{"--bins", "64"}},
		"names":        {"truth,score", "a b", binary, []string{"--names", "a b,c", "--positive", "0"}},
		"ties":         {"truth,score", "1", func(r *rand.Rand) string { return fmt.Sprintf("%d,%d", r.IntN(2), 1+r.IntN(5)) }, nil},
		"weights":      {"truth,score,w", "1", func(r *rand.Rand) string { return fmt.Sprintf("%s,%d.25", binary(r), r.IntN(3)) }, []string{"--weight", "w"}},
		"one of three": {"truth,prob_b", "b", func(r *rand.Rand) string { return fmt.Sprintf("%c,%v", 'a'+r.IntN(3), r.Float64()) }, []string{"--score", "prob_b"}},
		"confidence": {"truth,pred,sure", "1", func(r *rand.Rand) string {
			return fmt.Sprintf("%d,%d,%v", r.IntN(2), r.IntN(2), 0.5+r.Float64()/2)
		}, []string{"--confidence", "sure"}},
		"two columns": {"truth,cat,it's $HOME", "it's $HOME", func(r *rand.Rand) string {
			p := r.Float64()
			return fmt.Sprintf("%s,%v,%v", []string{"cat", "it's $HOME"}[r.IntN(2)], 1-p, p)
		}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			args := append([]string{writeFile(t, "p.csv", randomRows(c.header, 3000, c.row))}, c.flags...)
			page := readPage(t, append([]string{"eval"}, args...)...)
			found := regexp.MustCompile(`(?s)<code id="flags">.*?</span>(.*?)</code>.*id="stops">(.*?)</script>`).FindStringSubmatch(page)
			var stops []struct{ Text map[string]string }
			if found == nil || json.Unmarshal([]byte(found[2]), &stops) != nil || len(stops) < 5 {
				t.Fatalf("the page has %d stops", len(stops))
			}
			for i := range 5 {
				stop := stops[i*(len(stops)-1)/4].Text
				flags := "--threshold " + stop["threshold"] + html.UnescapeString(found[1])
				for key, want := range atThreshold(t, c.class, flags, args...) {
					if got := strings.ReplaceAll(stop[key], ",", ""); got != want {
						t.Errorf("at %s the page has %s %s, and eval %s", flags, key, got, want)
					}
				}
			}
		})
	}
}

func TestPagesStaySmall(t *testing.T) {
	if testing.Short() {
		t.Skip("the inputs are large")
	}
	classes := func(n int) func(*rand.Rand) string {
		return func(r *rand.Rand) string {
			return fmt.Sprintf("class %d,class %d,%d%s", r.IntN(n), r.IntN(n), r.Int(), strings.Repeat("<&", 300))
		}
	}
	for want, rows := range map[string]string{
		"1,000,000 rows":                           randomRows("truth,score", 1_000_000, func(r *rand.Rand) string { return fmt.Sprintf("%d,%v", r.IntN(2), r.Float32()) }),
		`<table class="heat">`:                     randomRows("truth,pred,text", 10_000, classes(30)),
		"A matrix of 200 classes":                  randomRows("truth,pred,text", 10_000, classes(200)),
		"These are the 1,000 largest of 1,200 cla": randomRows("truth,pred,text", 10_000, classes(1200)),
	} {
		if page := readPage(t, "eval", writeFile(t, "p.csv", rows)); len(page) > 2_000_000 || !strings.Contains(page, want) {
			t.Errorf("the page has %d bytes, and should say %q", len(page), want)
		}
	}
}
