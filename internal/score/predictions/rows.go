package predictions

import "slices"

// Rows are consecutive rows of predictions, a slice for each field. A field
// that the source lacks is empty. Labels, slices and groups are ids in a [Labels].
type Rows struct {
	Lines               []int // in the first of the files
	Truth, Pred         []int
	TruthSets, PredSets [][]int   // in place of Truth and Pred, if rows have several labels
	Scores              []float64 // Width of them a row
	Width               int
	Weights             []float64
	Slices, Groups      []int
	IDs, Texts          Strings

	extras   []Strings // the cells of the first file's extra columns
	rejected []bool    // nil, or one for each row
}

// Len is the number of rows.
func (r *Rows) Len() int { return len(r.Lines) }

// ScoresOf returns the scores of one row.
func (r *Rows) ScoresOf(row int) []float64 { return r.Scores[row*r.Width : (row+1)*r.Width] }

// Reset empties r and keeps its memory.
func (r *Rows) Reset() {
	for i := range r.extras {
		r.extras[i] = r.extras[i].emptied()
	}
	*r = Rows{
		Lines: r.Lines[:0], Truth: r.Truth[:0], Pred: r.Pred[:0], TruthSets: r.TruthSets[:0], PredSets: r.PredSets[:0],
		Scores: r.Scores[:0], Weights: r.Weights[:0], Slices: r.Slices[:0], Groups: r.Groups[:0],
		IDs: r.IDs.emptied(), Texts: r.Texts.emptied(), extras: r.extras,
	}
}

// Append adds a row of another block.
func (r *Rows) Append(from *Rows, row int) {
	r.Lines = append(r.Lines, from.Lines[row])
	r.complete(from, row)
	r.makeExtras(len(from.extras))
	for i := range from.extras {
		r.extras[i].add(from.extras[i].At(row))
	}
}

// AppendAll adds the rows of another block, none of which is rejected.
func (r *Rows) AppendAll(from *Rows) {
	r.Lines, r.Truth, r.Pred = grow(r.Lines, from.Lines), grow(r.Truth, from.Truth), grow(r.Pred, from.Pred)
	r.TruthSets, r.PredSets = grow(r.TruthSets, from.TruthSets), grow(r.PredSets, from.PredSets)
	r.Scores, r.Width, r.Weights = grow(r.Scores, from.Scores), max(r.Width, from.Width), grow(r.Weights, from.Weights)
	r.Slices, r.Groups = grow(r.Slices, from.Slices), grow(r.Groups, from.Groups)
	r.IDs.addAll(&from.IDs)
	r.Texts.addAll(&from.Texts)
	r.makeExtras(len(from.extras))
	for i := range from.extras {
		r.extras[i].addAll(&from.extras[i])
	}
}

// grow is append with as much room again, where append would copy a large slice many times over.
func grow[T any](to, more []T) []T {
	if len(to)+len(more) > cap(to) {
		to = slices.Grow(to, max(len(more), len(to)))
	}
	return append(to, more...)
}

func (r *Rows) makeExtras(n int) {
	for len(r.extras) < n {
		r.extras = append(r.extras, Strings{})
	}
}

// complete gives the last row of r the fields that it lacks and from has.
func (r *Rows) complete(from *Rows, row int) {
	n := r.Len()
	r.Truth, r.Pred = fill(r.Truth, n, from.Truth, row), fill(r.Pred, n, from.Pred, row)
	r.TruthSets, r.PredSets = fill(r.TruthSets, n, from.TruthSets, row), fill(r.PredSets, n, from.PredSets, row)
	r.Weights = fill(r.Weights, n, from.Weights, row)
	r.Slices, r.Groups = fill(r.Slices, n, from.Slices, row), fill(r.Groups, n, from.Groups, row)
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

// All returns a copy of the texts, or nil if there are none.
func (s *Strings) All() []string {
	if s.Len() == 0 {
		return nil
	}
	texts, data, start := make([]string, s.Len()), string(s.data), 0
	for i, end := range s.ends {
		texts[i], start = data[start:end], end
	}
	return texts
}

func (s *Strings) add(text []byte) {
	s.data = append(s.data, text...)
	s.ends = append(s.ends, len(s.data))
}

func (s *Strings) addBlanks(n int) {
	for range n {
		s.add(nil)
	}
}

func (s *Strings) addAll(from *Strings) {
	first, offset := len(s.ends), len(s.data)
	s.data, s.ends = grow(s.data, from.data), grow(s.ends, from.ends)
	for i := first; i < len(s.ends); i++ {
		s.ends[i] += offset
	}
}

func (s *Strings) emptied() Strings { return Strings{s.data[:0], s.ends[:0]} }

// Reorder puts the rows in the order of the file that they were matched with,
// whose ids and texts then stand for theirs.
func (r *Rows) Reorder(m Match) {
	if m.Order == nil {
		return
	}
	for _, field := range []*[]int{&r.Lines, &r.Truth, &r.Pred, &r.Slices, &r.Groups} {
		*field = gather(*field, m.Order, 1)
	}
	r.TruthSets, r.PredSets = gather(r.TruthSets, m.Order, 1), gather(r.PredSets, m.Order, 1)
	r.Scores, r.Weights = gather(r.Scores, m.Order, r.Width), gather(r.Weights, m.Order, 1)
	r.IDs, r.Texts, r.extras = Strings{}, Strings{}, nil
}

func gather[T any](values []T, order []int32, width int) []T {
	if len(values) == 0 {
		return values
	}
	gathered := make([]T, len(values))
	for row, from := range order {
		for i := range width {
			gathered[row*width+i] = values[int(from)*width+i]
		}
	}
	return gathered
}
