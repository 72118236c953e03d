package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
)

var (
	fence  = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	prompt = regexp.MustCompile(`(?m)^\$ `)
	link   = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

func pages(t *testing.T) map[string]string {
	root := testenv.Root(t)
	found := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			found[path] = string(content)
		}
	}
	return found
}

func blocks(page, language string) (found []string) {
	for _, match := range fence.FindAllStringSubmatch(page, -1) {
		if match[1] == language {
			found = append(found, match[2])
		}
	}
	return found
}

// A step is a command of a console block and what it must print, in which ...
// stands for any text, or alone on a line for any lines.
type step struct{ command, want string }

func steps(block string) (found []step) {
	for _, text := range prompt.Split(block, -1)[1:] {
		end := strings.Index(text, "\n")
		for text[end-1] == '\\' {
			end += 1 + strings.Index(text[end+1:], "\n")
		}
		if strings.Contains(text[:end], "<<") {
			end = strings.Index(text, "\nEOF\n") + len("\nEOF")
		}
		found = append(found, step{text[:end], text[end+1:]})
	}
	return found
}

func (s step) accepts(output string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(strings.TrimSpace(s.want)) {
		if line = strings.TrimSpace(line); line == "..." {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(` *` + strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`) + ` *\n`)
		}
	}
	if output = strings.TrimSpace(output); output != "" {
		output += "\n"
	}
	return regexp.MustCompile(`^` + pattern.String() + `$`).MatchString(output)
}

// workspace makes a folder with examples/ in it and, if asked, ../shared beside it.
func workspace(t *testing.T, withShared bool) string {
	testenv.Program(t, "bash")
	dir := filepath.Join(t.TempDir(), "assay")
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(testenv.Root(t), "examples"))); err != nil {
		t.Fatal(err)
	}
	if withShared {
		if testing.Short() {
			t.Skip("the real corpora are large")
		}
		if err := os.Symlink(testenv.Shared(t, "."), filepath.Join(dir, "..", "shared")); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func shell(dir, command string) (string, error) {
	cmd := exec.Command("bash", "-c", command)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestCommandsInDocs(t *testing.T) {
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			console := strings.Join(blocks(page, "console"), "")
			dir := workspace(t, strings.Contains(console, "../shared"))
			for _, s := range steps(console) {
				output, err := shell(dir, s.command)
				if !s.accepts(output) || err != nil && !strings.Contains(s.want, "assay: ") {
					t.Fatalf("$ %s\n%s(%v)\nThe page has:\n%s", s.command, output, err, s.want)
				}
			}
		})
	}
}

func TestCodeInDocsIsFromTheProject(t *testing.T) {
	var sources []string
	unindented := func(code string) string { return regexp.MustCompile(`(?m)^\s+`).ReplaceAllString(code, "") }
	err := filepath.WalkDir(testenv.Root(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".go", ".py"}, filepath.Ext(path)) {
			return err
		}
		content, err := os.ReadFile(path)
		sources = append(sources, unindented(string(content)))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for path, page := range pages(t) {
		shown := blocks(page, "go")
		if name := filepath.Base(path); !strings.HasPrefix(name, "README") && name != "python.md" { // pytest runs those
			shown = append(shown, blocks(page, "python")...)
		}
		for _, code := range shown {
			if excerpt := unindented(code); !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, excerpt) }) {
				t.Errorf("%s shows code that no file has:\n%s", filepath.Base(path), code)
			}
		}
	}
}

func TestLinksInDocs(t *testing.T) {
	for path, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", filepath.Base(path), err)
			}
		}
	}
}

// Examples may use the files of those before them. That of fetch needs the network.
func TestExamplesInHelp(t *testing.T) {
	t.Parallel()
	dir := workspace(t, false)
	help, err := shell(dir, "assay --help")
	commands := regexp.MustCompile(`(?m)^  ([a-z]+) {2,}[A-Z]`).FindAllStringSubmatch(help, -1)
	if err != nil || len(commands) == 0 {
		t.Fatalf("%s(%v)", help, err)
	}
	for _, match := range append(commands, []string{"", ""}) {
		command := match[1]
		if command == "help" || command == "completion" {
			continue
		}
		help, _ := shell(dir, "assay "+command+" --help")
		_, examples, found := strings.Cut(help, "Examples:\n")
		if examples, _, _ = strings.Cut(examples, "\n\n"); !found {
			t.Errorf("assay %s has no example", command)
		} else if command != "fetch" {
			if output, err := shell(dir, "set -eo pipefail\n"+examples); err != nil {
				t.Errorf("%s\n%s(%v)", examples, output, err)
			}
		}
	}
}
