package scoring

import (
	"encoding"
	"errors"
	"slices"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/metrics"
)

// A part is the accumulators of all the rows, or of one slice. Which of them
// it has depends on the shape of the rows.
type part struct {
	rows        int64
	counts      *metrics.Counts[string]
	scores      *metrics.Scores[string]
	classScores *metrics.ClassScores[string]
	labelScores *metrics.LabelScores[string]
	// sets has one accumulator for the given predictions, or else one for each
	// threshold that may be chosen in the end.
	sets []*metrics.Multilabel[string]
}

// usualThresholds are those for probabilities and for margins.
var usualThresholds = []float64{0.5, 0}

// setThresholds are the thresholds of part.sets, or nil if predictions are given.
func (s *State) setThresholds() []float64 {
	switch {
	case s.shape.Width > 0 && s.Settings.Threshold != nil:
		return []float64{*s.Settings.Threshold}
	case s.shape.Pred:
		return nil
	}
	return usualThresholds
}

func (s *State) newPart() *part {
	p, binning := new(part), metrics.Binning{Bins: s.Settings.Bins}
	if s.Settings.Threshold != nil && binning.Bins > 0 {
		binning.Cut = *s.Settings.Threshold
	}
	if s.shape.MultiLabel {
		for range max(1, len(s.setThresholds())) {
			p.sets = append(p.sets, &metrics.Multilabel[string]{Only: s.Settings.ids(s.Settings.Labels...)})
		}
	} else if s.shape.Pred || s.shape.Width > 1 {
		p.counts = new(metrics.Counts[string])
	}
	switch {
	case s.shape.Width == 0:
	case s.shape.MultiLabel:
		p.labelScores = &metrics.LabelScores[string]{Labels: s.shape.ScoreClasses, OtherLabels: true, Binning: binning}
	case s.shape.Width == 1:
		p.scores = &metrics.Scores[string]{Binning: binning}
	default:
		p.classScores = &metrics.ClassScores[string]{Classes: s.shape.ScoreClasses, OtherClasses: true, OneVsOne: s.Settings.OneVsOne, Binning: binning}
	}
	return p
}

func (p *part) merge(other *part) (err error) {
	if p.rows += other.rows; p.counts != nil {
		p.counts.Merge(other.counts)
	}
	switch {
	case p.scores != nil:
		err = p.scores.Merge(other.scores)
	case p.classScores != nil:
		err = p.classScores.Merge(other.classScores)
	case p.labelScores != nil:
		err = p.labelScores.Merge(other.labelScores)
	}
	for i, sets := range p.sets {
		err = errors.Join(err, sets.Merge(other.sets[i]))
	}
	return err
}

type accumulator interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// accumulators lists those that p has, in the order of a state file.
func (p *part) accumulators() (all []accumulator) {
	if p.counts != nil {
		all = append(all, p.counts)
	}
	for _, sets := range p.sets {
		all = append(all, sets)
	}
	switch {
	case p.scores != nil:
		return append(all, p.scores)
	case p.classScores != nil:
		return append(all, p.classScores)
	case p.labelScores != nil:
		return append(all, p.labelScores)
	}
	return all
}

// A filler adds rows to a part. The two accumulators that see the most rows a
// second work on ids until finish.
type filler struct {
	*part
	thresholds []float64
	counts     metrics.Counts[int]
	scores     metrics.Scores[int]
	waiting    predictions.Rows // of a slice, until its block is done

	truth  []string
	matrix [][]float64
}

func (s *State) newFiller() *filler {
	f := &filler{part: s.newPart(), thresholds: s.setThresholds()}
	if f.part.scores != nil {
		f.scores.Binning = f.part.scores.Binning
	}
	return f
}

// add takes rows whose ids index names.
func (f *filler) add(rows *predictions.Rows, names []string) (err error) {
	weights := rows.Weights
	if f.rows += int64(rows.Len()); len(weights) == 0 {
		weights = nil
	}
	if f.part.counts != nil {
		err = f.counts.Add(rows.Truth, rows.Pred, weights)
	}
	if f.part.scores != nil {
		return errors.Join(err, f.scores.Add(rows.Truth, rows.Scores, weights))
	}
	if f.matrix = f.matrix[:0]; rows.Width > 0 {
		f.matrix = slices.AppendSeq(f.matrix, slices.Chunk(rows.Scores, rows.Width))
	}
	if f.classScores != nil {
		f.truth = appendNames(f.truth[:0], rows.Truth, names)
		return errors.Join(err, f.classScores.Add(f.truth, f.matrix, weights))
	}
	if f.sets == nil {
		return err
	}
	truth := namedSets(rows.TruthSets, names)
	if f.thresholds == nil {
		err = f.sets[0].Add(truth, namedSets(rows.PredSets, names), weights)
	}
	for i, threshold := range f.thresholds {
		pred := make([][]string, rows.Len())
		for row, scores := range f.matrix {
			pred[row] = atOrAbove(threshold, scores, f.labelScores.Labels)
		}
		err = errors.Join(err, f.sets[i].Add(truth, pred, weights))
	}
	if f.labelScores != nil {
		err = errors.Join(err, f.labelScores.Add(truth, f.matrix, weights))
	}
	return err
}

func (f *filler) finish(names []string) *part {
	name := func(id int) string { return names[id] }
	if f.part.counts != nil {
		f.part.counts = metrics.Relabel(&f.counts, name)
	}
	if f.part.scores != nil {
		f.part.scores = metrics.RelabelScores(&f.scores, name)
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

func atOrAbove(threshold float64, scores []float64, labels []string) (set []string) {
	for i, score := range scores {
		if score >= threshold {
			set = append(set, labels[i])
		}
	}
	return set
}
