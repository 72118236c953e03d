package copies_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/internal/text/deal"
)

func TestWhatIsACopy(t *testing.T) {
	for _, c := range []struct {
		a, b       string
		similarity float64
	}{
		{"Where is my card?", "where  is my CARD", 1},
		{"ÉTÉ 2020", "été, 2020!", 1},
		{"足球 比赛，很好", "足球比赛很好。", 1},
		{"iPhone手机", "iphone 手 机", 1},
		{"a b c d e f", "a b c d e f g", 0.8},
		{"a b c d e", "a b c d e f", 0},
		{"good film", "film good", 0},
		{"ab c", "a bc", 0},
		{":-)", ":-) ", 1},
		{":-)", ":-(", 0},
		{"", "", 0},
		{" ", " ", 0},
	} {
		found, err := copies.Find(t.Context(), copies.Similarity, []string{c.a, c.b})
		if err != nil || found.Matches[1].Similarity != c.similarity || found.Matches[0].Row != -1 {
			t.Errorf("%q and %q: got %v, %v; want %v", c.a, c.b, found.Matches, err, c.similarity)
		}
	}
}

func shinglesOf(text string) map[string]bool {
	words, set := strings.Fields(text), map[string]bool{}
	for i := range max(len(words)-2, 1) {
		set[strings.Join(words[i:min(i+3, len(words))], " ")] = true
	}
	return set
}

func jaccard(a, b map[string]bool) float64 {
	shared := 0
	for shingle := range a {
		if b[shingle] {
			shared++
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}

// editedTexts are mostly small changes to earlier ones, so they form chains and dense groups.
func editedTexts(random *rand.Rand, n int) (texts []string) {
	word := func() string { return fmt.Sprint("w", random.IntN(12)) }
	for range n {
		var words []string
		if len(texts) > 0 && random.IntN(12) > 0 {
			words = strings.Fields(texts[random.IntN(len(texts))])
		} else {
			for range 1 + random.IntN(50) {
				words = append(words, word())
			}
		}
		for range random.IntN(3) {
			words = slices.Insert(words, []int{0, len(words), random.IntN(len(words))}[random.IntN(3)], word())
			words = words[random.IntN(2):]
		}
		texts = append(texts, strings.Join(words, " "))
	}
	random.Shuffle(n, func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	return texts
}

func TestFindEqualsComparingAllPairs(t *testing.T) {
	const rows, train = 200, 120
	for seed := range uint64(15) {
		texts, least := editedTexts(rand.New(rand.NewPCG(seed, 0)), rows), []float64{0.8, 0.5, 0.9, 0.2, 1}[seed%5]
		found, err := copies.Find(t.Context(), least, texts[:train], texts[train:])
		if err != nil {
			t.Fatal(err)
		}
		var sets []map[string]bool
		groups := deal.NewTies(rows)
		for row, text := range texts {
			sets = append(sets, shinglesOf(text))
			first := -1
			for other := row - 1; other >= 0; other-- {
				if jaccard(sets[row], sets[other]) >= least {
					first = other
					groups.Join(int32(row), int32(other))
				}
			}
			match := found.Matches[row]
			if (match.Row < 0) != (first < 0) || (match.Row < train) != (first < train) || match.Row >= row {
				t.Fatalf("seed %d: row %d matches %d, and its first copy is %d", seed, row, match.Row, first)
			}
			if first >= 0 && (match.Similarity != jaccard(sets[row], sets[match.Row]) || match.Similarity < least) {
				t.Fatalf("seed %d: row %d has the wrong similarity: %v", seed, row, match)
			}
		}
		for row, group := range found.Groups {
			if want := groups.First(int32(row)); group != want {
				t.Fatalf("seed %d: row %d is in group %d, want %d", seed, row, group, want)
			}
		}
	}
}

func TestLeaked(t *testing.T) {
	got, err := copies.Leaked(t.Context(), []string{"a b c", ""}, []string{"x y", "x y", "A, b, c", ""}, copies.Similarity)
	if want := []bool{false, false, true, false}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFindCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := copies.Find(ctx, copies.Similarity, []string{"a"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
