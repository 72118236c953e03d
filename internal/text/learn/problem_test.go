package learn

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/assay/assay/tokenize"
)

func wordTokenizer(t *testing.T) *tokenize.Tokenizer {
	t.Helper()
	tokenizer, err := tokenize.New(tokenize.Config{Kind: tokenize.Words})
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

// keywords makes texts in which one word gives the class away, but for a share of labels that are drawn at random.
func keywords(t *testing.T, rows, classes int, noise float64) (p *Problem, truth, folds []int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	c := Corpus{Classes: classes, Tokenizer: wordTokenizer(t)}
	for row := range rows {
		class := random.IntN(classes)
		truth, folds = append(truth, class), append(folds, row%Folds(rows))
		c.Texts = append(c.Texts, fmt.Sprint(random.IntN(300), " k", class, " ", random.IntN(300), " ", random.IntN(300)))
		if random.Float64() < noise {
			class = random.IntN(classes)
		}
		c.Labels = append(c.Labels, []int32{int32(class)})
	}
	p, err := NewProblem(t.Context(), c, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p, truth, folds
}

func TestNoisyLabelsGetASmootherSetting(t *testing.T) {
	for noise, smoother := range map[float64]bool{0: false, 0.5: true} {
		p, _, folds := keywords(t, 1000, 3, noise)
		trials := p.plan(folds)
		s := &search{Problem: p, trials: trials, samples: p.samples(trials)}
		if err := s.choose(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		if got := s.best.setting; (got.Cost < p.Usual().Cost) != smoother {
			t.Errorf("noise %v: %+v", noise, got)
		}
	}
}

func TestOutOfFoldLearnsNothingFromOmittedRows(t *testing.T) {
	for _, classes := range []int{2, 5, 21} { // one column, one lane, and eight lanes of which some stay idle
		p, truth, folds := keywords(t, 40*classes, classes, 0.7)
		omit := make([]bool, len(truth))
		for row, class := range truth {
			omit[row] = !p.targets.has(int32(row), int32(class))
		}
		probabilities, err := p.OutOfFold(t.Context(), folds, omit, p.Usual())
		if err != nil {
			t.Fatal(err)
		}
		mean := 0.0
		for row, class := range truth {
			mean += probabilities[row][class] / float64(len(truth))
		}
		if mean < 0.85 {
			t.Errorf("%d classes: the true class gets %.2f on average", classes, mean)
		}
	}
}

func TestRecipeFollowsTheLengthOfTheTexts(t *testing.T) {
	chars, _ := tokenize.New(tokenize.Config{Kind: tokenize.Chars})
	for _, c := range []struct {
		tokenizer *tokenize.Tokenizer
		text      string
		want      Recipe
	}{
		{wordTokenizer(t), "where is my card", Short},
		{wordTokenizer(t), "国足今晚迎战日本", Short},
		{wordTokenizer(t), strings.Repeat("and so on ", 30), Long},
		{chars, "where is my card", Long},
	} {
		if got := recipeFor(c.tokenizer, []string{c.text}); got != c.want {
			t.Errorf("%.20q: %s, want %s", c.text, got, c.want)
		}
	}
}
