package page

import (
	"math"
	"strings"

	"github.com/assay/assay/internal/show/layout"
)

// A fit tells the style sheet how a table behaves in little room. With less than it
// needs, a row is stacked: its numbers share a line, and all else gets lines of its own.
// The widths are guesses. Where one is too small the table scrolls, and says so.
type fit struct {
	Need    float64 // in rem
	Numbers int     // how many columns have them
	Beside  bool    // the first column can stay beside the numbers, even on a phone
	Name    float64 // the least width of a column of words, in rem
}

// Widths, in rem, of a generous font.
const (
	cellWidth  = 0.56 // of a digit, or half a Chinese character
	smallPrint = 0.8  // the size of details and headings, as a share of that
	phoneWidth = 22
)

// Fit measures the table.
func (t *table) Fit() fit {
	const gap, stackedGap, spanWidth, wrappedName, wrappedText = 1.3, 0.45, 9, 16, 32
	var f fit
	var oneLine float64 // of a stacked row, with the first column beside the numbers
	for i, head := range t.Head {
		text, detail, detailWord := t.widths(i)
		heading := smallPrint * (longestWord(head.Text) + 1)
		switch {
		case head.Span != nil:
			f.Need += spanWidth
		case head.Words && text > 4*wrappedName:
			f.Need += cellWidth*wrappedText + gap
		case head.Words:
			f.Need += cellWidth*max(min(text, wrappedName), heading) + gap
		default:
			f.Numbers++
			f.Need += cellWidth*max(text, heading, smallPrint*detail) + gap
			oneLine += cellWidth*max(text, heading, smallPrint*detailWord) + stackedGap
		}
		if i == 0 && head.Words {
			f.Name = cellWidth * min(text, wrappedName)
			oneLine += cellWidth * min(text, 2*wrappedName)
		}
	}
	f.Beside = f.Name > 0 && (oneLine <= phoneWidth || f.Numbers <= 2)
	f.Need, f.Name = math.Ceil(f.Need), math.Ceil(f.Name)
	return f
}

// widths are those, in cells, of a column's widest text, widest detail, and widest word of a detail.
func (t *table) widths(column int) (text, detail, detailWord float64) {
	for _, rows := range [][][]cell{t.Rows, t.Foot} {
		for _, row := range rows {
			c := row[column]
			text, detail = max(text, longestLine(c.Text)), max(detail, longestLine(c.Detail))
			detailWord = max(detailWord, longestWord(c.Detail))
		}
	}
	return text, detail, detailWord
}

// tileWidth is the room, in rem, in which no tile's number has to wrap.
func tileWidth(tiles []tile) float64 {
	const least, digit, padding = 8.75, 1.1, 1.75
	width := least
	for _, t := range tiles {
		width = max(width, math.Ceil(digit*longestWord(t.Value))+padding)
	}
	return width
}

func longestLine(s string) (cells float64) {
	for line := range strings.SplitSeq(s, "\n") {
		cells = max(cells, float64(layout.Width(line)))
	}
	return cells
}

func longestWord(s string) (cells float64) {
	for word := range strings.FieldsSeq(s) {
		cells = max(cells, float64(layout.Width(word)))
	}
	return cells
}
