// Package copies finds the texts that are nearly the same.
//
// A text is the set of its shingles, which are runs of three tokens, and two
// texts are near-copies if the Jaccard similarity of their sets reaches a
// threshold. The search is exact, as far as 63-bit hashes tell shingles apart.
// It is a prefix filter (Bayardo et al., 2007; Xiao et al., 2008): if all sets
// are ordered from their rarest shingle, similar sets share one of their first
// few. A template's shingles come last, so sharing one costs little.
package copies

import (
	"context"
	"slices"
)

// Similarity is the usual threshold.
const Similarity = 0.8

// A Match is an earlier text that a text copies.
type Match struct {
	Row        int // -1 if there is none
	Similarity float64
}

// A Result has an element for each text.
type Result struct {
	// Matches prefers a text of an earlier corpus to one of the same. Of those, it
	// has the most similar or, if there are many, the best of the first few found.
	Matches []Match
	// Groups has the first of the texts that a chain of near-copies leads to.
	Groups []int32
}

// Find compares all the texts of the corpora, which it numbers through from 0.
// A blank text is a copy of nothing.
func Find(ctx context.Context, similarity float64, corpora ...[]string) (Result, error) {
	if err := CheckSimilarity(similarity); err != nil {
		return Result{}, err
	}
	x, err := newIndex(ctx, threshold(similarity), slices.Concat(corpora...))
	if err != nil {
		return Result{}, err
	}
	return newSearch(x).run(ctx, corpora)
}

// Leaked reports, for each test text, whether train has a copy or near-copy of it.
func Leaked(ctx context.Context, train, test []string, similarity float64) ([]bool, error) {
	found, err := Find(ctx, similarity, train, test)
	if err != nil {
		return nil, err
	}
	leaked := make([]bool, len(test))
	for i, match := range found.Matches[len(train):] {
		leaked[i] = match.Row >= 0 && match.Row < len(train)
	}
	return leaked, nil
}

// A threshold is the least similarity of near-copies. Its bounds err on the
// generous side, so that rounding loses no pair.
type threshold float64

const slack = 1e-6

// smallest is the size of the smallest set that could be similar to one of size.
func (t threshold) smallest(size int32) int32 {
	return int32(float64(float64(t)*float64(size))-slack) + 1
}

// largest is the size of the largest set that is similar to one of size by sharing overlap shingles.
func (t threshold) largest(size, overlap int32) int32 {
	return int32(min(float64(overlap)/float64(t)+float64(overlap-size)+slack, 1<<30))
}

// overlap is how many shingles two similar sets share at least.
func (t threshold) overlap(a, b int32) int32 {
	return int32(float64(float64(t)/float64(1+t)*float64(a+b))-slack) + 1
}
