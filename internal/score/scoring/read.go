package scoring

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
)

// A reader fills a State from a source.
type reader struct {
	*State
	src  *predictions.Source
	note func(...string)

	whole     *filler // nil until the score columns are bound to classes
	bySlice   map[int]*filler
	byCell    map[[2]int]*sample
	held      predictions.Rows
	seen      map[int]bool // the classes of the held rows
	columnIDs []int
}

// Read accumulates blocks of rows from src. note receives the choices that it makes.
func Read(src *predictions.Source, blocks iter.Seq2[*predictions.Rows, error], settings Settings, note func(...string)) (*State, error) {
	settings.Names = src.Names
	r := &reader{
		State: &State{Settings: settings, shape: src.Shape, slices: map[string]*part{}, samples: map[[2]string]*sample{}},
		src:   src, note: note, bySlice: map[int]*filler{}, byCell: map[[2]int]*sample{}, seen: map[int]bool{},
	}
	for rows, err := range blocks {
		if err != nil {
			return nil, err
		}
		if err := r.take(rows); err != nil {
			return nil, src.Explain(err)
		}
	}
	if err := r.finish(); err != nil {
		return nil, src.Explain(err)
	}
	return r.State, nil
}

// take holds rows back until they have shown which classes the score columns belong to.
func (r *reader) take(rows *predictions.Rows) error {
	const mostHeld = 1 << 24 // scores
	if rows.Len() == 0 {
		return nil
	}
	if r.whole == nil && (r.shape.Width < 2 || r.shape.MultiLabel) {
		r.whole = r.newFiller()
	}
	if r.whole != nil {
		return r.add(rows)
	}
	for row := range rows.Len() {
		r.held.Append(rows, row)
	}
	for _, id := range slices.Concat(rows.Truth, rows.Pred) {
		r.seen[id] = true
	}
	if len(r.seen) < r.shape.Width && len(r.held.Scores) < mostHeld {
		return nil
	}
	return r.release()
}

func (r *reader) release() (err error) {
	seen := appendNames(nil, slices.Collect(maps.Keys(r.seen)), r.src.Classes.Names())
	label.Sort(seen)
	if r.shape.ScoreClasses, err = r.bindColumns(seen); err != nil {
		return err
	}
	for _, class := range r.shape.ScoreClasses {
		r.columnIDs = append(r.columnIDs, r.src.Classes.ID(class))
	}
	held := r.held
	r.whole, r.held = r.newFiller(), predictions.Rows{}
	return r.add(&held)
}

// bindColumns returns the class of each score column.
func (r *reader) bindColumns(seen []string) ([]string, error) {
	width, listed := r.shape.Width, r.Settings.ids(r.Settings.Labels...)
	columns := slices.Clone(r.shape.ScoreClasses)
	isNamed := columns != nil
	if !isNamed {
		columns = predictions.Places(width)
	}
	matched := 0
	for i, column := range columns {
		var found bool
		if columns[i], found = label.Match(column, seen); found {
			matched++
		}
	}
	switch {
	case isNamed && matched > 0:
		return columns, nil
	case isNamed:
		return nil, fmt.Errorf("no score column (%s) is named after a class (%s). If the classes are ids, list their names in order with --names; if the columns' names have more in them, say where the class is, as in --score 'prob_*'",
			label.List(columns), label.List(seen))
	case len(listed) == width && r.Settings.Names == nil && !predictions.ArePlaces(listed):
		columns = listed
	case matched == len(seen), len(listed) == width:
	case len(seen) == width:
		columns = seen
	default:
		return nil, r.unbound(seen)
	}
	r.note(fmt.Sprintf("a row's scores are taken as those of %s, in this order (--labels gives another)", r.Settings.list(columns)))
	return columns, nil
}

func (r *reader) unbound(classes []string) error {
	return fmt.Errorf("a row has %d scores, and the classes are %s. List the class of each score with --labels", r.shape.Width, label.List(classes))
}

func (r *reader) add(rows *predictions.Rows) error {
	if !r.shape.Pred && r.columnIDs != nil {
		rows.Pred = rows.Pred[:0]
		for row := range rows.Len() {
			rows.Pred = append(rows.Pred, r.columnIDs[argmax(rows.ScoresOf(row))])
		}
	}
	names := r.src.Classes.Names()
	if rows.Texts.Len() > 0 && r.shape.MultiLabel {
		r.addLabelExamples(rows)
	} else if rows.Texts.Len() > 0 {
		r.addExamples(rows, names)
	}
	err := r.whole.add(rows, names)
	var touched []*filler
	for row, id := range rows.Slices {
		f := r.bySlice[id]
		if f == nil {
			f = r.newFiller()
			r.bySlice[id] = f
		}
		if f.waiting.Len() == 0 {
			touched = append(touched, f)
		}
		f.waiting.Append(rows, row)
	}
	for _, f := range touched {
		err = errors.Join(err, f.add(&f.waiting, names))
		f.waiting.Reset()
	}
	return err
}

// argmax is the place of the highest score, and of equals the first.
func argmax(scores []float64) (best int) {
	for i, score := range scores {
		if score > scores[best] {
			best = i
		}
	}
	return best
}

func (r *reader) addExamples(rows *predictions.Rows, names []string) {
	for row, truth := range rows.Truth {
		cell := [2]int{truth, -1}
		if len(rows.Pred) > 0 {
			cell[1] = rows.Pred[row]
		}
		s := r.byCell[cell]
		if s == nil {
			key := [2]string{names[truth]}
			if cell[1] >= 0 {
				key[1] = names[cell[1]]
			}
			s = r.sample(key)
			r.byCell[cell] = s
		}
		s.add(rows, row, rows.ScoresOf(row))
	}
}

// addLabelExamples takes each label's score by itself. Where the predictions
// are given, it keeps only the rows that they get wrong.
func (r *reader) addLabelExamples(rows *predictions.Rows) {
	isGiven := r.setThresholds() == nil
	for i, class := range r.shape.ScoreClasses {
		id, having, lacking := r.src.Classes.ID(class), r.sample([2]string{class, ""}), r.sample([2]string{"", class})
		for row, truth := range rows.TruthSets {
			s, has := lacking, slices.Contains(truth, id)
			if has {
				s = having
			}
			if !isGiven || slices.Contains(rows.PredSets[row], id) != has {
				s.add(rows, row, rows.ScoresOf(row)[i:i+1])
			}
		}
	}
}

func (r *reader) finish() error {
	if r.held.Len() > 0 {
		if err := r.release(); err != nil {
			return err
		}
	}
	if r.whole == nil {
		return nil
	}
	if err := r.src.CheckUnread(); err != nil {
		return err
	}
	names, values := r.src.Classes.Names(), r.src.Slices.Names()
	r.all = r.whole.finish(names)
	for id, f := range r.bySlice {
		r.slices[values[id]] = f.finish(names)
	}
	if r.columnIDs != nil && r.src.Shape.ScoreClasses == nil && len(r.Settings.Labels) != r.shape.Width {
		seen := r.all.counts.Labels()
		if slices.ContainsFunc(seen, func(class string) bool { _, has := label.Match(class, r.shape.ScoreClasses); return !has }) {
			return r.unbound(seen)
		}
	}
	return nil
}
