package report

import (
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/metrics"
	"github.com/assay/assay/notice"
)

// Doubts warns of labels that look alike, and of results that are far worse than
// chance in a way that mixed-up classes explain better than a bad model does. A
// Report has these warnings; this is for whoever shows the evidence in another way.
func (e Evidence) Doubts(options Options) []notice.Notice {
	const enoughRows, reversed = 30, 0.3
	doubts := label.LookAlikes(e.Labels())
	if e.rows() < enoughRows {
		return doubts
	}
	if positive := options.Positive; positive != "" && (e.Scores != nil || len(e.columns()) == 2) {
		r, err := e.Ranking(positive)
		if err == nil && r.AUC() < reversed {
			doubts = append(doubts, aucReversed.With(options.names().Of(positive)))
		}
	}
	if e.Counts != nil && e.Counts.Accuracy() < 0.5 && arePermuted(e.Counts) {
		doubts = append(doubts, classesPermuted.With())
	}
	return doubts
}

func (e Evidence) rows() int64 {
	switch {
	case e.Scores != nil:
		return e.Scores.Rows()
	case e.Counts != nil && !e.Weighted:
		return int64(e.Counts.Total())
	case e.ClassScores != nil:
		return e.ClassScores.Rows()
	}
	return e.Rows
}

// arePermuted reports whether each class has a likeliest prediction of its own, and those take most rows.
func arePermuted(counts *metrics.Counts[string]) bool {
	likeliest := map[string]metrics.Cell[string]{}
	var truths []string
	for cell := range counts.Cells() {
		before, isKnown := likeliest[cell.Truth]
		if cell.Pred == NoAnswer || cell.Weight <= before.Weight {
			continue
		}
		likeliest[cell.Truth] = cell
		if !isKnown {
			truths = append(truths, cell.Truth)
		}
	}
	taken, weight := map[string]bool{}, 0.0
	for _, truth := range truths {
		cell := likeliest[truth]
		taken[cell.Pred], weight = true, weight+cell.Weight
	}
	return len(taken) > 1 && len(taken) == len(truths) && weight > counts.Total()*3/4
}

func (b *builder) addDoubts() error {
	if !b.isSlice {
		b.Tell(b.Doubts(b.options)...)
	}
	return nil
}
