package input

import (
	"fmt"

	"github.com/assay/assay/internal/show/layout"
)

// BadRows applies --skip-bad-rows: it stops at the first bad row, or counts them all.
type BadRows struct {
	Skip     bool
	Count    int
	Examples []*Error // the first few
	// Empty counts the empty lines of a file with one column, where they may stand for a missing value.
	Empty int
}

// Add takes bad rows in file order. Unless Skip is set, it returns the first.
func (b *BadRows) Add(rows ...*Error) error {
	const examples = 5
	for _, row := range rows {
		if !b.Skip {
			return row
		}
		if b.Count++; b.Count <= examples {
			b.Examples = append(b.Examples, row)
		}
	}
	return nil
}

// Notes tells what was skipped.
func (b *BadRows) Notes() (notes []string) {
	if b.Empty > 0 {
		notes = append(notes, "passed over "+layout.Count(b.Empty, "empty line")+", so the rows are not numbered as the lines are")
	}
	if b.Count == 0 {
		return notes
	}
	notes = append(notes, "skipped "+layout.Count(b.Count, "bad row"))
	for _, row := range b.Examples {
		notes = append(notes, "  "+row.Error())
	}
	if more := b.Count - len(b.Examples); more > 0 {
		notes = append(notes, fmt.Sprintf("  and %d more", more))
	}
	return notes
}
