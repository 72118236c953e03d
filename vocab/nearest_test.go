package vocab

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/assay/assay/internal/text/vector"
)

func TestLookupsAgreeWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() []byte {
		letters := make([]byte, 1+random.IntN(16))
		for i := range letters {
			letters[i] = "aaaaaab\x00"[random.IntN(8)]
		}
		return letters
	}
	for range 200 {
		var known table
		numbers := map[string]int32{}
		for number := range 1 + random.Int32N(300) {
			token := word()
			known.set(token)
			numbers[string(token)] = number
		}
		var text []byte
		var want []int32
		for range nearestBatch + random.IntN(200) {
			token := word()
			number, ok := numbers[string(token)]
			if !ok {
				number = -1
			}
			text, want = append(append(text, token...), ' '), append(want, number)
		}
		text = bytes.TrimSuffix(text, []byte(" "))
		edges := vector.KerasSeparators.AppendEdges(nil, text)
		if got := known.appendBetween(nil, text, edges); !slices.Equal(got, want) {
			t.Fatalf("the numbers of %q are %v, want %v", text, got, want)
		}

		tokens, padded := 1+random.IntN(nearestBatch), append(text, make([]byte, shortToken)...)
		fast, plain := make([]int32, tokens), make([]int32, tokens)
		fastMisses, plainMisses := findNearest(fast, padded, edges, known.slots), findNearestPlainly(plain, padded, edges, known.slots)
		if fastMisses != plainMisses || !slices.Equal(fast, plain) {
			t.Fatalf("in %q the nearest are %v but for %b, want %v but for %b", text, fast, fastMisses, plain, plainMisses)
		}
	}
}
