package predictions

import "iter"

// Collect copies all the blocks into one.
func Collect(all iter.Seq2[*Rows, error]) (*Rows, error) {
	collected := new(Rows)
	for rows, err := range all {
		if err != nil {
			return nil, err
		}
		collected.AppendAll(rows)
	}
	return collected, nil
}

// AlignByID is [Align], by ids alone.
func AlignByID(first *Rows, firstName string, other *Rows, otherName string) (*Rows, error) {
	ids := []key{{kind: usualID, of: func(r *Rows) *Strings { return &r.IDs }}}
	m, err := Align(Keyed{firstName, first.Lines, first, ids, 0}, Keyed{otherName, other.Lines, other, ids, 0})
	if err == nil {
		other.Reorder(m)
	}
	return other, err
}
