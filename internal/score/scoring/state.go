// Package scoring takes predictions from rows to a report. A State accumulates
// rows, merges with others and travels as a file. What depends on all the rows,
// such as the positive class and the threshold, is decided only in Decide, which
// also tests how the rows were read. Every job passes through it, so all show
// the same doubts.
package scoring

import (
	"errors"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A State is some rows of predictions, accumulated.
type State struct {
	Settings Settings
	Skipped  int64
	// Origin tells these rows from equal ones elsewhere, as a file's name does. It may be empty.
	Origin string

	shape   predictions.Shape
	all     *part // nil without rows
	slices  map[string]*part
	samples map[[2]string]*sample

	basis   predictions.Basis
	witness predictions.Witness
	raw     rawScores
	doubts  []notice.Notice // that arose in reading
	stamps  []stamp         // of the saved states that it is made of

	source *predictions.Source
	kept   *predictions.Rows // with Settings.KeepRows
}

func newState(settings Settings, shape predictions.Shape) *State {
	return &State{Settings: settings, shape: shape, slices: map[string]*part{}, samples: map[[2]string]*sample{}}
}

// Rows is the number of rows.
func (s *State) Rows() int64 {
	if s.all == nil {
		return 0
	}
	return s.all.rows
}

// Merge adds the rows of other, which must not be used again.
func (s *State) Merge(other *State) error {
	if options := s.Settings.differences(other.Settings); len(options) > 0 {
		return otherSettings.Err(mapped(options, func(option string) notice.Notice { return flag.With(option) }))
	}
	if err := errors.Join(s.takeStamps(other), s.agreeOnShape(other)); err != nil {
		return err
	}
	s.Skipped += other.Skipped
	s.addDoubts(other.doubts...)
	if other.all == nil {
		return nil
	}
	s.basis.Merge(other.basis)
	s.witness.Merge(other.witness)
	s.raw.merge(other.raw)
	if s.all == nil {
		s.shape, s.all, s.slices, s.samples = other.shape, other.all, other.slices, other.samples
		return nil
	}
	err := s.all.merge(other.all)
	for value, p := range other.slices {
		if s.slices[value] == nil {
			s.slices[value] = p
		} else {
			err = errors.Join(err, s.slices[value].merge(p))
		}
	}
	for cell, examples := range other.samples {
		s.sample(cell).merge(examples)
	}
	return err
}

// agreeOnShape refuses rows with other fields. Scores for true and false become those for 1 and 0, if need be.
func (s *State) agreeOnShape(other *State) error {
	if s.all == nil || other.all == nil || s.shape.Equal(other.shape) {
		return nil
	}
	twin := other.shape
	twin.ScoreClasses = mapped(twin.ScoreClasses, label.BooleanTwin)
	if s.shape.MultiLabel || !s.shape.Equal(twin) {
		return otherShape.Err(describe(other.shape), describe(s.shape))
	}
	inWords := s
	if label.AllNumbers(s.shape.ScoreClasses) {
		inWords = other
	}
	return inWords.renameColumns(label.BooleanTwin)
}

func (s *State) renameColumns(rename func(string) string) error {
	s.shape.ScoreClasses = mapped(s.shape.ScoreClasses, rename)
	for _, p := range s.parts() {
		if err := p.renameColumns(rename); err != nil {
			return err
		}
	}
	return nil
}

// addDoubts keeps each once, in an order that does not depend on that of the shards.
func (s *State) addDoubts(doubts ...notice.Notice) {
	s.doubts = append(s.doubts, doubts...)
	slices.SortFunc(s.doubts, func(a, b notice.Notice) int { return strings.Compare(a.String(), b.String()) })
	s.doubts = slices.CompactFunc(s.doubts, notice.Notice.Equal)
}

func (s *State) sample(cell [2]string) *sample {
	if s.samples[cell] == nil {
		s.samples[cell] = &sample{Truth: cell[0], Pred: cell[1]}
	}
	return s.samples[cell]
}

func describe(shape predictions.Shape) notice.Notice {
	all := singleLabels.With()
	add := func(has bool, part notice.Notice) {
		if has {
			all = plus.With(all, part)
		}
	}
	switch {
	case shape.MultiLabel && shape.Indicators != nil:
		all = indicatedSets.With(shape.Indicators)
	case shape.MultiLabel:
		all = setsOfLabels.With()
	}
	add(shape.Pred, withPredictions.With())
	add(shape.Confidence, withConfidence.With())
	add(len(shape.ScoreClasses) > 0, withScoresFor.With(shape.ScoreClasses))
	add(len(shape.ScoreClasses) == 0 && shape.Width > 0 && !shape.Confidence, withAScore.With())
	add(shape.Softmax, flag.With("softmax"))
	add(shape.Weighted, withWeights.With())
	return all
}
