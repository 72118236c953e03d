package vector

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const separators = " \t!,~\x00\x7f"

// check compares each pass, with and without vector code, to the plain way.
func check(t *testing.T, text []byte) {
	defer func(was bool) { accelerated = was }(accelerated)
	ascii := 0
	for ascii < len(text) && text[ascii] < 0x80 {
		ascii++
	}
	edges, inside := []uint32{7}, false
	for i, c := range append(slices.Clone(text), ' ') {
		if (strings.IndexByte(separators, c) < 0) != inside {
			edges, inside = append(edges, uint32(i)), !inside
		}
	}
	for _, on := range []bool{accelerated, false} {
		accelerated = on
		lower, rest := AppendLower([]byte("X"), text)
		if string(lower) != "X"+strings.ToLower(string(text[:ascii])) || !bytes.Equal(rest, text[ascii:]) {
			t.Fatalf("vectors %v: %q in lower case is %q and %q", on, text, lower, rest)
		}
		if got := newSet(separators).AppendEdges([]uint32{7}, text); !slices.Equal(got, edges) {
			t.Fatalf("vectors %v: the edges of %q are %v, want %v", on, text, got, edges)
		}
		if got := AppendRunes([]rune{'X'}, text); !slices.Equal(got, []rune("X"+string(text))) {
			t.Fatalf("vectors %v: the runes of %q are %q", on, text, got)
		}
	}
}

func TestPassesAgreeWithThePlainWay(t *testing.T) {
	parts := []string{"a", " ", "Word", "@AZ[`az{", ",", "\x00\x7f", "é", "\u07ff\u0800", "体育", "\uffff", "😀", "\xff", "\xe4\xbd", "\xe0\x80\x80"}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		var text []byte
		kinds, size := 1+random.IntN(len(parts)), random.IntN(300)
		if i%100 == 0 {
			size += 8000
		}
		for len(text) < size {
			text = append(text, parts[random.IntN(kinds)]...)
		}
		check(t, text)
	}
	check(t, bytes.Repeat([]byte("a "), 5000))
}

func FuzzPasses(f *testing.F) {
	f.Add([]byte(strings.Repeat("Two words, 体育 é", 6)))
	f.Fuzz(check)
}
