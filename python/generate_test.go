package main

import (
	"bytes"
	"os"
	"testing"
)

func TestEveryJobAndOptionIsInPython(t *testing.T) {
	committed, err := os.ReadFile(generated)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(committed, module()) {
		t.Errorf("python/%s does not match the jobs' options. Run: go generate ./python", generated)
	}
}
