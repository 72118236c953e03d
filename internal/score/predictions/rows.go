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

	filledIn   string // the prediction of a row that is marked as unanswered
	lacksScore bool   // some row names scores, and none is its prediction's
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

// Concat copies blocks, none of whose rows is rejected, into one that has no room to spare.
func Concat(blocks ...*Rows) *Rows {
	all := &Rows{
		Lines:     concat(blocks, func(r *Rows) []int { return r.Lines }),
		Truth:     concat(blocks, func(r *Rows) []int { return r.Truth }),
		Pred:      concat(blocks, func(r *Rows) []int { return r.Pred }),
		TruthSets: concat(blocks, func(r *Rows) [][]int { return r.TruthSets }),
		PredSets:  concat(blocks, func(r *Rows) [][]int { return r.PredSets }),
		Scores:    concat(blocks, func(r *Rows) []float64 { return r.Scores }),
		Weights:   concat(blocks, func(r *Rows) []float64 { return r.Weights }),
		Slices:    concat(blocks, func(r *Rows) []int { return r.Slices }),
		Groups:    concat(blocks, func(r *Rows) []int { return r.Groups }),
		IDs:       concatStrings(blocks, func(r *Rows) Strings { return r.IDs }),
		Texts:     concatStrings(blocks, func(r *Rows) Strings { return r.Texts }),
	}
	for _, block := range blocks {
		all.Width = max(all.Width, block.Width)
		all.makeExtras(len(block.extras))
	}
	for i := range all.extras {
		all.extras[i] = concatStrings(blocks, func(r *Rows) Strings {
			if i >= len(r.extras) {
				return Strings{}
			}
			return r.extras[i]
		})
	}
	return all
}

func concat[T any](blocks []*Rows, field func(*Rows) []T) []T {
	parts := make([][]T, len(blocks))
	for i, block := range blocks {
		parts[i] = field(block)
	}
	return slices.Concat(parts...)
}

func concatStrings(blocks []*Rows, field func(*Rows) Strings) Strings {
	all := Strings{
		data: concat(blocks, func(r *Rows) []byte { return field(r).data }),
		ends: concat(blocks, func(r *Rows) []int { return field(r).ends }),
	}
	ends, offset := all.ends, 0
	for _, block := range blocks {
		part := field(block)
		for i := range part.ends {
			ends[i] += offset
		}
		ends, offset = ends[len(part.ends):], offset+len(part.data)
	}
	return all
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
