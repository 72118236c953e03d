package deal_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay/assay/internal/text/deal"
)

func TestFoldsAreStratified(t *testing.T) {
	sizes := []int{2, 3, 5, 17, 100, 1001}
	var r deal.Rows
	var classes []int
	for class, size := range sizes {
		for range size {
			r.Add(fmt.Sprint(len(classes)), []string{fmt.Sprint(class)}, "")
			classes = append(classes, class)
		}
	}
	for seed := range uint64(20) {
		var counts [6][5]int
		var totals [5]int
		for row, fold := range r.Folds(5, seed) {
			counts[classes[row]][fold]++
			totals[fold]++
		}
		for _, folds := range append(counts[:], totals) {
			if slices.Max(folds[:])-slices.Min(folds[:]) > 2 || slices.Max(counts[0][:]) > 1 {
				t.Fatalf("seed %d: uneven folds %v", seed, counts)
			}
		}
	}
	if slices.Equal(r.Folds(5, 1), r.Folds(5, 2)) || !slices.Equal(r.Folds(5, 1), r.Folds(5, 1)) {
		t.Error("the seed does not decide the folds")
	}
}

func TestGroupsStayWholeAndSharesHold(t *testing.T) {
	shares := []float64{0.7, 0.1, 0.2}
	for _, c := range []struct {
		groups    int
		tolerance float64
	}{{10, 0.2}, {60, 0.04}, {1500, 0.01}} { // one of ten groups holds a fifth of a class
		for seed := range uint64(5) {
			random := rand.New(rand.NewPCG(seed, 1))
			var r deal.Rows
			var groups, classes []int
			var sizes [3]float64
			for row := range 3000 {
				group := random.IntN(c.groups)
				class := []int{group % 3, random.IntN(3), 0}[row%3]
				r.Add(fmt.Sprint(row), []string{fmt.Sprint(class)}, fmt.Sprint("g", group))
				groups, classes = append(groups, group), append(classes, class)
				sizes[class]++
			}
			partOf := map[int]int{}
			var counts [3][3]float64
			for row, part := range r.Parts(shares, seed) {
				if other, seen := partOf[groups[row]]; seen && other != part {
					t.Fatalf("group %d is in two parts", groups[row])
				}
				partOf[groups[row]] = part
				counts[classes[row]][part]++
			}
			for class := range counts {
				for part, share := range shares {
					if got := counts[class][part] / sizes[class]; math.Abs(got-share) > c.tolerance {
						t.Errorf("%d groups, seed %d: class %d has %.3f of its rows in part %d", c.groups, seed, class, got, part)
					}
				}
			}
		}
	}
}

func TestEveryPartGetsOneOfFewGroups(t *testing.T) {
	var r deal.Rows
	for row := range 300 {
		r.Add(fmt.Sprint(row), []string{fmt.Sprint(row % 2)}, fmt.Sprint(row/100))
	}
	for _, parts := range [][]int{r.Parts([]float64{0.8, 0.1, 0.1}, 0), r.Folds(3, 0)} {
		if got := slices.Compact(slices.Sorted(slices.Values(parts))); len(got) != 3 {
			t.Errorf("only the parts %v have rows", got)
		}
	}
}

func TestWhatMakesABundle(t *testing.T) {
	var r deal.Rows
	for _, row := range [][2]string{{"a", "1"}, {"b", "1"}, {"b", "2"}, {"c", "2"}, {"", "3"}, {"", "4"}, {"d", ""}, {"e", ""}, {"f", ""}} {
		r.Add(row[0], nil, row[1])
	}
	r.Join(7, 8)
	if got := r.Bundles(); got != 5 {
		t.Errorf("got %d bundles, want 5", got)
	}
}
