package predictions

// Rows are consecutive rows of predictions, a slice for each field. A field
// that the source lacks is empty. Labels and slices are ids in a [Labels].
type Rows struct {
	Lines               []int // in the file that holds the truth
	Truth, Pred         []int
	TruthSets, PredSets [][]int   // in place of Truth and Pred, if rows have several labels
	Scores              []float64 // Width of them a row
	Width               int
	Weights             []float64
	Slices              []int
	IDs, Texts          Strings

	rejected []bool
}

// Len is the number of rows.
func (r *Rows) Len() int { return len(r.Lines) }

// ScoresOf returns the scores of one row.
func (r *Rows) ScoresOf(row int) []float64 { return r.Scores[row*r.Width : (row+1)*r.Width] }

// Reset empties r and keeps its memory.
func (r *Rows) Reset() {
	*r = Rows{
		Lines: r.Lines[:0], Truth: r.Truth[:0], Pred: r.Pred[:0], TruthSets: r.TruthSets[:0], PredSets: r.PredSets[:0],
		Scores: r.Scores[:0], Weights: r.Weights[:0], Slices: r.Slices[:0],
		IDs: Strings{r.IDs.data[:0], r.IDs.ends[:0]}, Texts: Strings{r.Texts.data[:0], r.Texts.ends[:0]},
	}
}

// Append adds a row of another block.
func (r *Rows) Append(from *Rows, row int) {
	r.Lines = append(r.Lines, from.Lines[row])
	r.complete(from, row)
}

// complete gives the last row of r the fields that it lacks and from has.
func (r *Rows) complete(from *Rows, row int) {
	n := r.Len()
	r.Truth, r.Pred = fill(r.Truth, n, from.Truth, row), fill(r.Pred, n, from.Pred, row)
	r.TruthSets, r.PredSets = fill(r.TruthSets, n, from.TruthSets, row), fill(r.PredSets, n, from.PredSets, row)
	r.Weights, r.Slices = fill(r.Weights, n, from.Weights, row), fill(r.Slices, n, from.Slices, row)
	if from.Width > 0 {
		r.Scores, r.Width = append(r.Scores, from.ScoresOf(row)...), from.Width
	}
	if from.IDs.Len() > 0 && r.IDs.Len() < n {
		r.IDs.add(from.IDs.At(row))
	}
	if from.Texts.Len() > 0 && r.Texts.Len() < n {
		r.Texts.add(from.Texts.At(row))
	}
}

func fill[T any](field []T, rows int, from []T, row int) []T {
	if len(from) == 0 || len(field) == rows {
		return field
	}
	return append(field, from[row])
}

func (r *Rows) isRejected(row int) bool { return r.rejected != nil && r.rejected[row] }

// Strings is a list of texts in one buffer.
type Strings struct {
	data []byte
	ends []int
}

// Len is the number of texts.
func (s *Strings) Len() int { return len(s.ends) }

// At returns a text, or nil if the list is empty.
func (s *Strings) At(i int) []byte {
	switch {
	case len(s.ends) == 0:
		return nil
	case i == 0:
		return s.data[:s.ends[0]]
	}
	return s.data[s.ends[i-1]:s.ends[i]]
}

func (s *Strings) add(text []byte) {
	s.data = append(s.data, text...)
	s.ends = append(s.ends, len(s.data))
}
