package input

import "github.com/assay/assay/notice"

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

// Notices tells what was skipped.
func (b *BadRows) Notices() (notices []notice.Notice) {
	if b.Empty > 0 {
		notices = append(notices, emptyLines.With(b.Empty))
	}
	if b.Count == 0 {
		return notices
	}
	notices = append(notices, skippedRows.With(b.Count))
	for _, row := range b.Examples {
		notices = append(notices, skippedRow.With(row))
	}
	if more := b.Count - len(b.Examples); more > 0 {
		notices = append(notices, skippedMore.With(more))
	}
	return notices
}

// Notes is Notices in English.
func (b *BadRows) Notes() []string { return append([]string(nil), notice.Strings(b.Notices())...) }
