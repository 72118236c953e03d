package input_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/assay/assay/internal/files/input"
)

// The expected text is what Python's gb18030 codec gives.
func TestUserDefinedCharacters(t *testing.T) {
	const stored, text = "\xcc\xe5\xaa\xafa\xb0\xaa\xa1\xa1\xf8\xa1\x94\x39\xfc\x36\xfe\xfe\xa1\x40\xa7\xa0\x84\x31\xa4\x37", "体\ue00ea蔼\u3000\ue234😀\ue4c5\ue4c6\ue765\ufffd"
	e, _ := input.LookupEncoding("gb18030")
	for _, times := range []int{1, 5000} {
		content, want := strings.Repeat(stored, times), strings.Repeat(text, times)
		if got, err := e.Decode("f", []byte(content)); got != want {
			t.Errorf("got %.40q, %v", got, err)
		}
		for _, r := range []io.Reader{strings.NewReader(content), iotest.OneByteReader(strings.NewReader(content))} {
			f, _ := input.NewFile(t.Context(), "f", r, 0)
			if got, err := io.ReadAll(e.Reader(f)); string(got) != want {
				t.Errorf("got %.40q, %v", got, err)
			}
		}
	}
	if _, err := e.Decode("f", []byte("\xaa\xaf\xcc")); err == nil {
		t.Error("half a character was accepted")
	}
}
