package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/testenv"
)

func TestRunWritesWhatTheCommandDoes(t *testing.T) {
	for name, files := range map[string][]string{
		"examples": {"../../examples/news.train.txt", "../../examples/news.test.txt"},
		"news":     {"data/news.train.txt.gz", "data/news.test.txt.gz"},
		"imdb":     {"data/aclImdb.tar.gz"},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "examples" {
				if testing.Short() {
					t.Skip("the real corpora are large")
				}
				for i := range files {
					files[i] = testenv.Shared(t, files[i])
				}
			}
			byCommand, byJob := t.TempDir(), t.TempDir()
			if output, err := exec.Command("assay", append([]string{"run", "-o", byCommand}, files...)...).CombinedOutput(); err != nil {
				t.Fatalf("%s(%v)", output, err)
			}
			if _, err := assay.Run(t.Context(), assay.RunOptions{Files: files, Output: byJob}); err != nil {
				t.Fatal(err)
			}
			for _, file := range []string{"vocab.json", "train.npz", "test.npz", "model.assay", "predictions.csv", "report.json", "report.html"} {
				want, _ := os.ReadFile(filepath.Join(byCommand, file))
				if got, err := os.ReadFile(filepath.Join(byJob, file)); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%s differs (%v)", file, err)
				}
			}
		})
	}
}
