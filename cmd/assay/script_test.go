package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay/assay/internal/testenv"
)

// TestMain puts the program on PATH as assay, for scripts and for exec.Command.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"assay": main})
}

// TestScripts runs testdata/script. $EXAMPLES and $TESTDATA name those folders.
func TestScripts(t *testing.T) { runScripts(t, "testdata/script", "") }

// TestRealData runs testdata/realdata, where $DATA names ../shared/data.
func TestRealData(t *testing.T) {
	if testing.Short() {
		t.Skip("the real corpora are large")
	}
	runScripts(t, "testdata/realdata", testenv.Shared(t, "data"))
}

func runScripts(t *testing.T, dir, data string) {
	root := testenv.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", filepath.Join(root, "examples"))
			env.Setenv("TESTDATA", filepath.Join(root, "cmd", "assay", "testdata"))
			env.Setenv("DATA", data)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "json": checkJSON, "unquote-go": unquoteGo},
	})
}

// status CODE PROGRAM ARGS... runs a program and checks its exit code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(*exec.ExitError) //nolint:errorlint // Exec does not wrap it
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// json FILE CHECK... tests values by their dotted paths. A check is PATH=JSON,
// PATH~NUMBER (equal to the decimals given), PATH>NUMBER or PATH<NUMBER.
// A string needs no quotes, and the key # is a list's length.
func checkJSON(ts *testscript.TestScript, _ bool, args []string) {
	var root any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &root))
	for _, check := range args[1:] {
		at := strings.IndexAny(check, "=~<>")
		got, want := lookup(ts, root, check[:at]), check[at+1:]
		number, isNumber := got.(float64)
		bound, _ := strconv.ParseFloat(want, 64)
		encoded, _ := json.Marshal(got)
		_, decimals, _ := strings.Cut(want, ".")
		ok := map[byte]bool{
			'=': string(encoded) == want || got == any(want),
			'~': isNumber && math.Abs(number-bound) <= 0.5000001*math.Pow10(-len(decimals)),
			'>': isNumber && number > bound,
			'<': isNumber && number < bound,
		}[check[at]]
		if !ok {
			ts.Fatalf("%s: got %s", check, encoded)
		}
	}
}

func lookup(ts *testscript.TestScript, value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		found := false
		switch parent := value.(type) {
		case map[string]any:
			value, found = parent[key]
		case []any:
			if key == "#" {
				value, found = float64(len(parent)), true
			} else if i, err := strconv.Atoi(key); err == nil && i < len(parent) {
				value, found = parent[i], true
			}
		}
		if !found {
			ts.Fatalf("%s: there is no %q", path, key)
		}
	}
	return value
}

// unquote-go FILE TEXT writes a file from a Go string literal without its
// quotes, for bytes that a script cannot hold.
func unquoteGo(ts *testscript.TestScript, _ bool, args []string) {
	content, err := strconv.Unquote(fmt.Sprintf(`"%s"`, args[1]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(content), 0o666))
}
