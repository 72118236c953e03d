package table

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestVectorCodeAgreesWithPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{",", "ab\xac\x8a\xa2,\n\"", strings.Repeat("a", 99) + ","} {
		text := make([]byte, 64*50)
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		got, want := make([]uint64, 150), make([]uint64, 150)
		classify(got, text, ',')
		classifyPortable(want, text, ',')
		if !slices.Equal(got, want) {
			t.Fatalf("marks of %q differ", alphabet)
		}
		starts, wantStarts := make([]uint32, 64*150+flattenSlack), make([]uint32, 64*150+flattenSlack)
		flattenMarks(starts, got)
		flattenPortable(wantStarts, got)
		if n := slices.Index(wantStarts, 0); !slices.Equal(starts[:n], wantStarts[:n]) {
			t.Fatalf("starts of %q differ", alphabet)
		}
	}
}

func newTestSource(separator string) (*Table, *delimited) {
	t := &Table{Columns: []string{"label", "text"}, HasHeader: true}
	d := &delimited{dialect: dialect{separator: separator, quoting: true}, width: 2, header: newHeaderMatcher(t)}
	d.findSuspectStarts()
	return t, d
}

// parsed is all that a way of parsing makes of a text, or nil if it declines.
func parsed(t *Table, text []byte, parse func(b *Block) bool) []any {
	b := &Block{table: t, part: t, columns: make([]column, 2), data: bytes.Clone(text)}
	if !parse(b) {
		return nil
	}
	all := []any{len(b.bad), len(b.remarks)}
	for row := range b.Len() {
		all = append(all, b.Line(row), string(b.Raw(row)), string(b.Column(0).Bytes(row)), string(b.Column(1).Bytes(row)))
	}
	return all
}

func FuzzFastPathAgreesWithSlow(f *testing.F) {
	f.Add([]byte("a,b\n\"c\"\"\r\n\",\"d,\"\r\n"), uint8(60))
	f.Add([]byte("a\t\"b\nc\td\"\n"), uint8(1))
	f.Fuzz(func(t *testing.T, text []byte, shift uint8) {
		separator := []string{",", "\t"}[shift%2]
		table, d := newTestSource(separator)
		text = append([]byte(strings.Repeat("x", int(shift/2))+"x"+separator+"y\n"), text...)
		if d.encoding.Check(text) != nil {
			return
		}
		fast := parsed(table, text, func(b *Block) bool { return d.parseRegular(b, 1, []int{0, 1}) })
		slow := parsed(table, text, func(b *Block) bool { d.parseRecords(b, 1, []int{0, 1}, true); return true })
		if fast != nil && !reflect.DeepEqual(fast, slow) {
			t.Errorf("fast %q\nslow %q", fast, slow)
		}
	})
}

// A cut that is found from the end of a text must be the one that is found from its start.
func TestCutsFromTheTail(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cells := []string{"a", `"a"`, `5"`, `"a,""b"""`, "\"x\n\"", "\"\n\"", `""`, `","`, "\"a\"\",\nb\"", ` "a" `}
	var text []byte
	for range 3000 {
		text = append(text, cells[random.IntN(len(cells))]+","+cells[random.IntN(len(cells))]+"\n"...)
	}
	_, d := newTestSource(",")
	for size := len(text) - 500; size <= len(text); size++ {
		if got, want := d.wholeRows(text[:size]), d.wholeRowsFrom(text[:size], 0); got != want {
			t.Fatalf("%d bytes are cut at %d, not %d", size, got, want)
		}
	}
}
