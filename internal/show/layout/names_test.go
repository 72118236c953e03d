package layout_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/assay/assay/internal/show/layout"
)

func TestDistinctKeepsWhatDiffers(t *testing.T) {
	for names, want := range map[string]string{
		"short|a_name_that_is_far_too_long":                             "short|a_name_that_is_far_…",
		"bert_base_uncased_lr3e-5_seed1|bert_base_uncased_lr3e-5_seed2": "bert_b…_lr3e-5_seed1|bert_b…_lr3e-5_seed2",
		"同一个很长很长很长的类别名称甲|同一个很长很长很长的类别名称乙":                               "同一个…的类别名称甲|同一个…的类别名称乙",
		"the_same_long_name_given_twice|the_same_long_name_given_twice": "the_same_long_name_…|the_same_long_name_…",
	} {
		if got := strings.Join(layout.Distinct(strings.Split(names, "|"), 20), "|"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDistinctNamesStayDistinctAndFit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"aaaaaaaaaaaa", "aaaaaaaaaaaa", "体育体育体育", "体胃", "b", "…", "#2", "\u0301"}
	for range 500 {
		names, width := make([]string, 1+random.IntN(30)), 8+random.IntN(30)
		for i := range names {
			for range random.IntN(8) {
				names[i] += parts[random.IntN(len(parts))]
			}
		}
		short := layout.Distinct(names, width)
		for i, s := range short {
			isWhole := s == names[i] || layout.Width(names[i]) > width
			if layout.Width(s) > width || !utf8.ValidString(s) || !isWhole || slices.Index(short, s) != slices.Index(names, names[i]) {
				t.Fatalf("in %d cells, %q of %q became %q of %q", width, names[i], names, s, short)
			}
		}
	}
}

func TestBriefPaths(t *testing.T) {
	for paths, want := range map[string]string{
		"/d/train/data.csv /d/test/data.csv": "train/data.csv test/data.csv",
		"/d/a.csv /e/b.csv /d/a.csv":         "a.csv b.csv a.csv",
	} {
		if got := strings.Join(layout.BriefPaths(strings.Fields(paths)), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHeatSetsRareMistakesApart(t *testing.T) {
	if heat := layout.Heat([]float64{0, 1, 20, 1000}); heat(20)-heat(1) < 0.3 || heat(1) < 0.09 || heat(1000) != 1 {
		t.Errorf("1, 20 and 1,000 have %v, %v and %v", heat(1), heat(20), heat(1000))
	}
	if heat := layout.Heat([]float64{49, 51}); heat(51)-heat(49) > 0.05 {
		t.Errorf("49 and 51 have %v and %v", heat(49), heat(51))
	}
}
