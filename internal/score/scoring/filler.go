package scoring

import (
	"errors"
	"math"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/rule"
)

// A filler adds rows to a part. The two accumulators that see the most rows a
// second work on ids until finish.
type filler struct {
	*part
	*workspace
	counts metrics.Counts[int]
	scores metrics.Scores[int] // by cellID
	// mayDefer is how many more rows may be deferred.
	mayDefer int
}

// A workspace is what the fillers of a state share.
type workspace struct {
	columns []string
	cuts    []*rule.Decider   // one for each of part.sets, unless predictions are given
	twins   map[string]string // true for 1, where the score columns are spelt so, and the like

	cells  []int
	truth  []string
	matrix [][]float64
	copies [][]float64 // of the scores of the rows being added, if they have been copied already
}

func (s *State) newWorkspace() (*workspace, error) {
	w := &workspace{columns: s.shape.ScoreClasses, twins: map[string]string{}}
	if len(w.columns) == 2 && label.BooleanTwin(w.columns[0]) != w.columns[1] {
		for _, class := range w.columns {
			w.twins[label.BooleanTwin(class)] = class
		}
	}
	if !s.shape.MultiLabel {
		return w, nil
	}
	for _, threshold := range s.setThresholds() {
		cut, err := (&rule.Rule{Multilabel: true, Threshold: &threshold}).Bind(w.columns)
		if err != nil {
			return nil, err
		}
		w.cuts = append(w.cuts, cut)
	}
	return w, nil
}

func (s *State) newFiller(w *workspace) *filler {
	f := &filler{part: s.newPart(), workspace: w}
	if f.part.scores != nil {
		f.scores.Binning = f.part.scores.Binning
	}
	return f
}

// cellID numbers the pairs of a truth and a prediction, which is -1 if there is
// none, so that small ids give a small number.
func cellID(truth, pred int) int {
	side := max(truth, pred+1)
	return side*side + side + truth - (pred + 1)
}

func splitCellID(id int) (truth, pred int) {
	side := int(math.Sqrt(float64(id)))
	lead := id - side*side - side
	return side + min(lead, 0), side - max(lead, 0) - 1
}

// add takes rows whose ids index names.
func (f *filler) add(rows *predictions.Rows, names []string) (err error) {
	f.rows += int64(rows.Len())
	weights := rows.Weights
	if len(weights) == 0 {
		weights = nil
	}
	if f.part.counts != nil {
		err = f.counts.Add(rows.Truth, rows.Pred, weights)
	}
	if f.part.scores != nil {
		return errors.Join(err, f.scores.Add(f.cellsOf(rows), rows.Scores, weights))
	}
	f.matrix = f.matrix[:0]
	if rows.Width > 0 {
		f.matrix = slices.AppendSeq(f.matrix, slices.Chunk(rows.Scores, rows.Width))
	}
	switch {
	case f.classScores != nil:
		return errors.Join(err, f.addClassScores(rows, names, weights))
	case f.sets != nil:
		return f.addSets(rows, names, weights)
	}
	return err
}

func (w *workspace) cellsOf(rows *predictions.Rows) []int {
	cells := slices.Grow(w.cells[:0], rows.Len())[:rows.Len()]
	for row, truth := range rows.Truth {
		pred := -1
		if row < len(rows.Pred) {
			pred = rows.Pred[row]
		}
		cells[row] = cellID(truth, pred)
	}
	w.cells = cells
	return cells
}

func (f *filler) addClassScores(rows *predictions.Rows, names []string, weights []float64) error {
	f.truth = appendNames(f.truth[:0], rows.Truth, names)
	for spelling, class := range f.twins {
		for row := 0; spelling != class && row < len(f.truth); row++ {
			if f.truth[row] == spelling {
				f.truth[row] = class
			}
		}
	}
	if f.mayDefer > 0 {
		return f.deferRows(weights, func(row int) []string { return []string{f.truth[row]} })
	}
	return f.classScores.Add(f.truth, f.matrix, weights)
}

func (f *filler) addSets(rows *predictions.Rows, names []string, weights []float64) (err error) {
	truth := namedSets(rows.TruthSets, names)
	if f.cuts == nil {
		err = f.sets[0].Add(truth, namedSets(rows.PredSets, names), weights)
	}
	for i, cut := range f.cuts {
		places := mapped(f.matrix, func(scores []float64) []int { return cut.ApplyLabels(nil, scores) })
		err = errors.Join(err, f.sets[i].Add(truth, namedSets(places, f.columns), weights))
	}
	switch {
	case f.labelScores == nil:
		return err
	case f.mayDefer > 0:
		return errors.Join(err, f.deferRows(weights, func(row int) []string { return truth[row] }))
	}
	return errors.Join(err, f.labelScores.Add(truth, f.matrix, weights))
}

func (f *filler) deferRows(weights []float64, truth func(row int) []string) error {
	for row, scores := range f.matrix {
		weight := 1.0
		if weights != nil {
			weight = weights[row]
		}
		if row < len(f.copies) {
			scores = f.copies[row]
		} else {
			scores = slices.Clone(scores)
		}
		f.deferred = append(f.deferred, scoredRow{truth(row), scores, weight})
	}
	f.mayDefer -= len(f.matrix)
	if f.mayDefer > 0 {
		return nil
	}
	return f.undefer()
}

func (f *filler) finish(names []string) *part {
	if f.part.counts != nil {
		f.part.counts = metrics.Relabel(&f.counts, func(id int) string { return names[id] })
	}
	if f.part.scores != nil {
		f.part.scores = metrics.RelabelScores(&f.scores, func(id int) string {
			truth, pred := splitCellID(id)
			if pred < 0 {
				return cellKey(names[truth], "")
			}
			return cellKey(names[truth], names[pred])
		})
	}
	return f.part
}

func appendNames(to []string, ids []int, names []string) []string {
	for _, id := range ids {
		to = append(to, names[id])
	}
	return to
}

func namedSets(sets [][]int, names []string) [][]string {
	named, members := make([][]string, len(sets)), make([]string, 0, len(sets))
	for i, set := range sets {
		members = appendNames(members, set, names)
		named[i] = members[len(members)-len(set):]
	}
	return named
}
