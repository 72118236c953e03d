package cli

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/front/command"
	"github.com/assay/assay/internal/testenv"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

var update = flag.Bool("update", false, "write api.txt anew")

// TestPromises keeps api.txt equal to what the program offers. .ci/run holds that to the last release's.
func TestPromises(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles every package")
	}
	path := filepath.Join(testenv.Root(t), "api.txt")
	offered := slices.Compact(slices.Sorted(slices.Values(slices.Concat(goNames(t), commandNames(), jsonKeys()))))
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(offered, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	for _, line := range listed {
		if _, found := slices.BinarySearch(offered, line); !found {
			t.Errorf("promised, and gone: %s", line)
		}
	}
	for _, line := range offered {
		if _, found := slices.BinarySearch(listed, line); !found {
			t.Errorf("not in api.txt (go test ./internal/front/cli -update adds it): %s", line)
		}
	}
}

func commandNames() []string {
	lines := []string{fmt.Sprintf("exit failure=%d usage=%d gate=%d", exitFailure, exitUsage, exitGate)}
	for _, cmd := range newRoot(newConsole(nil, io.Discard, io.Discard), command.All).Commands() {
		lines = append(lines, "command "+cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			for kind := range strings.SplitSeq(f.Value.Type(), "|") {
				lines = append(lines, fmt.Sprintf("command %s --%s %s", cmd.Name(), f.Name, kind))
			}
			if f.Shorthand != "" {
				lines = append(lines, fmt.Sprintf("command %s -%s", cmd.Name(), f.Shorthand))
			}
		})
	}
	return lines
}

func jsonKeys() (lines []string) {
	var walk func(path string, t reflect.Type)
	walk = func(path string, t reflect.Type) {
		switch {
		case t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
			walk(path, t.Elem())
		case t == reflect.TypeFor[notice.Notice]() && path != "json eval notices.": // the same keys again
		case t.Kind() != reflect.Struct || t.Implements(reflect.TypeFor[json.Marshaler]()):
		case t == reflect.TypeFor[report.Report]() && path != "json eval ": // the same keys again
		default:
			for f := range t.Fields() {
				if key, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.Anonymous && key == "" {
					walk(path, f.Type)
				} else if f.IsExported() && key != "-" {
					lines = append(lines, path+key)
					walk(path+key+".", f.Type)
				}
			}
		}
	}
	walk("json eval ", reflect.TypeFor[report.Report]())
	walk("json compare ", reflect.TypeFor[report.Comparison]())
	walk("json explore ", reflect.TypeFor[assay.ExploreResult]())
	walk("json split ", reflect.TypeFor[assay.SplitResult]())
	walk("json encode ", reflect.TypeFor[assay.EncodeResult]())
	walk("json audit ", reflect.TypeFor[assay.AuditResult]())
	walk("json tune ", reflect.TypeFor[report.Tuning]())
	return lines
}

func goNames(t *testing.T) (lines []string) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./cmd/assay")
	list.Dir = testenv.Root(t)
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(output)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	for path := range exports {
		name, ours := strings.CutPrefix(path, "github.com/assay/")
		name = strings.TrimPrefix(name, "assay/")
		if !ours || strings.Contains(name, "internal/") || strings.HasPrefix(name, "cmd/") {
			continue
		}
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, "go "+name)
		for _, declared := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(declared); object.Exported() {
				for _, line := range declarations(object) {
					lines = append(lines, "go "+name+" "+line)
				}
			}
		}
	}
	return lines
}

// parameterName finds what may change in a signature without breaking a caller.
var parameterName = regexp.MustCompile(`(\(|, )[a-z#]\w* `)

// declarations describes an object, with a line for each field and method.
func declarations(object types.Object) []string {
	text := func(t types.Type) string {
		return parameterName.ReplaceAllString(types.TypeString(t, func(p *types.Package) string {
			if p == object.Pkg() {
				return ""
			}
			return p.Name()
		}), "$1")
	}
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), text(object.Type()), object.Val())}
	case *types.TypeName:
	default:
		return []string{object.Name() + " " + text(object.Type())}
	}
	lines := []string{"type " + text(object.Type()) + " " + text(object.Type().Underlying())}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines[0] = "type " + text(object.Type()) + " struct"
		for f := range fields.Fields() {
			if f.Exported() {
				lines = append(lines, object.Name()+"."+f.Name()+" "+text(f.Type()))
			}
		}
	}
	for m := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if m.Obj().Exported() {
			lines = append(lines, object.Name()+"."+m.Obj().Name()+" "+text(m.Type()))
		}
	}
	return lines
}
