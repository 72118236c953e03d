package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func TestVocabAndDecodeShowAnEscapeAsText(t *testing.T) {
	rows, dir := writeFile(t, "rows.tsv", "a\x1b[31m\tx\x1b[2J\nb\ty\n"), t.TempDir()
	vocabulary, arrays := filepath.Join(dir, "vocab.json"), filepath.Join(dir, "rows.npz")
	for _, args := range [][]string{
		{"vocab", rows, "--tokens", "space"},
		{"vocab", rows, "--tokens", "space", "-o", vocabulary},
		{"encode", rows, "--vocab", vocabulary, "-o", arrays},
		{"decode", arrays, "--vocab", vocabulary},
	} {
		_, screen := inTerminal(t, 80, args...)
		shown, _ := io.ReadAll(screen) // Linux ends it with an error
		if strings.Contains(string(shown), "\x1b") || !strings.Contains(string(shown), `\x1b[`) {
			t.Errorf("%s shows %q", args[0], shown)
		}
	}
}
