// Package scoring takes predictions from rows to a report. A State accumulates
// rows, merges with others and travels as a file. What depends on all the rows,
// such as the positive class and the threshold, is decided only in Evaluate.
package scoring

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
)

// Settings are the user's word on how to score. A state carries them. Classes
// may go by their names.
type Settings struct {
	Labels       []string             `json:"labels"`
	Names        map[string]string    `json:"names"`
	Positive     string               `json:"positive"`
	Threshold    *float64             `json:"threshold"`
	ZeroDivision metrics.ZeroDivision `json:"zero_division"`
	OneVsOne     bool                 `json:"one_vs_one"`
	Bins         int                  `json:"bins"`
	By           string               `json:"by"`
}

// differences lists the flags whose values differ.
func (s Settings) differences(other Settings) (flags []string) {
	for flag, same := range map[string]bool{
		"--labels": slices.Equal(s.Labels, other.Labels), "--names": maps.Equal(s.Names, other.Names),
		"--positive": s.Positive == other.Positive, "--threshold": sameThreshold(s.Threshold, other.Threshold),
		"--zero-division": s.ZeroDivision == other.ZeroDivision, "--one-vs-one": s.OneVsOne == other.OneVsOne,
		"--bins": s.Bins == other.Bins, "--by": s.By == other.By,
	} {
		if !same {
			flags = append(flags, flag)
		}
	}
	slices.Sort(flags)
	return flags
}

func sameThreshold(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

// ids turns the classes that a user wrote into labels.
func (s Settings) ids(classes ...string) (labels []string) {
	if len(classes) == 0 {
		return nil
	}
	idOf := label.IDs(s.Names)
	for _, class := range classes {
		labels = append(labels, cmp.Or(idOf[class], label.Canonical(class)))
	}
	return labels
}

func (s Settings) name(class string) string { return cmp.Or(s.Names[class], class) }

// list joins the names of classes for a message.
func (s Settings) list(classes []string) string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = s.name(class)
	}
	return label.List(names)
}

// A State is some rows of predictions, accumulated.
type State struct {
	Settings Settings
	Skipped  int64

	shape   predictions.Shape // with the classes of the score columns bound
	all     *part             // nil without rows
	slices  map[string]*part
	samples map[[2]string]*sample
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
	if flags := s.Settings.differences(other.Settings); len(flags) > 0 {
		return fmt.Errorf("this state was saved with other settings than those before it: %s", strings.Join(flags, ", "))
	}
	s.Skipped += other.Skipped
	switch {
	case other.all == nil:
		return nil
	case s.all == nil:
		s.shape, s.all, s.slices, s.samples = other.shape, other.all, other.slices, other.samples
		return nil
	case !s.shape.Equal(other.shape):
		return fmt.Errorf("this state has %s, and those before it have %s. Save all with the same columns and, if their scores are lists, with --labels",
			describe(other.shape), describe(s.shape))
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

func (s *State) sample(cell [2]string) *sample {
	if s.samples[cell] == nil {
		s.samples[cell] = &sample{Truth: cell[0], Pred: cell[1]}
	}
	return s.samples[cell]
}

func describe(shape predictions.Shape) string {
	parts := []string{"single labels"}
	if shape.MultiLabel {
		parts[0] = strings.TrimSpace("sets of labels " + label.List(shape.Indicators))
	}
	if shape.Pred {
		parts = append(parts, "predictions")
	}
	if len(shape.ScoreClasses) > 0 {
		parts = append(parts, "scores for "+label.List(shape.ScoreClasses))
	} else if shape.Width > 0 {
		parts = append(parts, "a score")
	}
	if shape.Weighted {
		parts = append(parts, "weights")
	}
	return strings.Join(parts, " + ")
}
