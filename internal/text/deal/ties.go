package deal

// Ties says which rows belong together, directly or through others.
type Ties []int32

// NewTies returns the ties of rows that each stand alone.
func NewTies(rows int) Ties {
	t := make(Ties, rows)
	for row := range t {
		t[row] = int32(row)
	}
	return t
}

// First returns the first of the rows that row belongs with.
func (t Ties) First(row int32) int32 {
	for t[row] != row {
		t[row] = t[t[row]]
		row = t[row]
	}
	return row
}

// Join ties two rows together.
func (t Ties) Join(a, b int32) {
	a, b = t.First(a), t.First(b)
	t[max(a, b)] = min(a, b)
}
