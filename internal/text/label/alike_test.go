package label_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

func TestLookAlikesAreNamedTogether(t *testing.T) {
	got := notice.Strings(label.LookAlikes([]string{"Spam", "ham", "spam", "spam.", "07", "7"}))
	if len(got) != 2 || !strings.HasSuffix(got[0], "Spam, spam, spam.") || !strings.HasSuffix(got[1], "07, 7") {
		t.Errorf("got %q", got)
	}
}

func TestJoiner(t *testing.T) {
	for want, sets := range map[string][][]string{
		"#": {{"delivery#service", "delivery", "service", "price"}, {"a#b", "a"}},
		",": {{"a, b", "b"}, {"FOOD#TASTE,PRICE", "PRICE"}},
		"+": {{"a+b", "a", "b"}},
		"":  {{"C#", "C", "C++"}, {"very good", "good"}, {"Sci/Tech", "Tech"}, {"FOOD#TASTE", "FOOD#PRICE"}, nil},
	} {
		for _, labels := range sets {
			got, joined := label.Joiner(labels)
			if got != want || want != "" && !slices.Equal(joined, labels[:1]) {
				t.Errorf("%q: got %q in %q, want %q", labels, got, joined, want)
			}
		}
	}
}

func TestMatch(t *testing.T) {
	m := label.NewMatcher([]string{"Spam", "spam", "Ham", "Ham", "Sci/Tech", "true", "-1"})
	for name, want := range map[string]string{
		"spam": "spam", "SPAM": "", "ham": "Ham", "Sci.Tech": "Sci/Tech", "1": "true", "0": "", "": "",
	} {
		if got, found := m.Match(name); found != (want != "") || found && got != want {
			t.Errorf("%q: got %q, %v", name, got, found)
		}
	}
}
