package predictions

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/show/layout"
	"github.com/assay/assay/internal/text/label"
)

// A part is one of the files whose rows lie side by side.
type part struct {
	name   string
	hasIDs bool
	lined  bool // a row is a line, so a gap between rows is an empty line
	blocks iter.Seq2[*Rows, error]
}

// Collect copies all the blocks into one.
func Collect(blocks iter.Seq2[*Rows, error]) (*Rows, error) {
	all := new(Rows)
	for rows, err := range blocks {
		if err != nil {
			return nil, err
		}
		for row := range rows.Len() {
			all.Append(rows, row)
			all.rejected = append(all.rejected, rows.isRejected(row))
		}
	}
	return all, nil
}

// AlignByID returns the rows of other in the order of first. Each id must be
// once in each, unless the two have the same ids in the same order.
func AlignByID(first *Rows, firstName string, other *Rows, otherName string) (*Rows, error) {
	if bytes.Equal(first.IDs.data, other.IDs.data) && slices.Equal(first.IDs.ends, other.IDs.ends) {
		return other, nil
	}
	_, err := first.rowsByID(firstName, other, otherName)
	if err != nil {
		return nil, err
	}
	otherRows, err := other.rowsByID(otherName, first, firstName)
	if err != nil {
		return nil, err
	}
	aligned := new(Rows)
	for row := range first.Len() {
		at := otherRows[first.idOf(row)]
		aligned.Append(other, at)
		aligned.rejected = append(aligned.rejected, other.isRejected(at))
	}
	return aligned, nil
}

func (r *Rows) idOf(row int) string { return label.Canonical(string(r.IDs.At(row))) }

// rowsByID indexes r, and checks that it has every id of other.
func (r *Rows) rowsByID(name string, other *Rows, otherName string) (map[string]int, error) {
	rows := make(map[string]int, r.Len())
	for row := range r.Len() {
		id := r.idOf(row)
		if earlier, repeated := rows[id]; repeated {
			return nil, input.At(name, r.Lines[row], fmt.Errorf("the id %q is on line %d too, so rows cannot be matched by id", id, r.Lines[earlier]))
		}
		rows[id] = row
	}
	for row := range other.Len() {
		if _, found := rows[other.idOf(row)]; !found {
			return nil, input.At(otherName, other.Lines[row], fmt.Errorf("the id %q is not in %s. The files must have the same rows", other.idOf(row), name))
		}
	}
	return rows, nil
}

// alignParts puts the parts that have ids in one order, if there are several.
func alignParts(parts []*part) error {
	identified := slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !p.hasIDs })
	if len(identified) < 2 {
		return nil
	}
	var first *Rows
	for _, p := range identified {
		rows, err := Collect(p.blocks)
		if first == nil {
			first = rows
		} else if err == nil {
			rows, err = AlignByID(first, identified[0].name, rows, p.name)
		}
		if err != nil {
			return err
		}
		p.lined, p.blocks = false, func(yield func(*Rows, error) bool) { yield(rows, nil) }
	}
	return nil
}

// A cursor walks the rows of a part.
type cursor struct {
	*part
	next  func() (*Rows, error, bool)
	bad   *input.BadRows
	rows  *Rows
	at    int
	count int
	line  int   // of the last row
	gaps  []int // the first rows that follow an empty line
}

// advance moves to the next row, and reports whether there is one.
func (c *cursor) advance() (bool, error) {
	for c.at++; c.rows == nil || c.at >= c.rows.Len(); c.at = 0 {
		skipped := c.bad.Count
		rows, err, more := c.next()
		if err != nil || !more {
			return false, err
		}
		for row := range rows.Len() {
			if rows.isRejected(row) {
				skipped++
			}
		}
		if c.bad.Count > skipped {
			return false, input.At(c.name, 0, errors.New("a malformed row cannot be skipped, since rows are matched by their order. Run without --skip-bad-rows to find it"))
		}
		c.rows = rows
	}
	const enoughGaps = 1000
	line := c.rows.Lines[c.at]
	if c.lined && c.count > 0 && line > c.line+1 && len(c.gaps) < enoughGaps {
		c.gaps = append(c.gaps, c.count)
	}
	c.count, c.line = c.count+1, line
	return true, nil
}

// sideBySide joins the parts row by row. A row rejected in one is left out of all.
func sideBySide(parts []*part, bad *input.BadRows) iter.Seq2[*Rows, error] {
	const blockRows = 4096
	return func(yield func(*Rows, error) bool) {
		err := alignParts(parts)
		cursors := make([]*cursor, len(parts))
		for i, p := range parts {
			next, stop := iter.Pull2(p.blocks)
			defer stop()
			cursors[i] = &cursor{part: p, next: next, bad: bad}
		}
		joined := new(Rows)
		for more := err == nil; more; {
			if more, err = advanceAll(cursors); more && !slices.ContainsFunc(cursors, func(c *cursor) bool { return c.rows.isRejected(c.at) }) {
				joined.Append(cursors[0].rows, cursors[0].at)
				for _, c := range cursors[1:] {
					joined.complete(c.rows, c.at)
				}
			}
			if joined.Len() == blockRows || !more && err == nil {
				if !yield(joined, nil) {
					return
				}
				joined.Reset()
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// advanceAll moves every cursor. At the end it checks that the parts matched.
func advanceAll(cursors []*cursor) (bool, error) {
	ended := 0
	for _, c := range cursors {
		if more, err := c.advance(); err != nil {
			return false, err
		} else if !more {
			ended++
		}
	}
	if ended == 0 {
		return true, nil
	}
	var gapped *cursor
	for _, c := range cursors {
		for more := true; more; {
			var err error
			if more, err = c.advance(); err != nil {
				return false, err
			}
		}
		if first := cursors[0]; c.count != first.count {
			return false, fmt.Errorf("%s has %s and %s has %s: they must have a row for each example",
				first.name, layout.Count(first.count, "row"), c.name, layout.Count(c.count, "row"))
		}
		if len(c.gaps) > 0 && gapped != nil && !slices.Equal(c.gaps, gapped.gaps) {
			return false, fmt.Errorf("%s and %s have empty lines in different places, so their rows may not match. Fill or remove those lines", gapped.name, c.name)
		} else if len(c.gaps) > 0 {
			gapped = c
		}
	}
	return false, nil
}
