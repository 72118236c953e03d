package scikit

import (
	"math"
	"slices"

	"github.com/assay/assay/metrics"
)

func (w *work) width() int { return max(w.Columns, 1) }

func (w *work) matrix() [][]float64 { return slices.Collect(slices.Chunk(w.Scores, w.width())) }

// scoredClasses checks that there are scores for each row, and lists the true classes.
func (w *work) scoredClasses() ([]int64, error) {
	if err := w.checkRows(len(w.Scores)/w.width(), "y_score"); err != nil {
		return nil, err
	}
	return w.Truth.classes(), nil
}

// ranking sets one class against the rest, by a single score.
func (w *work) ranking(classes []int64, positive int64) (*metrics.Ranking, error) {
	switch {
	case w.Truth.multilabel():
		return nil, needsOneLabel.Err(w.Function)
	case w.width() > 1:
		return nil, needsOneScore.Err(w.Function, w.Columns)
	}
	canSplitAtOnce := w.Weights == nil && slices.Contains(classes, positive)
	switch {
	case canSplitAtOnce && w.Truth.Small != nil:
		return metrics.Rank(w.Truth.Small, w.Scores, uint8(positive))
	case canSplitAtOnce:
		return metrics.Rank(w.Truth.Wide, w.Scores, positive)
	}
	var scores metrics.Scores[int64]
	if err := scores.Add(w.Truth.wide(), w.Scores, w.Weights); err != nil {
		return nil, err
	}
	return scores.Ranking(positive), nil
}

// columnClasses names the columns of a matrix of scores: by labels, sorted, or else by the true classes.
func (w *work) columnClasses(classes []int64) ([]int64, error) {
	if w.Labels == nil {
		return classes, nil
	}
	listed := distinct(w.Labels)
	if unlisted := missing(classes, listed); len(unlisted) > 0 {
		return nil, unlistedTruths.Err(w.show(unlisted))
	}
	return listed, nil
}

// checkOrder refuses labels that are not sorted, or that repeat.
func (w *work) checkOrder() error {
	if sorted := distinct(w.Labels); !slices.Equal(sorted, w.Labels) {
		return unorderedLabels.Err(w.spell(sorted, w.Spellings[2]))
	}
	return nil
}

func (w *work) checkColumns(classes []int64) error {
	if len(classes) != w.width() {
		return columnsForClasses.Err(w.width(), len(classes), w.show(classes))
	}
	return nil
}

func (w *work) classScores(classes []int64) (*metrics.ClassScores[int64], error) {
	if err := w.checkColumns(classes); err != nil {
		return nil, err
	}
	scores := &metrics.ClassScores[int64]{Classes: classes, OneVsOne: w.MultiClass == "ovo"}
	return scores, scores.Add(w.Truth.wide(), w.matrix(), w.Weights)
}

// rankings sets each class against the rest, by its own column.
func (w *work) rankings(classes []int64) (none metrics.Rankings[int64], err error) {
	if !w.Truth.multilabel() {
		scores, err := w.classScores(classes)
		if err != nil {
			return none, err
		}
		return scores.Rankings()
	}
	if err := w.checkColumns(classes); err != nil {
		return none, err
	}
	scores := metrics.LabelScores[int64]{Labels: classes}
	if err := scores.Add(w.Truth.Sets, w.matrix(), w.Weights); err != nil {
		return none, err
	}
	return scores.Rankings()
}

// rowsSumToOne reports whether every row of scores does, within a tolerance.
func (w *work) rowsSumToOne(tolerance float64) bool {
	for row := range slices.Chunk(w.Scores, w.width()) {
		sum := 0.0
		for _, score := range row {
			sum += score
		}
		if math.Abs(sum-1) > 1e-8+tolerance {
			return false
		}
	}
	return true
}
