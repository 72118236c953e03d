package scoring

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/internal/score/predictions"
)

const (
	examplesKept  = 20  // at each end of a cell's scores
	exampleLength = 600 // bytes of text
)

// An example is a row that is kept to be shown.
type example struct {
	ID     string    `json:"id"`
	Text   string    `json:"text"`
	Scores []float64 `json:"scores"` // the row's, or of more than two the highest
	Hash   uint32    `json:"hash"`   // of the whole text: it breaks ties without favouring any kind of text
}

// lean is how far the scores speak for the last of two classes, or for the best of many.
func lean(scores []float64) float64 {
	switch len(scores) {
	case 0:
		return 0
	case 2:
		return scores[1] - scores[0]
	}
	return slices.Max(scores)
}

// A sample is the rows of one truth and prediction with the highest and the
// lowest scores. Which end is the confident one is known only once the positive
// class is. For multi-label rows, one of the two is a label and the other empty:
// the rows that have the label, or those that lack it. It is the same under any
// order of the rows, and any sharding.
type sample struct {
	Truth string    `json:"truth"`
	Pred  string    `json:"pred"`
	High  []example `json:"high"`
	Low   []example `json:"low"`
}

func compareExamples(direction float64) func(a, b example) int {
	return func(a, b example) int {
		return cmp.Or(cmp.Compare(direction*lean(b.Scores), direction*lean(a.Scores)), cmp.Compare(a.Hash, b.Hash),
			strings.Compare(a.Text, b.Text), strings.Compare(a.ID, b.ID), slices.Compare(a.Scores, b.Scores))
	}
}

// keep adds e to a list in order, unless it is there or would be too far down.
func keep(list []example, direction float64, e example) []example {
	at, found := slices.BinarySearchFunc(list, e, compareExamples(direction))
	if found || at == examplesKept {
		return list
	}
	return slices.Insert(list[:min(len(list), examplesKept-1)], at, e)
}

func (s *sample) add(rows *predictions.Rows, row int, scores []float64) {
	if s.isBehind(scores) {
		return
	}
	text := rows.Texts.At(row)
	offer := func(list []example, direction float64) []example {
		behind := -1 // the last of a full list
		if len(list) == examplesKept {
			behind = cmp.Compare(direction*lean(list[examplesKept-1].Scores), direction*lean(scores))
		}
		if behind > 0 {
			return list
		}
		e := example{Hash: crc32.ChecksumIEEE(text)}
		if behind == 0 && e.Hash > list[examplesKept-1].Hash {
			return list
		}
		e.ID, e.Text, e.Scores = string(rows.IDs.At(row)), beginning(text), []float64{lean(scores)}
		if len(scores) <= 2 {
			e.Scores = slices.Clone(scores)
		}
		return keep(list, direction, e)
	}
	s.High = offer(s.High, 1)
	if len(scores) == 1 || len(scores) == 2 {
		s.Low = offer(s.Low, -1)
	}
}

// isBehind reports whether a row's scores lie between those that are kept, as nearly all do.
func (s *sample) isBehind(scores []float64) bool {
	if len(s.High) < examplesKept {
		return false
	}
	v := lean(scores)
	isAboveLow := len(scores) > 2 || len(s.Low) == examplesKept && v > lean(s.Low[examplesKept-1].Scores)
	return isAboveLow && v < lean(s.High[examplesKept-1].Scores)
}

func (s *sample) merge(other *sample) {
	for _, e := range other.High {
		s.High = keep(s.High, 1, e)
	}
	for _, e := range other.Low {
		s.Low = keep(s.Low, -1, e)
	}
}

// all returns each example once.
func (s *sample) all() []example {
	all, order := slices.Concat(s.High, s.Low), compareExamples(1)
	slices.SortFunc(all, order)
	return slices.CompactFunc(all, func(a, b example) bool { return order(a, b) == 0 })
}

func beginning(text []byte) string {
	if len(text) <= exampleLength {
		return string(text)
	}
	end := exampleLength
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return string(text[:end]) + "…"
}
