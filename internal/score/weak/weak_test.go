package weak

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// madeUp has rows that are wrong one time in ten, or one in two where planted says so.
func madeUp(seed uint64, n int, planted func(r Rows, row int) bool) Rows {
	random := rand.New(rand.NewPCG(seed, 0))
	r := Rows{Columns: []Column{{Name: "source"}, {Name: "device"}, {Name: "age"}}}
	for row := range n {
		var text strings.Builder
		for range 3 + random.IntN(20) {
			fmt.Fprint(&text, "W", random.IntN(200), " ", []string{"退款", "退货", "付款", "", "", "", "", "", ""}[random.IntN(9)*random.IntN(2)%9], " ")
		}
		r.Texts = append(r.Texts, text.String())
		for i, values := range []int{6, 3, 80} {
			r.Columns[i].Values = append(r.Columns[i].Values, fmt.Sprint(random.IntN(values)))
		}
		r.Wrong = append(r.Wrong, random.IntN(10) == 0 || planted(r, row) && random.IntN(9) < 4)
	}
	return r
}

func TestFindsThePlantedSlice(t *testing.T) {
	for want, planted := range map[string]func(r Rows, row int) bool{
		"source 3":              func(r Rows, row int) bool { return r.Columns[0].Values[row] == "3" },
		"source & device 3 & 1": func(r Rows, row int) bool { return r.Columns[0].Values[row] == "3" && r.Columns[1].Values[row] == "1" },
		"age ≤ ":                func(r Rows, row int) bool { return len(r.Columns[2].Values[row]) == 1 },
		"word w17":              func(r Rows, row int) bool { return strings.Contains(r.Texts[row], "W17 ") },
		"word 退货":               func(r Rows, row int) bool { return strings.Contains(r.Texts[row], "退货") },
		"length ≤ ":             func(r Rows, row int) bool { return len([]rune(r.Texts[row])) < 40 },
	} {
		found, err := Find(t.Context(), madeUp(1, 3000, planted))
		if err != nil || len(found) == 0 || len(found) > 2 {
			t.Fatalf("%s: got %v, %v", want, found, err)
		}
		got := found[0].By + " " + found[0].Value
		if sameRows := want == "word 退货" && got == "word 货"; !sameRows && !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFindsNothingInShuffledMistakes(t *testing.T) {
	const runs = 200
	r, alarms := madeUp(2, 600, func(Rows, int) bool { return false }), 0
	random := rand.New(rand.NewPCG(3, 0))
	for range runs {
		random.Shuffle(len(r.Wrong), func(i, j int) { r.Wrong[i], r.Wrong[j] = r.Wrong[j], r.Wrong[i] })
		found, err := Find(t.Context(), r)
		if err != nil || found == nil {
			t.Fatal(found, err)
		}
		alarms += min(len(found), 1)
	}
	t.Logf("%d false alarms in %d runs", alarms, runs)
	if alarms > runs/20 {
		t.Error("too many")
	}
}

func TestTailIsFishers(t *testing.T) {
	// By hand: (C(5,3) C(15,1) + C(5,4)) / C(20,4).
	if got := math.Exp(tally{4, 3}.logTail(tally{20, 5})); math.Abs(got-155.0/4845) > 1e-12 {
		t.Errorf("got %v", got)
	}
}

func TestOddRows(t *testing.T) {
	for _, r := range []Rows{{}, {Wrong: []bool{true}, Texts: []string{""}}, {Wrong: make([]bool, 50), Texts: make([]string, 50)}} {
		if found, err := Find(t.Context(), r); err != nil || len(found) > 0 {
			t.Errorf("got %v, %v", found, err)
		}
	}
	if _, err := Find(t.Context(), Rows{Wrong: make([]bool, 2), Columns: []Column{{"c", []string{"x"}}}}); err == nil {
		t.Error("a short column was accepted")
	}
}
