package page

import (
	"slices"
	"strconv"

	"github.com/assay/assay/internal/show/layout"
)

const (
	// mostRows is the length at which a table is cut, to keep the page small.
	mostRows = 1000
	// longestName is the most cells that a label takes, which keeps one that is really a text from swamping the page.
	longestName = 120
)

type table struct {
	Title, Help string
	Head        []cell
	Rows, Foot  [][]cell
	Sortable    bool
	Folded      bool // under its title, until that is clicked
}

type cell struct {
	Text, Detail string
	Key          string // the number that sorts it, if Text does not
	Words        bool   // aligned left, and free to wrap
	Examples     string // the id of the rows that it opens
	Span         *span
	Heading      string // of its column, for when the row is stacked
	isName       bool   // tableOf may shorten it
}

// A column is a heading, and how to fill the cell under it for a T.
type column[T any] struct {
	name string
	cell func(T) cell
}

// tableOf has a row for each item and each footer. It leaves out columns that are empty.
func tableOf[T any](items, footers []T, columns ...column[T]) *table {
	all := slices.Concat(items, footers)
	rows, t := make([][]cell, len(all)), &table{}
	for _, c := range columns {
		cells := make([]cell, len(all))
		for i, item := range all {
			cells[i] = c.cell(item)
		}
		filled := slices.IndexFunc(cells, func(c cell) bool { return c.Text != "" || c.Span != nil })
		if filled < 0 {
			continue
		}
		head := cell{Text: c.name, Words: cells[filled].Words, Span: cells[filled].Span}
		shortenNames(cells)
		for i, cell := range cells {
			if head.Span != nil && cell.Span == nil {
				cell.Span = &span{}
			}
			if head.Words && len(t.Head) > 0 {
				cell.Heading = c.name
			}
			cell.Words = head.Words
			rows[i] = append(rows[i], cell)
		}
		t.Head = append(t.Head, head)
	}
	t.Rows, t.Foot = rows[:len(items)], rows[len(items):]
	return t
}

func shortenNames(cells []cell) {
	names := make([]string, len(cells))
	for i, c := range cells {
		if c.isName {
			names[i] = c.Text
		}
	}
	for i, name := range layout.Distinct(names, longestName) {
		if cells[i].isName {
			cells[i].Text = name
		}
	}
}

// words is a cell for a label, or another name. A long one is shortened to what tells it from the rest of its column.
func words(name string) cell { return cell{Text: name, Words: true, isName: true} }

// sentences is a cell for a text, which is shown whole.
func sentences(text string) cell { return cell{Text: text, Words: true} }

func countCell[N int | int64 | float64](n N) cell {
	return cell{Text: count(n), Key: strconv.FormatFloat(float64(n), 'g', -1, 64)}
}

func shareCell(share float64) cell {
	return cell{Text: percent(share), Key: strconv.FormatFloat(share, 'g', 6, 64)}
}

// Long reports whether the table should open at its first rows.
func (t *table) Long() bool { return len(t.Rows) > 50 }
