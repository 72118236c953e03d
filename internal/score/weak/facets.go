package weak

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/text/words"
)

// A facet is a way to look at rows. Each of its values, numbered from 0, is a slice.
type facet struct {
	name   string
	values func(row int) []int // each once; valid until the next call
	spell  func(value int) string
}

// A partition gives each row one of a few values.
type partition struct {
	name   string
	of     []int32
	values []string
}

// families returns the facets, in groups that share a chance of a false alarm.
func (r Rows) families() [][]*facet {
	var columns, lengths, tokens []*facet
	var coarse []partition
	for _, c := range r.Columns {
		p := partitionOf(c)
		numbers, numeric := numbersOf(p)
		if numeric {
			columns, coarse = append(columns, ranges(c.Name, numbers)), append(coarse, quartiles(c.Name, numbers))
		}
		if !numeric {
			coarse = append(coarse, p)
		}
		columns = append(columns, p.facet())
	}
	if len(r.Texts) > 0 {
		characters := make([]float64, len(r.Texts))
		for row, text := range r.Texts {
			characters[row] = float64(utf8.RuneCountInString(text))
		}
		lengths, coarse = append(lengths, ranges("length", characters)), append(coarse, quartiles("length", characters))
		tokens = append(tokens, wordsOf(r.Texts))
	}
	return slices.DeleteFunc([][]*facet{columns, lengths, tokens, pairs(coarse)}, func(f []*facet) bool { return f == nil })
}

func partitionOf(c Column) partition {
	p, numbers := partition{name: c.Name, of: make([]int32, len(c.Values))}, map[string]int32{}
	for row, value := range c.Values {
		number, known := numbers[value]
		if !known {
			number = int32(len(p.values))
			numbers[value], p.values = number, append(p.values, value)
		}
		p.of[row] = number
	}
	return p
}

func (p partition) facet() *facet {
	var one [1]int
	values := func(row int) []int {
		one[0] = int(p.of[row])
		return one[:]
	}
	return &facet{p.name, values, func(value int) string { return p.values[value] }}
}

// numbersOf reads a column of more than a few different numbers. A blank is NaN.
func numbersOf(p partition) ([]float64, bool) {
	const few = 10
	if len(p.values) <= few {
		return nil, false
	}
	distinct := make([]float64, len(p.values))
	for i, value := range p.values {
		number, ok := label.Number(strings.TrimSpace(value))
		switch {
		case ok:
			distinct[i] = number
		case value == "" || strings.EqualFold(value, "nan"):
			distinct[i] = math.NaN()
		default:
			return nil, false
		}
	}
	numbers := make([]float64, len(p.of))
	for row, value := range p.of {
		numbers[row] = distinct[value]
	}
	return numbers, true
}

// A scale is cut into bins, each of which ends at a cut, but for the last.
type scale []float64

func scaleOf(numbers []float64, percents ...int) scale {
	sorted := slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
	slices.Sort(sorted)
	var cuts scale
	for _, percent := range percents {
		if cut := sorted[(len(sorted)-1)*percent/100]; cut < sorted[len(sorted)-1] {
			cuts = append(cuts, cut)
		}
	}
	return slices.Compact(cuts)
}

func (s scale) bin(number float64) int {
	bin, _ := slices.BinarySearch(s, number)
	return bin
}

// spell names the bins from first to last.
func (s scale) spell(first, last int) string {
	digits := func(cut int) string { return strconv.FormatFloat(s[cut], 'f', -1, 64) }
	switch {
	case first == 0 && last == len(s):
		return "*"
	case first == 0:
		return "≤ " + digits(last)
	case last == len(s):
		return "> " + digits(first-1)
	}
	return "> " + digits(first-1) + ", ≤ " + digits(last)
}

// ranges has a value for each run of bins.
func ranges(name string, numbers []float64) *facet {
	s := scaleOf(numbers, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95, 98)
	bins := len(s) + 1
	around := make([][]int, bins)
	for first := range bins {
		for last := first; last < bins; last++ {
			for bin := first; bin <= last; bin++ {
				around[bin] = append(around[bin], first*bins+last)
			}
		}
	}
	values := func(row int) []int {
		if math.IsNaN(numbers[row]) {
			return nil
		}
		return around[s.bin(numbers[row])]
	}
	return &facet{name, values, func(value int) string { return s.spell(value/bins, value%bins) }}
}

func quartiles(name string, numbers []float64) partition {
	s, p := scaleOf(numbers, 25, 50, 75), partition{name: name, of: make([]int32, len(numbers)), values: []string{""}}
	for bin := range len(s) + 1 {
		p.values = append(p.values, s.spell(bin, bin))
	}
	for row, number := range numbers {
		if !math.IsNaN(number) {
			p.of[row] = int32(1 + s.bin(number))
		}
	}
	return p
}

// pairs crosses the first few partitions that have few values.
func pairs(partitions []partition) (facets []*facet) {
	const mostPartitions, mostValues = 12, 50
	partitions = slices.DeleteFunc(partitions, func(p partition) bool { return len(p.values) < 2 || len(p.values) > mostValues })
	partitions = partitions[:min(len(partitions), mostPartitions)]
	for i, a := range partitions {
		for _, b := range partitions[i+1:] {
			var one [1]int
			values := func(row int) []int {
				one[0] = int(a.of[row])*len(b.values) + int(b.of[row])
				return one[:]
			}
			spell := func(value int) string { return a.values[value/len(b.values)] + " & " + b.values[value%len(b.values)] }
			facets = append(facets, &facet{a.name + " & " + b.name, values, spell})
		}
	}
	return facets
}

// wordsOf has a value for each token, and for each two Han characters side by side.
func wordsOf(texts []string) *facet {
	var (
		numbers   = map[uint64]int{}
		spellings []string
		lastCall  []int // in which each value was given
		calls     int
		tokens    []words.Token
		found     []int
	)
	add := func(hash uint64, spelling string) {
		value, known := numbers[hash]
		if !known {
			value, numbers[hash] = len(spellings), len(spellings)
			spellings, lastCall = append(spellings, spelling), append(lastCall, 0)
		}
		if lastCall[value] != calls {
			lastCall[value], found = calls, append(found, value)
		}
	}
	values := func(row int) []int {
		calls++
		tokens, found = words.Append(tokens[:0], texts[row]), found[:0]
		for term := range words.Terms(tokens) {
			add(term.Hash, texts[row][term.Start:term.End])
		}
		return found
	}
	return &facet{"word", values, func(value int) string { return strings.ToLower(spellings[value]) }}
}
