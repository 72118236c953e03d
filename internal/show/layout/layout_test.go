package layout_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/assay/assay/internal/show/layout"
)

func TestTextAlignsByDisplayWidthAndFits(t *testing.T) {
	table := layout.Table{Header: []string{"class", "n"}, Words: []int{0}}
	table.Add("体育", "10")
	table.Add("a very long name indeed", "7")
	if got, want := table.Text(14), "class        n\n体育        10\na very lo…   7\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"=1+1", "'=a", "-1", "-x", "@a", "\x1b[2J", "\xff", "'", "\t+"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		guarded := layout.SpreadsheetText(s)
		if layout.FromSpreadsheetText(guarded) != s || strings.HasPrefix(guarded, "=") || strings.HasPrefix(guarded, "@") {
			t.Errorf("%q is written as %q", s, guarded)
		}
		if shown := layout.Escape(s); strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("%q is shown as %q", s, shown)
		}
	})
}
