// Package spark_test runs the tests of the PySpark module against a fresh binary.
package spark_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/testenv"
)

func TestOnLocalCluster(t *testing.T) {
	if testing.Short() {
		t.Skip("a Spark cluster is slow to start")
	}
	python := testenv.Program(t, "python3")
	if exec.Command(python, "-c", "import grpc, pyarrow, pyspark, pytest").Run() != nil {
		testenv.Missing(t, "needs pyspark[connect] and pytest in "+python)
	}
	// The go command caches a result until a file that the test itself looked at changes.
	err := filepath.WalkDir(testenv.Root(t), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	scratch := t.TempDir()
	binary := filepath.Join(scratch, "assay")
	if output, err := exec.Command("go", "build", "-o", binary, "../cmd/assay").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, file := range []string{"test_assay_spark.py", "test_connect.py"} { // a process has one kind of session
		pytest := exec.Command(python, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "--basetemp", filepath.Join(scratch, "pytest"), file)
		pytest.Env = append(os.Environ(), "ASSAY="+binary)
		output, err := pytest.CombinedOutput()
		t.Logf("%s", output)
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}
