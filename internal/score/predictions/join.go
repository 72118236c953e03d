package predictions

import (
	"errors"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// A part is one of the files whose rows lie side by side.
type part struct {
	*sheet
	lined  bool // a row is a line, so a gap between rows is an empty line
	blocks blocks
}

// A cursor walks the rows of a part.
type cursor struct {
	*part
	next  func() (*Rows, error, bool)
	rows  *Rows
	at    int
	ended bool
	count int
	line  int   // of the last row
	gaps  []int // the first rows that follow an empty line

	anchor *cursor   // the earlier part whose rows this one's must match
	shared []keyPair // the keys of both
}

// advance moves to the next row, if there is one.
func (c *cursor) advance() error {
	for c.at++; c.rows == nil || c.at >= c.rows.Len(); c.at = 0 {
		bad := c.spec.Table.BadRows
		skipped := bad.Count
		rows, err, more := c.next()
		if err != nil || !more {
			c.ended = true
			return err
		}
		for row := range rows.Len() {
			if rows.isRejected(row) {
				skipped++
			}
		}
		if bad.Count > skipped {
			return input.At(c.Name, 0, cannotSkip.Err())
		}
		c.rows = rows
	}
	const enoughGaps = 1000
	line := c.rows.Lines[c.at]
	if c.lined && line > c.line+1 && (c.count > 0 || !c.HasHeader) && len(c.gaps) < enoughGaps {
		c.gaps = append(c.gaps, c.count)
	}
	c.count, c.line = c.count+1, line
	return nil
}

// agrees reports whether the cursor is at the same example as its anchor.
func (c *cursor) agrees() bool {
	if c.ended || c.anchor.ended {
		return c.ended == c.anchor.ended
	}
	for _, p := range c.shared {
		if !sameKey(p.first.of(c.anchor.rows).At(c.anchor.at), p.other.of(c.rows).At(c.at)) {
			return false
		}
	}
	return true
}

// rest collects the rows from the cursor on.
func (c *cursor) rest() (*Rows, error) {
	all := new(Rows)
	for !c.ended {
		all.Append(c.rows, c.at)
		all.rejected = append(all.rejected, c.rows.isRejected(c.at))
		if err := c.advance(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// A joiner joins parts row by row. It streams while their keys agree, and holds the rest of them once they do not.
type joiner struct {
	src     *Source
	cursors []*cursor
	joined  Rows
	yield   func(*Rows, error) bool
	how     []notice.Notice
}

func (src *Source) sideBySide(parts []*part) blocks {
	return func(yield func(*Rows, error) bool) {
		j := &joiner{src: src, yield: yield}
		for _, p := range parts {
			next, stop := iter.Pull2(p.blocks)
			defer stop()
			j.add(&cursor{part: p, next: next})
		}
		if err := j.run(); err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

func (j *joiner) add(c *cursor) {
	for _, earlier := range slices.Backward(j.cursors) {
		shared := pairKeys(earlier.keys(), c.keys())
		if len(shared) > 0 || c.shared == nil {
			c.anchor, c.shared = earlier, shared
		}
	}
	j.cursors = append(j.cursors, c)
}

func (j *joiner) run() error {
	first, others := j.cursors[0], j.cursors[1:]
	for {
		for _, c := range j.cursors {
			if err := c.advance(); err != nil {
				return err
			}
		}
		inStep := !slices.ContainsFunc(others, func(c *cursor) bool { return !c.agrees() })
		if !inStep {
			if err := j.joinRest(); err != nil {
				return err
			}
			break
		}
		if first.ended {
			for _, c := range others {
				j.how = append(j.how, matchedInOrder(c.shared))
			}
			break
		}
		if err := j.take(); err != nil {
			return err
		}
	}
	if err := j.checkGaps(); err != nil {
		return err
	}
	for _, how := range slices.CompactFunc(j.how, notice.Notice.Equal) {
		j.src.Tell(rowsMatched.With(how))
	}
	return j.flush()
}

// take joins the rows that the cursors are at. One that is rejected in any part is left out.
func (j *joiner) take() error {
	const blockRows = 4096
	if slices.ContainsFunc(j.cursors, func(c *cursor) bool { return c.rows.isRejected(c.at) }) {
		return nil
	}
	j.joined.Append(j.cursors[0].rows, j.cursors[0].at)
	for _, c := range j.cursors[1:] {
		j.joined.complete(c.rows, c.at)
	}
	if j.joined.Len() < blockRows {
		return nil
	}
	return j.flush()
}

func (j *joiner) flush() error {
	if j.joined.Len() > 0 && !j.yield(&j.joined, nil) {
		return errStopped
	}
	j.joined.Reset()
	return nil
}

func (j *joiner) joinRest() error {
	matches := map[*cursor]func(row int) int{j.cursors[0]: func(row int) int { return row }}
	keyed := map[*cursor]Keyed{}
	for _, c := range j.cursors {
		rest, err := c.rest()
		if err != nil {
			return err
		}
		c.rows, keyed[c] = rest, Keyed{Name: c.Name, Lines: rest.Lines, rows: rest, keys: c.keys(), before: c.count - rest.Len()}
	}
	for _, c := range j.cursors[1:] {
		m, err := Align(keyed[c.anchor], keyed[c])
		if err != nil {
			return err
		}
		matches[c] = func(row int) int { return m.Row(matches[c.anchor](row)) }
		j.how, j.src.Doubts = append(j.how, m.How), append(j.src.Doubts, m.Doubts...)
	}
	for row := range j.cursors[0].rows.Len() {
		for _, c := range j.cursors {
			c.at = matches[c](row)
		}
		if err := j.take(); err != nil {
			return err
		}
	}
	return nil
}

func (j *joiner) checkGaps() error {
	var gapped *cursor
	for _, c := range j.cursors {
		switch {
		case len(c.gaps) == 0:
		case gapped != nil && !slices.Equal(c.gaps, gapped.gaps):
			return otherGaps.Err(gapped.Name, c.Name)
		default:
			gapped = c
		}
	}
	return nil
}
