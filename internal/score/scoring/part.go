package scoring

import (
	"encoding"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/metrics"
)

// A part is the accumulators of all the rows, or of one slice. Which of them
// it has depends on the shape of the rows.
type part struct {
	rows        int64
	counts      *metrics.Counts[string]
	scores      *metrics.Scores[string] // by cellKey in a State, and by truth in a decision
	classScores *metrics.ClassScores[string]
	labelScores *metrics.LabelScores[string]
	// sets has one accumulator for the given predictions, or else one for each
	// threshold that may be chosen in the end.
	sets []*metrics.Multilabel[string]
	// deferred holds the rows of a small slice with many scores, in place of
	// classScores or labelScores, whose memory follows the columns.
	deferred []scoredRow
}

type scoredRow struct {
	truth  []string
	scores []float64
	weight float64
}

// cellKey joins a truth and a prediction, which may be "", in one label. One
// score a row is kept under it, since what the score means may depend on both.
func cellKey(truth, pred string) string { return strconv.Itoa(len(truth)) + ":" + truth + pred }

func splitCell(key string) (truth, pred string) {
	size, both, _ := strings.Cut(key, ":")
	n, _ := strconv.Atoi(size)
	n = min(max(n, 0), len(both))
	return both[:n], both[n:]
}

// usualThresholds are those for probabilities and for margins.
var usualThresholds = []float64{0.5, 0}

// setThresholds are the thresholds of part.sets, or nil if predictions are given.
func (s *State) setThresholds() []float64 {
	switch {
	case s.Settings.hasRule():
		return nil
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
		p.classScores = &metrics.ClassScores[string]{
			Classes: s.shape.ScoreClasses, OtherClasses: true, OneVsOne: s.Settings.OneVsOne, Binning: binning,
		}
	}
	return p
}

func (p *part) merge(other *part) (err error) {
	if err := errors.Join(p.undefer(), other.undefer()); err != nil {
		return err
	}
	p.rows += other.rows
	if p.counts != nil {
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

func (p *part) renameColumns(rename func(string) string) (err error) {
	if p.classScores == nil {
		return nil
	}
	if err := p.undefer(); err != nil {
		return err
	}
	p.classScores, err = metrics.RelabelClassScores(p.classScores, rename)
	return err
}

// undefer adds the deferred rows to the accumulator of scores, and lets go of each batch.
func (p *part) undefer() error {
	const batchRows = 256
	all := p.deferred
	p.deferred = nil
	for rows := range slices.Chunk(all, batchRows) {
		if err := p.addScored(rows); err != nil {
			return err
		}
		clear(rows)
	}
	return nil
}

func (p *part) addScored(rows []scoredRow) error {
	scores := mapped(rows, func(r scoredRow) []float64 { return r.scores })
	weights := mapped(rows, func(r scoredRow) float64 { return r.weight })
	if p.labelScores != nil {
		return p.labelScores.Add(mapped(rows, func(r scoredRow) []string { return r.truth }), scores, weights)
	}
	return p.classScores.Add(mapped(rows, func(r scoredRow) string { return r.truth[0] }), scores, weights)
}

// undeferred returns a part of the same rows, none of them deferred, and leaves p as it is.
func (p *part) undeferred(s *State) (*part, error) {
	if p.deferred == nil {
		return p, nil
	}
	whole := s.newPart()
	whole.rows, whole.counts, whole.sets, whole.deferred = p.rows, p.counts, p.sets, slices.Clone(p.deferred)
	return whole, whole.undefer()
}

// narrowed is undeferred, with only the columns that count in a slice's mean
// AUC: those of its true classes, and enough others for it to be a mean.
func (p *part) narrowed(s *State) (*part, error) {
	const fewestColumns = 3
	if p.deferred == nil {
		return p, nil
	}
	occurs := setOf(mapped(p.deferred, func(r scoredRow) []string { return r.truth })...)
	var places []int
	for place, class := range s.shape.ScoreClasses {
		if occurs[class] || place < fewestColumns {
			places = append(places, place)
		}
	}
	narrow, few := *s, *p
	narrow.Settings.OneVsOne = false
	narrow.shape.ScoreClasses = mapped(places, func(place int) string { return s.shape.ScoreClasses[place] })
	few.deferred = mapped(p.deferred, func(r scoredRow) scoredRow {
		return scoredRow{r.truth, mapped(places, func(place int) float64 { return r.scores[place] }), r.weight}
	})
	return few.undeferred(&narrow)
}
