package input

import (
	"slices"

	"github.com/assay/assay/notice"
)

// BadRows applies --skip-bad-rows: it stops at the first bad row, or counts them all.
type BadRows struct {
	Skip     bool
	Count    int
	Examples []*Error // the first few
	// Empty counts the empty lines of a file with one column, where they may stand for a missing value.
	Empty int
	// Remarks are what the rows gave reason to say, though they were read: the first of each kind in a file.
	Remarks []notice.Notice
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

// Remark takes notices that [notice.Notice.About] has placed in a file.
func (b *BadRows) Remark(remarks ...notice.Notice) {
	for _, n := range remarks {
		known := slices.ContainsFunc(b.Remarks, func(old notice.Notice) bool {
			return old.Args["subject"].Text == n.Args["subject"].Text && kindOf(old) == kindOf(n)
		})
		if !known && len(b.Remarks) < 20 {
			b.Remarks = append(b.Remarks, n)
		}
	}
}

func kindOf(placed notice.Notice) string { return placed.Args["notice"].Notices[0].Code }

// Notices tells what was skipped or doubted.
func (b *BadRows) Notices() []notice.Notice {
	notices := slices.Clone(b.Remarks)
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
