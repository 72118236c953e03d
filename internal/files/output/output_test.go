package output_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/output"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error { _, err := io.WriteString(w, content); return err }
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFilesAppearOnlyOnCommit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "a.txt")
	var set output.Set
	must(t, set.Write(path, text("whole")))
	if _, err := os.Stat(path); err == nil {
		t.Error("the file is there before Commit")
	}
	must(t, set.Commit())
	if got, _ := os.ReadFile(path); string(got) != "whole" {
		t.Errorf("got %q", got)
	}
}

func TestDiscardLeavesWhatWasThere(t *testing.T) {
	dir := t.TempDir()
	old := filepath.Join(dir, "old.txt")
	must(t, os.WriteFile(old, []byte("old"), 0o666))
	var set output.Set
	must(t, set.Write(old, text("new")))
	failure := errors.New("disk full")
	if err := set.Write(filepath.Join(dir, "a", "b", "c.txt"), func(io.Writer) error { return failure }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	set.Discard()
	left, _ := os.ReadDir(dir)
	if got, _ := os.ReadFile(old); string(got) != "old" || len(left) != 1 {
		t.Errorf("old.txt has %q, and the folder %v", got, left)
	}
}

func TestAnInputIsNotOverwrittenUnderAnotherName(t *testing.T) {
	dir := t.TempDir()
	input, link := filepath.Join(dir, "in.csv"), filepath.Join(dir, "link.csv")
	must(t, os.WriteFile(input, nil, 0o666))
	must(t, os.Link(input, link))
	var set output.Set
	set.Protect(input)
	if err := set.Write(link, text("x")); err == nil || !strings.Contains(err.Error(), "is an input") {
		t.Errorf("got %v", err)
	}
}

func TestAFileThatIsReadAfterItWasStagedIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	must(t, os.WriteFile(path, []byte("old"), 0o666))
	var set output.Set
	defer set.Discard()
	must(t, set.Write(path, text("new")))
	f, err := input.Open(input.Watch(t.Context(), set.ProtectFile), path)
	must(t, err)
	f.Close()
	err = set.Commit()
	if got, _ := os.ReadFile(path); err == nil || string(got) != "old" {
		t.Errorf("the file has %q, after %v", got, err)
	}
}

func TestRunsIntoOneNewFolder(t *testing.T) {
	for range 30 {
		dir := filepath.Join(t.TempDir(), "new", "out")
		var runs sync.WaitGroup
		for _, run := range []string{"1", "2", "fails"} {
			runs.Go(func() {
				var set output.Set
				defer set.Discard()
				err := errors.Join(set.Write(filepath.Join(dir, "a"), text(run)), set.Write(filepath.Join(dir, "b"), text(run)))
				if err == nil && run != "fails" {
					err = set.Commit()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		a, _ := os.ReadFile(filepath.Join(dir, "a"))
		b, _ := os.ReadFile(filepath.Join(dir, "b"))
		if len(a) == 0 || string(a) != string(b) && runtime.GOOS != "windows" {
			t.Fatalf("the files are of the runs %q and %q", a, b)
		}
	}
}
