package worker

import (
	"slices"
	"strconv"

	"github.com/assay/assay"
)

// A table has its rows named by Index, or else by their numbers below Numbered.
type table struct {
	Name     string   `json:"name"`
	Columns  []column `json:"columns"`
	Index    *column  `json:"index"`
	Numbered int      `json:"numbered"`
}

// A column is an [assay.Column]. Its strings lie end to end in Text, parted by Offsets.
type column struct {
	Name    string `json:"name"`
	Text    *span  `json:"text"`
	Offsets *span  `json:"offsets"`
	Codes   *span  `json:"codes"`
	Ints    *span  `json:"ints"`
	Floats  *span  `json:"floats"`
	Bools   *span  `json:"bools"`
	Missing *span  `json:"missing"`
	Width   int    `json:"width"`
}

// in copies the column out of the shared file, since a result may outlast its request.
func (c column) in(data []byte) assay.Column {
	return assay.Column{
		Name: c.Name, Width: c.Width,
		Strings: cutText(string(view[uint8](data, c.Text)), view[int64](data, c.Offsets)),
		Codes:   slices.Clone(view[int32](data, c.Codes)),
		Ints:    slices.Clone(view[int64](data, c.Ints)),
		Floats:  slices.Clone(view[float64](data, c.Floats)),
		Bools:   slices.Clone(view[bool](data, c.Bools)),
		Missing: slices.Clone(view[bool](data, c.Missing)),
	}
}

func cutText(text string, offsets []int64) []string {
	if offsets == nil {
		return nil
	}
	parts := make([]string, len(offsets)-1)
	for i := range parts {
		parts[i] = text[offsets[i]:offsets[i+1]]
	}
	return parts
}

func (t table) in(data []byte) assay.Table {
	made := assay.Table{Name: t.Name}
	for _, c := range t.Columns {
		made.Columns = append(made.Columns, c.in(data))
	}
	switch {
	case t.Index != nil && t.Index.Ints != nil:
		ints := view[int64](data, t.Index.Ints)
		made.Index = spell(len(ints), func(i int) int64 { return ints[i] })
	case t.Index != nil:
		made.Index = t.Index.in(data).Strings
	case t.Numbered > 0:
		made.Index = spell(t.Numbered, func(i int) int64 { return int64(i) })
	}
	return made
}

// spell writes n numbers, all in one allocation.
func spell(n int, number func(i int) int64) []string {
	var text []byte
	offsets := make([]int64, n+1)
	for i := range n {
		text = strconv.AppendInt(text, number(i), 10)
		offsets[i+1] = int64(len(text))
	}
	return cutText(string(text), offsets)
}
