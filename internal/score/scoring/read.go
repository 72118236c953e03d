package scoring

import (
	"context"
	"errors"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/notice"
)

// Rows with more than manyScores are deferred while a slice has fewRows, and the whole mostDeferred scores.
const manyScores, fewRows, mostDeferred = 16, 256, 1 << 24

// A reader fills a State from a source.
type reader struct {
	*State
	ruling  *ruling // nil if predictions are given, or wait for all the rows
	hearing predictions.Hearing

	whole   *filler // nil before the first row
	bySlice map[int]*filler
	byCell  map[int]*sample // by cellID

	keptBlocks []*predictions.Rows // that become State.kept
	keptScores int

	rowsOf  map[int][]int // in the current block, by slice
	ofSlice predictions.Rows
}

// Accumulate reads all the rows of src.
func Accumulate(ctx context.Context, src *predictions.Source, settings Settings) (*State, error) {
	settings.Names = src.Names
	r := &reader{State: newState(settings, src.Shape), bySlice: map[int]*filler{}, byCell: map[int]*sample{}, rowsOf: map[int][]int{}}
	r.source = src
	if settings.KeepRows || settings.ForIntervals && settings.Bins == 0 && intervalsNeedRows(src.Shape) {
		r.kept = new(predictions.Rows)
	}
	for rows, err := range src.Rows(ctx) {
		if err != nil {
			return nil, err
		}
		if err := r.add(rows); err != nil {
			return nil, src.Explain(err)
		}
	}
	if r.kept != nil {
		r.kept, r.keptBlocks = predictions.Concat(r.keptBlocks...), nil
	}
	if err := r.finish(); err != nil {
		return nil, src.Explain(err)
	}
	return r.State, nil
}

// start prepares for the rows, whose shape is now final.
func (r *reader) start() error {
	r.shape = r.source.Shape
	w, err := r.newWorkspace()
	if err != nil {
		return err
	}
	r.whole = r.newFiller(w)
	if r.Settings.By != "" && r.Settings.Bins == 0 && r.shape.Width > manyScores {
		r.whole.mayDefer = mostDeferred / r.shape.Width // so that its slices share the scores
	}
	r.ruling, err = r.readingRule(&r.source.Classes)
	return err
}

func (r *reader) add(rows *predictions.Rows) error {
	if r.whole == nil {
		if err := r.start(); err != nil {
			return err
		}
	}
	if !r.shape.MultiLabel && (r.shape.Width > 0 || r.Settings.Answers) {
		r.hearing.Add(rows)
	}
	if r.Settings.hasRule() || r.kept != nil {
		r.raw.add(rows)
	}
	if r.ruling != nil {
		r.ruling.apply(rows)
	}
	r.keep(rows)
	names := r.source.Classes.Names()
	if rows.Texts.Len() > 0 && r.shape.MultiLabel {
		r.addLabelExamples(rows)
	} else if rows.Texts.Len() > 0 {
		r.addExamples(rows, names)
	}
	return errors.Join(r.whole.add(rows, names), r.addToSlices(rows, names))
}

func (r *reader) keep(rows *predictions.Rows) {
	const mostScores = 1 << 25
	isNeeded := r.Settings.KeepRows || r.shape.Weighted || r.shape.MultiLabel
	switch {
	case r.kept == nil:
	case !isNeeded && r.keptScores+len(rows.Scores) > mostScores:
		r.kept, r.keptBlocks = nil, nil
	default:
		r.keptBlocks, r.keptScores = append(r.keptBlocks, predictions.Concat(rows)), r.keptScores+len(rows.Scores)
	}
}

func (r *reader) addToSlices(rows *predictions.Rows, names []string) error {
	defer func() { r.whole.copies = nil }()
	shared := r.whole.deferred[max(0, len(r.whole.deferred)-rows.Len()):]
	var touched []int
	for row, id := range rows.Slices {
		members := r.rowsOf[id]
		if len(members) == 0 {
			touched = append(touched, id)
		}
		r.rowsOf[id] = append(members, row)
	}
	for _, id := range touched {
		f := r.bySlice[id]
		if f == nil {
			f = r.newFiller(r.whole.workspace)
			r.bySlice[id] = f
			if r.shape.Width > manyScores {
				f.mayDefer = fewRows
			}
		}
		r.ofSlice.Reset()
		f.copies = f.copies[:0]
		for _, row := range r.rowsOf[id] {
			r.ofSlice.Append(rows, row)
			if len(shared) > 0 {
				f.copies = append(f.copies, shared[row].scores)
			}
		}
		r.rowsOf[id] = r.rowsOf[id][:0]
		if err := f.add(&r.ofSlice, names); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addExamples(rows *predictions.Rows, names []string) {
	for row, truth := range rows.Truth {
		pred := -1
		if len(rows.Pred) > 0 {
			pred = rows.Pred[row]
		}
		cell := cellID(truth, pred)
		s := r.byCell[cell]
		if s == nil {
			key := [2]string{names[truth]}
			if pred >= 0 {
				key[1] = names[pred]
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
		id, having, lacking := r.source.Classes.ID(class), r.sample([2]string{class, ""}), r.sample([2]string{"", class})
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

func (r *reader) finish() (err error) {
	src := r.source
	told := src.BadRows().Notices()
	r.Skipped = int64(src.BadRows().Count)
	r.addDoubts(slices.Concat(src.Doubts, notice.AtLevel(notice.Warning, src.BadRows().Remarks))...)
	for _, n := range told {
		if !slices.ContainsFunc(r.doubts, n.Equal) {
			src.Tell(n)
		}
	}
	if r.whole == nil {
		return nil
	}
	names, values := src.Classes.Names(), src.Slices.Names()
	r.all, r.basis, r.witness = r.whole.finish(names), src.Basis, r.hearing.Witness(names)
	for id, f := range r.bySlice {
		p := f.finish(names)
		if r.Settings.Unsaved {
			if p, err = p.narrowed(r.State); err != nil {
				return err
			}
		}
		r.slices[values[id]] = p
		delete(r.bySlice, id)
	}
	return r.all.undefer()
}
